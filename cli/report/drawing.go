package report

import (
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// pitch is the distance between the centres of cells. The sizes in page.html and page.js suit it.
const pitch = 100

// A drawing is a board laid out for SVG.
type drawing struct {
	usage
	Text          string // the canonical form
	Width, Height int
	Cells         [][]cell // by row
	MostUses      int
}

type cell struct {
	X, Y     int // of the centre
	Tile     string
	Label    string // the tile, cut short if it is too long to read
	FontSize int
	Uses     int     // by how many words
	Shade    float64 // from 0 to 1, for the busiest cell
}

func draw(b solver.Board, use usage) *drawing {
	d := &drawing{usage: use, Text: b.String(), Width: b.Cols() * pitch, Height: b.Rows() * pitch}
	if !use.TimedOut {
		d.MostUses = slices.Max(use.byCell)
	}
	var cells []cell
	for tile := range b.Tiles() {
		i := len(cells)
		c := cell{X: i%b.Cols()*pitch + pitch/2, Y: i/b.Cols()*pitch + pitch/2, Tile: tile}
		c.Label, c.FontSize = label(tile)
		if d.MostUses > 0 {
			c.Uses = use.byCell[i]
			c.Shade = float64(c.Uses) / float64(d.MostUses)
		}
		cells = append(cells, c)
	}
	d.Cells = slices.Collect(slices.Chunk(cells, b.Cols()))
	return d
}

// Large reports whether the drawing needs more room than a boxed game's.
func (d *drawing) Large() bool { return max(d.Width, d.Height) > 10*pitch }

// label fits a tile inside the disc that marks it on a path.
func label(tile string) (text string, fontSize int) {
	const mostLetters, room, largest = 5, 56, 38
	letters := slices.Collect(solver.Letters(tile))
	if len(letters) > mostLetters {
		letters = append(letters[:mostLetters-1], "…")
	}
	return strings.Join(letters, ""), min(largest, room/len(letters))
}

func (c cell) IsHole() bool     { return c.Tile == solver.Hole }
func (c cell) IsWildcard() bool { return c.Tile == solver.Wildcard }
