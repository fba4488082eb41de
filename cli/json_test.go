package cli_test

import (
	"encoding/json"
	"errors"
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

	store := must(db.Open(ctx, path))
	defer store.Close()
	stored := must(store.SolveByID(ctx, 1))
	game := must(store.Game(ctx, "v1", must(solver.ParseRules("ruzzle"))))
	withPaths := stored
	withPaths.Result = must(game.Solver().SolvePaths(ctx, stored.Board))
	var change db.Change
	must(store.Impact(ctx, "v1", "v2", func(c db.Change) error { change = c; return nil }))

	expect := func(what string, got json.RawMessage, want string) {
		if string(got) != want || !json.Valid(got) {
			t.Errorf("%s:\n got %s\nwant %s", what, got, want)
		}
	}
	expect("solve", dbjson.Solve(withPaths), printedSolve)
	all, status := db.Filter{}, must(store.Lookup(ctx, "act"))[0]
	play := must(game.Check(ctx, stored.Board, "cats"))
	for command, got := range map[string]json.RawMessage{
		"history stats":     dbjson.Row(must(store.Stats(ctx, all, db.Grouping{})).Groups[0]),
		"history words":     dbjson.Row(must(store.WordCounts(ctx, all))[0]),
		"dict impact v1 v2": dbjson.Row(change),
		"dict list":         dbjson.Row(game.Dictionary()),
		"dict export v1":    dbjson.Row(status.Entry),
		"dict lookup act":   dbjson.Row(status),

		"find --dict v1 --rules ruzzle CA{2L}/TS cats": dbjson.Play(play),
	} {
		expect(command, got, firstLine(command+" --format jsonl", ""))
	}

	opened := firstLine("round --open --dict v1 --format jsonl CA/TS", "")
	expect("round", dbjson.Row(must(store.Standings(ctx, db.StandingsQuery{SolveID: 2}))), opened)
	expect("path", dbjson.Row(play.Path), "[[1,1],[1,2],[2,1],[2,2]]")
	_, err := game.Check(ctx, stored.Board, "sat")
	refusal, _ := errors.AsType[*db.Refusal](err)
	expect("refusal", dbjson.Refusal(refusal), `{"word":"SAT","found":false,"path":null,`+
		`"reason":"not in the dictionary","points":null,"reason_code":"not_in_dictionary","has_path":true}`)
}
