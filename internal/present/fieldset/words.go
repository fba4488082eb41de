package fieldset

import (
	"strconv"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
)

// Paths returns the field that gives each of a solve's words its path. The solve must have Paths.
func Paths() field.Field[db.Solve] {
	return byWord("paths", func(line []byte, s *db.Solve, i int) []byte {
		return AppendPath(line, s.Paths[i])
	})
}

// Points returns the field that gives each of a solve's words its points under the solve's rules.
func Points(rules solver.Rules) field.Field[db.Solve] {
	return byWord("points", func(line []byte, s *db.Solve, i int) []byte {
		return strconv.AppendInt(line, int64(s.WordPoints(i, rules)), 10)
	})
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
	})
}

// A PlayOrReason is the answer for one word on a board. If the word does not count, the play has
// only its Word, and Reason says why.
type PlayOrReason struct {
	db.Play
	Reason string
}

// Finding returns the fields of the answer for one word.
func Finding(withPoints bool) field.Set[PlayOrReason] {
	found := func(p *PlayOrReason) bool { return p.Path != nil }
	fields := field.Set[PlayOrReason]{
		field.Text("word", func(p *PlayOrReason) string { return p.Word }),
		field.Bool("found", found),
		Path("path", func(p *PlayOrReason) solver.Path { return p.Path }),
		field.OptionalText("reason", func(p *PlayOrReason) string { return p.Reason }),
	}
	if withPoints {
		points := field.Int("points", func(p *PlayOrReason) int { return p.Points })
		fields = append(fields, points.When(found))
	}
	return fields
}
