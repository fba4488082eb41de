package db_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// contents lists the solves in a way that no ID or label enters, with their rounds and links.
func (f *fixture) contents() []string {
	var lines []string
	check(f.t, f.sql.Select(&lines, `
		SELECT concat_ws('|', h.solved_at, d.name, d.hash, h.rules, h.board, h.score, h.words, h.tag,
			(SELECT 'from ' || tag || board FROM history WHERE id = h.rescored_from),
			(SELECT group_concat(word || points) FROM found_words WHERE solve_id = h.id),
			(SELECT group_concat(player || word || verdict) FROM player_words WHERE solve_id = h.id))
		FROM history h JOIN dictionaries d ON d.label = h.dictionary ORDER BY 1`))
	return lines
}

func (f *fixture) merge(source string) db.Merged {
	f.t.Helper()
	merged, err := f.Merge(f.t.Context(), source, db.MergeOptions{})
	check(f.t, err)
	return merged
}

// copy returns a fixture on a backup.
func (f *fixture) copy(suffix string) *fixture {
	check(f.t, f.Backup(f.t.Context(), f.path+suffix))
	return openFixture(f.t, f.path+suffix)
}

func renumbering(merged db.Merged) string {
	var parts []string
	for _, v := range merged.Versions {
		parts = append(parts, fmt.Sprintf("%s>%s:%t", v.From, v.To.Label, v.Added))
	}
	return strings.Join(parts, " ")
}

func TestMergeOfFormat1KeepsEverythingAndLeavesItAlone(t *testing.T) {
	f, source := newFixture(t), copyOfFormat1(t)
	f.importWords("other", "DOG")
	first, second := f.merge(source), f.merge(source)
	const want = "baekjoon-cad5f0>baekjoon-cad5f0:true v1>v2:true v2>v3:true v3>v4:true"
	if got := renumbering(first); got != want || first.Added != 8 || first.Existing != 0 {
		t.Errorf("the first merge gave %s in %+v", got, first)
	}
	if got := renumbering(second); got != strings.ReplaceAll(want, "true", "false") || second.Added != 0 {
		t.Errorf("the second merge gave %s in %+v", got, second)
	}
	files := must(os.ReadDir(filepath.Dir(source)))
	if len(files) != 1 || !bytes.Equal(must(os.ReadFile(source)), must(os.ReadFile(format1))) {
		t.Errorf("the source changed, or its folder: %v", files)
	}

	upgraded := openFixture(t, source)
	if got, want := f.contents(), upgraded.contents(); !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
	const words = "SELECT concat_ws('|', word, original, definition, frequency) FROM dictionary_words WHERE dictionary = ? ORDER BY 1"
	edit, was := must(f.Dictionary(t.Context(), "v3")), must(upgraded.Dictionary(t.Context(), "v2"))
	if f.column(words, "v3") != upgraded.column(words, "v2") || edit.Source != "edit of v2" ||
		edit.Parent != "v2" || edit.Note != was.Note || !edit.CreatedAt.Equal(was.CreatedAt) {
		t.Errorf("the edit became %+v", edit)
	}
	if again := f.merge(source); again.Added != 0 {
		t.Errorf("once upgraded, the source adds %d", again.Added)
	}
}

func TestMergeMatchesVersionsByContentNameAndOptions(t *testing.T) {
	f, source := newFixture(t), newFixture(t)
	definitions := importer.ListOptions{Layout: "definitions"}
	f.importWords("pets", "DOG")
	f.importText("pets", "cat: a pet", definitions)
	source.importText("pets", "word,definition\ncat,a pet", importer.ListOptions{}) // only laid out otherwise
	source.importText("pets", "cat: a feline", definitions)
	source.importText("cats", "cat: a pet", definitions)
	source.importText("pets", "dog", importer.ListOptions{MinLength: 3})
	must(source.Revert(t.Context(), "v1", ""))
	const want = "v1>v2:false v2>v3:true v3>v4:true v4>v5:true v5>v6:true"
	if got := renumbering(f.merge(source.path)); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if newest := must(f.Dictionary(t.Context(), "pets")); newest.Source != "revert to v2" {
		t.Errorf("the newest is %+v", newest)
	}
}

func TestMergeKeepsTwoSolvesOfOneBoardInOneSecond(t *testing.T) {
	f, _, _ := catGame(t)
	f.recordMany(2, "")
	shards := []*fixture{f.copy("1"), f.copy("2")}
	for _, shard := range shards {
		shard.recordMany(1, "")
		shard.sql.MustExec("UPDATE solves SET solved_at = 2000000000 WHERE id = 3")
	}
	for _, want := range []int{1, 0} {
		for _, shard := range shards {
			if merged := f.merge(shard.path); merged.Added != want || merged.Existing != 3-want {
				t.Errorf("merged %+v, want %d added", merged, want)
			}
		}
	}
}

func TestMergeBringsPointsRoundsAndOneOfEachRescore(t *testing.T) {
	ctx, f := t.Context(), newFixture(t)
	f.importWords("", "CAT ACT")
	f.importWords("", "CAT")
	f.record("v1", solver.Boggle(), "CA/TS", "shared")
	source := f.copy("1")
	f.record("v1", solver.Boggle(), "XX/", "so that the IDs differ")
	game := must(source.Game(ctx, "v1", must(solver.ParseRules("ruzzle"))))
	players := []db.Player{{Name: "ann", Words: []string{"cat", "dog"}}, {Name: "bo"}}
	must(game.RecordRound(ctx, must(game.ParseBoard("C{3W}A/TS")), players, db.RoundOptions{}))
	check(t, source.Rescore(ctx, db.Filter{}, "v2", nil))
	check(t, f.Rescore(ctx, db.Filter{Tag: "shared"}, "v2", nil))
	for _, client := range []*fixture{f, source} {
		client.sql.MustExec("UPDATE solves SET solved_at = 2000000000 WHERE rescored_from")
	}
	if merged := f.merge(source.path); merged.Added != 2 || merged.Existing != 2 {
		t.Errorf("merged %+v", merged)
	}
	must(f.DeleteSolves(ctx, db.Filter{Board: "XX/"}))
	if got, want := f.contents(), source.contents(); !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestMergedHistoryIsListedInOrderOfTime(t *testing.T) {
	f, _, _ := catGame(t)
	source := f.copy("1")
	for offset, client := range []*fixture{f, source} {
		client.recordMany(3, "")
		client.sql.MustExec("UPDATE solves SET solved_at = 100 * id + ?", offset)
	}
	f.merge(source.path)
	query := db.Query{Limit: 4}
	page := f.history(query)
	query.After = query.CursorAt(page[3])
	if got := ids(append(page, f.history(query)...)); !slices.Equal(got, []int64{6, 3, 5, 2, 4, 1}) {
		t.Errorf("listed %v", got)
	}
}

func TestMergeInEitherDirectionLeavesTheNewestRescoreCurrent(t *testing.T) {
	ctx := t.Context()
	production, _, _ := catGame(t)
	production.recordMany(1, "")
	staging := production.copy("1")
	rescoreAt := func(f *fixture, name string, time int) {
		f.importWords(name, "CAT AT")
		check(t, f.Rescore(ctx, db.Filter{}, name, nil))
		f.sql.MustExec("UPDATE solves SET solved_at = iif(rescored_from, ?, 100)", time)
	}
	rescoreAt(staging, "trial", 200)
	rescoreAt(production, "released", 300)
	production.merge(staging.path)
	staging.merge(production.path)
	for name, f := range map[string]*fixture{"production": production, "staging": staging} {
		for _, stage := range []string{"with the original", "without it"} {
			current := f.history(db.Query{Filter: db.Filter{Current: true}})
			if len(current) != 1 || current[0].SolvedAt.Unix() != 300 {
				t.Errorf("%s, %s: %+v", name, stage, current)
			}
			must(f.DeleteSolves(ctx, db.Filter{ID: 1}))
		}
	}
}

func TestMergeRefusesAnEmptyFile(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "empty.db")
	check(t, os.WriteFile(empty, nil, 0o600))
	_, err := newFixture(t).Merge(t.Context(), empty, db.MergeOptions{})
	if !errors.Is(err, db.ErrNoDatabase) || !strings.HasPrefix(err.Error(), empty) {
		t.Errorf("got %v", err)
	}
}

// The rescore and the round come after the stop, and the rescore's original before it.
func TestMergeThatWasStoppedCanBeRepeated(t *testing.T) {
	const solves = 4000 // several pages
	f := newFixture(t)
	source, game, board := catGame(t)
	source.recordMany(solves-2, bulkyTag)
	source.importWords("", "AT")
	check(t, source.Rescore(t.Context(), db.Filter{ID: 1}, "v2", nil))
	players := []db.Player{{Name: "ann", Words: []string{"cat"}}}
	must(game.RecordRound(t.Context(), board, players, db.RoundOptions{}))

	ctx, stop := context.WithCancel(t.Context())
	options := db.MergeOptions{OnProgress: func(_, _ int64) { stop() }}
	first, err := f.Merge(ctx, source.path, options.CommittingEachPage())
	stored := must(f.Count(t.Context(), db.Filter{}))
	if !errors.Is(err, context.Canceled) || first.Added != stored || stored == 0 || stored == solves {
		t.Fatalf("got %v and %+v, with %d solves stored", err, first, stored)
	}
	f.record("v1", solver.Boggle(), "XX/", "between")
	if second := f.merge(source.path); second.Existing != stored || second.Added != solves-stored {
		t.Errorf("the second merge gave %+v", second)
	}
	must(f.DeleteSolves(t.Context(), db.Filter{Tag: "between"}))
	if !slices.Equal(f.contents(), source.contents()) {
		t.Error("the histories differ")
	}
}

func TestMergeRefusesADamagedVersion(t *testing.T) {
	f := newFixture(t)
	source, _, _ := catGame(t)
	source.tampered = true
	source.sql.MustExec("DROP TRIGGER entries_not_updated; UPDATE entries SET word = 'COT'")
	_, err := f.Merge(t.Context(), source.path, db.MergeOptions{})
	if !errors.Is(err, db.ErrDamaged) || !strings.HasPrefix(err.Error(), source.path) {
		t.Errorf("got %v", err)
	}
}

// The model gives each solve a serial number, and keeps the set of them that each file holds. All
// the solves have one board and one time, so only their origins tell them apart.
func TestMergesGiveTheUnion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, _, _ := catGame(t)
		files, held, serial := []*fixture{first}, [][]int{nil}, 0
		for range rapid.IntRange(5, 14).Draw(t, "steps") {
			i := rapid.IntRange(0, len(files)-1).Draw(t, "file")
			f := files[i]
			switch rapid.SampledFrom([]string{"record", "record", "copy", "merge", "merge", "delete"}).Draw(t, "step") {
			case "record":
				count := rapid.IntRange(1, 3).Draw(t, "count")
				f.recordMany(count, "")
				f.sql.MustExec("UPDATE solves SET solved_at = 1")
				for range count {
					serial++
					held[i] = append(held[i], serial)
				}
			case "copy":
				files, held = append(files, f.copy(fmt.Sprint(len(files)))), append(held, slices.Clone(held[i]))
			case "delete":
				if len(held[i]) > 0 {
					k := rapid.IntRange(0, len(held[i])-1).Draw(t, "solve")
					f.sql.MustExec("DELETE FROM solves WHERE id = (SELECT id FROM solves ORDER BY id LIMIT 1 OFFSET ?)", k)
					held[i] = slices.Delete(held[i], k, k+1)
				}
			case "merge":
				j := rapid.IntRange(0, len(files)-1).Draw(t, "source")
				lacking := slices.DeleteFunc(slices.Clone(held[j]), func(n int) bool { return slices.Contains(held[i], n) })
				if merged := f.merge(files[j].path); merged.Added != len(lacking) || merged.Existing != len(held[j])-len(lacking) {
					t.Fatalf("%v into %v gave %+v", held[j], held[i], merged)
				}
				held[i] = append(held[i], lacking...)
			}
		}
	})
}
