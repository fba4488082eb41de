package report

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"math/bits"
	"slices"

	"github.com/boggledb/boggledb/db"
)

// A comparison is a table of dictionaries that were used under one set of rules.
type comparison struct {
	Rows []comparisonRow
	// SharedBoards counts the boards that every row has solved. It is 0 in the table of the
	// dictionaries that share no board with any other.
	SharedBoards int
	// Uneven says that some rows have other solves besides one of each shared board. Their overall
	// figures then depend on the luck of those boards, and only SharedMean compares the lists.
	Uneven bool
}

type comparisonRow struct {
	db.Group
	Version    version
	SharedMean float64 // the mean score on the shared boards
	Bars       []bar
}

// A rowSet has a bit for each row, of which there are at most maxDictionaries.
type rowSet uint64

// A sharedBoard is one that several dictionaries have solved.
type sharedBoard struct {
	rows   rowSet
	scores []int // one for each of those rows, in their order
}

// compare makes a row of each of the largest groups, and puts the rows that have boards in common
// in one table, the strongest first. The last table has any rows that share no board at all.
func (src source) compare(ctx context.Context, groups []db.Group) ([]comparison, error) {
	rows := src.comparisonRows(groups)
	if len(rows) < 2 {
		return []comparison{{Rows: rows}}, nil
	}
	boards, err := src.sharedBoards(ctx, rows)
	if err != nil {
		return nil, err
	}
	var tables []comparison
	var compared rowSet
	for _, set := range setsToCompare(boards) {
		tables = append(tables, compareOn(boards, rows, set))
		compared |= set
	}
	apart := comparison{Uneven: true}
	for i, row := range rows {
		if compared&(1<<i) == 0 {
			apart.Rows = append(apart.Rows, row)
		}
	}
	if len(apart.Rows) > 0 {
		tables = append(tables, apart)
	}
	return tables, nil
}

// comparisonRows returns the rows with the most solves first.
func (src source) comparisonRows(groups []db.Group) (rows []comparisonRow) {
	shown := slices.SortedStableFunc(slices.Values(groups), func(a, b db.Group) int {
		return cmp.Compare(b.Solves, a.Solves)
	})
	shown = shown[:min(len(shown), maxDictionaries)]

	// Bars are shares of each group's own solves, so a small group can be set against a large one.
	var topShare float64
	for _, g := range shown {
		topShare = max(topShare, float64(tallestOf(g.Histogram))/float64(g.Solves))
	}
	for _, g := range shown {
		bars := barsOf(g.Histogram, topShare*float64(g.Solves))
		rows = append(rows, comparisonRow{Group: g, Version: src.version(g.Dictionary), Bars: bars})
	}
	return rows
}

// sharedBoards returns the boards that two rows or more have solved. They are told apart by a hash,
// as one can be megabytes long.
func (src source) sharedBoards(ctx context.Context, rows []comparisonRow) ([]sharedBoard, error) {
	seed := maphash.MakeSeed()
	boards := map[uint64]sharedBoard{}
	// The largest row is read last, when a board that is still new can be shared with no other.
	for i, row := range slices.Backward(rows) {
		src.filter.Dictionary = row.Dictionary
		for solve, err := range src.store.History(ctx, db.Query{Filter: src.filter}) {
			if err != nil {
				return nil, err
			}
			key := maphash.Comparable(seed, solve.Board)
			board, seen := boards[key]
			if (seen || i > 0) && board.rows&(1<<i) == 0 {
				scores := slices.Insert(board.scores, 0, solve.Score)
				boards[key] = sharedBoard{board.rows | 1<<i, scores}
			}
		}
	}
	maps.DeleteFunc(boards, func(_ uint64, board sharedBoard) bool { return board.rows.size() < 2 })
	return slices.Collect(maps.Values(boards)), nil
}

// setsToCompare chooses sets of rows with boards in common, until each row that shares a board is in
// one. It prefers the set that adds the most rows, and then the one with the most boards. If A and B
// share some boards, and B and C others, B is in two sets.
func setsToCompare(boards []sharedBoard) (chosen []rowSet) {
	boardCounts := map[rowSet]int{}
	var left rowSet
	for _, board := range boards {
		boardCounts[board.rows]++
		left |= board.rows
	}
	candidates := slices.Sorted(maps.Keys(boardCounts))
	for left != 0 {
		best := slices.MaxFunc(candidates, func(a, b rowSet) int {
			return cmp.Or(cmp.Compare((a&left).size(), (b&left).size()),
				cmp.Compare(boardCounts[a], boardCounts[b]))
		})
		chosen = append(chosen, best)
		left &^= best
	}
	return chosen
}

// compareOn makes the table of a set of rows, from the boards that all of them have solved.
func compareOn(boards []sharedBoard, rows []comparisonRow, set rowSet) (c comparison) {
	boards = slices.DeleteFunc(slices.Clone(boards),
		func(board sharedBoard) bool { return board.rows&set != set })
	c.SharedBoards = len(boards)
	for i, row := range rows {
		if set&(1<<i) == 0 {
			continue
		}
		var total float64
		for _, board := range boards {
			rowsBefore := board.rows & (1<<i - 1)
			total += float64(board.scores[rowsBefore.size()])
		}
		row.SharedMean = total / float64(len(boards))
		c.Uneven = c.Uneven || row.Solves > len(boards)
		c.Rows = append(c.Rows, row)
	}
	slices.SortStableFunc(c.Rows, func(a, b comparisonRow) int {
		return cmp.Compare(b.SharedMean, a.SharedMean)
	})
	return c
}

func (s rowSet) size() int { return bits.OnesCount64(uint64(s)) }
