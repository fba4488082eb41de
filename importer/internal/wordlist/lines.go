package wordlist

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/contest"
	"github.com/boggledb/boggledb/importer/internal/text"
)

// readPlain reads a word a line.
func (f *file) readPlain() error {
	detector := contest.Detector{Count: f.count}
	for f.lines.scan() {
		line := &f.lines.line
		if f.detected && f.count >= 0 {
			answer := detector.Add(line.text)
			if answer == contest.Yes {
				return text.At(0, contest.ErrContestFile)
			}
		}
		if err := f.add(Entry{Line: line.number, Text: line.text}); err != nil {
			return err
		}
	}
	return nil
}

// readDefinitions reads lines such as "AA rough lava", "aa: rough lava" and "aa - rough lava".
func (f *file) readDefinitions() error {
	marked := shareOfLines(f.sample, hasDefinitionMark) > 0.5
	inCapitals := func(s string) bool {
		word, _ := cutWord(s)
		return isAllCapitals(word)
	}
	if marked {
		f.skipTitlesUnlike(hasDefinitionMark)
	} else {
		f.skipTitlesUnlike(inCapitals)
	}
	for f.lines.scan() {
		entry := Entry{Line: f.lines.line.number}
		s := f.lines.line.text
		if marked || strings.Contains(s, "\t") {
			entry.Text, entry.Definition = cutAtDefinitionMark(s)
		} else {
			entry.Text, entry.Definition = cutWord(s)
		}
		if f.asked.Definition == leaveOut {
			entry.Definition = ""
		}
		if err := f.add(entry); err != nil {
			return err
		}
	}
	return nil
}

// cutAtDefinitionMark splits a line at the first mark between a word and its definition. What
// comes before may be a phrase.
func cutAtDefinitionMark(s string) (word, definition string) {
	word = s
	for _, mark := range []string{"\t", ":", "=", " - ", " -- ", " – ", "—"} {
		if i := strings.Index(s, mark); i >= 0 && i < len(word) {
			word, definition = s[:i], s[i+len(mark):]
		}
	}
	return text.Trim(word), text.Trim(definition)
}

func hasDefinitionMark(s string) bool {
	word, definition := cutAtDefinitionMark(s)
	return definition != "" && !text.HasSpace(word)
}

// readWords reads several words a line. If most lines have commas or the like, a space
// is no separator, so "ice cream" is still a phrase.
func (f *file) readWords() error {
	if f.detected {
		fact := errors.New("read as several words a line")
		f.sink.Note(0, text.WithOption(fact, "Layout", layoutPlain, layoutDefinitions, layoutCSV))
	}
	isDelimiter := func(r rune) bool {
		return r == ',' || r == ';' || r == '|' || r == '\t' || r == '、' || r == '，'
	}
	hasDelimiter := func(s string) bool { return strings.ContainsFunc(s, isDelimiter) }
	isSeparator := isDelimiter
	if shareOfLines(f.sample, hasDelimiter) < 0.5 {
		isSeparator = func(r rune) bool { return isDelimiter(r) || unicode.IsSpace(r) }
	}

	// A long line comes in pieces, so the text after the last separator may be only half a word.
	var last Entry
	for f.lines.scanPiece() {
		s := f.lines.line.raw
		if !f.lines.line.continued {
			if err := f.addWord(last); err != nil {
				return err
			}
			last = Entry{Line: f.lines.line.number}
		}
		for {
			end := strings.IndexFunc(s, isSeparator)
			if end < 0 {
				break
			}
			if err := f.addWord(Entry{Line: last.Line, Text: last.Text + s[:end]}); err != nil {
				return err
			}
			_, size := utf8.DecodeRuneInString(s[end:])
			last.Text = ""
			s = s[end+size:]
		}
		if len(last.Text) <= MaxWordSize { // beyond which it is rejected whatever follows
			last.Text += s
		}
	}
	return f.addWord(last)
}

func (f *file) addWord(entry Entry) error {
	entry.Text = text.Trim(entry.Text)
	if isQuoted(entry.Text) {
		entry.Text = entry.Text[1 : len(entry.Text)-1]
	}
	if entry.Text == "" {
		return nil
	}
	return f.add(entry)
}

func isQuoted(s string) bool { return len(s) > 1 && s[0] == '"' && s[len(s)-1] == '"' }
