package contest

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// ErrContestFile is the error for a contest's input that was given as boards or as a word list.
var ErrContestFile = errors.New("this is a contest's input, with both words and boards")

// An Answer says whether a file is a contest's input.
type Answer int

// The answers of a [Detector].
const (
	Undecided Answer = iota
	Yes
	No
)

// A Detector follows the lines after the number that a file begins with. They are a contest's
// input if they are that many words, a second count and a 4x4 board, or else a 5x5 board and a
// second count. Words can pass for rows, so nothing short of the second count settles it.
type Detector struct {
	Count int // the number that the file begins with

	answer      Answer
	words       int // lines before the second count
	rows        int // lines of the right length for a board, since the latest count
	secondCount bool
}

// Add takes the next line, and returns the answer so far.
func (d *Detector) Add(line string) Answer {
	if d.answer == Undecided {
		d.answer = d.step(line)
	}
	return d.answer
}

func (d *Detector) step(line string) Answer {
	if !isCapitals(line) {
		isSeparator := func(r rune) bool { return r < utf8.RuneSelf && separators[r] }
		line = strings.TrimFunc(text.Tidy(line), isSeparator)
	}
	switch {
	case line == "":
		return Undecided
	case text.IsDigits(line) && !d.secondCount:
		return d.stepAtSecondCount()
	case !solver.IsWord(line):
		return No
	case d.secondCount:
		return d.stepInBaekjoonBoard(line)
	case d.words == max(d.Count, algospotSide):
		return No
	}
	d.words++
	if d.words <= algospotSide && letter.Count(line) == algospotSide {
		d.rows++
	}
	return Undecided
}

func (d *Detector) stepAtSecondCount() Answer {
	switch {
	case d.words == algospotSide && d.rows == algospotSide:
		return Yes
	case d.words == 0 || d.words != d.Count:
		return No
	}
	d.secondCount, d.rows = true, 0
	return Undecided
}

func (d *Detector) stepInBaekjoonBoard(row string) Answer {
	if letter.Count(row) != baekjoonSide {
		return No
	}
	d.rows++
	if d.rows == baekjoonSide {
		return Yes
	}
	return Undecided
}
