package importer

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/solver"
)

// A boardClass is a set of kinds of byte. One pass finds the kinds that a line holds, and the
// line pays only for those.
type boardClass uint16

const (
	classCapital boardClass = 1 << iota // A to Z, but for Q
	classQ                              // in either case
	classSmall                          // a to z
	classSign                           // a hole or a wildcard
	classBracket
	classSlash
	classSeparator
	classDigit
	classComment
	classExotic // part of a character that tidyBoardText may change
	classOther
)

// endOfFileMark is the Ctrl-Z that old Windows programs end a file with.
const endOfFileMark = 0x1a

var boardClasses = func() (classes [256]boardClass) {
	for class, members := range map[boardClass]string{
		classCapital:   "ABCDEFGHIJKLMNOPRSTUVWXYZ",
		classQ:         "Qq",
		classSmall:     "abcdefghijklmnopqrstuvwxyz",
		classSign:      solver.Hole + solver.Wildcard,
		classBracket:   "[]",
		classSlash:     "/",
		classSeparator: " \t\n\v\f,;\"", // the quotes round a spreadsheet's cells only separate
		classDigit:     "0123456789",
		classComment:   "#",
	} {
		for _, c := range members {
			classes[c] |= class
		}
	}
	for c, class := range classes {
		if c >= utf8.RuneSelf || c == endOfFileMark {
			classes[c] = classExotic
		} else if class == 0 {
			classes[c] = classOther
		}
	}
	return classes
}()

func classifyBoardText(text string) (classes boardClass) {
	for i := range len(text) {
		classes |= boardClasses[text[i]]
	}
	return classes
}

// tidyBoardText drops invisible characters, makes all unusual white space plain, and composes
// letters, so that a Hangul syllable is one tile however it was stored.
func tidyBoardText(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf && r != endOfFileMark:
			return r
		case r == endOfFileMark || unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text))
}

func trimBoardText(text string) string {
	for text != "" && boardClasses[text[0]] == classSeparator {
		text = text[1:]
	}
	for text != "" && boardClasses[text[len(text)-1]] == classSeparator {
		text = text[:len(text)-1]
	}
	return text
}

// boardFields yields what lies between the separators of trimmed text, and "" for an empty cell.
func boardFields(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); {
			start := i
			for i < len(text) && boardClasses[text[i]] != classSeparator {
				i++
			}
			if !yield(text[start:i]) {
				return
			}
			for commas := 0; i < len(text) && boardClasses[text[i]] == classSeparator; i++ {
				if text[i] == ',' || text[i] == ';' {
					if commas++; commas > 1 && !yield("") {
						return
					}
				}
			}
		}
	}
}

// cutBoardTile splits the first tile, brackets and all, from letters run together.
func cutBoardTile(text string) (tile, rest string) {
	switch {
	case text[0] == '[':
		if end := strings.IndexByte(text, ']'); end >= 0 {
			return text[:end+1], text[end+1:]
		}
	case len(text) == 1 || text[0]|text[1] < utf8.RuneSelf:
		return text[:1], text[1:]
	default:
		for letter := range solver.Letters(text) {
			return letter, text[len(letter):]
		}
	}
	return text, ""
}

// startsWithQU reports whether the first two tiles of text are Q and U.
func startsWithQU(text string) bool {
	if len(text) < 2 || boardClasses[text[0]]&classQ == 0 || text[1] != 'U' && text[1] != 'u' {
		return false
	}
	u, _ := cutBoardTile(text[1:])
	return len(u) == 1
}

// quoteBoardText quotes the start of a user's text for a message.
func quoteBoardText(text string) string {
	const most = 40
	characters := 0
	for i := range text {
		if characters++; characters > most {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

// boardNoun returns "1 row" or "2 rows".
func boardNoun(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
