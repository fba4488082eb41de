package importer

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// readEntries decides the layout of one file, and gives its entries to sink.
func readEntries(name string, text io.Reader, opts ListOptions, sink entrySink) error {
	lines, err := newListScanner(text)
	if err != nil {
		return err
	}
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	if opts.Layout == LayoutJSON || opts.Layout == "" && looksLikeJSON(lines.preview(), extension) {
		return readJSONList(lines, opts.Column, sink)
	}

	file := lineFile{lines: lines, sink: sink, extension: extension, column: opts.Column, count: -1}
	file.sample = lines.sample()
	file.skipTitles(countTitles(file.sample))
	file.skipCountLine()
	layout := opts.Layout
	if layout == "" {
		file.detected = true
		if layout, err = file.detectLayout(); err != nil {
			return err
		}
	}
	err = file.read(layout)
	if lines.err != nil { // the cause of whatever the layout made of the missing text
		return lines.err
	}
	return err
}

// A lineFile is a list in any layout but JSON, on its way to a sink.
type lineFile struct {
	lines  *listScanner
	sample []listLine // the lines that come next
	sink   entrySink

	extension string // of its name, in lower case and without ".gz"
	column    string
	detected  bool // whether the layout was left to detection

	count, countLine int // what the count line says (-1 if there is none), and where
	entries          int // given to the sink so far
}

func (f *lineFile) read(layout Layout) (err error) {
	switch layout {
	case LayoutHunspell:
		return f.readHunspell() // whose count is only an estimate
	case LayoutDefinitions:
		err = f.readDefinitions()
	case LayoutFrequency:
		err = f.readFrequencies()
	case LayoutWords:
		err = f.readWords()
	case LayoutCSV:
		err = f.readTable(f.delimiter())
	case LayoutTSV:
		err = f.readTable('\t')
	default:
		err = f.readPlain()
	}
	if f.count >= 0 && f.count != f.entries {
		f.sink.warn(f.countLine, fmt.Sprintf("skipped %d as a count line, but the entries after it number %d", f.count, f.entries))
	}
	return err
}

func (f *lineFile) add(entry rawEntry) error {
	f.entries++
	return f.sink.add(entry)
}

func (f *lineFile) skip(n int) {
	f.lines.skip(n)
	f.sample = f.sample[n:]
}

func (f *lineFile) skipTitles(n int) {
	for _, line := range f.sample[:n] {
		f.sink.warn(line.number, fmt.Sprintf("skipped the title %q", excerpt(line.text)))
	}
	f.skip(n)
}

// maxTitleLines is how many lines may stand above a list without being entries.
const maxTitleLines = 10

// skipMisfits takes the first lines for titles if they lack a form that nearly all others have.
func (f *lineFile) skipMisfits(fits func(text string) bool) {
	n := slices.IndexFunc(f.sample, func(line listLine) bool { return fits(line.text) || !hasSpace(line.text) })
	if n > 0 && n <= maxTitleLines && shareOfLines(f.sample[n:], fits) >= 0.9 {
		f.skipTitles(n)
	}
}

// skipCountLine skips a lone number, unless it only begins a run of numbers.
func (f *lineFile) skipCountLine() {
	if len(f.sample) < 2 || !isDigits(f.sample[0].text) || isDigits(f.sample[1].text) {
		return
	}
	if count, err := strconv.Atoi(f.sample[0].text); err == nil {
		f.count, f.countLine = count, f.sample[0].number
		f.skip(1)
	}
}

// countTitles returns the length of the first paragraph if it reads as a heading: capitalised
// phrases, set apart in a way that the lines after them are not.
func countTitles(sample []listLine) int {
	if len(sample) == 0 {
		return 0
	}
	n := 1 + slices.IndexFunc(sample[1:], func(line listLine) bool { return line.afterBlank })
	if n == 0 || n > maxTitleLines || n+1 < len(sample) && sample[n+1].afterBlank {
		return 0
	}
	isHeading := func(text string) bool {
		first, _ := cutWord(text)
		return isCapitalised(text) && strings.Contains(text, " ") && leadingDelimiter(text) == 0 &&
			!isFrequencyLine(text) && (n == 1 || first != strings.ToUpper(first))
	}
	if shareOfLines(sample[:n], isHeading) < 1 || n > 1 && shareOfLines(sample[n:], isHeading) > 0.5 {
		return 0
	}
	return n
}

// shareOfLines is shareOf for the text of lines.
func shareOfLines(lines []listLine, test func(text string) bool) float64 {
	return shareOf(lines, func(line listLine) bool { return test(line.text) })
}

func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }

// cutWord splits text at its first run of white space.
func cutWord(text string) (first, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], trimPadding(text[i:])
	}
	return text, ""
}
