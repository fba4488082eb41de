package db

import (
	"context"
	"errors"
	"io/fs"
	"iter"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// OpenWithMigrations is Open as a release with other migrations would do it.
func OpenWithMigrations(ctx context.Context, path string, schema fs.FS) (*Store, error) {
	options := fileOptions()
	options.Create, options.Migrations = true, schema
	return openUpgraded(ctx, path, options)
}

// OpenWithOneReader is Open with a single connection for queries. Any call that needs a second one
// while it holds the first, and so could deadlock under load, hangs at once.
func OpenWithOneReader(ctx context.Context, path string) (*Store, error) {
	options := fileOptions()
	options.Create, options.Readers = true, 1
	return openUpgraded(ctx, path, options)
}

func openUpgraded(ctx context.Context, path string, options sqlite.Options) (*Store, error) {
	s, err := newStore(sqlite.Open(ctx, path, options))
	if err != nil {
		return nil, err
	}
	if err := s.Upgrade(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// WaitingToCommit is the number of calls that have queued for a shared commit.
func (s *Store) WaitingToCommit() int { return s.file.Sharing() }

// WithLock holds the write lock, outside any shared commit.
func (s *Store) WithLock(ctx context.Context, during func()) error {
	return s.file.Write(ctx, func(*sqlite.Tx) error {
		during()
		return nil
	})
}

// ChangesWithNoRoom is what Impact visits when the changes are too many to hold.
func (s *Store) ChangesWithNoRoom(ctx context.Context, from, to Dictionary) (iter.Seq2[Change, error], error) {
	c, err := s.newComparison(ctx, allOf(), from, to)
	return c.ranked(ctx, 0), err
}

// TrimTrieCache applies the cache's bounds, with fewer bytes than a test could fill quickly.
func (s *Store) TrimTrieCache(ctx context.Context, maxBytes int) error {
	return s.file.Write(ctx, func(tx *sqlite.Tx) error { return trimTrieCache(ctx, tx, maxBytes) })
}

// CommittingEachPage returns the options of a merge that commits as often as it can.
func (o MergeOptions) CommittingEachPage() MergeOptions {
	o.transactionTime = 1
	return o
}

// WaitingWords returns how many words of open rounds wait to be stored.
func (s *Store) WaitingWords() int {
	s.words.mu.Lock()
	defer s.words.mu.Unlock()
	return len(s.words.waiting)
}

// Trie loads a dictionary as a game does, through the cache.
func (s *Store) Trie(ctx context.Context, ref string) (*solver.Trie, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	return s.trie(ctx, d)
}
