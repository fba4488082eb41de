package db_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// SQL can check the stored figures by itself here, as replacing LL and CH gives a word's length.
func TestHistoryCountsDigraphsAsLetters(t *testing.T) {
	f, rng := newFixture(t), rand.New(rand.NewPCG(1, 2))
	draw := func(count int, choices string) (drawn []string) {
		for all := strings.Fields(choices); len(drawn) < count; {
			drawn = append(drawn, all[rng.IntN(len(all))])
		}
		return drawn
	}
	var words []string
	for range 300 {
		words = append(words, strings.Join(draw(2+rng.IntN(5), "A L LL C H CH"), ""))
	}
	options := importer.ListOptions{Spelling: importer.Spelling{Digraphs: "CH,LL"}}
	f.importText("", strings.Join(words, "\n"), options)
	var boards []solver.Board
	for range 30 {
		boards = append(boards, must(solver.NewBoard(3, draw(9, "A A L LL LL C H CH ?"))))
	}
	for _, rules := range []string{"wordhunt", "boggle,letter-values=A:1,L:2,LL:5,C:3,H:4,CH:7"} {
		game := must(f.Game(t.Context(), "v1", must(solver.ParseRules(rules))))
		must(game.Record(t.Context(), boards[0], ""))
		for _, options := range []db.StreamOptions{{Record: true}, {Record: true, Paths: true}} {
			check(t, game.SolveAll(t.Context(), db.FeedSlice(boards), options, func([]db.Solve) error { return nil }))
		}
	}
	const letters = "length(replace(replace(word, 'LL', '.'), 'CH', '.'))"
	right := f.column(`SELECT count(*) FROM solves s WHERE (score, longest_length, 1) = (
		SELECT sum(points), max(` + letters + `), min(` + letters + `) >= 3 FROM found_words WHERE solve_id = s.id)`)
	if want := fmt.Sprint(2 * (1 + 2*len(boards))); right != want {
		t.Errorf("%s of %s solves agree with their words", right, want)
	}
	if problems := f.problems(); problems != "" {
		t.Error(problems)
	}
}
