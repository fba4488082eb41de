package cli

import (
	"errors"
	"io/fs"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

// storeAdvice returns what to do about an error from package db, or "" if there is no advice.
func storeAdvice(err error) string {
	if inUse, ok := errors.AsType[*db.InUseError](err); ok {
		switch {
		case inUse.Edit != "":
			return "run boggledb dict delete " + inUse.Edit + " first"
		case inUse.Tag != "":
			return "run boggledb dict tag " + flagWithValue("--delete", inUse.Tag) + " first"
		case inUse.Default:
			return "choose another with boggledb defaults --dict first"
		}
		return "run boggledb history delete --dict " + inUse.Dictionary + " first"
	}
	if unknown, ok := errors.AsType[*db.UnknownDictionaryError](err); ok && unknown.Omitted > 0 {
		return "boggledb dict list has them all"
	}
	// The advice on reading a board would be --size, which the filters lack.
	if _, ok := errors.AsType[*importer.FixableError](err); ok && errors.Is(err, db.ErrNotABoard) {
		return "give --board its rows with / after each, as in CAT/DOG/"
	}
	if _, ok := errors.AsType[*db.ConflictError](err); ok {
		return "edit either side, or settle them all with --ours or --theirs"
	}
	for _, known := range []struct {
		cause  error
		advice string
	}{
		{db.ErrNoDefault, "choose one with --dict NAME, or for good with boggledb defaults --dict NAME"},
		{db.ErrNoAncestor, "name the version that both have changed from with --base"},
		{db.ErrNotSQLite, "choose another file with --db"},
		{db.ErrForeign, "choose another file with --db"},
		{db.ErrNewerFormat, "upgrade boggledb"},
		{db.ErrCannotOpen, "check that its folder exists and that you may write there"},
		{db.ErrNoDatabase, "import a list, solve a board, or choose another file with --db"},
		{db.ErrReadOnly, "make it and its folder writable"},
		{db.ErrBusy, "finish its transaction and try again"},
		{db.ErrDiskFull, "free some space and try again"},
		{db.ErrTempFull, "free some space there, or name another folder in TMPDIR"},
		{db.ErrChanged, "run the command again"},
		{db.ErrDamaged, "restore a backup"},
		{db.ErrNoSolve, "boggledb history lists the IDs"},
		{db.ErrConflict, "run the command again to finish it"},
		{fs.ErrExist, "choose another name"},
	} {
		if errors.Is(err, known.cause) {
			return known.advice
		}
	}
	return ""
}
