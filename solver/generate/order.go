package generate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// An order is a brief that has been checked and made ready. It is read-only, so goroutines share
// it. Each list of words in the brief has a solver of its own, nil if it is not needed: solving a
// board again with a small trie is quicker than looking its words up.
type order struct {
	Brief
	set    *tileSet
	solver *solver.Solver

	avoided   *solver.Solver
	common    *solver.Solver // the words of both lists
	required  *solver.Solver
	fragments *solver.Solver // every run of letters in a required word

	seedlings [][]spelling // for each required word, longest first
	longWords []string     // those that might meet MinLongest, if no required word does
}

func newOrder(ctx context.Context, s *solver.Solver, set *tileSet, brief Brief) (*order, error) {
	o := &order{Brief: brief, set: set, solver: s}
	o.Require = longestFirst(brief.Require)
	var err error
	if o.Avoid != nil {
		if o.avoided, err = o.atAnyLength(o.Avoid); err != nil {
			return nil, err
		}
	}
	if err := o.takeRequired(ctx); err != nil {
		return nil, err
	}
	if err := o.takeLongWords(ctx); err != nil {
		return nil, err
	}
	if err := o.takeCommon(); err != nil {
		return nil, err
	}
	return o, o.checkSupply()
}

// longestFirst also puts the words in upper case and drops repeats.
func longestFirst(words []string) []string {
	sorted := make([]string, len(words))
	for i, word := range words {
		sorted[i] = strings.ToUpper(word)
	}
	slices.SortFunc(sorted, func(a, b string) int {
		return cmp.Or(solver.Length(b)-solver.Length(a), strings.Compare(a, b))
	})
	return slices.Compact(sorted)
}

// atAnyLength returns a solver that plays by the order's rules, but counts even the shortest word.
func (o *order) atAnyLength(trie *solver.Trie) (*solver.Solver, error) {
	rules := o.set.rules
	rules.MinLength = 1
	return solver.New(trie, rules, solver.WithJobs(1))
}

func (o *order) solverOf(words []string) (*solver.Solver, error) {
	trie, err := solver.NewTrie(words)
	if err != nil {
		return nil, err
	}
	return o.atAnyLength(trie)
}

// usable reports whether a word of the dictionary could count, going by the word alone.
func (o *order) usable(word string) bool {
	length := solver.Length(word)
	return length >= o.set.rules.MinLength && length <= o.set.longestWord() &&
		(o.Avoid == nil || !o.Avoid.Contains(word))
}

func (o *order) takeCommon() (err error) {
	if o.MinCommon == 0 {
		return nil
	}
	var words []string
	for word := range o.Common.Words() {
		if o.usable(word) && o.solver.Trie().Contains(word) {
			words = append(words, word)
		}
	}
	if len(words) < o.MinCommon {
		return impossible("--min-common is %d, but only %d of the common words could count on %v", o.MinCommon, len(words), o.set)
	}
	o.common, err = o.solverOf(words)
	return err
}

func (o *order) takeLongWords(ctx context.Context) error {
	if o.MinLongest == 0 || len(o.Require) > 0 && solver.Length(o.Require[0]) >= o.MinLongest {
		return nil
	}
	for word := range o.solver.Trie().Words() {
		if solver.Length(word) >= o.MinLongest && o.usable(word) {
			o.longWords = append(o.longWords, word)
		}
	}
	speller := newSpeller(o.set)
	for _, word := range o.longWords {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if ways, all := speller.spellings(word); len(ways) > 0 || !all {
			return nil
		}
	}
	return impossible("--min-longest is %d, but no word of the dictionary that long can be played on %v", o.MinLongest, o.set)
}

// checkSupply refuses bounds that no choice of words from the dictionary could meet.
func (o *order) checkSupply() error {
	var byLength [solver.MaxWordLength + 1]int
	for word := range o.solver.Trie().Words() {
		if o.usable(word) {
			byLength[solver.Length(word)]++
		}
	}
	var supply []pile
	words := 0
	for length, count := range byLength {
		supply = append(supply, pile{count, o.set.rules.Points.For(length)})
		words += count
	}
	slices.SortFunc(supply, func(a, b pile) int { return a.points - b.points })
	least := worthOfFirst(supply, max(o.MinWords, o.MinCommon))
	slices.Reverse(supply)
	switch all := worthOfFirst(supply, words); {
	case o.MinWords > words:
		return impossible("--min-words is %d, but the dictionary has only %d that could count on %v", o.MinWords, words, o.set)
	case o.NoDeadCells && words == 0:
		return impossible("--no-dead-cells needs a word, but the dictionary has none that could count on %v", o.set)
	case o.MinScore > all:
		return impossible("--min-score is %d, but all the words that could count on %v are worth only %d", o.MinScore, o.set, all)
	case o.MaxWords != nil && o.MinScore > worthOfFirst(supply, *o.MaxWords):
		return impossible("--min-score is %d, but --max-words %d allows at most %d", o.MinScore, *o.MaxWords, worthOfFirst(supply, *o.MaxWords))
	case exceeds(least, o.MaxScore):
		return impossible("--max-score is %d, but %d words are worth at least %d", *o.MaxScore, max(o.MinWords, o.MinCommon), least)
	}
	if len(o.longWords) > 0 && o.MaxScore != nil && !slices.ContainsFunc(o.longWords, o.affordable) {
		return impossible("--max-score is %d, but any word that meets --min-longest %d is worth more", *o.MaxScore, o.MinLongest)
	}
	return nil
}

func (o *order) affordable(word string) bool {
	return !exceeds(o.set.rules.Worth(word), o.MaxScore)
}

// A pile is a number of words of equal worth.
type pile struct{ words, points int }

func worthOfFirst(piles []pile, words int) (score int) {
	for _, p := range piles {
		taken := min(p.words, words)
		score, words = score+taken*p.points, words-taken
	}
	return score
}
