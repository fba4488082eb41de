package importer

import (
	"io"
	"iter"
	"slices"
	"strings"
	"time"
)

// boardPause is how long a source must stay silent to count as paused.
const boardPause = 100 * time.Millisecond

// boardPatience says how long to wait for a line that has not arrived.
type boardPatience bool

const (
	untilItComes boardPatience = true
	untilPause   boardPatience = false
)

type boardChunk struct {
	text string
	err  error
}

// A boardFeed is the lines of the input, with a view of those ahead.
type boardFeed struct {
	chunks     <-chan boardChunk
	closed     <-chan struct{}
	steady     bool   // the source never pauses
	beforeWait func() // called before waiting for a chunk

	window     []boardLine // lines scanned; those from head on are not yet used
	head       int
	windowSize int      // bytes in those not yet used
	text       string   // what follows the window
	queue      []string // and what follows that

	lines     int    // how many have been scanned
	inBreak   bool   // the last of them was a break
	separator string // named by a spreadsheet's "sep=" line
	paused    bool
	err       error // what ended the input: io.EOF if all is well

	unknown, end boardLine
}

// peek returns the line i places ahead, good until the next call. A run of breaks is one line.
func (f *boardFeed) peek(i int, patience boardPatience) *boardLine {
	for f.head+i >= len(f.window) {
		switch {
		case f.windowSize > maxBoardText && f.head < len(f.window):
			return &f.unknown
		case f.text != "":
			f.scanLine()
		case len(f.queue) > 0:
			f.text, f.queue[0], f.queue = f.queue[0], "", f.queue[1:]
		case f.err != nil:
			f.end = boardLine{kind: endLine, number: f.lines + 1}
			return &f.end
		case !f.receive(patience):
			return &f.unknown
		}
	}
	return &f.window[f.head+i]
}

// next returns the first line not yet used, however long it takes to come.
func (f *boardFeed) next() *boardLine {
	if f.head < len(f.window) {
		return &f.window[f.head]
	}
	return f.peek(0, untilItComes)
}

// skip uses up n lines that have been peeked at.
func (f *boardFeed) skip(n int) {
	for ; n > 0; n-- {
		f.windowSize -= len(f.window[f.head].text)
		f.window[f.head].text = "" // so that its chunk can be freed
		f.head++
	}
}

// dropBreaks removes the breaks among the next n lines, which have been peeked at.
func (f *boardFeed) dropBreaks(n int) {
	kept := slices.DeleteFunc(f.window[f.head:f.head+n], func(l boardLine) bool { return l.kind == breakLine })
	f.window = slices.Delete(f.window, f.head+len(kept), f.head+n)
}

// textAhead yields the text after the window, until the input ends or pauses, and uses none up.
func (f *boardFeed) textAhead() iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(f.text) {
			return
		}
		for i := 0; i < len(f.queue) || f.err == nil && f.receive(untilPause); {
			for ; i < len(f.queue); i++ {
				if !yield(f.queue[i]) {
					return
				}
			}
		}
	}
}

func (f *boardFeed) scanLine() {
	end := strings.IndexByte(f.text, '\n')
	text := f.text[:end]
	f.text = f.text[end+1:]
	if f.lines++; f.lines == 1 {
		if separator, ok := strings.CutPrefix(strings.TrimLeft(text, `"`), "sep="); ok {
			f.separator, text = trimBoardText(separator), ""
		}
	}
	if f.separator != "" {
		text = strings.ReplaceAll(text, f.separator, ",")
	}

	if f.head == len(f.window) {
		f.window, f.head = f.window[:0], 0
	} else if len(f.window) == cap(f.window) && f.head > len(f.window)/2 {
		f.window, f.head = slices.Delete(f.window, 0, f.head), 0
	}
	f.window = append(f.window, boardLine{})
	line := &f.window[len(f.window)-1]
	line.number = f.lines
	line.scan(text)
	f.windowSize += len(line.text)

	wasInBreak := f.inBreak
	if f.inBreak = line.kind == breakLine; f.inBreak && wasInBreak {
		f.window = f.window[:len(f.window)-1]
	}
}

// receive waits for a chunk or the end of the input, and reports false if a pause came first.
func (f *boardFeed) receive(patience boardPatience) bool {
	f.beforeWait()
	var silence <-chan time.Time
	if patience == untilPause && !f.steady {
		if f.paused && len(f.chunks) == 0 {
			return false
		}
		silence = time.After(boardPause)
	}
	select {
	case chunk := <-f.chunks:
		if f.paused, f.err = false, chunk.err; chunk.text != "" {
			f.queue = append(f.queue, chunk.text)
		}
	case <-f.closed:
		f.err = io.ErrClosedPipe
	case <-silence:
		f.paused = len(f.chunks) == 0
	}
	return !f.paused || f.err != nil
}
