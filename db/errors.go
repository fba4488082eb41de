package db

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// Errors from opening a file. The file is left as it was.
var (
	// ErrNotSQLite is returned for a file that is no SQLite database.
	ErrNotSQLite = sqlite.ErrNotSQLite
	// ErrForeign is returned for a SQLite database that another program made.
	ErrForeign = sqlite.ErrForeign
	// ErrNewerFormat is returned for a database that a later release wrote.
	ErrNewerFormat = sqlite.ErrNewerFormat
	// ErrCannotOpen is returned for a path whose folder is missing or may not be used.
	ErrCannotOpen = sqlite.ErrCannotOpen
)

// Errors that any call may return. A transaction that fails changes nothing.
var (
	// ErrNoDatabase is returned for work that needs a file, where there is none and none was to be created.
	ErrNoDatabase = sqlite.ErrNoDatabase
	// ErrReadOnly is returned for a write to a file, or in a folder, that may only be read.
	ErrReadOnly = sqlite.ErrReadOnly
	// ErrBusy is returned when another writer has held the file for a minute.
	ErrBusy = sqlite.ErrBusy
	// ErrDiskFull is returned when the file cannot grow.
	ErrDiskFull = sqlite.ErrDiskFull
	// ErrTempFull is returned when a large sort or a compaction finds no room for a temporary file.
	ErrTempFull = sqlite.ErrTempFull
	// ErrChanged is returned by a read-only store if the file's owner wrote to it during the call.
	// The next call reads the file as it then is.
	ErrChanged = sqlite.ErrChanged
	// ErrDamaged is returned when the file's contents contradict themselves.
	ErrDamaged = sqlite.ErrDamaged
)

// Errors about what the file holds.
var (
	// ErrNoDictionary is returned for a reference that matches no dictionary.
	ErrNoDictionary = errors.New("no such dictionary")
	// ErrNotInDictionary is returned for a word that a game does not know.
	ErrNotInDictionary = errors.New("not in the dictionary")
	// ErrNotAWord is returned for text that is given as a word, but is not 1 to 100 letters.
	ErrNotAWord = errors.New("not a word")
	// ErrNotABoard is returned for a [Filter] whose Board is no board in any version's spelling.
	ErrNotABoard = errors.New("not a board")
	// ErrNoSolve is returned for an ID that matches no solve.
	ErrNoSolve = errors.New("no such solve")
	// ErrInUse is returned for deleting a version that something needs, or a solve that a row of
	// the embedder's needs, and for giving a version a tag that another has.
	ErrInUse = errors.New("still in use")
	// ErrNoChange is returned for a revert that would leave the head as it is.
	ErrNoChange = errors.New("the revert changes nothing")
	// ErrNoDefault is returned for the empty reference where there are several lists, and no
	// default has been stored; see [Defaults].
	ErrNoDefault = errors.New("no default dictionary is set")
	// ErrNoAncestor is returned for a three-way merge of versions that are not related.
	ErrNoAncestor = errors.New("no common ancestor")
	// ErrConflict is returned for a rescore or a merge that another writer got in the way of. What it
	// has committed stays, and repeating it does the rest.
	ErrConflict = errors.New("another writer rescored or deleted some of these solves meanwhile")
)

func deletedError(d Dictionary) error {
	return fmt.Errorf("%w: %s has been deleted", ErrNoDictionary, d.Label)
}

// An InUseError says what needs a version that was to be deleted. It matches [ErrInUse].
type InUseError struct {
	Dictionary string // the version's label
	Edit       string // the label of a version that was made from it, if that is the cause
	Solves     int    // the number of solves made with it, if they are
	Tag        string // its tag, if that is
	Default    bool   // whether the stored default is
}

func (e *InUseError) Error() string {
	switch {
	case e.Edit != "":
		return fmt.Sprintf("%s is %v: %s was made from it", e.Dictionary, ErrInUse, e.Edit)
	case e.Tag != "":
		return fmt.Sprintf("%s is %v: it has the tag %s", e.Dictionary, ErrInUse, e.Tag)
	case e.Default:
		return fmt.Sprintf("%s is %v as the default dictionary", e.Dictionary, ErrInUse)
	}
	return fmt.Sprintf("%s is %v by history (solves: %d)", e.Dictionary, ErrInUse, e.Solves)
}

// Unwrap returns [ErrInUse].
func (e *InUseError) Unwrap() error { return ErrInUse }

// An UnknownDictionaryError is a reference that matches nothing. It matches [ErrNoDictionary].
type UnknownDictionaryError struct {
	Ref     string
	Choices []string // the newest versions, with their names, and then the built-in lists
	Omitted int      // how many older versions Choices leaves out
}

func (e *UnknownDictionaryError) Error() string {
	choices := strings.Join(e.Choices, ", ")
	if e.Omitted > 0 {
		choices = "…, " + choices
	}
	return fmt.Sprintf("%v %q: choose from %s", ErrNoDictionary, e.Ref, choices)
}

// Unwrap returns [ErrNoDictionary].
func (e *UnknownDictionaryError) Unwrap() error { return ErrNoDictionary }

// checkText refuses what would make other SQLite clients fail on the whole table.
func checkText(what, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("the %s is not UTF-8", what)
	}
	return nil
}
