package importer

import (
	"fmt"
	"io"
	"slices"

	"github.com/boggledb/boggledb/importer/internal/boardtext"
)

// ReadDice reads a set of dice, a die a line, and returns the faces of each as tiles. Faces are
// separated by white space, commas or semicolons, or run together (AAEEGN, HIMNQuU). A blocked face
// is "." and a wildcard "?". Blank lines and # comments are skipped.
//
// A file may hold several sets, with blank lines between them. Given the options of a board, ReadDice
// returns all the dice if they fill its Size (any square, if that is zero), and otherwise the one
// set that does, of which it tells OnWarning.
//
// A fault in the input is an [*Error], in which name stands for the file.
func ReadDice(
	name string, r io.Reader, enc Encoding, spelling Spelling, board ...BoardOptions,
) ([][]string, error) {
	lines, speller, err := openText(name, r, enc, spelling)
	if err != nil {
		return nil, err
	}
	sets, err := boardtext.ReadDice(lines, speller)
	all := slices.Concat(sets...)
	if err != nil || len(board) == 0 {
		return all, inFile(name, err)
	}
	dice, err := boardtext.ChooseDice(sets, boardtext.Size(board[0].Size))
	if err != nil {
		return nil, inFile(name, err)
	}
	if warn := board[0].OnWarning; len(dice) < len(all) && warn != nil {
		fact := fmt.Errorf("its %d dice do not fit the board, so only the set of %d is used",
			len(all), len(dice))
		warn(&Error{Place{File: name}, fact})
	}
	return dice, nil
}
