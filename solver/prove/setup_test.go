package prove_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove"
)

// TestMain fixes the seed, so that the properties try the same cases in every run, and keeps them
// quick. For a longer run, pass -rapid.checks and -rapid.seed.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "40") != nil {
		panic("rapid's flags have changed")
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSolver(words []string, rules solver.Rules, jobs int) *solver.Solver {
	return must(solver.New(must(solver.NewTrie(words, rules.Digraphs)), rules, solver.WithJobs(jobs)))
}

func newProver(s *solver.Solver, q prove.Question, j journal.Journal) *prove.Prover {
	prover := must(prove.New(s, q))
	journal.Attach(prover, j)
	return prover
}

// everyBoard scores every board over the list's letters, and returns one of each set of mirror
// images, best first. The solver's own tests hold its scores to a search that prunes nothing.
func everyBoard(s *solver.Solver, q prove.Question) (all []generate.Found) {
	var letters []string
	for word := range s.Trie().Words() {
		for letter := range s.Rules().Digraphs.Letters(word) {
			letters = append(letters, s.Rules().Played(must(solver.NewBoard(1, []string{letter}))).At(solver.Cell{}))
		}
	}
	slices.Sort(letters)
	letters = slices.Compact(letters)
	var fill func(tiles []string)
	fill = func(tiles []string) {
		if len(tiles) < q.Rows*q.Cols {
			for _, letter := range letters {
				fill(append(tiles, letter))
			}
			return
		}
		board := must(solver.NewBoard(q.Cols, tiles))
		for _, image := range board.Symmetries() {
			if image.Rows() == q.Rows && image.String() < board.String() {
				return
			}
		}
		result := must(s.Score(context.Background(), board))
		all = append(all, generate.Found{Board: board, Result: result})
	}
	fill(nil)
	sortBestFirst(q, all)
	return all
}

func sortBestFirst(q prove.Question, boards []generate.Found) {
	slices.SortFunc(boards, func(a, b generate.Found) int {
		return cmp.Or(q.Value(b.Result)-q.Value(a.Result),
			cmp.Compare(a.Board.String(), b.Board.String()))
	})
}

// reaching returns the start of a sorted list, as far as its boards reach a threshold.
func reaching(q prove.Question, bestFirst []generate.Found, threshold int) []generate.Found {
	end := 0
	for end < len(bestFirst) && q.Value(bestFirst[end].Result) >= threshold {
		end++
	}
	return bestFirst[:end]
}

func checkBoards(t interface{ Fatalf(string, ...any) }, got, want []generate.Found) {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got %d boards, want %d:\n%.1000s\n%.1000s",
			len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
}

// A memoryJournal keeps the classes of one question, by threshold.
type memoryJournal struct {
	journal.None
	classes map[int][]journal.Class
	last    journal.Proof
	// beforeSave, if set, can make a save fail.
	beforeSave func() error
}

func newJournal() *memoryJournal { return &memoryJournal{classes: map[int][]journal.Class{}} }

func (j *memoryJournal) Load(_ context.Context, proof journal.Proof) iter.Seq2[journal.Class, error] {
	return func(yield func(journal.Class, error) bool) {
		for _, class := range j.classes[proof.Threshold] {
			if !yield(class, nil) {
				return
			}
		}
	}
}

func (j *memoryJournal) Save(_ context.Context, proof journal.Proof, finished []journal.Class) error {
	if j.beforeSave != nil {
		if err := j.beforeSave(); err != nil {
			return err
		}
	}
	j.classes[proof.Threshold] = append(j.classes[proof.Threshold], finished...)
	j.last = proof
	return nil
}

func (j *memoryJournal) Resume(_ context.Context, proof journal.Proof) (journal.Proof, error) {
	proof.Threshold, proof.Witness = j.last.Threshold, j.last.Witness
	return proof, nil
}
