package contest

import (
	"fmt"
	"io"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// maxLine is room for the largest contest many times over, if it is all on one line.
const maxLine = 96 << 20

// A scanner reads a contest's input as its judge's scanf does: as tokens, whatever white space lies
// between them.
type scanner struct {
	reader  *text.Reader
	speller *spelling.Speller
	unread  string // what is left of the lines in hand
	err     error  // what follows those lines: io.EOF if all is well
	errLine int    // the line that err concerns

	token string // the next to be used, or "" at the end
	line  int    // the line of the token
}

func newScanner(r *text.Reader, speller *spelling.Speller) *scanner {
	s := &scanner{reader: r, speller: speller, line: 1}
	s.advance()
	return s
}

// separators are white space, and the commas and quotes that a spreadsheet adds.
var separators = [256]bool{
	' ': true, '\t': true, '\n': true, '\v': true, '\f': true, ',': true, ';': true, '"': true,
}

// isCapitals reports whether s has nothing but A to Z, which needs neither tidying nor spelling.
func isCapitals(s string) bool {
	for i := range len(s) {
		if s[i] < 'A' || s[i] > 'Z' {
			return false
		}
	}
	return true
}

// advance moves to the next token. At the end of the input it stays on the last token's line.
func (s *scanner) advance() {
	line := s.line
	for {
		for start := range len(s.unread) {
			if c := s.unread[start]; c == '\n' {
				line++
			} else if !separators[c] {
				s.line = line
				s.cutToken(start)
				return
			}
		}
		if s.err != nil {
			s.unread, s.token, s.errLine = "", "", line
			return
		}
		s.unread, s.err = s.reader.ReadLines(maxLine)
		if !text.IsTidy(s.unread) {
			s.unread = text.Tidy(s.unread)
		}
	}
}

func (s *scanner) cutToken(start int) {
	end := start
	for !separators[s.unread[end]] { // the text ends in LF
		end++
	}
	s.token, s.unread = s.unread[start:end], s.unread[end:]
}

// expected returns the error for a token that is not the one wanted.
func (s *scanner) expected(what string) error {
	switch {
	case s.token != "":
		return text.At(s.line, fmt.Errorf(
			"expected %s, but found %s: check the counts, and that the file is this contest's",
			what, text.Quote(s.token)))
	case s.err != io.EOF:
		return text.At(s.errLine, s.err)
	}
	err := fmt.Errorf("expected %s, but the input ends: is the file complete?", what)
	return text.At(s.line, err)
}

func (s *scanner) count(what string) (int, error) {
	n, ok := text.ParseCount(s.token)
	if !ok {
		return 0, s.expected(what)
	}
	s.advance()
	return n, nil
}

// words reads a count and that many words. They are substrings of the input's blocks.
func (s *scanner) words(where string) ([]string, error) {
	countLine := s.line
	count, err := s.count("the number of words" + where)
	if err != nil {
		return nil, err
	}
	if count > solver.MaxWords {
		err := fmt.Errorf("the number of words%s is past the limit of %d", where, solver.MaxWords)
		return nil, text.At(countLine, err)
	}
	const largestContest = 300_000 // a count may be false, so it reserves no more than this
	words := make([]string, 0, min(count, largestContest))
	for len(words) < count {
		word := s.token
		if word == "" || !isCapitals(word) {
			word = s.speller.Spell(word)
			if !solver.IsWord(word) {
				return nil, s.expected(fmt.Sprintf("word %d of %d%s", len(words)+1, count, where))
			}
		}
		if len(word) > solver.MaxWordLength && letter.Count(word) > solver.MaxWordLength {
			return nil, s.expected(fmt.Sprintf("a word of up to %d letters", solver.MaxWordLength))
		}
		words = append(words, word)
		s.advance()
	}
	return words, nil
}

// board reads a square of letters, a token a row or a token a letter.
func (s *scanner) board(side int, name string) (solver.Board, error) {
	tiles := make([]string, 0, side*side)
	for len(tiles) < cap(tiles) {
		letters := letter.Count(s.token)
		wholeRow := letters == side && len(tiles)%side == 0
		if !solver.IsWord(s.token) || !wholeRow && letters != 1 {
			what := fmt.Sprintf("%d letters for row %d of %s", side, len(tiles)/side+1, name)
			return solver.Board{}, s.expected(what)
		}
		for l := range letter.All(s.token) {
			tiles = append(tiles, s.speller.Spell(l))
		}
		s.advance()
	}
	board, err := solver.NewBoard(side, tiles)
	if err != nil {
		return solver.Board{}, text.At(s.line, err)
	}
	return board, nil
}

func (s *scanner) end(after string) error {
	if s.token == "" && s.err == io.EOF {
		return nil
	}
	return s.expected("the end of the input after " + after)
}
