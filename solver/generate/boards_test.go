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
	type brief = generate.Brief
	french := strings.Fields("ÉTÉ THÉ TÊTE FÊTE BÊTE ÊTRE FENÊTRE ÉLÈVE RÊVE FRÈRE TERRE VERT ÇA " +
		"FORÊT ENTRÉE")
	russian := strings.Fields("ДОМ КОТ ТОК РОТ КРОТ МОРЕ МОСТ СТОЛ СЛОН СЛОВО МОЛОКО ГОРОД ДОРОГА " +
		"ЁЛКА НОС СОН")
	boggle, drawn := solver.Boggle(), generate.Tiles{}
	capped := func(dice string, most int) generate.Tiles {
		return generate.Tiles{Dice: boxed(dice).Dice, MaxRepeats: most}
	}
	for name, c := range map[string]struct {
		words []string
		rules solver.Rules
		tiles generate.Tiles
		brief brief
	}{
		"a word on every cell": {
			fewWords, boggle, drawn, brief{Require: []string{"CHARITABLENESSES"}, MinWords: 35},
		},
		"and on every die": {
			fewWords, boggle, boxed("new"), brief{Require: []string{"CHARITABLENESSES"}},
		},
		"and with no diagonal": {fewWords, must(solver.ParseRules("wordsearch")), drawn, brief{MinLongest: 16}},
		"words that must share": {
			fewWords, boggle, boxed("new"),
			brief{Require: strings.Fields("ANTIQUES HAIRNETS REQUEST EASTERN HUNTER SQUARE")},
		},
		"more letters than cells": {
			fewWords, boggle, generate.Tiles{Rows: 2, Cols: 2}, brief{MinLongest: 5},
		},
		"no word at all": {fewWords, solver.Contest(), boxed("big"), brief{MaxWords: new(0)}},
		"half of a QU tile": {
			fewWords, boggle, boxed("classic"), brief{Require: []string{"QUIT"}, Avoid: trieOf("UIT")},
		},
		"holes and pairs": {
			fewWords, must(solver.ParseRules("superbig")), boxed("superbig"),
			brief{Require: []string{"EITHER"}, MinScore: 60},
		},
		"a tile that only the template has": {
			fewWords, boggle, templated("?[TH]?/???"), brief{Require: []string{"EITHER"}, MinWords: 4},
		},
		"no letter twice":      {fewWords, boggle, capped("new", 1), brief{MinWords: 25}},
		"25 dice, two of each": {fewWords, must(solver.ParseRules("big")), capped("big", 2), brief{}},
		"36 dice, two of each": {fewWords, must(solver.ParseRules("superbig")), capped("superbig", 2), brief{}},
		"French": {
			french, boggle, drawn, brief{Require: []string{"FENÊTRE", "ÉLÈVE"}, MinWords: 8},
		},
		"Russian": {russian, boggle, drawn, brief{Require: []string{"ДОРОГА"}, NoDeadCells: true}},
	} {
		t.Run(name, func(t *testing.T) {
			opts := generate.Options{Tiles: c.tiles, Seed: name, Timeout: time.Minute}
			board := mustCollect(t, solverOf(c.words, c.rules), c.brief, opts)[0]
			fault := errors.Join(
				briefFault(board, c.rules, c.words, c.brief), tilesFault(board, c.rules, c.tiles))
			if fault != nil {
				t.Errorf("%v: %v", board, fault)
			}
		})
	}
}

func TestRequiredWordsKeepWhatIsInsideThem(t *testing.T) {
	rules := solver.Boggle()
	var told string
	brief := generate.Brief{
		Require: []string{"STAR", "QUIT"}, MinWords: 15, Avoid: trieOf("TAR", "RATS", "UIT", "TEA"),
		OnUnavoidable: func(word string, inside []string) { told += fmt.Sprint(word, inside) },
	}
	boards := mustCollect(t, solverOf(fewWords, rules), brief, generate.Options{Seed: "1", Count: 20})
	if told != "STAR[RATS TAR]" {
		t.Errorf("OnUnavoidable was told of %s", told)
	}
	brief.Avoid = trieOf("UIT", "TEA")
	for _, board := range boards {
		if fault := briefFault(board, rules, fewWords, brief); fault != nil {
			t.Errorf("%v: %v", board, fault)
		}
	}
}

func TestTemplateTakesAnyDieThatShowsItsTile(t *testing.T) {
	tiles := templated("A?/")
	tiles.Dice = diceOf("A B", "A C")
	opts := generate.Options{Tiles: tiles, Seed: "1", Count: 3}
	boards := mustCollect(t, solverOf(fewWords, solver.Boggle()), generate.Brief{}, opts)
	slices.SortFunc(boards, func(a, b solver.Board) int { return strings.Compare(a.String(), b.String()) })
	if got := fmt.Sprint(boards); got != "[AA/ AB/ AC/]" {
		t.Errorf("got %s", got)
	}
}

func TestMissingLetters(t *testing.T) {
	s := solverOf([]string{"ÉTÉ", "QUÊTE", "TU", "TE"}, solver.Boggle())
	for faces, want := range map[string]string{"T E Q": "[É Ê] 2", "T E": "[U É Q Ê] 3", "?": "[] 0"} {
		if got := fmt.Sprint(diceOf(faces).MissingLetters(s)); got != want {
			t.Errorf("%s: got %s, want %s", faces, got, want)
		}
	}
}

// People share seeds, so a change that fails this test changes their puzzles.
func TestSeedFixesTheBoards(t *testing.T) {
	demanding := generate.Brief{
		MinWords: 25, MaxScore: new(40), MinLongest: 7,
		Require: []string{"quiet"}, Avoid: trieOf("RAT"), NoDeadCells: true,
	}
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
			opts := generate.Options{Tiles: c.tiles, Seed: "2030-01-01", Count: run.count}
			boards := mustCollect(t, s, c.brief, opts)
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
		opts := generate.Options{Tiles: c.tiles, Seed: "fair", Count: rolls}
		for _, board := range mustCollect(t, s, generate.Brief{}, opts) {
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
		opts := generate.Options{Tiles: boxed(dice.Name), Seed: "1", Count: 50}
		boards := mustCollect(t, solverOf(nil, dice.Rules), generate.Brief{}, opts)
		for _, board := range boards {
			if tilesFault(board, dice.Rules, generate.Tiles{Dice: &dice}) != nil {
				t.Errorf("%v is not a roll of the %s dice", board, dice.Name)
			}
		}
		faces := len(slices.Concat(dice.Faces...))
		shapes = append(shapes, fmt.Sprint(dice.Name, " ", boards[0].Rows(), faces, dice.Rules))
	}
	want := []string{
		"new 4 96 boggle", "classic 4 96 boggle", "big 5 150 big", "master 5 150 big",
		"superbig 6 216 superbig",
		"french 4 96 boggle,q=q",
	}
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
	fresh := mustCollect(t, s, brief, generate.Options{Seed: "1", Count: 3})
	if !slices.Equal(fresh, all[3:]) || !slices.Equal(asked, all) {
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
		s := solverOf(fewWords, solver.Boggle())
		for _, last = range generate.Boards(ctx, s, brief, generate.Options{Count: 1 << 30}) {
			cancel()
		}
		cancel()
		if !errors.Is(last, context.Canceled) {
			t.Errorf("got %v, want the context's error", last)
		}
	}
}
