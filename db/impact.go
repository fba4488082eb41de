package db

// A change of dictionary touches only the words that it adds and removes. So the boards are solved
// with two small tries of just those, after their fingerprints have ruled out most of them.

import (
	"cmp"
	"context"
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// A Change is what another dictionary would do to one stored solve.
type Change struct {
	ID                     int64
	Board                  solver.Board
	Rules                  string
	OldScore, NewScore     int
	OldLongest, NewLongest string
	Gained, Lost           []string // in code-point order
}

// An Impact sums up the changes to all the solves of a version.
type Impact struct {
	From, To      Dictionary
	Solves        int // made with From
	Changed       int // whose words would differ
	Rose, Fell    int // whose score would
	ScoreChange   int // over them all
	LongestChange int // how many would have another longest word
}

// Impact hands visit each solve made with one dictionary whose words would differ with another,
// biggest change of score first. It writes nothing.
func (s *Store) Impact(ctx context.Context, from, to string, visit func(Change) error) (impact Impact, err error) {
	defer s.explainAtReturn(&err)
	if impact.From, err = s.Dictionary(ctx, from); err != nil {
		return Impact{}, err
	}
	if impact.To, err = s.Dictionary(ctx, to); err != nil {
		return Impact{}, err
	}
	if impact.Solves, err = countSolvesOf(ctx, s.readers, impact.From); err != nil || impact.Solves == 0 {
		return impact, err
	}
	c, err := s.newComparison(ctx, impact.From, impact.To)
	if err != nil {
		return Impact{}, err
	}
	ids, err := c.rank(ctx)
	if err != nil {
		return Impact{}, err
	}
	for row, err := range s.rowsByID(ctx, ids, true) {
		if err != nil {
			return Impact{}, err
		}
		change, err := c.describe(ctx, row)
		if err != nil {
			return Impact{}, err
		}
		impact.count(change)
		if err := visit(change); err != nil {
			return Impact{}, err
		}
	}
	return impact, nil
}

func (i *Impact) count(c Change) {
	i.Changed++
	i.ScoreChange += c.NewScore - c.OldScore
	switch {
	case c.NewScore > c.OldScore:
		i.Rose++
	case c.NewScore < c.OldScore:
		i.Fell++
	}
	if c.NewLongest != c.OldLongest {
		i.LongestChange++
	}
}

// A comparison holds the words that a board may lose and those that it may gain.
type comparison struct {
	before, after *replayer
	candidates    condition
}

func (s *Store) newComparison(ctx context.Context, from, to Dictionary) (c comparison, err error) {
	// Past this many words, fingerprints let nearly every board through.
	const worthNarrowing = 48
	before, err := s.checkedWords(ctx, from)
	if err != nil {
		return c, err
	}
	after, err := s.checkedWords(ctx, to)
	if err != nil {
		return c, err
	}
	c.candidates = where("s.dictionary_id = ?", from.id)
	// With another spelling the tiles themselves change, and then any word may come or go.
	if from.Options.Spelling == to.Options.Spelling {
		changes := diff(before, after)
		before, after = changes.Removed, changes.Added
		if len(before)+len(after) <= worthNarrowing {
			c.candidates = allOf(c.candidates, mayHoldAny(slices.Concat(before, after)))
		}
	}
	if c.before, err = s.replayerOf(from, before); err != nil {
		return c, err
	}
	c.after, err = s.replayerOf(to, after)
	return c, err
}

// rank returns the IDs of the solves that change, in order. Keeping the changes themselves would
// take memory in proportion to all their words.
func (c comparison) rank(ctx context.Context) ([]int64, error) {
	type ranked struct {
		id            int64
		points, words int
	}
	var changes []ranked
	var id int64
	var rules, text string
	query := where("SELECT s.id, r.label, s.board FROM solves s CROSS JOIN rule_sets r ON r.id = s.rule_set_id WHERE "+c.candidates.sql, c.candidates.args...)
	for err := range c.before.store.scan(ctx, query, &id, &rules, &text) {
		if err != nil {
			return nil, err
		}
		solve, err := (&solveRow{Solve: Solve{ID: id}, board: text}).solve()
		if err != nil {
			return nil, err
		}
		words, points, err := c.compare(ctx, rules, solve.Board)
		if err != nil {
			return nil, err
		}
		if count := len(words.Added) + len(words.Removed); count > 0 {
			changes = append(changes, ranked{id, max(points, -points), count})
		}
	}
	slices.SortFunc(changes, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(b.words, a.words), cmp.Compare(a.id, b.id))
	})
	ids := make([]int64, len(changes))
	for i, change := range changes {
		ids[i] = change.id
	}
	return ids, nil
}

// compare returns the words that a board gains and loses, and the points that it gains.
func (c comparison) compare(ctx context.Context, rules string, board solver.Board) (Diff, int, error) {
	var results [2]solver.Result
	for i, r := range []*replayer{c.before, c.after} {
		game, err := r.game(rules)
		if err != nil {
			return Diff{}, 0, err
		}
		if board, err = r.respell(board, c.before.dictionary.Options.Spelling); err != nil {
			return Diff{}, 0, err
		}
		if results[i], err = game.solver.Solve(ctx, board); err != nil {
			return Diff{}, 0, err
		}
	}
	return diff(results[0].Words, results[1].Words), results[1].Score - results[0].Score, nil
}

func (c comparison) describe(ctx context.Context, row *solveRow) (Change, error) {
	stored := row.words
	row.words = "" // seldom needed, and slow to split
	old, err := row.solve()
	if err != nil {
		return Change{}, err
	}
	words, points, err := c.compare(ctx, old.Rules, old.Board)
	kept := []string{old.Longest}
	if slices.Contains(words.Removed, old.Longest) {
		kept = append(without(slices.Collect(wordsIn(stored)), words.Removed), "")
	}
	longest := slices.MinFunc(append(kept, words.Added...), func(a, b string) int {
		return cmp.Or(cmp.Compare(solver.Length(b), solver.Length(a)), cmp.Compare(a, b))
	})
	return Change{old.ID, old.Board, old.Rules, old.Score, old.Score + points, old.Longest, longest, words.Added, words.Removed}, err
}
