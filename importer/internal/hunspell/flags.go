package hunspell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A flag names a class of affixes, or a property such as being forbidden.
type flag uint32

// A flagType is how a file writes its flags. The FLAG directive chooses it.
type flagType string

const (
	byteFlags   flagType = ""      // one byte each: AB
	longFlags   flagType = "long"  // two bytes each: AaBb
	numberFlags flagType = "num"   // decimal numbers between commas: 1,205
	runeFlags   flagType = "UTF-8" // one Unicode character each: Aé
)

// parse splits a field into flags. With an error, it still returns those that it could read.
func (t flagType) parse(field string) ([]flag, error) {
	var flags []flag
	wellFormed := true
	switch t {
	case byteFlags:
		for i := range len(field) {
			flags = append(flags, flag(field[i]))
		}
	case longFlags:
		for i := 0; i+1 < len(field); i += 2 {
			flags = append(flags, flag(field[i])<<8|flag(field[i+1]))
		}
		wellFormed = len(field)%2 == 0
	case numberFlags:
		for item := range strings.FieldsFuncSeq(field, func(r rune) bool { return r == ',' }) {
			// Hunspell stops at the first character that is no digit, so 18X is 18.
			digits := strings.TrimSuffix(item, strings.TrimLeft(item, "0123456789"))
			number, err := strconv.ParseUint(digits, 10, 16)
			if err != nil {
				wellFormed = false
				continue
			}
			flags = append(flags, flag(number))
		}
	case runeFlags:
		for _, r := range field {
			flags = append(flags, flag(r))
		}
		wellFormed = utf8.ValidString(field)
	}
	if !wellFormed {
		return flags, fmt.Errorf("the flags %.40q are not written as FLAG %s requires", field, t)
	}
	return flags, nil
}

// A property is a meaning that a directive gives to a flag. Properties combine as bits.
type property uint8

const (
	needsAffix     property = 1 << iota // it is no word until another affix is added
	circumfix                           // it is one half of a prefix and suffix that go together
	forbidden                           // it is a misspelling, even if other rules would make it
	onlyInCompound                      // it is no word by itself
	rare                                // it is forbidden if the file has FORBIDWARN
)

var propertyDirectives = map[string]property{
	"NEEDAFFIX":      needsAffix,
	"PSEUDOROOT":     needsAffix, // the older name
	"CIRCUMFIX":      circumfix,
	"FORBIDDENWORD":  forbidden,
	"ONLYINCOMPOUND": onlyInCompound,
	"WARN":           rare,
}

// A flagSet is what the flags of a stem or an affix mean.
type flagSet struct {
	properties property
	prefixes   []*class
	suffixes   []*class
}

func (s *flagSet) has(p property) bool { return s.properties&p != 0 }

// flagSet interprets the flags after a slash, which may be the number of an AF alias. With an
// error, it still returns the meaning of the flags that it could read.
func (a *Affixes) flagSet(field string) (*flagSet, error) {
	if set, known := a.flagSets[field]; known {
		return set, nil
	}
	flags, err := a.parseFlagsOrAlias(field)
	slices.Sort(flags)
	set := new(flagSet)
	for _, f := range slices.Compact(flags) {
		set.properties |= a.properties[f]
		if class := a.prefixes[f]; class != nil {
			set.prefixes = append(set.prefixes, class)
		}
		if class := a.suffixes[f]; class != nil {
			set.suffixes = append(set.suffixes, class)
		}
	}
	if a.forbidRare && set.has(rare) {
		set.properties |= forbidden
	}
	if err == nil {
		a.flagSets[field] = set
	}
	return set, err
}

func (a *Affixes) parseFlagsOrAlias(field string) ([]flag, error) {
	if len(a.aliases) == 0 || field == "" {
		return a.flagType.parse(field)
	}
	number, err := strconv.Atoi(field)
	if err != nil || number < 1 || number > len(a.aliases) {
		return nil, fmt.Errorf("%.40q is not the number of one of the %d AF aliases",
			field, len(a.aliases))
	}
	return a.flagType.parse(a.aliases[number-1])
}
