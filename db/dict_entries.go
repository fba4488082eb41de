package db

// This file reads a version's entries: its words with their spellings, definitions and frequencies.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
)

// Entries streams a dictionary's words in code-point order, with what its list said of each. An
// error ends it.
func (s *Store) Entries(ctx context.Context, ref string) iter.Seq2[importer.Entry, error] {
	return func(yield func(importer.Entry, error) bool) {
		d, err := s.Dictionary(ctx, ref)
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
	count := 0
	for entry, err := range storedEntries(ctx, s.file, d) {
		if err != nil || !visit(entry) {
			return err
		}
		count++
	}
	if count != d.WordCount {
		return s.mismatchError(ctx, d)
	}
	return nil
}

// storedEntries merges the import that a version descends from with what its edits changed.
func storedEntries(
	ctx context.Context, q sqlite.Reader, d Dictionary,
) iter.Seq2[importer.Entry, error] {
	return func(yield func(importer.Entry, error) bool) {
		edits, err := editsSinceImport(ctx, q, d)
		if err != nil {
			yield(importer.Entry{}, err)
			return
		}
		added, err := newestEntries(ctx, q, d, edits.added)
		if err != nil {
			yield(importer.Entry{}, err)
			return
		}
		for entry, err := range importedEntries(ctx, q, edits.importID) {
			if err != nil {
				yield(entry, err)
				return
			}
			for ; len(added) > 0 && added[0].Word < entry.Word; added = added[1:] {
				if !yield(added[0], nil) {
					return
				}
			}
			_, changed := slices.BinarySearch(edits.changed, entry.Word)
			if !changed && !yield(entry, nil) {
				return
			}
		}
		for _, entry := range added {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// importedEntries reads a page at a time, so that it holds no connection while its caller runs.
func importedEntries(
	ctx context.Context, q sqlite.Reader, id int64,
) iter.Seq2[importer.Entry, error] {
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

// newestEntries returns, for those of the sorted words that a version or any of its ancestors has
// had, the entry that was stored last. The word may have been removed since.
func newestEntries(
	ctx context.Context, q sqlite.Reader, d Dictionary, words []string,
) ([]importer.Entry, error) {
	// With max(), SQLite takes a group's other columns from the same row.
	const query = `SELECT ` + entryColumns + ` FROM (
		SELECT e.*, max(e.dictionary_id) FROM lineage l
		CROSS JOIN entries e ON e.dictionary_id = l.ancestor_id
		WHERE l.dictionary_id = ? AND e.word IN (SELECT value FROM json_each(?))
		GROUP BY e.word) ORDER BY word`
	return selectEntries(ctx, q, query, d.id, string(appendWordsJSON(nil, words)))
}

// entry returns what a version says of one word, which must be in the version's spelling.
func (s *Store) entry(
	ctx context.Context, d Dictionary, word string,
) (importer.Entry, bool, error) {
	var found []importer.Entry
	var err error
	if d.id == 0 {
		err = s.eachEntry(ctx, d, func(e importer.Entry) bool {
			if e.Word == word {
				found = append(found, e)
			}
			return e.Word < word
		})
	} else {
		const query = `SELECT ` + entryColumns + ` FROM dictionary_words
			WHERE dictionary = ? AND word = ?`
		found, err = selectEntries(ctx, s.file, query, d.Label, word)
	}
	if err != nil || len(found) == 0 {
		return importer.Entry{Word: word}, false, err
	}
	return found[0], true, nil
}

const entryColumns = `word, coalesce(original, word), coalesce(definition, ''), frequency`

// selectEntries runs a query for entryColumns.
func selectEntries(
	ctx context.Context, q sqlite.Reader, query string, args ...any,
) ([]importer.Entry, error) {
	var entries []importer.Entry
	var e importer.Entry
	rows := q.Scan(ctx, query, args, &e.Word, &e.Original, &e.Definition, frequencyOf{&e})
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

func hasDetails(e importer.Entry) bool { return e.Definition != "" || e.Frequency.Known() }

// hashDetails identifies the definitions and frequencies of a version. It is given all the entries,
// in order. Stored versions hold its result, so what it writes for an entry must never change.
func hashDetails(entries iter.Seq[importer.Entry]) string {
	sum := sha256.New()
	position := 0
	for e := range entries {
		if hasDetails(e) {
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

// hashStoredDetails is hashDetails for the entries of a stored version.
func hashStoredDetails(
	ctx context.Context, q sqlite.Reader, d Dictionary,
) (hash string, err error) {
	hash = hashDetails(func(yield func(importer.Entry) bool) {
		for entry, readErr := range storedEntries(ctx, q, d) {
			err = readErr
			if err != nil || !yield(entry) {
				return
			}
		}
	})
	return hash, err
}
