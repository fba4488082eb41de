package db

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/solver"
)

// rankingRoom bounds the text that a ranking holds: some 700,000 changes from a small edit.
const rankingRoom = 32 << 20

// A ranking puts changes in order, biggest first. While they fit its room it holds them whole, packed
// into text. Past that it holds only their order, and works each out again in its turn.
type ranking struct {
	mu      sync.Mutex
	changes []rankedChange
	room    int // bytes left; negative once it has run out
}

type rankedChange struct {
	id                 int64
	oldScore, newScore int
	words              int
	text               string // the other fields, a line each
}

// ranked yields every change, biggest first. An error ends it.
func (c comparison) ranked(ctx context.Context, room int) iter.Seq2[Change, error] {
	r := ranking{room: room, changes: make([]rankedChange, 0, len(c.candidates))}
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
	slices.SortFunc(r.changes, func(a, b rankedChange) int {
		return cmp.Or(cmp.Compare(b.size(), a.size()), cmp.Compare(b.words, a.words), cmp.Compare(a.id, b.id))
	})
	if r.room < 0 {
		ids := make([]int64, len(r.changes))
		for i, change := range r.changes {
			ids[i] = change.id
		}
		return c.changes(ctx, ids)
	}
	return func(yield func(Change, error) bool) {
		for _, change := range r.changes {
			if err := ctx.Err(); !yield(change.unpack(), err) || err != nil {
				return
			}
		}
	}
}

func (r *ranking) add(c Change) {
	text := strings.Join([]string{
		c.Board.String(), c.Rules, c.OldLongest, c.NewLongest, strings.Join(c.Gained, " "), strings.Join(c.Lost, " "),
	}, "\n")
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room < 0 {
		text = ""
	} else if r.room -= len(text); r.room < 0 {
		for i := range r.changes {
			r.changes[i].text = ""
		}
	}
	r.changes = append(r.changes, rankedChange{c.ID, c.OldScore, c.NewScore, len(c.Gained) + len(c.Lost), text})
}

func (c rankedChange) size() int { return max(c.newScore-c.oldScore, c.oldScore-c.newScore) }

func (c rankedChange) unpack() Change {
	lines := strings.Split(c.text, "\n")
	board, _ := solver.ParseBoard(lines[0]) // the canonical form always reads back
	return Change{c.id, board, lines[1], c.oldScore, c.newScore, lines[2], lines[3], strings.Fields(lines[4]), strings.Fields(lines[5])}
}
