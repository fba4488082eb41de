package db

// What another dictionary would do to stored solves.
//
// A change of dictionary touches only the words that it adds and removes. So the boards are solved
// with two small tries of just those, after their fingerprints have ruled out most of them.

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/db/internal/wordset"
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
	Tag                    string   `json:",omitempty"`
}

// matters reports whether anything changes. With other digraphs, the same words may have other
// lengths, and so other points.
func (c Change) matters() bool {
	return len(c.Gained)+len(c.Lost) > 0 || c.NewScore != c.OldScore || c.NewLongest != c.OldLongest
}

// An Impact sums up the changes to all the solves of a version.
type Impact struct {
	From, To      Dictionary
	Solves        int      // made with From, and chosen by any filter
	Changed       int      // whose words, score or longest word would differ
	Rose, Fell    int      // whose score would
	ScoreChange   *big.Int // over them all, which bonuses can take past 2^63
	LongestChange int      // how many would have another longest word
}

// Impact hands visit each solve made with one dictionary whose result would differ with another,
// biggest change of score first. It writes nothing. For the summary alone, visit may be nil.
// With filters, it covers only the solves that pass them all.
func (s *Store) Impact(
	ctx context.Context, from, to string, visit func(Change) error, filters ...Filter,
) (impact Impact, err error) {
	impact.ScoreChange = new(big.Int)
	impact.From, err = s.Dictionary(ctx, from)
	if err != nil {
		return Impact{}, err
	}
	impact.To, err = s.Dictionary(ctx, to)
	if err != nil {
		return Impact{}, err
	}
	chosen := allOf()
	for _, filter := range filters {
		passes, err := s.condition(ctx, filter)
		if err != nil {
			return Impact{}, err
		}
		chosen = allOf(chosen, passes)
	}
	impact.Solves, err = s.count(ctx, allOf(where("s.dictionary_id = ?", impact.From.id), chosen))
	if err != nil || impact.Solves == 0 {
		return impact, err
	}
	c, err := s.newComparison(ctx, chosen, impact.From, impact.To)
	if err != nil {
		return Impact{}, err
	}
	for change, err := range c.ranked(ctx, rankingRoom) {
		if err != nil {
			return Impact{}, err
		}
		impact.count(change)
		if visit == nil {
			continue
		}
		if err := visit(change); err != nil {
			return Impact{}, err
		}
	}
	return impact, nil
}

func (i *Impact) count(c Change) {
	i.Changed++
	i.ScoreChange.Add(i.ScoreChange, big.NewInt(int64(c.NewScore-c.OldScore)))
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
	store         *Store
	before, after *replayer
	// onlyChanges is true if they have just the words in which the two versions differ.
	onlyChanges bool
	// candidates are the IDs, in order, of the solves that may change.
	candidates []int64
}

func (s *Store) newComparison(
	ctx context.Context, filter condition, from, to Dictionary,
) (c comparison, err error) {
	// Past this many words, fingerprints let nearly every board through.
	const worthNarrowing = 48
	c.store = s
	before, err := s.checkedWords(ctx, from)
	if err != nil {
		return c, err
	}
	after, err := s.checkedWords(ctx, to)
	if err != nil {
		return c, err
	}
	chosen := where("dictionary_id = ?", from.id)
	// With another spelling the tiles themselves change, and then any word may come or go.
	if c.onlyChanges = from.Options.Spelling == to.Options.Spelling; c.onlyChanges {
		changes := diff(before, after)
		before, after = changes.Removed, changes.Added
		if len(before)+len(after) <= worthNarrowing {
			chosen = allOf(chosen, mayHoldAny(slices.Concat(before, after)))
		}
	}
	// Without a filter, SQLite answers this from the index of fingerprints alone.
	chosen = allOf(chosen, filter)
	query := "SELECT id FROM solves s WHERE " + chosen.sql
	err = s.file.Select(ctx, &c.candidates, query, chosen.args...)
	if err != nil {
		return c, err
	}
	slices.Sort(c.candidates)
	c.before, err = s.replayerOf(from, before)
	if err != nil {
		return c, err
	}
	c.after, err = s.replayerOf(to, after)
	return c, err
}

// changes yields, in the order given, those of the solves that exist and change. An error ends it.
func (c comparison) changes(ctx context.Context, ids []int64) iter.Seq2[Change, error] {
	return func(yield func(Change, error) bool) {
		var old solveRow
		const columns = `SELECT s.id, r.label, s.score, coalesce(s.longest_word, ''), s.board,
			coalesce(s.tag, '') FROM ` + solvesByID +
			" CROSS JOIN rule_sets r ON r.id = s.rule_set_id"
		for chunk := range slices.Chunk(ids, idsPerQuery) {
			query := where(columns, idArray(chunk))
			for err := range c.store.stream(ctx, query, &old.ID, &old.Rules, &old.Score,
				&old.Longest, &old.board, &old.Tag) {
				var change Change
				if err == nil {
					change, err = c.compare(ctx, &old)
				}
				if err != nil {
					yield(Change{}, err)
					return
				}
				if change.matters() && !yield(change, nil) {
					return
				}
			}
		}
	}
}

func (c comparison) compare(ctx context.Context, row *solveRow) (Change, error) {
	old, err := row.solve()
	if err != nil {
		return Change{}, err
	}
	var results [2]solver.Result
	for i, r := range []*replayer{c.before, c.after} {
		game, err := r.game(old.Rules)
		if err != nil {
			return Change{}, err
		}
		board, err := r.respell(old.Board, c.before.dictionary.Options.Spelling)
		if err != nil {
			return Change{}, err
		}
		results[i], err = game.solver.Solve(ctx, board)
		if err != nil {
			return Change{}, err
		}
	}
	words := diff(results[0].Words, results[1].Words)
	longest := results[1].Longest
	if c.onlyChanges {
		longest, err = c.longestAfter(ctx, old, words)
	}
	score := old.Score + results[1].Score - results[0].Score
	return Change{
		ID: old.ID, Board: old.Board, Rules: old.Rules, OldScore: old.Score, NewScore: score,
		OldLongest: old.Longest, NewLongest: longest, Gained: words.Added, Lost: words.Removed,
		Tag: old.Tag,
	}, err
}

// longestAfter reads a solve's words only if it loses its longest, which is seldom.
func (c comparison) longestAfter(ctx context.Context, old Solve, words Diff) (string, error) {
	kept := []string{old.Longest}
	if slices.Contains(words.Removed, old.Longest) {
		var stored string
		// A solve that has just been deleted has none.
		const query = "SELECT coalesce(max(words), '') FROM solves WHERE id = ?"
		if err := c.store.file.Get(ctx, &stored, query, old.ID); err != nil {
			return "", err
		}
		kept = append(wordset.Without(wordsIn(stored), words.Removed), "")
	}
	letters := c.after.dictionary.Options.Spelling.Digraphs.Length
	return slices.MinFunc(append(kept, words.Added...), func(a, b string) int {
		return cmp.Or(cmp.Compare(letters(b), letters(a)), cmp.Compare(a, b))
	}), nil
}

// rankingRoom bounds the bytes that a ranking holds: some 500,000 changes from a small edit.
const rankingRoom = 128 << 20

// A ranking puts changes in order, biggest first. While they fit its room it holds them whole. Past
// that it holds only their order, and each is worked out again in its turn.
type ranking struct {
	mu    sync.Mutex
	ranks []rank
	room  int // bytes left; negative once it has run out
}

// A rank is what a change is sorted by.
type rank struct {
	points, words int // how many the solve gains or loses
	id            int64
	change        *Change // nil if there was no room for it
}

// ranked yields every change, biggest first. An error ends it.
func (c comparison) ranked(ctx context.Context, room int) iter.Seq2[Change, error] {
	r := ranking{room: room}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for chunk := range slices.Chunk(c.candidates, idsPerQuery) {
		group.Go(func() error {
			for change, err := range c.changes(groupCtx, chunk) {
				if err != nil {
					return err
				}
				r.add(change)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return func(yield func(Change, error) bool) { yield(Change{}, err) }
	}
	slices.SortFunc(r.ranks, func(a, b rank) int {
		return cmp.Or(b.points-a.points, b.words-a.words, cmp.Compare(a.id, b.id))
	})
	if r.room < 0 {
		return c.changes(ctx, r.ids())
	}
	return func(yield func(Change, error) bool) {
		for _, rank := range r.ranks {
			if err := ctx.Err(); !yield(*rank.change, err) || err != nil {
				return
			}
		}
	}
}

func (r *ranking) add(c Change) {
	const changeBytes, wordBytes = 200, 24
	added := rank{
		points: max(c.NewScore-c.OldScore, c.OldScore-c.NewScore),
		words:  len(c.Gained) + len(c.Lost),
		id:     c.ID,
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room >= 0 {
		r.room -= changeBytes + len(c.Board.String()) + wordBytes*added.words
		added.change = &c
	}
	r.ranks = append(r.ranks, added)
}

func (r *ranking) ids() []int64 {
	ids := make([]int64, len(r.ranks))
	for i, rank := range r.ranks {
		ids[i] = rank.id
	}
	return ids
}
