package cli

// This file points out the tiles of a board that no word has. Such a tile is often a letter of
// another alphabet that looks the same, or a sign that the list is not the one that was meant.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// Each new tile takes a search of the words, and each board a look-up for every tile. These bounds
// keep the note from slowing a long run, a huge board or a list of thousands of letters.
const mostCellsWatched, mostTilesSearched, mostTilesNamed = 10_000, 100, 5

// A tileWatch gives the note once, for the first board that calls for it.
type tileWatch struct {
	app      *app
	game     *db.Game
	cells    int
	searched map[string]bool
	done     bool
}

func (a *app) newTileWatch(game *db.Game) *tileWatch {
	return &tileWatch{app: a, game: game, searched: map[string]bool{}}
}

func (w *tileWatch) look(solves []db.Solve) {
	for i := 0; i < len(solves) && !w.done; i++ {
		unused := w.unusedTiles(solves[i].Board)
		if len(unused) > 0 {
			w.done = true
			w.app.note("Note: no word of %s has the %s %s.", w.game.Dictionary().Label,
				prose.Agree(len(unused), "tile", "tiles"), strings.Join(unused, ", "))
		}
	}
}

func (w *tileWatch) unusedTiles(board solver.Board) (unused []string) {
	for tile := range board.Tiles() {
		w.cells++
		if w.cells > mostCellsWatched || len(w.searched) == mostTilesSearched ||
			len(unused) == mostTilesNamed {
			w.done = true
			break
		}
		if tile != solver.Hole && tile != solver.Wildcard && !w.searched[tile] {
			w.searched[strings.Clone(tile)] = true
			if !anyWordHas(w.game.Solver(), tile) {
				unused = append(unused, describeTile(tile))
			}
		}
	}
	return unused
}

// anyWordHas compares whole letters, so that a word with the digraph LL does not have the tile L.
func anyWordHas(s *solver.Solver, tile string) bool {
	digraphs := s.Rules().Digraphs
	spaced := func(text string) string {
		return " " + strings.Join(slices.Collect(digraphs.Letters(text)), " ") + " "
	}
	wanted := spaced(tile)
	for word := range s.Trie().Words() {
		if strings.Contains(word, tile) && strings.Contains(spaced(word), wanted) {
			return true
		}
	}
	return false
}

// describeTile adds the code of a letter past ASCII, which may look like one that the words have.
func describeTile(tile string) string {
	if runes := []rune(tile); len(runes) == 1 && runes[0] > unicode.MaxASCII {
		return fmt.Sprintf("%s (%U)", tile, runes[0])
	}
	return tile
}
