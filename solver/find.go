package solver

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/wordpath"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// A Path is the cells that spell a word, one for each tile.
type Path []Cell

func (p Path) fill(g *grid.Grid, places []int) {
	for i, place := range places {
		p[i].Row, p[i].Col = g.Cell(place)
	}
}

// Find returns a word's best path, or a [*NoPathError] that says why there is none. It needs no
// word list. For many words on one board, a [Finder] is quicker.
func Find(ctx context.Context, board Board, rules Rules, word string) (Path, error) {
	finder, err := NewFinder(board, rules)
	if err != nil {
		return nil, err
	}
	return finder.Path(ctx, word)
}

// A Finder traces words, in either case, on one board. It is not safe to share between goroutines.
type Finder struct {
	board  Board
	rules  Rules
	grid   grid.Grid
	values []worth.Cell // by place; nil under rules with no letter values
	// idle holds the searches that no call is using. There is more than one only if a call has been
	// made inside a loop over [Finder.Paths].
	idle []*wordpath.Search
}

// NewFinder prepares a board for tracing. It may fail with a [*NoValueError].
func NewFinder(board Board, rules Rules) (*Finder, error) {
	if board.text == "" {
		return nil, errNoBoard
	}
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	f := &Finder{board: board, rules: rules.clone()}
	f.grid.Lay(board.plain(), rules.paths())
	values, err := rules.cellValues(nil, board, &f.grid)
	if err != nil {
		return nil, err
	}
	f.values = values
	return f, nil
}

func (f *Finder) borrow() *wordpath.Search {
	if last := len(f.idle) - 1; last >= 0 {
		search := f.idle[last]
		f.idle = f.idle[:last]
		return search
	}
	search := new(wordpath.Search)
	search.Reset(&f.grid)
	search.SetValues(f.values)
	return search
}

func (f *Finder) giveBack(search *wordpath.Search) { f.idle = append(f.idle, search) }

// Path returns a word's best path, or a [*NoPathError] that says why there is none. Of paths that
// are worth the same, as all are under rules with no letter values, it returns the first, with
// cells compared in reading order. [Finder.Points] gives the path's worth.
func (f *Finder) Path(ctx context.Context, word string) (Path, error) {
	word = strings.ToUpper(word)
	if reason := f.refuse(word); reason != 0 {
		return nil, &NoPathError{Word: word, Reason: reason}
	}
	search := f.borrow()
	defer f.giveBack(search)
	found, err := search.Best(ctx, f.grid.Digraphs.Pack(word))
	switch {
	case err != nil:
		return nil, err
	case !found:
		return nil, f.whyNot(ctx, search, word)
	case f.values != nil && worth.Of(f.values, search.Path()) >= worth.Limit:
		return nil, ErrPointsOverflow
	}
	return f.pathOf(search), nil
}

// Paths yields every path that spells a word, in reading order; there can be very many. It yields
// an error only if the context ends. The loop may call the finder's other methods, and this one.
func (f *Finder) Paths(ctx context.Context, word string) iter.Seq2[Path, error] {
	return func(yield func(Path, error) bool) {
		word := strings.ToUpper(word)
		search := f.borrow()
		defer f.giveBack(search)
		packed := f.grid.Digraphs.Pack(word)
		if f.refuse(word) != 0 || !search.HasLetters(packed) {
			return
		}
		err := search.Each(ctx, packed, func() bool { return yield(f.pathOf(search), nil) })
		if err != nil {
			yield(nil, err)
		}
	}
}

// refuse returns the reason for a word that no board could hold, or 0.
func (f *Finder) refuse(word string) Reason {
	switch {
	case !IsWord(word) || letter.Count(word) > MaxWordLength:
		return NotAWord
	case f.rules.Digraphs.Length(word) < f.rules.MinLength:
		return TooShort
	}
	return 0
}

func (f *Finder) pathOf(search *wordpath.Search) Path {
	path := make(Path, len(search.Path()))
	path.fill(&f.grid, search.Path())
	return path
}

// whyNot finds the reason for a word that is known to have no path.
func (f *Finder) whyNot(ctx context.Context, search *wordpath.Search, word string) error {
	digraphs := f.grid.Digraphs
	packed := digraphs.Pack(word)
	if l, missing := search.FirstMissing(packed); missing {
		return &NoPathError{Word: word, Reason: MissingLetter, Letter: digraphs.Unpack(l)}
	}
	prefix, err := search.LongestWalk(ctx, packed)
	switch {
	case err != nil:
		return err
	case prefix == packed || prefix != "" && f.needsReuse(ctx, search, prefix):
		return &NoPathError{Word: word, Reason: ReusesCell}
	}
	return &NoPathError{Word: word, Reason: BrokenPath, Prefix: digraphs.Unpack(prefix)}
}

// needsReuse gives up after a bounded effort: the answer only chooses between two true reasons, and
// can be far harder to find than the word's own was.
func (f *Finder) needsReuse(ctx context.Context, search *wordpath.Search, prefix string) bool {
	found, err := search.ExistsWithin(ctx, prefix, 1<<20+8*len(f.grid.TileAt))
	return !found && err == nil
}

// Points judges a given path for a word, and returns what the word is worth on it. A
// [*NoPathError] says why it does not count. The cells are judged before the word is.
func (f *Finder) Points(word string, path Path) (int, error) {
	word = strings.ToUpper(word)
	places := make([]int, 0, len(path))
	for i, cell := range path {
		if reason := f.refuseStep(places, cell); reason != 0 {
			return 0, &NoPathError{Word: word, Reason: reason, Step: i + 1}
		}
		places = append(places, f.grid.Place(cell.Row, cell.Col))
		if len(places) > MaxWordLength {
			return 0, &NoPathError{Word: word, Reason: NotAWord}
		}
	}
	if reason := f.refuse(word); reason != 0 {
		return 0, &NoPathError{Word: word, Reason: reason}
	}
	search := f.borrow()
	defer f.giveBack(search)
	if !search.Spells(f.grid.Digraphs.Pack(word), places) {
		return 0, &NoPathError{Word: word, Reason: OtherWord}
	}
	points := float64(f.rules.Worth(word))
	if f.values != nil {
		points += worth.Of(f.values, places)
	}
	return exactPoints(points)
}

// refuseStep returns the reason why a path may not go on from places to a cell, or 0.
func (f *Finder) refuseStep(places []int, cell Cell) Reason {
	place := f.grid.Place(cell.Row, cell.Col)
	switch {
	case !f.board.contains(cell) || f.grid.TileAt[place] == grid.HoleTile:
		return NoTile
	case len(places) == 0:
		return 0
	}
	last := places[len(places)-1]
	switch {
	case place == last || !f.rules.Reuse && slices.Contains(places, place):
		return ReusesCell
	case !slices.Contains(f.grid.Moves, place-last):
		return NotNeighbours
	}
	return 0
}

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
