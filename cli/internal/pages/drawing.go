package pages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// cellSize is the distance between the centres of cells, in the units of drawing.html.
const cellSize = 100

// A Drawing is a board laid out for the template "drawing". The module path.js draws paths on it.
type Drawing struct {
	// ID, if set, lets <use href="#ID"> show a copy of the cells, such as a thumbnail.
	ID         string
	Rows, Cols int
	Cells      []Cell // in reading order
}

// A Cell is one tile, hole or wildcard.
type Cell struct {
	X, Y  int // of the centre
	Tile  string
	Value string // the tile's points; empty under rules without letter values
	Bonus string // such as "2L", "3W" or "2L3W"; empty for none

	// The rest is for the page to fill in, if it wishes.
	TopNote, BottomNote string  // a few characters each, for the left corners
	Remark              string  // what the notes mean, for tooltips and screen readers
	Shade               float64 // from 0 to 1
}

// NewDrawing lays out a board with its tiles as the rules play them.
func NewDrawing(board solver.Board, rules solver.Rules) Drawing {
	d := Drawing{Rows: board.Rows(), Cols: board.Cols()}
	for tile := range rules.Played(board).Tiles() {
		place := solver.Cell{Row: len(d.Cells) / d.Cols, Col: len(d.Cells) % d.Cols}
		bonus := board.BonusAt(place)
		cell := Cell{
			X: place.Col*cellSize + cellSize/2, Y: place.Row*cellSize + cellSize/2,
			Tile: tile, Bonus: factor(bonus.LetterFactor, "L") + factor(bonus.WordFactor, "W"),
		}
		if rules.HasLetterValues() && tile != solver.Hole {
			// A tile that has no value is drawn without one. It is solving that refuses it.
			if value, err := rules.TileValue(tile, bonus); err == nil {
				cell.Value = strconv.Itoa(value)
			}
		}
		d.Cells = append(d.Cells, cell)
	}
	return d
}

func factor(n int, kind string) string {
	if n < 2 {
		return ""
	}
	return strconv.Itoa(n) + kind
}

// Width returns the drawing's width in its own units.
func (d Drawing) Width() int { return d.Cols * cellSize }

// Height returns the drawing's height in its own units.
func (d Drawing) Height() int { return d.Rows * cellSize }

// ByRow returns the cells, a row at a time.
func (d Drawing) ByRow() [][]Cell { return slices.Collect(slices.Chunk(d.Cells, d.Cols)) }

// Label returns the tile, cut short if it is too long to read.
func (c Cell) Label() string {
	const maxLetters = 5
	letters := slices.Collect(letter.All(c.Tile))
	if len(letters) > maxLetters {
		letters = append(letters[:maxLetters-1], "…")
	}
	return strings.Join(letters, "")
}

// LabelLength returns the number of letters in the label, by which drawing.css sizes it.
func (c Cell) LabelLength() int { return letter.Count(c.Label()) }
