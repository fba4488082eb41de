package db

import (
	"context"
	"slices"
	"time"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A Game is a dictionary version in memory, with a set of rules. Load one and keep it: it is safe
// to share between goroutines.
type Game struct {
	store      *Store
	dictionary Dictionary
	solver     *solver.Solver
	rules      solver.Rules
	rulesText  string
	options    []solver.Option
	keepsASCII bool // the dictionary's spelling leaves A to Z as they are
}

// Game loads a dictionary for solving. The rules take on its language: its digraphs, what a bare Q is
// and its Scrabble values, as [solver.Rules.ForLanguage] describes. The game's solver has the result.
func (s *Store) Game(
	ctx context.Context, ref string, rules solver.Rules, options ...solver.Option,
) (*Game, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	trie, err := s.trie(ctx, d)
	if err != nil {
		return nil, err
	}
	return s.newGame(d, trie, rules, options...)
}

func (s *Store) newGame(
	d Dictionary, trie *solver.Trie, rules solver.Rules, options ...solver.Option,
) (*Game, error) {
	rules, err := rulesFor(rules, d.Options.Spelling)
	if err != nil {
		return nil, err
	}
	search, err := solver.New(trie, rules, options...)
	if err != nil {
		return nil, err
	}
	return &Game{
		store: s, dictionary: d, solver: search, rules: search.Rules(), rulesText: rules.String(),
		options: options, keepsASCII: keepsASCII(d.Options.Spelling),
	}, nil
}

// WithRules returns a game with the same dictionary under other rules. The two share their words,
// so it reads nothing and takes little memory. The solver's options are not carried over.
func (g *Game) WithRules(rules solver.Rules, options ...solver.Option) (*Game, error) {
	return g.store.newGame(g.dictionary, g.solver.Trie(), rules, options...)
}

// Dictionary describes the game's version.
func (g *Game) Dictionary() Dictionary { return g.dictionary }

// Solver returns the game's solver, to generate boards. It takes a board's tiles as they are, so
// use [Game.Solve] for a board that may not be in the dictionary's spelling.
func (g *Game) Solver() *solver.Solver { return g.solver }

// BoardOptions returns the options for reading boards with this game's spelling and rules.
func (g *Game) BoardOptions() importer.BoardOptions {
	return importer.BoardOptions{Spelling: g.dictionary.Options.Spelling, Q: g.rules.Q}
}

// ParseBoard reads a board in any of the forms that people write, with the dictionary's spelling.
func (g *Game) ParseBoard(text string) (solver.Board, error) {
	return importer.ParseBoard(text, g.BoardOptions())
}

// A SolveOption asks [Game.Solve] or [Game.Record] for more.
type SolveOption int

const (
	// WithPaths fills in the Paths of the result, from the same search.
	WithPaths SolveOption = iota + 1
	// Once makes [Game.Record] safe to repeat. If the history has the board with this version and
	// these rules, and with the tag if one is given, it records nothing. It returns the earliest such
	// solve, with Repeat set.
	Once
)

// Solve solves a board, in the dictionary's spelling, and records nothing.
func (g *Game) Solve(
	ctx context.Context, board solver.Board, options ...SolveOption,
) (Solve, error) {
	board, err := g.spell(board)
	if err != nil {
		return Solve{}, err
	}
	search := g.solver.Solve
	if slices.Contains(options, WithPaths) {
		search = g.solver.SolvePaths
	}
	// Each search in progress takes over a megabyte, and without the queue 2,000 calls at once took
	// 700 MiB.
	if err := g.store.solving.Acquire(ctx, 1); err != nil {
		return Solve{}, err
	}
	defer g.store.solving.Release(1)
	result, err := search(ctx, board)
	if err != nil {
		return Solve{}, err
	}
	return Solve{
		SolvedAt: now(), Dictionary: g.dictionary.Label, List: g.dictionary.Name, Rules: g.rulesText,
		Board: g.rules.Played(board), Result: result,
	}, nil
}

// Record is [Game.Solve] that commits the result to history. The tag may be empty.
//
// It returns once the solve is on disk. Concurrent calls share a commit, so many goroutines record
// far more than one; a call that fails or is cancelled stores nothing, and harms no other. To limit
// the search but not the wait for the disk, load the game with [solver.WithTimeout].
func (g *Game) Record(
	ctx context.Context, board solver.Board, tag string, options ...SolveOption,
) (Solve, error) {
	b, err := g.solveToRecord(ctx, board, tag, options...)
	if err != nil {
		return Solve{}, err
	}
	err = g.store.shareCommit(ctx, func(r *recorder) error {
		if slices.Contains(options, Once) {
			if err := g.findEarlier(ctx, r, &b.solves[0], tag); err != nil || b.solves[0].Repeat {
				return err
			}
		}
		return r.insert(ctx, b)
	})
	if err != nil {
		return Solve{}, err
	}
	return b.solves[0], nil
}

// RecordTogether solves the boards and commits them all, or none. It searches before it takes the
// write lock, where [Tx.Record] kept other writers waiting for 2 seconds over 50 boards of 32x32.
//
// Check, unless it is nil, sees each solve before any is stored. Its error ends the call.
func (g *Game) RecordTogether(
	ctx context.Context, boards []solver.Board, tag string, check func(Solve) error,
) ([]Solve, error) {
	if err := checkText("tag", tag); err != nil || len(boards) == 0 {
		return nil, err
	}
	b := &batch{game: g, tag: tag}
	for _, board := range boards {
		solve, err := g.Solve(ctx, board)
		if err != nil {
			return nil, err
		}
		added := b.add(solve.Board, &solve.Result)
		b.addRow(added)
		if check != nil {
			if err := check(*added); err != nil {
				return nil, err
			}
		}
	}
	if err := g.store.shareCommit(ctx, func(r *recorder) error { return r.insert(ctx, b) }); err != nil {
		return nil, err
	}
	return b.solves, nil
}

// findEarlier gives a solve the ID, time and tag of the one that it repeats, if there is one. It
// looks inside the transaction, so that two calls at once cannot both find nothing.
func (g *Game) findEarlier(ctx context.Context, r *recorder, solve *Solve, tag string) error {
	keys, err := r.keysOf(ctx, g)
	if err != nil {
		return err
	}
	// The unary + keeps SQLite to the index of boards.
	same := allOf(g.store.isBoard(solve.Board, false),
		where("+s.dictionary_id = ? AND +s.rule_set_id = ?", keys.dictionary, keys.ruleSet),
		where("? IN ('', s.tag)", tag))
	var earlier []struct {
		ID       int64  `db:"id"`
		SolvedAt int64  `db:"solved_at"`
		Tag      string `db:"tag"`
	}
	query := "SELECT s.id, s.solved_at, coalesce(s.tag, '') AS tag FROM solves s WHERE " + same.sql +
		" ORDER BY +s.id LIMIT 1"
	if err := r.tx.Select(ctx, &earlier, query, same.args...); err != nil {
		return err
	}
	solve.Repeat, solve.Tag = len(earlier) > 0, tag
	if solve.Repeat {
		solve.ID, solve.Tag = earlier[0].ID, earlier[0].Tag
		solve.SolvedAt = time.Unix(earlier[0].SolvedAt, 0).UTC()
	}
	return nil
}

// solveToRecord returns a batch of one solve, ready to insert.
func (g *Game) solveToRecord(
	ctx context.Context, board solver.Board, tag string, options ...SolveOption,
) (*batch, error) {
	if err := checkText("tag", tag); err != nil {
		return nil, err
	}
	solve, err := g.Solve(ctx, board, options...)
	if err != nil {
		return nil, err
	}
	return g.batchOf(&solve, tag), nil
}

func (g *Game) batchOf(solve *Solve, tag string) *batch {
	b := &batch{game: g, tag: tag}
	b.addRow(b.add(solve.Board, &solve.Result))
	return b
}
