package db

// This file fits rules, words and boards to the language of a dictionary version. Every Game has rules
// that went through here, and a solve records their text, which means the same when it is read back.

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// rulesFor returns the rules as they are played with a spelling: with its bare Q, its Scrabble
// values and its digraphs.
func rulesFor(rules solver.Rules, spelling importer.Spelling) (solver.Rules, error) {
	spelling, err := spelling.Resolve()
	if err != nil {
		return rules, err
	}
	var scrabble solver.LetterValues
	if spelling.Values != "" {
		if scrabble, err = solver.ParseLetterValues(spelling.Values); err != nil {
			return rules, fmt.Errorf("the spelling's values: %w", err)
		}
	}
	if rules.Digraphs == "" {
		rules.Digraphs = spelling.Digraphs
	}
	return rules.ForLanguage(spelling.PlainQ, scrabble, func(tile string) string {
		// Formats 1 and 2 took such a tile as it was, and their history was scored that way.
		if spelling.Legacy && solver.IsWord(tile) && tile == strings.ToUpper(tile) {
			return tile
		}
		spelled, _ := spelling.Spell(tile) // Resolve has checked the spelling.
		return spelled
	})
}

// rulesCondition matches the solves that were made with the given rules, whatever their
// dictionaries made of them: "boggle" also finds a French solve, which records "boggle,q=q".
func (s *Store) rulesCondition(ctx context.Context, text string) (condition, error) {
	all, err := allDictionaries(ctx, s.file)
	if err != nil {
		return condition{}, err
	}
	rules, err := solver.ParseRules(text)
	if err != nil {
		return condition{}, err
	}
	labels := map[importer.Spelling]string{}
	idsByLabel := map[string][]int64{}
	for _, d := range all {
		label, known := labels[d.Options.Spelling]
		if !known {
			label = rules.String() // which no solve has, if they cannot be played with d
			if played, err := rulesFor(rules, d.Options.Spelling); err == nil {
				label = played.String()
			}
			labels[d.Options.Spelling] = label
		}
		idsByLabel[label] = append(idsByLabel[label], d.id)
	}
	var choices []condition
	for label, ids := range idsByLabel {
		choice := where("s.rule_set_id = (SELECT id FROM rule_sets WHERE label = ?)", label)
		if len(idsByLabel) > 1 {
			choice = allOf(choice, where("+s.dictionary_id IN ("+joinIDs(ids)+")"))
		}
		choices = append(choices, choice)
	}
	return anyOf(choices...), nil
}

// spellWord returns typed text as a word of a dictionary.
func spellWord(spelling importer.Spelling, text string) (string, error) {
	word, err := play.Spell(spelling, text)
	if err == nil && !play.IsWord(word) {
		err = fmt.Errorf("%.40q is %w", text, errNotLetters)
	}
	return word, err
}

// spell returns a board in the dictionary's spelling. Nearly all are spelled that way already, and
// spelling one costs a good part of solving it, so those are let through.
func (g *Game) spell(board solver.Board) (solver.Board, error) {
	if g.keepsASCII && isASCII(board.String()) {
		return board, nil
	}
	return g.dictionary.Options.Spelling.Board(board)
}

// keepsASCII reports whether a spelling leaves the letters A to Z as they are.
func keepsASCII(spelling importer.Spelling) bool {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if spelled, _ := spelling.Spell(string(letter)); spelled != string(letter) {
			return false
		}
	}
	return true
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// A boardSpeller spells the boards of a stream. It remembers the tiles that need no change, which
// serves every alphabet. One goroutine at a time may use it.
type boardSpeller struct {
	game    *Game
	spelled map[string]bool
}

func newBoardSpeller(g *Game) *boardSpeller {
	return &boardSpeller{game: g, spelled: map[string]bool{}}
}

func (s *boardSpeller) spell(board solver.Board) (solver.Board, error) {
	const mostRemembered = 4096
	if s.game.keepsASCII && isASCII(board.String()) || s.knowsEveryTile(board) {
		return board, nil
	}
	board, err := s.game.spell(board)
	if err != nil {
		return solver.Board{}, err
	}
	for tile := range board.Tiles() {
		if !s.spelled[tile] && len(s.spelled) < mostRemembered {
			s.spelled[strings.Clone(tile)] = true // or the whole board would stay in memory
		}
	}
	return board, nil
}

func (s *boardSpeller) knowsEveryTile(board solver.Board) bool {
	for tile := range board.Tiles() {
		if !s.spelled[tile] {
			return false
		}
	}
	return true
}
