package field

import (
	"fmt"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/prose"
)

// AppendJSON appends a record as a JSON object, on one line.
func (s Set[T]) AppendJSON(line []byte, record *T) []byte {
	line = append(line, '{')
	for i, f := range s {
		line = AppendKey(line, i, f.Name)
		if f.isNull(record) {
			line = append(line, "null"...)
		} else {
			line = f.appendJSON(line, record)
		}
	}
	return append(line, '}')
}

// AppendKey appends the key of an object's member, after a comma unless its index is 0.
func AppendKey(line []byte, index int, key string) []byte {
	if index > 0 {
		line = append(line, ',')
	}
	return append(AppendString(line, key), ':')
}

// AppendArray appends a JSON array.
func AppendArray[E any](line []byte, elements []E, appendElement func([]byte, E) []byte) []byte {
	line = append(line, '[')
	for i, element := range elements {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendElement(line, element)
	}
	return append(line, ']')
}

// isPlain marks the bytes that stand for themselves in a JSON string.
var isPlain = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// AppendString appends a JSON string that is safe to show on a terminal.
func AppendString(line []byte, text string) []byte {
	line = append(line, '"')
	// Most text needs no escapes, and this loop takes two fifths off the time for a list of words.
	plain := 0
	for ; plain < len(text) && isPlain[text[plain]]; plain++ {
		line = append(line, text[plain])
	}
	for _, r := range text[plain:] {
		if r == '"' || r == '\\' {
			line = append(line, '\\')
		}
		line = appendRune(line, r)
	}
	return append(line, '"')
}

// AppendRaw appends compact JSON from encoding/json, and escapes the controls that it left in.
func AppendRaw(line, marshalled []byte) []byte {
	for _, r := range string(marshalled) {
		line = appendRune(line, r)
	}
	return line
}

func appendRune(line []byte, r rune) []byte {
	switch {
	case r >= ' ' && r <= '~':
		return append(line, byte(r))
	case prose.IsControl(r):
		return fmt.Appendf(line, `\u%04x`, r)
	}
	return utf8.AppendRune(line, r)
}
