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
	"github.com/boggledb/boggledb/solver"
)

func TestImportStoresNothingOnlyIfItRepeatsTheHead(t *testing.T) {
	f := newFixture(t)
	var got []string
	for _, imported := range []db.Imported{
		f.importWords("", "cat dog"),
		f.importText("", `["DOG", "CAT"]`, importer.ListOptions{}),
		f.importWords("pets", "cat dog"),
		f.importText("", "cat\ndog", importer.ListOptions{MinLength: 2}),
		f.importText("", "cat\t70\ndog\t52", importer.ListOptions{}),
		f.importText("", "cat\t70\ndog\t53", importer.ListOptions{}),
		f.importText("", "cat\t70\ndog\t52", importer.ListOptions{}),
	} {
		got = append(got, fmt.Sprint(imported.Label, ":", imported.Existed))
	}
	if got := strings.Join(got, " "); got != "v1:false v1:true v2:false v3:false v4:false v5:false v6:false" {
		t.Error(got)
	}
}

func TestImportKeepsDetails(t *testing.T) {
	f := newFixture(t)
	f.importText("", "word,definition,count\nStraße,\"a \"\"road\"\" \\ <b>\",9007199254740993\nAA,,0\n", importer.ListOptions{})
	var got []importer.Entry
	for entry, err := range f.Entries(t.Context(), "v1") {
		got = append(got, must(entry, err))
	}
	want := []importer.Entry{
		{Word: "AA", Original: "AA", Frequency: importer.NewFrequency(0)},
		{Word: "STRASSE", Original: "Straße", Definition: `a "road" \ <b>`, Frequency: importer.NewFrequency(int64(9007199254740993))},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestReferences(t *testing.T) {
	f := newFixture(t)
	english := must(f.Dictionary(t.Context(), ""))
	f.record("english-common", solver.Contest(), "CAT/", "")
	f.importWords("pets", "cat")
	f.importWords("pets", "dog")
	f.importWords("", "ant")
	contest := must(f.ImportContest(t.Context(), "algospot", must(importer.NewList("in", importer.Spelling{}, []string{"A"}))))
	for ref, want := range map[string]string{
		db.Unnamed: "v3", "v1": "v1", "V1": "v1", "2": "v2", "pets": "v2", "algospot": contest.Label,
		"english": "english-" + english.Hash[:6], english.Label: english.Label,
	} {
		if got, err := f.Dictionary(t.Context(), ref); got.Label != want {
			t.Errorf("%q: got %s, %v; want %s", ref, got.Label, err, want)
		}
	}
	if _, err := f.Dictionary(t.Context(), "v4"); !errors.Is(err, db.ErrNoDictionary) || !strings.Contains(err.Error(), "v2 (pets), v3, english") {
		t.Errorf("v4: %v", err)
	}
	for _, name := range []string{"v2", "12", "English", "english-3fa9c1", "baekjoon", "\xff"} {
		if db.CheckName(name) == nil {
			t.Errorf("the name %q was allowed", name)
		}
	}
}

func TestVersionsAreImmutableInAnyClient(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT DOG")
	must(f.Edit(t.Context(), "v1", db.Edit{Add: entries("ant"), Remove: []string{"dog"}}))
	f.record("v2", solver.Contest(), "CAT/", "")
	for _, statement := range []string{
		"UPDATE entries SET word = 'COW' WHERE word = 'CAT'", "DELETE FROM entries", "REPLACE INTO entries (dictionary_id, word) VALUES (1, 'COW')",
		"UPDATE removals SET word = 'CAT'", "DELETE FROM removals", "INSERT INTO removals VALUES ('CAT', 2)",
		"UPDATE lineage SET ancestor_id = 7 WHERE ancestor_id = 2", "DELETE FROM lineage", "INSERT INTO lineage VALUES (1, 2)",
		"UPDATE dictionaries SET name = 'x'", "DELETE FROM dictionaries WHERE id = 1", "DELETE FROM dictionaries WHERE id = 2",
		"REPLACE INTO dictionaries SELECT * FROM dictionaries", "UPDATE rule_sets SET moves = 4", "UPDATE rule_points SET points = 7",
		"REPLACE INTO rule_points VALUES (1, 3, 7)", "INSERT INTO rule_points VALUES (1, 101, 7)",
		"DELETE FROM rule_points", "DELETE FROM rule_sets", "REPLACE INTO rule_sets SELECT * FROM rule_sets",
	} {
		if _, err := f.sql.Exec(statement); err == nil || !strings.Contains(err.Error(), "immutable") && !strings.Contains(err.Error(), "needs") {
			t.Errorf("%s: %v", statement, err)
		}
	}
}

// dictionaryModel is what the store should hold, by label.
type dictionaryModel struct {
	*fixture
	words   map[string][]string
	parents map[string]string
	made    int
}

func drawWords(t *rapid.T, least int) []string {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("A AB ABC B BA C ÉA É Z")), least, 5).Draw(t, "words")
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

func (m *dictionaryModel) pick(t *rapid.T) string {
	if len(m.words) == 0 {
		t.Skip("no version yet")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(m.words))).Draw(t, "version")
}

func (m *dictionaryModel) expect(t *rapid.T, label string, words []string) {
	m.made++
	if label != fmt.Sprint("v", m.made) {
		t.Fatalf("version %d is called %s", m.made, label)
	}
	m.words[label] = words
}

func (m *dictionaryModel) importOne(t *rapid.T) {
	words := drawWords(t, 1)
	if imported := m.importWords("", strings.Join(words, " ")); !imported.Existed {
		m.expect(t, imported.Label, words)
	}
}

func (m *dictionaryModel) edit(t *rapid.T) {
	parent, remove := m.pick(t), drawWords(t, 0)
	removed := func(word string) bool { return slices.Contains(remove, word) }
	add := slices.DeleteFunc(drawWords(t, 0), removed)
	want := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Concat(m.words[parent], add), removed))))
	edited, err := m.Edit(t.Context(), parent, db.Edit{Add: entries(add...), Remove: remove})
	if (len(want) == 0) != (err != nil) || edited.Unchanged != slices.Equal(want, m.words[parent]) {
		t.Fatalf("editing %v to %v: %v", m.words[parent], want, err)
	} else if err == nil && !edited.Unchanged {
		m.expect(t, edited.Label, want)
		m.parents[edited.Label] = parent
	}
}

func (m *dictionaryModel) deleteOne(t *rapid.T) {
	label := m.pick(t)
	_, err := m.DeleteDictionary(t.Context(), label)
	if needed := slices.Contains(slices.Collect(maps.Values(m.parents)), label); needed != errors.Is(err, db.ErrInUse) {
		t.Fatalf("deleting %s: %v", label, err)
	} else if !needed {
		check(t, err)
		delete(m.words, label)
		delete(m.parents, label)
	}
}

func (m *dictionaryModel) compare(t *rapid.T) {
	if len(m.words) == 0 {
		return
	}
	label := m.pick(t)
	want := strings.Join(m.words[label], " ")
	loaded, viewed := strings.Join(must(m.Words(t.Context(), label)), " "), m.column("SELECT word FROM dictionary_words WHERE dictionary = ? ORDER BY word", label)
	if loaded != want || viewed != want {
		t.Fatalf("%s loads as %q and shows as %q, want %q", label, loaded, viewed, want)
	}
}

func TestRandomImportsEditsAndDeletesMatchAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &dictionaryModel{fixture: newFixture(t), words: map[string][]string{}, parents: map[string]string{}}
		t.Repeat(map[string]func(*rapid.T){"import": m.importOne, "edit": m.edit, "edit again": m.edit, "delete": m.deleteOne, "": m.compare})
	})
}

func TestSmallEditStoresOnlyItself(t *testing.T) {
	f := newFixture(t)
	must(f.Edit(t.Context(), "english-common", db.Edit{Remove: []string{"cat"}}))
	const stored = "SELECT count(*) FROM entries WHERE dictionary_id > 0 UNION ALL SELECT count(*) FROM removals UNION ALL SELECT count(*) FROM trie_cache"
	must(f.Edit(t.Context(), "v1", db.Edit{Add: entries("cat", "zzz"), Remove: []string{"dog"}}))
	if got := f.column(stored); got != "2 2 0" {
		t.Errorf("entries, removals and tries: %s", got)
	}
}

func TestLookupTellsAWordsStory(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "cat été")
	must(f.Edit(t.Context(), "v1", db.Edit{Remove: []string{"été"}}))
	f.importText("folded", "été", importer.ListOptions{Spelling: importer.Spelling{FoldAccents: true}})
	must(f.Edit(t.Context(), "v1", db.Edit{Add: entries("dog")}))
	f.importWords("folded", "cat")
	var got []string
	for _, l := range must(f.Lookup(t.Context(), "Été")) {
		got = append(got, fmt.Sprint(l.Dictionary.Label, " ", l.Word, " ", l.Present, l.Changed))
	}
	want := []string{"v1 ÉTÉ true true", "v2 ÉTÉ false true", "v3 ETE true true", "v4 ÉTÉ true false", "v5 ÉTÉ false true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSearchWords(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "act cat cats coat cut cq\u0301t tact straße")
	for search, want := range map[db.WordQuery]string{
		{Pattern: "c?t*"}:                     "CAT CATS CQ\u0301T CUT",
		{Pattern: "cq*"}:                      "",
		{Pattern: "*ß?"}:                      "STRASSE",
		{Anagram: "tac"}:                      "ACT CAT",
		{Anagram: "ta?c"}:                     "CATS COAT TACT",
		{FromLetters: "tacs?", MinLength: 4}:  "CATS COAT TACT",
		{Regexp: `^[a-c]\w+t$`, MaxLength: 3}: "ACT CAT CUT",
		{Regexp: `aße|^t`}:                    "STRASSE TACT",
		{Regexp: `a[ßx]e$`}:                   "STRASSE",
		{Regexp: `^c(ß|u)+[^a]$`}:             "CUT",
	} {
		if got := strings.Join(must(f.SearchWords(t.Context(), "v1", search)), " "); got != want {
			t.Errorf("%+v: got %q, want %q", search, got, want)
		}
	}
	for _, search := range []db.WordQuery{{Pattern: "c.t"}, {Anagram: "a*"}, {Regexp: "("}} {
		if _, err := f.SearchWords(t.Context(), "v1", search); !errors.Is(err, db.ErrBadSearch) {
			t.Errorf("%+v: %v", search, err)
		}
	}
}
