package sqlite

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// The cache holds a whole transaction's pages, which would otherwise be written more than once.
// Its size is in pages: in a new file, a size in bytes would be divided by the default page size.
// Temporary data stays in memory, so that a write that finds no room always means the file's own
// disk. Deleted text is overwritten, as it may be a person's name. On macOS only fullfsync makes
// a commit reach the disk; other systems ignore it.
const writerParameters = "_txlock=immediate&_pragma=busy_timeout(5)&_pragma=foreign_keys(1)" +
	"&_pragma=page_size(16384)&_pragma=cache_size(" + writerCachePages + ")&_pragma=temp_store(memory)" +
	"&_pragma=wal_autocheckpoint(4096)&_pragma=journal_size_limit(100000000)" +
	"&_pragma=secure_delete(1)&" + durably

const (
	writerCachePages = "1500"

	durably = "_pragma=synchronous(full)&_pragma=fullfsync(1)"
	// Readers sync too, as they copy the log into the file.
	readerParameters = "_pragma=busy_timeout(60000)&" + durably
)

// connect opens the file in the way that its permissions and its format allow.
func (db *DB) connect(ctx context.Context) error {
	// SQLite would take a file of one byte for an empty one, and overwrite it.
	const smallestDatabase = 512
	switch info, err := os.Stat(db.file); {
	case errors.Is(err, fs.ErrNotExist) && !db.options.Create:
		return db.standIn(ctx)
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Size() > 0 && info.Size() < smallestDatabase:
		return db.Named(ErrNotSQLite)
	}
	db.exists = true
	readers, err := db.openReaders(ctx, db.options.ReadOnly)
	if err != nil {
		return err
	}
	if readers.format == 0 && !db.options.Create {
		return errors.Join(readers.Close(), db.standIn(ctx))
	}
	db.readers, db.unwritable = readers, readers.unwritable
	if db.unwritable == nil && db.options.NoUpgrade && readers.format > 0 && !db.IsNewest() {
		db.unwritable = ErrReadOnly
	}
	if db.unwritable == nil {
		db.writer = newWriter(dataSource(db.file, writerParameters))
	}
	if readers.format == 0 {
		return db.Upgrade(ctx)
	}
	return nil
}

// standIn puts an empty database in the place of a missing file, so that reading needs no special
// case.
func (db *DB) standIn(ctx context.Context) error {
	err := db.connectToMemory(ctx)
	db.unwritable = ErrNoDatabase
	return err
}

// connectToMemory builds a database that lives as long as the writer's connection.
//
// Memory has no write-ahead log, so SQLite's locks would stop every reader for the whole of a
// transaction. They are turned off. Instead the writer keeps its changes in its own cache, and
// [Tx.Commit] holds the readers off while it copies them out.
func (db *DB) connectToMemory(ctx context.Context) error {
	const unlocked = "vfs=memdb&nolock=1"
	name := "/" + rand.Text()
	db.inMemory = true
	db.format.Store(0)
	db.readers = &readerPool{DB: db.pool(dataSource(name, unlocked), "")}
	db.writer = newWriter(dataSource(name, unlocked+"&_pragma=cache_spill(0)&"+writerParameters))
	return db.Upgrade(ctx)
}

// realPath names a file as SQLite will, which keeps the log beside the target of a link. Except on
// Windows, filepath.Abs will not do: it drops "link/..", and so names another file.
func realPath(path string) (string, error) {
	if runtime.GOOS == "windows" {
		return filepath.Abs(path)
	}
	if !filepath.IsAbs(path) {
		current, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = current + "/" + path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, nil
	}
	folder, name := filepath.Split(path)
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return filepath.Join(target, name), nil
	}
	return path, nil // using it will say what is wrong
}

// stat returns nil for a file that cannot be found.
func stat(file string) fs.FileInfo {
	info, err := os.Stat(file)
	if err != nil {
		return nil
	}
	return info
}
