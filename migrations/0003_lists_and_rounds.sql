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

--
-- Rounds
--
