package solver

import "fmt"

// A Reason is why a word does not count.
type Reason int

// The reasons, in the order in which they are looked for.
const (
	NotAWord      Reason = iota + 1 // it is not 1 to MaxWordLength letters
	TooShort                        // it is shorter than the rules allow
	MissingLetter                   // no tile has one of its letters
	ReusesCell                      // its path gets as far as it does only by using a cell twice
	BrokenPath                      // a prefix can be spelled, but no neighbour carries it on

	// Only [Finder.Points] gives these.
	NoTile        // a cell of the path is a hole, or is off the board
	NotNeighbours // a cell of the path does not touch the one before
	OtherWord     // the tiles of the path do not spell the word

	// NotInDictionary is for those who judge with a word list, as package db does. A [Finder] has none.
	NotInDictionary
)

// A NoPathError says why a word cannot be played on a board.
type NoPathError struct {
	Word   string
	Reason Reason
	Letter string // for MissingLetter
	Prefix string // for BrokenPath; empty if no tile starts the word
	Step   int    // from [Finder.Points]: which cell of the path is at fault, counted from 1
}

// Error gives the reason alone, without the word.
func (e *NoPathError) Error() string {
	switch {
	case e.Reason == NotAWord:
		return fmt.Sprintf("a word is 1 to %d letters and nothing else", MaxWordLength)
	case e.Reason == TooShort:
		return "too short for these rules"
	case e.Reason == MissingLetter:
		return "the letter " + e.Letter + " is missing from the board"
	case e.Reason == ReusesCell:
		return "it would reuse a cell"
	case e.Reason == NoTile:
		return fmt.Sprintf("step %d of the path is on no tile", e.Step)
	case e.Reason == NotNeighbours:
		return fmt.Sprintf("step %d of the path does not touch the one before", e.Step)
	case e.Reason == OtherWord:
		return "the path does not spell it"
	case e.Prefix == "":
		return "the path breaks at once: no tile starts it"
	}
	return "the path breaks after " + e.Prefix
}
