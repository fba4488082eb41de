package solver

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Limits on what the solver takes.
const (
	MaxWordLength = 100         // letters in a word or on a tile
	MaxWords      = 20_000_000  // words in a trie
	MaxCells      = 4096 * 4096 // cells on a board
)

// Length counts the letters of a word or tile. A letter is a Unicode letter with its combining
// marks.
func Length(word string) int {
	letters := 0
	for _, r := range word {
		if !isMark(r) {
			letters++
		}
	}
	return letters
}

// Letters yields the letters of a word or tile, each with its combining marks.
func Letters(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word != "" {
			size := letterSize(word)
			if !yield(word[:size]) {
				return
			}
			word = word[size:]
		}
	}
}

// IsWord reports whether text is one or more letters and nothing else.
func IsWord(text string) bool {
	for i, r := range text {
		if !unicode.IsLetter(r) && (i == 0 || !isMark(r)) {
			return false
		}
	}
	return text != ""
}

// letterSize returns the size in bytes of the first character of text with its marks.
func letterSize(text string) int {
	_, size := utf8.DecodeRuneInString(text)
	for size < len(text) && text[size] >= utf8.RuneSelf {
		r, n := utf8.DecodeRuneInString(text[size:])
		if !isMark(r) {
			break
		}
		size += n
	}
	return size
}

func isMark(r rune) bool {
	const firstMark = 0x300
	return r >= firstMark && unicode.IsMark(r)
}

func isCapital(c byte) bool { return c-'A' < 26 }

func startsWithMark(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isMark(first)
}
