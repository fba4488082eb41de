package generate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

func TestHardBriefs(t *testing.T) {
	french := strings.Fields("ÉTÉ THÉ TÊTE FÊTE BÊTE ÊTRE FENÊTRE ÉLÈVE RÊVE FRÈRE TERRE VERT ÇA FORÊT ENTRÉE")
	russian := strings.Fields("ДОМ КОТ ТОК РОТ КРОТ МОРЕ МОСТ СТОЛ СЛОН СЛОВО МОЛОКО ГОРОД ДОРОГА ЁЛКА НОС СОН")
	for name, c := range map[string]struct {
		words []string
		rules solver.Rules
		tiles generate.Tiles
		brief generate.Brief
	}{
		"a word on every cell": {fewWords, solver.Boggle(), generate.Tiles{}, generate.Brief{Require: []string{"CHARITABLENESSES"}, MinWords: 35}},
		"and on every die":     {fewWords, solver.Boggle(), boxed("new"), generate.Brief{Require: []string{"CHARITABLENESSES"}}},
		"and with no diagonal": {fewWords, solver.WordSearch(), generate.Tiles{}, generate.Brief{MinLongest: 16}},
		"words that must share": {fewWords, solver.Boggle(), boxed("new"),
			generate.Brief{Require: strings.Fields("ANTIQUES HAIRNETS REQUEST EASTERN HUNTER SQUARE")}},
		"more letters than cells": {fewWords, solver.Boggle(), generate.Tiles{Rows: 2, Cols: 2}, generate.Brief{MinLongest: 5}},
		"no word at all":          {fewWords, solver.Contest(), boxed("big"), generate.Brief{MaxWords: new(0)}},
		"half of a QU tile":       {fewWords, solver.Boggle(), boxed("classic"), generate.Brief{Require: []string{"QUIT"}, Avoid: trieOf("UIT")}},
		"holes and pairs":         {fewWords, solver.SuperBig(), boxed("superbig"), generate.Brief{Require: []string{"EITHER"}, MinScore: 60}},
		"French":                  {french, solver.Boggle(), generate.Tiles{}, generate.Brief{Require: []string{"FENÊTRE", "ÉLÈVE"}, MinWords: 8}},
		"Russian":                 {russian, solver.Boggle(), generate.Tiles{}, generate.Brief{Require: []string{"ДОРОГА"}, NoDeadCells: true}},
	} {
		t.Run(name, func(t *testing.T) {
			opts := generate.Options{Tiles: c.tiles, Seed: name, Timeout: time.Minute}
			for _, board := range mustCollect(t, solverOf(c.words, c.rules), c.brief, opts) {
				if fault := faultOf(board, c.rules, c.words, c.brief); fault != nil {
					t.Errorf("%v: %v", board, fault)
				}
				if c.tiles.Dice != nil && !isRoll(board, c.tiles.Dice, c.rules) {
					t.Errorf("%v is not a legal roll", board)
				}
			}
		})
	}
}

// People share seeds, so a change that fails this test changes their puzzles.
func TestSeedFixesTheBoards(t *testing.T) {
	demanding := generate.Brief{MinWords: 25, MaxScore: new(40), MinLongest: 7, Require: []string{"quiet"}, Avoid: trieOf("RAT"), NoDeadCells: true}
	for _, c := range []struct {
		tiles generate.Tiles
		brief generate.Brief
		first string
	}{
		{boxed("new"), generate.Brief{}, "MRAT/LREL/LOMA/WSEJ"},
		{generate.Tiles{Rows: 2, Cols: 5}, generate.Brief{}, "SINRA/EIRRR"},
		{boxed("new"), demanding, "HHEE/ATRA/ESNN/I[QU]EE"},
		{generate.Tiles{}, demanding, "TINS/ATTI/ESE[QU]/T[QU]AR"},
	} {
		var longest []solver.Board
		for i, run := range []struct {
			kernel      string
			jobs, count int
		}{{"", 1, 6}, {"", 7, 6}, {"portable", 3, 4}, {"", 2, 1}} {
			t.Setenv("BOGGLEDB_KERNEL", run.kernel)
			s := solverOf(fewWords, solver.Boggle(), solver.WithJobs(run.jobs))
			boards := mustCollect(t, s, c.brief, generate.Options{Tiles: c.tiles, Seed: "2030-01-01", Count: run.count})
			if i == 0 {
				longest = boards
			}
			if !slices.Equal(boards, longest[:run.count]) {
				t.Errorf("%+v gave %v, which does not start %v", run, boards, longest)
			}
		}
		if longest[0].String() != c.first {
			t.Errorf("the first board is %v, want %s", longest[0], c.first)
		}
	}
}

func TestOtherSeedsGiveOtherBoards(t *testing.T) {
	s, seen := solverOf(fewWords, solver.Boggle()), map[solver.Board]bool{}
	for _, seed := range []string{"", "", "1", "2"} {
		seen[mustCollect(t, s, generate.Brief{}, generate.Options{Seed: seed})[0]] = true
	}
	if len(seen) != 4 {
		t.Errorf("four seeds gave %v", seen)
	}
}

func TestRollsAreFair(t *testing.T) {
	const rolls = 20_000
	dice := boxed("new")
	for name, c := range map[string]struct {
		tiles generate.Tiles
		faces []string // every tile, as often as it should come up
		limit float64  // what chance passes once in a thousand, for 16 cells of 26 tiles and of 13
	}{
		"dice":        {dice, slices.Concat(dice.Dice.Faces...), 494},
		"frequencies": {generate.Tiles{}, strings.Split("THISTLEQUARTERBANKS", ""), 258},
	} {
		s := solverOf([]string{"THISTLE", "QUARTER", "BANKS"}, solver.Contest())
		var seen [16]map[string]float64
		for cell := range seen {
			seen[cell] = map[string]float64{}
		}
		for _, board := range mustCollect(t, s, generate.Brief{}, generate.Options{Tiles: c.tiles, Seed: "fair", Count: rolls}) {
			for cell, tile := range slices.Collect(board.Tiles()) {
				seen[cell][tile]++
			}
		}
		expected, chiSquare := map[string]float64{}, 0.0
		for _, face := range c.faces {
			expected[face] += rolls / float64(len(c.faces))
		}
		for _, counts := range seen {
			for tile, want := range expected {
				chiSquare += (counts[tile] - want) * (counts[tile] - want) / want
			}
		}
		if chiSquare > c.limit {
			t.Errorf("%s: chi-square is %.0f, above %.0f", name, chiSquare, c.limit)
		}
	}
}

func TestEveryBoxedSetRollsLegally(t *testing.T) {
	var shapes []string
	for _, dice := range generate.DiceSets() {
		boards := mustCollect(t, solverOf(nil, dice.Rules), generate.Brief{}, generate.Options{Tiles: boxed(dice.Name), Seed: "1", Count: 50})
		for _, board := range boards {
			if !isRoll(board, &dice, dice.Rules) {
				t.Errorf("%v is not a roll of the %s dice", board, dice.Name)
			}
		}
		shapes = append(shapes, fmt.Sprint(dice.Name, " ", boards[0].Rows(), " ", len(slices.Concat(dice.Faces...)), " ", dice.Rules))
	}
	want := []string{"new 4 96 boggle", "classic 4 96 boggle", "big 5 150 big", "master 5 150 big", "superbig 6 216 superbig"}
	if !slices.Equal(shapes, want) {
		t.Errorf("got %q, want %q", shapes, want)
	}
}

func TestExcludeSkipsBoards(t *testing.T) {
	s, brief := solverOf(fewWords, solver.Boggle()), generate.Brief{MinWords: 20}
	all := mustCollect(t, s, brief, generate.Options{Seed: "1", Count: 6})
	var asked []solver.Board
	brief.Exclude = func(_ context.Context, board solver.Board) (bool, error) {
		asked = append(asked, board)
		return slices.Contains(all[:3], board), nil
	}
	if fresh := mustCollect(t, s, brief, generate.Options{Seed: "1", Count: 3}); !slices.Equal(fresh, all[3:]) || !slices.Equal(asked, all) {
		t.Errorf("got %v after asking about %v; want the last three of %v", fresh, asked, all)
	}

	broken := errors.New("broken")
	brief.Exclude = func(context.Context, solver.Board) (bool, error) { return false, broken }
	if _, err := collect(t, s, brief, generate.Options{}); !errors.Is(err, broken) {
		t.Errorf("got %v, want the error from Exclude", err)
	}
}

func TestCancellingEndsTheBoards(t *testing.T) {
	for _, brief := range []generate.Brief{{}, {MinWords: 10}} {
		ctx, cancel := context.WithCancel(t.Context())
		var last error
		for _, last = range generate.Boards(ctx, solverOf(fewWords, solver.Boggle()), brief, generate.Options{Count: 1 << 30}) {
			cancel()
		}
		cancel()
		if !errors.Is(last, context.Canceled) {
			t.Errorf("got %v, want the context's error", last)
		}
	}
}
