package sqlite

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The causes of failure that callers can tell apart. Package db publishes and documents them.
var (
	ErrNotSQLite   = errors.New("not a SQLite database")
	ErrForeign     = errors.New("the database belongs to another program")
	ErrNewerFormat = errors.New("the database has a newer format than this release reads")
	ErrCannotOpen  = errors.New("cannot be opened or created")
	ErrNoDatabase  = errors.New("there is no database yet")
	ErrReadOnly    = errors.New("the database is read-only")
	ErrBusy        = errors.New("another program keeps the database locked")
	ErrDiskFull    = errors.New("the disk is full or refuses the write")
	ErrTempFull    = errors.New("the folder for temporary files is full or refuses the write")
	ErrChanged     = errors.New("the read-only database changed while it was being read")
	ErrDamaged     = errors.New("the database is damaged")
)

// IsConstraint reports whether a write failed because it would break a constraint.
func IsConstraint(err error) bool {
	return code(err) == sqlite3.SQLITE_CONSTRAINT || errors.Is(err, errDeferredKey)
}

// IsForeignKey reports whether that constraint is a foreign key. SQLite enforces ON DELETE RESTRICT
// as it does a trigger, so only the message tells.
func IsForeignKey(err error) bool {
	return IsConstraint(err) && strings.Contains(err.Error(), errDeferredKey.Error())
}

// code returns the primary result code of a SQLite error, or 0 for any other error.
func code(err error) int {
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
		sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE,
		sqlite3.SQLITE_IOERR_TRUNCATE, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE,
	}, e.Code())
}

// syncError says why a sync failed. Some file systems find out only then that they are full.
func (db *DB) syncError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return db.Named(fmt.Errorf("%w: %w", ErrDiskFull, withoutCall(err)))
	}
	return db.Named(fmt.Errorf("%w: %w", errNotSynced, withoutCall(err)))
}

var errNotSynced = errors.New("the disk did not confirm the write")

// missingExtension returns the collation or the function that a statement lacked, as in "the
// collation natural", or "". Only the program that registered it has it.
func missingExtension(err error) string {
	if code(err) != sqlite3.SQLITE_ERROR {
		return ""
	}
	missing := regexp.MustCompile(`(?:no such|unknown) (collation|function)(?: sequence)?: ([^\s(]+)`)
	if match := missing.FindStringSubmatch(err.Error()); match != nil {
		return "the " + match[1] + " " + match[2]
	}
	return ""
}

// translate puts a SQLite error in users' terms, after the file's name. Other errors pass
// unchanged.
func (db *DB) translate(err error) error {
	if _, named := errors.AsType[*fileError](err); named {
		return err
	}
	switch code(err) {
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
		err = ErrCannotOpen
	default:
		if e, _ := errors.AsType[*sqlite.Error](err); e.Code() == sqlite3.SQLITE_IOERR_FSYNC {
			err = errNotSynced
		} else if isDiskFull(err) {
			err = ErrDiskFull
		} else if missing := missingExtension(err); missing != "" {
			err = fmt.Errorf("it needs %s, so only a program that registers that can do this", missing)
		}
	}
	return db.Named(err)
}

// translateRead is translate for a query, which writes only to sort in a temporary file.
func (db *DB) translateRead(err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	if ok && (e.Code() == sqlite3.SQLITE_FULL || e.Code() == sqlite3.SQLITE_IOERR_WRITE) {
		return ErrTempFull
	}
	return db.translate(err)
}

// Named puts the file's name before an error.
func (db *DB) Named(err error) error { return &fileError{db.path, err} }

type fileError struct {
	path string
	err  error
}

func (e *fileError) Error() string { return e.path + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }
