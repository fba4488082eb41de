package hunspell

import (
	"context"
	"math"
	"slices"
)

// An expander makes the forms of one stem at a time. Its methods return false once emit has, or
// once err is set.
type expander struct {
	*pruner
	stem stem
	emit emitter

	ctx                         context.Context
	tries, nextCheck, mostTries int64
	err                         error
}

func newExpander(ctx context.Context, a *Affixes, limit Limit) *expander {
	return &expander{pruner: newPruner(a, limit), ctx: ctx, mostTries: math.MaxInt64}
}

// try counts one step of any loop, and reports whether to go on. One stem can take minutes, so the
// context and the bound on work are checked here.
func (e *expander) try() bool {
	e.tries++
	if e.tries > e.nextCheck {
		e.check()
	}
	return e.err == nil
}

func (e *expander) check() {
	e.nextCheck = e.tries + 1<<12
	if e.tries > e.mostTries {
		e.err = ErrTooSlow
	} else {
		e.err = context.Cause(e.ctx)
	}
}

// An emitter takes a form in two parts, so that counting the forms need not join them.
type emitter func(prefix, rest string) bool

// A derivation is a stem with no, one or two suffixes.
type derivation struct {
	text     string
	letters  int
	suffixes [2]*affix
	count    int
}

func (d *derivation) applied() []*affix { return d.suffixes[:d.count] }

// expand calls emit with each form of the stem. Suffixes are added first, because a prefix's
// condition applies to the word with its suffixes.
func (e *expander) expand(s stem, emit emitter) bool {
	e.stem = s
	e.emit = emit
	if !e.try() {
		return false
	}
	letters := e.leastLetters(s.text)
	bare := derivation{text: s.text, letters: letters}
	if !e.withAndWithoutPrefixes(bare) {
		return false
	}
	if !e.eachSuffixed(bare, s.flags.suffixes, e.withAndWithoutPrefixes) {
		return false
	}
	return e.withSuffixesOfPrefixes(bare)
}

// eachSuffixed visits the word with each suffix of the classes, and with each second suffix.
func (e *expander) eachSuffixed(
	word derivation, classes []*class, visit func(derivation) bool,
) bool {
	for _, class := range classes {
		if !e.try() {
			return false
		}
		for _, suffix := range e.candidates[class] {
			if word.letters+suffix.leastGrowth > e.MaxLetters {
				break
			}
			if !e.try() {
				return false
			}
			rest, applies := suffix.stripEnd(word.text)
			if !applies {
				continue
			}
			longer := word
			longer.text = rest + suffix.add
			longer.letters += suffix.growth
			longer.suffixes[longer.count] = suffix.affix
			longer.count++
			if !visit(longer) {
				return false
			}
			if longer.count == 1 && !e.eachSuffixed(longer, suffix.continuation.suffixes, visit) {
				return false
			}
		}
	}
	return true
}

// withAndWithoutPrefixes emits the word, and the word with each prefix that its stem or one of its
// suffixes allows.
func (e *expander) withAndWithoutPrefixes(word derivation) bool {
	wanted := word.count == 0 || word.letters <= e.MaxLetters
	if wanted && e.isWord(nil, &word) && !e.emit("", word.text) {
		return false
	}
	if slices.ContainsFunc(word.applied(), func(suffix *affix) bool { return !suffix.crossProduct }) {
		return true
	}
	prefixes := e.candidates
	if word.count > 0 {
		prefixes = e.crossing
	}
	for _, class := range e.allowedPrefixes(word) {
		if !e.try() {
			return false
		}
		for _, prefix := range prefixes[class] {
			if word.letters+prefix.growth > e.MaxLetters {
				break
			}
			if !e.withPrefix(prefix, &word) {
				return false
			}
		}
	}
	return true
}

func (e *expander) allowedPrefixes(word derivation) []*class {
	classes := e.stem.flags.prefixes
	for _, suffix := range word.applied() {
		for _, class := range suffix.continuation.prefixes {
			e.tries += int64(1 + len(classes))
			if !slices.Contains(classes, class) {
				classes = append(slices.Clip(classes), class)
			}
		}
	}
	return classes
}

// withSuffixesOfPrefixes emits the forms whose suffix is allowed by the prefix and not by the stem.
func (e *expander) withSuffixesOfPrefixes(bare derivation) bool {
	for _, prefixClass := range e.stem.flags.prefixes {
		for _, prefix := range e.crossing[prefixClass] {
			if !e.try() {
				return false
			}
			addPrefix := func(word derivation) bool { return e.withPrefix(prefix, &word) }
			for _, suffixClass := range prefix.continuation.suffixes {
				e.tries += int64(len(e.stem.flags.suffixes))
				done := slices.Contains(e.stem.flags.suffixes, suffixClass)
				if !done && !e.eachSuffixed(bare, []*class{suffixClass}, addPrefix) {
					return false
				}
			}
		}
	}
	return true
}

func (e *expander) withPrefix(prefix candidate, word *derivation) bool {
	if !e.try() {
		return false
	}
	if word.letters+prefix.growth > e.MaxLetters || !e.isWord(prefix.affix, word) {
		return true
	}
	rest, applies := prefix.stripStart(word.text)
	return !applies || e.emit(prefix.add, rest)
}

// isWord reports whether the affixes may stand together and need no other. The prefix may be nil.
func (e *expander) isWord(prefix *affix, word *derivation) bool {
	if prefix == nil && word.count == 0 {
		return !e.stem.flags.has(needsAffix)
	}
	// The form is complete if any one of its affixes does not ask for another.
	complete := prefix != nil && !prefix.continuation.has(needsAffix)
	circumfixSuffix := false
	for _, suffix := range word.applied() {
		if prefix != nil && (!prefix.crossProduct || !suffix.crossProduct) {
			return false
		}
		complete = complete || !suffix.continuation.has(needsAffix)
		circumfixSuffix = circumfixSuffix || suffix.continuation.has(circumfix)
	}
	circumfixPrefix := prefix != nil && prefix.continuation.has(circumfix)
	return complete && circumfixPrefix == circumfixSuffix
}
