package db

// This file works out what an edit comes to, and makes a version of it.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/solver"
)

// An Edit is a change to a dictionary's words. They go through the dictionary's spelling.
//
// The words of AddDictionaries join the parent's first. Then Keep, KeepDictionaries, MinFrequency,
// Remove and RemoveDictionaries take words away. The words of Add join after that, so no filter
// drops them. Patch, ClearDefinitions and Correct come last, in that order.
type Edit struct {
	// Add needs only each Word. A definition or a frequency replaces the one that the word has, but
	// the definition of péché is not one of pêche. A word that an earlier edit removed comes back
	// with the details that it had.
	Add    []importer.Entry
	Remove []string
	Name   string // of the list that the new version becomes the head of; the default is its parent's
	Note   string

	// AddDictionaries names dictionaries whose words are added with their details. Words that the
	// parent already has keep their own details.
	AddDictionaries []string
	// RemoveDictionaries may also name "offensive", for the words of [Store.Offensive].
	RemoveDictionaries []string
	// A word stays only if it is in every list of Keep, and in every one of KeepDictionaries.
	Keep             [][]string
	KeepDictionaries []string
	// MinFrequency, if above 0, removes the words with a lower frequency or none.
	MinFrequency float64
	// DryRun works the edit out and stores nothing. The result then has no Label, unless it is
	// Unchanged.
	DryRun bool

	Author string
	// Patch is a diff to apply, as from [Store.Changes] or [importer.ReadDiff]. A change that has
	// been made already does nothing. One that would overwrite or remove other details than it
	// expects fails the edit.
	Patch            []importer.Change
	ClearDefinitions []string
	// Correct is Add for words that are there. It never adds one.
	Correct []importer.Entry
}

// Edited is a version, and what the change that made it came to.
type Edited struct {
	Dictionary
	Diff
	AlreadyThere []string // asked to be added
	NotThere     []string // asked to be removed or corrected
	// Unchanged is true if there was nothing to store. The Dictionary is then the version that was
	// given or, where the change was for another list, that list's head.
	Unchanged bool
	// Displaced is the label of the list's former head, if the change started from another of its
	// versions and so lacks what that head had gained. [Store.MergeDictionaries] brings it back in.
	Displaced string
}

// Edit makes a new head for a list, which stores only how it differs from the version that ref
// names. Concurrent edits of one list's head all count.
func (s *Store) Edit(ctx context.Context, ref string, edit Edit) (Edited, error) {
	if err := checkChange(edit.Name, edit.Note, edit.Author); err != nil {
		return Edited{}, err
	}
	return s.change(ctx, ref, func(parent Dictionary) (*proposal, error) {
		e := editor{Edit: edit, store: s, proposal: &proposal{parent: parent, dryRun: edit.DryRun}}
		e.result.Dictionary = Dictionary{
			Name: cmp.Or(edit.Name, parent.listName()), Kind: kindEdit,
			Note: edit.Note, Author: edit.Author,
		}
		return e.proposal, e.plan(ctx)
	})
}

// A proposal is an edit or a merge that has been worked out, and is yet to be stored.
type proposal struct {
	parent  Dictionary
	merged  Dictionary        // the other side of a merge
	words   []string          // the parent's
	changes []importer.Change // to the parent's entries, by word
	dryRun  bool
	result  Edited // has the new version's name, kind, note and author
}

var errHeadMoved = errors.New("the head moved")

// change stores what propose makes of the version that ref names. The work is done without the
// write lock, so it is done again if another writer has moved the head by then.
func (s *Store) change(
	ctx context.Context, ref string, propose func(parent Dictionary) (*proposal, error),
) (Edited, error) {
	for {
		parent, err := s.Dictionary(ctx, ref)
		if err != nil {
			return Edited{}, err
		}
		p, err := propose(parent)
		if err == nil && !p.result.Unchanged {
			err = s.storeProposal(ctx, ref, p)
		}
		if err == nil {
			return p.result, nil
		}
		if !errors.Is(err, errHeadMoved) {
			return Edited{}, err
		}
	}
}

func (s *Store) storeProposal(ctx context.Context, ref string, p *proposal) error {
	v, err := p.version(ctx, s.file)
	if err != nil {
		return err
	}
	head, hasHead, err := headOf(ctx, s.file, v.Name)
	if err != nil {
		return err
	}
	parents := links{sourceParent: p.parent.Label, mergedParent: p.merged.Label}
	inParentsList := p.parent.Numbered() && p.parent.Name == v.Name
	switch {
	case v.Kind == kindEdit && len(p.changes) == 0 && v.Name == p.parent.listName():
		p.result.Dictionary, p.result.Unchanged = p.parent, true
		return nil
	case inParentsList:
		if !slices.Contains(parents[:], head.Label) {
			p.result.Displaced = head.Label
		}
	case hasHead && head.links[sourceParent] == p.parent.Label && sameContent(head, v.Dictionary):
		p.result.Dictionary, p.result.Unchanged = head, true
		return nil
	default:
		parents[replacedParent] = head.Label
	}
	v.formerHead = head.Label
	v.link(parents)
	if p.result.Dictionary = v.Dictionary; p.dryRun {
		return nil
	}
	return s.file.Write(ctx, func(tx *sqlite.Tx) error {
		parentNow, parentErr := findDictionary(ctx, tx, ref)
		headNow, _, headErr := headOf(ctx, tx, v.Name)
		if parentNow.Label != p.parent.Label || headNow.Label != head.Label {
			return cmp.Or(parentErr, headErr, errHeadMoved)
		}
		if v.baseID, err = storedID(ctx, tx, p.parent); err == nil && v.Kind == kindMerge {
			_, err = storedID(ctx, tx, p.merged)
		}
		if err == nil {
			p.result.Dictionary, err = v.insertAsHead(ctx, tx)
		}
		return err
	})
}

// version returns the layer that the changes make, with the hashes that an import of the same
// entries would have.
func (p *proposal) version(ctx context.Context, q sqlite.Reader) (version, error) {
	details, err := storedDetails(ctx, q, p.parent)
	if err != nil {
		return version{}, err
	}
	v := version{Dictionary: p.result.Dictionary}
	var entries entrySlice
	for _, change := range p.changes {
		p.result.add(change)
		delete(details, change.Word)
		if change.Old != nil {
			v.removals = append(v.removals, change.Word)
		}
		if change.New != nil {
			entries = append(entries, *change.New)
		}
		if change.New != nil && wordset.HasDetails(*change.New) {
			details[change.Word] = change.New
		}
	}
	words := wordset.Delta{Removed: p.result.Removed, Added: p.result.Added}.Apply(p.words)
	if len(words) == 0 || len(words) > solver.MaxWords {
		return version{}, fmt.Errorf("the %s would leave %d words, but a dictionary has from 1 to %d",
			v.Kind, len(words), solver.MaxWords)
	}
	v.entries, v.WordCount, v.Hash = entries, len(words), listdoc.Hash(slices.Values(words))
	v.Options = importer.ListOptions{Spelling: p.parent.Options.Spelling}
	v.setDetailsHash(hashDetailsOf(words, details))
	return v, nil
}

// An editor applies the steps of one edit to its parent's words.
type editor struct {
	Edit
	*proposal
	store *Store
	// before and after hold the entries of the words that a step has touched so far.
	before, after wordset.Entries
}

func (e *editor) plan(ctx context.Context) (err error) {
	if e.words, err = e.store.checkedWords(ctx, e.parent); err != nil {
		return err
	}
	e.before, e.after = wordset.Entries{}, wordset.Entries{}
	for _, step := range []func(context.Context) error{e.addAndRemove, e.patch, e.correct} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	e.changes = wordset.Diff(sortedWords(e.after), e.before, e.after)
	e.result.AlreadyThere = slices.DeleteFunc(wordset.Sorted(e.result.AlreadyThere),
		func(word string) bool { return !wordset.Same(e.before[word], e.after[word]) })
	e.result.NotThere = wordset.Sorted(e.result.NotThere)

	var d Diff
	for _, change := range e.changes {
		d.add(change)
	}
	rejected, err := rejectedWords(e.parent.Options.Spelling, d.Added)
	if len(rejected) > 0 {
		return fmt.Errorf("%s is %w for %s: it mixes scripts, or has a letter outside the alphabet",
			rejected[0], ErrNotAWord, e.parent.Label)
	}
	return err
}

func sortedWords(set wordset.Entries) []string { return slices.Sorted(maps.Keys(set)) }

// touch reads the parent's entries for words that a step is about to change.
func (e *editor) touch(ctx context.Context, words []string) error {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, touched := e.after[word]
		return touched
	})
	found, err := entriesOf(ctx, e.store.file, e.parent, words)
	for _, word := range words {
		e.before[word], e.after[word] = found[word], found[word]
	}
	return err
}

func (e *editor) addAndRemove(ctx context.Context) error {
	requested, addErr := e.spellEntries(e.Add)
	remove, removeErr := e.spellAll(e.Remove)
	if err := cmp.Or(addErr, removeErr); err != nil {
		return err
	}
	add := sortedWords(requested)
	unwanted, err := e.withRemovedDictionaries(ctx, remove)
	if err != nil {
		return err
	}
	if both := wordset.Intersection(add, unwanted); len(both) > 0 {
		return fmt.Errorf("%s is both added and removed: choose one", both[0])
	}
	incoming, err := e.entriesOfAddedDictionaries(ctx)
	if err != nil {
		return err
	}
	words := wordset.Without(wordset.Union(e.words, sortedWords(incoming)), unwanted)
	if words, err = e.applyKeeps(ctx, words); err != nil {
		return err
	}
	if words, err = e.applyMinFrequency(ctx, words, incoming); err != nil {
		return err
	}
	words = wordset.Union(words, add)
	added, removed := wordset.Without(words, e.words), wordset.Without(e.words, words)
	e.result.AlreadyThere, e.result.NotThere = wordset.Without(add, added), wordset.Without(remove, e.words)

	if err := e.touch(ctx, e.result.AlreadyThere); err != nil {
		return err
	}
	former := wordset.Entries{}
	if err := formerEntries(ctx, e.store.file, e.parent.id, added, former); err != nil {
		return err
	}
	for _, word := range added {
		first := cmp.Or(incoming[word], requested[word])
		e.after[word] = wordset.Overlay(*cmp.Or(former[word], first), *first)
	}
	for word, entry := range requested {
		e.after[word] = wordset.Correct(*e.after[word], *entry)
	}
	// Storing a removal needs no details, and reading them would slow an edit that cuts a long list.
	for _, word := range removed {
		e.before[word], e.after[word] = &importer.Entry{Word: word}, nil
	}
	return nil
}

// formerEntries adds to found the entries that a version's words had when an edit removed them.
// The layer that removed a word may have been folded, so it looks on from that layer's parent.
func formerEntries(
	ctx context.Context, q sqlite.Reader, id int64, words []string, found wordset.Entries,
) error {
	var removals []struct {
		Word, Label string
		ID          int64
	}
	if err := q.Select(ctx, &removals, `
		SELECT word, parent.label, parent.id FROM (
			SELECT r.word, max(r.dictionary_id) AS remover FROM json_each(?) wanted
			CROSS JOIN removals r ON r.word = wanted.value
			AND r.dictionary_id IN (SELECT ancestor_id FROM lineage WHERE dictionary_id = ?)
			GROUP BY r.word)
		CROSS JOIN dictionary_parents p ON p.dictionary_id = remover AND p.role = ?
		CROSS JOIN dictionaries parent ON parent.id = p.parent_id AND parent.id < remover
		ORDER BY parent.id`, string(appendWordsJSON(nil, words)), id, sourceParent); err != nil {
		return err
	}
	for len(removals) > 0 {
		parent := Dictionary{Label: removals[0].Label, id: removals[0].ID}
		var wanted []string
		for ; len(removals) > 0 && removals[0].ID == parent.id; removals = removals[1:] {
			wanted = append(wanted, removals[0].Word)
		}
		entries, err := entriesOf(ctx, q, parent, wanted)
		maps.Copy(found, entries)
		wanted = slices.DeleteFunc(wanted, func(word string) bool { return entries[word] != nil })
		if err == nil && len(wanted) > 0 {
			err = formerEntries(ctx, q, parent.id, wanted, found)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *editor) patch(ctx context.Context) error {
	words := make([]string, len(e.Patch))
	for i, change := range e.Patch {
		word, err := spellWord(e.parent.Options.Spelling, change.Word)
		if err != nil {
			return fmt.Errorf("in the patch, %w", err)
		}
		words[i] = word
	}
	if err := cmp.Or(e.checkPatchSpellings(words), e.touch(ctx, words)); err != nil {
		return err
	}
	for i, change := range e.Patch {
		word, entry := words[i], e.after[words[i]]
		if change.New != nil {
			spelled, err := e.spellEntries([]importer.Entry{{
				Word: change.Word, Original: change.New.Original,
				Definition: change.New.Definition, Frequency: change.New.Frequency,
			}})
			if err != nil {
				return err
			}
			change.New = spelled[word]
		}
		patched, err := wordset.Patch(entry, change)
		switch {
		case change.New == nil && hasOtherDetails(entry, change.Old):
			return fmt.Errorf("the patch does not fit %s: it removes %s, "+
				"but expects another definition or frequency", e.parent.Label, word)
		case err != nil:
			return fmt.Errorf("the patch does not fit %s: for %s it %w", e.parent.Label, word, err)
		case entry == nil && patched == nil:
			e.result.NotThere = append(e.result.NotThere, word)
		case entry != nil && change.Old == nil:
			e.result.AlreadyThere = append(e.result.AlreadyThere, word)
		}
		e.after[word] = patched
	}
	return nil
}

// hasOtherDetails reports whether an entry contradicts a detail that a removal states. A diff may
// leave the details out.
func hasOtherDetails(entry, stated *importer.Entry) bool {
	return entry != nil && stated != nil && !wordset.Same(entry, wordset.Overlay(*entry, *stated))
}

// checkPatchSpellings refuses a patch from another spelling that adds and removes what is one word
// here, as only the order of its lines would decide. It takes the word of each change.
func (e *editor) checkPatchSpellings(words []string) error {
	added := map[string]string{}
	for i, change := range e.Patch {
		if change.Old == nil {
			added[words[i]] = change.Word
		}
	}
	for i, change := range e.Patch {
		other, isAdded := added[words[i]]
		if change.New == nil && isAdded && !strings.EqualFold(other, change.Word) {
			return fmt.Errorf("the patch does not fit %s: it adds %s and removes %s, "+
				"which are one word there", e.parent.Label, other, change.Word)
		}
	}
	return nil
}

func (e *editor) correct(ctx context.Context) error {
	cleared, clearErr := e.spellAll(e.ClearDefinitions)
	corrections, correctErr := e.spellEntries(e.Correct)
	if err := cmp.Or(clearErr, correctErr); err != nil {
		return err
	}
	words := wordset.Union(sortedWords(corrections), cleared)
	if err := e.touch(ctx, words); err != nil {
		return err
	}
	for _, word := range words {
		if e.after[word] == nil {
			e.result.NotThere = append(e.result.NotThere, word)
			continue
		}
		entry := *e.after[word]
		if wordset.Contains(cleared, word) {
			entry.Definition = ""
		}
		e.after[word] = wordset.Correct(entry, *cmp.Or(corrections[word], &importer.Entry{}))
	}
	return nil
}

// spellEntries returns entries in the parent's spelling. Where a word comes twice, its first
// details count.
func (e *editor) spellEntries(entries []importer.Entry) (wordset.Entries, error) {
	set := make(wordset.Entries, len(entries))
	for _, entry := range entries {
		word, err := spellWord(e.parent.Options.Spelling, entry.Word)
		if err != nil {
			return nil, err
		}
		if value := entry.Frequency.Float64(); math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("the frequency of %s is not a number", word)
		}
		entry.Word, entry.Original = word, cmp.Or(entry.Original, entry.Word)
		if first := set[word]; first != nil {
			entry.Original = first.Original
			entry = *wordset.Overlay(entry, *first)
		}
		set[word] = &entry
	}
	return set, nil
}

// spellAll returns the words as a sorted set, in the parent's spelling.
func (e *editor) spellAll(texts []string) ([]string, error) {
	words := make([]string, len(texts))
	for i, text := range texts {
		word, err := spellWord(e.parent.Options.Spelling, text)
		if err != nil {
			return nil, err
		}
		words[i] = word
	}
	return wordset.Sorted(words), nil
}

func (e *editor) withRemovedDictionaries(ctx context.Context, words []string) ([]string, error) {
	for _, ref := range e.RemoveDictionaries {
		other, err := e.otherWords(ctx, ref)
		if err != nil {
			return nil, err
		}
		words = wordset.Union(words, other)
	}
	return words, nil
}

// entriesOfAddedDictionaries returns the entries for the words that the parent lacks.
func (e *editor) entriesOfAddedDictionaries(ctx context.Context) (wordset.Entries, error) {
	set := wordset.Entries{}
	// Going backward lets the first dictionary that has a word give its details.
	for _, ref := range slices.Backward(e.AddDictionaries) {
		other, err := e.otherEntries(ctx, ref)
		if err != nil {
			return nil, err
		}
		for _, word := range wordset.Without(sortedWords(other), e.words) {
			set[word] = other[word]
		}
	}
	return set, nil
}

func (e *editor) applyKeeps(ctx context.Context, words []string) ([]string, error) {
	for _, list := range e.Keep {
		kept, err := e.spellAll(list)
		if err != nil {
			return nil, err
		}
		words = wordset.Intersection(words, kept)
	}
	for _, ref := range e.KeepDictionaries {
		other, err := e.otherWords(ctx, ref)
		if err != nil {
			return nil, err
		}
		words = wordset.Intersection(words, other)
	}
	return words, nil
}

func (e *editor) applyMinFrequency(
	ctx context.Context, words []string, incoming wordset.Entries,
) ([]string, error) {
	if e.MinFrequency <= 0 {
		return words, nil
	}
	entries, err := storedDetails(ctx, e.store.file, e.parent)
	if err != nil {
		return nil, err
	}
	maps.Copy(entries, incoming)
	maps.DeleteFunc(entries, func(_ string, e *importer.Entry) bool { return !e.Frequency.Known() })
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no frequencies to choose words by", e.parent.Label)
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return entries[word] == nil || entries[word].Frequency.Float64() < e.MinFrequency
	}), nil
}

func (e *editor) otherWords(ctx context.Context, ref string) ([]string, error) {
	if ref == offensiveName {
		words, _, err := e.store.Offensive(ctx, e.parent.Options.Spelling)
		return words, err
	}
	entries, err := e.otherEntries(ctx, ref)
	return sortedWords(entries), err
}

func (e *editor) otherEntries(ctx context.Context, ref string) (wordset.Entries, error) {
	if ref == "" {
		return nil, fmt.Errorf("%w: the name of a dictionary to edit with is empty", ErrNoDictionary)
	}
	other, err := findDictionary(ctx, e.store.file, ref)
	if err != nil {
		return nil, err
	}
	return e.store.respelledEntries(ctx, other, e.parent.Options.Spelling)
}
