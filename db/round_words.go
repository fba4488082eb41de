package db

// Taking a word of an open round: it is judged on the caller's goroutine, and then stored together
// with the others that are waiting.

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A Submission is the answer to one word of an open round.
type Submission struct {
	Play             // as [Game.Check] gives it; if the word is refused, only its Word
	Refusal *Refusal // nil if the word counts
	Repeat  bool     // the player had sent the word before
	// Kept is false only for a refusal that is not stored: that of a dragged path and not of its word,
	// text of more than 100 characters, or a player's rejected words after the first 200.
	Kept  bool
	Score int // the player's, before any word is cancelled
	// Hints and Left, which is by length, count the words that the player has yet to find.
	Hints generate.Hints
	Left  map[int]int
}

// SubmitWord judges a player's word, or path, or both, as [Game.Check] and [Game.CheckPath] do. It
// returns once the word is on disk. A word that does not count is an answer, not an error.
//
// A word counts once, for the best of the paths that it was sent with; a typed word has its best
// path. Repeating a call gives its answer again, even once the round is over.
func (s *Store) SubmitWord(
	ctx context.Context, code, key, word string, path solver.Path,
) (Submission, error) {
	puzzle, err := s.puzzle(ctx, code)
	if err != nil {
		return Submission{}, err
	}
	searchCtx, cancel := context.WithTimeoutCause(ctx, searchLimit, solver.ErrTimeout)
	defer cancel()
	verdict, err := puzzle.Judge(searchCtx, word, path)
	if err != nil {
		return Submission{}, err
	}
	answer := Submission{Play: Play{Word: verdict.Word, Path: verdict.Path, Points: verdict.Points}}
	if verdict.Reason != 0 {
		answer.Refusal = newRefusal(verdict)
	}
	queued := &queuedWord{code: code, keyHash: play.HashKey(code, key), done: make(chan struct{})}
	queued.entry, queued.isEntry = entryFor(puzzle, verdict)
	if err := s.commitWord(ctx, queued); err != nil {
		return Submission{}, err
	}
	hints := puzzle.Hints(queued.found)
	answer.Repeat, answer.Kept, answer.Score = queued.repeat, queued.kept, queued.score
	answer.Hints, answer.Left = hints.Hints, hints.Left
	return answer, nil
}

// entryFor returns the row that a verdict adds to a player's list, if it adds one.
func entryFor(puzzle *play.Puzzle, v play.Verdict) (roundEntry, bool) {
	i, onBoard := puzzle.Index(v.Word)
	if v.Reason == 0 {
		entry := roundEntry{word: v.Word, index: i, points: v.Points}
		if v.Points < puzzle.WordPoints(i, puzzle.Rules) {
			entry.path = pathJSON(v.Path)
		}
		return entry, true
	}
	blamesPath := onBoard || v.Fault != nil && (v.Fault.Step > 0 || v.Reason == solver.OtherWord)
	keep := !blamesPath && v.Word != "" && play.CheckText(v.Word, play.MaxName) == nil
	return roundEntry{word: v.Word, reason: newRefusal(v).Unwrap().Error()}, keep
}

// A wordQueue holds the words that wait to be stored. One caller at a time stores them all as one
// write of a shared commit. A write for each would copy five pages for its savepoint, and change the
// same counts over and over, which held the write lock half as long again.
type wordQueue struct {
	turn    chan struct{} // full while a caller is storing
	mu      sync.Mutex
	waiting []*queuedWord
}

type queuedWord struct {
	code    string
	keyHash []byte
	entry   roundEntry
	isEntry bool // false if there is nothing to store

	outcome
	done chan struct{} // closed once the outcome is final
}

// An outcome is what became of a word, and how its player then stood.
type outcome struct {
	err          error
	repeat, kept bool
	score        int
	found        play.WordSet
}

// commitWord returns once the word is on disk, or is known not to be.
func (s *Store) commitWord(ctx context.Context, own *queuedWord) error {
	// The wait for a turn counts as a wait for the lock, or each caller would wait its own minute.
	ctx, cancel := context.WithTimeoutCause(ctx, sqlite.Patience, ErrBusy)
	defer cancel()
	q := s.words
	q.mu.Lock()
	q.waiting = append(q.waiting, own)
	q.mu.Unlock()
	var err error
	select {
	case <-own.done:
		return own.err
	case <-ctx.Done():
		err = ctx.Err()
	case q.turn <- struct{}{}:
		if q.has(own) {
			err = s.commitWaitingWords(ctx)
		}
		<-q.turn
	}
	if !q.withdraw(own) {
		<-own.done // It is in a transaction, so the caller has to be told how that ends.
		return own.err
	}
	if errors.Is(context.Cause(ctx), ErrBusy) {
		return s.file.Named(ErrBusy)
	}
	return err
}

// commitWaitingWords leaves the words in the queue if it cannot get the write lock.
func (s *Store) commitWaitingWords(caller context.Context) error {
	// Once it has taken the words of others, the write must not end with its caller.
	ctx, cancel := context.WithCancel(context.WithoutCancel(caller))
	defer cancel()
	detach := sync.OnceValue(context.AfterFunc(caller, cancel))

	var taken []*queuedWord
	err := s.shareCommit(ctx, func(r *recorder) error {
		if !detach() {
			return caller.Err()
		}
		// Words may arrive faster than they are stored, and those taken are waiting.
		const mostTaken = 1024
		for stored := 0; stored < max(len(taken), mostTaken); stored = len(taken) {
			if taken = append(taken, s.words.takeAll()...); len(taken) == stored {
				break
			}
			if err := storeWords(ctx, r.tx, taken[stored:]); err != nil {
				return err
			}
		}
		return nil
	})
	for _, word := range taken {
		if err != nil {
			word.err = err
		}
		close(word.done)
	}
	if errors.Is(err, context.Canceled) {
		return caller.Err()
	}
	return err
}

// storeWords sets the outcome of each word, and fails only if SQL does.
func storeWords(ctx context.Context, tx *sqlite.Tx, words []*queuedWord) error {
	byCode := map[string][]*queuedWord{}
	for _, word := range words {
		byCode[word.code] = append(byCode[word.code], word)
		word.err = errNoCode // until its round is found
	}
	for code, words := range byCode {
		err := writeRound(ctx, tx, code, func(ctx context.Context, w *roundWriter) error {
			for _, word := range words {
				e, err := w.entrant(ctx, word.keyHash)
				if err != nil {
					return err
				}
				if err := e.submit(ctx, word); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errNoCode) {
			return err
		}
	}
	return nil
}

func (q *wordQueue) takeAll() []*queuedWord {
	q.mu.Lock()
	defer q.mu.Unlock()
	all := q.waiting
	q.waiting = nil
	return all
}

func (q *wordQueue) has(word *queuedWord) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.Contains(q.waiting, word)
}

// withdraw takes a word out of the queue, and reports whether it was still there.
func (q *wordQueue) withdraw(word *queuedWord) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, word)
	if i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
	return i >= 0
}
