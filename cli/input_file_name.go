package cli

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer"
)

var (
	fileExtensions = strings.Fields(`
		.bak .board .boards .bog .boggle .bz2 .csv .dat .data .db .dic .doc .docx .grid .gz .html
		.in .inp .input .json .jsonl .list .log .lst .md .ods .out .pdf .rtf .tab .text .tmp .tsv
		.txt .xls .xlsx .xml .xz .yaml .yml .zip .zst`)
	pathStart = regexp.MustCompile(`^(/|\.\.?/|~)|\\`)
	// fileName matches a name with any short extension, or with a character that is usual in
	// names and is no slip of the finger in a board.
	fileName = regexp.MustCompile(`[^./ ]\.[a-z][a-z0-9]{0,3}$|_`)
)

// looksLikeFileName reports whether an argument that names no existing file was still meant as
// one. "words.txt" was, although it could be read as a 3x3 board with a hole.
func looksLikeFileName(arg string) bool {
	board, err := importer.ParseBoard(arg, importer.BoardOptions{})
	isBoard := err == nil
	rows := strings.Split(arg, "/")
	switch {
	case isBoard && board.String() == arg: // the canonical form always reads back
		return false
	case pathStart.MatchString(arg):
		return true
	case isBoard && len(rows) > 2:
		return false
	case slices.Contains(fileExtensions, strings.ToLower(path.Ext(arg))):
		return true
	case isBoard, len(rows) > 2 && len(rows[0]) == len(rows[1]): // a board, if a mistyped one
		return false
	}
	return fileName.MatchString(arg)
}
