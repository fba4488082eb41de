package wordlist

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordset"
)

// readFrequencies reads lines such as "the 23135", "23135 the" and, with a rank, "1. the 23135".
// They are a table in which the word may have spaces, so that a phrase is rejected whole.
func (f *file) readFrequencies() error {
	titles := f.skipTitlesUnlike(isFrequencyLine)
	numberFirst := shareOfLines(f.sample, startsWithNumber) > 0.5
	numberLast := !numberFirst || shareOfLines(f.sample, endsInNumber) > 0.5
	split := func(cells []string, s string) []string {
		var number string
		if numberFirst {
			number, s = cutLeadingNumber(s)
			cells = append(cells, number)
		}
		if !numberLast {
			return append(cells, s)
		}
		s, number = cutTrailingNumber(s)
		return append(cells, s, number)
	}

	var table tableSample
	for _, line := range f.sample {
		table.rows = append(table.rows, tableRow{line.number, split(nil, line.text)})
	}
	if len(titles) > 0 { // the last may be a header, such as "word rank"
		last := titles[len(titles)-1]
		names := strings.Fields(last.text)
		if len(names) == len(table.rows[0].cells) && knownFields(names) > 1 {
			table.header = tableRow{last.number, names}
		}
	}
	asked := f.asked
	asked.Word = "1"
	if numberFirst {
		asked.Word = "2"
	}
	columns, err := table.chooseColumns(asked, f.sink)
	if err != nil {
		return err
	}
	var row tableRow
	for f.lines.scan() {
		row = tableRow{f.lines.line.number, split(row.cells[:0], f.lines.line.text)}
		if err := f.add(columns.entry(row)); err != nil {
			return err
		}
	}
	return nil
}

func isFrequencyLine(s string) bool {
	before, word := cutLeadingNumber(s)
	word, after := cutTrailingNumber(word)
	return (before != "" || after != "") && !text.HasSpace(word) &&
		!strings.ContainsAny(word, ",;|") && !strings.Contains(s, "\t")
}

func startsWithNumber(s string) bool {
	number, _ := cutLeadingNumber(s)
	return number != ""
}

func endsInNumber(s string) bool {
	_, rest := cutLeadingNumber(s)
	_, number := cutTrailingNumber(rest)
	return number != ""
}

func cutLeadingNumber(s string) (number, rest string) {
	number, rest = cutWord(s)
	number = strings.TrimRight(number, ".):")
	if rest == "" || !isNumeric(number) {
		return "", s
	}
	return number, rest
}

func cutTrailingNumber(s string) (rest, number string) {
	i := strings.LastIndexFunc(s, unicode.IsSpace)
	if i < 0 || !isNumeric(text.Trim(s[i:])) {
		return s, ""
	}
	return strings.TrimSuffix(text.Trim(s[:i]), ":"), text.Trim(s[i:])
}

// groupSeparators are the thousands separators of various countries.
const groupSeparators = ",.'’_ \u00a0\u202f"

// A frequencyReader reads the frequencies of one file, and notes the first that it cannot.
type frequencyReader struct {
	sink        Sink
	decimalMark byte // '.' or ',', or 0 if nothing in the file shows which
	noted       bool
}

// newFrequencyReader returns a reader for a column that begins with the given values. They decide
// what a number such as 1.234 means, which by itself could be a decimal or over a thousand.
func newFrequencyReader(sink Sink, values []string) *frequencyReader {
	r := &frequencyReader{sink: sink}
	values = slices.DeleteFunc(slices.Clone(values), func(s string) bool { return !isNumeric(s) })
	for _, value := range values {
		r.decimalMark = cmp.Or(r.decimalMark, decimalMarkOf(value))
	}
	isLargeAndPlain := func(s string) bool { return len(s) > 3 && text.IsDigits(s) }
	switch {
	case r.decimalMark != 0:
	case slices.ContainsFunc(values, isLargeAndPlain): // so the file does not group its thousands
		r.decimalMark = '.'
	case shareOf(values, func(s string) bool { return strings.Contains(s, ".") }) == 1:
		r.decimalMark = '.'
		sink.Note(0, fmt.Errorf(
			"frequencies such as %s were read as decimals: if the dots part thousands, remove them",
			text.Quote(values[0])))
	}
	return r
}

func (r *frequencyReader) set(entry *Entry, number string) {
	if number == "" {
		return
	}
	entry.Frequency = parseFrequency(number, r.decimalMark)
	if entry.Frequency.Known || r.noted {
		return
	}
	r.noted = true
	cause := "is not plainly a number from 0 to 2^63-1"
	if r.decimalMark == 0 && parseFrequency(number, ',').Known {
		cause = "could be a decimal or have its thousands parted by a dot"
	}
	r.sink.Note(entry.Line, fmt.Errorf(
		"%s %s: this word, and any others like it, will have no frequency",
		text.Quote(number), cause))
}

// decimalMarkOf returns the decimal mark that a number shows its file to use, or 0.
func decimalMarkOf(number string) byte {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 {
		return 0
	}
	mark, other := number[last], byte('.')
	if mark == '.' {
		other = ','
	}
	switch {
	case strings.IndexByte(number, mark) < last: // 1.234.567
		return other
	case strings.IndexByte(number, other) >= 0 || !isGrouped(number, string(mark)): // 1,234.5; 0.5
		return mark
	}
	return 0
}

// parseFrequency reads a number, which a spreadsheet may have written as 1,234,567, 12,5 or
// 1.2E+07. With no decimal mark to go by, 1,234 is over a thousand and 1.234 is not read.
func parseFrequency(number string, fileMark byte) wordset.Frequency {
	number = strings.TrimPrefix(number, "+")
	whole, fraction := number, ""
	if !text.IsDigits(number) {
		mark := cmp.Or(decimalMarkOf(number), fileMark)
		if !isNumeric(number) || number[0] == '-' || mark == 0 && strings.Contains(number, ".") {
			return wordset.Frequency{}
		}
		whole, fraction, _ = strings.Cut(number, string(cmp.Or(mark, '.')))
		whole = ungroup(whole)
	}
	if strings.Trim(fraction, "0") == "" && text.IsDigits(whole) {
		n, err := strconv.ParseInt(whole, 10, 64)
		if err != nil {
			return wordset.Frequency{}
		}
		return wordset.Frequency{Whole: n, Known: true}
	}
	if fraction != "" {
		whole += "." + fraction
	}
	const maxExact = 1 << 53
	value, err := strconv.ParseFloat(whole, 64)
	if err != nil || value >= maxExact {
		return wordset.Frequency{}
	}
	frequency := wordset.Frequency{Whole: int64(value), Known: true}
	if value != math.Trunc(value) {
		frequency.Decimal = value
	}
	return frequency
}

// ungroup takes the separators out of a number that is grouped in thousands.
func ungroup(number string) string {
	if i := strings.IndexAny(number, groupSeparators); i >= 0 {
		separator, _ := utf8.DecodeRuneInString(number[i:])
		if isGrouped(number, string(separator)) {
			return strings.ReplaceAll(number, string(separator), "")
		}
	}
	return number
}

// isGrouped reports whether a separator divides a number into thousands.
func isGrouped(number, separator string) bool {
	groups := strings.Split(number, separator)
	if !text.IsDigits(groups[0]) || len(groups[0]) > 3 || groups[0][0] == '0' {
		return false
	}
	return !slices.ContainsFunc(groups[1:], func(group string) bool {
		return len(group) != 3 || !text.IsDigits(group)
	})
}

// isNumeric reports whether s is a number of any kind: 12, -0.5, 1,234, 3e-07 or 4%.
func isNumeric(s string) bool {
	s = strings.TrimSuffix(strings.TrimLeft(s, "+-."), "%")
	return s != "" && text.IsDigits(s[:1]) && text.IsDigits(s[len(s)-1:]) &&
		(text.IsDigits(s) || strings.Trim(s, "0123456789eE+-"+groupSeparators) == "")
}
