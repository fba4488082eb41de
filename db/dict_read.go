package db

// This file reads a version: its words, or its entries, which add spellings, definitions and
// frequencies. dict_write.go says how they are stored.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/solver"
)

// Words returns a dictionary's words in code-point order.
func (s *Store) Words(ctx context.Context, ref string) ([]string, error) {
	d, err := findDictionary(ctx, s.file, ref)
	if err != nil {
		return nil, err
	}
	return s.checkedWords(ctx, d)
}

// checkedWords never returns other words than the version was made with.
func (s *Store) checkedWords(ctx context.Context, d Dictionary) ([]string, error) {
	if d.id == 0 {
		list, err := importer.Builtin(d.Name)
		if err != nil {
			return nil, err
		}
		return list.Words(), nil
	}
	words, err := storedWords(ctx, s.file, d)
	if err == nil && listdoc.Hash(slices.Values(words)) != d.Hash {
		return nil, s.mismatchError(ctx, d)
	}
	return words, err
}

// mismatchError is for a version whose words were read and are not its own. It tells one that was
// deleted during the reading from a damaged one.
func (s *Store) mismatchError(ctx context.Context, d Dictionary) error {
	if s.wasDeleted(ctx, d) {
		return deletedError(d)
	}
	err := fmt.Errorf("the words of %s do not match its hash: %w", d.Label, ErrDamaged)
	return s.file.Named(err)
}

func (s *Store) wasDeleted(ctx context.Context, d Dictionary) bool {
	var gone bool
	err := s.file.Get(ctx, &gone,
		`SELECT NOT EXISTS (SELECT 1 FROM dictionaries WHERE id = ? AND hash = ?)`, d.id, d.Hash)
	return err == nil && gone
}

func storedWords(ctx context.Context, q sqlite.Reader, d Dictionary) ([]string, error) {
	importID, delta, err := new(layerReader).read(ctx, q, d)
	if err != nil {
		return nil, err
	}
	words, err := importedWords(ctx, q, importID, d.WordCount)
	return delta.Apply(words), err
}

// lineageOf returns the IDs of the import and then of the layers that make up a version.
func lineageOf(ctx context.Context, q sqlite.Reader, id int64) (lineage []int64, err error) {
	err = q.Select(ctx, &lineage,
		`SELECT ancestor_id FROM lineage WHERE dictionary_id = ? ORDER BY ancestor_id`, id)
	return lineage, err
}

// A layerReader adds up the layers of versions. It keeps those of the last, so that in a chain of
// edits each costs only its own. The zero value is ready.
type layerReader struct {
	lineage []int64
	sums    []wordset.Delta // of the layers up to each of those
}

// read returns the import that a version is stored over, and how the version differs from it.
func (r *layerReader) read(
	ctx context.Context, q sqlite.Reader, d Dictionary,
) (importID int64, _ wordset.Delta, _ error) {
	if d.baseID == 0 {
		return d.id, wordset.Delta{}, nil
	}
	lineage, err := lineageOf(ctx, q, d.id)
	if err != nil || len(lineage) == 0 {
		return 0, wordset.Delta{}, err
	}
	known := 1
	for known < min(len(lineage), len(r.lineage)) && lineage[known] == r.lineage[known] {
		known++
	}
	var layers []struct{ Removed, Added string }
	if err := q.Select(ctx, &layers, `SELECT
		(SELECT coalesce(group_concat(word, ' '), '') FROM removals WHERE dictionary_id = value) AS removed,
		(SELECT coalesce(group_concat(word, ' '), '') FROM entries WHERE dictionary_id = value) AS added
		FROM json_each(?) ORDER BY key`, idArray(lineage[known:])); err != nil {
		return 0, wordset.Delta{}, err
	}
	if known == 1 {
		r.sums = []wordset.Delta{{}}
	}
	r.lineage, r.sums = lineage, r.sums[:known]
	for _, layer := range layers {
		r.sums = append(r.sums, r.sums[len(r.sums)-1].Then(wordset.Delta{
			Removed: wordset.Sorted(strings.Fields(layer.Removed)),
			Added:   wordset.Sorted(strings.Fields(layer.Added)),
		}))
	}
	return lineage[0], r.sums[len(r.sums)-1], nil
}

// importedWords reads in long strings, which is far quicker than row by row.
func importedWords(ctx context.Context, q sqlite.Reader, id int64, expected int) ([]string, error) {
	words := make([]string, 0, max(0, min(expected, solver.MaxWords)))
	for last := ""; ; last = words[len(words)-1] {
		var lines string
		if err := q.Get(ctx, &lines, `
			SELECT coalesce(group_concat(word, char(10)), '') FROM (
				SELECT word FROM entries WHERE dictionary_id = ? AND word > ?
			ORDER BY word LIMIT 100000)`, id, last); err != nil {
			return nil, err
		}
		if lines == "" {
			return words, nil
		}
		words = slices.AppendSeq(words, strings.SplitSeq(lines, "\n"))
		if words[len(words)-1] <= last { // only a word with a newline in it can do this
			return words, nil
		}
	}
}

// Entries streams a dictionary's words in code-point order, with what its list said of each. An
// error ends it.
func (s *Store) Entries(ctx context.Context, ref string) iter.Seq2[importer.Entry, error] {
	return func(yield func(importer.Entry, error) bool) {
		d, err := findDictionary(ctx, s.file, ref)
		if err == nil {
			err = s.eachEntry(ctx, d, func(e importer.Entry) bool { return yield(e, nil) })
		}
		if err != nil {
			yield(importer.Entry{}, err)
		}
	}
}

// eachEntry visits a version's entries in code-point order, until visit returns false.
func (s *Store) eachEntry(
	ctx context.Context, d Dictionary, visit func(importer.Entry) bool,
) error {
	if d.id == 0 {
		list, err := importer.Builtin(d.Name)
		if err != nil {
			return err
		}
		allEntries(list)(visit)
		return nil
	}
	importID, delta, err := new(layerReader).read(ctx, s.file, d)
	if err != nil {
		return err
	}
	layered, err := entriesOf(ctx, s.file, d, delta.Added)
	if err != nil {
		return err
	}
	if len(layered) != len(delta.Added) {
		return s.mismatchError(ctx, d)
	}
	count, added := len(delta.Added), delta.Added
	for entry, err := range ownEntries(ctx, s.file, importID) {
		if err != nil {
			return err
		}
		for ; len(added) > 0 && added[0] < entry.Word; added = added[1:] {
			if !visit(*layered[added[0]]) {
				return nil
			}
		}
		if !wordset.Contains(delta.Removed, entry.Word) {
			count++
			if !visit(entry) {
				return nil
			}
		}
	}
	for _, word := range added {
		if !visit(*layered[word]) {
			return nil
		}
	}
	if count != d.WordCount {
		return s.mismatchError(ctx, d)
	}
	return nil
}

// ownEntries gives the entries that one version stores. It reads a page at a time, so that it holds
// no connection while its caller runs.
func ownEntries(ctx context.Context, q sqlite.Reader, id int64) iter.Seq2[importer.Entry, error] {
	const pageSize = 4096
	const query = `SELECT ` + entryColumns + ` FROM entries
		WHERE dictionary_id = ? AND word > ? ORDER BY word LIMIT ?`
	return func(yield func(importer.Entry, error) bool) {
		last := ""
		for {
			page, err := selectEntries(ctx, q, query, id, last, pageSize)
			if err != nil {
				yield(importer.Entry{}, err)
				return
			}
			for _, entry := range page {
				if !yield(entry, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
			last = page[pageSize-1].Word
		}
	}
}

// entriesOfVersion chooses the rows of entries that the version ?1 has, as dictionary_words does.
const entriesOfVersion = `lineage l CROSS JOIN entries e ON e.dictionary_id = l.ancestor_id
	WHERE l.dictionary_id = ?1 AND (e.dictionary_id = ?1 OR NOT EXISTS (
		SELECT 1 FROM removals r
		CROSS JOIN lineage later ON later.dictionary_id = ?1 AND later.ancestor_id = r.dictionary_id
		WHERE r.word = e.word AND r.dictionary_id > e.dictionary_id))`

// entriesOf returns the entries for those of some words that a version has. The words must be in
// its spelling.
func entriesOf(
	ctx context.Context, q sqlite.Reader, d Dictionary, words []string,
) (wordset.Entries, error) {
	if len(words) == 0 {
		return wordset.Entries{}, nil
	}
	if d.id != 0 {
		return byWord(selectEntries(ctx, q, `SELECT `+entryColumns+` FROM `+entriesOfVersion+`
			AND word IN (SELECT value FROM json_each(?2))`, d.id, string(appendWordsJSON(nil, words))))
	}
	list, err := importer.Builtin(d.Name)
	if err != nil {
		return nil, err
	}
	found := wordset.Entries{}
	for _, word := range words {
		if i, ok := sort.Find(list.Len(), func(i int) int { return cmp.Compare(word, list.Word(i)) }); ok {
			entry := list.Entry(i)
			found[word] = &entry
		}
	}
	return found, nil
}

// entry returns what a version says of one word, which must be in the version's spelling.
func (s *Store) entry(
	ctx context.Context, d Dictionary, word string,
) (_ *importer.Entry, present bool, _ error) {
	entries, err := entriesOf(ctx, s.file, d, []string{word})
	return entries[word], entries[word] != nil, err
}

// Definitions returns, by word, the definitions that a dictionary has for some words. The words
// must be in its spelling, as a solve's are. The built-in lists have no definitions.
func (s *Store) Definitions(
	ctx context.Context, ref string, words []string,
) (map[string]string, error) {
	d, err := findDictionary(ctx, s.file, ref)
	if err != nil {
		return nil, err
	}
	definitions := map[string]string{}
	if d.detailsHash == noDetails {
		return definitions, nil
	}
	words = slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !solver.IsWord(w) })
	entries, err := entriesOf(ctx, s.file, d, words)
	for word, entry := range entries {
		if entry.Definition != "" {
			definitions[word] = entry.Definition
		}
	}
	return definitions, err
}

// storedDetails returns those of a version's entries that have a definition or a frequency. It
// passes over an import that has none.
func storedDetails(ctx context.Context, q sqlite.Reader, d Dictionary) (wordset.Entries, error) {
	if d.detailsHash == noDetails {
		return wordset.Entries{}, nil
	}
	return byWord(selectEntries(ctx, q, `SELECT `+entryColumns+` FROM `+entriesOfVersion+`
		AND (SELECT details_hash FROM dictionaries WHERE id = l.ancestor_id) != ?2
		AND (definition IS NOT NULL OR frequency IS NOT NULL)`, d.id, noDetails))
}

func byWord(entries []importer.Entry, err error) (wordset.Entries, error) {
	set := make(wordset.Entries, len(entries))
	for i := range entries {
		set[entries[i].Word] = &entries[i]
	}
	return set, err
}

const entryColumns = `word, coalesce(original, word), coalesce(definition, ''), frequency,
	coalesce(variants, '')`

// selectEntries runs a query for entryColumns.
func selectEntries(
	ctx context.Context, q sqlite.Reader, query string, args ...any,
) ([]importer.Entry, error) {
	var entries []importer.Entry
	var e importer.Entry
	rows := q.Scan(ctx, query, args, &e.Word, &e.Original, &e.Definition, frequencyOf{&e},
		&e.Variants)
	for err := range rows {
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// frequencyOf reads the column frequency into an entry. The column holds a whole number as an
// integer, since a float would round the largest counts.
type frequencyOf struct{ entry *importer.Entry }

func (f frequencyOf) Scan(column any) error {
	e := f.entry
	switch value := column.(type) {
	case nil:
		e.Frequency = importer.Frequency{}
	case int64:
		e.Frequency = importer.NewFrequency(value)
	case float64:
		e.Frequency = importer.NewFrequency(value)
	default:
		return fmt.Errorf("the frequency of %s is not a number: %w", e.Word, ErrDamaged)
	}
	return nil
}

// hashDetails identifies the definitions and frequencies of a version. It is given all the entries,
// in order. Stored versions hold its result, so what it writes for an entry must never change.
func hashDetails(entries iter.Seq[importer.Entry]) string {
	sum := sha256.New()
	position := 0
	for e := range entries {
		if wordset.HasDetails(e) {
			whole := cmp.Or(e.Frequency.String(), "0")
			if value := e.Frequency.Float64(); value != math.Floor(value) {
				whole = fmt.Sprintf("%d\n%g", int64(math.Floor(value)), value)
			}
			fmt.Fprintf(sum, "%d %q %t %s\n", position, e.Definition, e.Frequency.Known(), whole)
		}
		position++
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// noDetails is the hash of the details of a version that has none.
var noDetails = hashDetails(allEntries(entrySlice{}))

// hashDetailsOf is hashDetails for a version's words and those of its entries that have details.
func hashDetailsOf(words []string, details wordset.Entries) string {
	if len(details) == 0 {
		return noDetails
	}
	none := &importer.Entry{}
	return hashDetails(func(yield func(importer.Entry) bool) {
		for _, word := range words {
			if !yield(*cmp.Or(details[word], none)) {
				return
			}
		}
	})
}
