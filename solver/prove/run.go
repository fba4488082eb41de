package prove

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver/generate"
)

// A run is one search of some of a proof's classes. Its goroutine saves and counts what the workers
// finish.
type run struct {
	*Prover
	proof   journal.Proof
	journal journal.Journal
	options Options
	limit   boardLimit

	searched int
	boards   []generate.Found
	// These add up the times of the classes that this run has searched itself.
	seconds, squaredSeconds float64
}

func (p *Prover) newRun(proof journal.Proof, j journal.Journal, options Options) *run {
	return &run{
		Prover: p, proof: proof, journal: j, options: options,
		limit: boardLimit{question: p.question, threshold: proof.Threshold},
	}
}

func (r *run) outcome() Outcome {
	slices.SortFunc(r.boards, func(a, b generate.Found) int {
		return cmp.Or(
			cmp.Compare(r.question.Value(b.Result), r.question.Value(a.Result)),
			cmp.Compare(a.Board.String(), b.Board.String()))
	})
	return Outcome{
		Threshold: r.proof.Threshold, Boards: r.boards, Searched: r.searched, Classes: r.proof.Classes,
	}
}

// resume searches the classes of a shard that the journal lacks.
func (r *run) resume(ctx context.Context, shard Shard) (Outcome, error) {
	missing, err := r.load(ctx, shard)
	if err == nil && len(missing) > 0 {
		err = r.tellOfOthers(ctx, r.proof, r.options)
	}
	if err != nil {
		return r.outcome(), err
	}
	// Neighbouring classes are alike, so in their own order the pace would mislead.
	rand.Shuffle(len(missing), func(i, j int) { missing[i], missing[j] = missing[j], missing[i] })
	err = r.search(ctx, missing)
	return r.outcome(), err
}

// sample searches classes that are drawn at random, and estimates the time for all.
func (r *run) sample(ctx context.Context) (Outcome, error) {
	err := r.search(ctx, rand.Perm(r.cut.Len())[:min(r.options.Sample, r.cut.Len())])
	outcome := r.outcome()
	sampled, all := float64(r.searched), float64(r.cut.Len())
	if sampled > 0 {
		outcome.CoreSeconds = r.seconds / sampled * all
	}
	if sampled > 1 {
		variance := max(r.squaredSeconds-r.seconds*r.seconds/sampled, 0) / (sampled - 1)
		outcome.StandardError = all * math.Sqrt(variance/sampled*(1-sampled/all))
	}
	return outcome, err
}

// load takes in a shard's classes from the journal, and returns those that are missing.
func (r *run) load(ctx context.Context, shard Shard) (missing []int, err error) {
	finished := make([]bool, r.proof.Classes)
	for class, err := range r.journal.Load(ctx, r.proof) {
		if err != nil {
			return nil, err
		}
		if class.Index < 0 || class.Index >= len(finished) {
			return nil, fmt.Errorf("%w: there is no class %d", ErrBadJournal, class.Index)
		}
		if !shard.has(class.Index) || finished[class.Index] {
			continue
		}
		for _, board := range class.Boards {
			found, err := r.rescore(ctx, board, r.proof.Threshold)
			if err != nil {
				return nil, err
			}
			if err := r.limit.count(found); err != nil {
				return nil, err
			}
			r.boards = append(r.boards, found)
		}
		finished[class.Index] = true
		r.searched++
	}
	missing = make([]int, 0, len(finished)/shard.Count+1)
	for index, isFinished := range finished {
		if shard.has(index) && !isFinished {
			missing = append(missing, index)
		}
	}
	return missing, nil
}

// search searches classes on the workers, and saves them as they finish.
func (r *run) search(ctx context.Context, indexes []int) error {
	if len(indexes) == 0 {
		return nil
	}
	workers, room, err := r.shareMemory(min(r.solver.Jobs(), len(indexes)))
	if err != nil {
		return err
	}
	// A class can take minutes. Saving first keeps the witness meanwhile, and shows at once if the
	// journal takes no writes.
	if err := r.journal.Save(ctx, r.proof, nil); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	defer stop()
	results, wait := r.startWorkers(working, indexes, workers, room)
	began, before := time.Now(), r.searched
	report := func() {
		done := r.searched - before
		if r.options.OnProgress != nil {
			r.options.OnProgress(Progress{
				Threshold: r.proof.Threshold, Searched: r.searched, Wanted: before + len(indexes),
				SecondsLeft: secondsLeft(began, done, len(indexes)-done),
			})
		}
	}
	report()
	for first := range results {
		// The classes that finished during one save share the next.
		batch := []classResult{first}
		for range len(results) {
			batch = append(batch, <-results)
		}
		// An interruption should not throw away classes that are finished.
		if err := r.save(context.WithoutCancel(ctx), batch); err != nil {
			stop()
			for range results {
				continue // No worker may be left waiting to hand over a class.
			}
			return err
		}
		report()
	}
	return wait()
}

// secondsLeft estimates the time for the classes that are left from that for those that are done.
func secondsLeft(began time.Time, done, left int) float64 {
	if done == 0 {
		return 0
	}
	return time.Since(began).Seconds() / float64(done) * float64(left)
}

func (r *run) save(ctx context.Context, batch []classResult) error {
	finished := make([]journal.Class, len(batch))
	for i, result := range batch {
		finished[i].Index = result.index
		for _, found := range result.boards {
			finished[i].Boards = append(finished[i].Boards, found.Board.String())
		}
	}
	if err := r.journal.Save(ctx, r.proof, finished); err != nil {
		return err
	}
	for _, result := range batch {
		r.searched++
		r.boards = append(r.boards, result.boards...)
		r.seconds += result.seconds
		r.squaredSeconds += result.seconds * result.seconds
	}
	return nil
}
