package generate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// takeRequired refuses required words that cannot be had, alone or together, and readies the rest.
func (o *order) takeRequired(ctx context.Context) (err error) {
	if len(o.Require) == 0 {
		return nil
	}
	speller, score, allKnown := newSpeller(o.set), 0, true
	for _, word := range o.Require {
		if err := o.checkPlayable(word); err != nil {
			return err
		}
		ways, all := speller.spellings(word)
		if all {
			if ways, err = o.harmless(ctx, word, ways); err != nil {
				return err
			}
		}
		o.seedlings, allKnown = append(o.seedlings, ways), allKnown && all
		score += o.set.rules.Worth(word)
	}
	switch {
	case exceeds(len(o.Require), o.MaxWords):
		return impossible("--require names %d words, but --max-words is %d", len(o.Require), *o.MaxWords)
	case exceeds(score, o.MaxScore):
		return impossible("the required words are worth %d, but --max-score is %d", score, *o.MaxScore)
	case allKnown && !speller.mayShare(o.seedlings):
		return impossible("--require %s: together they need more letters than %v can show", listOf(o.Require), o.set)
	}
	if o.required, err = o.solverOf(o.Require); err != nil {
		return err
	}
	o.fragments, err = o.solverOf(fragmentsOf(o.Require))
	return err
}

func (o *order) checkPlayable(word string) error {
	switch length := solver.Length(word); {
	case !solver.IsWord(word):
		return impossible("--require %q: a word is letters and nothing else", word)
	case !o.solver.Trie().Contains(word):
		return impossible("--require %s: it is not in the dictionary", word)
	case length < o.set.rules.MinLength:
		return impossible("--require %s: the rules count only words of %d letters or more", word, o.set.rules.MinLength)
	}
	return nil
}

// harmless returns the spellings that do not break the brief by themselves. With none, it gives
// the reason.
func (o *order) harmless(ctx context.Context, word string, ways []spelling) ([]spelling, error) {
	var kept []spelling
	refusal := o.unspellable(word)
	for _, way := range ways {
		switch err := o.checkRow(ctx, word, o.set.board(len(way), way, nil)); {
		case err == nil:
			kept = append(kept, way)
		case errors.Is(err, ErrImpossible):
			refusal = err
		default:
			return nil, err
		}
	}
	if len(kept) == 0 {
		return nil, refusal
	}
	return kept, nil
}

func (o *order) unspellable(word string) error {
	switch length := solver.Length(word); {
	case o.set.rules.Q == solver.QIsQU && strings.Count(word, "Q") > strings.Count(word, "QU"):
		return impossible("--require %s: it has a Q without a U, and under these rules a Q tile is QU", word)
	case length > o.set.cells() && (!o.set.rules.Reuse || o.set.cells() == 1):
		return impossible("--require %s: its %d letters do not fit on a %dx%d board", word, length, o.set.rows, o.set.cols)
	}
	return impossible("--require %s: %v cannot show all its letters at once", word, o.set)
}

// checkRow looks at a word's tiles in a line. However the word winds through a board, that board
// has every word of the line: STAR brings TAR with it, and RATS.
func (o *order) checkRow(ctx context.Context, word string, row solver.Board) error {
	if o.avoided != nil {
		found, err := o.avoided.Score(ctx, row)
		if err != nil {
			return err
		}
		if found.Count > 0 {
			return impossible("--require %s: its tiles also spell %s, which --avoid forbids", word, found.Longest)
		}
	}
	switch found, err := o.solver.Score(ctx, row); {
	case err != nil:
		return err
	case exceeds(found.Count, o.MaxWords):
		return impossible("--require %s: its tiles alone spell %s, but --max-words is %d", word, countOf(found.Count, "word", "words"), *o.MaxWords)
	case exceeds(found.Score, o.MaxScore):
		return impossible("--require %s: its tiles alone score %d, but --max-score is %d", word, found.Score, *o.MaxScore)
	}
	return nil
}

// fragmentsOf returns every run of letters in the words. A word is either there or not, which
// gives a search no slope to climb; the number of its fragments does.
func fragmentsOf(words []string) []string {
	var fragments []string
	for _, word := range words {
		letters := slices.Collect(solver.Letters(word))
		for start := range letters {
			for end := start + 1; end <= len(letters); end++ {
				fragments = append(fragments, strings.Join(letters[start:end], ""))
			}
		}
	}
	return fragments
}
