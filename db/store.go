package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/boggledb/boggledb/migrations"
)

// A Store is an open database. It is safe to share between goroutines.
type Store struct {
	path    string // as the caller gave it, for messages
	file    string // absolute, with links followed
	exists  bool
	readers *sqlx.DB
	writer  *sqlx.DB // one connection, so that this process's writers queue for it
	// unwritable is why writes are refused, if they are.
	unwritable error
	// memory keeps alive the empty database that stands in for a missing file.
	memory *sqlx.Conn
}

// Open opens the database at path, creating it or bringing its format up to date as needed. A
// read-only file opens too, and then refuses writes with [ErrReadOnly]. The path is always a file's, even
// ":memory:".
func Open(ctx context.Context, path string) (*Store, error) {
	return open(ctx, path, true, migrations.Files())
}

// OpenExisting is [Open] that never creates a file. Where there is none, the store has only the
// built-in lists, and refuses writes with [ErrNoDatabase]. On a disk too full for [Open], it opens the
// file for reading, and refuses writes with [ErrDiskFull].
func OpenExisting(ctx context.Context, path string) (*Store, error) {
	return open(ctx, path, false, migrations.Files())
}

func open(ctx context.Context, path string, create bool, schema fs.FS) (*Store, error) {
	if path == "" {
		return nil, errors.New("the database's path is empty")
	}
	file, err := realPath(path)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, file: file}
	if err := s.connect(ctx, create, schema); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// Exists reports whether there is a file behind the store.
func (s *Store) Exists() bool { return s.exists }

// Writable returns nil if the store takes writes, and otherwise [ErrReadOnly], [ErrNoDatabase] or
// [ErrDiskFull].
func (s *Store) Writable() error {
	if s.unwritable == nil {
		return nil
	}
	return s.fault(s.unwritable)
}

// Close closes the database. Closing it again does nothing.
func (s *Store) Close() error {
	var errs []error
	if s.memory != nil {
		_ = s.memory.Close() // fails only if it is closed already
	}
	for _, pool := range []*sqlx.DB{s.readers, s.writer} {
		if pool != nil {
			errs = append(errs, pool.Close())
		}
	}
	return s.explain(errors.Join(errs...))
}

func (s *Store) connect(ctx context.Context, create bool, schema fs.FS) error {
	steps, err := readMigrations(schema)
	if err != nil {
		return err
	}
	const smallestDatabase = 512 // SQLite would take a file of one byte for an empty one, and overwrite it
	switch info, err := os.Stat(s.file); {
	case errors.Is(err, fs.ErrNotExist) && !create:
		return s.standIn(ctx, steps)
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Size() > 0 && info.Size() < smallestDatabase:
		return s.fault(ErrNotSQLite)
	}
	s.exists = true
	format, err := s.connectReaders(ctx, len(steps), create)
	switch {
	case err != nil:
		return err
	case format == 0 && !create:
		return errors.Join(s.readers.Close(), s.standIn(ctx, steps))
	}
	// The cache holds a whole transaction's pages, which would otherwise be written more than once.
	s.writer = pool(s.file, "_pragma=busy_timeout(5)&_pragma=foreign_keys(1)&_pragma=synchronous(full)"+
		"&_pragma=page_size(16384)&_pragma=cache_size(-24000)&_pragma=wal_autocheckpoint(4096)&_pragma=journal_size_limit(100000000)")
	s.writer.SetMaxOpenConns(1)
	if format == len(steps) {
		return nil
	}
	return s.migrate(ctx, steps)
}

// connectReaders returns the file's format, having made sure that it is ours to use.
func (s *Store) connectReaders(ctx context.Context, newest int, toWrite bool) (format int, err error) {
	const patient = "_pragma=busy_timeout(60000)"
	hasLog := s.logSize() >= 0
	if hasLog {
		// Closing a writable connection would fold another program's log into its file.
		probe := pool(s.file, patient+"&mode=ro")
		_, err = s.format(ctx, probe, newest)
		if err = errors.Join(err, probe.Close()); errors.Is(err, ErrForeign) || errors.Is(err, ErrNewerFormat) {
			return 0, err
		}
	}
	s.readers = pool(s.file, patient)
	writable, err := isWritable(ctx, s.readers)
	if err != nil {
		return 0, err
	}
	if !writable {
		s.unwritable = ErrReadOnly
	}
	if writable || hasLog {
		format, err = s.format(ctx, s.readers, newest)
		switch code := sqliteCode(err); {
		case s.logSize() > 0: // the file alone may lack the last commits
			return format, err
		case code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN:
			s.unwritable = ErrReadOnly
		case isDiskFull(err) && !toWrite:
			s.unwritable = ErrDiskFull
		default:
			return format, err
		}
	}
	// To read in the usual way SQLite must create the log. In a read-only folder or on a full disk it
	// cannot, and beside a read-only file it would leave one that locks the owner out.
	if err := s.readers.Close(); err != nil {
		return 0, err
	}
	s.readers = pool(s.file, "mode=ro&immutable=1")
	return s.format(ctx, s.readers, newest)
}

// logSize is the size of the write-ahead log, or -1 if there is none.
func (s *Store) logSize() int64 {
	info, err := os.Stat(s.file + "-wal")
	if err != nil {
		return -1
	}
	return info.Size()
}

func isWritable(ctx context.Context, pool *sqlx.DB) (writable bool, err error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	err = conn.Raw(func(driverConn any) error {
		sqliteConn, ok := driverConn.(interface{ IsReadOnly(string) (bool, error) })
		if !ok {
			return fmt.Errorf("unexpected SQLite driver %T", driverConn)
		}
		readOnly, err := sqliteConn.IsReadOnly("main")
		writable = !readOnly
		return err
	})
	return writable, err
}

// standIn gives the store an empty database in memory, so that reading needs no special case.
func (s *Store) standIn(ctx context.Context, steps []migration) (err error) {
	s.readers, s.unwritable = pool("/"+rand.Text(), "vfs=memdb"), ErrNoDatabase
	if s.memory, err = s.readers.Connx(ctx); err != nil {
		return err
	}
	return applyMigrations(ctx, s.memory, steps, 0)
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

// pool names the file by URL, as the driver would cut a plain path short at a ? or #. Pragmas go in
// the URL so that every connection has them.
func pool(file, parameters string) *sqlx.DB {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(file), "/") // C:\a becomes /C:/a
	name := url.URL{Scheme: "file", Path: path, RawQuery: parameters}
	return sqlx.MustOpen("sqlite", name.String()) // fails only for an unknown driver
}
