package dfs

// This file is the word-by-word fallback, which is chosen when depth-first search stalls: one
// start, from a batch or a single cell, takes long and yields little.
//
// What makes that search explode is a word that almost fits, because it keeps its subtree alive
// through every path that spells its prefix. So a stalled worker gives equal time to package
// wordpath, which decides the words of the subtree one by one. Ordinary boards never pay for that,
// and hard ones take at most about twice as long as the better of the two methods.

import (
	"context"

	"github.com/boggledb/boggledb/solver/internal/trie"
	"github.com/boggledb/boggledb/solver/internal/wordpath"
)

// stepsPerWord is about what the fallback spends on a word. A worker that does better needs
// no help.
const stepsPerWord = 32

// pause looks at the context and gives the fallback its turn. It reports whether the search must
// end, in which case every node counts as exhausted and the recursion unwinds by itself.
func (w *worker) pause(node uint32) bool {
	if w.err == nil {
		w.err = context.Cause(w.ctx)
	}
	if w.stalled && w.err == nil {
		if !w.droppedLong && !w.search.grid.Reuse {
			w.dropLongerThan(w.search.grid.LetterCount(), w.top)
		}
		w.droppedLong = true
		w.credit += max(0, wordpath.PollEvery-stepsPerWord*(len(w.found)-w.foundAtPause))
		w.findEach(node)
		w.findEach(w.top)
	}
	if w.err != nil {
		return true
	}
	w.untilPause, w.stalled, w.foundAtPause = wordpath.PollEvery, true, len(w.found)
	return false
}

// dropLongerThan prunes the words below node that have more letters than the board.
func (w *worker) dropLongerThan(letters int, node uint32) bool {
	if w.live(node)&trie.EndsWord != 0 && int(w.search.trie.WordAt()[node].Length()) > letters {
		w.prune(node, trie.EndsWord)
	}
	w.eachChild(node, trie.SymbolBits, func(child uint32, _ byte) bool {
		return w.dropLongerThan(letters, child)
	})
	return w.live(node) == 0
}

// findEach looks for each word below node, while the fallback's credit lasts.
func (w *worker) findEach(node uint32) bool {
	if w.live(node)&trie.EndsWord != 0 && w.hasCredit() {
		if !w.fallbackReady {
			w.fallback.Reset(&w.search.grid)
			w.fallbackReady = true
		}
		t, before := w.search.trie, w.fallback.Steps()
		var found bool
		word := t.Alphabet().Digraphs.Pack(t.Word(t.WordAt()[node].Index()))
		found, w.err = w.fallback.Exists(w.ctx, word)
		if found {
			w.found = append(w.found, node)
		}
		w.prune(node, trie.EndsWord)
		w.credit -= w.fallback.Steps() - before
	}
	w.eachChild(node, trie.SymbolBits, func(child uint32, _ byte) bool {
		return w.hasCredit() && w.findEach(child)
	})
	return w.live(node) == 0
}

func (w *worker) hasCredit() bool { return w.credit > 0 && w.err == nil }
