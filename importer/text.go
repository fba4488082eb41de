package importer

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is returned for bytes that are not text in the encoding that was chosen.
var ErrEncoding = errors.New("the text is not UTF-8: name its encoding with --encoding (latin1 or utf-16le, say), or unpack it if it is compressed")

var errNoReader = errors.New("the reader is nil")

// A Place is where something stands in the input.
type Place struct {
	File string // the name that the caller gave the input
	Line int    // counted from 1; 0 where the input as a whole is meant
}

// String returns "FILE:LINE", or as much of it as is known.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// An Error is a fault in the input, with its place.
type Error struct {
	Place
	Err error
}

func (e *Error) Error() string {
	if e.Place == (Place{}) {
		return e.Err.Error()
	}
	return fmt.Sprintf("%s: %v", e.Place, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// An Encoding names a character encoding as web pages do: "latin1", "utf-16le", "koi8-r". The
// empty name is UTF-8. A byte-order mark overrides any of them.
type Encoding string

// Validate reports whether the encoding is known.
func (e Encoding) Validate() error {
	_, err := e.lookup()
	return err
}

func (e Encoding) lookup() (encoding.Encoding, error) {
	known, err := htmlindex.Get(string(e))
	switch {
	case e == "" || known == unicode.UTF8:
		// The UTF-8 decoder would turn bad bytes into U+FFFD; left alone, they can be reported.
		return encoding.Nop, nil
	case err != nil:
		return nil, fmt.Errorf("no encoding named %q: try latin1, windows-1250, koi8-r, shift_jis or utf-16le", string(e))
	}
	return known, nil
}

// decode returns r as UTF-8 that the caller must still check, line by line, for [ErrEncoding].
func (e Encoding) decode(r io.Reader) (io.Reader, error) {
	known, err := e.lookup()
	if err != nil {
		return nil, err
	}
	return transform.NewReader(r, unicode.BOMOverride(known.NewDecoder())), nil
}
