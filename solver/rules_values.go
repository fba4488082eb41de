package solver

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// LetterValues gives the value of each letter, and of any tile of several letters that is not worth
// their sum. The keys are in upper case.
type LetterValues map[string]int

// A NoValueError says that a board has a letter that the rules give no value.
type NoValueError struct{ Letter string }

func (e *NoValueError) Error() string {
	return "the letter " + e.Letter + " has no value under these rules"
}

// TileValue returns what a tile is worth before its cell's factors: its own value if its bonus has
// one, or else its listed value, or else the sum of its letters' values. A wildcard and a hole are
// worth 0, as is every tile under rules with no letter values. The error is a [*NoValueError].
//
// A digraph is one letter, and so needs a value of its own.
//
// A bare Q that is played as QU is worth what QU is. One that may be either is worth what Q is,
// whichever it spells, or what QU is if only that is listed.
func (r Rules) TileValue(tile string, bonus Bonus) (int, error) {
	switch {
	case !r.HasLetterValues():
		return 0, nil
	case bonus.HasValue:
		return bonus.Value, nil
	case tile == Wildcard || tile == Hole:
		return 0, nil
	}
	short, long := grid.Q(r.Q).Spellings(tile)
	for _, spelling := range []string{short, long} {
		if value, listed := r.LetterValues[spelling]; listed {
			return value, nil
		}
	}
	sum := 0
	for l := range r.Digraphs.Letters(short) {
		value, listed := r.LetterValues[l]
		if !listed {
			return 0, &NoValueError{Letter: l}
		}
		sum += value
	}
	return sum, nil
}

// scrabbleValues returns the letter values of English Scrabble.
func scrabbleValues() LetterValues {
	return byValue(map[int]string{
		1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ",
	})
}

func ruzzleValues() LetterValues {
	return byValue(map[int]string{
		1: "AEILNORST", 2: "DU", 3: "GM", 4: "BCFHPVWY", 5: "K", 8: "X", 10: "JQZ",
	})
}

func withFriendsValues() LetterValues {
	values := byValue(map[int]string{
		1: "AEIORST", 2: "DLNU", 3: "GHY", 4: "BCFMPW", 5: "KV", 8: "X", 10: "JZ",
	})
	values["QU"] = 10
	return values
}

func byValue(lettersWorth map[int]string) LetterValues {
	values := LetterValues{}
	for value, letters := range lettersWorth {
		for l := range letter.All(letters) {
			values[l] = value
		}
	}
	return values
}

// namedValues are the sets that have a name in the text form.
var namedValues = map[string]func() LetterValues{
	"none":        func() LetterValues { return nil },
	"scrabble":    scrabbleValues,
	"ruzzle":      ruzzleValues,
	"withfriends": withFriendsValues,
}

// longestBareTile is the most letters that a tile in the text form may have without brackets.
// Tables of values are often written "1 AEIOU", and AEIOU=1 must not pass for a tile of five
// letters.
const longestBareTile = 2

// text returns the name of the set, if it has one, or else a list such as "A:1,B:3,QU:10".
func (v LetterValues) text() string {
	for name, values := range namedValues {
		if maps.Equal(v, values()) {
			return name
		}
	}
	return v.list()
}

func (v LetterValues) list() string {
	var items []string
	for _, tile := range slices.Sorted(maps.Keys(v)) {
		format := "%s:%d"
		if letter.Count(tile) > longestBareTile {
			format = "[%s]:%d"
		}
		items = append(items, fmt.Sprintf(format, tile, v[tile]))
	}
	return strings.Join(items, ",")
}

// ParseLetterValues reads a list such as "A=1,B=3" or "A:1,B:3", in either case, or the name of a
// set: "scrabble", "ruzzle", "withfriends" or "none". A list after a name changes that set, as in
// "ruzzle,Z=8". A tile of three letters or more needs brackets, as in "QU=10,[ING]=5".
func ParseLetterValues(text string) (LetterValues, error) {
	choice, err := parseValueChoice(text)
	if err != nil {
		return nil, err
	}
	return choice.values(), nil
}

func parseValueChoice(text string) (valueChoice, error) {
	items := strings.Split(strings.ReplaceAll(text, " ", ""), ",")
	choice := valueChoice{listed: LetterValues{}}
	if name := strings.ToLower(items[0]); name == "scrabble" {
		choice.set, choice.followsLanguage, items = scrabbleValues(), true, items[1:]
	} else if named, ok := namedValues[name]; ok {
		maps.Copy(choice.listed, named())
		items = items[1:]
	}
	given := map[string]bool{}
	for _, item := range items {
		tile, value, err := parseLetterValue(item)
		if err != nil {
			return choice, fmt.Errorf("letter-values: %w", err)
		}
		if given[tile] {
			return choice, fmt.Errorf("letter-values: %.20q is given twice", tile)
		}
		if tile == "i" && !given["I"] {
			delete(choice.listed, "I") // the named set's, which a small i changes
		}
		given[tile] = true
		choice.listed[tile] = value
	}
	return choice, choice.values().validate()
}

// parseLetterValue reads one item of a list. It returns the tile in upper case, unless it is i.
func parseLetterValue(item string) (tile string, value int, err error) {
	tile, number, _ := strings.Cut(strings.ReplaceAll(item, "=", ":"), ":")
	if tile != "i" {
		tile = strings.ToUpper(tile)
	}
	value, err = strconv.Atoi(number)
	switch {
	case err != nil:
		return "", 0, fmt.Errorf("%.20q is not LETTER=VALUE, as in A=1,B=3, "+
			"or a set: scrabble, ruzzle, withfriends or none", item)
	case strings.HasPrefix(tile, "[") && strings.HasSuffix(tile, "]"):
		return tile[1 : len(tile)-1], value, nil
	case IsWord(tile) && letter.Count(tile) > longestBareTile:
		return "", 0, fmt.Errorf("%.20q could be several letters or one tile: "+
			"give each letter its value, as in A=1,E=1, or write a tile as [ING]=5", item)
	}
	return tile, value, nil
}

// mayBeTile reports whether text is letters, perhaps with signs between them that a spelling may
// take care of, as in L·L and C'H.
func mayBeTile(text string) bool {
	const signs = "·'’-\u200c"
	return strings.Trim(text, signs) == text && IsWord(strings.Map(func(r rune) rune {
		if strings.ContainsRune(signs, r) {
			return -1
		}
		return r
	}, text))
}

func (v LetterValues) validate() error {
	for _, tile := range slices.Sorted(maps.Keys(v)) {
		switch {
		case !mayBeTile(tile) || !isUpper(tile) || letter.Count(tile) > MaxWordLength:
			return fmt.Errorf("letter-values: %.20q is not a letter or a tile in capitals", tile)
		case v[tile] < 0 || v[tile] > maxPoints:
			return fmt.Errorf("letter-values: the value of %s must be from 0 to %d",
				tile, maxPoints)
		}
	}
	return nil
}
