package db_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// labelOf returns what a reference resolves to, or the error.
func (f *fixture) labelOf(ref string) string {
	d, err := f.Dictionary(f.t.Context(), ref)
	if err != nil {
		return err.Error()
	}
	return d.Label
}

func (f *fixture) wordsOf(ref string) string {
	return strings.Join(must(f.Words(f.t.Context(), ref)), " ")
}

// change edits a version by words such as +CAT and -DOG.
func (f *fixture) change(ref, name, words string) db.Edited {
	lines := strings.NewReader(strings.ReplaceAll(words, " ", "\n"))
	patch := must(importer.ReadDiff(importer.Source{Reader: lines}, ""))
	return must(f.Edit(f.t.Context(), ref, db.Edit{Name: name, Patch: patch}))
}

// letterWord returns a different word for each number.
func letterWord(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, fmt.Sprintf("%07d", n))
}

func TestDefaultNeverMovesByItself(t *testing.T) {
	ctx, f := t.Context(), newFixture(t)
	expect := func(want string) {
		t.Helper()
		if got := f.labelOf(""); !strings.HasPrefix(got, want) {
			t.Errorf("the default is %s, want %s", got, want)
		}
	}
	f.importWords("offensive", "DARN")
	expect("english-")
	f.importWords("", "CAT")
	f.importWords("", "DOG")
	expect("v3")
	f.change("v3", "trial", "+ANT")
	expect("no default dictionary is set, and there are 2 lists (unnamed, trial)")
	check(t, f.SetDefaults(ctx, db.Defaults{Dictionary: db.Unnamed, Rules: "boggle,min-length=4"}))
	f.importWords("", "EMU")
	f.importWords("other", "HEN")
	expect("v5")
	if rules := must(f.DefaultRules(ctx, solver.Contest())); rules.String() != "boggle,min-length=4" {
		t.Errorf("the rules are %s", rules)
	}
	check(t, f.SetDefaults(ctx, db.Defaults{Dictionary: "6"}))
	f.importWords("other", "OWL")
	expect("v6")
	if _, err := f.DeleteDictionary(ctx, "v6"); !errors.Is(err, db.ErrInUse) {
		t.Errorf("deleting the default gave %v", err)
	}
	for _, bad := range []db.Defaults{{Dictionary: "missing"}, {Rules: "chess"}} {
		if f.SetDefaults(ctx, bad) == nil {
			t.Errorf("%+v was stored", bad)
		}
	}
	expect("v6")
}

func TestOlderFileKeepsItsDefaultAndHeads(t *testing.T) {
	onEachSample(t, func(t *testing.T, format, path string) {
		describe := func(store *db.Store) (lines []string) {
			for _, d := range must(store.Dictionaries(t.Context())) {
				lines = append(lines, fmt.Sprint(d.Label, d.Kind, d.Parents, d.Head, d.ContentHash[:8]))
			}
			return append(lines, must(store.Dictionary(t.Context(), "")).Name)
		}
		old := must(db.OpenWith(t.Context(), path, db.OpenOptions{ReadOnly: true}))
		asItIs := describe(old)
		check(t, old.Close())
		f := openFixture(t, path)
		if upgraded := describe(f.Store); !slices.Equal(upgraded, asItIs) {
			t.Errorf("\n   as it is %q\nupgraded %q", asItIs, upgraded)
		}
		f.importWords("block", "DARN")
		if got, want := f.labelOf("")+f.labelOf("pets"), map[string]string{"1": "v3v2", "2": "v5v4"}[format]; got != want {
			t.Errorf("the default and the head of pets are %s", got)
		}
	})
}

func TestDeletingGoesBackToTheFormerHead(t *testing.T) {
	f := newFixture(t)
	f.importWords("pets", "CAT")
	f.importWords("pets", "DOG")
	f.importWords("pets", "EMU")
	if edited := f.change("v1", "", "+ANT"); edited.Displaced != "v3" || f.labelOf("pets") != "v4" {
		t.Errorf("the edit of an earlier version gave %+v", edited)
	}
	must(f.DeleteDictionary(t.Context(), "v4"))
	must(f.DeleteDictionary(t.Context(), "v2"))
	must(f.Tag(t.Context(), "v1", `z`, false))
	must(f.Tag(t.Context(), "v1", `"a"\`, false))
	const view = `SELECT label || parents || is_head || json(tags) FROM dictionary_versions ORDER BY label`
	if got := f.column(view); got != `v1[]0["\"a\"\\","z"] v3["v1"]1[]` {
		t.Error(got)
	}
}

func TestMergedFileMakesNoHeadThatItShouldNot(t *testing.T) {
	ctx, f := t.Context(), newFixture(t)
	f.importWords("pets", "CAT")
	must(f.Tag(ctx, "v1", "stable", false))
	must(f.Tag(ctx, "v1", "farm", false))
	f.change("pets", "", "+DARN")
	source := f.copy("1")
	must(f.DeleteDictionary(ctx, "v2"))
	must(source.Tag(ctx, "v2", "stable", true))
	check(t, source.Untag(ctx, "farm"))
	for _, name := range []string{"english-family", "offensive", "farm"} {
		source.importWords(name, "COW")
	}
	check(t, source.SetDefaults(ctx, db.Defaults{Dictionary: "farm", Rules: "big"}))
	for range 2 {
		merged := f.merge(source.path)
		if got := f.labelOf("") + f.labelOf("stable") + f.labelOf("farm"); got != "v1v1v1" {
			t.Errorf("the default and the tags are %s", got)
		}
		if v := merged.Versions[1]; v.NotHead == "" || v.Fork || len(v.TagsLeft) != 1 {
			t.Errorf("the deleted version is reported as %+v", v)
		}
	}
	_, builtIn, err := f.Offensive(ctx, importer.Spelling{})
	if family := must(f.Dictionary(ctx, "english-family")); family.Numbered() || !builtIn || err != nil {
		t.Errorf("a built-in list was replaced: %s, %t, %v", family.Label, builtIn, err)
	}
	if defaults := must(f.Defaults(ctx)); defaults != (db.Defaults{}) {
		t.Errorf("the defaults became %+v", defaults)
	}
}

// Each maintainer has merged the same release, so their heads have two nearest ancestors, and
// either alone as the base would bring back a word that one of them removed since.
func TestMergeFromTwoNearestAncestors(t *testing.T) {
	f := newFixture(t)
	merge := func(ours, theirs string) { must(f.MergeDictionaries(t.Context(), ours, theirs, db.ThreeWayOptions{})) }
	f.importWords("upstream", "CAT")
	f.change("upstream", "ann", "+HOUSE")
	f.change("ann", "bo", "+BO")
	f.importWords("upstream", "CAT NEW")
	merge("ann", "upstream")
	merge("bo", "upstream")
	f.change("bo", "", "-HOUSE -NEW")
	merge("ann", "bo")
	if got := f.wordsOf("ann"); got != "BO CAT" {
		t.Error(got)
	}
}

func TestMergeJoinsADefinitionAndAFrequencyAcrossSpellings(t *testing.T) {
	ctx, f := t.Context(), newFixture(t)
	folded := importer.ListOptions{Spelling: importer.Spelling{FoldAccents: true}}
	f.importText("upstream", "word,frequency\nété,1\n", folded)
	must(f.Edit(ctx, "v1", db.Edit{Name: "house", Correct: []importer.Entry{{Word: "été", Definition: "summer"}}}))
	f.importText("upstream", "word,frequency\nété,2\nblé,3\n", importer.ListOptions{})
	must(f.MergeDictionaries(ctx, "house", "upstream", db.ThreeWayOptions{}))
	want := []importer.Entry{
		{Word: "BLE", Original: "blé", Frequency: importer.NewFrequency(3)},
		{Word: "ETE", Original: "été", Definition: "summer", Frequency: importer.NewFrequency(2)},
	}
	if got := f.entriesOf("house"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestConcurrentEditsOfAHeadAllCount(t *testing.T) {
	f := newFixture(t)
	f.importWords("pets", "CAT")
	var editors sync.WaitGroup
	for i := range 8 {
		editors.Go(func() { f.change("pets", "", "+"+letterWord(i)) })
	}
	editors.Wait()
	if got := f.wordsOf("pets"); len(strings.Fields(got)) != 9 {
		t.Error(got)
	}
}

func TestLongChainStaysSmallAndRemembersRemovedWords(t *testing.T) {
	const edits = 120
	ctx, f := t.Context(), newFixture(t)
	f.importText("pets", "word,definition\ncat,a pet\ndog,\n", importer.ListOptions{})
	must(f.Edit(ctx, "pets", db.Edit{Add: []importer.Entry{{Word: "emu", Definition: "a bird"}}}))
	f.change("pets", "", "-CAT -EMU")
	for i := range edits {
		f.change("pets", "", "+"+letterWord(i+1)+" -"+letterWord(i))
	}
	must(f.Edit(ctx, "pets", db.Edit{Add: entries("cat", "emu")}))
	const view = `SELECT word || '=' || coalesce(definition, '') FROM dictionary_words WHERE dictionary = ? ORDER BY 1`
	const want = "AAAABCA= CAT=a pet DOG= EMU=a bird"
	other := newFixture(t)
	other.merge(f.path)
	for _, file := range []*fixture{f, other} {
		if got := file.column(view, file.labelOf("pets")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if deepest := file.column(`SELECT count(*) FROM lineage GROUP BY dictionary_id ORDER BY 1 DESC LIMIT 1`); deepest != "17" {
			t.Errorf("the longest lineage has %s versions", deepest)
		}
	}
	for change, err := range f.Log(ctx, "pets", 1) {
		if must(change, err).Label == "v4" {
			break
		}
		if len(change.Added) != 1 || len(change.Removed) != 1 || change.Corrected != nil {
			t.Errorf("the log has %+v for %s", change.Diff, change.Label)
		}
	}
}

func TestSourceHasNoFolders(t *testing.T) {
	f := newFixture(t)
	list := must(importer.NewList(`/home/ann/a.txt, C:\Users\bo\b.txt`, importer.Spelling{}, []string{"cat"}))
	must(f.Import(t.Context(), list, db.ImportOptions{}))
	stored := f.column(`SELECT source FROM dictionaries`)
	// Earlier releases stored the whole path.
	f.sql.MustExec(`DROP TRIGGER dictionaries_not_updated; UPDATE dictionaries SET source = ?`, list.Source)
	if read := must(f.Dictionary(t.Context(), "v1")).Source; stored != "a.txt, b.txt" || read != stored {
		t.Errorf("stored %q, and read %q", stored, read)
	}
}

func TestImportContestRefusesANilList(t *testing.T) {
	if _, err := newFixture(t).ImportContest(t.Context(), "algospot", nil); !errors.Is(err, importer.ErrEmptyList) {
		t.Error(err)
	}
}

func TestContentHashCoversDetailsAndSpelling(t *testing.T) {
	f, folded := newFixture(t), importer.ListOptions{Spelling: importer.Spelling{FoldAccents: true}}
	plain := f.importWords("a", "CAT")
	defined := f.importText("b", "word,definition\ncat,a pet", importer.ListOptions{})
	edited := must(f.Edit(t.Context(), "a", db.Edit{Correct: []importer.Entry{{Word: "cat", Definition: "a pet"}}}))
	if plain.ContentHash == defined.ContentHash || edited.ContentHash != defined.ContentHash ||
		plain.ContentHash == f.importText("c", "CAT", folded).ContentHash {
		t.Error("the hashes do not follow the content")
	}
	if got := f.labelOf(defined.ContentHash[:12]); got != "v2" {
		t.Errorf("the hash names %s", got)
	}
	// Users publish this hash, so it may never change.
	if plain.ContentHash != "2d2208a3fc7c1d32e4aa0550b8be689174e0a1c4307a569d41eec0548c53446f" {
		t.Errorf("the hash is %s", plain.ContentHash)
	}
}

func TestOffensiveIsRespelled(t *testing.T) {
	f := newFixture(t)
	f.importWords("offensive", "bär")
	words, builtIn, err := f.Offensive(t.Context(), importer.Spelling{Map: "de"})
	if !slices.Equal(words, []string{"BAER"}) || builtIn || err != nil {
		t.Errorf("got %v, %t, %v", words, builtIn, err)
	}
}
