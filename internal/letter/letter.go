// Package letter splits text into letters. A letter is one character with the combining marks that
// follow it, so it may take several code points.
//
// The functions know no digraphs, and serve text as it is written, such as a board's notation. The
// length of a word depends on its list: count it with that list's [Digraphs].
package letter

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Count returns the number of letters in text.
func Count(text string) int {
	letters := 0
	for _, r := range text {
		if !IsMark(r) {
			letters++
		}
	}
	return letters
}

// All yields the letters of text.
func All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			size := Size(text)
			if !yield(text[:size]) {
				return
			}
			text = text[size:]
		}
	}
}

// Size returns the size in bytes of the first letter of text.
func Size(text string) int {
	_, size := utf8.DecodeRuneInString(text)
	for size < len(text) && text[size] >= utf8.RuneSelf {
		r, n := utf8.DecodeRuneInString(text[size:])
		if !IsMark(r) {
			break
		}
		size += n
	}
	return size
}

// IsWord reports whether text is one or more letters and nothing else.
func IsWord(text string) bool {
	for i, r := range text {
		if !unicode.IsLetter(r) && (i == 0 || !IsMark(r)) {
			return false
		}
	}
	return text != ""
}

// IsMark reports whether r is a combining mark, which belongs to the letter before it.
func IsMark(r rune) bool {
	const firstMark = 0x300
	return r >= firstMark && unicode.IsMark(r)
}

// IsCapital reports whether c is one of A to Z.
func IsCapital(c byte) bool { return c-'A' < 26 }

// StartsWithMark reports whether the first character of text is a combining mark.
func StartsWithMark(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return IsMark(first)
}
