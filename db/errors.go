package db

import (
	"errors"
	"fmt"
	"slices"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Errors from opening a file. The file is left as it was.
var (
	// ErrNotSQLite is returned for a file that is no SQLite database.
	ErrNotSQLite = errors.New("not a SQLite database: choose another file with --db")
	// ErrForeign is returned for a SQLite database that another program made.
	ErrForeign = errors.New("the database belongs to another program: choose another file with --db")
	// ErrNewerFormat is returned for a database that a later release wrote.
	ErrNewerFormat = errors.New("the database has a newer format than this release reads: upgrade boggledb")
)

// Errors that any call may return. A write that fails changes nothing.
var (
	// ErrNoDatabase is returned for work that needs a file, where [OpenExisting] found none.
	ErrNoDatabase = errors.New("there is no database yet: import a list, solve a board, or choose another file with --db")
	// ErrReadOnly is returned for a write to a file, or in a folder, that may only be read.
	ErrReadOnly = errors.New("the database is read-only: make it and its folder writable")
	// ErrBusy is returned when another writer has held the file for a minute.
	ErrBusy = errors.New("another program keeps the database locked: finish its transaction and try again")
	// ErrDiskFull is returned when the file cannot grow.
	ErrDiskFull = errors.New("the disk is full or refuses the write: free some space and try again")
	// ErrDamaged is returned when the file's contents contradict themselves.
	ErrDamaged = errors.New("the database is damaged: restore a backup")
)

// Errors about what the file holds.
var (
	// ErrNoDictionary is returned for a reference that matches no dictionary.
	ErrNoDictionary = errors.New("no such dictionary")
	// ErrNotInDictionary is returned for a word that a game does not know.
	ErrNotInDictionary = errors.New("not in the dictionary")
	// ErrNotAWord is returned for text that is given as a word, but is not 1 to 100 letters.
	ErrNotAWord = errors.New("not a word")
	// ErrNoSolve is returned for an ID that matches no solve.
	ErrNoSolve = errors.New("no such solve")
	// ErrInUse is returned for deleting a version that history or another version needs.
	ErrInUse = errors.New("still in use")
	// ErrNoChange is returned for an edit that would leave the words as they are.
	ErrNoChange = errors.New("the edit changes nothing")
)

func deletedError(d Dictionary) error {
	return fmt.Errorf("%w: %s has been deleted", ErrNoDictionary, d.Label)
}

// sqliteCode returns the primary result code of a SQLite error, or 0 for any other error.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// isDiskFull counts every failure to grow a file, since SQLite calls only some of them "full": not
// those from a quota or a size limit, nor those in the log's index.
func isDiskFull(err error) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains([]int{
		sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC, sqlite3.SQLITE_IOERR_TRUNCATE,
		sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE,
	}, e.Code())
}

// explain puts a SQLite error in users' terms, after the file's name. Other errors pass unchanged.
func (s *Store) explain(err error) error {
	switch sqliteCode(err) {
	case 0:
		return err
	case sqlite3.SQLITE_NOTADB:
		err = ErrNotSQLite
	case sqlite3.SQLITE_READONLY:
		err = ErrReadOnly
	case sqlite3.SQLITE_BUSY:
		err = ErrBusy
	case sqlite3.SQLITE_CORRUPT:
		err = ErrDamaged
	case sqlite3.SQLITE_CANTOPEN:
		err = errors.New("cannot be opened or created: check that its folder exists and that you may write there")
	default:
		if isDiskFull(err) {
			err = ErrDiskFull
		}
	}
	return s.fault(err)
}

func (s *Store) fault(err error) error { return fmt.Errorf("%s: %w", s.path, err) }

// explainAtReturn is explain for a defer.
func (s *Store) explainAtReturn(err *error) { *err = s.explain(*err) }
