-- Format 3. The rules of format 1 hold: comments stand inside the statements, and nothing may need
-- a SQLite newer than 3.40.
--
-- An older file is read as it is, as if its missing tables were empty and its missing columns held
-- their defaults. A new table may be filled by one INSERT … SELECT, which then stands in for it as
-- a view. Nothing else here may move data.

--
-- Lists
--

--
-- History
--

DROP INDEX solves_by_score;
DROP INDEX solves_by_fingerprint;
DROP INDEX solves_by_original;

CREATE INDEX solves_by_score ON solves (
  -- With a block of IDs first, new solves touch only the end of the index, however long it is.
  id >> 15, score);

CREATE INDEX solves_by_fingerprint ON solves (id >> 15, fingerprint, dictionary_id);

CREATE INDEX solves_by_original ON solves (
  -- Not unique, as a board may be rescored back to a version that it has had.
  rescored_from) WHERE rescored_from IS NOT NULL;

CREATE TABLE deleted_originals (
  -- A deleted solve that one of its rescores stands in for, so that a merge can link that rescore
  -- to the original, or to its other rescores, in another file.
  stand_in    INTEGER PRIMARY KEY REFERENCES solves (id) DEFERRABLE INITIALLY DEFERRED,
  writer      INTEGER NOT NULL, -- as in solve_origins
  origin_id   INTEGER NOT NULL, -- the ID that the writer gave
  solved_at   INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL
) STRICT;

CREATE INDEX deleted_originals_by_origin ON deleted_originals (writer, origin_id);

CREATE TRIGGER stand_ins_deleted_whole AFTER DELETE ON solves
BEGIN DELETE FROM deleted_originals WHERE stand_in = OLD.id; END;

--
-- Rounds
--

CREATE TABLE open_rounds (
  -- A round that takes words until it is closed. Its players and words are in round_players and
  -- round_words, like those of a round that was scored at once.
  solve_id  INTEGER PRIMARY KEY REFERENCES solves (id) DEFERRABLE INITIALLY DEFERRED,
  code      TEXT NOT NULL UNIQUE, -- the secret that lets a player in
  name      TEXT,                 -- gives its round with the lowest ID, as a merge may bring another
  seconds   INTEGER NOT NULL,     -- for the client's clock; 0 is untimed
  cancels   INTEGER NOT NULL,     -- 1 if shared words are cancelled once it is closed
  closes_at INTEGER,              -- Unix time in milliseconds
  closed    INTEGER NOT NULL,     -- 1 if it was closed by a call, and not by the time
  common    TEXT NOT NULL         -- sorted JSON array of the words to find; the rest are a bonus
) STRICT;

CREATE INDEX open_rounds_by_name ON open_rounds (name) WHERE name IS NOT NULL;

-- These are set only in an open round. There, rank is 0, and no word is stored as cancelled: both
-- are worked out when they are read, so that a round needs no write to close on time.
ALTER TABLE round_players ADD COLUMN key_hash BLOB /* from SHA-256 of the code and the key */;
ALTER TABLE round_players ADD COLUMN folded TEXT /* the name without letter case */;
ALTER TABLE round_players ADD COLUMN joined_at INTEGER /* Unix time in milliseconds */;
ALTER TABLE round_players ADD COLUMN played_until INTEGER /* the finish, or else the last new word */;
ALTER TABLE round_players ADD COLUMN finished INTEGER;
ALTER TABLE round_players ADD COLUMN counted INTEGER /* how many words */;
ALTER TABLE round_players ADD COLUMN rejected INTEGER;
ALTER TABLE round_players ADD COLUMN found BLOB /* a bit for each of solves.words, the lowest first */;
ALTER TABLE round_words ADD COLUMN path TEXT /* JSON, if it was dragged for less than its best points */;

CREATE UNIQUE INDEX round_players_by_key ON round_players (solve_id, key_hash) WHERE key_hash IS NOT NULL;
CREATE UNIQUE INDEX round_players_by_name ON round_players (solve_id, folded) WHERE folded IS NOT NULL;
CREATE INDEX round_players_by_score ON round_players (solve_id, score DESC, player);

CREATE TABLE round_finders (
  -- How many players of an open round have found a word.
  solve_id INTEGER NOT NULL,
  word     TEXT NOT NULL,
  players  INTEGER NOT NULL,
  finder   TEXT NOT NULL, -- one of them
  PRIMARY KEY (solve_id, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE round_scores (
  -- How many players of an open round have each score above 0, and each range of 32 and of 1,024
  -- scores, so that a rank is the sum of a few rows. The row with the shift 63 counts all players.
  solve_id INTEGER NOT NULL,
  shift    INTEGER NOT NULL,
  bucket   INTEGER NOT NULL, -- score >> shift
  players  INTEGER NOT NULL,
  PRIMARY KEY (solve_id, shift, bucket)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER solves_deleted_with_open_round AFTER DELETE ON solves
BEGIN DELETE FROM open_rounds WHERE solve_id = OLD.id; END;

CREATE TRIGGER open_rounds_deleted_whole AFTER DELETE ON open_rounds
BEGIN
  DELETE FROM round_finders WHERE solve_id = OLD.solve_id;
  DELETE FROM round_scores WHERE solve_id = OLD.solve_id;
END;

CREATE VIEW round_states AS
SELECT -- Whether each open round is closed by now.
  solve_id,
  code,
  cancels,
  closed OR coalesce(closes_at <= (julianday('now') - 2440587.5) * 86400000, 0) AS closed
FROM open_rounds;

DROP VIEW player_words;

CREATE VIEW player_words AS
SELECT -- One row for each word of each player of each round.
  solve_id,
  player,
  word,
  CASE WHEN cancelled THEN 'cancelled' ELSE verdict END AS verdict,
  CASE WHEN cancelled THEN 0 ELSE points END AS points,
  reason
FROM (
  SELECT w.*, EXISTS (
    SELECT 1 FROM round_states r CROSS JOIN round_finders f
    WHERE r.solve_id = w.solve_id AND r.cancels AND r.closed
      AND f.solve_id = w.solve_id AND f.word = w.word AND f.players > 1) AS cancelled
  FROM round_words w);
