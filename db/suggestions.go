package db

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/solver"
)

// A Suggestion is a word that players expected a list to have.
type Suggestion struct {
	Word    string
	Players int // how many tried it, told apart by name over all the rounds
}

// Suggestions returns the words that would have counted in a round, had the list had them: the most
// tried first, and among equals in code-point order. It reads the rounds of every version of the
// list that ref names, and leaves out the words that the version named has by now.
func (s *Store) Suggestions(ctx context.Context, ref string) ([]Suggestion, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	trie, err := s.trie(ctx, d)
	if err != nil {
		return nil, err
	}
	var ids []int64
	err = s.file.Select(ctx, &ids, `
		SELECT s.id FROM (SELECT DISTINCT solve_id FROM round_players) played
		CROSS JOIN solves s ON s.id = played.solve_id
		CROSS JOIN dictionaries d ON d.id = s.dictionary_id
		WHERE coalesce(d.name, '') = ?`, d.Name)
	if err != nil {
		return nil, err
	}
	tried := map[string]map[string]bool{} // the players of each word
	for _, id := range ids {
		err := s.eachUnknownWord(ctx, id, func(text, player string) {
			// An earlier version may have had another spelling.
			word, err := spellWord(d.Options.Spelling, text)
			if err != nil || trie.Contains(word) {
				return
			}
			if tried[word] == nil {
				tried[word] = map[string]bool{}
			}
			tried[word][player] = true
		})
		if err != nil && !errors.Is(err, ErrNoSolve) { // which has just been deleted
			return nil, err
		}
	}
	suggestions := make([]Suggestion, 0, len(tried))
	for word, players := range tried {
		suggestions = append(suggestions, Suggestion{word, len(players)})
	}
	slices.SortFunc(suggestions, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Players, a.Players), cmp.Compare(a.Word, b.Word))
	})
	return suggestions, nil
}

// eachUnknownWord visits the entries of a round that only the dictionary stood in the way of. It
// traces them afresh, as the stored reason does not say whether a word has a path.
func (s *Store) eachUnknownWord(
	ctx context.Context, solveID int64, visit func(word, player string),
) error {
	solve, rules, err := s.solveWithRules(ctx, solveID)
	if err != nil {
		return err
	}
	rules.LetterValues = nil // any path will do
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return err
	}
	var word, player string
	query := where(`SELECT word, player FROM round_words WHERE solve_id = ? AND reason = ?`,
		solveID, ErrNotInDictionary.Error())
	for err := range s.scan(ctx, query, &word, &player) {
		if err != nil {
			return err
		}
		if traced, err := play.HasPath(ctx, finder, word); err != nil {
			return err
		} else if traced {
			visit(word, player)
		}
	}
	return nil
}
