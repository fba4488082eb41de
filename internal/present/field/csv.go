package field

import (
	"strings"

	"github.com/boggledb/boggledb/internal/prose"
)

// Cell returns the field's value as a CSV cell, before CSV's own quoting. Null is the empty cell,
// and an array or an object is its JSON.
func (f Field[T]) Cell(record *T) string {
	switch {
	case f.isNull(record):
		return ""
	case f.text != nil:
		return textCell(f.text(record))
	}
	return string(f.appendJSON(nil, record))
}

// textCell makes a user's text safe in a terminal and in a spreadsheet. Text that a spreadsheet
// would run as a formula gets a leading apostrophe.
func textCell(text string) string {
	cell := prose.EscapeExcept(text, "\n\t")
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
