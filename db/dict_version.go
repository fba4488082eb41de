package db

import (
	"context"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A version is a dictionary on its way into the file. One with no label takes the next number.
type version struct {
	Dictionary
	parentID   int64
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

// insertAsChild stores the version as a difference from its parent, which may be a built-in list
// that has yet to be stored.
func (v version) insertAsChild(
	ctx context.Context, tx *sqlite.Tx, parent Dictionary,
) (_ Dictionary, err error) {
	v.parentID, err = storedID(ctx, tx, parent)
	if err != nil {
		return Dictionary{}, err
	}
	return v.insert(ctx, tx)
}

func (v version) insert(ctx context.Context, tx *sqlite.Tx) (Dictionary, error) {
	if err := v.insertDescription(ctx, tx); err != nil {
		return Dictionary{}, err
	}
	insertEntries := func() error { return v.insertEntries(ctx, tx) }
	if err := withoutTrigger(ctx, tx, "entries_not_added", insertEntries); err != nil {
		return Dictionary{}, err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO removals SELECT value, ?1 FROM json_each(?3);
		INSERT INTO lineage SELECT ?1, ancestor_id FROM lineage WHERE dictionary_id = ?2;
		INSERT INTO lineage VALUES (?1, ?1)`,
		v.id, v.parentID, string(appendWordsJSON(nil, v.removals)))
	return v.Dictionary, err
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
	if v.Label == "" {
		v.Label = "v" + strconv.FormatInt(v.id, 10)
	}
	if v.CreatedAt.IsZero() { // a merged version keeps its time
		v.CreatedAt = now()
	}
	options, err := json.Marshal(newStoredOptions(v.Options))
	if err != nil {
		return err
	}
	account, err := json.Marshal(v.Account)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO dictionaries (id, label, name, created_at, source, word_count, hash,
			details_hash, options, account, parent_id, note)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		v.id, v.Label, orNull(v.Name), v.CreatedAt.Unix(),
		strings.ToValidUTF8(v.Source, "\ufffd"), v.WordCount, v.Hash,
		v.detailsHash, string(options), string(account), orNull(v.parentID), orNull(v.Note))
	return err
}

// withoutTrigger spares a bulk insert a trigger that would double its time. No other connection can
// tell, as the trigger is back before the transaction ends.
func withoutTrigger(ctx context.Context, tx *sqlite.Tx, name string, insert func() error) error {
	var definition string
	const query = `SELECT coalesce(max(sql), '') FROM sqlite_schema WHERE name = ?`
	if err := tx.Get(ctx, &definition, query, name); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "DROP TRIGGER IF EXISTS "+name); err != nil {
		return err
	}
	if err := insert(); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, definition)
	return err
}

// insertEntries hands SQLite the words as JSON objects, which is quicker than binding each.
// A word's value is null, its original spelling, or [original, definition, frequency].
func (v version) insertEntries(ctx context.Context, tx *sqlite.Tx) error {
	const chunkBytes = 256 << 10
	marks := map[rune]bool{}
	var object []byte
	for i, total := 0, v.entries.Len(); i < total; {
		details := "value, NULL, NULL"
		for object = object[:0]; i < total && len(object) < chunkBytes; i++ {
			entry := v.entries.Entry(i)
			noteMarks(marks, entry.Word)
			object = appendEntry(append(object, ','), entry)
			if hasDetails(entry) {
				details = `iif(type = 'array', value ->> 0, value),
					iif(type = 'array', value ->> 1), iif(type = 'array', value ->> 2)`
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

func appendEntry(object []byte, e importer.Entry) []byte {
	object = append(append(append(object, '"'), e.Word...), `":`...)
	if e.Original == e.Word {
		e.Original = ""
	}
	if !hasDetails(e) {
		return appendJSONText(object, e.Original)
	}
	object = appendJSONText(append(object, '['), e.Original)
	object = appendJSONText(append(object, ','), e.Definition)
	if e.Frequency.Known() {
		object = append(append(object, ','), e.Frequency.String()...)
	}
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
