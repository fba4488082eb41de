package hunspell

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A ruleReader reads the PFX and SFX lines. A class is a header and then as many rules as it
// counts:
//
//	SFX flag cross_product count
//	SFX flag strip add[/flags] [condition [morphological fields]]
type ruleReader struct {
	affixes *Affixes

	header    Directive // of the class that is being read
	class     *class
	rulesLeft int

	// A continuation flag may name a class further down, so they are interpreted at the end.
	continuations []continuation
	seen          map[ruleKey]bool
}

type continuation struct {
	affix *affix
	line  int
	flags string
}

// A ruleKey identifies a rule without its morphological fields. Files repeat a rule for each
// grammatical role that it has, and each repeat would list the same forms again.
type ruleKey struct{ strip, add, condition string }

func (r *ruleReader) read(d Directive) error {
	if !d.isAffix() {
		return nil
	}
	if len(d.fields) < 3 {
		return fmt.Errorf("%s has %d fields after it, and needs at least 3", d.Name, len(d.fields))
	}
	if r.rulesLeft == 0 {
		return r.readHeader(d)
	}
	if d.Name != r.header.Name || d.fields[0] != r.header.fields[0] {
		return r.missingRules()
	}
	r.rulesLeft--
	return r.readRule(d)
}

func (r *ruleReader) readHeader(d Directive) error {
	count, err := strconv.ParseUint(d.fields[2], 10, 31)
	if err != nil || d.fields[1] != "Y" && d.fields[1] != "N" {
		return fmt.Errorf("the rule is past the count in its class's header, or has no header "+
			"such as \"%s %.10s Y 1\"", d.Name, d.fields[0])
	}
	f, err := r.affixes.flagArgument(d)
	if err != nil {
		return err
	}
	classes := r.affixes.suffixes
	if (d.Name == "PFX") != r.affixes.mirrored {
		classes = r.affixes.prefixes
	}
	if classes[f] == nil {
		classes[f] = new(class)
	}
	r.header = d
	r.class = classes[f]
	r.rulesLeft = int(count)
	r.seen = map[ruleKey]bool{}
	return nil
}

func (r *ruleReader) readRule(d Directive) error {
	key := ruleKey{strip: d.fields[1], add: d.fields[2], condition: "."}
	if len(d.fields) > 3 {
		key.condition = d.fields[3]
	}
	if r.seen[key] {
		return nil
	}
	r.seen[key] = true

	addField, flags, _ := strings.Cut(key.add, "/")
	strip, stripErr := r.decodeOrZero(key.strip)
	add, addErr := r.decodeOrZero(addField)
	// IGNORE does not apply to a condition, whose brackets it may list.
	pattern, patternErr := r.affixes.toUTF8(key.condition)
	if err := cmp.Or(stripErr, addErr, patternErr); err != nil {
		return err
	}
	condition, err := parseCondition(pattern)
	if err != nil {
		return err
	}
	if r.affixes.mirrored {
		slices.Reverse(condition)
	}
	rule := &affix{
		strip:        r.affixes.mirror(strip),
		add:          r.affixes.mirror(add),
		condition:    condition,
		crossProduct: r.header.fields[1] == "Y",
		fullStrip:    r.affixes.fullStrip,
	}
	r.class.affixes = append(r.class.affixes, rule)
	r.continuations = append(r.continuations, continuation{rule, d.Line, flags})
	return nil
}

// decodeOrZero decodes a field in which "0" stands for no text.
func (r *ruleReader) decodeOrZero(field string) (string, error) {
	if field == "0" {
		return "", nil
	}
	return r.affixes.decode(field)
}

func (r *ruleReader) missingRules() error {
	return fmt.Errorf("the class %s %.10q on line %d lacks %d of the rules that its header counts",
		r.header.Name, r.header.fields[0], r.header.Line, r.rulesLeft)
}

// finish checks that the last class is whole, and interprets the continuation flags.
func (r *ruleReader) finish() error {
	if r.rulesLeft > 0 {
		return &LineError{r.header.Line, r.missingRules()}
	}
	for _, c := range r.continuations {
		flags, err := r.affixes.flagSet(c.flags)
		if err != nil {
			return &LineError{c.line, err}
		}
		c.affix.continuation = flags
	}
	return nil
}

// A class is the prefixes or the suffixes that one flag stands for.
type class struct {
	affixes []*affix
}

// An affix is one PFX or SFX rule: where the condition holds, it replaces strip with add.
type affix struct {
	strip, add string
	condition  condition
	// crossProduct allows a prefix and a suffix on one stem, if both of them have it.
	crossProduct bool
	// fullStrip allows strip to be the whole word.
	fullStrip bool
	// continuation holds the affix's own flags: its properties, and the classes that may join it.
	continuation *flagSet
}

// stripStart returns what is left of the word after the prefix, if the rule applies to it.
func (a *affix) stripStart(word string) (rest string, applies bool) {
	rest, found := strings.CutPrefix(word, a.strip)
	return rest, found && (rest != "" || a.fullStrip) && a.condition.matchesStart(word)
}

// stripEnd returns what is left of the word before the suffix, if the rule applies to it.
func (a *affix) stripEnd(word string) (rest string, applies bool) {
	rest, found := strings.CutSuffix(word, a.strip)
	return rest, found && (rest != "" || a.fullStrip) && a.condition.matchesEnd(word)
}

// A condition is the pattern that a word must start with to take a prefix, or end with to take a
// suffix. It has one element for each character: "[^aeiou]y" has two.
type condition []characterSet

// A characterSet matches one character. The pattern "." is the negated empty set.
type characterSet struct {
	members string
	negated bool
}

func (s characterSet) contains(r rune) bool {
	return strings.ContainsRune(s.members, r) != s.negated
}

func parseCondition(pattern string) (condition, error) {
	if pattern == "." {
		return nil, nil
	}
	var sets condition
	for rest := pattern; rest != ""; {
		first, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		switch first {
		case '.':
			sets = append(sets, characterSet{negated: true})
		case '[':
			inside, after, closed := strings.Cut(rest, "]")
			if !closed {
				return nil, fmt.Errorf("the condition %.40q does not close its bracket", pattern)
			}
			members, negated := strings.CutPrefix(inside, "^")
			sets = append(sets, characterSet{members, negated})
			rest = after
		default:
			sets = append(sets, characterSet{members: string(first)})
		}
	}
	return sets, nil
}

func (c condition) matchesStart(word string) bool {
	for _, set := range c {
		r, size := utf8.DecodeRuneInString(word)
		if size == 0 || !set.contains(r) {
			return false
		}
		word = word[size:]
	}
	return true
}

func (c condition) matchesEnd(word string) bool {
	for i := len(c) - 1; i >= 0; i-- {
		r, size := utf8.DecodeLastRuneInString(word)
		if size == 0 || !c[i].contains(r) {
			return false
		}
		word = word[:len(word)-size]
	}
	return true
}
