package generate

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/boggledb/boggledb/solver"
)

// A podium keeps the best boards that any goroutine has seen, distinct up to symmetry.
type podium struct {
	goal   Goal
	places int
	onBest func(Found)
	// bar is the least that earns a place. Nearly every board falls short, and takes no lock.
	bar atomic.Int64

	mu   sync.Mutex
	best []Found // best first
}

func (p *podium) offer(board solver.Board, result solver.Result) {
	if int64(p.goal.of(result)) < p.bar.Load() {
		return
	}
	entry := Found{upright(board), result}
	p.mu.Lock()
	defer p.mu.Unlock()
	place, known := slices.BinarySearchFunc(p.best, entry, p.compare)
	if known {
		return
	}
	record := len(p.best) == 0 || p.goal.of(result) > p.goal.of(p.best[0].Result)
	if p.best = slices.Insert(p.best, place, entry); len(p.best) >= p.places {
		p.best = p.best[:p.places]
		p.bar.Store(int64(p.goal.of(p.best[p.places-1].Result)) + 1)
	}
	if record && p.onBest != nil {
		p.onBest(entry)
	}
}

func (p *podium) compare(a, b Found) int {
	return cmp.Or(p.goal.of(b.Result)-p.goal.of(a.Result), strings.Compare(a.Board.String(), b.Board.String()))
}

// upright returns the one image that stands for all a board's symmetries of the same shape.
func upright(board solver.Board) solver.Board {
	images := board.Symmetries()
	return images[slices.IndexFunc(images, func(image solver.Board) bool { return image.Rows() == board.Rows() })]
}
