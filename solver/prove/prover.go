package prove

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/prove/internal/bound"
	"github.com/boggledb/boggledb/solver/prove/internal/classes"
)

func init() {
	journal.Attach = func(prover any, j journal.Journal) { prover.(*Prover).journal = j }
}

// A Prover answers one question with one solver's words and rules, on as many cores as the solver
// has jobs. It is safe to share between goroutines.
type Prover struct {
	question Question
	solver   *solver.Solver
	journal  journal.Journal

	tiles   []string // by letter, as they are played
	words   *bound.Words
	shape   *classes.Shape
	cut     *classes.Cut
	cutText string
}

// New prepares the words and cuts the boards into classes. The prover keeps nothing from one
// search to the next.
func New(s *solver.Solver, q Question) (*Prover, error) {
	rules := s.Rules()
	if err := q.Check(rules); err != nil {
		return nil, err
	}
	letters := lettersOf(s.Trie(), rules)
	switch {
	case len(letters) == 0:
		return nil, unsupported("the dictionary is empty, so there are no letters")
	case len(letters) > math.MaxUint16:
		return nil, unsupported("%d letters are past the limit of %d", len(letters), math.MaxUint16)
	}
	p := &Prover{question: q, solver: s, journal: journal.None{}}
	for _, letter := range letters {
		played, _ := grid.Q(rules.Q).Spellings(letter)
		p.tiles = append(p.tiles, played)
	}
	p.shape = classes.NewShape(grid.Shape{Rows: q.Rows, Cols: q.Cols, Moves: rules.Moves})
	p.words = spellWords(s, letters, q.Goal, p.shape.Cells())
	p.cut = classes.Choose(classes.Problem{
		Shape: p.shape, Letters: len(letters), WordCounts: p.words.Counts(), Fits: p.words.Fits,
	})
	p.cutText = p.cut.Describe(letters)
	return p, nil
}

// proofAt names the proof with a given threshold.
func (p *Prover) proofAt(threshold int) journal.Proof {
	return journal.Proof{
		Rows: p.question.Rows, Cols: p.question.Cols, Goal: p.question.Goal.String(),
		Cut: p.cutText, Classes: p.cut.Len(), Threshold: threshold,
	}
}

// boardOf lays out letters that are in the order of the search.
func (p *Prover) boardOf(letters []classes.Letter) (solver.Board, error) {
	var tiles [classes.MaxCells]string
	for cell, letter := range letters {
		tiles[p.shape.Positions[cell]] = p.tiles[letter]
	}
	return solver.NewBoard(p.question.Cols, tiles[:len(letters)])
}

// score asks the solver what a board holds.
func (p *Prover) score(ctx context.Context, board solver.Board) (generate.Found, error) {
	result, err := p.solver.Score(ctx, board)
	return generate.Found{Board: board, Result: result}, err
}

// rescore scores a board from the journal, and checks that it could belong to the proof.
func (p *Prover) rescore(ctx context.Context, text string, least int) (generate.Found, error) {
	board, err := solver.ParseBoard(text)
	if err != nil {
		return generate.Found{}, fmt.Errorf("%w: %q is not a board: %w", ErrBadJournal, text, err)
	}
	rows, cols := p.question.Rows, p.question.Cols
	if board.Rows() != rows || board.Cols() != cols {
		return generate.Found{}, fmt.Errorf("%w: %q is not %dx%d", ErrBadJournal, board, rows, cols)
	}
	found, err := p.score(ctx, board)
	if err == nil && p.question.Value(found.Result) < least {
		err = fmt.Errorf("%w: %s does not reach %d", ErrBadJournal, board, least)
	}
	return found, err
}

// firstImage returns the image that stands for a board's mirror images of the same shape. It is the
// one that [generate.Optimize] would return.
func firstImage(board solver.Board) solver.Board {
	images := board.Symmetries()
	sameShape := func(image solver.Board) bool { return image.Rows() == board.Rows() }
	return images[slices.IndexFunc(images, sameShape)]
}

// lettersOf returns every letter of a word list, the most frequent first.
func lettersOf(trie *solver.Trie, rules solver.Rules) []string {
	counts := map[string]int{}
	for word := range trie.Words() {
		for letter := range rules.Digraphs.Letters(word) {
			counts[letter]++
		}
	}
	if counts["Q"] > 0 && rules.Q == solver.QIsQU && rules.Digraphs.Length("QU") == 1 {
		// The tile Q is then the tile QU, and no board may be searched twice.
		counts["QU"] += counts["Q"]
		delete(counts, "Q")
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}

// spellWords returns the words that can add to the goal on a board of so many cells, as tiles.
func spellWords(s *solver.Solver, letters []string, goal generate.Goal, cells int) *bound.Words {
	rules := s.Rules()
	speller := speller{
		words: bound.NewWords(len(letters)), tiles: map[string]classes.Letter{},
		q: rules.Q, cells: cells,
	}
	for i, letter := range letters {
		speller.tiles[letter] = classes.Letter(i)
	}
	var spelled []string
	tiles := make([]classes.Letter, 0, cells)
	for word := range s.Trie().Words() {
		spelled = slices.AppendSeq(spelled[:0], rules.Digraphs.Letters(word))
		points := rules.Points.For(len(spelled))
		if goal == generate.Words {
			points = 1
		}
		if points > 0 && len(spelled) >= rules.MinLength {
			speller.spell(tiles, spelled, points)
		}
	}
	speller.words.Finish()
	return speller.words
}

// A speller turns letters into tiles. They are the same but for Q.
type speller struct {
	words *bound.Words
	tiles map[string]classes.Letter
	q     solver.QSpelling
	cells int
}

// spell adds each way in which the tiles so far can go on to spell the remaining letters.
func (s *speller) spell(tiles []classes.Letter, remaining []string, points int) {
	if len(remaining) == 0 {
		s.words.Add(tiles, points)
		return
	}
	tile, hasTile := s.tiles[remaining[0]]
	if !hasTile || len(tiles) == s.cells {
		return
	}
	tiles = append(tiles, tile)
	isQ := remaining[0] == "Q"
	if !isQ || s.q != solver.QIsQU {
		s.spell(tiles, remaining[1:], points)
	}
	if isQ && s.q != solver.QIsQ && len(remaining) > 1 && remaining[1] == "U" {
		s.spell(tiles, remaining[2:], points)
	}
}
