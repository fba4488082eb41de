package db

// This file has the three-way merge of two versions. Merging two databases is in merge*.go.

import (
	"context"
	"errors"
	"fmt"

	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
)

// ThreeWayOptions are what [Store.MergeDictionaries] needs besides the two versions.
type ThreeWayOptions struct {
	// Base names the version that both have changed from. The default is their common ancestor.
	Base string
	// Ours or Theirs settles every conflict in favour of that side.
	Ours, Theirs bool
	// DryRun works the merge out and stores nothing.
	DryRun       bool
	Note, Author string
}

// A ConflictError is returned for a merge in which both sides have changed some words in different
// ways. The two slices have those words in the same order, each with that side's change.
type ConflictError struct{ Ours, Theirs []importer.Change }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("both sides have changed %s in different ways, so nothing was stored",
		prose.Count(len(e.Ours), "word"))
}

// MergeDictionaries makes a new head of our list, with the changes that either side has made since
// their common ancestor. It has both as parents, so that the next merge starts from here. Their
// words go through our spelling. If ours has all of theirs already, the result is Unchanged.
//
// Two different definitions or frequencies for a word, or a correction against a removal, are a
// [*ConflictError] unless the options settle them. Without a common ancestor or a Base, it fails
// with [ErrNoAncestor].
func (s *Store) MergeDictionaries(
	ctx context.Context, ours, theirs string, options ThreeWayOptions,
) (Edited, error) {
	if err := checkChange("", options.Note, options.Author); err != nil {
		return Edited{}, err
	}
	if options.Ours && options.Theirs {
		return Edited{}, errors.New("conflicts can be settled for only one side")
	}
	if ours == "" || theirs == "" {
		return Edited{}, fmt.Errorf("%w: name both versions to merge", ErrNoDictionary)
	}
	return s.change(ctx, ours, func(parent Dictionary) (*proposal, error) {
		m := threeWay{ThreeWayOptions: options, store: s}
		m.proposal = &proposal{parent: parent, dryRun: options.DryRun}
		m.result.Dictionary = Dictionary{
			Name: parent.listName(), Kind: kindMerge, Note: options.Note, Author: options.Author,
		}
		return m.proposal, m.plan(ctx, theirs)
	})
}

// A threeWay works out one merge.
type threeWay struct {
	ThreeWayOptions
	*proposal
	store   *Store
	catalog catalog
	// differing is the words on which the two sides differ. No other word needs its base.
	differing []string
}

func (m *threeWay) plan(ctx context.Context, theirsRef string) (err error) {
	if m.merged, err = findDictionary(ctx, m.store.file, theirsRef); err != nil {
		return err
	}
	bases, err := m.findBases(ctx)
	if err != nil {
		return err
	}
	if bases[0] == m.merged.Label || m.parent.Label == m.merged.Label {
		m.result = Edited{Dictionary: m.parent, Unchanged: true}
		return nil
	}
	if m.words, err = m.store.checkedWords(ctx, m.parent); err != nil {
		return err
	}
	if err := m.findDiffering(ctx); err != nil {
		return err
	}
	var sides [3]wordset.Entries
	for i, labels := range [][]string{bases, {m.parent.Label}, {m.merged.Label}} {
		if sides[i], err = m.entriesAt(ctx, labels); err != nil {
			return err
		}
	}
	return m.merge(sides[0], sides[1], sides[2])
}

// findBases loads the catalog, and returns the labels of the versions to merge from.
func (m *threeWay) findBases(ctx context.Context) (bases []string, err error) {
	if m.catalog, err = loadCatalog(ctx, m.store.file); err != nil {
		return nil, err
	}
	// A built-in list may not be stored yet.
	m.catalog.byLabel[m.parent.Label], m.catalog.byLabel[m.merged.Label] = m.parent, m.merged
	if m.Base != "" {
		base, err := findDictionary(ctx, m.store.file, m.Base)
		m.catalog.byLabel[base.Label] = base
		return []string{base.Label}, err
	}
	if bases = m.catalog.Bases(m.parent.Label, m.merged.Label); len(bases) == 0 {
		err = fmt.Errorf("%s and %s have %w", m.parent.Label, m.merged.Label, ErrNoAncestor)
	}
	return bases, err
}

func (m *threeWay) findDiffering(ctx context.Context) error {
	spelling := m.parent.Options.Spelling
	if m.merged.Options.Spelling == spelling {
		d, err := m.store.compare(ctx, m.parent, m.merged, m.words)
		m.differing = d.words()
		return err
	}
	theirs, err := m.store.respelledEntries(ctx, m.merged, spelling)
	m.differing = wordset.Union(m.words, sortedWords(theirs))
	return err
}

// entriesAt returns the entries for the differing words in one version or, as git does where there
// are several nearest ancestors, in the merge of them all.
func (m *threeWay) entriesAt(ctx context.Context, labels []string) (wordset.Entries, error) {
	if len(labels) == 0 {
		return wordset.Entries{}, nil
	}
	if len(labels) == 1 {
		d, spelling := m.catalog.byLabel[labels[0]], m.parent.Options.Spelling
		if d.Options.Spelling != spelling {
			return m.store.respelledEntries(ctx, d, spelling)
		}
		return entriesOf(ctx, m.store.file, d, m.differing)
	}
	var sides [3]wordset.Entries
	for i, side := range [][]string{m.catalog.Bases(labels[0], labels[1:]...), labels[:1], labels[1:]} {
		var err error
		if sides[i], err = m.entriesAt(ctx, side); err != nil {
			return nil, err
		}
	}
	merged := wordset.Entries{}
	for _, word := range m.differing {
		entry, conflict := wordset.Merge(sides[0][word], sides[1][word], sides[2][word])
		if conflict {
			// Each side has settled this in its own way. Details that neither has make it a
			// conflict again.
			entry = &importer.Entry{
				Word: word, Definition: "(in conflict)", Frequency: importer.NewFrequency(-1),
			}
		}
		merged[word] = entry
	}
	return merged, nil
}

func (m *threeWay) merge(base, ours, theirs wordset.Entries) error {
	merged, conflicts := wordset.Entries{}, &ConflictError{}
	for _, word := range m.differing {
		entry, conflict := wordset.Merge(base[word], ours[word], theirs[word])
		switch {
		case conflict && m.Theirs:
			entry, _ = wordset.Merge(base[word], theirs[word], ours[word])
		case conflict && !m.Ours:
			conflicts.Ours = append(conflicts.Ours,
				importer.Change{Word: word, Old: base[word], New: ours[word]})
			conflicts.Theirs = append(conflicts.Theirs,
				importer.Change{Word: word, Old: base[word], New: theirs[word]})
		}
		merged[word] = entry
	}
	if len(conflicts.Ours) > 0 {
		return conflicts
	}
	m.changes = wordset.Diff(m.differing, ours, merged)
	return nil
}
