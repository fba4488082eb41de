package dfs

// This file takes the depth-first search through the tiles that are not one plain symbol.

import (
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// enterFrom goes on from node through the wildcard, or tile of several symbols, on place.
func (w *worker) enterFrom(node uint32, place int) {
	symbols := trie.SymbolBits
	if first := w.labels[place] % 32; first != wildcardLabel {
		symbols = 1 << first
	}
	w.eachChild(node, symbols, func(child uint32, symbol byte) bool {
		return w.enter(place, child, symbol)
	})
}

// enter goes through the tile on place, whose first symbol has led to node.
func (w *worker) enter(place int, node uint32, symbol byte) bool {
	switch label := w.labels[place]; {
	case label&chainFlag == 0:
		return w.leave(place, node)
	case label == wildcardLabel|chainFlag:
		return w.wildcard(place, node, &w.search.trie.Alphabet().Tree, symbol, false)
	}
	return w.chain(place, node, &w.search.spellings[w.search.grid.TileAt[place]], 1)
}

// chain goes on through a tile of several symbols, of which taken have led to node.
func (w *worker) chain(place int, node uint32, tile *tileSymbols, taken int) bool {
	if taken == tile.shortEnd || taken == len(tile.symbols) {
		w.leave(place, node)
	}
	if taken < len(tile.symbols) {
		w.eachChild(node, 1<<tile.symbols[taken], func(child uint32, _ byte) bool {
			return w.chain(place, child, tile, taken+1)
		})
	}
	return w.live(node) == 0
}

// wildcard goes on through one letter: a character that is not a mark, then any marks. The symbol
// that led to node is a branch of code.
func (w *worker) wildcard(
	place int, node uint32, code *trie.CodeTree, symbol byte, wantMark bool,
) bool {
	if int(symbol) >= len(code.Branches) {
		return true // only a forged trie has such a child
	}
	letters := w.search.trie.Alphabet()
	code = &code.Branches[symbol]
	if code.Branches == nil {
		if letter.IsMark(code.Char) != wantMark {
			return false
		}
		exhausted := w.leave(place, node)
		if exhausted || !letters.HasMarks {
			return exhausted
		}
		code, wantMark = &letters.Tree, true
	}
	w.eachChild(node, trie.SymbolBits, func(child uint32, symbol byte) bool {
		return w.wildcard(place, child, code, symbol, wantMark)
	})
	return w.live(node) == 0
}
