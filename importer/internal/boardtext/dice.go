package boardtext

// A dice file has a die a line:
//
//	# Blank lines and comments are skipped.
//	A A E E G N
//	a,b,b,j,o,o
//	HIMNQuU      # run together; Qu is one face, as is [QU]
//	E I O . . ?  # two blocked faces and a wildcard
//	# # # E I O
//
// The last line is a die as well, since people also write # for a blocked face. Where a line can
// be read in two ways, the reading with as many faces as most of the other dice wins.
// Blank lines may separate several sets, such as one for 4x4 boards and one for 5x5.

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// maxDiceBytes is room for a hundred thousand dice.
const maxDiceBytes = 2 << 20

// Dice are the faces of each die.
type Dice = [][]string

// ReadDice reads a file of dice, and returns the groups between its blank lines.
func ReadDice(r *text.Reader, speller *spelling.Speller) ([]Dice, error) {
	lines, err := readDiceLines(r)
	if err != nil {
		return nil, err
	}
	usual := usualFaceCount(lines)
	var groups []Dice
	afterBlank := true
	for i, line := range lines {
		faces, err := readDie(line, usual, speller)
		if err != nil {
			return nil, text.At(i+1, err)
		}
		if len(faces) == 0 {
			afterBlank = afterBlank || line == ""
			continue
		}
		if afterBlank {
			groups = append(groups, nil)
		}
		afterBlank = false
		groups[len(groups)-1] = append(groups[len(groups)-1], faces)
	}
	if len(groups) == 0 {
		err := errors.New("there are no dice: write a die a line, such as A A E E G N")
		return nil, text.At(0, err)
	}
	return groups, nil
}

// ChooseDice returns the dice for a board of a size, or for a square one if none is stated. That is
// all of them, unless they do not fill the board and one of the groups does.
func ChooseDice(groups []Dice, size Size) (Dice, error) {
	boardFor := func(dice Dice) Size {
		if size.stated() {
			return size
		}
		side := int(math.Sqrt(float64(len(dice))))
		return Size{side, side}
	}
	all := slices.Concat(groups...)
	if boardFor(all).cells() == len(all) {
		return all, nil
	}
	var sets []Dice
	var sizes []Size
	for _, group := range groups {
		if board := boardFor(group); len(group) > 1 && board.cells() == len(group) {
			sets = append(sets, group)
			sizes = append(sizes, board)
		}
	}
	sizes = slices.Compact(sizes)
	switch {
	case len(sets) == 0:
		return all, nil
	case len(sets) == 1:
		return sets[0], nil
	case len(sizes) == 1:
		err := fmt.Errorf("there are %d sets of dice for %s: keep only one", len(sets), sizes[0])
		return nil, text.At(0, err)
	}
	return nil, text.At(0, needsSize(fmt.Errorf("there are %d sets of dice", len(sets)), sizes...))
}

func readDiceLines(r *text.Reader) ([]string, error) {
	var lines []string
	for size := 0; size <= maxDiceBytes; {
		block, err := r.ReadLines(maxDiceBytes)
		for line := range strings.Lines(block) {
			lines = append(lines, trim(text.Tidy(line)))
		}
		size += len(block)
		switch {
		case err == io.EOF:
			if len(lines) > 0 && strings.HasPrefix(lines[0], "sep=") {
				lines[0] = "" // a spreadsheet's way to name its separator
			}
			return lines, nil
		case errors.Is(err, text.ErrLineTooLong):
			size = maxDiceBytes + 1
		case err != nil:
			return nil, text.At(len(lines)+1, err)
		}
	}
	err := fmt.Errorf("a set of dice is at most %d MiB: is this the right file?", maxDiceBytes>>20)
	return nil, text.At(0, err)
}

// usualFaceCount returns the commonest number of faces on the lines that have no #.
func usualFaceCount(lines []string) int {
	usual, dice := 6, map[int]int{}
	for _, line := range lines {
		if line != "" && !strings.Contains(line, "#") {
			count := len(splitFaces(line, 0))
			dice[count]++
			if dice[count] > dice[usual] {
				usual = count
			}
		}
	}
	return usual
}

// readDie returns no faces for a line that is blank or a comment.
func readDie(line string, usual int, speller *spelling.Speller) ([]string, error) {
	faces, err := facesBeforeComment(line, usual)
	if err != nil {
		return nil, err
	}
	const longestBareFace = 4 // TION, say; any more is a title, or several dice on a line
	for i, written := range faces {
		face := written
		bracketed := len(written) > 2 && written[0] == '[' && strings.HasSuffix(written, "]")
		if bracketed {
			face = written[1 : len(written)-1]
		}
		faces[i] = speller.Spell(face)
		switch {
		case face == "#":
			faces[i] = solver.Hole
		case face == solver.Hole || face == solver.Wildcard:
			faces[i] = face
		case face == "":
			return nil, fmt.Errorf("face %d is empty: write . for a blocked face", i+1)
		case !solver.IsWord(faces[i]) || letter.Count(faces[i]) > solver.MaxWordLength:
			const fix = "use letters, . for a blocked face, ? for a wildcard or # for a comment"
			return nil, fmt.Errorf("%s is not a face: %s", text.Quote(written), fix)
		case !bracketed && letter.Count(face) > longestBareFace:
			const fix = "write a die a line, # before a comment, or [ ] round a face that long"
			return nil, fmt.Errorf("%s is long for one face: %s", text.Quote(written), fix)
		}
	}
	return faces, nil
}
