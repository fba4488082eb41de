package solver_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/brute"
	"github.com/boggledb/boggledb/solver/internal/frontier"
)

func supportedKernels() []*frontier.Kernel {
	return slices.DeleteFunc(frontier.Kernels(), func(k *frontier.Kernel) bool { return !k.Supported })
}

// eachKernel runs a subtest for each kernel, and skips those that this processor cannot run.
func eachKernel(t *testing.T, test func(*testing.T, *frontier.Kernel)) {
	for _, kernel := range frontier.Kernels() {
		t.Run(kernel.String(), func(t *testing.T) {
			if !kernel.Supported {
				t.Skip("this processor cannot run the kernel")
			}
			test(t, kernel)
		})
	}
}

// One solver takes boards of several shapes in turn, as a kernel keeps its tables between boards.
func TestKernelAgreesWithBruteForce(t *testing.T) {
	eachKernel(t, func(t *testing.T, kernel *frontier.Kernel) {
		rapid.Check(t, func(t *rapid.T) {
			g := drawGame(t)
			s := mustSolver(t, g.trie(t), g.rules, solver.WithKernel(kernel))
			other := drawBoard(t, slices.Collect(g.rules.Digraphs.Letters(g.words[0]+g.words[1])))
			for _, board := range []solver.Board{g.board, g.board.Symmetries()[0], other} {
				checkSolve(t, s, board, brute.Solve(board, g.rules, g.words))
			}
		})
	})
}

// These boards have from one block to the most, or a few vertices too many for the frontier search,
// with chains and wildcards across the blocks' borders. The words are read off random walks, so
// that they are long and many are found.
func TestBoardsOfManyBlocksAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	letters := slices.Concat(run('A', 26), run('À', 6))
	specials := []string{solver.Hole, solver.Wildcard, "Q", "TH", "ING"}
	shapes := [][2]int{{4, 8}, {3, 11}, {8, 8}, {5, 13}, {11, 12}, {2, 100}, {14, 15}, {16, 16}}
	fitted := map[bool]int{}
	for round := range 2 * len(shapes) {
		shape := shapes[round/2]
		tiles := make([]string, shape[0]*shape[1])
		for i := range tiles {
			tiles[i] = letters[rng.IntN(len(letters))]
			if round%2 == 1 && rng.IntN(8) == 0 {
				tiles[i] = specials[rng.IntN(len(specials))]
			}
		}
		board, err := solver.NewBoard(shape[1], tiles)
		if err != nil {
			t.Fatal(err)
		}
		g := game{board: board, rules: solver.Contest(), words: slices.Clone(letters)}
		g.rules.Q, g.rules.Reuse = solver.QSpelling(round%3), round%5 == 0
		if round%4 == 3 {
			g.rules.Digraphs = "AB,NG,TH"
		}
		for range 40 {
			g.words = append(g.words, walk(rng, board, 3+rng.IntN(12)))
		}
		want := brute.Solve(g.board, g.rules, g.words)
		if g.rules.Digraphs.Length(want.Longest) < 5 {
			t.Errorf("the longest word on %v is only %q", board, want.Longest)
		}
		fitted[mustSolver(t, g.trie(t), g.rules).FitsFrontier(board)]++
		checkEverySearch(t, g, want)
	}
	if fitted[true] < len(shapes) || fitted[false] == 0 {
		t.Errorf("the boards are not on both sides of the limit: %v", fitted)
	}
}

// walk returns the letters along a random walk, which may come back to a cell or cross a hole.
func walk(rng *rand.Rand, board solver.Board, steps int) string {
	var word strings.Builder
	cell := solver.Cell{Row: rng.IntN(board.Rows()), Col: rng.IntN(board.Cols())}
	for steps > 0 {
		next := solver.Cell{Row: cell.Row + rng.IntN(3) - 1, Col: cell.Col + rng.IntN(3) - 1}
		tile := board.At(next)
		if next == cell || tile == "" {
			continue
		}
		if tile == solver.Wildcard || tile == solver.Hole {
			tile = string('À' + rng.Int32N(6))
		}
		word.WriteString(tile)
		cell = next
		steps--
	}
	return word.String()
}

func checkSolve(t fataler, s *solver.Solver, board solver.Board, want solver.Result) {
	t.Helper()
	got, err := s.Solve(context.Background(), board)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatal(board, "under", s.Rules(), "\n got", got, err, "\nwant", want)
	}
	want.Words, want.Points = nil, nil
	got, err = s.Score(context.Background(), board)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatal("scoring", board, "under", s.Rules(), "\n got", got, err, "\nwant", want)
	}
}

// A real list on boards of many blocks fills many batches, with paths that cross from block to
// block and back. Brute force would take minutes, so depth-first search gives the answers.
func TestKernelAgreesWithDepthFirstSearchInEnglish(t *testing.T) {
	list, err := importer.Builtin("english-common")
	if err != nil {
		t.Fatal(err)
	}
	trie := mustTrie(t, append(list.Words(), "ÉTÉ", "ÇA", "RÉSUMÉ", "SEÑOR", "NAÏVE"))
	tiles := strings.Fields("A A E E E I I O U S S T T R R N L D C P M G H . Q TH É")
	rng := rand.New(rand.NewPCG(7, 8))
	var boards []solver.Board
	for _, shape := range [][2]int{{4, 4}, {4, 8}, {6, 6}, {8, 8}, {10, 10}, {2, 70}, {50, 3}, {14, 15}} {
		for wildcards := range 3 {
			cells := make([]string, shape[0]*shape[1])
			for i := range cells {
				cells[i] = tiles[rng.IntN(len(tiles))]
			}
			for range wildcards {
				cells[rng.IntN(len(cells))] = solver.Wildcard
			}
			board, err := solver.NewBoard(shape[1], cells)
			if err != nil {
				t.Fatal(err)
			}
			boards = append(boards, board)
		}
	}
	rules := solver.Boggle()
	rules.Q = solver.QIsEither
	eachKernel(t, func(t *testing.T, kernel *frontier.Kernel) {
		s := mustSolver(t, trie, rules, solver.WithKernel(kernel))
		for _, board := range boards {
			want, err := s.SolveDepthFirst(t.Context(), board)
			if err != nil {
				t.Fatal(err)
			}
			if !s.FitsFrontier(board) {
				t.Errorf("the frontier search declined %v", board)
			}
			checkSolve(t, s, board, want)
		}
	})
}

func TestEnvironmentChoosesTheKernel(t *testing.T) {
	eachKernel(t, func(t *testing.T, kernel *frontier.Kernel) {
		t.Setenv("BOGGLEDB_KERNEL", kernel.Name)
		if got := solver.Kernel(); got != kernel.Name {
			t.Errorf("Kernel() = %q", got)
		}
	})
}

func TestFastestKernelIsTheDefault(t *testing.T) {
	for _, name := range []string{"", "no such kernel"} {
		t.Setenv("BOGGLEDB_KERNEL", name)
		if got, want := solver.Kernel(), supportedKernels()[0].Name; got != want {
			t.Errorf("with %q, Kernel() = %q, want %q", name, got, want)
		}
	}
}
