-- Format 1. Comments stand inside the statements, where SQLite keeps them for .schema to show.
-- Nothing here may need a SQLite newer than 3.40, or other clients cannot open the file at all.

PRAGMA application_id = 1112491842; -- "BOGB"

CREATE TABLE dictionaries (
  -- An immutable version of a word list.
  id           INTEGER PRIMARY KEY AUTOINCREMENT, -- N for version vN; negative if labelled by content
  label        TEXT NOT NULL UNIQUE,              -- v1, or english-3fa9c1
  name         TEXT,                              -- shared by the versions of one list
  created_at   INTEGER NOT NULL,                  -- Unix time
  source       TEXT NOT NULL,                     -- where the words came from
  word_count   INTEGER NOT NULL,
  hash         TEXT NOT NULL,                     -- SHA-256 of the sorted words, a line each
  details_hash TEXT NOT NULL,                     -- tells apart imports that differ only in definitions or frequencies
  options      TEXT NOT NULL,                     -- JSON: spelling, filters and layout
  account      TEXT NOT NULL,                     -- JSON: what became of each entry read
  parent_id    INTEGER REFERENCES dictionaries,   -- the version that this one is an edit of
  note         TEXT
) STRICT;

CREATE TABLE entries (
  -- The words that a version brings: all of an import, or those that an edit adds.
  -- The view dictionary_words has each version's whole list.
  dictionary_id INTEGER NOT NULL REFERENCES dictionaries,
  word          TEXT NOT NULL, -- upper case, NFC
  original      TEXT,          -- as the source wrote it; NULL if the same
  definition    TEXT,
  frequency     INTEGER,
  PRIMARY KEY (dictionary_id, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE removals (
  -- The words that an edit takes from its parent.
  word          TEXT NOT NULL,
  dictionary_id INTEGER NOT NULL REFERENCES dictionaries,
  PRIMARY KEY (word, dictionary_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE lineage (
  -- Each version with itself and all that it descends from. The row for itself is written last,
  -- and seals the version.
  dictionary_id INTEGER NOT NULL REFERENCES dictionaries,
  ancestor_id   INTEGER NOT NULL REFERENCES dictionaries,
  PRIMARY KEY (dictionary_id, ancestor_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE rule_sets (
  -- The whole rules of a game, with rule_points.
  id         INTEGER PRIMARY KEY,
  label      TEXT NOT NULL UNIQUE, -- the preset and any overrides: boggle,min-length=4
  min_length INTEGER NOT NULL,     -- in letters
  moves      INTEGER NOT NULL,     -- 8, or 4 without diagonals
  reuse      INTEGER NOT NULL,     -- 1 if a path may come back to a cell
  q          TEXT NOT NULL         -- what a bare Q spells: q, qu or either
) STRICT;

CREATE TABLE rule_points (
  -- The worth of a word of each length. An array in rule_sets would need json_extract in a view,
  -- which SQLite 3.40 refuses under trusted_schema=OFF.
  rule_set_id INTEGER NOT NULL REFERENCES rule_sets ON DELETE CASCADE,
  letters     INTEGER NOT NULL,
  points      INTEGER NOT NULL,
  PRIMARY KEY (rule_set_id, letters)
) STRICT, WITHOUT ROWID;

CREATE TABLE solves (
  -- One solved board. The view history shows it with its labels.
  -- The keys are deferred because a multi-row insert that can abort must journal every page it touches.
  id             INTEGER PRIMARY KEY AUTOINCREMENT,
  solved_at      INTEGER NOT NULL, -- Unix time
  dictionary_id  INTEGER NOT NULL REFERENCES dictionaries DEFERRABLE INITIALLY DEFERRED,
  rule_set_id    INTEGER NOT NULL REFERENCES rule_sets DEFERRABLE INITIALLY DEFERRED,
  score          INTEGER NOT NULL,
  word_count     INTEGER NOT NULL,
  longest_length INTEGER NOT NULL, -- in letters
  longest_word   TEXT,             -- NULL if there is no word
  tag            TEXT,
  rescored_from  INTEGER           -- the original, if this solve repeats it with another dictionary
                 REFERENCES solves ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
  fingerprint    INTEGER NOT NULL, -- bits for the board's letters and touching pairs, to narrow searches
  board          TEXT NOT NULL,    -- canonical form, with the tiles as played
  words          TEXT NOT NULL     -- JSON array, sorted; a row a word would be far slower to write
) STRICT;

CREATE INDEX solves_by_score ON solves (score);
CREATE INDEX solves_by_fingerprint ON solves (fingerprint, dictionary_id);
CREATE UNIQUE INDEX solves_by_original ON solves (rescored_from, dictionary_id) WHERE rescored_from IS NOT NULL;

CREATE TABLE trie_cache (
  -- Word lists ready to search. Any row may be deleted at any time.
  id   INTEGER PRIMARY KEY,  -- the lowest is dropped first
  hash TEXT NOT NULL UNIQUE, -- as in dictionaries
  trie BLOB NOT NULL
) STRICT;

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
  s.tag
FROM solves s
JOIN dictionaries d ON d.id = s.dictionary_id
JOIN rule_sets r ON r.id = s.rule_set_id;

CREATE VIEW found_words AS
SELECT -- One row for each word of each solve. Narrow it by solve_id where you can.
  s.id AS solve_id,
  w.value AS word,
  (SELECT p.points FROM rule_points p WHERE p.rule_set_id = s.rule_set_id AND p.letters = length(w.value) - CASE
    WHEN w.value GLOB '*[^A-Z]*' THEN (
      -- A combining mark is no letter of its own.
      SELECT coalesce(sum(length(w.value) - length(replace(w.value, m.mark, ''))), 0) FROM combining_marks m)
    ELSE 0 END) AS points
FROM solves s
JOIN json_each(s.words) w;

CREATE TABLE combining_marks (
  -- The marks that occur in any dictionary, as SQL has no way to tell them from letters.
  mark TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE VIEW dictionary_words AS
SELECT -- One row for each word of each version.
  d.label AS dictionary,
  e.word,
  coalesce(e.original, e.word) AS original,
  e.definition,
  e.frequency
FROM dictionaries d
CROSS JOIN lineage l ON l.dictionary_id = d.id
CROSS JOIN entries e ON e.dictionary_id = l.ancestor_id
WHERE l.ancestor_id = d.id OR NOT EXISTS (
  SELECT 1 FROM removals r
  CROSS JOIN lineage later ON later.dictionary_id = d.id AND later.ancestor_id = r.dictionary_id
  WHERE r.word = e.word AND r.dictionary_id > e.dictionary_id);

-- Triggers, unlike foreign keys, bind every client.

CREATE TRIGGER dictionaries_not_replaced BEFORE INSERT ON dictionaries
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE id = NEW.id OR label = NEW.label)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER dictionaries_not_updated BEFORE UPDATE ON dictionaries
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER dictionaries_kept_while_needed BEFORE DELETE ON dictionaries
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE parent_id = OLD.id)
  OR EXISTS (SELECT 1 FROM solves WHERE dictionary_id = OLD.id)
BEGIN SELECT RAISE(ABORT, 'history or another version needs this dictionary version'); END;

CREATE TRIGGER dictionaries_deleted_whole AFTER DELETE ON dictionaries
BEGIN
  DELETE FROM entries WHERE dictionary_id = OLD.id;
  DELETE FROM removals WHERE dictionary_id = OLD.id;
  DELETE FROM lineage WHERE dictionary_id = OLD.id;
  DELETE FROM trie_cache WHERE hash = OLD.hash;
END;

CREATE TRIGGER entries_not_added BEFORE INSERT ON entries
WHEN EXISTS (SELECT 1 FROM lineage WHERE dictionary_id = NEW.dictionary_id AND ancestor_id = NEW.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER entries_not_updated BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER entries_not_deleted BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE id = OLD.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER removals_not_added BEFORE INSERT ON removals
WHEN EXISTS (SELECT 1 FROM lineage WHERE dictionary_id = NEW.dictionary_id AND ancestor_id = NEW.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER removals_not_updated BEFORE UPDATE ON removals
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER removals_not_deleted BEFORE DELETE ON removals
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE id = OLD.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER lineage_not_added BEFORE INSERT ON lineage
WHEN EXISTS (SELECT 1 FROM lineage WHERE dictionary_id = NEW.dictionary_id AND ancestor_id = NEW.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER lineage_not_updated BEFORE UPDATE ON lineage
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER lineage_not_deleted BEFORE DELETE ON lineage
WHEN EXISTS (SELECT 1 FROM dictionaries WHERE id = OLD.dictionary_id)
BEGIN SELECT RAISE(ABORT, 'a dictionary version is immutable: use boggledb dict edit'); END;

CREATE TRIGGER rule_sets_not_updated BEFORE UPDATE ON rule_sets
BEGIN SELECT RAISE(ABORT, 'stored rules are immutable'); END;

CREATE TRIGGER rule_points_not_updated BEFORE UPDATE ON rule_points
BEGIN SELECT RAISE(ABORT, 'stored rules are immutable'); END;
