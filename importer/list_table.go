package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readTable reads CSV or TSV, with or without a header.
func (f *lineFile) readTable(delimiter byte) error {
	if len(f.sample) > 0 && len(f.sample[0].text) <= len("sep=;") && strings.HasPrefix(f.sample[0].text, "sep=") {
		f.skip(1) // Excel's way to name the delimiter
	}
	rows := &rowScanner{lines: f.lines, delimiter: delimiter}
	table := tableSample{rows: f.sampleRows(delimiter)}
	if at := findHeader(table.rows, f.column); at >= 0 {
		for _, title := range table.rows[:at] {
			f.sink.warn(title.line, fmt.Sprintf("skipped the title %q", excerpt(strings.Join(title.cells, " "))))
			rows.scan()
		}
		table.header, table.rows = table.rows[at], table.rows[at+1:]
		if knownFields(table.header.cells) < 2 && !table.header.hasField(f.column) {
			f.sink.warn(table.header.line, fmt.Sprintf("skipped the header %q", fieldNames(table.header.cells)))
		}
		rows.scan()
	}
	word, err := table.wordColumn(f.column)
	if err != nil {
		return &Error{Place{Line: table.header.line}, err}
	}
	frequency, definition := table.frequencyColumn(word), table.definitionColumn(word)

	frequencies := frequencyReader{sink: f.sink}
	var sum int64
	for rows.scan() {
		row := rows.row
		if len(row.cells) > 1 && slices.Equal(row.cells, table.header.cells) { // joined files repeat it
			continue
		}
		entry := rawEntry{line: row.line, text: row.cell(word)}
		entry.definition = row.cell(definition)
		frequencies.set(&entry, row.cell(frequency))
		if (entry.text == "Total" || entry.text == "TOTAL") && f.entries > 1 && sum > 0 && entry.frequency == sum {
			f.sink.warn(row.line, fmt.Sprintf("skipped %q, which is the sum of the rows above", entry.text))
			continue
		}
		sum += entry.frequency
		if err := f.add(entry); err != nil {
			return err
		}
	}
	if joined := rows.joined; joined.first > 0 {
		f.sink.warn(joined.first, fmt.Sprintf("a quoted cell takes in line %d, which looks like a row: if it is one, remove the stray quote", joined.last))
	}
	return rows.err
}

// A tableSample is the top of a table, from which its columns are chosen. A column is an index, and
// -1 stands for none.
type tableSample struct {
	header tableRow // without cells if there is none
	rows   []tableRow
}

// width returns the most cells that a row fills.
func (t tableSample) width() (cells int) {
	for _, row := range t.rows {
		cells = max(cells, row.filled())
	}
	return cells
}

// columns returns the columns that pass a test.
func (t tableSample) columns(test func(column int) bool) (columns []int) {
	const maxColumns = 200
	width := len(t.header.cells)
	for _, row := range t.rows {
		width = max(width, len(row.cells))
	}
	for column := range min(width, maxColumns) {
		if test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// values returns the cells of a column that are not empty.
func (t tableSample) values(column int) (values []string) {
	for _, row := range t.rows {
		if cell := row.cell(column); cell != "" {
			values = append(values, cell)
		}
	}
	return values
}

func (t tableSample) holds(column int, kind func(string) bool) bool {
	return shareOf(t.values(column), kind) >= 0.5
}

func (t tableSample) role(column int) fieldRole { return roleOfField(t.header.cell(column)) }

// named returns the first column whose name gives it a role.
func (t tableSample) named(role fieldRole) int {
	return slices.IndexFunc(t.header.cells, func(name string) bool { return roleOfField(name) == role })
}

func (t tableSample) wordColumn(asked string) (int, error) {
	if asked != "" {
		return t.askedColumn(asked)
	}
	if column := t.named(wordField); column >= 0 {
		return column, nil
	}
	candidates := t.columns(func(column int) bool { return t.role(column) == unknownField && t.holds(column, isListWord) })
	switch {
	case len(candidates) == 0:
		return 0, nil
	case len(candidates) > 1 && t.header.cells != nil:
		return 0, fmt.Errorf("%w: more than one of the columns %q has words; choose with --column, or take all with --layout words",
			ErrAmbiguousLayout, fieldNames(t.header.cells))
	}
	return candidates[0], nil
}

func (t tableSample) askedColumn(asked string) (int, error) {
	if column := t.header.field(asked); column >= 0 {
		return column, nil
	}
	width := len(t.columns(func(int) bool { return true }))
	if number, err := strconv.Atoi(asked); err == nil && (number <= width || width == 0) {
		return number - 1, nil
	}
	if t.header.cells == nil {
		return 0, fmt.Errorf("%w: %q; there is no header, so give --column a number from 1 to %d", ErrNoColumn, excerpt(asked), max(width, 1))
	}
	return 0, fmt.Errorf("%w: %q; give --column one of %q, or a number from 1 to %d", ErrNoColumn, excerpt(asked), fieldNames(t.header.cells), width)
}

// frequencyColumn returns the column of that name or, failing that, the first of numbers that is not
// a ranking.
func (t tableSample) frequencyColumn(word int) int {
	if column := t.named(frequencyField); column >= 0 && column != word {
		return column
	}
	return firstColumn(t.columns(func(column int) bool {
		return column != word && t.role(column) == unknownField && t.holds(column, isNumeric) && !isRanking(t.values(column))
	}))
}

// definitionColumn returns the column of that name or, where there is no header, the first of
// phrases, or else of any text.
func (t tableSample) definitionColumn(word int) int {
	if t.header.cells != nil {
		if column := t.named(definitionField); column != word {
			return column
		}
		return -1
	}
	texts := t.columns(func(column int) bool {
		return column != word && len(t.values(column)) > 0 && !t.holds(column, isNumeric)
	})
	if i := slices.IndexFunc(texts, func(column int) bool { return t.holds(column, hasSpace) }); i >= 0 {
		return texts[i]
	}
	return firstColumn(texts)
}

func firstColumn(columns []int) int {
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}
