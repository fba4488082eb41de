package db_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

func (f *fixture) entriesOf(ref string) (all []importer.Entry) {
	f.t.Helper()
	for entry, err := range f.Entries(f.t.Context(), ref) {
		check(f.t, err)
		all = append(all, entry)
	}
	return all
}

// A modelVersion is a version as the manual describes it, held in plain maps.
type modelVersion struct {
	label   string
	present map[string]bool
	known   map[string]importer.Entry // the words that were removed too
}

func (m modelVersion) entries() (all []importer.Entry) {
	for _, word := range slices.Sorted(maps.Keys(m.present)) {
		all = append(all, m.known[word])
	}
	return all
}

// learn adds a word, and takes over the details that the entry has.
func (m modelVersion) learn(given importer.Entry) {
	entry, known := m.known[given.Word]
	if !known {
		entry = importer.Entry{Word: given.Word, Original: given.Word}
	}
	if given.Definition != "" {
		entry.Definition = given.Definition
	}
	if given.Frequency.Known() {
		entry.Frequency = given.Frequency
	}
	m.known[given.Word] = entry
	m.present[given.Word] = true
}

// edited applies an edit one word at a time.
func (m modelVersion) edited(edit db.Edit, others map[string]modelVersion) modelVersion {
	next := modelVersion{present: map[string]bool{}, known: maps.Clone(m.known)}
	stays := func(e importer.Entry) bool {
		kept := !slices.Contains(edit.Remove, e.Word) && e.Frequency.Float64() >= edit.MinFrequency
		for _, list := range edit.Keep {
			kept = kept && slices.Contains(list, e.Word)
		}
		for _, ref := range edit.KeepDictionaries {
			kept = kept && others[ref].present[e.Word]
		}
		for _, ref := range edit.RemoveDictionaries {
			kept = kept && !others[ref].present[e.Word]
		}
		return kept || slices.ContainsFunc(edit.Add, func(a importer.Entry) bool { return a.Word == e.Word })
	}
	for _, entry := range m.entries() {
		if stays(entry) {
			next.present[entry.Word] = true
		}
	}
	for _, ref := range edit.AddDictionaries {
		for _, entry := range others[ref].entries() {
			if !m.present[entry.Word] && stays(entry) {
				next.learn(entry)
			}
		}
	}
	for _, entry := range edit.Add {
		next.learn(entry)
	}
	return next
}

func drawEdit(t *rapid.T, labels []string) db.Edit {
	word := rapid.StringMatching(`[A-F]`)
	entry := rapid.Custom(func(t *rapid.T) importer.Entry {
		e := rapid.SampledFrom([]importer.Entry{
			{},
			{Definition: "one"},
			{Definition: `"two"`, Frequency: importer.NewFrequency(int64(1<<60 + 1))},
			{Frequency: importer.NewFrequency(0)},
			{Frequency: importer.NewFrequency(2.7)},
			{Frequency: importer.NewFrequency(1.0 / 3)},
		}).Draw(t, "details")
		e.Word = word.Draw(t, "word")
		return e
	})
	byWord := func(e importer.Entry) string { return e.Word }
	edit := db.Edit{Add: rapid.SliceOfNDistinct(entry, 0, 3, byWord).Draw(t, "add")}
	other := []string{rapid.SampledFrom(labels).Draw(t, "other")}
	switch rapid.IntRange(0, 6).Draw(t, "kind") {
	case 0:
		edit.AddDictionaries = other
	case 1:
		edit.RemoveDictionaries = other
	case 2:
		edit.KeepDictionaries = other
	case 3:
		edit.Keep = [][]string{rapid.SliceOfN(word, 2, 6).Draw(t, "keep")}
	case 4:
		edit.MinFrequency = 2.5
	default:
		edit.Remove = rapid.SliceOfN(word, 0, 2).Draw(t, "remove")
	}
	return edit
}

func TestRandomEditsAndRevertsMatchAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		first := modelVersion{f.importWords("", "A B C").Label, map[string]bool{}, map[string]importer.Entry{}}
		for _, entry := range entries("A", "B", "C") {
			first.learn(entry)
		}
		versions := map[string]modelVersion{first.label: first}
		for range 25 {
			labels := slices.Sorted(maps.Keys(versions))
			parent := versions[rapid.SampledFrom(labels).Draw(t, "parent")]
			next := parent
			var made db.Dictionary
			var err error
			if rapid.IntRange(0, 5).Draw(t, "revert") == 0 {
				made, err = f.Revert(t.Context(), parent.label, "")
			} else {
				edit := drawEdit(t, labels)
				next = parent.edited(edit, versions)
				var edited db.Edited
				edited, err = f.Edit(t.Context(), parent.label, edit)
				made = edited.Dictionary
			}
			unchanged := slices.Equal(next.entries(), parent.entries())
			switch {
			case errors.Is(err, db.ErrNoChange) && unchanged:
			case err != nil && len(next.present) == 0:
			case err != nil && strings.Contains(err.Error(), "both added and removed"):
			case err != nil && strings.Contains(err.Error(), "has no frequencies"):
			default:
				check(t, err)
				next.label = made.Label
				versions[made.Label] = next
			}
		}
		for label, model := range versions {
			if got, want := f.entriesOf(label), model.entries(); !slices.Equal(got, want) {
				t.Fatalf("%s has %v, want %v", label, got, want)
			}
			var want []string
			for _, entry := range model.entries() {
				want = append(want, entry.Word+"="+entry.Definition)
			}
			const view = `SELECT word || '=' || coalesce(definition, '') FROM dictionary_words
				WHERE dictionary = ? ORDER BY word`
			if got := f.column(view, label); got != strings.Join(want, " ") {
				t.Fatalf("the view has %s for %s, want %v", got, label, want)
			}
		}
	})
}

func TestEntriesOfAnEditSpanPages(t *testing.T) {
	f := newFixture(t)
	var words []string
	for i := range 9000 {
		words = append(words, fmt.Sprintf("%c%c%c", 'A'+i/676, 'A'+i/26%26, 'A'+i%26))
	}
	f.importWords("", strings.Join(words, " "))
	must(f.Edit(t.Context(), "v1", db.Edit{Add: entries("A", "GGGG", "ZZZ"), Remove: words[4090:4100]}))
	var got []string
	for _, entry := range f.entriesOf("v2") {
		got = append(got, entry.Word)
	}
	if want := must(f.Words(t.Context(), "v2")); len(want) != 8993 || !slices.Equal(got, want) {
		t.Errorf("%d entries for %d words", len(got), len(want))
	}
}

func TestRevertStoresNoWordsAndKeepsTheOptions(t *testing.T) {
	f := newFixture(t)
	options := importer.ListOptions{Spelling: importer.Spelling{FoldAccents: true}, MinLength: 3}
	first := f.importText("house", "été\nchat\n", options)
	f.importWords("house", "dog")
	reverted := must(f.Revert(t.Context(), "v1", "back"))
	newest := must(f.Dictionary(t.Context(), "house"))
	if newest.Label != "v3" || newest.Label != reverted.Label || newest.Hash != first.Hash {
		t.Errorf("the newest is %+v", newest)
	}
	if newest.Options.Spelling != options.Spelling || newest.Options.MinLength != 3 {
		t.Errorf("the options are %+v", newest.Options)
	}
	if stored := f.column(`SELECT count(*) FROM entries WHERE dictionary_id = 3`); stored != "0" {
		t.Errorf("%s entries were stored", stored)
	}
	if again := f.importText("house", "été\nchat\n", options); !again.Existed || again.Label != "v3" {
		t.Errorf("importing the list again gave %s", again.Label)
	}
}

func TestImportFindsAnEditWithTheSameDetails(t *testing.T) {
	f := newFixture(t)
	options := importer.ListOptions{Layout: "definitions"}
	f.importText("", "cat: a pet\ndog: a pet\n", options)
	must(f.Edit(t.Context(), "v1", db.Edit{Add: []importer.Entry{{Word: "dog", Definition: "a hound"}}}))
	const corrected = "cat: a pet\ndog: a hound\n"
	if again := f.importText("", corrected, options); !again.Existed || again.Label != "v2" {
		t.Errorf("the corrected list became %s", again.Label)
	}
	// An edit in format 1 has no hash of its details.
	f.sql.MustExec(`DROP TRIGGER dictionaries_not_updated; UPDATE dictionaries SET details_hash = '' WHERE id = 2`)
	f.tampered = true
	if again := f.importText("", corrected, options); !again.Existed || again.Label != "v2" {
		t.Errorf("without the hash, the corrected list became %s", again.Label)
	}
}
