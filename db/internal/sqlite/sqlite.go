// Package sqlite manages the connections to one database. A path and the migrations go in, and a
// [DB] comes out that runs queries and transactions on the current format.
//
// Every error that leaves the package names the file and, where it can, wraps one of the errors in
// errors.go, so callers need not translate SQLite's codes.
package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A DB is an open database. It is safe to share between goroutines.
type DB struct {
	path     string // as the caller gave it, for messages
	file     string // absolute, with links followed
	options  Options
	steps    []migration
	exists   bool
	inMemory bool
	// unwritable is why writes are refused, if they are.
	unwritable error

	// Each query holds one of the slots. Whoever holds them all may replace readers.
	slots           *semaphore.Weighted
	waitingForSlots atomic.Int64
	readers         *readerPool
	spool           spool
	writer          *writer             // nil if the file is unwritable
	queue           turnQueue           // see share.go
	views           *semaphore.Weighted // see [DB.View]
	closed          atomic.Bool
	format          atomic.Int64
}

// Options say how to open a database.
type Options struct {
	Migrations fs.FS // SQL files, whose names sort in the order in which they apply
	Create     bool  // make the file if it is missing or blank
	ReadOnly   bool  // leave the file and its folder exactly as they are
	NoUpgrade  bool  // read a file of an older format as it is, and refuse writes to it
	Readers    int   // the most queries that run at once; 0 chooses by the number of cores
	// Disposable names a table that is only a cache. Damage to it stops no backup or compaction.
	Disposable string
	// OnUpgrade, if set, is called once a file of an older format has been migrated.
	OnUpgrade func(from, to int)
	// OnUpgradeProgress, if set, is called before each slow part of a migration.
	OnUpgradeProgress func(done, total int64)
}

// Open opens the database at path. A file of an older format is migrated by the first write.
func Open(ctx context.Context, path string, options Options) (*DB, error) {
	if path == "" {
		return nil, errors.New("the database's path is empty")
	}
	db, err := newDB(path, options)
	if err != nil {
		return nil, err
	}
	db.file, err = realPath(path)
	if err != nil {
		return nil, err
	}
	if err := db.connect(ctx); err != nil {
		return nil, errors.Join(db.translate(err), db.Close())
	}
	return db, nil
}

// OpenMemory makes an empty database that has no file, and lasts until it is closed.
func OpenMemory(ctx context.Context, options Options) (*DB, error) {
	db, err := newDB("database in memory", options)
	if err != nil {
		return nil, err
	}
	db.exists = true
	if err := db.connectToMemory(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func newDB(path string, options Options) (*DB, error) {
	if options.Readers == 0 {
		// A connection takes 2 MiB and two open files. More than the cores add no speed, but a few more
		// let short queries pass long ones.
		options.Readers = min(max(8, runtime.GOMAXPROCS(0)+4), 48)
	}
	steps, err := readMigrations(options.Migrations)
	slots := semaphore.NewWeighted(int64(options.Readers))
	views := semaphore.NewWeighted(int64(options.Readers))
	return &DB{path: path, options: options, steps: steps, slots: slots, views: views}, err
}

// Exists is false only where [Open] was not to create a file, and found none.
func (db *DB) Exists() bool { return db.exists }

// Writable returns nil if the database takes writes, and otherwise the reason.
func (db *DB) Writable() error {
	if db.unwritable == nil {
		return nil
	}
	return db.Named(db.unwritable)
}

// Close waits for the statements that are running, and closes the database. Closing it again does
// nothing.
func (db *DB) Close() error {
	if db.closed.Swap(true) {
		return nil
	}
	var writerErr, readersErr error
	if db.writer != nil {
		writerErr = db.writer.close()
	}
	defer db.excludeReaders()()
	if db.readers != nil {
		readersErr = db.readers.Close()
	}
	return db.translate(errors.Join(writerErr, readersErr))
}
