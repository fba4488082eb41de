package importer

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

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver"
)

// maxDiceBytes is room for a hundred thousand dice.
const maxDiceBytes = 2 << 20

// ReadDice reads a set of dice, a die a line, and returns the faces of each as tiles. Faces are
// separated by white space, commas or semicolons, or run together (AAEEGN, HIMNQuU). A blocked face
// is "." and a wildcard "?". Blank lines and # comments are skipped.
//
// A fault in the input is an [*Error], in which name stands for the file.
func ReadDice(name string, r io.Reader, enc Encoding, spelling Spelling) ([][]string, error) {
	sp, err := spelling.speller()
	if err != nil {
		return nil, err
	}
	lines, err := readDiceLines(name, r, enc)
	if err != nil {
		return nil, err
	}
	usual := usualFaceCount(lines)
	var dice [][]string
	for i, line := range lines {
		faces, err := readDie(line, usual, sp)
		if err != nil {
			return nil, &Error{Place{name, i + 1}, err}
		}
		if len(faces) > 0 {
			dice = append(dice, faces)
		}
	}
	if len(dice) == 0 {
		return nil, &Error{Place{File: name}, errors.New("there are no dice: write a die a line, such as A A E E G N")}
	}
	return dice, nil
}

func readDiceLines(name string, r io.Reader, enc Encoding) ([]string, error) {
	r, err := enc.decode(r)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(r, maxDiceBytes+1))
	if err == nil && len(text) > maxDiceBytes {
		err = fmt.Errorf("a set of dice is at most %d MiB: is this the right file?", maxDiceBytes>>20)
	}
	if err != nil {
		return nil, &Error{Place{File: name}, err}
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, &Error{Place{name, i + 1}, ErrEncoding}
		}
		lines[i] = trimBoardText(tidyBoardText(line))
	}
	return lines, nil
}

// usualFaceCount returns the commonest number of faces on the lines that have no #.
func usualFaceCount(lines []string) int {
	usual, dice := 6, map[int]int{}
	for _, line := range lines {
		if line != "" && !strings.Contains(line, "#") {
			count := len(splitFaces(line, 0))
			if dice[count]++; dice[count] > dice[usual] {
				usual = count
			}
		}
	}
	return usual
}

// readDie returns no faces for a line that is blank or a comment.
func readDie(line string, usual int, sp *speller) ([]string, error) {
	faces, err := facesBeforeComment(line, usual)
	if err != nil {
		return nil, err
	}
	const longestBareFace = 4 // TION, say; any more is a title, or several dice on a line
	for i, written := range faces {
		face, bracketed := written, len(written) > 2 && written[0] == '[' && strings.HasSuffix(written, "]")
		if bracketed {
			face = written[1 : len(written)-1]
		}
		switch faces[i] = sp.spell(face); {
		case face == "#":
			faces[i] = solver.Hole
		case face == solver.Hole || face == solver.Wildcard:
		case face == "":
			return nil, fmt.Errorf("face %d is empty: write . for a blocked face", i+1)
		case !solver.IsWord(faces[i]) || solver.Length(faces[i]) > solver.MaxWordLength:
			return nil, fmt.Errorf("%s is not a face: use letters, . for a blocked face or ? for a wildcard, and # before a comment", quoteBoardText(written))
		case !bracketed && solver.Length(face) > longestBareFace:
			return nil, fmt.Errorf("%s is long for one face: write a die a line, # before a comment, or [ ] round a face that long", quoteBoardText(written))
		}
	}
	return faces, nil
}
