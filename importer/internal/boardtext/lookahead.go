package boardtext

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/spelling"
)

// waitMode says how long to wait for a line that has not arrived.
type waitMode bool

const (
	waitForLine  waitMode = true
	waitForPause waitMode = false
)

// A chunkSource returns more of the input. It reports false if it may stop at a pause, and did.
type chunkSource func(waitMode) (chunk, bool)

// A lookahead is the lines of the input, with a view of those ahead.
type lookahead struct {
	source  chunkSource
	speller *spelling.Speller

	window     []inputLine // lines scanned; those from head on are not yet used
	head       int
	windowSize int      // bytes in those not yet used
	text       string   // what follows the window
	queue      []string // and what follows that

	scanned   int    // how many lines have been scanned
	inBreak   bool   // the last of them was a break
	separator string // named by a spreadsheet's "sep=" line
	err       error  // what ended the input: io.EOF if all is well

	unknown, end inputLine // what peek returns in place of a line
}

// peek returns the line i places ahead, good until the next call. A run of breaks is one line.
func (a *lookahead) peek(i int, wait waitMode) *inputLine {
	for a.head+i >= len(a.window) {
		switch {
		case a.windowSize > maxText && a.head < len(a.window):
			return &a.unknown
		case a.text != "":
			a.scanLine()
		case len(a.queue) > 0:
			a.text = a.queue[0]
			a.queue[0] = "" // so that it can be freed
			a.queue = a.queue[1:]
		case a.err != nil:
			a.end = inputLine{kind: endLine, number: a.scanned + 1}
			return &a.end
		default:
			received := a.receive(wait)
			if !received {
				return &a.unknown
			}
		}
	}
	return &a.window[a.head+i]
}

// next returns the first line not yet used, however long it takes to come.
func (a *lookahead) next() *inputLine {
	if a.head < len(a.window) {
		return &a.window[a.head]
	}
	return a.peek(0, waitForLine)
}

// skip uses up n lines that have been peeked at.
func (a *lookahead) skip(n int) {
	for ; n > 0; n-- {
		a.windowSize -= len(a.window[a.head].text)
		a.window[a.head].text = "" // so that its chunk can be freed
		a.head++
	}
}

// dropBreaks removes the breaks among the next n lines, which have been peeked at.
func (a *lookahead) dropBreaks(n int) {
	isBreak := func(line inputLine) bool { return line.kind == breakLine }
	kept := slices.DeleteFunc(a.window[a.head:a.head+n], isBreak)
	a.window = slices.Delete(a.window, a.head+len(kept), a.head+n)
}

// textAhead yields the text after the window, until the input ends or pauses, and uses none up.
func (a *lookahead) textAhead() iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(a.text) {
			return
		}
		for i := 0; ; {
			for ; i < len(a.queue); i++ {
				if !yield(a.queue[i]) {
					return
				}
			}
			if a.err != nil {
				return
			}
			received := a.receive(waitForPause)
			if !received {
				return
			}
		}
	}
}

func (a *lookahead) scanLine() {
	end := strings.IndexByte(a.text, '\n')
	s := a.text[:end]
	a.text = a.text[end+1:]
	a.scanned++
	if a.scanned == 1 {
		if separator, ok := strings.CutPrefix(strings.TrimLeft(s, `"`), "sep="); ok {
			a.separator, s = trim(separator), ""
		}
	}
	isRecord := isRecord(s)
	if a.separator != "" && !isRecord {
		s = strings.ReplaceAll(s, a.separator, ",")
	}
	if a.speller.HasMap() && !isRecord {
		s = strings.Map(a.dropMapped, s)
	}
	s = a.speller.BracketApostrophes(s)

	// Reuse the room of the lines that have been used, before the window has to grow.
	if a.head == len(a.window) {
		a.window = a.window[:0]
		a.head = 0
	} else if len(a.window) == cap(a.window) && a.head > len(a.window)/2 {
		a.window = slices.Delete(a.window, 0, a.head)
		a.head = 0
	}
	a.window = append(a.window, inputLine{})
	line := &a.window[len(a.window)-1]
	line.number = a.scanned
	if isRecord {
		line.kind, line.text = recordLine, s
	} else {
		line.scan(s)
	}
	a.windowSize += len(line.text)

	wasInBreak := a.inBreak
	a.inBreak = line.kind == breakLine
	if a.inBreak && wasInBreak {
		a.window = a.window[:len(a.window)-1]
	}
}

// dropMapped removes a character that the map drops, such as the dot in L·L, unless it is a letter
// or has a meaning of its own on a board.
func (a *lookahead) dropMapped(r rune) rune {
	hasMeaning := unicode.IsLetter(r) || r < utf8.RuneSelf && classOf[r] != classOther
	if a.speller.Drops(r) && !hasMeaning {
		return -1
	}
	return r
}

// receive waits for more text or the end of the input, and reports false if a pause came first.
func (a *lookahead) receive(wait waitMode) bool {
	next, ok := a.source(wait)
	if next.text != "" {
		a.queue = append(a.queue, next.text)
	}
	a.err = next.err
	return ok
}
