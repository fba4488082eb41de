// Package hunspell lists the words of a Hunspell dictionary. The lines of an affix file (.aff) and
// of a dictionary file (.dic) go in, and every form that is not a compound comes out.
//
// The formats are those of the manual page hunspell(5). A form is a stem with at most one prefix
// and two suffixes, or the reverse under COMPLEXPREFIXES. The stem's flags name the affix classes
// that it takes, and an affix's own continuation flags name the classes that may join it:
//
//	PFX A Y 1          work/AB gives work, worked, rework and reworked.
//	PFX A 0 re .
//	SFX B Y 2          try/B gives try and tried.
//	SFX B 0 ed [^y]
//	SFX B y ied y
//
// Lines are taken as bytes, not as text. The affix file names the encoding of both files, and a
// flag may be a byte that is not valid in it.
package hunspell

import (
	"errors"
	"fmt"
	"iter"
)

// Lines yields a file's lines with their numbers, undecoded and without their endings.
type Lines = iter.Seq2[int, string]

// ErrEncoding is returned for a stem or an affix that is not valid in the files' encoding.
var ErrEncoding = errors.New("the text is not in the dictionary's encoding")

// A LineError is a fault on one line of either file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }
