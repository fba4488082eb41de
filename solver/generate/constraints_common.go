package generate

// Common words are those that a puzzle asks its player to find. A word that is worth no points is
// never one of them.

import (
	"context"
	"maps"
	"slices"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

func (c *constraints) compileCommon(context.Context) (err error) {
	if !c.boundsCommon() && !c.CoverCommon {
		return nil
	}
	var words []string
	for word := range c.Common.Words() {
		if c.usable(word) && c.mayHavePoints(word) && c.solver.Trie().Contains(word) {
			words = append(words, word)
		}
	}
	required := 0
	for _, word := range c.Require {
		required += oneIf(c.Common.Contains(word) && c.rules.Worth(word) > 0)
	}
	switch {
	case len(words) < c.MinCommon:
		return conflict{setMinCommon, setCommon}.because(
			"a board needs %s, but only %d of the common words could count on %s",
			prose.Count(c.MinCommon, "common word"), len(words), c.boards())
	case len(words) == 0 && c.CoverCommon:
		return conflict{setCoverCommon, setCommon}.because(
			"none of the common words could count on %s", c.boards())
	case exceeds(required, c.MaxCommon):
		return conflict{setRequire, setMaxCommon}.because(
			"the required words include %s, but a board may have at most %d",
			prose.Count(required, "common word"), *c.MaxCommon)
	}
	c.common, err = c.solverOf(words)
	c.commonByPath = c.hasWorthlessCells()
	if err == nil && c.commonByPath {
		c.common, err = solver.New(c.common.Trie(), c.rules, solver.WithJobs(1))
	}
	return err
}

// mayHavePoints goes by the word alone. Under rules with letter values, it is the board that decides.
func (c *constraints) mayHavePoints(word string) bool {
	return c.rules.HasLetterValues() || c.rules.Worth(word) > 0
}

// hasWorthlessCells reports whether the rules have letter values, and a board may have a cell that
// is worth nothing, as a wildcard is.
func (c *constraints) hasWorthlessCells() bool {
	spec := c.set.Spec()
	isWorthless := func(tile string) bool {
		value, _ := c.rules.TileValue(tile, solver.Bonus{})
		return value == 0 && tile != solver.Hole
	}
	isZero := func(b solver.Bonus) bool { return b.HasValue && b.Value == 0 }
	fixed := slices.DeleteFunc(slices.Collect(spec.Template.Tiles()),
		func(tile string) bool { return tile == solver.Wildcard })
	tiles := slices.AppendSeq(fixed, maps.Keys(spec.Weights))
	hasZeroMark := slices.ContainsFunc(spec.Template.Bonuses(), isZero)
	return c.rules.HasLetterValues() && (hasZeroMark || slices.ContainsFunc(tiles, isWorthless))
}

// commonWords returns the common words of a board.
func (c *constraints) commonWords(ctx context.Context, board solver.Board) ([]string, error) {
	found, err := c.common.Solve(ctx, board)
	if !c.commonByPath {
		return found.Words, err
	}
	var words []string
	for i, word := range found.Words {
		if found.Points[i] > 0 {
			words = append(words, word)
		}
	}
	return words, err
}

// countCommon is quicker than commonWords, if the words need not be listed.
func (c *constraints) countCommon(ctx context.Context, board solver.Board) (int, error) {
	if c.commonByPath {
		words, err := c.commonWords(ctx, board)
		return len(words), err
	}
	found, err := c.common.Score(ctx, board)
	return found.Count, err
}
