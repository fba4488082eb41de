package fieldset

import (
	"strconv"

	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
)

// Path returns a field that is a path, or null if there is none.
func Path[T any](name string, get func(*T) solver.Path) field.Field[T] {
	path := field.Custom(name, func(line []byte, r *T) []byte { return AppendPath(line, get(r)) })
	return path.Like([][]int{}).When(func(r *T) bool { return get(r) != nil })
}

// AppendPath appends a path as the JSON [[ROW,COLUMN],…], counted from 1.
func AppendPath(line []byte, path solver.Path) []byte {
	line = append(line, '[')
	for i, cell := range path {
		if i > 0 {
			line = append(line, ',')
		}
		if uint(cell.Row) < 9 && uint(cell.Col) < 9 { // This case takes a tenth off solve --paths.
			line = append(line, '[', '1'+byte(cell.Row), ',', '1'+byte(cell.Col), ']')
			continue
		}
		line = append(line, '[')
		line = strconv.AppendInt(line, int64(cell.Row+1), 10)
		line = append(line, ',')
		line = strconv.AppendInt(line, int64(cell.Col+1), 10)
		line = append(line, ']')
	}
	return append(line, ']')
}
