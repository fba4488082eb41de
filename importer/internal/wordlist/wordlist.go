// Package wordlist finds the entries in a word list, however the file sets them out. The text of
// one file goes in. Its entries come out as they were written, neither checked nor spelled.
//
// layouts.go has a row for each layout, which names its reader. detect.go decides among them once,
// from a sample of the first lines. Those that have columns choose among them in columns.go.
package wordlist

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordset"
)

// Faults in the layout of a list.
var (
	ErrAmbiguous = errors.New("the layout is ambiguous")
	ErrNoColumn  = errors.New("no such column")
)

// MaxWordSize bounds a word in bytes, since a letter may carry any number of marks.
const MaxWordSize = 4 << 10

// Options say how to read one file.
type Options struct {
	Name    string  // of the file, whose extension is a hint to its layout
	Layout  string  // empty to detect it
	Columns Columns // those that are asked for
	// Respell takes the words of an export in JSON as they were first written, since they are to be
	// spelled in another way than its own.
	Respell bool
}

// Columns are the columns of a table, or keys of a JSON record, that have the parts of an entry.
// Each is a name or a number from 1.
type Columns struct{ Word, Frequency, Definition string }

// leaveOut, as the column of the frequency or the definition, asks for entries without it.
const leaveOut = "none"

// An Entry is a word as the file has it.
type Entry struct {
	Line     int
	Text     string
	Original string // how the word was first written, if the file is an export that says so
	wordset.Details
}

// A Sink takes what is found in a file.
type Sink interface {
	// Add takes the next entry. An error ends the reading.
	Add(Entry) error
	// Note takes a fact that the user should know, about a line or, for 0, the whole file.
	Note(line int, fact error)
	// Chose takes the columns that the entries come from, if there was a choice.
	Chose(Columns)
}

// Read decides the layout of one file, and gives its entries to sink.
func Read(r *text.Reader, opts Options, sink Sink) error {
	lines, err := newScanner(r)
	if err != nil {
		return err
	}
	f := file{
		lines: lines, sink: sink, extension: Extension(opts.Name), asked: opts.Columns,
		detected: opts.Layout == "", respell: opts.Respell, count: -1,
	}
	layout, err := f.start(opts.Layout)
	if err != nil {
		return err
	}
	err = f.read(layout)
	// A read error comes first: it cuts the text short, which may be all that err complains of.
	return cmp.Or(lines.err, err)
}

// Extension returns the extension of a file's name, in lower case and without any ".gz".
func Extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// A file reads a list in any layout, and gives its entries to a sink.
type file struct {
	lines  *scanner
	sample []line // the lines that come next
	sink   Sink

	extension string // of its name, in lower case and without ".gz"
	asked     Columns
	detected  bool // whether the layout was left to detection
	respell   bool

	count, countLine int // what the count line says (-1 if there is none), and where
	entries          int // given to the sink so far
}

// start returns the layout of the given name, or else detects one, and moves to the first entry.
func (f *file) start(name string) (Layout, error) {
	layout, known := LayoutNamed(name)
	for _, candidate := range Layouts {
		if !known && candidate.recognizes != nil && candidate.recognizes(f) {
			layout, known = candidate, true
		}
	}
	if layout.isDocument {
		return layout, nil
	}
	f.sample = f.lines.sample()
	if !known {
		if err := f.refuseOtherFormats(); err != nil {
			return layout, err
		}
	}
	f.skipTitles(countTitles(f.sample))
	f.skipCountLine()
	if known {
		return layout, nil
	}
	name, err := f.detectLayout()
	layout, _ = LayoutNamed(name)
	return layout, err
}

func (f *file) read(layout Layout) error {
	if !layout.hasDetailColumns && f.asksForDetails() {
		err := fmt.Errorf("%w: the layout %s has no columns", ErrNoColumn, layout.Name)
		return text.At(0, text.WithOption(err, "Layout", layoutCSV, layoutTSV))
	}
	err := layout.read(f)
	if f.count >= 0 && f.count != f.entries {
		f.sink.Note(f.countLine, fmt.Errorf(
			"skipped %d as a count line, but the entries after it number %d", f.count, f.entries))
	}
	if f.lines.firstTruncated > 0 {
		f.sink.Note(f.lines.firstTruncated, fmt.Errorf(
			"only the first %d KiB of this line were read, as of any other so long",
			text.BlockSize>>10))
	}
	return err
}

// asksForDetails reports whether a column is named for the frequency or the definition.
func (f *file) asksForDetails() bool {
	return namesColumn(f.asked.Frequency) || namesColumn(f.asked.Definition)
}

func namesColumn(asked string) bool { return asked != "" && asked != leaveOut }

func (f *file) add(entry Entry) error {
	f.entries++
	return f.sink.Add(entry)
}

func (f *file) skip(n int) {
	f.lines.skip(n)
	f.sample = f.sample[n:]
}

func (f *file) skipTitles(n int) {
	for _, line := range f.sample[:n] {
		f.sink.Note(line.number, fmt.Errorf("skipped the title %s", text.Quote(line.text)))
	}
	f.skip(n)
}

// maxTitleLines is how many lines may stand above a list without being entries.
const maxTitleLines = 10

// skipTitlesUnlike takes the first lines for titles if they lack a form that nearly all others
// have, and returns them.
func (f *file) skipTitlesUnlike(fits func(s string) bool) (titles []line) {
	n := slices.IndexFunc(f.sample, func(l line) bool {
		return fits(l.text) || !text.HasSpace(l.text)
	})
	if n > 0 && n <= maxTitleLines && shareOfLines(f.sample[n:], fits) >= 0.9 {
		titles = f.sample[:n]
		f.skipTitles(n)
	}
	return titles
}

// skipCountLine skips a lone number, unless it only begins a run of numbers.
func (f *file) skipCountLine() {
	if len(f.sample) < 2 || !text.IsDigits(f.sample[0].text) || text.IsDigits(f.sample[1].text) {
		return
	}
	if count, err := strconv.Atoi(f.sample[0].text); err == nil {
		f.count, f.countLine = count, f.sample[0].number
		f.skip(1)
	}
}

// countTitles returns the length of the first paragraph if it reads as a heading: capitalised
// phrases, set apart in a way that the lines after them are not.
func countTitles(sample []line) int {
	if len(sample) == 0 {
		return 0
	}
	n := 1 + slices.IndexFunc(sample[1:], func(l line) bool { return l.afterBlank })
	if n == 0 || n > maxTitleLines || n+1 < len(sample) && sample[n+1].afterBlank {
		return 0
	}
	isHeading := func(s string) bool {
		first, _ := cutWord(s)
		return text.IsCapitalized(s) && strings.Contains(s, " ") && leadingDelimiter(s) == 0 &&
			!isFrequencyLine(s) && (n == 1 || first != strings.ToUpper(first))
	}
	if shareOfLines(sample[:n], isHeading) < 1 ||
		n > 1 && shareOfLines(sample[n:], isHeading) > 0.5 {
		return 0
	}
	return n
}

// shareOfLines is shareOf for the text of lines.
func shareOfLines(lines []line, test func(s string) bool) float64 {
	return shareOf(lines, func(l line) bool { return test(l.text) })
}

// cutWord splits text at its first run of white space.
func cutWord(s string) (first, rest string) {
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], text.Trim(s[i:])
	}
	return s, ""
}
