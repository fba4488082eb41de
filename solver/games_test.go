package solver_test

// Random games, for the property and fuzz tests.

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

// TestMain fixes the seed; -rapid.seed on the command line still chooses another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type game struct {
	board solver.Board
	rules solver.Rules
	words []string
}

func (g game) trie(t fataler) *solver.Trie { return mustTrie(t, g.words, g.rules.Digraphs) }

// run returns count consecutive characters, each as a letter.
func run(first rune, count int) (letters []string) {
	for i := range rune(count) {
		letters = append(letters, string(first+i))
	}
	return letters
}

// alphabets have codes of one, two and three symbols, and letters with marks beside the same
// letters without.
var alphabets = [][]string{
	{"A", "B"},
	{"Q", "U", "A", "N", "Y"},
	run('A', 26),
	slices.Concat(run('A', 26), run('À', 20)),
	{"A", "A\u030b", "A\u030b\u0323", "Q", "Q\u0301", "U", "Я", "क", "कि"},
	slices.Concat(run('A', 26), run('あ', 80), []string{"क", "कि", "कु"}),
	run('가', 900),
}

func drawRules(t *rapid.T) solver.Rules {
	rules := rapid.SampledFrom(solver.Presets()).Draw(t, "preset")
	if rapid.Bool().Draw(t, "overridden") {
		rules.MinLength = rapid.IntRange(1, 4).Draw(t, "min-length")
		rules.Moves = rapid.SampledFrom([]int{4, 8}).Draw(t, "moves")
		rules.Reuse = rapid.Bool().Draw(t, "reuse")
		rules.Q = solver.QSpelling(rapid.IntRange(0, 2).Draw(t, "q"))
		rules.Points = solver.Points{
			{From: rapid.IntRange(1, 2).Draw(t, "from"), Points: rapid.IntRange(0, 9).Draw(t, "points")},
			{From: 4, Points: 7, PerLetter: rapid.IntRange(0, 3).Draw(t, "per letter")},
		}
	}
	return rules
}

func drawBoard(t *rapid.T, letters []string) solver.Board {
	kinds := slices.Concat(letters, letters, letters)
	if rapid.Bool().Draw(t, "chains") {
		kinds = append(kinds, "QU", "Q", letters[0]+letters[len(letters)-1], strings.Repeat(letters[0], 3))
	}
	kinds = append(kinds, rapid.SampledFrom([][]string{nil, nil, {solver.Hole, "Ω"}, {solver.Wildcard}}).Draw(t, "specials")...)
	side := rapid.SampledFrom([]int{3, 4, 5, 6, 9}).Draw(t, "side")
	rows, cols := side-rapid.IntRange(0, side-1).Draw(t, "fewer rows"), side-rapid.IntRange(0, side-1).Draw(t, "fewer cols")
	board, err := solver.NewBoard(cols, rapid.SliceOfN(rapid.SampledFrom(kinds), rows*cols, rows*cols).Draw(t, "tiles"))
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// drawDigraphs draws from few letters, so that the digraphs overlap and start one another.
func drawDigraphs(t *rapid.T, letters []string, q solver.QSpelling) solver.Digraphs {
	digraphs := []string{letters[0] + letters[0]}
	for _, digraph := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(letters), 2, 3), 0, 3).Draw(t, "digraphs") {
		digraphs = append(digraphs, strings.Join(digraph, ""))
	}
	digraphs = slices.DeleteFunc(digraphs, func(digraph string) bool { return digraph == "QU" })
	if q != solver.QIsEither && rapid.Bool().Draw(t, "QU is a letter") {
		digraphs = append(digraphs, "QU")
	}
	parsed, err := solver.ParseDigraphs(strings.Join(digraphs, ","))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// drawGame makes the board and most words from a few letters of an alphabet, so that many words are
// found, and lists every other letter once, so that the whole alphabet needs codes.
func drawGame(t *rapid.T) game {
	alphabet := rapid.SampledFrom(alphabets).Draw(t, "alphabet")
	letters := rapid.SliceOfN(rapid.SampledFrom(alphabet), 2, 6).Draw(t, "letters")
	g := game{rules: drawRules(t)}
	if rapid.Bool().Draw(t, "has digraphs") {
		g.rules.Digraphs = drawDigraphs(t, letters, g.rules.Q)
		letters = append(letters, strings.Split(string(g.rules.Digraphs), ",")...)
	}
	g.board = drawBoard(t, letters)
	g.rules.LetterValues = nil // see drawBonusGame
	for _, word := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(append(letters, "QU")), 1, 5), 20, 60).Draw(t, "words") {
		g.words = append(g.words, strings.Join(word, ""))
	}
	for chunk := range slices.Chunk(alphabet, 90) {
		g.words = append(g.words, strings.Join(chunk, ""))
	}
	return g
}

// fataler is what *testing.T, *testing.B and *rapid.T share.
type fataler interface {
	Helper()
	Fatal(...any)
}

func mustBoard(t fataler, text string) solver.Board {
	t.Helper()
	board, err := solver.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func mustTrie(t fataler, words []string, digraphs ...solver.Digraphs) *solver.Trie {
	t.Helper()
	trie, err := solver.NewTrie(words, digraphs...)
	if err != nil {
		t.Fatal(err)
	}
	return trie
}

func mustSolver(t fataler, trie *solver.Trie, rules solver.Rules, options ...solver.Option) *solver.Solver {
	t.Helper()
	s, err := solver.New(trie, rules, options...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// filled returns a square board of one tile.
func filled(t fataler, side int, tile string) solver.Board {
	return mustBoard(t, strings.Repeat(strings.Repeat(tile, side)+"/", side))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
