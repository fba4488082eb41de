package importer

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A contestScanner reads a contest's input as its judge's scanf does: as tokens, whatever white
// space lies between them.
type contestScanner struct {
	file    string
	speller *speller
	pull    func() (string, error, bool)
	close   func()
	text    string // what is left of the chunk in hand

	token    string // the next to be used; "" at the end
	capitals bool   // whether the token is all A to Z
	line     int    // the token's
	err      error  // what cut the input short
}

func newContestScanner(name string, r io.Reader, enc Encoding) (*contestScanner, error) {
	chunks, err := boardChunks(r, enc)
	if err != nil {
		return nil, err
	}
	sp, err := Spelling{}.speller()
	if err != nil {
		return nil, err
	}
	s := &contestScanner{file: name, speller: sp, line: 1}
	s.pull, s.close = iter.Pull2(chunks)
	s.advance()
	return s, nil
}

func (s *contestScanner) place() Place { return Place{s.file, s.line} }

// advance moves to the next token. At the end of the input it stays on the last token's line.
func (s *contestScanner) advance() {
	line := s.line
	for {
		for i := range len(s.text) {
			if c := s.text[i]; c == '\n' {
				line++
			} else if boardClasses[c] != classSeparator {
				s.line = line
				s.cutToken(s.text[i:])
				return
			}
		}
		chunk, err, ok := s.pull()
		if err != nil {
			s.err = &Error{Place{s.file, line}, err}
		}
		if err != nil || !ok {
			s.text, s.token = "", ""
			return
		}
		if s.text = chunk; classifyBoardText(chunk)&classExotic != 0 {
			s.text = tidyBoardText(chunk)
		}
	}
}

func (s *contestScanner) cutToken(text string) {
	var classes boardClass
	end := 0
	for ; boardClasses[text[end]] != classSeparator; end++ { // a chunk ends in a separator
		classes |= boardClasses[text[end]]
	}
	s.token, s.text, s.capitals = text[:end], text[end:], classes&^(classCapital|classQ) == 0
}

// expected returns the error for a token that is not the one wanted.
func (s *contestScanner) expected(what string) error {
	switch {
	case s.err != nil:
		return s.err
	case s.token == "":
		return &Error{s.place(), fmt.Errorf("expected %s, but the input ends: is the file complete?", what)}
	}
	return s.mismatch(what, s.token)
}

func (s *contestScanner) mismatch(what, found string) error {
	return &Error{s.place(), fmt.Errorf("expected %s, but found %s: check the counts, and that the file is this contest's", what, quoteBoardText(found))}
}

func (s *contestScanner) count(what string) (int, error) {
	n, ok := parseBoardNumber(s.token)
	if !ok {
		return 0, s.expected(what)
	}
	s.advance()
	return n, nil
}

// words reads a count and that many words. They are substrings of the input's chunks.
func (s *contestScanner) words(where string) ([]string, error) {
	place := s.place()
	count, err := s.count("the number of words" + where)
	if err != nil {
		return nil, err
	}
	if count > solver.MaxWords {
		return nil, &Error{place, fmt.Errorf("the number of words%s is past the limit of %d", where, solver.MaxWords)}
	}
	const largestContest = 300_000 // a count may be false, so it reserves no more than this
	words := make([]string, 0, min(count, largestContest))
	for len(words) < count {
		word := s.token
		if !s.capitals || word == "" {
			if word = s.speller.spell(word); !solver.IsWord(word) {
				return nil, s.expected(fmt.Sprintf("word %d of %d%s", len(words)+1, count, where))
			}
		}
		if len(word) > solver.MaxWordLength && solver.Length(word) > solver.MaxWordLength {
			return nil, s.mismatch(fmt.Sprintf("a word of up to %d letters", solver.MaxWordLength), word)
		}
		words = append(words, word)
		s.advance()
	}
	return words, nil
}

// board reads a square of letters, a token a row or a token a letter.
func (s *contestScanner) board(side int, name string) (solver.Board, error) {
	tiles := make([]string, 0, side*side)
	for len(tiles) < cap(tiles) {
		letters := solver.Length(s.token)
		wholeRow := letters == side && len(tiles)%side == 0
		if !solver.IsWord(s.token) || !wholeRow && letters != 1 {
			return solver.Board{}, s.expected(fmt.Sprintf("%d letters for row %d of %s", side, len(tiles)/side+1, name))
		}
		for letter := range solver.Letters(s.token) {
			if !s.capitals {
				letter = s.speller.spell(letter)
			}
			tiles = append(tiles, letter)
		}
		s.advance()
	}
	board, err := solver.NewBoard(side, tiles)
	if err != nil {
		return solver.Board{}, &Error{s.place(), err}
	}
	return board, nil
}

func (s *contestScanner) end(after string) error {
	if s.token == "" {
		return s.err
	}
	return s.expected("the end of the input after " + after)
}

// contestFollows reports whether the text after a count goes on as a contest's input does: that
// many words, or a 5x5 board, and then a second count. Words can pass for rows, so nothing short
// of the second count settles it.
func contestFollows(count int, chunks iter.Seq[string]) bool {
	const patience = 8 << 20 // bytes: three times the largest contest
	words, gridRows, size := 0, 0, 0
	for chunk := range chunks {
		for line := range strings.Lines(chunk) {
			line = trimBoardText(tidyBoardText(line))
			if _, ok := parseBoardNumber(line); ok {
				return words > 0 && words == count || words == algospotSide && gridRows == words
			}
			if line == "" {
				continue
			}
			if words++; words > max(count, algospotSide) || !solver.IsWord(line) {
				return false
			}
			if solver.Length(line) == algospotSide {
				gridRows++
			}
		}
		if size += len(chunk); size > patience {
			break
		}
	}
	return false
}
