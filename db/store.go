package db

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/migrations"
)

// A Store is an open database. It is safe to share between goroutines.
type Store struct {
	file    *sqlite.DB
	solving *semaphore.Weighted // see [Game.Solve]
	puzzles *puzzleCache
	words   *wordQueue
	// writer marks the solves that this store records; see merge_origins.go. It is never 0.
	writer int64
	// detailsHashes has, by ID, the hashes that [Store.completeHashes] has worked out.
	detailsHashes sync.Map
}

// Open opens the database at path, creating it or bringing its format up to date as needed. A
// read-only file opens too, in any format, and then refuses writes with [ErrReadOnly]. The path is
// always a file's, even ":memory:"; see [OpenMemory].
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := OpenWith(ctx, path, OpenOptions{})
	if err != nil {
		return nil, err
	}
	if err := s.Upgrade(ctx); err != nil && !errors.Is(err, ErrReadOnly) {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenOptions say how [OpenWith] opens a file.
type OpenOptions struct {
	// Existing never creates the file. Where there is none, the store has only the built-in lists,
	// and refuses writes with [ErrNoDatabase]. On a disk too full to open the file for writing, it
	// reads the file, and refuses writes with [ErrDiskFull].
	Existing bool
	// ReadOnly treats the file as if it could not be written, so nothing is created, upgraded or
	// cached. The store follows other programs' writes; see [ErrChanged].
	ReadOnly bool
	// NoUpgrade refuses writes to a file of an older format, with [ErrReadOnly].
	NoUpgrade bool
	// OnUpgrade, if set, is called once a file has been brought from an older format to the current
	// one, which earlier releases refuse. OnUpgradeProgress is called on the way. Neither may use the
	// store.
	OnUpgrade         func(from, to int)
	OnUpgradeProgress func(done, total int64)
}

// OpenWith is [Open] with options. It reads a file of an older format as it is, and upgrades it only
// in the transaction that first stores something.
func OpenWith(ctx context.Context, path string, options OpenOptions) (*Store, error) {
	o := fileOptions()
	o.Create, o.ReadOnly = !options.Existing && !options.ReadOnly, options.ReadOnly
	o.NoUpgrade = options.NoUpgrade
	o.OnUpgrade, o.OnUpgradeProgress = options.OnUpgrade, options.OnUpgradeProgress
	return newStore(sqlite.Open(ctx, path, o))
}

// Upgrade brings a file of an older format to the current one, in one transaction. It does nothing
// to a file that has that format.
func (s *Store) Upgrade(ctx context.Context) error { return s.file.Upgrade(ctx) }

// OpenMemory returns an empty store that has no file, for tests. It does all that a store on a file
// does, holds up to 1 GiB, and is gone once it is closed. Each call makes a store of its own.
func OpenMemory(ctx context.Context) (*Store, error) {
	return newStore(sqlite.OpenMemory(ctx, fileOptions()))
}

func fileOptions() sqlite.Options {
	return sqlite.Options{Migrations: migrations.Files(), Disposable: "trie_cache"}
}

func newStore(file *sqlite.DB, err error) (*Store, error) {
	if err != nil {
		return nil, err
	}
	s := &Store{file: file, puzzles: newPuzzleCache(), writer: 1 + rand.Int64N(math.MaxInt64)}
	s.words = &wordQueue{turn: make(chan struct{}, 1)}
	// The turns beyond the cores let quick boards pass slow ones.
	s.solving = semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0) + 16))
	return s, nil
}

// Exists reports whether there is a database behind the store. It is false only where
// [OpenOptions] forbade creating a file, and there was none.
func (s *Store) Exists() bool { return s.file.Exists() }

// Writable returns nil if the store takes writes, and otherwise [ErrReadOnly], [ErrNoDatabase] or
// [ErrDiskFull].
func (s *Store) Writable() error { return s.file.Writable() }

// Backup writes a consistent, compact copy to a new file, while others go on writing. If the path
// is taken it fails with [fs.ErrExist]. The copy gets its name only once it is whole and on disk.
func (s *Store) Backup(ctx context.Context, path string) error { return s.file.Backup(ctx, path) }

// Compacted is the size of the database, in bytes, around a [Store.Compact].
type Compacted struct{ Before, After int64 }

// Compact gives back the space that deletions have freed, by rewriting the file. Readers go on, but
// other writers wait until it ends. It needs room for a copy of the data both in the folder for
// temporary files and beside the database.
func (s *Store) Compact(ctx context.Context) (Compacted, error) {
	before, err := s.file.Size(ctx)
	if err != nil {
		return Compacted{}, err
	}
	if err := s.file.Compact(ctx); err != nil {
		return Compacted{}, err
	}
	after, err := s.file.Size(ctx)
	return Compacted{before, after}, err
}

// Close closes the database. Closing it again does nothing.
func (s *Store) Close() error { return s.file.Close() }
