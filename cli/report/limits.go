package report

import "time"

// MaxBoards is the most boards that a report shows.
const MaxBoards = 100

const (
	defaultBoards   = 12
	maxRuleSets     = 12 // Each costs a pass over the history.
	maxDictionaries = 50 // under each set of rules; a rowSet has a bit for each
	maxSide         = 32 // With any more cells, the letters are too small to read.
)

// limits bound what one board adds to the page, and the work of tracing it.
type limits struct {
	listedWords  int
	drawnCells   int
	countedWords int // past this, the shading counts only the listed words
	pathsPerWord int
	paths        int // over all the words
	tracing      time.Duration
}

// limitsFor shares the page equally among its boards.
func limitsFor(boards int) limits {
	boards = max(1, boards)
	return limits{
		listedWords:  min(2_500, 30_000/boards),
		drawnCells:   min(maxSide*maxSide, 16_384/boards),
		countedWords: 10_000,
		pathsPerWord: 1_000,
		paths:        500_000,
		// Counting paths is not enough: the search for just one can take exponential time.
		tracing: min(5*time.Second, 30*time.Second/time.Duration(boards)),
	}
}

func (l limits) draws(rows, cols int) bool {
	return max(rows, cols) <= maxSide && rows*cols <= l.drawnCells
}
