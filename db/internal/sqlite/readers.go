package sqlite

// A file that may not be written is read in one of two ways. If it has a log, its owner has it open
// or has crashed, and SQLite reads through the log with the usual locks. If it has none, SQLite
// would have to create one, which it cannot in a read-only folder or on a full disk, and which
// beside a read-only file would lock the owner out. So the file is opened as immutable. SQLite then
// takes no lock and never looks for a change, which leaves that to this package.

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"
)

// A readerPool is the connections that run queries.
type readerPool struct {
	*sqlx.DB
	format     int   // the file's, when the pool was opened
	unwritable error // why the file cannot be written, if it cannot
	immutable  bool
	// file and log are as they were before the pool was opened. Either may be nil.
	file, log fs.FileInfo
}

// openReaders connects to the file, having made sure that it is ours to use.
func (db *DB) openReaders(ctx context.Context, readOnly bool) (*readerPool, error) {
	readers := &readerPool{file: stat(db.file), log: db.log()}
	if readOnly {
		readers.unwritable = ErrReadOnly
	}
	source, err := db.probe(ctx, readers)
	if err != nil {
		return nil, err
	}
	db.format.Store(int64(readers.format))
	if !db.emulates(readers) {
		return readers, nil
	}
	setup, err := db.emulateNewestFormat(ctx, readers.format)
	if err := errors.Join(err, readers.Close()); err != nil {
		return nil, err
	}
	readers.DB = db.pool(source, setup)
	return readers, nil
}

// emulates reports whether readers show a file of an older format as the newest.
func (db *DB) emulates(readers *readerPool) bool {
	return readers.format > 0 && readers.format < len(db.steps)
}

// probe finds a way to read the file. It fills in readers, and returns their data source.
func (db *DB) probe(ctx context.Context, readers *readerPool) (source string, err error) {
	try := func(parameters string) error {
		source = dataSource(db.file, parameters)
		readers.DB = db.pool(source, "")
		readers.format, err = db.readFormat(ctx, readers)
		if err != nil {
			_ = readers.Close()
		}
		return err
	}
	if readers.unwritable == nil && !db.mayWrite(ctx) {
		readers.unwritable = ErrReadOnly
	}
	if readers.log != nil {
		// Closing a writable connection would fold another program's log into its file, so the file's
		// owner is checked through a read-only one.
		err = try(readerParameters + "&mode=ro")
		if errors.Is(err, ErrForeign) || errors.Is(err, ErrNewerFormat) {
			return "", err
		}
		if err == nil && readers.unwritable != nil {
			return source, nil
		}
		_ = readers.Close()
	}
	if readers.unwritable == nil {
		switch err := try(readerParameters); {
		case code(err) == sqlite3.SQLITE_READONLY || code(err) == sqlite3.SQLITE_CANTOPEN:
			readers.unwritable = ErrReadOnly
		case isDiskFull(err) && !db.options.Create:
			readers.unwritable = ErrDiskFull
		default:
			return source, err
		}
	}
	if db.logSize() > 0 {
		// The file alone may lack the last commits.
		return "", cmp.Or(err, db.Named(ErrChanged))
	}
	readers.immutable = true
	err = try("mode=ro&immutable=1")
	if db.changedUnder(readers) {
		_ = readers.Close()
		return "", db.Named(ErrChanged)
	}
	return source, err
}

// mayWrite asks SQLite whether it could open the file for writing, without reading it. Any other
// failure is left for the first query to report.
func (db *DB) mayWrite(ctx context.Context) bool {
	pool := db.pool(dataSource(db.file, ""), "")
	defer pool.Close()
	conn, err := pool.Connx(ctx)
	if err != nil {
		return true
	}
	defer conn.Close()
	var readOnly bool
	err = withDriver(conn, func(c interface{ IsReadOnly(string) (bool, error) }) (err error) {
		readOnly, err = c.IsReadOnly("main")
		return err
	})
	return err != nil || !readOnly
}

// read runs a query when a connection is free.
func (db *DB) read(ctx context.Context, query func(*sqlx.DB) error) error {
	if err := db.acquire(ctx, 1); err != nil {
		return err
	}
	if db.isStale(ctx, db.readers) {
		db.slots.Release(1)
		if err := db.reopenReaders(ctx); err != nil {
			return db.translate(err)
		}
		if err := db.acquire(ctx, 1); err != nil {
			return err
		}
	}
	defer db.slots.Release(1)
	err := query(db.readers.DB)
	if db.changedUnder(db.readers) {
		return db.Named(ErrChanged) // whatever the query gave, it may have read half a change
	}
	return err
}

// acquire takes slots, and lets stalled streams see that it is waiting for them.
func (db *DB) acquire(ctx context.Context, slots int64) error {
	if err := ctx.Err(); err != nil || db.slots.TryAcquire(slots) {
		return err
	}
	db.waitingForSlots.Add(1)
	defer db.waitingForSlots.Add(-1)
	return db.slots.Acquire(ctx, slots)
}

// isStale reports whether readers could give an outdated answer.
func (db *DB) isStale(ctx context.Context, readers *readerPool) bool {
	switch {
	case db.closed.Load():
		return false
	case readers.immutable:
		return differ(readers.file, stat(db.file)) || differ(readers.log, db.log())
	case readers.unwritable != nil && db.log() == nil:
		return true
	case db.emulates(readers): // They would hide the tables of an upgrade.
		var format int
		err := readers.GetContext(ctx, &format, "PRAGMA user_version")
		return err == nil && format != readers.format
	}
	return false
}

// changedUnder reports whether the file has been written while readers held no lock on it.
func (db *DB) changedUnder(readers *readerPool) bool {
	return readers.immutable && differ(readers.file, stat(db.file))
}

func (db *DB) reopenReaders(ctx context.Context) error {
	defer db.excludeReaders()()
	if !db.isStale(ctx, db.readers) { // another goroutine came first
		return nil
	}
	readers, err := db.openReaders(ctx, db.readers.unwritable != nil)
	if err != nil {
		return err
	}
	stale := db.readers
	db.readers = readers
	return stale.Close()
}

// excludeReaders waits for the running queries, and holds off others until release is called.
func (db *DB) excludeReaders() (release func()) {
	all := int64(db.options.Readers)
	_ = db.acquire(context.Background(), all) // fails only when a context ends
	return func() { db.slots.Release(all) }
}

// log describes the write-ahead log, or is nil if there is none.
func (db *DB) log() fs.FileInfo { return stat(db.file + "-wal") }

func (db *DB) logSize() int64 {
	if log := db.log(); log != nil {
		return log.Size()
	}
	return 0
}

func differ(was, is fs.FileInfo) bool {
	if was == nil || is == nil {
		return was != is
	}
	return !os.SameFile(was, is) || was.Size() != is.Size() || !was.ModTime().Equal(is.ModTime())
}
