package cli

import (
	"cmp"
	"slices"
	"strings"
)

// A column is one column of a table for people.
type column[T any] struct {
	heading string
	value   func(*T) value
	// floor is the width down to which the column may be clipped to fit a terminal. A column of
	// numbers has none: it is never clipped, and is set to the right.
	floor int
}

// A table is a listing in aligned columns. It takes its widths from the first rows, so that it can
// stream, and leaves out a column that is empty throughout a short listing.
type table[T any] struct {
	app     *app
	columns []column[T]
	below   func(*T) []string // if set, words to wrap under each row
	held    []row
	widths  []int // nil until the first rows are out
	gap     int
}

type row struct{ cells, below []string }

const (
	sampleRows = 500
	widestPad  = 48 // a longer cell pushes the rest of its row along
)

func newTable[T any](a *app, columns ...column[T]) *table[T] {
	return &table[T]{app: a, columns: columns}
}

func (t *table[T]) Add(record *T) error {
	r := row{cells: make([]string, len(t.columns))}
	for i, c := range t.columns {
		r.cells[i] = c.value(record).String()
	}
	if t.below != nil {
		r.below = slices.Clone(t.below(record))
	}
	if t.widths != nil {
		return t.writeRow(r, false)
	}
	if t.held = append(t.held, r); len(t.held) == sampleRows {
		return t.End()
	}
	return nil
}

func (t *table[T]) End() error {
	if len(t.held) == 0 {
		return nil
	}
	t.measure()
	headings := make([]string, len(t.columns))
	for i, c := range t.columns {
		headings[i] = c.heading
	}
	err := t.writeRow(row{cells: headings}, true)
	for _, r := range t.held {
		err = cmp.Or(err, t.writeRow(r, false))
	}
	t.held = nil
	return err
}

func (t *table[T]) measure() {
	t.widths, t.gap = make([]int, len(t.columns)), 2
	shown, total, least := 0, 0, 0
	for i, c := range t.columns {
		for _, r := range t.held {
			t.widths[i] = max(t.widths[i], min(widthOf(r.cells[i]), max(widestPad, t.app.screen.width)))
		}
		if t.widths[i] > 0 || len(t.held) == sampleRows {
			t.widths[i] = max(t.widths[i], len(c.heading))
			shown, total, least = shown+1, total+t.widths[i], least+min(t.widths[i], cmp.Or(c.floor, t.widths[i]))
		}
	}
	room := t.app.screen.width
	if room == 0 {
		return
	}
	if least+t.gap*(shown-1) > room {
		t.gap = 1
	}
	for excess := total + t.gap*(shown-1) - room; excess > 0 && t.narrow(); {
		excess--
	}
}

// narrow takes one from the column that can best spare it.
func (t *table[T]) narrow() bool {
	const narrowest = 4
	best := -1
	slack := func(i int) int { return t.widths[i] - min(t.columns[i].floor, t.widths[i]+1) }
	for i, c := range t.columns {
		if c.floor > 0 && t.widths[i] > max(narrowest, len(c.heading)) && (best < 0 || cmp.Or(slack(i)-slack(best), t.columns[best].floor-c.floor) > 0) {
			best = i
		}
	}
	if best >= 0 {
		t.widths[best]--
	}
	return best >= 0
}

func (t *table[T]) writeRow(r row, heading bool) error {
	var joined strings.Builder
	for i, cell := range r.cells {
		switch width := t.widths[i]; {
		case width == 0:
			continue
		case t.columns[i].floor == 0:
			cell = padding(cell, width) + cell
		case t.app.screen.width > 0:
			cell = clip(cell, width)
			fallthrough
		default:
			cell += padding(cell, width)
		}
		joined.WriteString(cell + strings.Repeat(" ", t.gap))
	}
	line := strings.TrimRight(joined.String(), " ")
	if heading {
		line = t.app.screen.bold(line)
	}
	_, err := t.app.out.WriteString(line + "\n")
	if len(r.below) > 0 {
		t.app.printWrapped("   ", r.below)
	}
	return err
}
