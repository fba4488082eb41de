package importer

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// listBlockSize is how much text is held at once, and so how much decides a file's layout.
const listBlockSize = 128 << 10

// A listLine is a line that is neither blank nor a comment.
type listLine struct {
	number int
	raw    string // without its line ending
	text   string // without padding either

	afterBlank bool // whether a blank line came before it

	// A line longer than a block comes in pieces.
	cut       bool // whether it stops short of a line ending
	continued bool // whether it follows another piece
}

// A listScanner splits text into lines, which may end in LF, CRLF or CR. It makes one string a
// block, and lines are parts of that, so it allocates nothing for a line.
type listScanner struct {
	line listLine
	err  error

	text    io.Reader // nil once it has ended
	unsplit []byte    // read, but not yet part of a block
	block   string    // what is left of the current block, with LF for every line ending
	breaks  int       // line endings passed
	inLine  bool      // whether the block starts within a line
	comment bool      // whether that line is a comment
}

// newListScanner returns a scanner with its first block read.
func newListScanner(text io.Reader) (*listScanner, error) {
	s := &listScanner{text: text, unsplit: make([]byte, 0, listBlockSize)}
	s.fill()
	return s, s.err
}

// preview returns a scanner of what is left of the current block, leaving s where it is.
func (s *listScanner) preview() *listScanner {
	preview := *s
	preview.text, preview.unsplit = nil, nil
	return &preview
}

// sample returns the lines that a file is judged by, leaving s where it is.
func (s *listScanner) sample() []listLine {
	const maxLines = 1000
	var lines []listLine
	for preview := s.preview(); len(lines) < maxLines && preview.scan(); {
		lines = append(lines, preview.line)
	}
	return lines
}

// skip passes over n lines.
func (s *listScanner) skip(n int) {
	for range n {
		s.scan()
	}
}

// scan moves to the next line. Of a line longer than a block, it gives only the first piece.
func (s *listScanner) scan() bool {
	for s.scanPiece() {
		if !s.line.continued {
			return true
		}
	}
	return false
}

// scanPiece moves to the next line, or to the next piece of a long one.
func (s *listScanner) scanPiece() bool {
	afterBlank := false
	for s.block != "" || s.fill() {
		continued := s.inLine
		if s.block[0] == '\n' {
			blanks := len(s.block)
			s.block = strings.TrimLeft(s.block, "\n")
			s.breaks, s.inLine, afterBlank = s.breaks+blanks-len(s.block), false, true
			continue
		}
		number, raw := s.breaks+1, s.block
		if end := strings.IndexByte(raw, '\n'); end >= 0 {
			raw, s.block, s.breaks, s.inLine = raw[:end], raw[end+1:], number, false
		} else {
			s.block, s.inLine = "", true
		}
		text := trimPadding(raw)
		if !continued {
			s.comment = isListComment(text)
		}
		if text == "" && !continued {
			afterBlank, s.inLine = true, false
		} else if !s.comment {
			s.line = listLine{number, raw, text, afterBlank, s.inLine, continued}
			return true
		}
	}
	return false
}

// fill reads the next block, and reports whether there is one.
func (s *listScanner) fill() bool {
	for s.text != nil && len(s.unsplit) < cap(s.unsplit) {
		n, err := s.text.Read(s.unsplit[len(s.unsplit):cap(s.unsplit)])
		s.unsplit = s.unsplit[:len(s.unsplit)+n]
		if err == io.EOF {
			s.text = nil
		} else if err != nil {
			return s.fail(err)
		}
	}
	size := len(s.unsplit)
	if s.text != nil {
		size = blockEnd(s.unsplit)
	}
	s.block = string(unifyLineEndings(s.unsplit[:size]))
	s.unsplit = s.unsplit[:copy(s.unsplit, s.unsplit[size:])]
	if bad := firstNonText(s.block); bad >= 0 {
		line := s.breaks + 1 + strings.Count(s.block[:bad], "\n")
		return s.fail(&Error{Place{Line: line}, ErrEncoding})
	}
	return s.block != ""
}

func (s *listScanner) fail(err error) bool {
	s.err, s.text, s.unsplit, s.block = err, nil, nil, ""
	return false
}

// blockEnd returns where to cut text that goes on: after a line, or at least after a character.
func blockEnd(text []byte) int {
	end := len(text) - 1 // a CR at the very end may be half of a CRLF
	for _, ending := range []byte("\n\r") {
		if bytes.IndexByte(text[:end], ending) >= 0 { // far quicker than LastIndexByte to find nothing
			end = bytes.LastIndexByte(text[:end], ending) + 1
			if text[end] == '\n' {
				end++
			}
			return end
		}
	}
	for end > len(text)-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// unifyLineEndings turns CRLF and CR into LF, in place.
func unifyLineEndings(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	unified := text[:0]
	for i, c := range text {
		if c != '\r' {
			unified = append(unified, c)
		} else if i+1 == len(text) || text[i+1] != '\n' {
			unified = append(unified, '\n')
		}
	}
	return unified
}

// firstNonText returns the index of the first byte that is not UTF-8 text, or -1. NUL counts as
// one, since it is how UTF-16 without a byte-order mark shows itself.
func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return -1
}

// isListComment counts the fence of a Markdown block as a comment too.
func isListComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

func trimPadding(text string) string {
	if text != "" && text[0]-'!' <= '~'-'!' && text[len(text)-1]-'!' <= '~'-'!' {
		return text
	}
	return strings.TrimFunc(text, isPadding)
}

// isPadding reports whether r is white space, or one of the invisible characters that editors and
// joined files leave: a byte-order mark, a zero-width space, or the end-of-file mark of DOS.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}
