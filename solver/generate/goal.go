package generate

import (
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A Goal is what [Optimize] wants the most of.
type Goal int

// The goals.
const (
	Score Goal = iota
	Words
)

// String returns "score" or "words".
func (g Goal) String() string {
	switch g {
	case Score:
		return "score"
	case Words:
		return "words"
	}
	return fmt.Sprintf("Goal(%d)", int(g))
}

// MarshalText returns "score" or "words".
func (g Goal) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads "score" or "words", in either case.
func (g *Goal) UnmarshalText(text []byte) error {
	for _, goal := range []Goal{Score, Words} {
		if strings.EqualFold(string(text), goal.String()) {
			*g = goal
			return nil
		}
	}
	return fmt.Errorf("no goal named %q: use score or words", text)
}

func (g Goal) of(result solver.Result) int {
	if g == Words {
		return result.Count
	}
	return result.Score
}
