package db_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

const cachedVersions = "SELECT label FROM trie_cache JOIN dictionaries USING (hash) ORDER BY label"

func TestBadCachedTriesAreRebuilt(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	f.importWords("", "ACT")
	must(f.Trie(t.Context(), "v2"))
	must(f.Trie(t.Context(), "v1"))
	const newest = "SELECT hex(trie) FROM trie_cache ORDER BY id DESC LIMIT 1"
	sound := f.column(newest)
	for _, damage := range []string{
		"x''",
		"substr(trie, 1, 90)",
		"CAST(replace(trie, 'CAT', 'COT') AS BLOB)",
		"(SELECT trie FROM trie_cache WHERE id = 1)",
	} {
		f.sql.MustExec("UPDATE trie_cache SET trie = " + damage + " WHERE id > 1")
		if f.column(newest) == sound {
			t.Fatalf("%s did no damage", damage)
		}
		got := f.record("v1", solver.Contest(), "CA/TO", "")
		if got.Longest != "CAT" || f.column(newest) != sound {
			t.Errorf("after %s: found %v, and the cache holds %s",
				damage, got.Words, f.column(newest))
		}
	}
}

func TestTrieCacheIsBounded(t *testing.T) {
	f := newFixture(t)
	for _, word := range strings.Fields("A B C D E F") {
		must(f.Trie(t.Context(), f.importWords("", word).Label))
	}
	if got := f.column(cachedVersions); got != "v3 v4 v5 v6" {
		t.Errorf("cached: %s", got)
	}
}

// longWords returns sorted words whose trie takes several rows of the cache.
func longWords() (words []string) {
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			for _, last := range "ABC" {
				words = append(words, string(first)+string(second)+strings.Repeat(string(last), 90))
			}
		}
	}
	return words
}

func TestTrieOfSeveralRows(t *testing.T) {
	f, words := newFixture(t), longWords()
	f.importWords("", strings.Join(words, " "))
	load := func() {
		t.Helper()
		got := slices.Collect(must(f.Trie(t.Context(), "v1")).Words())
		if !slices.Equal(got, words) {
			t.Fatalf("the trie has %d words, which are not the list's %d", len(got), len(words))
		}
	}
	const rows = "SELECT substr(hash, 65) || ':' || length(trie) FROM trie_cache ORDER BY hash"
	load()
	sound := f.column(rows)
	if !strings.Contains(sound, "/000002:") {
		t.Fatalf("the trie has too few rows for this test: %s", sound)
	}

	// A trie that was built again would take the lowest IDs.
	f.sql.MustExec("UPDATE trie_cache SET id = id + 100")
	load()
	if got := f.column("SELECT min(id) FROM trie_cache"); got != "101" {
		t.Errorf("a sound trie was not used: the first row has the ID %s", got)
	}

	for _, damage := range []string{
		"DELETE FROM trie_cache WHERE hash NOT LIKE '%/%'",
		"DELETE FROM trie_cache WHERE hash LIKE '%/000001'",
		"DELETE FROM trie_cache WHERE hash = (SELECT max(hash) FROM trie_cache)",
		"INSERT INTO trie_cache (hash, trie) SELECT min(hash) || '/000099', x'00' FROM trie_cache",
	} {
		f.sql.MustExec(damage)
		load()
		if got := f.column(rows); got != sound {
			t.Errorf("after %s, the rows are %s", damage, got)
		}
	}

	must(f.DeleteDictionary(t.Context(), "v1"))
	if got := f.column(rows); got != "" {
		t.Errorf("a deleted version left the rows %s", got)
	}
}

func TestLargestTrieIsKeptWhateverItsSize(t *testing.T) {
	f := newFixture(t)
	for _, word := range strings.Fields("A B C") {
		must(f.Trie(t.Context(), f.importWords("", word).Label))
	}
	const bound = 10_000
	grow := func(label string) {
		f.sql.MustExec(`INSERT INTO trie_cache (id, hash, trie)
			SELECT -id, hash || '/000001', zeroblob(?) FROM dictionaries WHERE label = ?`,
			2*bound, label)
		check(t, f.TrimTrieCache(t.Context(), bound))
	}
	grow("v1")
	if got := f.column(cachedVersions); got != "v1 v2 v3" {
		t.Errorf("with one large trie, the cache has %s", got)
	}
	grow("v2")
	got := f.column(cachedVersions) + " in " + f.column("SELECT count(*) FROM trie_cache")
	if got != "v2 v3 in 3" {
		t.Errorf("with two large tries, the cache has %s rows", got)
	}
}

func TestTheSameWordsWithOtherDigraphsAreCachedApart(t *testing.T) {
	f := newFixture(t)
	for _, digraphs := range []solver.Digraphs{"", "LL", "CH,LL"} {
		list := must(importer.NewList("welsh", importer.Spelling{Digraphs: digraphs}, []string{"llan"}))
		must(f.Trie(t.Context(), must(f.Import(t.Context(), list, db.ImportOptions{})).Label))
	}
	// A trie that was built again would take a higher ID.
	const ids = "SELECT id FROM trie_cache ORDER BY id"
	for _, label := range []string{"v1", "v2", "v3"} {
		must(f.Trie(t.Context(), label))
	}
	if got := f.column(ids); got != "1 2 3" {
		t.Errorf("the cache has the rows %s", got)
	}
	must(f.DeleteDictionary(t.Context(), "v3"))
	if got := f.column("SELECT max(id) FROM trie_cache"); got != "2" {
		t.Errorf("after the third is deleted, the last row is %s", got)
	}
}
