package generate

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// The settings that errors name. See [ImpossibleError].
const (
	setMinWords    = "min-words"
	setMaxWords    = "max-words"
	setMinScore    = "min-score"
	setMaxScore    = "max-score"
	setMinLongest  = "min-longest"
	setRequire     = "require"
	setAvoid       = "avoid"
	setNoDeadCells = "no-dead-cells"
	setCommon      = "common"
	setMinCommon   = "min-common"
	setMaxCommon   = "max-common"
	setCoverCommon = "cover-common"
	setDice        = "dice"
	setSize        = "size"
	setTemplate    = "template"
	setMaxRepeats  = "max-repeats"
)

// ErrImpossible matches an [*ImpossibleError]. Not every impossible request is plain to see: the
// rest end in an [*UnmetError].
var ErrImpossible = errors.New("no such board is possible")

// An ImpossibleError refuses, before any search, a request that no board could meet.
type ImpossibleError struct {
	Reason error
	// Settings are the parts of the request that the reason is about, so that a program can point its
	// user to their controls. Each is the name of a field of [Brief] or [Tiles] in lower case with
	// hyphens, such as "min-words". Rows and Cols are together "size".
	Settings []string
}

func (e *ImpossibleError) Error() string { return ErrImpossible.Error() + ": " + e.Reason.Error() }

// Unwrap returns [ErrImpossible] and the reason.
func (e *ImpossibleError) Unwrap() []error { return []error{ErrImpossible, e.Reason} }

// A conflict is the settings that cannot be had together.
type conflict []string

func (c conflict) because(format string, args ...any) error {
	return &ImpossibleError{Reason: fmt.Errorf(format, args...), Settings: c}
}

// An UnmetError says that [Boards] gave up: the timeout passed, or only repeats kept coming.
type UnmetError struct {
	Made    int           // the boards yielded before it
	Timeout time.Duration // the time that ran out; 0 if it was distinct boards that ran out
	// Repeats and Excluded count the boards since the last one yielded that met the constraints,
	// but had come up before or were refused by [Brief.Exclude].
	Repeats, Excluded int
	// Closest is the best try, and Misses are the constraints that it failed. Both are empty if the
	// constraints were not the obstacle, or if there was no time to evaluate even one board.
	Closest solver.Board
	Misses  []Miss
}

// A Miss is a constraint that a board failed.
type Miss struct {
	Got     string // what the board had: "287 words"
	Wanted  string // what it should have had: "at least 300 words"
	Setting string // as in [ImpossibleError]
}

func (e *UnmetError) Error() string {
	made := prose.Count(e.Made, "board")
	text := "distinct boards ran out after " + made
	switch {
	case e.Timeout > 0 && e.Made == 0:
		text = fmt.Sprintf("no board met the brief in %v", e.Timeout)
	case e.Timeout > 0:
		text = fmt.Sprintf("after %s, no other met the brief in %v", made, e.Timeout)
	}
	var causes []string
	for _, miss := range e.Misses {
		causes = append(causes, fmt.Sprintf("%s (the best try had %s)", miss.Wanted, miss.Got))
	}
	if len(causes) > 0 {
		causes[0] = "it asks for " + causes[0]
	}
	if e.Excluded > 0 {
		were := prose.Agree(e.Excluded, "board was", "boards were")
		causes = append(causes, fmt.Sprintf("%d %s excluded", e.Excluded, were))
	}
	if e.Repeats > 0 {
		causes = append(causes, prose.Count(e.Repeats, "try")+" repeated an earlier board")
	}
	if len(causes) == 0 {
		return text
	}
	return text + ": " + strings.Join(causes, ", ")
}

// listOf joins words for a message, and keeps it to one line.
func listOf(words []string) string {
	const most = 6
	if len(words) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
	}
	return strings.Join(words, ", ")
}
