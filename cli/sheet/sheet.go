// Package sheet writes puzzles to print. Solved boards go in, and one self-contained HTML file
// comes out: the puzzles first, and then the answers on pages of their own. It fits A4 and Letter
// paper.
package sheet

import (
	"cmp"
	_ "embed" // for the page's markup and style
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// The limits of a sheet.
const (
	MaxPuzzles = 1000 // a browser is slow to print more
	MaxSide    = 20   // in cells; the letters of a larger board would be too small to read
)

// halfPageSide is the longest side of a board that shares its page with another.
const halfPageSide = 6

var (
	//go:embed sheet.html
	markup string
	//go:embed sheet.css
	style string
)

// A Sheet is a set of puzzles under one set of rules.
type Sheet struct {
	Rules   solver.Rules
	Seed    string // shown with the answers, so that the sheet can be made again; may be empty
	Entries []Entry
}

// An Entry is one board on a sheet.
type Entry struct {
	Board  solver.Board
	Result solver.Result // with its words
	// Puzzle gives the words to find, the bonus words and the hints. With nil, every word is to be
	// found, and there are no hints.
	Puzzle *generate.Puzzle
}

// Write writes the sheet as HTML. It refuses one that is past the limits.
func (s Sheet) Write(w io.Writer) error {
	if len(s.Entries) > MaxPuzzles {
		return fmt.Errorf("a sheet holds at most %d puzzles, not %d", MaxPuzzles, len(s.Entries))
	}
	data := page{Sheet: s}
	for i, entry := range s.Entries {
		if max(entry.Board.Rows(), entry.Board.Cols()) > MaxSide {
			return fmt.Errorf("a sheet takes boards of at most %[1]dx%[1]d, but puzzle %d is %dx%d",
				MaxSide, i+1, entry.Board.Rows(), entry.Board.Cols())
		}
		data.Puzzles = append(data.Puzzles, newPuzzle(i+1, entry, s.Rules))
	}
	return pages.Static{Title: "Word puzzles", Markup: markup, Style: style}.Write(w, data)
}

// page and the types below are the data of sheet.html.
type page struct {
	Sheet
	Puzzles []puzzle
}

type puzzle struct {
	Number     int
	FullPage   bool
	HasHints   bool
	Drawing    pages.Drawing // with the hints
	KeyDrawing pages.Drawing // without them, for the answers
	ToFind     wordList
	Bonus      wordList
}

type wordList struct {
	Count, Points int
	Groups        []lengthGroup // the shortest words first
}

type lengthGroup struct {
	Length int
	Words  []scoredWord
}

type scoredWord struct {
	Text   string
	Points int
}

func newPuzzle(number int, entry Entry, rules solver.Rules) puzzle {
	p := puzzle{
		Number:     number,
		FullPage:   max(entry.Board.Rows(), entry.Board.Cols()) > halfPageSide,
		HasHints:   entry.Puzzle != nil,
		Drawing:    pages.NewDrawing(entry.Board, rules),
		KeyDrawing: pages.NewDrawing(entry.Board, rules),
	}
	isBonus := map[string]bool{}
	if entry.Puzzle != nil {
		addHints(p.Drawing, entry.Puzzle.Hints)
		for _, word := range entry.Puzzle.BonusWords {
			isBonus[word] = true
		}
	}
	for i, text := range entry.Result.Words {
		list := &p.ToFind
		if isBonus[text] {
			list = &p.Bonus
		}
		list.add(scoredWord{text, entry.Result.WordPoints(i, rules)}, rules.Digraphs.Length(text))
	}
	return p
}

func addHints(drawing pages.Drawing, hints generate.Hints) {
	for i := range drawing.Cells {
		cell := &drawing.Cells[i]
		if cell.Tile == solver.Hole {
			continue
		}
		row, col := i/drawing.Cols, i%drawing.Cols
		cell.TopNote = strconv.Itoa(hints.Starts[row][col])
		cell.BottomNote = strconv.Itoa(hints.Uses[row][col])
		cell.Remark = "starts " + cell.TopNote + ", is in " + cell.BottomNote
	}
}

func (l *wordList) add(word scoredWord, length int) {
	l.Count++
	l.Points += word.Points
	place, known := slices.BinarySearchFunc(l.Groups, length, func(g lengthGroup, length int) int {
		return cmp.Compare(g.Length, length)
	})
	if !known {
		l.Groups = slices.Insert(l.Groups, place, lengthGroup{Length: length})
	}
	l.Groups[place].Words = append(l.Groups[place].Words, word)
}
