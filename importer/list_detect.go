package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// detectLayout judges a file by its sample. Deciding once, and not line by line, is what keeps
// "ice cream" in a plain list from becoming the word ICE with the definition "cream".
func (f *lineFile) detectLayout() (Layout, error) {
	switch {
	case len(f.sample) == 0:
		return LayoutPlain, nil
	case f.column != "":
		return LayoutCSV, nil
	case f.count >= 0 && (f.extension == ".dic" || shareOfLines(f.sample, hasAffixFlags) >= 0.2):
		return LayoutHunspell, nil
	case shareOfLines(f.sample, isFrequencyLine) > 0.5:
		return LayoutFrequency, nil
	case f.isDelimited():
		return f.detectDelimited()
	case shareOfLines(f.sample, hasSpace) > 0.5:
		return f.detectSpaced()
	case f.extension == ".csv" || f.extension == ".tsv" || shareOfLines(f.sample, isQuoted) > 0.5:
		return LayoutCSV, nil // of one column
	}
	return LayoutPlain, nil
}

func (f *lineFile) isDelimited() bool {
	// Commas occur in entries ("2,4-D"), so most lines must have one. Tabs never do.
	return shareOfLines(f.sample, func(text string) bool { return leadingDelimiter(text) != 0 }) > 0.5 ||
		shareOfLines(f.sample, func(text string) bool { return strings.Contains(text, "\t") }) >= 0.2 ||
		shareOfLines(f.sample[:min(len(f.sample), maxTitleLines)], isHeaderLine) > 0
}

// detectDelimited tells a table from words that are merely parted by commas or the like.
func (f *lineFile) detectDelimited() (Layout, error) {
	rows := f.sampleRows(f.delimiter())
	if findHeader(rows, "") >= 0 {
		return LayoutCSV, nil
	}
	var grid tokenGrid
	for _, row := range rows {
		grid = append(grid, slices.DeleteFunc(row.cells, func(cell string) bool { return cell == "" }))
	}
	switch {
	case len(grid.tails()) == 0, grid.mostlyRepeats(), grid.headsStandOut(),
		shareOf(grid.tails(), isBareTerm) < 0.6, grid.mostLines(hasNumber):
		return LayoutCSV, nil
	case grid.isRunOfWords(), !grid.isRectangular() && grid.meanWidth() > 2:
		return LayoutWords, nil
	case !grid.isRectangular():
		return LayoutCSV, nil
	}
	return "", f.ambiguous("--layout words if all its columns are words, or --column 1 if only the first is (by its name, if the first row is a header)")
}

// detectSpaced tells apart definitions, several words a line, and a plain list full of phrases.
func (f *lineFile) detectSpaced() (Layout, error) {
	var grid tokenGrid
	for _, line := range f.sample {
		grid = append(grid, strings.Fields(line.text))
	}
	isProse := shareOf(grid.tails(), isBareTerm) < 0.9 || grid.mostlyRepeats()
	switch {
	case grid.headsStandOut(), shareOfLines(f.sample, hasDefinitionMark) > 0.5:
		return LayoutDefinitions, nil
	case grid.isRunOfWords():
		return LayoutWords, nil
	case shareOfLines(f.sample, hasSpace) <= 0.8 && grid.meanWidth() <= 2.5:
		return LayoutPlain, nil
	case isProse && grid.meanWidth() > 3 && grid.hasHeadwords():
		return LayoutDefinitions, nil
	}
	return "", f.ambiguous("--layout definitions (a word, then its meaning), words (several a line) or plain (one a line)")
}

func (f *lineFile) ambiguous(choices string) error {
	line := f.sample[max(0, slices.IndexFunc(f.sample, func(line listLine) bool { return !isListWord(line.text) }))]
	return &Error{Place{Line: line.number}, fmt.Errorf("%w in lines like %q: use %s", ErrAmbiguousLayout, excerpt(line.text), choices)}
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
		return isAllCapitals(line[0]) && slices.ContainsFunc(line[1:], hasSmallLetter)
	})
}

func (g tokenGrid) mostLines(test func(line []string) bool) bool { return shareOf(g, test) > 0.5 }

func hasNumber(line []string) bool { return slices.ContainsFunc(line, isNumeric) }

// mostlyRepeats reports whether the tails repeat themselves, as prose and categories do.
func (g tokenGrid) mostlyRepeats() bool {
	tails := g.tails()
	slices.Sort(tails)
	return len(g) > 1 && 4*len(slices.Compact(tails)) <= 3*len(tails)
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
	return len(g.all()) >= manyTokens && g.meanWidth() >= minWidth && shareOf(g.all(), isBareTerm) >= 0.95 && !g.hasCommonToken()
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
	return len(g.all()) >= minTokens && len(g.tails()) >= minTails && slices.IsSortedFunc(g.all(), compareFolded)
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

func compareFolded(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }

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

func hasSmallLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

func isAllCapitals(text string) bool { return isCapitalised(text) && !hasSmallLetter(text) }
