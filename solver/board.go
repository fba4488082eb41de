package solver

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// The two tiles that are not letters.
const (
	Hole     = "." // no path enters it
	Wildcard = "?" // any one letter
)

// ErrBoardTooLarge is returned for a board of more than [MaxCells] cells.
var ErrBoardTooLarge = errors.New("the board is past the limit of 4096x4096 cells")

// A Board is a rectangle of tiles. It is immutable, and == tells whether two are the same.
//
// Its canonical form is its rows joined by "/", with brackets round a tile of several letters,
// "." for a hole and "?" for a wildcard. A single row ends in "/". The marks of a cell's [Bonus]
// follow its tile.
//
//	[QU]ITE/AB.D/EF?H/IJ{2L}K{8}{3W}L
type Board struct {
	// text is the canonical form without bonus marks. Keeping it, not a slice of tiles, lets a
	// reader hand out boards without allocating, and holds the largest board in 16 MiB, not 256.
	text string
	// bonuses has packedBonusSize bytes for each cell, or is empty if no cell has a bonus. Being a
	// string, it keeps boards comparable.
	bonuses    string
	rows, cols int32
}

// A Cell is a place on a board, counted from zero at the top left.
type Cell struct{ Row, Col int }

// NewBoard lays tiles out in rows of cols. A tile is one or more letters, in either case, or
// [Hole] or [Wildcard].
func NewBoard(cols int, tiles []string) (Board, error) {
	if len(tiles) > MaxCells {
		return Board{}, ErrBoardTooLarge
	}
	if cols < 1 || len(tiles) == 0 || len(tiles)%cols != 0 {
		return Board{}, fmt.Errorf("%d tiles do not fill rows of %d", len(tiles), cols)
	}
	text := newBoardText(len(tiles)/cols, cols)
	for _, tile := range tiles {
		if len(tile) != 1 || !letter.IsCapital(tile[0]) {
			if err := checkTile(tile); err != nil {
				return Board{}, err
			}
			tile = strings.ToUpper(tile)
		}
		text.add(tile, Bonus{})
	}
	return text.board(), nil
}

// Rows returns the board's height.
func (b Board) Rows() int { return int(b.rows) }

// Cols returns the board's width.
func (b Board) Cols() int { return int(b.cols) }

// String returns the canonical form.
func (b Board) String() string {
	if !b.hasBonuses() {
		return b.text
	}
	return b.textWithBonuses() // apart, so that the usual case is inlined
}

func (b Board) textWithBonuses() string {
	text, index := newBoardText(b.Rows(), b.Cols()), 0
	for tile := range b.Tiles() {
		text.add(tile, b.bonus(index))
		index++
	}
	return text.String()
}

// MarshalText returns the canonical form.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads the canonical form.
func (b *Board) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBoard(string(text))
	return err
}

// Tiles yields the tiles row by row, without brackets or bonus marks.
func (b Board) Tiles() iter.Seq[string] {
	return func(yield func(string) bool) {
		for text := b.text; text != ""; {
			tile, size := grid.FirstTile(text)
			if tile != "/" && !yield(tile) {
				return
			}
			text = text[size:]
		}
	}
}

// At returns the tile on a cell, as [Board.Tiles] gives it, or "" for a cell that is off the board.
// Unless every tile is one byte, it reads the board up to that cell: to visit all, use Tiles.
func (b Board) At(cell Cell) string {
	if !b.contains(cell) {
		return ""
	}
	if len(strings.TrimSuffix(b.text, "/")) == b.Rows()*(b.Cols()+1)-1 {
		return b.text[cell.Row*(b.Cols()+1)+cell.Col:][:1]
	}
	before := b.index(cell)
	for tile := range b.Tiles() {
		if before == 0 {
			return tile
		}
		before--
	}
	return ""
}

// plain returns the board as the searches take it.
func (b Board) plain() grid.Board {
	return grid.Board{Text: b.text, Rows: b.Rows(), Cols: b.Cols()}
}

func (b Board) contains(cell Cell) bool {
	return 0 <= cell.Row && cell.Row < b.Rows() && 0 <= cell.Col && cell.Col < b.Cols()
}

// index counts cells row by row, from zero.
func (b Board) index(cell Cell) int { return cell.Row*b.Cols() + cell.Col }

// mapTiles changes each tile, and keeps the bonuses.
func (b Board) mapTiles(change func(string) string) Board {
	text := newBoardText(b.Rows(), b.Cols())
	for tile := range b.Tiles() {
		text.add(change(tile), Bonus{})
	}
	b.text = text.String()
	return b
}

// Symmetries returns the distinct rotations and mirror images of the board, itself among them, in
// the order of their canonical forms. Bonuses move with their tiles, so the images all hold the
// same words for the same points, and the first can stand for them all.
func (b Board) Symmetries() []Board {
	tiles, rows, cols := slices.Collect(b.Tiles()), b.Rows(), b.Cols()
	var images []Board
	for _, rowStep := range []int{cols, -cols} {
		for _, colStep := range []int{1, -1} {
			corner := max(0, -rowStep)*(rows-1) + max(0, -colStep)*(cols-1)
			down, across := axis{rows, rowStep}, axis{cols, colStep}
			images = append(images,
				b.image(tiles, corner, down, across),
				b.image(tiles, corner, across, down))
		}
	}
	slices.SortFunc(images, func(a, b Board) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(images)
}

// An axis is one direction through a board: how many cells it has, and how the index of a cell
// changes with each step along it.
type axis struct{ cells, step int }

// image reads the board from a corner, with its rows stacked along down.
func (b Board) image(tiles []string, corner int, down, across axis) Board {
	text := newBoardText(down.cells, across.cells)
	bonuses := make([]byte, 0, len(b.bonuses))
	for row := range down.cells {
		for col := range across.cells {
			index := corner + row*down.step + col*across.step
			text.add(tiles[index], Bonus{})
			if b.hasBonuses() {
				bonuses = b.bonus(index).appendPacked(bonuses)
			}
		}
	}
	image := text.board()
	image.bonuses = string(bonuses)
	return image
}
