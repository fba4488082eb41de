package hunspell

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"
)

// A Limit says which forms the caller can use, so that the others need not be made. Most French
// forms have an apostrophe, and most Hungarian ones are long. The zero value allows all.
type Limit struct {
	// Measure returns what a piece of text adds to a word.
	Measure func(text string) Piece
	// MaxLetters is the length of the longest form that is wanted, or 0 for no bound.
	MaxLetters int
}

// A Piece describes a part of a word.
type Piece struct {
	// Least and Most bound the letters that it adds. They differ if it may end in half a digraph.
	Least, Most int
	// Unusable is true if no word can contain it.
	Unusable bool
}

// A candidate is an affix that may be part of a wanted form.
type candidate struct {
	*affix
	// growth is how many letters longer the affix makes a word. It may be negative.
	growth int
	// leastGrowth is the growth together with that of the most shortening affixes that can follow.
	leastGrowth int
}

// A pruner applies a Limit to the rules, once, before any stem is expanded.
type pruner struct {
	Limit
	convert func(string) string
	// candidates holds each class's usable affixes in rising order of leastGrowth, so that a loop
	// over them can stop at the first that makes the word too long.
	candidates map[*class][]candidate
	// crossing holds those of a class's prefixes that may join a suffix.
	crossing map[*class][]candidate
	// unconverted, if set, gives the text whose letters are counted in place of the converted one.
	unconverted func(string) string
}

const unbounded = math.MaxInt32

func newPruner(a *Affixes, limit Limit) *pruner {
	p := &pruner{
		Limit: limit, convert: a.outputConverter(),
		candidates: map[*class][]candidate{}, crossing: map[*class][]candidate{},
	}
	if p.Measure == nil || p.MaxLetters == 0 {
		p.MaxLetters = unbounded
	} else {
		p.allowForJoins(a)
	}
	p.chooseCandidates(a)
	p.sortByLeastGrowth(a)
	for _, class := range a.prefixes {
		p.crossing[class] = slices.DeleteFunc(slices.Clone(p.candidates[class]),
			func(prefix candidate) bool { return !prefix.crossProduct })
	}
	return p
}

// allowForJoins handles a conversion that joins characters, as the Korean dictionary's do. It can
// match across two pieces, whose converted lengths then do not add up to the form's. So the pieces
// are measured unconverted, against a bound raised by the most that a conversion shortens text.
func (p *pruner) allowForJoins(a *Affixes) {
	joins := func(c conversion) bool { return utf8.RuneCountInString(c.from) > 1 }
	if !slices.ContainsFunc(a.output, joins) {
		return
	}
	p.unconverted = a.mirror
	bound := p.MaxLetters
	for _, c := range a.output {
		before, after := 0, p.Measure(c.to).Least
		for _, character := range c.from {
			before += p.Measure(string(character)).Least
		}
		if after > 0 {
			bound = max(bound, p.MaxLetters*before/after)
		} else if before > 0 {
			bound = unbounded
		}
	}
	p.MaxLetters = bound
}

func (p *pruner) chooseCandidates(a *Affixes) {
	prefixStrips := false
	for _, class := range a.prefixes {
		// Nothing is added after a prefix.
		p.candidates[class] = p.usableAffixes(class, func(*affix) bool { return false })
		prefixStrips = prefixStrips || p.stripsUnusable(class)
	}
	suffixStrips := map[*class]bool{}
	for _, class := range a.suffixes {
		suffixStrips[class] = p.stripsUnusable(class)
	}
	mayBeStripped := func(suffix *affix) bool {
		next := suffix.continuation.suffixes
		return prefixStrips ||
			slices.ContainsFunc(next, func(c *class) bool { return suffixStrips[c] })
	}
	for _, class := range a.suffixes {
		p.candidates[class] = p.usableAffixes(class, mayBeStripped)
	}
}

func (p *pruner) sortByLeastGrowth(a *Affixes) {
	prefixShrink := 0
	for _, class := range a.prefixes {
		prefixShrink = min(prefixShrink, p.lowestGrowth(class))
	}
	suffixShrink := map[*class]int{}
	for _, class := range a.suffixes {
		suffixShrink[class] = p.lowestGrowth(class)
	}
	for _, class := range a.suffixes {
		for i, suffix := range p.candidates[class] {
			secondShrink := 0
			for _, next := range suffix.continuation.suffixes {
				secondShrink = min(secondShrink, suffixShrink[next])
			}
			p.candidates[class][i].leastGrowth += secondShrink + prefixShrink
		}
	}
	for _, candidates := range p.candidates {
		slices.SortStableFunc(candidates, func(x, y candidate) int {
			return cmp.Compare(x.leastGrowth, y.leastGrowth)
		})
	}
}

// usableAffixes leaves out the affixes that serve only compounds, and those whose text no word can
// contain, unless an affix that is added later may strip that text again.
func (p *pruner) usableAffixes(c *class, mayBeStripped func(*affix) bool) []candidate {
	var candidates []candidate
	for _, rule := range c.affixes {
		added := p.measure(rule.add)
		growth := added.Least - p.measure(rule.strip).Most
		if rule.continuation.has(onlyInCompound) || added.Unusable && !mayBeStripped(rule) {
			continue
		}
		candidates = append(candidates, candidate{rule, growth, growth})
	}
	return candidates
}

// stripsUnusable reports whether one of the class's affixes strips text that no word can contain.
func (p *pruner) stripsUnusable(c *class) bool {
	return slices.ContainsFunc(c.affixes, func(rule *affix) bool {
		return p.measure(rule.strip).Unusable
	})
}

// lowestGrowth returns the growth of the class's most shortening affix, or 0 if none shortens.
func (p *pruner) lowestGrowth(c *class) int {
	lowest := 0
	for _, candidate := range p.candidates[c] {
		lowest = min(lowest, candidate.growth)
	}
	return lowest
}

// leastLetters is the part of measure that a stem needs, at half its cost.
func (p *pruner) leastLetters(text string) int {
	if p.Measure == nil || p.unconverted == nil {
		return p.measure(text).Least
	}
	return p.Measure(p.unconverted(text)).Least
}

func (p *pruner) measure(text string) Piece {
	if p.Measure == nil || text == "" {
		return Piece{}
	}
	piece := p.Measure(p.convert(text))
	if p.unconverted != nil {
		before := p.Measure(p.unconverted(text))
		piece.Least, piece.Most = before.Least, before.Most
	}
	return piece
}
