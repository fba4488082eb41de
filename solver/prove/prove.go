// Package prove finds the best boards of a size, and proves that there are no others. A
// [solver.Solver] and a [Question] go in, and an [Outcome] comes out, with boards that the solver
// has scored.
//
// [New] cuts all boards into classes. [Prover.AtLeast] searches each class by branch and bound for
// the boards that reach a threshold, and [Prover.Best] chooses the threshold itself. A prover from
// Game.Prover, in package db, stores the classes that it finishes, so that a proof can resume or be
// shared among machines.
//
// The bound is that of Dan Vanderkam, "A Computational Proof of the Highest-Scoring Boggle Board",
// arXiv:2507.02117.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove/internal/classes"
)

var (
	// ErrTooLittleMemory is returned if [Options.Memory] leaves no room to search.
	ErrTooLittleMemory = errors.New("too little memory is allowed")
	// ErrTooManyBoards is returned if more than 100,000 boards reach the threshold.
	ErrTooManyBoards = errors.New("too many boards")
	// ErrBadJournal is returned if the stored progress holds what no search could have saved.
	ErrBadJournal = errors.New("the proof's stored progress is wrong")
)

func unsupported(format string, args ...any) error {
	return fmt.Errorf("no proof is possible: "+format, args...)
}

// A Question says which boards are compared, and by what. A board is any choice of the word list's
// letters, digraphs among them, with Q as the rules say. It may have up to 16 cells.
type Question struct {
	Rows, Cols int
	Goal       generate.Goal
}

// Value returns how much of the goal a result has: its score, or its number of words.
func (q Question) Value(result solver.Result) int {
	if q.Goal == generate.Words {
		return result.Count
	}
	return result.Score
}

// Check reports why the question cannot be proven under some rules, if it cannot.
func (q Question) Check(rules solver.Rules) error {
	switch {
	case q.Rows < 1 || q.Cols < 1:
		return unsupported("a %dx%d board has no cells", q.Rows, q.Cols)
	case q.Rows > classes.MaxCells/q.Cols:
		return unsupported("a %dx%d board is past the limit of %d cells",
			q.Rows, q.Cols, classes.MaxCells)
	case q.Goal != generate.Score && q.Goal != generate.Words:
		return unsupported("%v is not a goal", q.Goal)
	case rules.Reuse:
		return unsupported("the rules %s let a path reuse a cell, "+
			"and the bound needs each word to use a cell once", rules)
	case rules.HasLetterValues():
		return unsupported("the rules %s have letter values, "+
			"and the bound needs a word's points to follow from its length", rules)
	}
	return nil
}

// Options adjust how a search runs.
type Options struct {
	// Memory is how many bytes all cores together may use; 0 is 2 GiB. About 60 MiB of it are kept
	// for the boards found. A class that does not fit is split, which takes longer.
	Memory int64
	// MemoryInUse is how much of Memory is taken before the search starts, as by the word list. With
	// it, Memory can stand for a whole process.
	MemoryInUse int64
	// OnProgress, if set, is called as the search starts and as classes finish. Calls never overlap.
	OnProgress func(Progress)
	// OnOtherProof, if set, is told before any search of the stored progress that does not count:
	// that of each other proof for boards of this size, the most alike first. A difference reads
	// like "the rules boggle, not contest".
	OnOtherProof func(searched, classes int, differences []string)
	// Sample, unless it is 0, is a number of classes to draw at random and search in place of all,
	// to estimate the time for a proof. A sample neither reads nor stores progress.
	Sample int
}

// Progress is how far a search has got.
type Progress struct {
	Threshold int
	// Searched of the Wanted classes are finished, counting those that were stored.
	Searched, Wanted int
	// SecondsLeft is an estimate from the pace so far, and 0 until there is one. It may well be too
	// long for a [time.Duration].
	SecondsLeft float64
}

// An Outcome is what a search found. It is meaningful beside an error too.
type Outcome struct {
	Threshold int
	// Boards are those of the searched classes, best first, with one for each set of mirror images.
	Boards []generate.Found
	// Searched of all Classes are finished, counting those that were stored. A shard counts only its
	// own.
	Searched, Classes int
	// CoreSeconds is a sample's estimate of the time that all classes would take on one core. Only on
	// Linux does it leave out the time spent waiting for a core. StandardError is its uncertainty,
	// and 0 for a sample of one.
	CoreSeconds, StandardError float64
}

// Proven reports whether every class has been searched, so that no board is missing.
func (o Outcome) Proven() bool { return o.Classes > 0 && o.Searched == o.Classes }

// A Shard is one of Count equal shares of a proof's classes, numbered from 1. The zero Shard is the
// whole proof.
type Shard struct{ Number, Count int }

var wholeProof = Shard{Number: 1, Count: 1}

// UnmarshalText reads the form "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	numberText, countText, _ := strings.Cut(string(text), "/")
	number, numberErr := strconv.Atoi(numberText)
	count, countErr := strconv.Atoi(countText)
	if numberErr != nil || countErr != nil {
		return fmt.Errorf("%q is not a shard such as 2/8", text)
	}
	*s = Shard{Number: number, Count: count}
	return s.validate()
}

func (s Shard) validate() error {
	if s.Number < 1 || s.Number > s.Count {
		return fmt.Errorf("there is no shard %d/%d: they are numbered from 1 to their count",
			s.Number, s.Count)
	}
	return nil
}

func (s Shard) has(class int) bool { return class%s.Count == s.Number-1 }

// AtLeast finds every board of a shard's classes that reaches a threshold. It searches only the
// classes that are not stored. Unless it returns an error, it has finished them all.
func (p *Prover) AtLeast(
	ctx context.Context, threshold int, shard Shard, options Options,
) (Outcome, error) {
	shard = cmp.Or(shard, wholeProof)
	if err := shard.validate(); err != nil {
		return Outcome{}, err
	}
	switch {
	case threshold < 0:
		return Outcome{}, fmt.Errorf("the threshold is %d, but cannot be negative", threshold)
	case options.Sample < 0:
		return Outcome{}, fmt.Errorf("a sample needs at least 1 class, not %d", options.Sample)
	case options.Sample > 0 && shard != wholeProof:
		return Outcome{}, errors.New("a sample draws from all classes, and so takes no shard")
	case options.Sample > 0:
		return p.newRun(p.proofAt(threshold), journal.None{}, options).sample(ctx)
	}
	return p.newRun(p.proofAt(threshold), p.journal, options).resume(ctx, shard)
}

// Best finds the best board, with all that tie with it. It takes its threshold from an earlier
// search that is stored, or else from a short [generate.Optimize].
//
// If more than 100,000 tie, it proves that none does better, and returns one of them. The outcome's
// threshold is then 1 above that board's value.
func (p *Prover) Best(ctx context.Context, options Options) (Outcome, error) {
	if options.Sample != 0 {
		guess, err := p.guess(ctx)
		if err != nil {
			return Outcome{}, err
		}
		return p.AtLeast(ctx, p.question.Value(guess.Result), wholeProof, options)
	}
	proof, witness, err := p.startBest(ctx, &options)
	if err != nil {
		return Outcome{}, err
	}
	for {
		r := p.newRun(proof, p.journal, options)
		outcome, err := r.resume(ctx, wholeProof)
		if !errors.Is(err, ErrTooManyBoards) {
			outcome.Boards = p.bestOf(outcome.Boards, witness)
			return outcome, err
		}
		witness, options.OnOtherProof = r.limit.best, nil
		proof.Threshold = max(p.question.Value(witness.Result), proof.Threshold+1)
		proof.Witness = witness.Board.String()
	}
}

// startBest returns a proof whose end settles the best board, and its witness as scored. If it has
// to look for one, it first tells of other proofs, and clears the option so that this is done once.
func (p *Prover) startBest(
	ctx context.Context, options *Options,
) (proof journal.Proof, witness generate.Found, err error) {
	proof, err = p.journal.Resume(ctx, p.proofAt(journal.NoThreshold))
	if err != nil {
		return proof, witness, err
	}
	if proof.Witness != "" {
		witness, err = p.rescore(ctx, proof.Witness, proof.Threshold-1)
		return proof, witness, err
	}
	if err := p.tellOfOthers(ctx, proof, *options); err != nil {
		return proof, witness, err
	}
	options.OnOtherProof = nil
	witness, err = p.guess(ctx)
	// Every board reaches 0, and there is no use in listing them.
	proof.Threshold, proof.Witness = max(p.question.Value(witness.Result), 1), witness.Board.String()
	return proof, witness, err
}

func (p *Prover) tellOfOthers(ctx context.Context, proof journal.Proof, options Options) error {
	if options.OnOtherProof == nil {
		return nil
	}
	others, err := p.journal.Others(ctx, proof)
	for _, other := range others {
		options.OnOtherProof(other.Searched, other.Classes, other.Differences)
	}
	return err
}

// bestOf returns the boards that tie for first, or the witness if none is as good.
func (p *Prover) bestOf(bestFirst []generate.Found, witness generate.Found) []generate.Found {
	value := p.question.Value
	if len(bestFirst) == 0 || value(bestFirst[0].Result) < value(witness.Result) {
		return []generate.Found{witness}
	}
	best := value(bestFirst[0].Result)
	return slices.DeleteFunc(bestFirst, func(f generate.Found) bool { return value(f.Result) < best })
}

// guess returns a good board from a short [generate.Optimize], as a threshold to start from. It
// stops once it has gone without a better board for a time that grows with the number of classes,
// up to half a minute.
func (p *Prover) guess(ctx context.Context) (generate.Found, error) {
	const perClass, shortest, longest = 10 * time.Millisecond, 50 * time.Millisecond, 30 * time.Second
	patience := min(max(time.Duration(p.cut.Len())*perClass, shortest), longest)
	optimizing, stop := context.WithCancel(ctx)
	defer stop()
	// The wait starts with the first board, since a long word list takes seconds to get that far.
	timer := time.AfterFunc(math.MaxInt64, stop)
	defer timer.Stop()
	found, err := generate.Optimize(optimizing, p.solver, generate.Search{
		Tiles:  generate.Tiles{Rows: p.question.Rows, Cols: p.question.Cols},
		Goal:   p.question.Goal,
		OnBest: func(generate.Found) { timer.Reset(patience) },
	})
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return generate.Found{}, err
	}
	return found[0], nil
}
