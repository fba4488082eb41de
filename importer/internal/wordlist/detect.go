package wordlist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// detectLayout decides a file's layout from its sample. Deciding once, and not line by line, is
// what keeps "ice cream" in a plain list from becoming the word ICE with the definition "cream".
func (f *file) detectLayout() (string, error) {
	switch {
	case len(f.sample) == 0:
		return layoutPlain, nil
	case f.asked.Word != "":
		return layoutCSV, nil
	case f.count >= 0 && (f.extension == ".dic" || shareOfLines(f.sample, hasAffixFlags) >= 0.2):
		return layoutHunspell, nil
	case shareOfLines(f.sample, isFrequencyLine) > 0.5:
		return layoutFrequency, nil
	case f.asksForDetails():
		return layoutCSV, nil
	case f.isDelimited():
		return f.detectDelimited()
	case shareOfLines(f.sample, text.HasSpace) > 0.5:
		return f.detectSpaced()
	case f.extension == ".csv" || f.extension == ".tsv" || shareOfLines(f.sample, isQuoted) > 0.5:
		return layoutCSV, nil // of one column
	}
	return layoutPlain, nil
}

func (f *file) isDelimited() bool {
	// Commas occur in entries ("2,4-D"), so most lines must have one. Tabs never do.
	isRow := func(s string) bool { return leadingDelimiter(s) != 0 }
	hasTab := func(s string) bool { return strings.Contains(s, "\t") }
	return shareOfLines(f.sample, isRow) > 0.5 || shareOfLines(f.sample, hasTab) >= 0.2 ||
		shareOfLines(f.sample[:min(len(f.sample), maxTitleLines)], isHeaderLine) > 0 ||
		f.startsWithWordHeader()
}

// startsWithWordHeader reports whether the first line names a column of words, and the others have
// its delimiter. The rows do not show that they are a table when most of their words are phrases.
func (f *file) startsWithWordHeader() bool {
	first := f.sample[0].text
	delimiter := string(rune(leadingDelimiter(first)))
	hasDelimiter := func(s string) bool { return strings.Contains(s, delimiter) }
	return shareOfLines(f.sample, hasDelimiter) >= 0.9 &&
		slices.ContainsFunc(strings.Split(first, delimiter), isWordField)
}

// detectDelimited tells a table from words that are merely separated by commas or the like.
func (f *file) detectDelimited() (string, error) {
	rows := f.sampleRows(f.delimiter())
	if findHeader(rows) >= 0 {
		return layoutCSV, nil
	}
	var grid tokenGrid
	for _, row := range rows {
		filled := slices.DeleteFunc(row.cells, func(cell string) bool { return cell == "" })
		grid = append(grid, filled)
	}
	switch {
	case len(grid.tails()) == 0, grid.mostlyRepeats(), grid.headsStandOut(),
		shareOf(grid.tails(), isBareTerm) < 0.6, grid.mostLines(hasNumber):
		return layoutCSV, nil
	case grid.isRunOfWords(), !grid.isRectangular() && grid.meanWidth() > 2:
		return layoutWords, nil
	case !grid.isRectangular():
		return layoutCSV, nil
	}
	return "", f.ambiguousError(layoutWords, layoutCSV)
}

// detectSpaced tells apart definitions, several words a line, and a plain list full of phrases.
func (f *file) detectSpaced() (string, error) {
	var grid tokenGrid
	for _, line := range f.sample {
		grid = append(grid, strings.Fields(line.text))
	}
	isProse := shareOf(grid.tails(), isBareTerm) < 0.9 || grid.mostlyRepeats()
	switch {
	case grid.headsStandOut(), shareOfLines(f.sample, hasDefinitionMark) > 0.5,
		shareOfLines(f.sample, firstWordStandsApart) > 0.5:
		return layoutDefinitions, nil
	case grid.isRunOfWords():
		return layoutWords, nil
	case shareOfLines(f.sample, text.HasSpace) <= 0.8 && grid.meanWidth() <= 2.5:
		return layoutPlain, nil
	case isProse && grid.meanWidth() > 3 && grid.hasHeadwords():
		return layoutDefinitions, nil
	}
	choices := []string{layoutDefinitions, layoutWords, layoutPlain}
	hasDelimiter := func(s string) bool { return strings.ContainsAny(s, tableDelimiters) }
	if shareOfLines(f.sample, hasDelimiter) > 0.5 {
		choices = append(choices, layoutCSV)
	}
	return "", f.ambiguousError(choices...)
}

// firstWordStandsApart reports whether a wide gap follows the first word, and single spaces part
// the others, as in "CAT  K AE1 T".
func firstWordStandsApart(s string) bool {
	first, rest := cutWord(s)
	return strings.HasPrefix(s[len(first):], "  ") && text.HasSpace(rest) &&
		!strings.Contains(rest, "  ")
}

// ambiguousError shows the first line that is not a plain word, and gives the layouts that fit.
func (f *file) ambiguousError(layouts ...string) error {
	at := slices.IndexFunc(f.sample, func(l line) bool { return !solver.IsWord(l.text) })
	example := f.sample[max(at, 0)]
	err := fmt.Errorf("%w in lines like %s", ErrAmbiguous, text.Quote(example.text))
	return text.At(example.number, text.WithOption(err, "Layout", layouts...))
}

// A tokenGrid is a sample cut into tokens, with at least one on each line. The first is its head,
// and the others are its tail.
type tokenGrid [][]string

func (g tokenGrid) all() []string { return slices.Concat(g...) }

func (g tokenGrid) heads() (heads []string) {
	for _, line := range g {
		heads = append(heads, line[0])
	}
	return heads
}

func (g tokenGrid) tails() (tails []string) {
	for _, line := range g {
		tails = append(tails, line[1:]...)
	}
	return tails
}

func (g tokenGrid) meanWidth() float64 { return float64(len(g.all())) / float64(len(g)) }

// isRectangular reports whether every line has as many tokens as the first.
func (g tokenGrid) isRectangular() bool {
	return !slices.ContainsFunc(g, func(line []string) bool { return len(line) != len(g[0]) })
}

// headsStandOut reports whether the heads are in capitals and the tails are not, as in the word
// lists of Scrabble.
func (g tokenGrid) headsStandOut() bool {
	return g.mostLines(func(line []string) bool {
		return isAllCapitals(line[0]) && slices.ContainsFunc(line[1:], text.HasSmallLetter)
	})
}

func (g tokenGrid) mostLines(test func(line []string) bool) bool { return shareOf(g, test) > 0.5 }

func hasNumber(line []string) bool { return slices.ContainsFunc(line, isNumeric) }

// mostlyRepeats reports whether the tails repeat themselves, as prose and categories do.
func (g tokenGrid) mostlyRepeats() bool { return len(g) > 1 && repeatOften(g.tails()) }

// repeatOften reports whether at most three quarters of the tokens are distinct.
func repeatOften(tokens []string) bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(tokens)))
	return 4*len(distinct) <= 3*len(tokens)
}

// isRunOfWords reports whether the tokens look like one list that was wrapped into lines.
func (g tokenGrid) isRunOfWords() bool {
	const (
		minWidth   = 3  // pairs are as likely to be phrases
		manyTokens = 40 // by when prose has repeated itself
	)
	if g.isAlphabetical() {
		return true
	}
	if len(g[0]) < minWidth || g.mostlyRepeats() || shareOf(g.all(), isBareTerm) < 0.6 {
		return false
	}
	last := len(g) - 1
	if g.isRectangular() || last > 1 && g[:last].isRectangular() && len(g[last]) < len(g[0]) {
		return true
	}
	return len(g.all()) >= manyTokens && g.meanWidth() >= minWidth &&
		shareOf(g.all(), isBareTerm) >= 0.95 && !g.hasCommonToken()
}

// hasCommonToken reports whether some token comes as often as "the" does in prose.
func (g tokenGrid) hasCommonToken() bool {
	tokens, counts := g.all(), make(map[string]int)
	return slices.ContainsFunc(tokens, func(token string) bool {
		counts[token]++
		return counts[token] > max(2, len(tokens)/50)
	})
}

// isAlphabetical reports whether the tokens are in order, and too many to be so by chance.
func (g tokenGrid) isAlphabetical() bool {
	const minTokens, minTails = 6, 3
	return len(g.all()) >= minTokens && len(g.tails()) >= minTails &&
		slices.IsSortedFunc(g.all(), compareFolded)
}

// hasHeadwords reports whether the heads are in order or, in a longer sample, all but distinct. The
// lines of running prose begin with the same few words.
func (g tokenGrid) hasHeadwords() bool {
	const manyLines = 20
	heads := g.heads()
	if len(heads) > 1 && slices.IsSortedFunc(heads, compareFolded) {
		return true
	}
	slices.Sort(heads)
	return len(g) >= manyLines && 20*len(slices.Compact(heads)) >= 19*len(g)
}

// isBareTerm reports whether a token could be an entry of a list, rejected or not. It lacks the
// punctuation of prose.
func isBareTerm(token string) bool {
	return token != "" && !strings.ContainsFunc(token, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(`'’-"`, r)
	})
}

func compareFolded(a, b string) int {
	return strings.Compare(strings.ToLower(a), strings.ToLower(b))
}

// shareOf returns the fraction of items that pass a test, or 0 if there are none.
func shareOf[T any](items []T, test func(T) bool) float64 {
	passed := 0
	for _, item := range items {
		if test(item) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(items), 1))
}

func isAllCapitals(s string) bool { return text.IsCapitalized(s) && !text.HasSmallLetter(s) }

// These patterns are compiled when they are used, which spares every other command 0.5 ms.
const (
	// assignment matches the line of a program that opens a list of strings, such as
	// `words = ["cat",`, `var words = []string{` or `export default [`.
	assignment = `^(export default|return|[\w$@][\w .:<>\[\]$*&;,]*(=|<-))\s*` +
		`((new )?[\w.\[\]!&<>]*[\[({][\s\[({]*(["'].*)?$|"""|'''|` + "`" + `|["'].*["']\.split\()`
	// statement matches a line of SQL, or a list as Python prints it.
	statement = `^((?i:insert into \S+.* values|create table \S+.*\()|\['.*',)`
	// onlyEntries matches a line of code that is also a line of a list: a word by itself, or
	// strings in double quotes.
	onlyEntries = `^(\pL+|("[^"]*",?\s*)+)$`

	markup  = `(?i)^(<\?xml|<!doctype|<html|\{\\rtf)`
	element = `^<\w.*(</\w+>|/>)$`
)

// refuseOtherFormats returns an error for text that no layout would read rightly.
func (f *file) refuseOtherFormats() error {
	if len(f.sample) == 0 {
		return nil
	}
	refuse := func(line int, format, description string) error {
		return text.At(line, text.Unsupported(format, description, source.ErrMalformed))
	}
	isAndroidEntry := func(s string) bool { return strings.HasPrefix(s, "word=") }
	isMarkup, isElement := matcher(markup), matcher(element)
	switch first := f.sample[0].text; {
	case isMarkup(first), shareOfLines(f.sample, isElement) > 0.5:
		return refuse(0, "markup", "XML, HTML or rich text")
	case strings.HasPrefix(first, "dictionary=") && shareOfLines(f.sample, isAndroidEntry) > 0:
		return refuse(0, "android", "an Android keyboard's .combined list")
	}
	if line := f.startOfCode(); line > 0 {
		return refuse(line, "code", "source code")
	}
	return nil
}

// startOfCode returns the line on which a program opens a list that no layout reads, or 0.
func (f *file) startOfCode() int {
	top := f.sample[:min(len(f.sample), maxTitleLines)]
	isCode := matcher(assignment + "|" + statement)
	at := slices.IndexFunc(top, func(l line) bool { return isCode(l.text) })
	if at < 0 {
		return 0
	}
	opensWithWords := strings.Contains(strings.ReplaceAll(top[at].text, `"""`, ""), `"`)
	switch {
	case !opensWithWords && shareOfLines(f.sample[at+1:], matcher(onlyEntries)) >= 0.7:
		return 0 // the lines between the brackets read well as a list
	case shareOfLines(top, hasDefinitionMark) > 0.8 && shareOfLines(top, isCode) < 0.5:
		return 0 // one of many lines such as "aa = rough lava" only looks like code
	}
	return top[at].number
}

func matcher(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }
