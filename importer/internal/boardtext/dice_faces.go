package boardtext

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// facesBeforeComment decides whether a line's # starts a comment or is a blocked face.
func facesBeforeComment(line string, usual int) ([]string, error) {
	before, _, hasHash := strings.Cut(line, "#")
	faces := splitFaces(trim(before), usual)
	if !hasHash || len(faces) == usual {
		return faces, nil
	}
	switch whole := splitFaces(line, usual); {
	case !looksLikeFaces(whole):
		return faces, nil
	case len(whole) == usual:
		return whole, nil
	case len(faces) == 0: // a die that has been commented out
		return nil, nil
	}
	return nil, errors.New("# could be a blocked face or start a comment: " +
		"write . for a blocked face, or move the comment to a line of its own")
}

// looksLikeFaces is false for prose, and for a rule of nothing but #.
func looksLikeFaces(faces []string) bool {
	for _, face := range faces {
		face = strings.Trim(face, "[]")
		isSign := face == "#" || face == solver.Hole || face == solver.Wildcard
		if !isSign && (!solver.IsWord(face) || letter.Count(face) > len("QU")) {
			return false
		}
	}
	return slices.ContainsFunc(faces, solver.IsWord)
}

// splitFaces splits a trimmed line. Of the ways to read letters run together, it takes one that
// gives the usual number of faces, or else goes by their case.
func splitFaces(line string, usual int) []string {
	if faces := slices.Collect(fields(line)); len(faces) != 1 {
		return faces
	}
	var letters []string
	for line != "" {
		var letter string
		letter, line = cutTile(line)
		letters = append(letters, letter)
	}
	byCase := joinPairs(letters, isCapitalThenSmall)
	if len(letters) > 2 && isCapitalThenSmall(letters[0], letters[1]) &&
		isCapitalThenSmall(letters[0], letters[2]) {
		byCase = letters // Aaeegn only has the capital that an editor gives every line
	}
	for _, faces := range [][]string{byCase, letters, joinPairs(letters, isQThenU)} {
		if len(faces) == usual {
			return faces
		}
	}
	return byCase
}

func joinPairs(letters []string, pair func(first, second string) bool) []string {
	var faces []string
	for i := 0; i < len(letters); i++ {
		face := letters[i]
		if i+1 < len(letters) && pair(face, letters[i+1]) {
			i++
			face += letters[i]
		}
		faces = append(faces, face)
	}
	return faces
}

func isCapitalThenSmall(first, second string) bool {
	a, _ := utf8.DecodeRuneInString(first)
	b, _ := utf8.DecodeRuneInString(second)
	// ß is also written among capitals.
	return unicode.IsUpper(a) && unicode.IsLower(b) && b != 'ß'
}

func isQThenU(first, second string) bool { return strings.EqualFold(first+second, "QU") }
