package generate

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// ErrImpossible is returned, wrapped with the reason and before any search, for a request that no
// board could meet. Not every such request is plain to see: the rest end in an [*UnmetError].
var ErrImpossible = errors.New("no such board is possible")

func impossible(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrImpossible, fmt.Sprintf(format, args...))
}

// An UnmetError says that [Boards] gave up: the timeout passed, or only repeats kept coming.
type UnmetError struct {
	Made    int           // the boards yielded before it
	Timeout time.Duration // the time that ran out; 0 if it was distinct boards that ran out
	// Repeats and Excluded count the boards since the last one yielded that met the constraints,
	// but had come up before or were refused by [Brief.Exclude].
	Repeats, Excluded int
	// Closest is the best try, and Misses are the constraints that it failed. Both are empty if the
	// constraints were not the obstacle, or if there was no time to judge even one board.
	Closest solver.Board
	Misses  []Miss
}

// A Miss is a constraint that a board failed.
type Miss struct {
	Constraint string // as a flag, with its value: "--min-words 300"
	Got        string // what the board had instead: "287 words"
}

func (e *UnmetError) Error() string {
	text := "distinct boards ran out after " + countOf(e.Made, "board", "boards")
	switch {
	case e.Timeout > 0 && e.Made == 0:
		text = fmt.Sprintf("no board met the brief in %v", e.Timeout)
	case e.Timeout > 0:
		text = fmt.Sprintf("after %s, no other met the brief in %v", countOf(e.Made, "board", "boards"), e.Timeout)
	}
	var causes []string
	for _, miss := range e.Misses {
		causes = append(causes, fmt.Sprintf("%s (the best try had %s)", miss.Constraint, miss.Got))
	}
	if e.Excluded > 0 {
		causes = append(causes, fmt.Sprintf("--fresh (it ruled out %s)", countOf(e.Excluded, "board", "boards")))
	}
	if e.Repeats > 0 {
		causes = append(causes, fmt.Sprintf("--count (%s of an earlier board)", countOf(e.Repeats, "try was a repeat", "tries were repeats")))
	}
	if len(causes) == 0 {
		return text + ": allow a longer --timeout"
	}
	return text + ": failed " + strings.Join(causes, ", ")
}

func countOf(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// listOf joins words for a message, and keeps it to one line.
func listOf(words []string) string {
	const most = 6
	if len(words) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
	}
	return strings.Join(words, ", ")
}
