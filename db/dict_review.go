package db

// This file tells what has changed: between two versions, in a list, and for one word.

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/boggledb/boggledb/db/internal/ancestry"
	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
)

// A Diff is the words that change from one dictionary to another, in code-point order.
type Diff struct {
	Added, Removed []string
	Corrected      []string // in both, with another definition or frequency
}

func (d *Diff) add(change importer.Change) {
	switch {
	case change.Old == nil:
		d.Added = append(d.Added, change.Word)
	case change.New == nil:
		d.Removed = append(d.Removed, change.Word)
	default:
		d.Corrected = append(d.Corrected, change.Word)
	}
}

// diff compares two sorted sets of words.
func diff(before, after []string) Diff {
	return Diff{Added: wordset.Without(after, before), Removed: wordset.Without(before, after)}
}

// Diff compares two dictionaries. [Store.Changes] gives the details too.
func (s *Store) Diff(ctx context.Context, from, to string) (Diff, error) {
	before, after, err := s.twoDictionaries(ctx, from, to)
	if err != nil {
		return Diff{}, err
	}
	return s.compare(ctx, before, after, nil)
}

func (s *Store) twoDictionaries(ctx context.Context, a, b string) (_, _ Dictionary, _ error) {
	first, firstErr := findDictionary(ctx, s.file, a)
	second, secondErr := findDictionary(ctx, s.file, b)
	return first, second, cmp.Or(firstErr, secondErr)
}

// Changes streams the old and the new entry of each word in which two dictionaries differ, in
// code-point order. An error ends it.
func (s *Store) Changes(ctx context.Context, from, to string) iter.Seq2[importer.Change, error] {
	const pageSize = 1 << 14
	return func(yield func(importer.Change, error) bool) {
		var d Diff
		before, after, err := s.twoDictionaries(ctx, from, to)
		if err == nil {
			d, err = s.compare(ctx, before, after, nil)
		}
		if err != nil {
			yield(importer.Change{}, err)
			return
		}
		for page := range slices.Chunk(d.words(), pageSize) {
			changes, err := s.changesTo(ctx, page, before, after)
			if err != nil {
				yield(importer.Change{}, err)
				return
			}
			for _, change := range changes {
				if !yield(change, nil) {
					return
				}
			}
		}
	}
}

func (d Diff) words() []string {
	return wordset.Union(wordset.Union(d.Added, d.Removed), d.Corrected)
}

func (s *Store) changesTo(
	ctx context.Context, words []string, before, after Dictionary,
) ([]importer.Change, error) {
	old, oldErr := entriesOf(ctx, s.file, before, words)
	current, currentErr := entriesOf(ctx, s.file, after, words)
	return wordset.Diff(words, old, current), cmp.Or(oldErr, currentErr)
}

// compare reads two versions whole only if it must. Where both are stored over one import, they can
// differ only in the words of the layers that they do not share. A caller that has read the first
// version's words gives them.
func (s *Store) compare(
	ctx context.Context, before, after Dictionary, beforeWords []string,
) (Diff, error) {
	old, oldErr := lineageOf(ctx, s.file, before.id)
	current, currentErr := lineageOf(ctx, s.file, after.id)
	if err := cmp.Or(oldErr, currentErr); err != nil {
		return Diff{}, err
	}
	if len(old) == 0 || len(current) == 0 || old[0] != current[0] {
		return s.compareWhole(ctx, before, after, beforeWords)
	}
	for len(old) > 0 && len(current) > 0 && old[0] == current[0] {
		old, current = old[1:], current[1:]
	}
	var words []string
	if err := s.file.Select(ctx, &words, `
		SELECT word FROM entries WHERE dictionary_id IN (SELECT value FROM json_each(?1))
		UNION SELECT word FROM removals WHERE dictionary_id IN (SELECT value FROM json_each(?1))
		ORDER BY word`, idArray(slices.Concat(old, current))); err != nil {
		return Diff{}, err
	}
	var d Diff
	changes, err := s.changesTo(ctx, words, before, after)
	for _, change := range changes {
		d.add(change)
	}
	return d, err
}

func (s *Store) compareWhole(
	ctx context.Context, before, after Dictionary, beforeWords []string,
) (Diff, error) {
	words := [2][]string{beforeWords}
	var details [2]wordset.Entries
	for i, d := range []Dictionary{before, after} {
		var err error
		if words[i] == nil {
			if words[i], err = s.checkedWords(ctx, d); err != nil {
				return Diff{}, err
			}
		}
		if details[i], err = storedDetails(ctx, s.file, d); err != nil {
			return Diff{}, err
		}
	}
	d := diff(words[0], words[1])
	if len(details[0])+len(details[1]) > 0 {
		d.Corrected = slices.DeleteFunc(wordset.Without(words[1], d.Added), func(word string) bool {
			return wordset.Same(details[0][word], details[1][word])
		})
	}
	return d, nil
}

// listUpTo returns the versions of a list that led to one of them, oldest first: its ancestors and
// the former heads. A fork that came from another file is among them once it has been merged in.
func (c catalog) listUpTo(last Dictionary) (versions []Dictionary) {
	if !last.Numbered() {
		return []Dictionary{last}
	}
	earlier := ancestry.Graph{}
	for _, d := range c.all {
		earlier[d.Label] = append(slices.Clone(d.Parents), d.formerHead)
	}
	reached := earlier.Reach(last.Label)
	for _, d := range c.all {
		if reached[d.Label] && d.Numbered() && d.Name == last.Name {
			versions = append(versions, d)
		}
	}
	return versions
}

// previous returns the label of what a version changed in its list: the former head or, for the
// first version, the one that the list was made from. It is "" for a list's first import.
func (d Dictionary) previous() string { return cmp.Or(d.formerHead, cmp.Or(d.links[:]...)) }

// Log streams the changes of a list, from the version that ref names back to the first, less the
// newest skip of them. Each is compared with the head before it, and only when it is reached. An
// error ends it.
func (s *Store) Log(ctx context.Context, ref string, skip int) iter.Seq2[Edited, error] {
	return func(yield func(Edited, error) bool) {
		last, findErr := findDictionary(ctx, s.file, ref)
		c, loadErr := loadCatalog(ctx, s.file)
		if err := cmp.Or(findErr, loadErr); err != nil {
			yield(Edited{}, err)
			return
		}
		versions := c.listUpTo(last)
		for _, d := range slices.Backward(versions[:len(versions)-min(max(skip, 0), len(versions))]) {
			change := Edited{Dictionary: d}
			err := s.completeHashes(ctx, s.file, &change.Dictionary)
			if previous, exists := c.byLabel[d.previous()]; err == nil && exists {
				change.Diff, err = s.compare(ctx, previous, d, nil)
			} else if err == nil {
				change.Added, err = s.checkedWords(ctx, d)
			}
			if !yield(change, err) || err != nil {
				return
			}
		}
	}
}

// A WordStatus is how one version treats a word. The version says who changed it, when and why.
type WordStatus struct {
	Dictionary     Dictionary
	importer.Entry // as that version spells it; only Word is set unless Present
	Present        bool
	// Changed is true if this version added the word or removed it. Within one list it is compared
	// as [Store.Log] does, and otherwise with the first of its Parents.
	Changed bool
	// Corrected is true if it gave the word another definition or frequency.
	Corrected bool
}

// Lookup says how each version treats a word, oldest first. Given references, it asks for each only
// the versions that [Store.Log] has, so the last is the one that the reference names. Given none,
// it asks every stored version and, where none is numbered, the built-in lists too.
//
// It leaves out a version under whose spelling the text is no word, as col·legi is without the map
// that drops its dot, and fails if that leaves none.
func (s *Store) Lookup(ctx context.Context, word string, refs ...string) ([]WordStatus, error) {
	c, err := loadCatalog(ctx, s.file)
	if err != nil {
		return nil, err
	}
	var versions []Dictionary
	for _, ref := range refs {
		last, err := findDictionary(ctx, s.file, ref)
		if err != nil {
			return nil, err
		}
		versions = append(versions, c.listUpTo(last)...)
	}
	if len(refs) == 0 {
		versions = withBuiltinsIfNoList(c.all)
	}

	var statuses []WordStatus
	var notWord error
	asked := map[string]*importer.Entry{} // by label
	for _, d := range versions {
		spelled, err := spellWord(d.Options.Spelling, word)
		if errors.Is(err, ErrNotAWord) {
			notWord = err
			continue
		}
		previous := cmp.Or(d.links[:]...)
		if len(refs) > 0 {
			previous = d.previous()
		}
		for _, v := range []Dictionary{c.byLabel[previous], d} {
			if _, known := asked[v.Label]; !known && v.Label != "" && err == nil {
				asked[v.Label], err = s.entryForText(ctx, v, word)
			}
		}
		if err != nil {
			return nil, err
		}
		before, entry := asked[previous], asked[d.Label]
		statuses = append(statuses, WordStatus{
			Dictionary: d, Entry: *cmp.Or(entry, &importer.Entry{Word: spelled}),
			Present:   entry != nil,
			Changed:   (before == nil) != (entry == nil),
			Corrected: before != nil && entry != nil && !wordset.Same(before, entry),
		})
	}
	if len(statuses) == 0 {
		return nil, notWord
	}
	return statuses, nil
}

func withBuiltinsIfNoList(stored []Dictionary) []Dictionary {
	if !slices.ContainsFunc(stored, Dictionary.Numbered) {
		for _, name := range importer.BuiltinNames() {
			if d := builtin(stored, name); d.id == 0 {
				stored = append(stored, d)
			}
		}
	}
	return stored
}

// entryForText returns a version's entry for text as a user types it, or nil.
func (s *Store) entryForText(ctx context.Context, d Dictionary, text string) (*importer.Entry, error) {
	word, err := spellWord(d.Options.Spelling, text)
	if errors.Is(err, ErrNotAWord) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entry, _, err := s.entry(ctx, d, word)
	return entry, err
}
