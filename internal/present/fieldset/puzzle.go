package fieldset

import (
	"strconv"

	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver/generate"
)

// Puzzle returns the fields that follow those of a generated board's solve when it is a puzzle.
func Puzzle() field.Set[generate.Puzzle] {
	return field.Set[generate.Puzzle]{
		field.Words("common_words", func(p *generate.Puzzle) []string { return p.CommonWords }),
		field.Custom("starts", func(line []byte, p *generate.Puzzle) []byte {
			return appendGrid(line, p.Starts)
		}).Like([][]int{}),
		field.Custom("uses", func(line []byte, p *generate.Puzzle) []byte {
			return appendGrid(line, p.Uses)
		}).Like([][]int{}),
	}
}

// appendGrid appends an array of rows, each an array of numbers.
func appendGrid(line []byte, rows [][]int) []byte {
	appendNumber := func(line []byte, n int) []byte { return strconv.AppendInt(line, int64(n), 10) }
	return field.AppendArray(line, rows, func(line []byte, row []int) []byte {
		return field.AppendArray(line, row, appendNumber)
	})
}
