package importer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// readWords reads several words a line. In a file that parts them with commas or the like, a space
// parts nothing, so "ice cream" is still a phrase.
func (f *lineFile) readWords() error {
	if f.detected {
		f.sink.warn(0, "read as several words a line: if that is wrong, name a --layout from "+layoutNames())
	}
	isDelimiter := func(r rune) bool { return r == ',' || r == ';' || r == '|' || r == '\t' || r == '、' || r == '，' }
	isSeparator := isDelimiter
	if shareOfLines(f.sample, func(text string) bool { return strings.ContainsFunc(text, isDelimiter) }) < 0.5 {
		isSeparator = func(r rune) bool { return isDelimiter(r) || unicode.IsSpace(r) }
	}

	var last rawEntry // what followed the last separator, which the line's next piece may go on with
	for f.lines.scanPiece() {
		text := f.lines.line.raw
		if !f.lines.line.continued {
			if err := f.addWord(last); err != nil {
				return err
			}
			last = rawEntry{line: f.lines.line.number}
		}
		for {
			end := strings.IndexFunc(text, isSeparator)
			if end < 0 {
				break
			}
			if err := f.addWord(rawEntry{line: last.line, text: last.text + text[:end]}); err != nil {
				return err
			}
			_, size := utf8.DecodeRuneInString(text[end:])
			last.text, text = "", text[end+size:]
		}
		if len(last.text) <= maxWordSize { // beyond which it is rejected whatever follows
			last.text += text
		}
	}
	return f.addWord(last)
}

func (f *lineFile) addWord(entry rawEntry) error {
	if entry.text = trimPadding(entry.text); isQuoted(entry.text) {
		entry.text = entry.text[1 : len(entry.text)-1]
	}
	if entry.text == "" {
		return nil
	}
	return f.add(entry)
}

func isQuoted(text string) bool { return len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' }
