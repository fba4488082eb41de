package wordlist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
)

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

// longestRow returns the most cells that a row has, whether filled or not.
func (t tableSample) longestRow() (cells int) {
	for _, row := range t.rows {
		cells = max(cells, len(row.cells))
	}
	return cells
}

// columns returns the columns that pass a test.
func (t tableSample) columns(test func(column int) bool) (columns []int) {
	const maxColumns = 200
	width := max(len(t.header.cells), t.longestRow())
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

// name returns a column's name, or else its number from 1, or "" for none.
func (t tableSample) name(column int) string {
	if column < 0 {
		return ""
	}
	// The name must be one that could be asked for: whole, and no other column's.
	name := t.header.cell(column)
	if t.header.field(name) == column && text.Excerpt(name) == name {
		return name
	}
	return strconv.Itoa(column + 1)
}

// firstLine returns the line on which the table starts. It must have a header or a row.
func (t tableSample) firstLine() int {
	if t.header.cells != nil {
		return t.header.line
	}
	return t.rows[0].line
}

// areLineNumbers reports whether values begin 0, 1, 2 or 1, 2, 3, and go on like that.
func areLineNumbers(values []string) bool {
	const enough = 10
	for _, first := range []int{0, 1} {
		inStep := 0
		for inStep < len(values) && values[inStep] == strconv.Itoa(first+inStep) {
			inStep++
		}
		if inStep > 1 && inStep >= min(len(values), enough) {
			return true
		}
	}
	return false
}

// isCounter reports whether values are ranks or identifiers, and so no frequencies. It needs to
// know whether they stand before the word, and whether they are the only numbers in their rows.
func isCounter(values []string, beforeWord, alone bool) bool {
	const fewest = 3
	numbers, allWhole := wholeNumbers(values)
	switch {
	case !allWhole:
		return false
	case len(numbers) < fewest && alone: // "cat 1" and "dog 2" are likelier to be counts
		return beforeWord && areLineNumbers(values)
	case len(numbers) < fewest:
		return areLineNumbers(values) || slices.Equal(values, []string{"1"})
	}
	return areLineNumbers(values) || countsUpward(numbers, beforeWord) || isShuffledRanks(numbers)
}

// wholeNumbers returns the numbers among values, or false if one of them is a decimal.
func wholeNumbers(values []string) (numbers []int64, allWhole bool) {
	for _, value := range values {
		number := parseFrequency(value, 0)
		if number.Decimal != 0 {
			return nil, false
		}
		if number.Known { // unlike n/a
			numbers = append(numbers, number.Whole)
		}
	}
	return numbers, true
}

// countsUpward reports whether each number is above the one before, in the way of a counter. The
// frequencies of a list that is sorted rarest first rise too, but by ever larger leaps.
func countsUpward(numbers []int64, beforeWord bool) bool {
	stepsOfOne := 0
	for i := 1; i < len(numbers); i++ {
		step := numbers[i] - numbers[i-1]
		if step <= 0 {
			return false
		}
		if step == 1 {
			stepsOfOne++
		}
	}
	// Identifiers with gaps rise evenly, so the last is about twice the middle one.
	middle, last := numbers[len(numbers)/2], numbers[len(numbers)-1]
	risesEvenly := last/3 < middle
	return 2*stepsOfOne >= len(numbers) || beforeWord && risesEvenly
}

// isShuffledRanks reports whether numbers are each number from 1 up, once, as the ranks of a list
// in another order are.
func isShuffledRanks(numbers []int64) bool {
	const fewest = 10
	distinct := slices.Compact(slices.Sorted(slices.Values(numbers)))
	count := len(numbers)
	return count >= fewest && len(distinct) == count &&
		distinct[0] == 1 && distinct[count-1] == int64(count)
}

// withoutShares returns the first of the columns alone if it has counts, and the others only give
// those again as shares or per million. Otherwise it returns them all.
func (t tableSample) withoutShares(columns []int) []int {
	if len(columns) < 2 {
		return columns
	}
	if _, allWhole := wholeNumbers(t.values(columns[0])); !allWhole {
		return columns
	}
	for _, column := range columns[1:] {
		if !t.isShareOf(column, columns[0]) {
			return columns
		}
	}
	return columns[:1]
}

// isShareOf reports whether a column has decimals that never fall as the counts of another rise.
func (t tableSample) isShareOf(shareColumn, countColumn int) bool {
	const fewestRows = 5 // fewer could be in the same order by chance
	type pair struct{ count, share float64 }
	var pairs []pair
	hasDecimal := false
	for _, row := range t.rows {
		written := strings.TrimSuffix(row.cell(shareColumn), "%")
		count, share := parseFrequency(row.cell(countColumn), 0), parseFrequency(written, '.')
		if count.Known && share.Known {
			pairs = append(pairs, pair{count.Value(), share.Value()})
			hasDecimal = hasDecimal || share.Decimal != 0
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.count, b.count) })
	byShare := func(a, b pair) int { return cmp.Compare(a.share, b.share) }
	return hasDecimal && len(pairs) >= fewestRows && slices.IsSortedFunc(pairs, byShare)
}
