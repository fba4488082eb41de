package generate_test

import (
	"strings"
	"testing"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// fewWords is short enough for brute force, and shares its letters so that boards are rich. The
// pinned boards depend on it.
var fewWords = strings.Fields(`
	A AN AT IN IS IT QI ANT ARE ART ATE EAR EAT ERA NET NIT NUT QAT RAN RAT RUN SAT SEA SET SIN SIT
	SUN TAN TAR TEA TEN THE TIE TIN USE ANTS EARN EAST HAIR HEAR HEAT HINT NEAR NEAT NEST QUIT RAIN
	RATE RATS REST RISE SEAT SEEN SENT STAR TEAR TEEN THAN THEN THIN TREE TRUE UNIT EARTH HEART QUEST
	QUIET QUITE RAISE SAINT SHARE SHINE STAIR STARE THERE TRAIN EITHER HUNTER NATURE SQUARE STRAIN
	STREET EASTERN REQUEST ANTIQUES HAIRNETS CHARITABLENESSES`)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func trieOf(words ...string) *solver.Trie { return must(solver.NewTrie(words)) }

func solverOf(words []string, rules solver.Rules, options ...solver.Option) *solver.Solver {
	return must(solver.New(must(solver.NewTrie(words, rules.Digraphs)), rules, options...))
}

func boxed(name string) generate.Tiles {
	dice, _ := generate.DiceNamed(name)
	return generate.Tiles{Dice: &dice}
}

func templated(template string) generate.Tiles {
	return generate.Tiles{Template: must(solver.ParseBoard(template))}
}

// diceOf takes a die an argument, with spaces between its faces.
func diceOf(dice ...string) *generate.Dice {
	set := &generate.Dice{}
	for _, die := range dice {
		set.Faces = append(set.Faces, strings.Fields(die))
	}
	return set
}

// collect returns the boards that came before any error.
func collect(
	t *testing.T, s *solver.Solver, brief generate.Brief, opts generate.Options,
) ([]solver.Board, error) {
	var boards []solver.Board
	for board, err := range generate.Boards(t.Context(), s, brief, opts) {
		if err != nil {
			return boards, err
		}
		boards = append(boards, board)
	}
	return boards, nil
}

func mustCollect(
	t *testing.T, s *solver.Solver, brief generate.Brief, opts generate.Options,
) []solver.Board {
	t.Helper()
	boards, err := collect(t, s, brief, opts)
	if err != nil || len(boards) != max(opts.Count, 1) {
		t.Fatalf("got %d boards of %d, and the error %v", len(boards), opts.Count, err)
	}
	return boards
}
