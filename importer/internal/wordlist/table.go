package wordlist

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
)

// readTable reads CSV or TSV, with or without a header.
func (f *file) readTable(delimiter byte) error {
	if len(f.sample) > 0 && isSeparatorLine(f.sample[0].text) {
		f.skip(1)
	}
	rows := &rowScanner{lines: f.lines, delimiter: delimiter}
	table := f.skipHeader(rows, f.sampleRows(delimiter))
	columns, err := table.chooseColumns(f.asked, f.sink)
	if err != nil {
		return err
	}
	total := totalFinder{column: table.summedColumn(columns)}
	var overlong int // the line of the first row with more cells than the header
	for rows.scan() {
		if len(rows.row.cells) > 1 && slices.Equal(rows.row.cells, table.header.cells) {
			continue // files that were joined repeat the header
		}
		entry := columns.entry(rows.row)
		if total.add(entry, rows.row) && f.entries > 1 && columns.original < 0 {
			fact := fmt.Errorf("skipped %q, which is the sum of the rows above", entry.Text)
			f.sink.Note(entry.Line, fact)
			continue
		}
		// The other delimiters seldom occur within a cell, so there an extra cell is an unnamed column.
		if (delimiter == ',' || delimiter == ';') && columns.isCutShort(rows.row) {
			return text.At(entry.Line, fmt.Errorf("%w: this row has more cells than the table has columns: %s",
				source.ErrMalformed, quotingAdvice(delimiter)))
		}
		if overlong == 0 && rows.row.overflows(table.header) {
			overlong = entry.Line
		}
		if err := f.add(entry); err != nil {
			return err
		}
	}
	if overlong > 0 {
		f.sink.Note(overlong, fmt.Errorf("this row has more cells than the header, so it and any "+
			"like it may be cut short: %s", quotingAdvice(delimiter)))
	}
	if joined := rows.joined; joined.first > 0 {
		f.sink.Note(joined.first, fmt.Errorf(
			"a quoted cell takes in line %d, which looks like a row: if so, remove the stray quote",
			joined.last))
	}
	return rows.err
}

// A totalFinder tells a spreadsheet's total from the word "total", by the sum of the rows above it.
type totalFinder struct {
	column int // to add up in place of the entries' frequencies, or -1
	sum    float64
}

// add takes the next row, and reports whether it is the total of those before it.
func (t *totalFinder) add(entry Entry, row tableRow) bool {
	const roundingError = 1e-12
	number := entry.Frequency
	if t.column >= 0 {
		number = parseFrequency(row.cell(t.column), '.')
	}
	if (entry.Text == "Total" || entry.Text == "TOTAL") &&
		math.Abs(number.Value()-t.sum) < t.sum*roundingError {
		return true
	}
	t.sum += number.Value()
	return false
}

// summedColumn returns the column by which to find the total of a table that is read without
// frequencies, or -1.
func (t tableSample) summedColumn(chosen *tableColumns) int {
	amounts := t.columns(func(column int) bool {
		return chosen.frequency < 0 && t.holds(column, isNumeric) && !areLineNumbers(t.values(column))
	})
	if len(amounts) == 0 {
		return -1
	}
	return amounts[0]
}

// overflows reports whether a row has text past the last cell of a header.
func (r tableRow) overflows(header tableRow) bool {
	width := len(header.cells)
	return width > 0 && len(r.cells) > width && tableRow{cells: r.cells[width:]}.filled() > 0
}

func quotingAdvice(delimiter byte) string {
	return fmt.Sprintf("put quotes around a cell that has %q in it", string(rune(delimiter)))
}

// isSeparatorLine reports whether a line is Excel's way to name the delimiter.
func isSeparatorLine(s string) bool {
	return len(s) <= len("sep=;") && strings.HasPrefix(s, "sep=")
}

// skipHeader moves past the header, if there is one, and the titles above it.
func (f *file) skipHeader(rows *rowScanner, sample []tableRow) tableSample {
	at := findHeader(sample, f.asked.Word, f.asked.Frequency, f.asked.Definition)
	if at < 0 {
		return tableSample{rows: sample}
	}
	for _, title := range sample[:at] {
		written := strings.Join(title.cells, " ")
		f.sink.Note(title.line, fmt.Errorf("skipped the title %s", text.Quote(written)))
		rows.scan()
	}
	header := sample[at]
	if knownFields(header.cells) < 2 && !header.hasField(f.asked.Word) {
		f.sink.Note(header.line, fmt.Errorf("skipped the header %s", fieldNames(header.cells)))
	}
	rows.scan()
	return tableSample{header, sample[at+1:]}
}

// findHeader returns the index of the row that names the columns, or -1. What stands above it is a
// title. A row with the name of a column that was asked for is the header.
func findHeader(rows []tableRow, asked ...string) int {
	for i, row := range rows[:min(len(rows), maxTitleLines)] {
		below := tableSample{rows: rows[i+1:]}
		switch {
		case slices.ContainsFunc(asked, row.hasField):
			return i
		case slices.ContainsFunc(row.cells, isNumeric):
			return -1
		case row.isHeaderOf(below) && (i == 0 || row.filled() > 1):
			return i
		case row.filled() > 1 && (len(below.rows) == 0 || knownFields(below.rows[0].cells) < 2):
			return -1
		}
	}
	return -1
}

func (r tableRow) isHeaderOf(table tableSample) bool {
	known := knownFields(r.cells)
	if known >= 2 {
		return true
	}
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
	if r.filled() == 1 {
		// An export is in capitals and may begin with WORD, whatever file it is saved to.
		return isWordField(first) && text.HasSmallLetter(first) && table.width() == 1
	}
	namesNumbers := func(column int) bool {
		return couldBeFieldName(r.cell(column)) && shareOf(table.values(column), isNumeric) >= 0.9
	}
	return len(table.columns(namesNumbers)) > 0 ||
		known == 1 && isWordField(first) && len(table.rows) > 0 &&
			!slices.ContainsFunc(r.cells, text.HasSpace)
}

// couldBeFieldName is false for what stands in for a number that is missing.
func couldBeFieldName(cell string) bool {
	switch strings.ToLower(cell) {
	case "na", "n/a", "nan", "null", "none", "inf", "infinity":
		return false
	}
	_, number := cutTrailingNumber(cell)
	return strings.IndexFunc(cell, unicode.IsLetter) == 0 && number == ""
}

func isHeaderLine(s string) bool {
	i := strings.IndexAny(s, tableDelimiters)
	return i >= 0 && knownFields(strings.Split(s, s[i:i+1])) >= 2
}

func (r tableRow) filled() (cells int) {
	for _, cell := range r.cells {
		if cell != "" {
			cells++
		}
	}
	return cells
}

// field returns the index of the cell with a name, or -1.
func (r tableRow) field(name string) int {
	if name == "" || text.IsDigits(name) {
		return -1
	}
	return slices.IndexFunc(r.cells, func(cell string) bool { return sameFieldName(cell, name) })
}

func (r tableRow) hasField(name string) bool { return name != leaveOut && r.field(name) >= 0 }
