package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A value is one field of a record. The zero value is null.
type value struct {
	kind    valueKind
	text    string
	integer int64
	words   []string
}

type valueKind int

const (
	nullKind valueKind = iota
	textKind
	integerKind
	timeKind
	wordsKind
	jsonKind // text is already JSON
)

func text(s string) value              { return value{kind: textKind, text: s} }
func integer[T int | int64](n T) value { return value{kind: integerKind, integer: int64(n)} }
func wordList(words []string) value    { return value{kind: wordsKind, words: words} }
func rawJSON(s string) value           { return value{kind: jsonKind, text: s} }
func boolean(b bool) value             { return rawJSON(strconv.FormatBool(b)) }
func decimal(f float64) value          { return rawJSON(strconv.FormatFloat(f, 'f', -1, 64)) }
func moment(t time.Time) value         { return value{kind: timeKind, integer: t.Unix()}.when(!t.IsZero()) }

// optional is null for the empty string.
func optional(s string) value { return text(s).when(s != "") }

func (v value) when(present bool) value {
	if !present {
		return value{}
	}
	return v
}

func (v value) appendJSON(line []byte) []byte {
	switch v.kind {
	case textKind:
		return appendJSONString(line, v.text)
	case integerKind:
		return strconv.AppendInt(line, v.integer, 10)
	case timeKind:
		return append(time.Unix(v.integer, 0).UTC().AppendFormat(append(line, '"'), time.RFC3339), '"')
	case wordsKind:
		line = append(line, '[')
		for i, word := range v.words {
			if i > 0 {
				line = append(line, ',')
			}
			line = appendJSONString(line, word)
		}
		return append(line, ']')
	case jsonKind:
		for _, r := range v.text {
			line = appendJSONRune(line, r)
		}
		return line
	}
	return append(line, "null"...)
}

// appendJSONString, unlike encoding/json, also escapes the controls above ASCII, which terminals
// obey, and allocates nothing for ordinary text.
func appendJSONString(line []byte, s string) []byte {
	line = append(line, '"')
	for _, r := range s {
		if r == '"' || r == '\\' {
			line = append(line, '\\')
		}
		line = appendJSONRune(line, r)
	}
	return append(line, '"')
}

func appendJSONRune(line []byte, r rune) []byte {
	switch {
	case r >= ' ' && r <= '~':
		return append(line, byte(r))
	case controlsTerminal(r):
		return fmt.Appendf(line, `\u%04x`, r)
	}
	return append(line, string(r)...)
}

// csv returns the value as a spreadsheet's cell. Text that would be taken for a formula gets a
// leading apostrophe, and lists are JSON.
func (v value) csv() string {
	switch v.kind {
	case nullKind:
		return ""
	case timeKind:
		return time.Unix(v.integer, 0).UTC().Format(time.RFC3339)
	case textKind:
		cell := escapeIf(v.text, func(r rune) bool { return r != '\n' && r != '\t' && controlsTerminal(r) })
		if first := strings.TrimSpace(cell); first != "" && strings.ContainsRune("=+-@", rune(first[0])) {
			return "'" + cell
		}
		return cell
	}
	return string(v.appendJSON(nil))
}

// String returns the value as people read it.
func (v value) String() string {
	switch v.kind {
	case nullKind:
		return ""
	case integerKind:
		return strconv.FormatInt(v.integer, 10)
	case timeKind:
		return time.Unix(v.integer, 0).Format("2006-01-02 15:04")
	case wordsKind:
		return printable(strings.Join(v.words, " "))
	}
	return printable(v.text)
}
