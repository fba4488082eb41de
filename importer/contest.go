package importer

// The two contest formats, with a bar for the end of a line:
//
//	Baekjoon 9202:    2 | ICPC | ACM | | 1 | ACMA | APCA | TOGI | NEST
//	Algospot BOGGLE:  1 | URLPM | XPRET | GIAET | XTNZY | XOQRS | 2 | PRETTY | GIRL

import (
	"errors"
	"fmt"
	"io"

	"github.com/boggledb/boggledb/solver"
)

// ErrContestFile is returned when a contest's input is given as boards or as a word list.
var ErrContestFile = errors.New("this is a contest's input, with both words and boards: give it to `boggledb judge baekjoon|algospot`")

// A Contest is a list of words and the boards to look for them on.
type Contest struct {
	Words  []string // in upper case and input order, repeats kept
	Boards []solver.Board
	Place  Place // where it starts
}

// The side of each contest's boards.
const (
	baekjoonSide = 4
	algospotSide = 5
)

// ReadBaekjoon reads the input of Baekjoon 9202, which is "Boggle" of GCPC 2013: a count, that
// many words, a count, and that many 4x4 boards. A fault in the input is an [*Error].
func ReadBaekjoon(name string, r io.Reader, enc Encoding) (Contest, error) {
	s, err := newContestScanner(name, r, enc)
	if err != nil {
		return Contest{}, err
	}
	defer s.close()

	contest := Contest{Place: s.place()}
	if contest.Words, err = s.words(""); err != nil {
		return Contest{}, err
	}
	boards, err := s.count(fmt.Sprintf("the number of boards after %s", boardNoun(len(contest.Words), "word")))
	if err != nil {
		return Contest{}, err
	}
	for i := range boards {
		board, err := s.board(baekjoonSide, fmt.Sprintf("board %d of %d", i+1, boards))
		if err != nil {
			return Contest{}, err
		}
		contest.Boards = append(contest.Boards, board)
	}
	if err := s.end(boardNoun(boards, "board")); err != nil {
		return Contest{}, err
	}
	return contest, nil
}

// ReadAlgospot reads the input of Algospot's BOGGLE: a count of cases, each a 5x5 board, a count,
// and that many words. Each case is a [Contest] of one board. A fault in the input is an [*Error].
func ReadAlgospot(name string, r io.Reader, enc Encoding) ([]Contest, error) {
	s, err := newContestScanner(name, r, enc)
	if err != nil {
		return nil, err
	}
	defer s.close()

	cases, err := s.count("the number of cases")
	if err != nil {
		return nil, err
	}
	var contests []Contest
	for i := range cases {
		place := s.place()
		board, err := s.board(algospotSide, fmt.Sprintf("the board of case %d of %d", i+1, cases))
		if err != nil {
			return nil, err
		}
		words, err := s.words(fmt.Sprintf(" in case %d", i+1))
		if err != nil {
			return nil, err
		}
		contests = append(contests, Contest{words, []solver.Board{board}, place})
	}
	if err := s.end(boardNoun(cases, "case")); err != nil {
		return nil, err
	}
	return contests, nil
}
