package wordlist

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// The two halves of a Hunspell dictionary, each given without the other.
var (
	ErrAffixesAlone = &text.FormatError{Format: "aff", Err: errors.New(
		"this is a Hunspell affix file, which has rules for forms and no words")}
	errStemsAlone = &text.FormatError{Format: "dic", Err: errors.New(
		"a Hunspell dictionary without its affix file gives only stems, not their forms")}
)

// affixDirective matches the lines that only an affix file has.
const affixDirective = `^((PFX|SFX)\s+\S+\s+[YN]\s+\d+|` +
	`SET\s+(UTF-8|ISO-?8859|KOI8|microsoft-cp|ISCII|TIS620))`

// IsAffixFile reports whether a file is a Hunspell affix file, by its name or its first lines.
func IsAffixFile(name string, content io.Reader) (bool, error) {
	if Extension(name) == ".aff" {
		return true, nil
	}
	head, err := io.ReadAll(io.LimitReader(content, text.BlockSize))
	if !bytes.ContainsAny(head, " \t") { // a plain list, which needs no closer look
		return false, err
	}
	found, isDirective := false, matcher(affixDirective)
	// A file that is not text is refused when it is read, so the error of this look is not needed.
	_ = text.EachRawLine(bytes.NewReader(head), func(_ int, line string) bool {
		line = strings.TrimPrefix(line, "\ufeff")
		found = isDirective(line)
		return !found
	})
	return found, err
}

// readStems reads the stems of a Hunspell dictionary: lines such as "walk/DGS po:verb".
func (f *file) readStems() error {
	f.sink.Note(0, errStemsAlone)
	f.count = -1 // The count of a .dic file is only an estimate.
	for f.lines.scan() {
		line := &f.lines.line
		if isHunspellComment(line.raw) {
			continue
		}
		if err := f.add(Entry{Line: line.number, Text: hunspellStem(line.text)}); err != nil {
			return err
		}
	}
	return nil
}

func hunspellStem(s string) string {
	for i := range len(s) {
		isFlags := s[i] == '/' && i > 0 && s[i-1] != '\\'
		isField := s[i] == ' ' && i+3 < len(s) && s[i+3] == ':'
		if isFlags || isField || s[i] == '\t' {
			return text.Trim(s[:i])
		}
	}
	return s
}

// isHunspellComment reports whether a line is indented prose, which is how a .dic file carries its
// licence.
func isHunspellComment(raw string) bool {
	first, _ := utf8.DecodeRuneInString(raw)
	return first == '\t' || first == '/' ||
		unicode.IsSpace(first) && text.HasSpace(hunspellStem(text.Trim(raw)))
}

func hasAffixFlags(s string) bool {
	stem, flags, _ := strings.Cut(s, "/")
	return flags != "" && solver.IsWord(stem)
}
