package fieldset

import (
	"errors"
	"strconv"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
)

// Paths returns the field that gives each of a solve's words its path. The solve must have Paths.
func Paths() field.Field[db.Solve] {
	return byWord("paths", func(line []byte, s *db.Solve, i int) []byte {
		return AppendPath(line, s.Paths[i])
	}).Like(map[string][][]int{})
}

// Points returns the field that gives each of a solve's words its points under the solve's rules.
func Points(rules solver.Rules) field.Field[db.Solve] {
	return byWord("points", func(line []byte, s *db.Solve, i int) []byte {
		return strconv.AppendInt(line, int64(s.WordPoints(i, rules)), 10)
	}).Like(map[string]int{})
}

// byWord returns a field that is an object with a solve's words as its keys.
func byWord(
	name string, appendValue func(line []byte, s *db.Solve, i int) []byte,
) field.Field[db.Solve] {
	return field.Custom(name, func(line []byte, s *db.Solve) []byte {
		line = append(line, '{')
		for i, word := range s.Words {
			line = field.AppendKey(line, i, word)
			line = appendValue(line, s, i)
		}
		return append(line, '}')
	})
}

// Definitions returns the field that gives a solve's words their definitions. A word for which
// define returns "" is left out.
func Definitions(define func(word string) string) field.Field[db.Solve] {
	return field.Custom("definitions", func(line []byte, s *db.Solve) []byte {
		line = append(line, '{')
		members := 0
		for _, word := range s.Words {
			if definition := define(word); definition != "" {
				line = field.AppendKey(line, members, word)
				line = field.AppendString(line, definition)
				members++
			}
		}
		return append(line, '}')
	}).Like(map[string]string{})
}

// A Finding is the answer for one word on a board. If the word does not count, the play has only
// its Word.
type Finding struct {
	db.Play
	Refusal *db.Refusal
}

// NewFinding takes what a check returns. A refusal is an answer; any other error stays one.
func NewFinding(play db.Play, err error) (Finding, error) {
	if refusal, ok := errors.AsType[*db.Refusal](err); ok {
		return Finding{db.Play{Word: refusal.Word}, refusal}, nil
	}
	return Finding{Play: play}, err
}

func (f *Finding) counts() bool    { return f.Refusal == nil }
func (f *Finding) isRefused() bool { return f.Refusal != nil }

// Find returns the fields of a row of "find".
func Find(withPoints bool) field.Set[Finding] {
	reason := field.Text("reason", func(f *Finding) string { return f.Refusal.Unwrap().Error() })
	fields := field.Set[Finding]{
		field.Text("word", func(f *Finding) string { return f.Word }),
		field.Bool("found", (*Finding).counts),
		Path("path", func(f *Finding) solver.Path { return f.Path }),
		reason.When((*Finding).isRefused),
	}
	if withPoints {
		points := field.Int("points", func(f *Finding) int { return f.Points })
		fields = append(fields, points.When((*Finding).counts))
	}
	return fields
}

// Check returns the fields of [Find], and then what a game's client needs to act on a refusal.
func Check() field.Set[Finding] {
	code := field.Text("reason_code", func(f *Finding) string { return reasonCodes[f.Refusal.Reason] })
	return append(Find(true),
		code.When((*Finding).isRefused),
		field.Bool("has_path", func(f *Finding) bool { return f.counts() || f.Refusal.HasPath }),
	)
}

var reasonCodes = map[solver.Reason]string{
	solver.NotAWord:        "not_a_word",
	solver.NotInDictionary: "not_in_dictionary",
	solver.TooShort:        "too_short",
	solver.MissingLetter:   "missing_letter",
	solver.ReusesCell:      "reuses_cell",
	solver.BrokenPath:      "broken_path",
	solver.NoTile:          "no_tile",
	solver.NotNeighbours:   "not_neighbours",
	solver.OtherWord:       "other_word",
}
