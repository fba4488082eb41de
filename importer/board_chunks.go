package importer

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver"
)

const (
	boardChunkSize = 64 << 10
	// maxBoardText bounds a line and a board in bytes. It leaves room for the largest board with
	// a separator and a letter of any alphabet in each cell.
	maxBoardText = 6 * solver.MaxCells
)

var errBoardTextTooLong = fmt.Errorf("%w: its text is over %d MiB", solver.ErrBoardTooLarge, maxBoardText>>20)

// boardChunks yields r as valid UTF-8 in chunks of whole lines, each ended by "\n". It yields
// what it has, if only "", before any read that could block. An error is the last thing it
// yields, and concerns the line after those yielded.
func boardChunks(r io.Reader, enc Encoding) (iter.Seq2[string, error], error) {
	raw := bufio.NewReaderSize(r, boardChunkSize)
	decoded, err := enc.decode(raw)
	if err != nil {
		return nil, err
	}
	return func(yield func(string, error) bool) {
		var lines boardChunker
		buffer := make([]byte, 4<<10) // as much as the decoder gives at a time
		for {
			n, readErr := decoded.Read(buffer)
			lines.write(buffer[:n])
			if readErr == nil && raw.Buffered() >= utf8.UTFMax && len(lines.text) < 2*boardChunkSize {
				continue
			}
			atEOF := readErr == io.EOF
			chunk, err := lines.take(atEOF)
			if err == nil && !atEOF {
				err = readErr
			}
			if !yield(chunk, nil) || err == nil && atEOF {
				return
			}
			if err != nil {
				yield("", err)
				return
			}
		}
	}, nil
}

// A boardChunker gathers text and gives it out in whole lines.
type boardChunker struct {
	text []byte
	// A long line is kept in pieces: growing one buffer would leave several times its size behind.
	pieces     []string
	piecesSize int
	returns    int // how many CRs the text so far ends in
}

// write adds text, with LF for CR, for CRLF, and for the CRCRLF of a file converted twice.
func (c *boardChunker) write(text []byte) {
	if c.returns == 0 && bytes.IndexByte(text, '\r') < 0 {
		c.text = append(c.text, text...)
		return
	}
	for _, b := range text {
		switch {
		case b == '\r':
			if c.returns++; c.returns == 1 {
				c.text = append(c.text, '\n')
			}
		case b == '\n' && c.returns > 0:
			c.returns = 0
		default:
			for c.returns = min(c.returns, boardChunkSize); c.returns > 1; c.returns-- {
				c.text = append(c.text, '\n')
			}
			c.text, c.returns = append(c.text, b), 0
		}
	}
}

// take returns the whole lines gathered so far or, with an error, those before the faulty one.
func (c *boardChunker) take(atEOF bool) (chunk string, err error) {
	if atEOF && (len(c.text) > 0 || len(c.pieces) > 0) {
		c.text = append(c.text, '\n')
	}
	if nul := bytes.IndexByte(c.text, 0); nul >= 0 { // UTF-16 without its mark, or not text
		c.text, err = c.text[:nul], ErrEncoding
	}
	if end := bytes.LastIndexByte(c.text, '\n') + 1; end > 0 {
		chunk = string(c.text[:end])
		c.text = c.text[:copy(c.text, c.text[end:])]
		if c.pieces != nil {
			chunk = strings.Join(append(c.pieces, chunk), "")
			c.pieces, c.piecesSize = nil, 0
		}
	} else if len(c.text) >= boardChunkSize {
		c.pieces, c.piecesSize = append(c.pieces, string(c.text)), c.piecesSize+len(c.text)
		c.text = c.text[:0]
	}
	if c.piecesSize > maxBoardText {
		return "", errBoardTextTooLong
	}
	if utf8.ValidString(chunk) {
		return chunk, err
	}
	valid := 0
	for line := range strings.Lines(chunk) {
		if !utf8.ValidString(line) {
			break
		}
		valid += len(line)
	}
	return chunk[:valid], ErrEncoding
}
