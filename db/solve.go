package db

import (
	"iter"
	"strings"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// A Solve is one board's result, and how it came about.
type Solve struct {
	ID         int64        `json:"id,omitzero"` // 0 if it was not recorded
	SolvedAt   time.Time    `json:"solved_at"`
	Dictionary string       `json:"dictionary"` // the version's label
	Rules      string       `json:"rules"`      // as [solver.ParseRules] reads them
	Board      solver.Board `json:"board"`      // with the tiles as played
	solver.Result
	Tag string `json:"tag,omitzero"`
	// RescoredFrom is the solve that this one repeats with another dictionary, or 0.
	RescoredFrom int64 `json:"rescored_from,omitzero"`
	// Repeat says that [Once] found the solve in the history, and recorded nothing.
	Repeat bool `json:"repeat,omitzero"`
}

// appendWordsJSON appends words as a JSON array. Being letters, they need no escaping.
func appendWordsJSON(array []byte, words []string) []byte {
	if len(words) == 0 {
		return append(array, "[]"...)
	}
	array = append(array, '[', '"')
	for _, word := range words {
		array = append(append(array, word...), '"', ',', '"')
	}
	return append(array[:len(array)-len(`,"`)], ']')
}

// wordsIn reads what appendWordsJSON wrote, without copying any word.
func wordsIn(array string) iter.Seq[string] {
	return func(yield func(string) bool) {
		quoted := false
		for part := range strings.SplitSeq(array, `"`) {
			if quoted && !yield(part) {
				return
			}
			quoted = !quoted
		}
	}
}
