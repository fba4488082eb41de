package cli

// How a solve is written, whichever command made or found it.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// solveFields has the names and order of the view history.
func solveFields(withWords bool) []field[db.Solve] {
	fields := []field[db.Solve]{
		{"id", func(s *db.Solve) value { return integer(s.ID).when(s.ID != 0) }},
		{"solved_at", func(s *db.Solve) value { return moment(s.SolvedAt) }},
		{"dictionary", func(s *db.Solve) value { return text(s.Dictionary) }},
		{"rules", func(s *db.Solve) value { return text(s.Rules) }},
		{"board", func(s *db.Solve) value { return text(s.Board.String()) }},
		{"score", func(s *db.Solve) value { return integer(s.Score) }},
		{"longest_word", func(s *db.Solve) value { return optional(s.Longest) }},
		{"word_count", func(s *db.Solve) value { return integer(s.Count) }},
	}
	if withWords {
		fields = append(fields, field[db.Solve]{"words", func(s *db.Solve) value { return wordList(s.Words) }})
	}
	return append(fields, field[db.Solve]{"tag", func(s *db.Solve) value { return optional(s.Tag) }})
}

func solveTable(a *app, more ...column[db.Solve]) *table[db.Solve] {
	when := func(s *db.Solve) value { return moment(s.SolvedAt) }
	dictionary := func(s *db.Solve) value { return text(s.Dictionary) }
	if a.screen.width > 0 && a.screen.width < 100 {
		when, dictionary = briefTime, briefDictionary
	}
	return newTable(a, append([]column[db.Solve]{
		{"ID", func(s *db.Solve) value { return integer(s.ID) }, 0},
		{"WHEN", when, 11},
		{"DICT", dictionary, 8},
		{"RULES", func(s *db.Solve) value { return text(s.Rules) }, 8},
		{"SCORE", func(s *db.Solve) value { return integer(s.Score) }, 0},
		{"WORDS", func(s *db.Solve) value { return integer(s.Count) }, 0},
		{"LONGEST", func(s *db.Solve) value { return text(cmp.Or(s.Longest, "-")) }, 12},
		{"BOARD", func(s *db.Solve) value { return boardCell(s.Board) }, 22},
		{"TAG", func(s *db.Solve) value { return optional(s.Tag) }, 7},
	}, more...)...)
}

// briefTime is the time of a solve from today, and the date of any other.
func briefTime(s *db.Solve) value {
	local := s.SolvedAt.Local()
	if date := local.Format(time.DateOnly); date != time.Now().Format(time.DateOnly) {
		return text(date)
	}
	return text(local.Format("15:04"))
}

// briefDictionary drops the hash from a built-in list's label.
func briefDictionary(s *db.Solve) value {
	if name := s.Dictionary[:max(0, strings.LastIndexByte(s.Dictionary, '-'))]; slices.Contains(importer.BuiltinNames(), name) {
		return text(name)
	}
	return text(s.Dictionary)
}

// boardCell cuts a large board short. The other formats, and history show, have it whole.
func boardCell(board solver.Board) value { return text(clip(board.String(), 120)) }

// printResult writes SCORE LONGEST COUNT, without allocating.
func (a *app) printResult(r *solver.Result) {
	line := append(strconv.AppendInt(a.line[:0], int64(r.Score), 10), ' ')
	line = append(append(line, cmp.Or(r.Longest, "-")...), ' ')
	a.writeLine(strconv.AppendInt(line, int64(r.Count), 10))
}

// emitTo returns a stream's callback, which sends each batch on its way at once.
func (a *app) emitTo(l listing[db.Solve]) func([]db.Solve) error {
	return func(solves []db.Solve) error {
		return cmp.Or(addAll(l, solves), a.out.Flush())
	}
}

// appendPath writes cells as (ROW,COL), counted from 1.
func appendPath(line []byte, path solver.Path) []byte {
	for _, cell := range path {
		line = append(appendCell(append(line, " ("...), cell), ')')
	}
	return line
}

// appendPathJSON writes [[ROW,COL],…], counted from 1.
func appendPathJSON(line []byte, path solver.Path) []byte {
	separator := "[["
	for _, cell := range path {
		line, separator = appendCell(append(line, separator...), cell), "],["
	}
	return append(line, "]]"...)
}

// pathValue is null for no path.
func pathValue(path solver.Path) value {
	return rawJSON(string(appendPathJSON(nil, path))).when(path != nil)
}

func appendCell(line []byte, cell solver.Cell) []byte {
	return strconv.AppendInt(append(strconv.AppendInt(line, int64(cell.Row+1), 10), ','), int64(cell.Col+1), 10)
}
