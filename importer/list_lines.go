package importer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// readPlain reads a word a line.
func (f *lineFile) readPlain() error {
	contest := contestWatch{count: f.count}
	for f.lines.scan() {
		line := &f.lines.line
		if f.detected && f.count >= 0 && contest.settledBy(line.text) {
			return &Error{Err: ErrContestFile}
		}
		if err := f.add(rawEntry{line: line.number, text: line.text}); err != nil {
			return err
		}
	}
	return nil
}

// A contestWatch follows the lines after a count, to see whether they are a contest's input: that
// many words, a second count and a 4x4 board; or a 5x5 board, a second count and a word.
type contestWatch struct {
	count       int
	lines       int
	rows        int // how many of the latest lines could be a board's
	secondCount int // its position among the lines, counted from 1
}

func (w *contestWatch) settledBy(text string) bool {
	w.lines++
	isRow := func(side int) bool { return len(text) == side && isListWord(text) }
	switch {
	case w.secondCount == 0 && isDigits(text):
		w.secondCount = w.lines
		isAlgospot := w.rows == algospotSide && w.lines == algospotSide+1
		w.rows = 0
		return isAlgospot
	case w.secondCount == 0 && isRow(algospotSide), w.secondCount == w.count+1 && isRow(baekjoonSide):
		w.rows++
	}
	return w.secondCount > 0 && w.rows == baekjoonSide && w.lines == w.secondCount+baekjoonSide
}

// readDefinitions reads lines such as "AA rough lava", "aa: rough lava" and "aa - rough lava".
func (f *lineFile) readDefinitions() error {
	marked := shareOfLines(f.sample, hasDefinitionMark) > 0.5
	inCapitals := func(text string) bool {
		word, _ := cutWord(text)
		return isAllCapitals(word)
	}
	if marked {
		f.skipMisfits(hasDefinitionMark)
	} else {
		f.skipMisfits(inCapitals)
	}
	for f.lines.scan() {
		entry := rawEntry{line: f.lines.line.number}
		if text := f.lines.line.text; marked || strings.Contains(text, "\t") {
			entry.text, entry.definition = cutAtDefinitionMark(text)
		} else {
			entry.text, entry.definition = cutWord(text)
		}
		if err := f.add(entry); err != nil {
			return err
		}
	}
	return nil
}

// cutAtDefinitionMark splits a line at the first mark that parts a word from its definition. What
// comes before may be a phrase.
func cutAtDefinitionMark(text string) (word, definition string) {
	word = text
	for _, mark := range []string{"\t", ":", "=", " - ", " -- ", " – ", "—"} {
		if i := strings.Index(text, mark); i >= 0 && i < len(word) {
			word, definition = text[:i], text[i+len(mark):]
		}
	}
	return trimPadding(word), trimPadding(definition)
}

func hasDefinitionMark(text string) bool {
	word, definition := cutAtDefinitionMark(text)
	return definition != "" && !hasSpace(word)
}

// readHunspell reads the stems of a Hunspell dictionary: lines such as "walk/DGS po:verb".
func (f *lineFile) readHunspell() error {
	f.sink.warn(0, "a Hunspell dictionary holds only stems, without plurals or other forms: "+
		"to get them all, import the output of `unmunch FILE.dic FILE.aff` (from hunspell-tools)")
	for f.lines.scan() {
		line := &f.lines.line
		if isHunspellComment(line.raw) {
			continue
		}
		if err := f.add(rawEntry{line: line.number, text: hunspellStem(line.text)}); err != nil {
			return err
		}
	}
	return nil
}

func hunspellStem(text string) string {
	for i := range len(text) {
		isFlags := text[i] == '/' && i > 0 && text[i-1] != '\\'
		isField := text[i] == ' ' && i+3 < len(text) && text[i+3] == ':'
		if isFlags || isField || text[i] == '\t' {
			return trimPadding(text[:i])
		}
	}
	return text
}

// isHunspellComment reports whether a line is indented prose, which is how a .dic file carries its
// licence.
func isHunspellComment(raw string) bool {
	first, _ := utf8.DecodeRuneInString(raw)
	return first == '\t' || first == '/' || unicode.IsSpace(first) && hasSpace(hunspellStem(trimPadding(raw)))
}

func hasAffixFlags(text string) bool {
	stem, flags, _ := strings.Cut(text, "/")
	return flags != "" && isListWord(stem)
}
