package report

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// A usage says how many words use each cell of a board, and how far that can be trusted.
type usage struct {
	byCell       []int // in reading order; nil if TimedOut
	Words        int   // how many were counted
	PathsPerWord int   // the most that were followed
	CutShort     int   // the words that have more paths than that
	TimedOut     bool
}

// A tracer follows words over one board.
type tracer struct {
	finder     *solver.Finder
	rows, cols int
}

// trace gives each listed word its path, and then counts the words on each cell. If it runs out of
// time, the paths found so far stay.
func trace(ctx context.Context, solve db.Solve, rules solver.Rules, listed []section, limit limits) (usage, error) {
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return usage{}, err
	}
	t := tracer{finder, solve.Board.Rows(), solve.Board.Cols()}
	counted := solve.Words
	if len(counted) > limit.countedWords {
		counted = textsOf(listed)
	}

	bounded, cancel := context.WithTimeout(ctx, limit.tracing)
	defer cancel()
	var use usage
	if err = t.fillPaths(bounded, listed); err == nil {
		use, err = t.count(bounded, counted, min(limit.pathsPerWord, limit.paths/max(1, len(counted))))
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return usage{TimedOut: true}, nil
	}
	return use, err
}

func (t tracer) fillPaths(ctx context.Context, listed []section) error {
	for _, s := range listed {
		for i := range s.Words {
			if err := ctx.Err(); err != nil {
				return err
			}
			for path, err := range t.finder.Paths(ctx, s.Words[i].Text) {
				if err != nil {
					return err
				}
				s.Words[i].Path = t.encode(path)
				break
			}
		}
	}
	return nil
}

func (t tracer) count(ctx context.Context, words []string, pathsPerWord int) (usage, error) {
	use := usage{byCell: make([]int, t.rows*t.cols), Words: len(words), PathsPerWord: pathsPerWord}
	lastWord := make([]string, len(use.byCell)) // so that a word counts once a cell
	for _, text := range words {
		followed := 0
		for path, err := range t.finder.Paths(ctx, text) {
			if err != nil {
				return usage{}, err
			}
			if followed++; followed > pathsPerWord {
				use.CutShort++
				break
			}
			for _, place := range path {
				if i := t.index(place); lastWord[i] != text {
					lastWord[i] = text
					use.byCell[i]++
				}
			}
		}
	}
	return use, nil
}

func (t tracer) index(place solver.Cell) int { return place.Row*t.cols + place.Col }

func (t tracer) encode(path solver.Path) string {
	numbers := make([]string, len(path))
	for i, place := range path {
		numbers[i] = strconv.Itoa(t.index(place))
	}
	return strings.Join(numbers, " ")
}

func textsOf(sections []section) (texts []string) {
	for _, s := range sections {
		for _, w := range s.Words {
			texts = append(texts, w.Text)
		}
	}
	return texts
}
