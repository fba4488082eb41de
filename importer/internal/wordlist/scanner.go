package wordlist

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
)

// A line is a line of the file that is neither blank nor a comment.
type line struct {
	number     int
	raw        string // without its line ending
	text       string // without padding either
	afterBlank bool   // whether a blank line came before it

	// A line longer than a block comes in pieces.
	cut       bool // whether it stops short of a line ending
	continued bool // whether it follows another piece
}

// A scanner gives the lines of a file, and a preview of those in the current block. The first
// block is what decides a file's layout.
type scanner struct {
	line           line
	err            error
	firstTruncated int // the number of the first line that scan cut short, or 0

	reader  *text.Reader // nil once it has ended
	block   string       // what is left of the current block
	breaks  int          // line endings passed
	inLine  bool         // whether the block starts within a line
	comment bool         // whether that line is a comment
}

// newScanner returns a scanner with its first block read.
func newScanner(r *text.Reader) (*scanner, error) {
	s := &scanner{reader: r}
	s.fill()
	return s, s.err
}

// preview returns a scanner of what is left of the current block, leaving s where it is.
func (s *scanner) preview() *scanner {
	preview := *s
	preview.reader = nil
	return &preview
}

// sample returns the lines that a file's layout is decided by, leaving s where it is.
func (s *scanner) sample() []line {
	const maxLines = 1000
	var lines []line
	preview := s.preview()
	for len(lines) < maxLines && preview.scan() {
		lines = append(lines, preview.line)
	}
	return lines
}

// skip passes over n lines.
func (s *scanner) skip(n int) {
	for range n {
		s.scan()
	}
}

// scan moves to the next line. Of a line longer than a block, it gives only the first piece.
func (s *scanner) scan() bool {
	for s.scanPiece() {
		if !s.line.continued {
			return true
		}
		s.firstTruncated = cmp.Or(s.firstTruncated, s.line.number)
	}
	return false
}

// scanVerbatim is like scan, but also stops at a blank line or a comment. Inside a quoted cell,
// those are text.
func (s *scanner) scanVerbatim() bool {
	if s.inLine {
		return s.scan()
	}
	if s.block == "" && !s.fill() {
		return false
	}
	raw, rest, ended := strings.Cut(s.block, "\n")
	s.line = line{number: s.breaks + 1, raw: raw, text: text.Trim(raw), cut: !ended}
	s.block = rest
	s.inLine = !ended
	s.comment = false
	if ended {
		s.breaks++
	}
	return true
}

// scanPiece moves to the next line, or to the next piece of a long one.
func (s *scanner) scanPiece() bool {
	afterBlank := false
	for s.block != "" || s.fill() {
		if s.block[0] == '\n' {
			rest := strings.TrimLeft(s.block, "\n")
			s.breaks += len(s.block) - len(rest)
			s.block = rest
			s.inLine = false
			afterBlank = true
			continue
		}
		number, continued := s.breaks+1, s.inLine
		raw, rest, ended := strings.Cut(s.block, "\n")
		s.block = rest
		s.inLine = !ended
		if ended {
			s.breaks++
		}
		trimmed := text.Trim(raw)
		if !continued {
			s.comment = isComment(trimmed)
		}
		if trimmed == "" && !continued {
			afterBlank = true
			s.inLine = false
		} else if !s.comment {
			s.line = line{
				number: number, raw: raw, text: trimmed,
				afterBlank: afterBlank, cut: s.inLine, continued: continued,
			}
			return true
		}
	}
	return false
}

// fill reads the next block, and reports whether there is one.
func (s *scanner) fill() bool {
	if s.reader == nil {
		return false
	}
	block, err := s.reader.ReadBlock()
	if err != nil {
		s.reader = nil
	}
	format, isFormat := errors.AsType[*text.FormatError](err)
	switch {
	case err == nil || err == io.EOF:
		s.block = block
		s.refuseConflict()
	case isFormat:
		// An archive is both not text and not a list.
		both := errors.Join(text.ErrEncoding, source.ErrMalformed)
		format.Err = text.Restate(both, format.Error())
		s.err = text.At(0, format)
	case errors.Is(err, text.ErrEncoding):
		s.err = text.At(s.breaks+1+strings.Count(block, "\n"), err)
	default:
		s.err = err
	}
	return s.block != ""
}

// refuseConflict ends the reading if the block has one of git's conflict markers.
func (s *scanner) refuseConflict() {
	for _, marker := range conflictMarkers {
		if !strings.Contains(s.block, marker) {
			continue
		}
		number := s.breaks
		for line := range strings.Lines(s.block) {
			number++
			if err := CheckConflict(line); err != nil {
				s.block, s.reader, s.err = "", nil, text.At(number, err)
				return
			}
		}
	}
}

// conflictMarkers leave out the middle one, =======, which may also underline a title.
var conflictMarkers = []string{"<<<<<<<", ">>>>>>>"}

// CheckConflict returns an error for a line that git wrote to mark a conflict. A file with one holds
// both sides of a merge that nobody has finished.
func CheckConflict(line string) error {
	for _, marker := range conflictMarkers {
		rest, found := strings.CutPrefix(strings.TrimLeft(line, "\ufeff\t \""), marker)
		if found && !strings.HasPrefix(rest, marker[:1]) {
			return text.Restate(source.ErrMalformed, fmt.Sprintf(
				"%s is one of git's conflict markers (<<<<<<<, ======= and >>>>>>>): "+
					"resolve the conflict first", text.Quote(text.Trim(line))))
		}
	}
	return nil
}

// errorCell matches a row whose first cell is a spreadsheet's error, which is no comment.
var errorCell = regexp.MustCompile(`^#(N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)`)

// isComment counts the fence of a Markdown block as a comment too. Semicolons make one only as
// CMUdict and Lisp write them, since they also begin a row with empty cells.
func isComment(s string) bool {
	if s == "" || s[0] >= 'A' && s[0] != '`' { // the common case: it starts with a letter
		return false
	}
	if strings.HasPrefix(s, ";;") {
		rest := strings.TrimLeft(s, ";")
		return rest == "" || rest[0] == ' '
	}
	return s[0] == '#' && !errorCell.MatchString(s) || strings.HasPrefix(s, "//") ||
		strings.HasPrefix(s, "```")
}
