package db

// Judging one word. Package play decides; this file gives it a dictionary, and turns its verdict
// into a Play or a Refusal.

import (
	"cmp"
	"context"
	"fmt"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A Play is a word that counts on a board.
type Play struct {
	Word   string // as the dictionary spells it
	Path   solver.Path
	Points int // on that path
}

// A Refusal is the error for a word that does not count. By its reason it also matches
// [ErrNotAWord], [ErrNotInDictionary] or a [*solver.NoPathError].
type Refusal struct {
	// Word is in the dictionary's spelling. For a path that spells no word, it is the path's tiles.
	Word string
	// Reason is the first that applies of [solver.NotAWord], [solver.NotInDictionary], and the
	// board's reasons. A fault in a dragged path's cells comes before them all.
	Reason solver.Reason
	// HasPath is true if the word can be traced on the board, though it does not count.
	HasPath bool

	typed string
	fault *solver.NoPathError
}

var errNotLetters = fmt.Errorf("%w: a word is 1 to %d letters and nothing else",
	ErrNotAWord, solver.MaxWordLength)

// Error gives the reason. Only text that is no word is quoted, as its fault may be hard to see.
func (r *Refusal) Error() string {
	if r.Reason == solver.NotAWord {
		return fmt.Sprintf("%.40q is %v", cmp.Or(r.typed, r.Word), r.Unwrap())
	}
	return r.Unwrap().Error()
}

// Unwrap returns the reason alone, as the command and the API word it.
func (r *Refusal) Unwrap() error {
	switch {
	case r.Reason == solver.NotAWord:
		return errNotLetters
	case r.Reason == solver.NotInDictionary:
		return ErrNotInDictionary
	case r.fault == nil:
		return &solver.NoPathError{Word: r.Word, Reason: r.Reason}
	}
	return r.fault
}

func newRefusal(v play.Verdict) *Refusal {
	return &Refusal{Word: v.Word, Reason: v.Reason, HasPath: v.HasPath, typed: v.Typed, fault: v.Fault}
}

func playOrRefusal(v play.Verdict, err error) (Play, error) {
	switch {
	case err != nil:
		return Play{}, err
	case v.Reason != 0:
		return Play{}, newRefusal(v)
	}
	return Play{Word: v.Word, Path: v.Path, Points: v.Points}, nil
}

// Check judges a player's word, and gives its best path. The text may be in any case, and have
// spaces around it. A word that does not count is a [*Refusal]; any other error is not the player's
// fault.
func (g *Game) Check(ctx context.Context, board solver.Board, text string) (Play, error) {
	judge, err := g.judge(board)
	if err != nil {
		return Play{}, err
	}
	return playOrRefusal(judge.Word(ctx, text))
}

// CheckPath is [Game.Check] for a path that a player has dragged. It gives the points of that path,
// which need not be the word's best.
//
// The text is the word that the player means, and may be empty. A path through a wildcard, or
// through a Q that may be either, then stands for the dictionary's word that is worth the most, and
// the first in code-point order among equals.
func (g *Game) CheckPath(
	ctx context.Context, board solver.Board, path solver.Path, text string,
) (Play, error) {
	judge, err := g.judge(board)
	if err != nil {
		return Play{}, err
	}
	return playOrRefusal(judge.Path(ctx, path, text))
}

// Trace is [Game.Check] for a stored solve. It loads no dictionary.
func (s *Store) Trace(ctx context.Context, solve Solve, text string) (Play, error) {
	d, err := s.Dictionary(ctx, solve.Dictionary)
	if err != nil {
		return Play{}, err
	}
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return Play{}, err
	}
	judge, err := play.NewJudge(solve.Board, rules, s.storedDictionary(d))
	if err != nil {
		return Play{}, err
	}
	return playOrRefusal(judge.Word(ctx, text))
}

// NewChecker returns [Game.Check] for many words on one board, which it prepares only once. It needs
// no store, and if words is nil no dictionary: any word with a path then counts. One goroutine at a
// time may call the function.
func NewChecker(
	board solver.Board, rules solver.Rules, spelling importer.Spelling, words *solver.Trie,
) (func(ctx context.Context, text string) (Play, error), error) {
	rules, err := rulesFor(rules, spelling)
	if err != nil {
		return nil, err
	}
	board, err = spelling.Board(board)
	if err != nil {
		return nil, err
	}
	judge, err := play.NewJudge(board, rules, loadedDictionary(spelling, words))
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, text string) (Play, error) {
		return playOrRefusal(judge.Word(ctx, text))
	}, nil
}

func (g *Game) judge(board solver.Board) (*play.Judge, error) {
	board, err := g.spell(board)
	if err != nil {
		return nil, err
	}
	return play.NewJudge(board, g.rules, loadedDictionary(g.dictionary.Options.Spelling, g.solver.Trie()))
}

func loadedDictionary(spelling importer.Spelling, words *solver.Trie) play.Dictionary {
	return play.Dictionary{
		Spelling: spelling,
		Has: func(_ context.Context, word string) (bool, error) {
			return words == nil || words.Contains(word), nil
		},
		Trie: func() (*solver.Trie, error) { return words, nil },
	}
}

// storedDictionary looks each word up in the file. It has no trie.
func (s *Store) storedDictionary(d Dictionary) play.Dictionary {
	return play.Dictionary{
		Spelling: d.Options.Spelling,
		Has: func(ctx context.Context, word string) (bool, error) {
			_, present, err := s.entry(ctx, d, word)
			return present, err
		},
	}
}
