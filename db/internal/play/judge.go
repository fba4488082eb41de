// Package play decides what a player's word is worth, and how players rank. A board, its rules and
// what was typed or dragged go in; verdicts and scores come out. It uses no SQL.
package play

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// A Dictionary is what a judge needs of a word list.
type Dictionary struct {
	Spelling importer.Spelling
	// Has reports whether the list has a spelled word.
	Has func(ctx context.Context, word string) (bool, error)
	// Trie has at least the list's words that are on the board. It is called only for a path that
	// comes with no word, and could spell several.
	Trie func() (*solver.Trie, error)
}

// A Verdict says whether a word counts.
type Verdict struct {
	Word   string // in the dictionary's spelling
	Path   solver.Path
	Points int

	Reason  solver.Reason       // 0 if the word counts
	Fault   *solver.NoPathError // the details, unless the reason is NotAWord or NotInDictionary
	Typed   string              // what was given, if the reason is NotAWord
	HasPath bool                // a refused word can be traced on the board
}

// A Judge gives the verdicts on one board. One goroutine at a time may use it.
type Judge struct {
	board      solver.Board
	rules      solver.Rules
	dictionary Dictionary
	finder     *solver.Finder
	tracer     *solver.Finder // made when HasPath first needs it
}

// NewJudge prepares a board, which must be in the dictionary's spelling.
func NewJudge(board solver.Board, rules solver.Rules, dictionary Dictionary) (*Judge, error) {
	finder, err := solver.NewFinder(board, rules)
	if err != nil {
		return nil, err
	}
	return &Judge{board: board, rules: rules, dictionary: dictionary, finder: finder}, nil
}

// Spell returns typed text as it is judged. Phone keyboards add a space after a word.
func Spell(spelling importer.Spelling, typed string) (string, error) {
	return spelling.Spell(strings.TrimSpace(typed))
}

// IsWord reports whether any dictionary could have a spelled text.
func IsWord(text string) bool {
	return solver.IsWord(text) && letter.Count(text) <= solver.MaxWordLength
}

// Word judges a typed word, on its best path.
func (j *Judge) Word(ctx context.Context, typed string) (Verdict, error) {
	word, err := Spell(j.dictionary.Spelling, typed)
	if err != nil {
		return Verdict{}, err
	}
	return j.judge(ctx, typed, word, nil)
}

// Path judges a dragged path, for what that path is worth. A fault in its cells comes before any
// other. With no typed word, it stands for the word that is worth the most on it.
func (j *Judge) Path(ctx context.Context, path solver.Path, typed string) (Verdict, error) {
	word, err := Spell(j.dictionary.Spelling, typed)
	if err != nil {
		return Verdict{}, err
	}
	if len(path) == 0 {
		path = solver.Path{} // nil would ask for the best path
	}
	hasText := word != ""
	if !hasText {
		word = strings.Join(j.tilesOn(path), "")
	}
	_, err = j.finder.Points(word, path)
	if fault, ok := errors.AsType[*solver.NoPathError](err); ok && fault.Step > 0 {
		return j.refuse(ctx, word, fault.Reason, fault)
	}
	if !hasText && j.isAmbiguous(path) {
		best, err := j.bestWordOn(ctx, path)
		if err != nil {
			return Verdict{}, err
		}
		if best == "" {
			return Verdict{Word: word, Reason: solver.NotInDictionary, HasPath: true}, nil
		}
		word = best
	}
	return j.judge(ctx, typed, word, slices.Clone(path))
}

// judge is the one place that puts the reasons in order. A nil path is the word's best.
func (j *Judge) judge(
	ctx context.Context, typed, word string, path solver.Path,
) (Verdict, error) {
	if !IsWord(word) {
		return Verdict{Word: word, Reason: solver.NotAWord, Typed: typed}, nil
	}
	known, err := j.dictionary.Has(ctx, word)
	if err != nil {
		return Verdict{}, err
	}
	if !known {
		return j.refuse(ctx, word, solver.NotInDictionary, nil)
	}
	verdict := Verdict{Word: word, Path: path}
	if path == nil {
		verdict.Path, err = j.finder.Path(ctx, word)
	}
	if err == nil {
		verdict.Points, err = j.finder.Points(word, verdict.Path)
	}
	fault, refused := errors.AsType[*solver.NoPathError](err)
	switch {
	case !refused:
		return verdict, err
	case path == nil && fault.Reason != solver.TooShort: // the search has just failed
		return Verdict{Word: word, Reason: fault.Reason, Fault: fault}, nil
	}
	return j.refuse(ctx, word, fault.Reason, fault)
}

func (j *Judge) refuse(
	ctx context.Context, word string, reason solver.Reason, fault *solver.NoPathError,
) (Verdict, error) {
	hasPath, err := j.hasPath(ctx, word)
	return Verdict{Word: word, Reason: reason, Fault: fault, HasPath: hasPath}, err
}

// hasPath reports whether a word of any length can be traced.
func (j *Judge) hasPath(ctx context.Context, word string) (_ bool, err error) {
	if j.tracer == nil {
		rules := j.rules
		rules.MinLength, rules.LetterValues = 1, nil // any path will do, and the best takes longer
		if j.tracer, err = solver.NewFinder(j.board, rules); err != nil {
			return false, err
		}
	}
	return HasPath(ctx, j.tracer, word)
}

// HasPath reports whether a word has any path under a finder's rules.
func HasPath(ctx context.Context, finder *solver.Finder, word string) (bool, error) {
	for _, err := range finder.Paths(ctx, word) {
		return err == nil, err
	}
	return false, nil
}

// tilesOn returns the tiles of a path as they are played, up to one more than a word can have.
func (j *Judge) tilesOn(path solver.Path) (tiles []string) {
	played := j.rules.Played(j.board)
	for _, cell := range path[:min(len(path), solver.MaxWordLength+1)] {
		tiles = append(tiles, played.At(cell))
	}
	return tiles
}

// isAmbiguous reports whether a path could spell several words.
func (j *Judge) isAmbiguous(path solver.Path) bool {
	tiles := j.tilesOn(path)
	eitherQ := j.rules.Q == solver.QIsEither && slices.Contains(tiles, "Q")
	return len(path) <= solver.MaxWordLength && (eitherQ || slices.Contains(tiles, solver.Wildcard))
}

// bestWordOn returns the dictionary's word that is worth the most on a valid path, and the first in
// code-point order among equals, or "".
func (j *Judge) bestWordOn(ctx context.Context, path solver.Path) (string, error) {
	candidates, err := j.wordsInRow(ctx, j.tilesOn(path))
	if err != nil {
		return "", err
	}
	best, most := "", -1
	for _, word := range candidates {
		points, err := j.finder.Points(word, path)
		if errors.Is(err, solver.ErrPointsOverflow) {
			return "", err
		}
		if err == nil && points > most {
			best, most = word, points
		}
	}
	return best, nil
}

// wordsInRow returns the words that have as many letters as there are tiles, or more, and that lie
// on a board with the tiles in one row.
func (j *Judge) wordsInRow(ctx context.Context, tiles []string) ([]string, error) {
	row, err := solver.NewBoard(len(tiles), tiles)
	if err != nil {
		return nil, err
	}
	trie, err := j.dictionary.Trie()
	if err != nil {
		return nil, err
	}
	rules := j.rules
	rules.MinLength, rules.Reuse, rules.LetterValues = len(tiles), false, nil
	search, err := solver.New(trie, rules)
	if err != nil {
		return nil, err
	}
	result, err := search.Solve(ctx, row)
	return result.Words, err
}
