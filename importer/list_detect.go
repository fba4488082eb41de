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
	case f.count >= 0 && (f.extension == ".dic" || shareOf(f.sample, hasAffixFlags) >= 0.2):
		return LayoutHunspell, nil
	case shareOf(f.sample, isFrequencyLine) > 0.5:
		return LayoutFrequency, nil
	case f.isDelimited():
		return f.detectDelimited()
	case shareOf(f.sample, hasSpace) > 0.5:
		return f.detectSpaced()
	case f.extension == ".csv" || f.extension == ".tsv" || shareOf(f.sample, isQuoted) > 0.5:
		return LayoutCSV, nil // of one column
	}
	return LayoutPlain, nil
}

func (f *lineFile) isDelimited() bool {
	// Commas occur in entries ("2,4-D"), so most lines must have one. Tabs never do.
	return shareOf(f.sample, func(text string) bool { return leadingDelimiter(text) != 0 }) > 0.5 ||
		shareOf(f.sample, func(text string) bool { return strings.Contains(text, "\t") }) >= 0.2 ||
		shareOf(f.sample[:min(len(f.sample), maxTitleLines)], isHeaderLine) > 0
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
		tokenShare(grid.tails(), isListWord) < 0.6, tokenShare(grid.all(), isNumeric) >= 0.1:
		return LayoutCSV, nil
	case grid.isRunOfWords(), !grid.isRectangular() && grid.meanWidth() > 2:
		return LayoutWords, nil
	case !grid.isRectangular():
		return LayoutCSV, nil
	}
	return "", f.ambiguous("--layout words if all its columns are words, or --column 1 if only the first is")
}

// detectSpaced tells apart definitions, several words a line, and a plain list full of phrases.
func (f *lineFile) detectSpaced() (Layout, error) {
	var grid tokenGrid
	for _, line := range f.sample {
		grid = append(grid, strings.Fields(line.text))
	}
	isProse := tokenShare(grid.tails(), isListWord) < 0.9 || grid.mostlyRepeats()
	switch {
	case grid.headsStandOut(), shareOf(f.sample, hasDefinitionMark) > 0.5:
		return LayoutDefinitions, nil
	case shareOf(f.sample, hasSpace) <= 0.8 && grid.meanWidth() <= 2.5 && !grid.isAlphabetical():
		return LayoutPlain, nil
	case grid.isRunOfWords():
		return LayoutWords, nil
	case isProse && len(grid) > 2 && grid.meanWidth() > 3 && grid.headsAreAlphabetical():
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
	standOut := 0
	for _, line := range g {
		if isAllCapitals(line[0]) && slices.ContainsFunc(line[1:], hasSmallLetter) {
			standOut++
		}
	}
	return 2*standOut > len(g)
}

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
	if len(g[0]) < minWidth || g.mostlyRepeats() || tokenShare(g.all(), isListWord) < 0.6 {
		return false
	}
	last := len(g) - 1
	return last == 0 || g[:last].isRectangular() && (len(g[last]) == len(g[0]) || last > 1 && len(g[last]) < len(g[0])) ||
		len(g.all()) >= manyTokens && tokenShare(g.all(), isListWord) >= 0.95 && !g.hasCommonToken()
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

func (g tokenGrid) headsAreAlphabetical() bool { return slices.IsSortedFunc(g.heads(), compareFolded) }

func compareFolded(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }

// tokenShare returns the fraction of tokens that pass a test, or 0 if there are none.
func tokenShare(tokens []string, test func(string) bool) float64 {
	passed := 0
	for _, token := range tokens {
		if test(token) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(tokens), 1))
}

func hasSmallLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

func isAllCapitals(text string) bool { return isCapitalised(text) && !hasSmallLetter(text) }
