package prove_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/prove"
)

var (
	teaWords = strings.Fields(
		"ate eat tea sea set sat east eats seat teas rate tear rest star stare tears")
	twoBy3 = prove.Question{Rows: 2, Cols: 3}
)

func TestAStoppedProofResumes(t *testing.T) {
	s := newSolver(teaWords, solver.Boggle(), 2)
	want := reaching(twoBy3, everyBoard(s, twoBy3), 12)
	errFull := errors.New("the disk is full")
	kept := newJournal()
	prover := newProver(s, twoBy3, kept)
	must(prover.AtLeast(t.Context(), 12, prove.Shard{Number: 2, Count: 3}, prove.Options{}))

	// The disk fills once the search is under way.
	kept.beforeSave = func() error {
		kept.beforeSave = func() error { return errFull }
		return nil
	}
	stopped, err := prover.AtLeast(t.Context(), 12, prove.Shard{}, prove.Options{})
	if !errors.Is(err, errFull) || stopped.Proven() || stopped.Searched != len(kept.classes[12]) {
		t.Fatalf("got %v, with %d classes searched and %d saved",
			err, stopped.Searched, len(kept.classes[12]))
	}

	kept.beforeSave = nil
	var last prove.Progress
	options := prove.Options{OnProgress: func(p prove.Progress) { last = p }}
	outcome := must(prover.AtLeast(t.Context(), 12, prove.Shard{}, options))
	checkBoards(t, outcome.Boards, want)
	if saved := len(kept.classes[12]); saved != outcome.Classes || last.Searched != saved {
		t.Errorf("of %d classes, %d were saved and %d reported", outcome.Classes, saved, last.Searched)
	}
}

func TestAJournalThatTakesNoWritesStopsTheSearchAtOnce(t *testing.T) {
	errReadOnly := errors.New("read-only")
	kept := newJournal()
	kept.beforeSave = func() error { return errReadOnly }
	prover := newProver(newSolver(teaWords, solver.Boggle(), 1), twoBy3, kept)
	_, err := prover.AtLeast(t.Context(), 12, prove.Shard{}, prove.Options{
		OnProgress: func(prove.Progress) { t.Error("the search started") },
	})
	if !errors.Is(err, errReadOnly) {
		t.Errorf("got %v", err)
	}
}

func TestACancelledProofIsNotProven(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	prover := must(prove.New(newSolver(teaWords, solver.Boggle(), 2), twoBy3))
	outcome, err := prover.AtLeast(ctx, 12, prove.Shard{}, prove.Options{})
	if !errors.Is(err, context.Canceled) || outcome.Searched != 0 || outcome.Proven() {
		t.Errorf("got %v, with %d classes searched", err, outcome.Searched)
	}
}

func TestBestGuessesItsThreshold(t *testing.T) {
	s := newSolver(teaWords, solver.Boggle(), 2)
	all := everyBoard(s, twoBy3)
	outcome := must(must(prove.New(s, twoBy3)).Best(t.Context(), prove.Options{}))
	checkBoards(t, outcome.Boards, reaching(twoBy3, all, all[0].Result.Score))
}

func TestBestOfBoardsWithNoWordIsOneOfThem(t *testing.T) {
	prover := must(prove.New(newSolver([]string{"toolong"}, solver.Boggle(), 2), twoBy3))
	outcome := must(prover.Best(t.Context(), prove.Options{}))
	if !outcome.Proven() || len(outcome.Boards) != 1 || outcome.Boards[0].Result.Score != 0 {
		t.Errorf("got %+v", outcome)
	}
}

// manyTies returns a prover for which about 300,000 boards tie for first. Only AB fits, and the
// long word brings 40 more letters with which to fill the other three cells.
func manyTies() *prove.Prover {
	rules := solver.Contest()
	rules.Points = solver.Points{{From: 1, Points: 1}}
	s := newSolver([]string{"ab", "defghijklmnoprstuvwxyzабвгдежзиклмнопрст"}, rules, 2)
	return newProver(s, prove.Question{Rows: 1, Cols: 5}, newJournal())
}

func TestTooManyBoards(t *testing.T) {
	outcome, err := manyTies().AtLeast(t.Context(), 1, prove.Shard{}, prove.Options{})
	if !errors.Is(err, prove.ErrTooManyBoards) || outcome.Proven() {
		t.Errorf("got %v, with %d of %d classes searched", err, outcome.Searched, outcome.Classes)
	}
}

func TestBestGivesOneBoardOfTooManyTies(t *testing.T) {
	outcome := must(manyTies().Best(t.Context(), prove.Options{}))
	if !outcome.Proven() || len(outcome.Boards) != 1 || outcome.Threshold != 2 {
		t.Fatalf("got %d boards at a threshold of %d", len(outcome.Boards), outcome.Threshold)
	}
	if score := outcome.Boards[0].Result.Score; score != 1 {
		t.Errorf("the best board scores %d, want 1", score)
	}
}

func TestSampleLeavesTheJournalAlone(t *testing.T) {
	kept := newJournal()
	prover := newProver(newSolver(teaWords, solver.Boggle(), 2), twoBy3, kept)
	estimate := must(prover.AtLeast(t.Context(), 12, prove.Shard{}, prove.Options{Sample: 5}))
	if estimate.Searched != 5 || estimate.Proven() || len(kept.classes) > 0 {
		t.Errorf("got %+v, and the journal has %d proofs", estimate, len(kept.classes))
	}
}

func TestAWrongJournalIsRefused(t *testing.T) {
	for name, class := range map[string]journal.Class{
		"no such class":  {Index: 1 << 20},
		"too low":        {Boards: []string{"AAA/AAA"}},
		"another shape":  {Boards: []string{"STA/ERE/TAS"}},
		"no board there": {Boards: []string{""}},
	} {
		kept := newJournal()
		kept.classes[3] = []journal.Class{class}
		prover := newProver(newSolver(teaWords, solver.Boggle(), 1), twoBy3, kept)
		_, err := prover.AtLeast(t.Context(), 3, prove.Shard{}, prove.Options{})
		if !errors.Is(err, prove.ErrBadJournal) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	withValues := solver.Boggle()
	withValues.LetterValues = map[string]int{"A": 1}
	for _, c := range []struct {
		reason   string
		words    []string
		rules    solver.Rules
		question prove.Question
	}{
		{"reuse a cell", teaWords, must(solver.ParseRules("algospot")), twoBy3},
		{"letter values", teaWords, withValues, twoBy3},
		{"limit of 16 cells", teaWords, solver.Boggle(), prove.Question{Rows: 3, Cols: 6}},
		{"no cells", teaWords, solver.Boggle(), prove.Question{}},
		{"not a goal", teaWords, solver.Boggle(), prove.Question{Rows: 2, Cols: 2, Goal: 7}},
		{"empty", nil, solver.Boggle(), twoBy3},
	} {
		_, err := prove.New(newSolver(c.words, c.rules, 1), c.question)
		if err == nil || !strings.HasPrefix(err.Error(), "no proof is possible: ") || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("got %v, want %q", err, c.reason)
		}
	}
}

func TestTooLittleMemory(t *testing.T) {
	prover := must(prove.New(newSolver(teaWords, solver.Boggle(), 1), twoBy3))
	for _, options := range []prove.Options{{Memory: 1000}, {MemoryInUse: 2 << 30}} {
		_, err := prover.AtLeast(t.Context(), 12, prove.Shard{}, options)
		if !errors.Is(err, prove.ErrTooLittleMemory) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}
