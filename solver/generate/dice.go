package generate

import (
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// Dice is a set of dice, one for each cell of a board.
type Dice struct {
	Name string
	// Faces holds a die each. A face is one or more letters, [solver.Hole] or [solver.Wildcard].
	Faces [][]string
	// Rules are those that the set is sold with; a set of one's own has the zero value. They are
	// only advice, for making the solver: boards are always judged by the solver's rules.
	Rules solver.Rules
}

// DiceSets returns the dice of the boxed games, the default first: new, classic, big, master and
// superbig.
func DiceSets() []Dice {
	return []Dice{
		{"new", splitDice(newDice), solver.Boggle()},
		{"classic", splitDice(classicDice), solver.Boggle()},
		{"big", splitDice(bigDice), solver.Big()},
		{"master", splitDice(masterDice), solver.Big()},
		{"superbig", splitDice(superBigDice), solver.SuperBig()},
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
)
