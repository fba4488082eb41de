package db

import (
	"sync"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A replayer plays stored boards again with one word list, each under its own rules.
type replayer struct {
	store      *Store
	dictionary Dictionary
	trie       *solver.Trie

	mu    sync.Mutex
	games map[string]*Game // by the rules' text
}

func (s *Store) newReplayer(d Dictionary, trie *solver.Trie) *replayer {
	return &replayer{store: s, dictionary: d, trie: trie, games: map[string]*Game{}}
}

func (s *Store) replayerOf(d Dictionary, words []string) (*replayer, error) {
	trie, err := solver.NewTrie(words, d.Options.Spelling.Digraphs)
	return s.newReplayer(d, trie), err
}

func (r *replayer) game(rulesText string) (*Game, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if g := r.games[rulesText]; g != nil {
		return g, nil
	}
	rules, err := storedRules(rulesText)
	if err != nil {
		return nil, err
	}
	// The solve's dictionary may have been in another language than this one. The rules stand, but
	// what counts as a letter is up to the words.
	rules.Literal, rules.Digraphs = true, ""
	r.games[rulesText], err = r.store.newGame(r.dictionary, r.trie, rules)
	return r.games[rulesText], err
}

// respell returns a board that was spelled one way as this dictionary spells it.
func (r *replayer) respell(board solver.Board, was importer.Spelling) (solver.Board, error) {
	if spelling := r.dictionary.Options.Spelling; spelling != was {
		return spelling.Board(board)
	}
	return board, nil
}
