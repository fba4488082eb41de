package generate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// Dice is a set of dice, one for each cell of a board.
type Dice struct {
	Name string
	// Faces holds a die each. A face is one or more letters, [solver.Hole] or [solver.Wildcard].
	Faces [][]string
	// Rules are those that the set is sold with; a set of one's own has the zero value. They are
	// only advice, for making the solver: boards are always scored by the solver's rules.
	Rules solver.Rules
}

// DiceSets returns the dice of the boxed games, the default first: new, classic, big, master,
// superbig and french.
func DiceSets() []Dice {
	rules := func(text string) solver.Rules {
		parsed, _ := solver.ParseRules(text) // Each is valid, as the tests show.
		return parsed
	}
	return []Dice{
		{"new", splitDice(newDice), rules("boggle")},
		{"classic", splitDice(classicDice), rules("boggle")},
		{"big", splitDice(bigDice), rules("big")},
		{"master", splitDice(masterDice), rules("big")},
		{"superbig", splitDice(superBigDice), rules("superbig")},
		{"french", splitDice(frenchDice), rules("boggle,q=q")},
	}
}

// DiceNamed returns one of [DiceSets], named in either case.
func DiceNamed(name string) (Dice, bool) {
	for _, dice := range DiceSets() {
		if strings.EqualFold(dice.Name, name) {
			return dice, true
		}
	}
	return Dice{}, false
}

// MissingLetters returns the letters of a solver's words that no face shows, the most used first,
// and how many words have one of them, and so are on no roll. A wildcard shows every letter.
func (d Dice) MissingLetters(s *solver.Solver) (letters []string, words int) {
	rules := s.Rules()
	shown := map[string]bool{}
	for _, face := range slices.Concat(d.Faces...) {
		if face == solver.Wildcard {
			return nil, 0
		}
		_, long := grid.Q(rules.Q).Spellings(strings.ToUpper(face))
		for letter := range rules.Digraphs.Letters(long) {
			shown[letter] = true
		}
	}
	var capitals strings.Builder
	for capital := 'A'; capital <= 'Z'; capital++ {
		if shown[string(capital)] {
			capitals.WriteRune(capital)
		}
	}
	uses := map[string]int{}
	for word := range s.Trie().Words() {
		// Most words pass this test, which spares them a look-up for each letter.
		if rules.Digraphs == "" && strings.TrimLeft(word, capitals.String()) == "" {
			continue
		}
		playable := true
		for letter := range rules.Digraphs.Letters(word) {
			if !shown[letter] {
				uses[letter]++
				playable = false
			}
		}
		words += oneIf(!playable)
	}
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], strings.Compare(a, b))
	}), words
}

// splitDice reads the tables below, in which a small letter belongs to the capital before it.
func splitDice(table string) [][]string {
	var dice [][]string
	for die := range strings.FieldsSeq(table) {
		var faces []string
		for _, char := range die {
			if 'a' <= char && char <= 'z' {
				faces[len(faces)-1] += strings.ToUpper(string(char))
			} else {
				faces = append(faces, string(char))
			}
		}
		dice = append(dice, slices.Clip(faces))
	}
	return dice
}

// The order of the dice and of their faces decides which boards a seed gives.
const (
	newDice = `
		AAEEGN ABBJOO ACHOPS AFFKPS
		AOOTTW CIMOTU DEILRX DELRVY
		DISTTY EEGHNW EEINSU EHRTVW
		EIOSST ELRTTY HIMNQuU HLNNRZ`
	classicDice = `
		AACIOT ABILTY ABJMOQu ACDEMP
		ACELRS ADENVZ AHMORS BFIORX
		DENOSW DKNOTU EEFHIY EGINTV
		EGKLUY EHINPS ELPSTU GILRUW`
	bigDice = `
		AAAFRS AAEEEE AAFIRS ADENNN AEEEEM
		AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST
		CEIILT CEILPT CEIPST DDHNOT DHHLOR
		DHLNOR DHLNOR EIIITT EMOTTT ENSSSU
		FIPRSY GORRVW IPRRRY NOOTUW OOOTTU`
	masterDice = `
		AAAFRS AAEEEE AAFIRS ADENNN AEEEEM
		AEEGMU AEGMNN AFIRSY BJKQuXZ CCNSTW
		CEIILT CEILPT CEIPST DDLNOR DHHLOR
		DHHNOT DHLNOR EIIITT EMOTTT ENSSSU
		FIPRSY GORRVW HIPRRY NOOTUW OOOTTU`
	superBigDice = `
		...EIO AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO
		ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU
		AFIRSY AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT
		CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR
		EHILRS EIILST EILPST EMOTTT ENSSSU GORRVW
		HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU`
	// These are as the program as00paf/kboggle lists them.
	frenchDice = `
		ETUKNO EVGTIN DECAMP IELRUW
		EHIFSE RECALS ENTDOS OFXRIA
		NAVEDZ EIOATA GLENYU BMAQJO
		TLIBRA SPULTE AIMSOR ENHRIS`
)
