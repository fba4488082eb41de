package boardtext

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// A class is a set of kinds of byte. One pass finds the kinds that a line holds, so that the work
// for the other kinds can be skipped.
type class uint16

const (
	classCapital class = 1 << iota // A to Z, but for Q
	classQ                         // in either case
	classSmall                     // a to z
	classSign                      // a hole or a wildcard
	classBracket
	classSlash
	classSeparator
	classDigit
	classComment
	classBrace  // around a bonus mark
	classUntidy // part of a character that text.Tidy may change
	classOther
)

var classOf = func() (classes [256]class) {
	for kind, members := range map[class]string{
		classCapital:   "ABCDEFGHIJKLMNOPRSTUVWXYZ",
		classQ:         "Qq",
		classSmall:     "abcdefghijklmnopqrstuvwxyz",
		classSign:      solver.Hole + solver.Wildcard,
		classBracket:   "[]",
		classSlash:     "/",
		classSeparator: " \t\n\v\f,;\"", // the quotes round a spreadsheet's cells only separate
		classDigit:     "0123456789",
		classComment:   "#",
		classBrace:     "{}",
	} {
		for _, c := range members {
			classes[c] |= kind
		}
	}
	for c, kind := range classes {
		if c >= utf8.RuneSelf || c == text.EndOfFileMark {
			classes[c] = classUntidy
		} else if kind == 0 {
			classes[c] = classOther
		}
	}
	return classes
}()

func classify(s string) (classes class) {
	for i := range len(s) {
		classes |= classOf[s[i]]
	}
	return classes
}

func trim(s string) string {
	for s != "" && classOf[s[0]] == classSeparator {
		s = s[1:]
	}
	for s != "" && classOf[s[len(s)-1]] == classSeparator {
		s = s[:len(s)-1]
	}
	return s
}

// fields yields what lies between the separators of trimmed text, and "" for an empty cell.
func fields(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(s); {
			start := i
			for i < len(s) && classOf[s[i]] != classSeparator {
				i++
			}
			if !yield(s[start:i]) {
				return
			}
			for commas := 0; i < len(s) && classOf[s[i]] == classSeparator; i++ {
				if s[i] == ',' || s[i] == ';' {
					commas++
					if commas > 1 && !yield("") {
						return
					}
				}
			}
		}
	}
}

// cutTile splits the first tile, with its brackets and bonus marks, from tiles run together.
func cutTile(s string) (tile, rest string) {
	end := lettersEnd(s)
	for end < len(s) && s[end] == '{' {
		closing := strings.IndexByte(s[end:], '}')
		if closing < 0 {
			return s, ""
		}
		end += closing + 1
	}
	return s[:end], s[end:]
}

// lettersEnd returns the size of the first tile without its bonus marks. A mark with no tile before
// it has size 0, and a bracket that is not closed takes in the rest.
func lettersEnd(s string) int {
	switch {
	case s[0] == '{':
		return 0
	case s[0] == '[':
		if end := strings.IndexByte(s, ']'); end >= 0 {
			return end + 1
		}
	case len(s) == 1 || s[0]|s[1] < utf8.RuneSelf:
		return 1
	default:
		for l := range letter.All(s) {
			return len(l)
		}
	}
	return len(s)
}

// startsWithQU reports whether the first two tiles of text are Q and U.
func startsWithQU(s string) bool {
	if len(s) < 2 || classOf[s[0]]&classQ == 0 || s[1] != 'U' && s[1] != 'u' {
		return false
	}
	return lettersEnd(s[1:]) == 1
}
