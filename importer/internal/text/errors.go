package text

import (
	"errors"
	"fmt"
)

// Faults in the bytes of a file.
var (
	ErrEncoding    = errors.New("the text is not UTF-8")
	ErrLineTooLong = errors.New("the line is too long")
)

// An Error is a fault on a line of the input, or in the input as a whole if Line is 0.
type Error struct {
	Line int
	Err  error
}

// At returns err as a fault on a line.
func At(line int, err error) error { return &Error{Line: line, Err: err} }

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// An OptionError is a fault that one of the reader's options can settle. Option names a field
// of importer's options, and importer turns each of the Values into such options.
type OptionError struct {
	Option string
	Values []string
	Err    error
}

// WithOption returns err as a fault that an option can settle, with the values that would do so.
func WithOption(err error, option string, values ...string) error {
	return &OptionError{Option: option, Values: values, Err: err}
}

func (e *OptionError) Error() string { return e.Err.Error() }
func (e *OptionError) Unwrap() error { return e.Err }

// A FormatError is input in a format that is recognised but not read. Format is a key of
// importer's formatFixes.
type FormatError struct {
	Format string
	Err    error
}

// Unsupported returns the error for a format that is not read. The description follows "this is",
// and kind is what [errors.Is] finds in the error.
func Unsupported(format, description string, kind error) error {
	message := fmt.Sprintf("this is %s, which is not read", description)
	return &FormatError{Format: format, Err: Restate(kind, message)}
}

func (e *FormatError) Error() string { return e.Err.Error() }
func (e *FormatError) Unwrap() error { return e.Err }

// Restate returns an error that wraps kind but has a message of its own.
func Restate(kind error, message string) error { return &restated{kind, message} }

type restated struct {
	kind    error
	message string
}

func (e *restated) Error() string { return e.message }
func (e *restated) Unwrap() error { return e.kind }
