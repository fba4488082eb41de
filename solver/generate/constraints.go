package generate

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/layout"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// constraints are a brief that has been checked and compiled. They are read-only, so goroutines
// share them.
type constraints struct {
	Brief
	set   *layout.TileSet
	rules solver.Rules
	start layout.Words // what each attempt writes on the board first

	solver *solver.Solver
	// byLength is solver without letter values. It finds the same words more quickly, and its score
	// is never more than the real one.
	byLength *solver.Solver

	// Each list of words has a solver of its own, nil if it is not needed. Solving a board again
	// with a small trie is quicker than looking its words up.
	avoided   *solver.Solver
	common    *solver.Solver // the words that could count, may have points and are in Common
	required  *solver.Solver
	fragments *solver.Solver // every run of letters in a required word

	// commonByPath is whether common has the letter values, to tell which words are worth nothing.
	commonByPath bool
}

// compile prepares a brief, and refuses it if it is plainly impossible.
func compile(
	ctx context.Context, s *solver.Solver, set *layout.TileSet, brief Brief,
) (*constraints, error) {
	c := &constraints{Brief: brief, set: set, rules: s.Rules(), solver: s, byLength: s}
	for _, step := range []func(context.Context) error{
		c.compileSolvers, c.compileRequired, c.compileLongWords, c.compileCommon,
		c.checkSupply, c.checkTemplate,
	} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *constraints) compileSolvers(context.Context) (err error) {
	if c.rules.HasLetterValues() {
		rules := c.rules
		rules.LetterValues = nil
		c.byLength, err = solver.New(c.solver.Trie(), rules, solver.WithJobs(1))
	}
	if err == nil && c.Avoid != nil {
		c.avoided, err = c.solverOfAvoided()
	}
	return err
}

// solverOfAvoided splits the words to avoid as the game does, whatever digraphs their trie has.
func (c *constraints) solverOfAvoided() (*solver.Solver, error) {
	if (*trie.Trie)(c.Avoid).Alphabet().Digraphs == letter.Digraphs(c.rules.Digraphs) {
		return solver.New(c.Avoid, c.tracingRules(), solver.WithJobs(1))
	}
	return c.solverOf(slices.Collect(c.Avoid.Words()))
}

func (c *constraints) length(word string) int { return c.rules.Digraphs.Length(word) }

// tracingRules allow the same paths as the game's, but count even the shortest word, and spend no
// time on letter values.
func (c *constraints) tracingRules() solver.Rules {
	rules := c.rules
	rules.MinLength = 1
	rules.LetterValues = nil
	return rules
}

// solverOf returns a solver that tells which of some words have a path.
func (c *constraints) solverOf(words []string) (*solver.Solver, error) {
	trie, err := solver.NewTrie(words, c.rules.Digraphs)
	if err != nil {
		return nil, err
	}
	return solver.New(trie, c.tracingRules(), solver.WithJobs(1))
}

// boards names the boards that the tiles make, for a message.
func (c *constraints) boards() string { return describe(c.set.Spec()) }

// usable reports whether a word of the dictionary could count, going by the word alone.
func (c *constraints) usable(word string) bool {
	length := c.length(word)
	fits := c.rules.MinLength <= length && length <= c.set.LongestWord()
	return fits && (c.Avoid == nil || !c.Avoid.Contains(word))
}

// compileLongWords lists the words that might meet MinLongest, unless a required word does.
func (c *constraints) compileLongWords(ctx context.Context) error {
	isLong := func(word string) bool { return c.length(word) >= c.MinLongest }
	if c.MinLongest == 0 || slices.ContainsFunc(c.Require, isLong) {
		return nil
	}
	for word := range c.solver.Trie().Words() {
		if isLong(word) && c.usable(word) {
			c.start.OneOf = append(c.start.OneOf, word)
		}
	}
	speller := layout.NewSpeller(c.set)
	for _, word := range c.start.OneOf {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		spellings, all := speller.Spellings(word)
		if len(spellings) > 0 || !all {
			return nil
		}
	}
	return conflict{setMinLongest}.because(
		"the dictionary has no word of %s or more that can be played on %s",
		prose.Count(c.MinLongest, "letter"), c.boards())
}
