package cli

// This file writes solves and boards for people, whichever command made or found them.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// solveTable returns the table of history, with any more columns at its right.
func solveTable(p *output.Printer, more ...output.Column[db.Solve]) *output.Table[db.Solve] {
	const roomForEverything = 100
	when := func(s *db.Solve) string { return output.LocalTime(s.SolvedAt) }
	dictionary := func(s *db.Solve) string { return s.Dictionary }
	longest := func(s *db.Solve) string { return cmp.Or(s.Longest, "-") }
	if p.IsTerminal() && p.Width < roomForEverything {
		when, dictionary = shortTime, shortDictionary
	}
	columns := []output.Column[db.Solve]{
		output.IntColumn("ID", func(s *db.Solve) int64 { return s.ID }),
		output.TextColumn("WHEN", 11, when),
		output.TextColumn("DICT", 8, dictionary),
		output.TextColumn("RULES", 8, func(s *db.Solve) string { return s.Rules }),
		output.IntColumn("SCORE", func(s *db.Solve) int { return s.Score }),
		output.IntColumn("WORDS", func(s *db.Solve) int { return s.Count }),
		output.TextColumn("LONGEST", 12, longest),
		output.TextColumn("BOARD", 22, func(s *db.Solve) string { return shortBoard(s.Board) }),
		output.TextColumn("TAG", 7, func(s *db.Solve) string { return s.Tag }),
	}
	return output.NewTable(p, append(columns, more...)...)
}

// shortTime returns the time of a solve from today, and the date of any other.
func shortTime(s *db.Solve) string {
	local := s.SolvedAt.Local()
	date := local.Format(time.DateOnly)
	if date != time.Now().Format(time.DateOnly) {
		return date
	}
	return local.Format("15:04")
}

// shortDictionary drops the hash from a built-in list's label, such as english-6b5f0f.
func shortDictionary(s *db.Solve) string {
	name := s.Dictionary[:max(0, strings.LastIndexByte(s.Dictionary, '-'))]
	if slices.Contains(importer.BuiltinNames(), name) {
		return name
	}
	return s.Dictionary
}

// shortBoard cuts a large board short. JSON, CSV and the drawing in history show have it whole.
func shortBoard(board solver.Board) string { return output.Clip(board.String(), 120) }

// printResult writes SCORE LONGEST COUNT, without allocating.
func (a *app) printResult(r *solver.Result) {
	line := strconv.AppendInt(a.out.StartLine(), int64(r.Score), 10)
	line = append(line, ' ')
	line = append(line, cmp.Or(r.Longest, "-")...)
	line = append(line, ' ')
	line = strconv.AppendInt(line, int64(r.Count), 10)
	a.out.EndLine(line)
}

// batchPrinter returns a callback for [db.Game.SolveAll]. It flushes each batch, so that a program
// that sends one board at a time gets each answer at once.
func (a *app) batchPrinter(listing output.Listing[db.Solve]) func([]db.Solve) error {
	return func(solves []db.Solve) error {
		if err := output.AddAll(listing, solves); err != nil {
			return err
		}
		return a.out.Flush()
	}
}

// appendPath appends each cell as a space and (ROW,COLUMN), counted from 1.
func appendPath(line []byte, path solver.Path) []byte {
	for _, cell := range path {
		if cell.Row < 9 && cell.Col < 9 { // This case takes a tenth off solve --paths.
			line = append(line, ' ', '(', '1'+byte(cell.Row), ',', '1'+byte(cell.Col), ')')
			continue
		}
		line = append(line, " ("...)
		line = strconv.AppendInt(line, int64(cell.Row+1), 10)
		line = append(line, ',')
		line = strconv.AppendInt(line, int64(cell.Col+1), 10)
		line = append(line, ')')
	}
	return line
}

// drawBoard writes a grid, with its bonus marks. A cell on the path is bold, and is followed by its
// steps, as in T(1) or A(2,4). The path may be nil.
func drawBoard(p *output.Printer, board solver.Board, path solver.Path) {
	steps := map[int][]string{} // by the cell's index in reading order
	for step, cell := range path {
		i := cell.Row*board.Cols() + cell.Col
		steps[i] = append(steps[i], strconv.Itoa(step+1))
	}
	labels, width := slices.Collect(board.Tiles()), 0
	for i := range labels {
		cell := solver.Cell{Row: i / board.Cols(), Col: i % board.Cols()}
		labels[i] += board.BonusAt(cell).String()
		if steps[i] != nil {
			labels[i] += "(" + strings.Join(steps[i], ",") + ")"
		}
		width = max(width, output.Width(labels[i]))
	}
	for i, label := range labels {
		if steps[i] != nil {
			labels[i] = p.Bold(label)
		}
		labels[i] += output.Padding(label, width)
	}
	for row := range slices.Chunk(labels, board.Cols()) {
		p.SafeLine("  " + strings.TrimRight(strings.Join(row, " "), " "))
	}
}
