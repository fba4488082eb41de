-- Format 3. The rules of format 1 hold: comments stand inside the statements, and nothing may need
-- a SQLite newer than 3.40.
--
-- An older file is read as it is, as if its missing tables were empty and its missing columns held
-- their defaults. A new table may be filled by one INSERT … SELECT, which then stands in for it as
-- a view. Nothing else here may move data.

--
-- Lists
--

-- dictionaries.parent_id is the base that a version's entries are stored against, and lineage is
-- the chain of those bases. What a version was made from is in dictionary_parents.
--
-- The older formats had only the order of the versions and the text of their source. The four
-- statements that fill tables here are the one place where a meaning is read from those.

CREATE TABLE dictionary_changes (
  -- How each version came to be.
  dictionary_id  INTEGER PRIMARY KEY REFERENCES dictionaries (id),
  kind           TEXT NOT NULL, -- import, edit, revert or merge
  author         TEXT,
  former_head_id INTEGER,       -- the head of its list until then; it may have been deleted since
  uid            TEXT NOT NULL  -- the same in every file that the version is merged into
) STRICT;

INSERT INTO dictionary_changes SELECT
  d.id,
  CASE WHEN d.parent_id IS NULL THEN 'import' WHEN d.source GLOB 'revert to *' THEN 'revert' ELSE 'edit' END,
  NULL,
  (SELECT e.id FROM dictionaries e WHERE e.id BETWEEN 1 AND d.id - 1 AND e.name IS d.name ORDER BY e.id DESC),
  d.label || '@' || d.created_at
FROM dictionaries d;

CREATE TABLE dictionary_parents (
  -- The versions that each one descends from.
  dictionary_id INTEGER NOT NULL REFERENCES dictionaries (id),
  role          INTEGER NOT NULL, -- 0: the head that it replaced whole; 1: what it edits or restores; 2: what it merges in
  parent_id     INTEGER NOT NULL REFERENCES dictionaries (id),
  PRIMARY KEY (dictionary_id, role)
) STRICT, WITHOUT ROWID;

INSERT INTO dictionary_parents SELECT d.id, r.column1, iif(r.column1, d.parent_id, c.former_head_id)
FROM dictionaries d
CROSS JOIN dictionary_changes c ON c.dictionary_id = d.id
CROSS JOIN (VALUES (0), (1)) r
WHERE iif(r.column1, d.parent_id IS NOT NULL,
  c.former_head_id IS NOT NULL AND c.former_head_id IS NOT d.parent_id AND NOT (c.kind = 'edit'
    AND EXISTS (SELECT 1 FROM dictionaries p WHERE p.id = d.parent_id AND p.id > 0 AND p.name IS d.name)));

CREATE TABLE list_heads (
  -- The current version of each list.
  list          TEXT PRIMARY KEY, -- as in dictionaries.name; empty for the versions with no name
  dictionary_id INTEGER NOT NULL UNIQUE REFERENCES dictionaries (id)
) STRICT, WITHOUT ROWID;

INSERT INTO list_heads SELECT coalesce(name, ''), max(id) FROM dictionaries WHERE id > 0 GROUP BY 1;

CREATE TABLE dictionary_tags (
  -- A name that stays with one version.
  tag           TEXT PRIMARY KEY,
  dictionary_id INTEGER NOT NULL REFERENCES dictionaries (id)
) STRICT, WITHOUT ROWID;

CREATE INDEX dictionary_tags_by_dictionary ON dictionary_tags (dictionary_id);

CREATE TABLE defaults (
  -- What is used where no dictionary or no rules are given.
  setting TEXT PRIMARY KEY, -- dictionary or rules
  value   TEXT NOT NULL     -- as --dict and --rules take it; empty for the list with no name
) STRICT, WITHOUT ROWID;

INSERT INTO defaults SELECT 'dictionary', coalesce(name, '') FROM dictionaries
WHERE id = (SELECT id FROM dictionaries WHERE id > 0 AND name IS NOT 'offensive' ORDER BY id DESC);

CREATE TABLE deleted_dictionaries (
  -- What has been deleted, so that a merge which brings it back does not make it a head.
  list         TEXT NOT NULL, -- as in list_heads
  hash         TEXT NOT NULL,
  details_hash TEXT NOT NULL,
  PRIMARY KEY (list, hash, details_hash)
) STRICT, WITHOUT ROWID;

-- The other ways in which the source wrote the word, with tabs between them.
ALTER TABLE entries ADD COLUMN variants TEXT;

CREATE INDEX removals_by_dictionary ON removals (dictionary_id);

CREATE TRIGGER dictionary_changes_not_updated BEFORE UPDATE ON dictionary_changes
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER dictionary_changes_not_deleted BEFORE DELETE ON dictionary_changes
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE id = OLD.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER dictionaries_kept_while_named BEFORE DELETE ON dictionaries
WHEN OLD.id IN (SELECT dictionary_id FROM list_heads)
  OR OLD.id IN (SELECT dictionary_id FROM dictionary_tags)
  OR OLD.id IN (SELECT parent_id FROM dictionary_parents)
BEGIN SELECT RAISE(ABORT, 'a list, a tag or another version needs this one: use boggledb dict delete'); END;

CREATE TRIGGER dictionaries_deletion_noted AFTER DELETE ON dictionaries
BEGIN
  DELETE FROM dictionary_changes WHERE dictionary_id = OLD.id;
  DELETE FROM dictionary_parents WHERE dictionary_id = OLD.id;
  INSERT OR IGNORE INTO deleted_dictionaries VALUES (coalesce(OLD.name, ''), OLD.hash, OLD.details_hash);
END;

CREATE VIEW dictionary_versions AS
SELECT -- One row a version.
  d.label,
  d.name AS list,
  -- SQLite 3.40 refuses json_group_array in a view under trusted_schema=OFF.
  (SELECT '[' || coalesce(group_concat('"' || label || '"'), '') || ']' FROM (
    SELECT parent.label FROM dictionary_parents p JOIN dictionaries parent ON parent.id = p.parent_id
    WHERE p.dictionary_id = d.id ORDER BY p.role)) AS parents,
  (SELECT '[' || coalesce(group_concat('"' || escaped || '"'), '') || ']' FROM (
    SELECT replace(replace(tag, '\', '\\'), '"', '\"') AS escaped
    FROM dictionary_tags WHERE dictionary_id = d.id ORDER BY tag)) AS tags,
  c.author,
  d.note,
  d.id IN (SELECT dictionary_id FROM list_heads) AS is_head,
  c.kind,
  strftime('%Y-%m-%dT%H:%M:%SZ', d.created_at, 'unixepoch') AS created_at,
  d.word_count
FROM dictionaries d
JOIN dictionary_changes c ON c.dictionary_id = d.id;

DROP VIEW history;

CREATE VIEW history AS
SELECT -- One row a solve.
  s.id,
  strftime('%Y-%m-%dT%H:%M:%SZ', s.solved_at, 'unixepoch') AS solved_at,
  d.label AS dictionary,
  r.label AS rules,
  s.board,
  s.score,
  s.longest_word,
  s.word_count,
  s.words,
  s.tag,
  s.rescored_from,
  d.name AS list
FROM solves s
JOIN dictionaries d ON d.id = s.dictionary_id
JOIN rule_sets r ON r.id = s.rule_set_id;

--
-- History
--

DROP INDEX solves_by_score;
DROP INDEX solves_by_fingerprint;
DROP INDEX solves_by_original;

CREATE INDEX solves_by_score ON solves (
  -- With a block of IDs first, new solves touch only the end of the index, however long it is.
  id >> 12, score);

CREATE INDEX solves_by_fingerprint ON solves (id >> 12, fingerprint, dictionary_id);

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

-- The new columns are set only in an open round. There, rank is 0, and no word is stored as cancelled:
-- both are worked out when they are read, so that a round needs no write to close on time.
--
-- They are added by editing the declarations, which is all that ALTER TABLE would do. It reads the
-- whole schema again for each column, which added 7 ms to making a database.
PRAGMA writable_schema = ON;

UPDATE sqlite_schema SET sql = replace(sql, '  PRIMARY KEY',
'  key_hash     BLOB,    -- from SHA-256 of the code and the key
  folded       TEXT,    -- the name without letter case
  joined_at    INTEGER, -- Unix time in milliseconds
  played_until INTEGER, -- the finish, or else the last new word
  finished     INTEGER,
  counted      INTEGER, -- how many words
  rejected     INTEGER,
  found        BLOB,    -- a bit for each of solves.words, the lowest first
  PRIMARY KEY')
WHERE type = 'table' AND name = 'round_players';

UPDATE sqlite_schema SET sql = replace(sql, '  PRIMARY KEY',
'  path     TEXT,             -- JSON, if it was dragged for less than its best points
  PRIMARY KEY')
WHERE type = 'table' AND name = 'round_words';

PRAGMA writable_schema = RESET;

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
