package importer

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// tableDelimiters are the characters that may part columns.
const tableDelimiters = "\t,;|"

// leadingDelimiter returns the delimiter of a line that looks like a row, and otherwise 0. The comma
// in "AA rough, cindery lava" is none, since what comes before it is not a single word.
func leadingDelimiter(text string) byte {
	if strings.Contains(text, "\t") {
		return '\t'
	}
	if strings.HasPrefix(text, `"`) {
		text = text[strings.IndexByte(text[1:], '"')+1:]
	}
	if i := strings.IndexAny(text, tableDelimiters); i >= 0 && !hasSpace(trimPadding(text[:i])) {
		return text[i]
	}
	return 0
}

// delimiter returns what parts the file's columns: that of its header, or else of most lines.
func (f *lineFile) delimiter() byte {
	for _, line := range f.sample[:min(len(f.sample), maxTitleLines)] {
		if isHeaderLine(line.text) {
			return line.text[strings.IndexAny(line.text, tableDelimiters)]
		}
	}
	best, bestShare := byte(','), 0.0
	for _, delimiter := range []byte(tableDelimiters) {
		share := shareOfLines(f.sample, func(text string) bool { return leadingDelimiter(text) == delimiter }) +
			shareOfLines(f.sample, func(text string) bool { return strings.IndexByte(text, delimiter) >= 0 })/2
		if share > bestShare {
			best, bestShare = delimiter, share
		}
	}
	if f.detected && f.column != "" && bestShare < 0.25 && shareOfLines(f.sample, hasSpace) > 0.5 {
		return ' '
	}
	return best
}

// A tableRow is a row with something in it.
type tableRow struct {
	line  int
	cells []string // without quotes or padding
}

func (r tableRow) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

// A rowScanner splits lines into cells.
//
// It gives [csv.Reader] one row at a time, because neither of that reader's modes suits a whole
// file: the strict one refuses it for an inch mark, and the lazy one lets a stray quote swallow the
// rows after it without a word.
type rowScanner struct {
	row tableRow // valid until the next scan
	err error
	// joined is the first row that took in a line which looks like a row of its own.
	joined struct{ first, last int }

	lines     *listScanner
	unread    []listLine // lines that turned out to be no part of the row before them
	delimiter byte
	buffer    bufio.Reader // saves each csv.Reader from allocating its own
}

func (f *lineFile) sampleRows(delimiter byte) (rows []tableRow) {
	scanner := rowScanner{lines: f.lines.preview(), delimiter: delimiter}
	for len(rows) < len(f.sample) && scanner.scan() {
		rows = append(rows, tableRow{scanner.row.line, slices.Clone(scanner.row.cells)})
	}
	return rows
}

func (s *rowScanner) scan() bool {
	for s.err == nil {
		line, ok := s.nextLine()
		if !ok {
			break
		}
		s.row.line = line.number
		s.split(strings.TrimPrefix(line.raw, "\ufeff"))
		filled := false
		for i, cell := range s.row.cells {
			s.row.cells[i] = trimPadding(cell)
			filled = filled || s.row.cells[i] != ""
		}
		if filled && s.err == nil {
			return true
		}
	}
	return false
}

func (s *rowScanner) nextLine() (line listLine, ok bool) {
	if len(s.unread) > 0 {
		line, s.unread = s.unread[0], s.unread[1:]
		return line, true
	}
	ok = s.lines.scan()
	return s.lines.line, ok
}

func (s *rowScanner) split(line string) {
	if s.delimiter == ' ' {
		s.row.cells = strings.Fields(line)
		return
	}
	if strings.Contains(line, `"`) {
		err := s.splitQuoted(line)
		if err == nil {
			return
		}
		// A lone quote is a token in many a frequency list, and opens nothing.
		if errors.Is(err, csv.ErrQuote) && hasOddQuotes(line) && !strings.HasPrefix(line, "\"\t") && s.splitLines(line) {
			return
		}
	}
	s.row.cells = s.row.cells[:0]
	for cell := range strings.SplitSeq(line, string(rune(s.delimiter))) {
		s.row.cells = append(s.row.cells, cell)
	}
}

func (s *rowScanner) splitQuoted(text string) (err error) {
	s.buffer.Reset(strings.NewReader(strings.TrimRight(text, " ")))
	reader := csv.NewReader(&s.buffer)
	reader.Comma, reader.TrimLeadingSpace = rune(s.delimiter), s.delimiter != '\t'
	s.row.cells, err = reader.Read()
	return err
}

// splitLines splits a row in which a quoted cell goes on past the first line. Where tabs part the
// columns, it reports false if that cell would take one in: then the quote is only a character. Commas
// are too common in a cell to go by.
func (s *rowScanner) splitLines(first string) bool {
	text, taken := []byte(first), []listLine{}
	for closed := false; !closed && len(text) < listBlockSize; {
		line, ok := s.nextLine()
		if !ok {
			break
		}
		text, taken, closed = append(append(text, '\n'), line.raw...), append(taken, line), hasOddQuotes(line.raw)
		switch inCell, _, _ := strings.Cut(line.raw, `"`); {
		case s.delimiter == '\t' && strings.Contains(inCell, "\t"):
			s.unread = append(taken, s.unread...)
			return false
		case leadingDelimiter(inCell) == s.delimiter && (s.joined.first == 0 || s.joined.first == s.row.line):
			s.joined.first, s.joined.last = s.row.line, line.number
		}
	}
	if s.splitQuoted(string(text)) != nil {
		s.err = &Error{Place{Line: s.row.line}, fmt.Errorf(
			"%w: a quote in %q is never closed; close it or remove it", ErrMalformedList, excerpt(first))}
	}
	return true
}

func hasOddQuotes(text string) bool { return strings.Count(text, `"`)%2 == 1 }
