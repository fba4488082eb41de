package cli_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/db/dbjson"
	"github.com/boggledb/boggledb/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestGoProgramsGetTheCommandsJSON(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "boggle.db")
	firstLine := func(command, stdin string) string {
		var stdout strings.Builder
		args := append(strings.Fields(command), "--db", path)
		if code := cli.Run(ctx, args, strings.NewReader(stdin), &stdout, t.Output()); code != 0 {
			t.Fatalf("%s exited with %d", command, code)
		}
		line, _, _ := strings.Cut(stdout.String(), "\n")
		return line
	}
	firstLine("import", "word,definition\nact,to <do>\ncats,\"pets, \"\"furry\"\"\"\n")
	firstLine("dict edit v1 --remove cats", "")
	printedSolve := firstLine("solve --dict v1 --rules ruzzle --paths --format jsonl CA{2L}/TS", "")
	printedSummary := firstLine(
		"solve --dict v1 --no-record --summary-words 0 --format jsonl CA/TS", "")

	store := must(db.Open(ctx, path))
	defer store.Close()
	stored := must(store.SolveByID(ctx, 1))
	game := must(store.Game(ctx, "v1", must(solver.ParseRules("ruzzle"))))
	withPaths := stored
	withPaths.Result = must(game.Solver().SolvePaths(ctx, stored.Board))
	var change db.Change
	must(store.Impact(ctx, "v1", "v2", func(c db.Change) error { change = c; return nil }))
	var summary db.Summary
	boards := db.FeedSlice([]solver.Board{must(solver.ParseBoard("CA/TS"))})
	contest := must(store.Game(ctx, "v1", solver.Contest()))
	counting := db.StreamOptions{Summary: &summary, CountWords: true}
	if err := contest.SolveAll(ctx, boards, counting, nil); err != nil {
		t.Fatal(err)
	}

	expect := func(what string, got json.RawMessage, want string) {
		if string(got) != want || !json.Valid(got) {
			t.Errorf("%s:\n got %s\nwant %s", what, got, want)
		}
	}
	expect("solve", dbjson.Solve(withPaths), printedSolve)
	group, byTag := summary.Groups[0], db.Grouping{Tag: true}
	expect("summary", dbjson.Summary(group, summary.Words), printedSummary)
	all, status := db.Filter{}, must(store.Lookup(ctx, "act"))[0]
	play := must(game.Check(ctx, stored.Board, "cats"))
	for command, got := range map[string]json.RawMessage{
		"history":                dbjson.StoredSolve(stored),
		"history stats":          dbjson.Group(must(store.Stats(ctx, all, db.Grouping{})).Groups[0], db.Grouping{}),
		"history stats --by tag": dbjson.Group(must(store.Stats(ctx, all, byTag)).Groups[0], byTag),
		"history words":          dbjson.WordCount(must(store.WordCounts(ctx, all))[0]),
		"dict impact v1 v2":      dbjson.Change(change),
		"dict list":              dbjson.Dictionary(game.Dictionary()),
		"dict export v1":         dbjson.Entry(status.Entry),
		"dict lookup act":        dbjson.WordStatus(status),

		"find --dict v1 --rules ruzzle CA{2L}/TS cats": dbjson.Play(play),
	} {
		expect(command, got, firstLine(command+" --format jsonl", ""))
	}
}
