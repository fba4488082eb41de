package sqlite

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Backup writes a consistent, compact copy to a new file, while others go on writing. If the path
// is taken it fails with [fs.ErrExist]. The copy gets its name only once it is whole and on the
// disk.
func (db *DB) Backup(ctx context.Context, path string) error {
	if errors.Is(db.unwritable, ErrNoDatabase) {
		return db.Named(ErrNoDatabase)
	}
	switch err := db.backup(ctx, path); {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s: %w, and a backup overwrites nothing", path, withoutCall(err))
	case isDiskFull(err): // the copy's disk, so the database is not named
		return fmt.Errorf("cannot write %s: %w", path, ErrDiskFull)
	default:
		return fmt.Errorf("cannot write %s: %w", path, db.translate(withoutCall(err)))
	}
}

func (db *DB) backup(ctx context.Context, path string) error {
	file, err := realPath(path)
	if err != nil {
		return err
	}
	if err := db.checkUnused(file); err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	if original := stat(db.file); original != nil {
		mode |= original.Mode().Perm()
	}
	partial := file + ".partial-" + rand.Text()[:8]
	if err := createEmpty(partial, mode); err != nil {
		return err
	}
	defer os.Remove(partial)
	if err := db.copyInto(ctx, partial); err != nil {
		return err
	}
	// The copy comes without a write-ahead log, so its readers would block its first writer. This
	// commit also syncs it.
	copied := db.pool(dataSource(partial, durably), "")
	_, err = copied.ExecContext(ctx, "PRAGMA journal_mode = wal")
	if err := errors.Join(err, copied.Close()); err != nil {
		return err
	}
	return publish(partial, file)
}

// copyInto fills an empty file.
func (db *DB) copyInto(ctx context.Context, file string) error {
	if db.inMemory { // VACUUM INTO would put its copy in memory too
		return db.copyPages(ctx, file)
	}
	err := db.read(ctx, func(pool *sqlx.DB) error {
		_, err := pool.ExecContext(ctx, "VACUUM INTO ?", file)
		return err
	})
	damaged := code(err) == sqlite3.SQLITE_CORRUPT
	if !damaged && missingExtension(err) == "" {
		return err
	}
	// Copying pages needs no collation or function of the embedder's.
	if err := os.Truncate(file, 0); err != nil {
		return err
	}
	if err := db.copyPages(ctx, file); err != nil || !damaged {
		return err
	}
	// If the damage is only in the disposable table, a copy can be mended. If not, compacting fails.
	// With no migrations, the copy keeps its format.
	copied := &DB{path: db.path, file: file, options: db.options}
	copied.writer = newWriter(dataSource(file, writerParameters))
	return errors.Join(copied.Compact(ctx), copied.writer.close())
}

// copyPages copies the database as it is, without looking inside its pages.
func (db *DB) copyPages(ctx context.Context, file string) error {
	type copier interface {
		NewBackup(string) (*sqlite.Backup, error)
	}
	return db.read(ctx, func(pool *sqlx.DB) error {
		conn, err := pool.Connx(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return withDriver(conn, func(c copier) error {
			backup, err := c.NewBackup(dataSource(file, ""))
			if err != nil {
				return err
			}
			_, err = backup.Step(-1) // all the pages at once, and so of one moment
			return cmp.Or(err, backup.Finish())
		})
	})
}

// checkUnused spares a copy that could not be published. It also keeps the copy apart from any log:
// SQLite would apply a stale one to it, or take it for the original's and delete it.
func (db *DB) checkUnused(file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fs.ErrExist
	}
	for _, suffix := range []string{"-wal", "-shm", "-journal"} {
		if file == db.file+suffix {
			return fs.ErrExist
		}
		if info, err := os.Lstat(file + suffix); err == nil && info.Size() > 0 && suffix != "-shm" {
			return fmt.Errorf("its %s %w", suffix, fs.ErrExist)
		}
	}
	return nil
}

// publish names a file, unless the name is taken. A rename alone would overwrite.
func publish(partial, file string) error {
	if os.Link(partial, file) != nil {
		// Some file systems have no hard links. There, creating the file claims its name.
		if err := createEmpty(file, 0o600); err != nil {
			return err
		}
		if err := os.Rename(partial, file); err != nil {
			_ = os.Remove(file)
			return err
		}
	}
	if folder, err := os.Open(filepath.Dir(file)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a folder
	}
	return nil
}

func createEmpty(file string, mode fs.FileMode) error {
	created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return created.Close()
}

// withoutCall drops a system call's name and its path, which is not the one that the user gave.
func withoutCall(err error) error {
	if call, ok := errors.AsType[*fs.PathError](err); ok {
		return call.Err
	}
	return err
}
