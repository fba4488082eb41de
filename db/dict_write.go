package db

// This file stores a version.
//
// An import stores all its entries. Any other version stores a layer over a base version: the words
// that it takes out, in removals, and the entries that it puts in. A correction does both. The table
// lineage lists the import and the layers that make up each version.

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A version is a dictionary on its way into the file. One with no label takes the next number.
type version struct {
	Dictionary
	entries    entryList // in code-point order
	removals   []string
	onProgress func(done, total int64)
}

type entryList interface {
	Len() int
	Entry(i int) importer.Entry
}

type entrySlice []importer.Entry

func (e entrySlice) Len() int                   { return len(e) }
func (e entrySlice) Entry(i int) importer.Entry { return e[i] }

func allEntries(list entryList) iter.Seq[importer.Entry] {
	return func(yield func(importer.Entry) bool) {
		for i := range list.Len() {
			if !yield(list.Entry(i)) {
				return
			}
		}
	}
}

// insertAsHead stores the version, and makes it the head of its list.
func (v version) insertAsHead(ctx context.Context, tx *sqlite.Tx) (Dictionary, error) {
	if _, isTag, err := taggedAs(ctx, tx, v.Name); err != nil || isTag {
		return Dictionary{}, cmp.Or(err, fmt.Errorf("%q is a tag: choose another name", v.Name))
	}
	d, err := v.insert(ctx, tx)
	if err != nil {
		return Dictionary{}, err
	}
	d.Head = true
	return d, setHead(ctx, tx, d)
}

// insert stores the version. Its parents and its base must be stored already.
func (v version) insert(ctx context.Context, tx *sqlite.Tx) (Dictionary, error) {
	folded, err := v.chooseBase(ctx, tx)
	if err != nil {
		return Dictionary{}, err
	}
	if err := v.insertDescription(ctx, tx); err != nil {
		return Dictionary{}, err
	}
	if err := v.insertEntries(ctx, tx); err != nil {
		return Dictionary{}, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO removals SELECT value, ? FROM json_each(?)`,
		v.id, string(appendWordsJSON(nil, v.removals)))
	if err == nil && len(folded) > 0 {
		_, err = tx.Exec(ctx, foldLayers, v.id, idArray(folded))
	}
	if err != nil {
		return Dictionary{}, err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO lineage SELECT ?1, ancestor_id FROM lineage WHERE dictionary_id = ?2;
		INSERT INTO lineage VALUES (?1, ?1)`, v.id, v.baseID)
	return v.Dictionary, err
}

// maxLayers bounds the layers over an import. Without it, the rows of lineage and the time to make
// a chain of edits would grow with the square of its length.
const maxLayers = 16

// foldLayers adds to the layer of version ?1 what the earlier layers ?2 come to.
const foldLayers = `
	INSERT INTO entries SELECT ?1, e.word, e.original, e.definition, e.frequency, e.variants
	FROM entries e
	WHERE e.dictionary_id IN (SELECT value FROM json_each(?2)) AND NOT EXISTS (
		SELECT 1 FROM removals r WHERE r.word = e.word AND r.dictionary_id > e.dictionary_id
		AND r.dictionary_id IN (SELECT ?1 UNION ALL SELECT value FROM json_each(?2)));
	INSERT OR IGNORE INTO removals SELECT word, ?1 FROM removals
	WHERE dictionary_id IN (SELECT value FROM json_each(?2))`

// chooseBase moves the version's base back if it has too many layers, and returns those that the
// version must then take into its own. Like a log-structured merge tree, it goes on while the next
// layer is at most twice what it has taken, so an entry is stored again only a logarithmic number
// of times.
func (v *version) chooseBase(ctx context.Context, tx *sqlite.Tx) (folded []int64, err error) {
	if v.baseID == 0 {
		return nil, nil
	}
	lineage, err := lineageOf(ctx, tx, v.baseID)
	if err != nil || len(lineage) <= maxLayers {
		return nil, err
	}
	taken := v.entries.Len() + len(v.removals)
	for ; len(lineage) > 1; lineage = lineage[:len(lineage)-1] {
		last, size := lineage[len(lineage)-1], 0
		if err := tx.Get(ctx, &size, `SELECT 1 + (SELECT count(*) FROM entries WHERE dictionary_id = ?1)
			+ (SELECT count(*) FROM removals WHERE dictionary_id = ?1)`, last); err != nil {
			return nil, err
		}
		if len(lineage) <= maxLayers/2 && size > 2*taken {
			break
		}
		folded, taken = append(folded, last), taken+size
	}
	v.baseID = lineage[len(lineage)-1]
	return folded, nil
}

func (v *version) insertDescription(ctx context.Context, tx *sqlite.Tx) error {
	nextID := `SELECT min(0, coalesce(min(id), 0)) - 1 FROM dictionaries`
	if v.Label == "" {
		nextID = `SELECT max(0, coalesce(max(seq), 0)) + 1
			FROM sqlite_sequence WHERE name = 'dictionaries'`
	}
	if err := tx.Get(ctx, &v.id, nextID); err != nil {
		return err
	}
	v.Label = cmp.Or(v.Label, "v"+strconv.FormatInt(v.id, 10))
	if v.uid == "" { // A version from another file keeps these.
		v.uid, v.CreatedAt = rand.Text(), now()
	}
	options, optionsErr := json.Marshal(newStoredOptions(v.Options))
	account, accountErr := json.Marshal(v.Account)
	parents, parentsErr := json.Marshal(v.links)
	if err := cmp.Or(optionsErr, accountErr, parentsErr); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO dictionaries (id, label, name, created_at, source, word_count, hash,
			details_hash, options, account, parent_id, note)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		v.id, v.Label, orNull(v.Name), v.CreatedAt.Unix(),
		strings.ToValidUTF8(v.Source, "\ufffd"), v.WordCount, v.Hash,
		v.detailsHash, string(options), string(account), orNull(v.baseID), orNull(v.Note))
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO dictionary_changes
		VALUES (?1, ?2, ?3, (SELECT id FROM dictionaries WHERE label = ?4), ?5);
		INSERT INTO dictionary_parents
		SELECT ?1, key, (SELECT id FROM dictionaries WHERE label = value)
		FROM json_each(?6) WHERE value != ''`,
		v.id, v.Kind, orNull(v.Author), v.formerHead, v.uid, string(parents))
	return err
}

// insertEntries spares a bulk insert a trigger that would double its time. No other connection can
// tell, as the trigger is back before the transaction ends.
func (v version) insertEntries(ctx context.Context, tx *sqlite.Tx) error {
	const trigger, bulk = "entries_not_added", 2000
	if v.entries.Len() < bulk {
		return v.insertChunks(ctx, tx)
	}
	var definition string
	const query = `SELECT coalesce(max(sql), '') FROM sqlite_schema WHERE name = ?`
	if err := tx.Get(ctx, &definition, query, trigger); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DROP TRIGGER IF EXISTS "+trigger); err != nil {
		return err
	}
	if err := v.insertChunks(ctx, tx); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, definition)
	return err
}

// insertChunks hands SQLite the words as JSON objects, which is quicker than binding each.
// A word's value is null, its original spelling, or
// [original, definition, frequency, variants].
func (v version) insertChunks(ctx context.Context, tx *sqlite.Tx) error {
	const chunkBytes = 256 << 10
	marks := map[rune]bool{}
	var object []byte
	for i, total := 0, v.entries.Len(); i < total; {
		details := "value, NULL, NULL, NULL"
		for object = object[:0]; i < total && len(object) < chunkBytes; i++ {
			entry := v.entries.Entry(i)
			noteMarks(marks, entry.Word)
			object = appendEntry(append(object, ','), entry)
			if needsArray(entry) {
				details = `iif(type = 'array', value ->> 0, value),
					iif(type = 'array', value ->> 1), iif(type = 'array', value ->> 2),
					iif(type = 'array', value ->> 3)`
			}
		}
		object[0] = '{'
		insert := "INSERT OR FAIL INTO entries SELECT ?, key, " + details + " FROM json_each(?)"
		if _, err := tx.Exec(ctx, insert, v.id, string(append(object, '}'))); err != nil {
			return err
		}
		if v.onProgress != nil {
			v.onProgress(int64(i), int64(total))
		}
	}
	for mark := range marks {
		_, err := tx.Exec(ctx, `INSERT OR IGNORE INTO combining_marks VALUES (?)`, string(mark))
		if err != nil {
			return err
		}
	}
	return nil
}

func noteMarks(marks map[rune]bool, word string) {
	for _, char := range word {
		if char > unicode.MaxLatin1 && unicode.IsMark(char) {
			marks[char] = true
		}
	}
}

func needsArray(e importer.Entry) bool { return wordset.HasDetails(e) || e.Variants != "" }

func appendEntry(object []byte, e importer.Entry) []byte {
	object = append(append(append(object, '"'), e.Word...), `":`...)
	if e.Original == e.Word {
		e.Original = ""
	}
	if !needsArray(e) {
		return appendJSONText(object, e.Original)
	}
	object = appendJSONText(append(object, '['), e.Original)
	object = appendJSONText(append(object, ','), e.Definition)
	object = append(append(object, ','), cmp.Or(e.Frequency.String(), "null")...)
	object = appendJSONText(append(object, ','), e.Variants)
	return append(object, ']')
}

// appendJSONText writes the empty string as null.
func appendJSONText(object []byte, text string) []byte {
	if solver.IsWord(text) { // nothing to escape
		return append(append(append(object, '"'), text...), '"')
	}
	if text == "" {
		return append(object, "null"...)
	}
	quoted, _ := json.Marshal(text) // cannot fail for a string
	return append(object, quoted...)
}

// now has the precision that the file keeps.
func now() time.Time { return time.Unix(time.Now().Unix(), 0).UTC() }
