package db

// This file works out what an edit comes to. It writes nothing.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/boggledb/boggledb/importer"
)

// An editPlan is the outcome of an edit. Its lists are sorted by word.
type editPlan struct {
	Edited
	words   []string   // all the words of the new version
	entries entrySlice // the entries to store: the added and the corrected ones
}

// An entrySet holds entries by word.
type entrySet map[string]importer.Entry

func (s entrySet) words() []string { return slices.Sorted(maps.Keys(s)) }

// An editor applies the steps of one edit to its parent's words.
type editor struct {
	Edit
	store  *Store
	parent Dictionary
}

func (s *Store) planEdit(ctx context.Context, parent Dictionary, edit Edit) (editPlan, error) {
	e := editor{edit, s, parent}
	requested, addErr := e.entriesToAdd()
	remove, removeErr := e.spellAll(edit.Remove)
	if err := cmp.Or(addErr, removeErr); err != nil {
		return editPlan{}, err
	}
	unwanted, err := e.withRemovedDictionaries(ctx, remove)
	if err != nil {
		return editPlan{}, err
	}
	add := requested.words()
	if both := intersection(add, unwanted); len(both) > 0 {
		return editPlan{}, fmt.Errorf("%s is both added and removed: choose one", both[0])
	}
	before, err := s.checkedWords(ctx, parent)
	if err != nil {
		return editPlan{}, err
	}
	incoming, err := e.entriesOfAddedDictionaries(ctx, before)
	if err != nil {
		return editPlan{}, err
	}
	words := without(union(before, incoming.words()), unwanted)
	words, err = e.applyKeeps(ctx, words)
	if err != nil {
		return editPlan{}, err
	}
	words, err = e.applyMinFrequency(ctx, words, incoming)
	if err != nil {
		return editPlan{}, err
	}

	plan := editPlan{words: union(words, add)}
	plan.Diff = diff(before, plan.words)
	plan.NotThere = without(remove, before)
	for word, entry := range requested {
		incoming[word] = withDetails(cmp.Or(incoming[word], entry), entry)
	}
	err = e.chooseEntries(ctx, &plan, incoming, intersection(add, before))
	return plan, err
}

// chooseEntries decides what to store for the added words, and for those that were asked for but
// are already present. Both start from the newest entry that the parent's lineage has for the word.
func (e editor) chooseEntries(
	ctx context.Context, plan *editPlan, incoming entrySet, present []string,
) error {
	words := union(plan.Added, present)
	stored, err := newestEntries(ctx, e.store.file, e.parent, words)
	if err != nil {
		return err
	}
	for _, word := range words {
		_, isPresent := slices.BinarySearch(present, word)
		old := importer.Entry{Word: word, Original: incoming[word].Original}
		if len(stored) > 0 && stored[0].Word == word {
			old = stored[0]
			stored = stored[1:]
		}
		entry := withDetails(old, incoming[word])
		switch {
		case !isPresent:
			plan.entries = append(plan.entries, entry)
		case entry != old:
			plan.entries = append(plan.entries, entry)
			plan.Corrected = append(plan.Corrected, word)
		default:
			plan.AlreadyThere = append(plan.AlreadyThere, word)
		}
	}
	return nil
}

// withDetails returns an entry with the definition and the frequency that another one has, if any.
func withDetails(entry, from importer.Entry) importer.Entry {
	entry.Definition = cmp.Or(from.Definition, entry.Definition)
	entry.Frequency = cmp.Or(from.Frequency, entry.Frequency)
	return entry
}

// entriesToAdd spells the entries of Add. Where a word comes twice, its first details count.
func (e editor) entriesToAdd() (entrySet, error) {
	set := entrySet{}
	for _, given := range e.Add {
		word, err := spellWord(e.parent.Options.Spelling, given.Word)
		if err != nil {
			return nil, err
		}
		if value := given.Frequency.Float64(); math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("the frequency of %s is not a number", word)
		}
		first := set[word]
		original := cmp.Or(first.Original, given.Original, given.Word)
		entry := importer.Entry{Word: word, Original: original}
		set[word] = withDetails(withDetails(entry, given), first)
	}
	return set, nil
}

// spellAll returns the words as a sorted set, in the parent's spelling.
func (e editor) spellAll(texts []string) ([]string, error) {
	words := make([]string, len(texts))
	for i, text := range texts {
		word, err := spellWord(e.parent.Options.Spelling, text)
		if err != nil {
			return nil, err
		}
		words[i] = word
	}
	slices.Sort(words)
	return slices.Compact(words), nil
}

func (e editor) withRemovedDictionaries(ctx context.Context, words []string) ([]string, error) {
	for _, ref := range e.RemoveDictionaries {
		other, err := e.otherEntries(ctx, ref)
		if err != nil {
			return nil, err
		}
		words = union(words, other.words())
	}
	return words, nil
}

// entriesOfAddedDictionaries returns the entries for the words that the parent lacks.
func (e editor) entriesOfAddedDictionaries(ctx context.Context, before []string) (entrySet, error) {
	set := entrySet{}
	// Going backward lets the first dictionary that has a word give its details.
	for _, ref := range slices.Backward(e.AddDictionaries) {
		other, err := e.otherEntries(ctx, ref)
		if err != nil {
			return nil, err
		}
		for _, word := range without(other.words(), before) {
			set[word] = other[word]
		}
	}
	return set, nil
}

func (e editor) applyKeeps(ctx context.Context, words []string) ([]string, error) {
	for _, list := range e.Keep {
		kept, err := e.spellAll(list)
		if err != nil {
			return nil, err
		}
		words = intersection(words, kept)
	}
	for _, ref := range e.KeepDictionaries {
		other, err := e.otherEntries(ctx, ref)
		if err != nil {
			return nil, err
		}
		words = intersection(words, other.words())
	}
	return words, nil
}

func (e editor) applyMinFrequency(
	ctx context.Context, words []string, added entrySet,
) ([]string, error) {
	if e.MinFrequency <= 0 {
		return words, nil
	}
	var frequent []string
	anyFrequency := false
	consider := func(entry importer.Entry) bool {
		anyFrequency = anyFrequency || entry.Frequency.Known()
		if entry.Frequency.Float64() >= e.MinFrequency {
			frequent = append(frequent, entry.Word)
		}
		return true
	}
	if err := e.store.eachEntry(ctx, e.parent, consider); err != nil {
		return nil, err
	}
	for _, entry := range added {
		consider(entry)
	}
	if !anyFrequency {
		return nil, fmt.Errorf("%s has no frequencies to choose words by", e.parent.Label)
	}
	slices.Sort(frequent)
	return intersection(words, frequent), nil
}

// otherEntries returns another dictionary's entries in the parent's spelling. It spells what the
// list wrote, since the other's own spelling may have lost something: BAER and BAR both come from
// "Bär".
func (e editor) otherEntries(ctx context.Context, ref string) (entrySet, error) {
	if ref == "" {
		return nil, fmt.Errorf("%w: the name of a dictionary to edit with is empty",
			ErrNoDictionary)
	}
	other, err := e.store.Dictionary(ctx, ref)
	if ref == offensiveName && errors.Is(err, ErrNoDictionary) {
		return e.offensiveEntries()
	}
	if err != nil {
		return nil, err
	}
	spelling := e.parent.Options.Spelling
	set := make(entrySet, other.WordCount)
	err = e.store.eachEntry(ctx, other, func(entry importer.Entry) bool {
		if other.Options.Spelling != spelling {
			entry.Word = respell(spelling, entry)
		}
		if _, repeated := set[entry.Word]; !repeated && entry.Word != "" {
			set[entry.Word] = entry
		}
		return true
	})
	return set, err
}

// offensiveName names [importer.Offensive] in an edit, unless a stored version has that name. The
// list is no dictionary anywhere else, since it is not one to play with.
const offensiveName = "offensive"

func (e editor) offensiveEntries() (entrySet, error) {
	list, err := importer.Offensive()
	if err != nil {
		return nil, err
	}
	set := entrySet{}
	for entry := range allEntries(list) {
		entry.Word = respell(e.parent.Options.Spelling, entry)
		set[entry.Word] = entry
	}
	delete(set, "")
	return set, nil
}

// respell returns an entry's word in another spelling, or "" if that spelling leaves nothing of it.
// The original may have characters, such as "·", that only its own spelling drops.
func respell(spelling importer.Spelling, entry importer.Entry) string {
	for _, text := range []string{entry.Original, entry.Word} {
		if word, err := spellWord(spelling, text); err == nil {
			return word
		}
	}
	return ""
}
