package db

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// Merged is what one [Store.Merge] came to.
type Merged struct {
	Versions []MergedVersion // every version of the source, oldest first
	Added    int             // solves
	Existing int             // solves of the source that were here already
	// ProofClasses counts the finished classes of proofs that were added.
	ProofClasses int
	// RoundWords counts the words that open rounds gained.
	RoundWords int
	// AppTables names the source's app_ tables, which a merge leaves behind.
	AppTables []string
}

// A MergedVersion says what a version of the source is called here.
type MergedVersion struct {
	From  string // its label in the source
	To    Dictionary
	Added bool // false if it was here already
	// NotHead says why a head of the source has not become the head here. It is empty if it has,
	// or if the head here already descends from it or has the same words.
	NotHead string
	// Fork is true if the reason is that both heads have changes of their own, which
	// [Store.MergeDictionaries] can join.
	Fork bool
	// TagsLeft are its tags in the source whose names mean something else here.
	TagsLeft []string
}

// MergeOptions say whom [Store.Merge] tells.
type MergeOptions struct {
	// OnProgress, if set, is told how many of the source's solves have been dealt with.
	OnProgress func(done, total int64)

	transactionTime time.Duration // lets tests replace mergeFor
}

// Merge adds what another database has and this one lacks. The source may be of an older format,
// and is left unchanged. An empty file, as a failed copy leaves, is refused with [ErrNoDatabase].
//
// A version that has a match here, by words, details, name and options, is not added again; any
// other gets the next number. A head moves only forward, to a version that descends from it. No
// tag moves, and the defaults stay as they are.
//
// Solves get new IDs, and keep their times, tags, rules, rounds and
// rescore links. A solve is added only if this database does not hold that very solve, by whatever
// copies and merges it came; another solve of the same board is no match.
//
// An open round that both have gets the players and words of both, and is closed if either is.
//
// It commits as it goes, and lets other writers in. So if it fails, the result counts what is
// stored, and merging again does the rest.
func (s *Store) Merge(ctx context.Context, path string, options MergeOptions) (Merged, error) {
	if err := s.Writable(); err != nil {
		return Merged{}, err
	}
	if _, err := os.Stat(path); err != nil {
		return Merged{}, err
	}
	source, err := OpenWith(ctx, path, OpenOptions{ReadOnly: true})
	if err != nil {
		return Merged{}, err
	}
	defer source.Close()
	if err := source.Writable(); errors.Is(err, ErrNoDatabase) {
		return Merged{}, err
	}
	m := &merger{target: s, source: source, options: options, versions: map[int64]Dictionary{}}
	err = m.run(ctx)
	if sqlite.IsConstraint(err) {
		err = s.file.Named(ErrConflict)
	}
	return m.Merged, err
}

// A merger is one run of Merge.
type merger struct {
	Merged
	target, source *Store
	options        MergeOptions
	// lastID is the source's last solve when the merge began. It is read first, so every solve up to
	// it has its version and its origin among those that are read later.
	lastID   int64
	versions map[int64]Dictionary // the target's, by their IDs in the source
}

// run merges one kind of data after another. A table with rows that belong to solves is merged by
// listing it in solveTables; any other needs a step here, which must be safe to repeat.
func (m *merger) run(ctx context.Context) (err error) {
	m.lastID, err = m.source.LastID(ctx)
	if err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{
		m.mergeVersions,
		m.mergeSolves,
		m.mergeOpenRounds,
		m.mergeProofs,
		m.listAppTables,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// listAppTables names what is left behind. Only the embedder knows what its rows mean, and which of
// their columns hold the IDs that a merge changes.
func (m *merger) listAppTables(ctx context.Context) error {
	return m.source.file.Select(ctx, &m.AppTables, `
		SELECT name FROM main.sqlite_schema
		WHERE type = 'table' AND lower(name) GLOB 'app_*' ORDER BY name`)
}
