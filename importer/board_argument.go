package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// ParseBoard reads exactly one board, in any form that a [BoardReader] reads. The text is UTF-8,
// whatever opts.Encoding says. A fault in it is an [*Error], with a line if it has several.
func ParseBoard(text string, opts BoardOptions) (solver.Board, error) {
	opts.Encoding = ""
	r, err := NewBoardReader("", strings.NewReader(text), opts)
	if err != nil {
		return solver.Board{}, err
	}
	defer r.Close()

	var boards []solver.Board
	for next := make([]Input, 1); err == nil && len(boards) < 2; {
		if _, err = r.Read(context.Background(), next); err == nil {
			if err = next[0].Err; err == nil {
				boards = append(boards, next[0].Board)
			}
		}
	}
	switch {
	case err == nil:
		err = &Error{Err: fmt.Errorf("%s is more than one board: give one, or state its shape with --size", quoteBoardText(text))}
	case err == io.EOF && len(boards) == 0:
		err = &Error{Err: fmt.Errorf(`%s holds no board: write its rows joined by "/", as in STR/EAE/DLP`, quoteBoardText(text))}
	case err == io.EOF:
		return boards[0], nil
	}
	if fault, ok := errors.AsType[*Error](err); ok && !strings.ContainsAny(text, "\r\n") {
		fault.Line = 0
	}
	return solver.Board{}, err
}

var (
	boardFileExtensions = strings.Fields(`.bak .board .boards .bog .boggle .bz2 .csv .dat .data .db .dic .doc .docx .grid .gz .html
		.in .inp .input .json .jsonl .list .log .lst .md .ods .out .pdf .rtf .tab .text .tmp .tsv .txt .xls .xlsx .xml .xz .yaml .yml .zip .zst`)
	boardPathStart = regexp.MustCompile(`^(/|\.\.?/|~)|\\`)
	// boardFileName matches a name with any short extension, or with a character that is usual in
	// names and is no slip of the finger in a board.
	boardFileName = regexp.MustCompile(`[^./ ]\.[a-z][a-z0-9]{0,3}$|_`)
)

// LooksLikeFileName reports whether an argument that names no existing file was still meant as
// one. "words.txt" was, although it could be read as a 3x3 board with a hole.
func LooksLikeFileName(arg string) bool {
	board, err := ParseBoard(arg, BoardOptions{})
	isBoard := err == nil
	rows := strings.Split(arg, "/")
	switch {
	case isBoard && board.String() == arg: // the canonical form always reads back
		return false
	case boardPathStart.MatchString(arg):
		return true
	case isBoard && len(rows) > 2:
		return false
	case slices.Contains(boardFileExtensions, strings.ToLower(path.Ext(arg))):
		return true
	case isBoard, len(rows) > 2 && len(rows[0]) == len(rows[1]): // a board, if a mistyped one
		return false
	}
	return boardFileName.MatchString(arg)
}
