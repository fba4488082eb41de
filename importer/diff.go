package importer

// This file reads a diff of two word lists, in the three formats that "boggledb dict diff" writes.
//
// As text, a line is +WORD, -WORD, or ~WORD for a correction. Details may follow, with text quoted
// as in Go. A correction has the old and the new value of each detail that changes:
//
//	+EMU original "emu" definition "a bird" frequency 3
//	-CAT definition "a pet"
//	~DOG definition "a fish" -> "a hound" frequency 50 -> none
//
// As JSON Lines or CSV, a record has word, and change: added, removed or corrected. It may have
// old_definition, new_definition, old_frequency, new_frequency and original.

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/listdoc"
)

// A Change is how two lists differ on one word.
type Change struct {
	Word     string
	Old, New *Entry // nil where that list lacks the word
}

// String returns the change, with its details, as a line that [ReadDiff] reads.
func (c Change) String() string {
	if c.Old != nil && c.New != nil {
		line := "~" + c.Word
		if c.Old.Definition != c.New.Definition {
			line += fmt.Sprintf(" definition %q -> %q", c.Old.Definition, c.New.Definition)
		}
		if c.Old.Frequency != c.New.Frequency {
			line += fmt.Sprintf(" frequency %s -> %s",
				cmp.Or(c.Old.Frequency.String(), "none"), cmp.Or(c.New.Frequency.String(), "none"))
		}
		return line
	}
	line, entry := "-"+c.Word, cmp.Or(c.New, c.Old, &Entry{})
	if c.New != nil {
		line = "+" + c.Word
		if entry.Original != "" && entry.Original != c.Word {
			line += fmt.Sprintf(" original %q", entry.Original)
		}
	}
	if entry.Definition != "" {
		line += fmt.Sprintf(" definition %q", entry.Definition)
	}
	if entry.Frequency.Known() {
		line += " frequency " + entry.Frequency.String()
	}
	return line
}

const (
	maxDiffBytes = 1 << 30
	maxDiffLine  = 1 << 20
)

var errNotADiff = errors.New("a diff's lines are +WORD, -WORD or ~WORD, " +
	"or it is JSON Lines or CSV with the fields word and change")

var errUnifiedDiff = errors.New("this is a unified diff, as git writes, which is not read: " +
	"use the file that it changes")

// ReadDiff reads a diff as text, JSON Lines or CSV, plain or gzipped. The words are as written, in
// the file's order. A fault in the input is an [*Error], which comes with the changes before it.
func ReadDiff(source Source, enc Encoding) ([]Change, error) {
	lines, err := openDiff(source, enc)
	if err != nil {
		return nil, err
	}
	if lines.isUnified() {
		return nil, &Error{Place{File: source.Name}, errUnifiedDiff}
	}
	next := lines.records()
	var changes []Change
	for {
		record, err := next()
		if errors.Is(err, io.EOF) {
			return changes, nil
		}
		var change Change
		if err == nil {
			change, err = record.change()
		}
		if err != nil {
			return changes, &Error{Place{source.Name, lines.number}, publicCause(err)}
		}
		changes = append(changes, change)
	}
}

// refuseDiff fails for a diff that is given as a word list, as its removals would pass for words.
func (r *listReader) refuseDiff(_ *listFile, content io.Reader) error {
	// A fault in the file is reported when it is read as a list.
	if lines, err := openDiff(Source{Reader: content}, r.opts.Encoding); err == nil {
		switch {
		case lines.isUnified():
			return text.At(0, errUnifiedDiff)
		case lines.isDiff():
			return text.At(0, listdoc.ErrDiff)
		}
	}
	return nil
}

// hunkHeader matches the line with which each part of a unified diff begins.
var hunkHeader = regexp.MustCompile(`\n@@ -[\d,]+ \+[\d,]+ @@`)

// isUnified reports whether the file is a diff of lines, whose unchanged ones would pass for words.
func (l *diffLines) isUnified() bool {
	l.fill()
	return hunkHeader.MatchString(l.block)
}

// isDiff reports whether the file begins as a diff does, even as one that [ReadDiff] would refuse.
// Most lists show that they are none on their first line, so little is read.
func (l *diffLines) isDiff() bool {
	// A sorted list may well begin with suffixes, such as -able.
	mayBeSuffixes := strings.HasPrefix(l.peek(), "-")
	next := l.records()
	record, err := next()
	if !slices.Contains([]string{"added", "removed", "corrected"}, record.kind()) {
		return false
	}
	for mayBeSuffixes && err == nil && record.kind() == "removed" {
		record, err = next()
	}
	return !mayBeSuffixes || err == nil || errors.Is(err, io.EOF)
}

// A diffRecord is one change as any of the formats has it.
type diffRecord struct {
	Word          string      `json:"word"`
	Change        string      `json:"change"`
	Original      string      `json:"original"`
	OldDefinition string      `json:"old_definition"`
	NewDefinition string      `json:"new_definition"`
	OldFrequency  json.Number `json:"old_frequency"`
	NewFrequency  json.Number `json:"new_frequency"`
}

func (r diffRecord) kind() string { return strings.ToLower(text.Trim(r.Change)) }

// checkDiffField refuses a field that seems to hold a detail, which would otherwise be left out
// silently. Any other field, such as a reviewer's comment, is ignored.
func checkDiffField(name string) error {
	small := strings.ToLower(name)
	for _, detail := range []string{"definition", "frequency"} {
		if strings.Contains(small, detail) && small != "old_"+detail && small != "new_"+detail {
			return fmt.Errorf("a diff has no field %s: name it old_%s or new_%[2]s",
				text.Quote(name), detail)
		}
	}
	return nil
}

func (r diffRecord) change() (Change, error) {
	r.Change = r.kind()
	before := &Entry{Word: r.Word, Definition: r.OldDefinition}
	after := &Entry{Word: r.Word, Original: r.Original, Definition: r.NewDefinition}
	err := cmp.Or(before.Frequency.UnmarshalText([]byte(r.OldFrequency)),
		after.Frequency.UnmarshalText([]byte(r.NewFrequency)))
	switch {
	case err != nil:
		return Change{}, err
	case r.Word == "" || r.Change == "":
		return Change{}, errNotADiff
	case r.Change == "added":
		before = nil
	case r.Change == "removed":
		after = nil
	case r.Change != "corrected":
		return Change{}, fmt.Errorf("the change %s is not added, removed or corrected",
			text.Quote(r.Change))
	case r.OldDefinition == r.NewDefinition && before.Frequency == after.Frequency:
		return Change{}, fmt.Errorf("the correction of %s does not have its old and new details",
			text.Quote(r.Word))
	}
	return Change{r.Word, before, after}, nil
}

// diffLines gives a diff a line at a time.
type diffLines struct {
	reader *text.Reader
	block  string // the lines that have been read and not yet taken
	err    error  // what follows them
	number int    // of the last line taken
	bytes  int
}

func openDiff(source Source, enc Encoding) (*diffLines, error) {
	r := source.Reader
	if r != nil {
		buffered := bufio.NewReader(r)
		r = buffered
		if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
			unzipped, err := gzip.NewReader(buffered)
			if err != nil {
				return nil, &Error{Place{File: source.Name}, err}
			}
			r = unzipped
		}
	}
	reader, _, err := openText(source.Name, r, enc, Spelling{})
	return &diffLines{reader: reader}, err
}

func (l *diffLines) fill() {
	if l.block == "" && l.err == nil {
		l.block, l.err = l.reader.ReadLines(maxDiffLine)
		if l.bytes += len(l.block); l.bytes > maxDiffBytes {
			l.block, l.err = "", ErrListTooLarge
		}
	}
}

// skip passes over the next line.
func (l *diffLines) skip() error {
	l.fill()
	l.number++
	if l.block == "" {
		return l.err
	}
	_, l.block, _ = strings.Cut(l.block, "\n")
	return nil
}

// notAChange matches a blank line or row, a comment, a spreadsheet's sep= line, and the summary that
// a diff has at its end if standard error was saved with it.
var notAChange = regexp.MustCompile(
	`^([,;\s]*$|#|"?sep=|\d+ added, \d+ removed|With another definition or frequency \()`)

// peek skips what is no change, and returns the next line without taking it. It is "" at the end.
func (l *diffLines) peek() string {
	for l.fill(); l.block != ""; l.fill() {
		line, _, _ := strings.Cut(l.block, "\n")
		if line = text.Trim(line); !notAChange.MatchString(line) {
			return line
		}
		_ = l.skip()
	}
	return ""
}

// records returns the function that reads each record, in the format of the first line.
func (l *diffLines) records() func() (diffRecord, error) {
	first := l.peek()
	switch {
	case strings.HasPrefix(first, "{"):
		return l.nextJSON
	case first != "" && !strings.ContainsAny(first[:1], "+-~"):
		return l.csvReader(first)
	}
	return l.nextText
}

func (l *diffLines) nextJSON() (record diffRecord, err error) {
	line := l.peek()
	if err := l.skip(); err != nil {
		return record, err
	}
	var fields map[string]json.RawMessage
	err = cmp.Or(json.Unmarshal([]byte(line), &fields), json.Unmarshal([]byte(line), &record))
	if err != nil {
		return record, fmt.Errorf("the line is no change in JSON: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		err = cmp.Or(err, checkDiffField(name))
	}
	return record, err
}

// textChange matches a line of the text format. Its groups are the sign, the word, the original,
// and then each detail with the value after its arrow.
var textChange = func() *regexp.Regexp {
	const quoted, number = `("(?:[^"\\]|\\.)*")`, `(\S+)`
	return regexp.MustCompile(`^([-+~])\s*([^\s"+~-]\S*)(?:\s+original\s+` + quoted + `)?` +
		`(?:\s+definition\s+` + quoted + `(?:\s+->\s+` + quoted + `)?)?` +
		`(?:\s+frequency\s+` + number + `(?:\s+->\s+` + number + `)?)?$`)
}()

func (l *diffLines) nextText() (diffRecord, error) {
	line := l.peek()
	if err := l.skip(); err != nil {
		return diffRecord{}, err
	}
	m := textChange.FindStringSubmatch(line)
	if m == nil {
		return diffRecord{}, fmt.Errorf("%s is no change: %w", text.Quote(line), errNotADiff)
	}
	isCorrection := m[1] == "~"
	if (m[5] != "") != (isCorrection && m[4] != "") || (m[7] != "") != (isCorrection && m[6] != "") {
		return diffRecord{}, errors.New("each detail of a correction, and no other, is OLD -> NEW")
	}
	for i := 3; i <= 5; i++ {
		unquoted, err := strconv.Unquote(cmp.Or(m[i], `""`))
		if err != nil {
			return diffRecord{}, fmt.Errorf("%s has a bad escape", text.Excerpt(m[i]))
		}
		m[i] = unquoted
	}
	frequency := func(s string) json.Number { return json.Number(strings.TrimPrefix(s, "none")) }
	record := diffRecord{m[2], "corrected", m[3], m[4], m[5], frequency(m[6]), frequency(m[7])}
	switch m[1] {
	case "+":
		record.Change = "added"
		record.NewDefinition, record.NewFrequency = record.OldDefinition, record.OldFrequency
	case "-":
		record.Change = "removed"
	}
	return record, nil
}

// Read gives package csv one line at a time, so that the line number stays right.
func (l *diffLines) Read(p []byte) (int, error) {
	if l.fill(); l.block == "" {
		return 0, l.err
	}
	n := copy(p, l.block[:strings.IndexByte(l.block, '\n')+1])
	if l.block[n-1] == '\n' {
		l.number++
	}
	l.block = l.block[n:]
	return n, nil
}

// escapedFormula matches the apostrophe that keeps a spreadsheet from running a cell.
var escapedFormula = regexp.MustCompile(`^'('*\s*[-=+@])`)

// csvReader returns the function that reads each record under a header.
func (l *diffLines) csvReader(header string) func() (diffRecord, error) {
	rows := csv.NewReader(l)
	rows.FieldsPerRecord = -1
	if i := strings.IndexAny(header, ",;\t"); i >= 0 {
		rows.Comma = rune(header[i])
	}
	names, err := rows.Read()
	var badName error
	for i, name := range names {
		names[i] = strings.ToLower(text.Trim(name))
		badName = cmp.Or(badName, checkDiffField(text.Trim(name)))
	}
	if err != nil || !slices.Contains(names, "word") || !slices.Contains(names, "change") {
		return func() (diffRecord, error) { return diffRecord{}, errNotADiff }
	}
	return func() (diffRecord, error) {
		l.peek()
		row, err := rows.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			err = syntax.Err // Its line does not count those that were skipped.
		}
		if err == nil {
			err = badName
		}
		if surplus := text.Trim(strings.Join(row[min(len(row), len(names)):], "")); surplus != "" {
			err = cmp.Or(err, fmt.Errorf("the row has more cells than the header: "+
				"put quotes around a cell that has %q in it", string(rows.Comma)))
		}
		cell := func(name string) string {
			if i := slices.Index(names, name); i >= 0 && i < len(row) {
				return escapedFormula.ReplaceAllString(text.Trim(row[i]), "$1")
			}
			return ""
		}
		return diffRecord{
			cell("word"), cell("change"), cell("original"),
			cell("old_definition"), cell("new_definition"),
			json.Number(cell("old_frequency")), json.Number(cell("new_frequency")),
		}, err
	}
}
