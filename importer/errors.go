package importer

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/boggledb/boggledb/importer/internal/contest"
	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
)

// Faults in the input. Each comes wrapped in an [*Error].
var (
	// ErrEncoding is returned for bytes that are not text in the encoding that was chosen.
	ErrEncoding = text.ErrEncoding
	// ErrContestFile is returned when a contest's input is given as boards or as a word list.
	ErrContestFile = contest.ErrContestFile
	// ErrEmptyList is returned when no entry was kept.
	ErrEmptyList = errors.New("no words in the list")
	// ErrListTooLarge is returned when the sources together are past the limits.
	ErrListTooLarge = source.ErrTooLarge
	// ErrAmbiguousLayout is returned for a file that could be read in more than one way.
	ErrAmbiguousLayout = wordlist.ErrAmbiguous
	// ErrNoColumn is returned when an option names a column that the file does not have.
	ErrNoColumn = wordlist.ErrNoColumn
	// ErrMalformedList is returned for broken CSV, JSON or gzip.
	ErrMalformedList = source.ErrMalformed
)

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

// A FixableError is a fault, or a note, with the known ways to settle it. A program can try one, or
// offer them to its users in its own terms, such as flags or a menu.
type FixableError struct {
	// Options are other ways to read the list. Each sets only the fields that would change.
	Options []ListOptions
	// Sizes are the values of [BoardOptions.Size] that would fit a board. A zero Size stands for
	// one that only the user knows.
	Sizes []Size
	// Remedy says in words what to do with a file in a format that is not read.
	Remedy string
	// Command is a shell command, such as "xz -dc", that writes such a file, given as its last
	// argument, to its standard output in a format that is read.
	Command string
	Err     error
}

func (e *FixableError) Error() string { return e.Err.Error() }
func (e *FixableError) Unwrap() error { return e.Err }

// inFile turns a fault from an internal package into an [*Error]. Any other error, such as a
// context's or a callback's, stays as it is.
func inFile(name string, err error) error {
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return &Error{Place{name, fault.Line}, publicCause(fault.Err)}
	}
	return err
}

// publicCause turns the typed errors of the internal packages into a [*FixableError].
func publicCause(err error) error {
	if cause, ok := errors.AsType[*text.OptionError](err); ok {
		return optionFixes(cause)
	}
	if cause, ok := errors.AsType[*text.FormatError](err); ok {
		fix := formatFixes[cause.Format]
		fix.Err = cause
		return &fix
	}
	return err
}

func optionFixes(cause *text.OptionError) *FixableError {
	fix := &FixableError{Err: cause}
	values := cause.Values
	if len(values) == 0 {
		values = []string{""}
	}
	for _, value := range values {
		if cause.Option == "Size" {
			var size Size
			_ = size.UnmarshalText([]byte(value)) // A shape past the limit stays zero.
			fix.Sizes = append(fix.Sizes, size)
		} else if options, ok := optionsWith(cause.Option, value); ok {
			fix.Options = append(fix.Options, options)
		}
	}
	return fix
}

// optionsWith returns options in which only the named field is set, and whether it could be.
func optionsWith(field, value string) (o ListOptions, ok bool) {
	number, _ := strconv.Atoi(value) // only the lengths use it
	switch field {
	case "Layout":
		o.Layout = Layout(cmp.Or(value, "plain"))
	case "Column":
		o.Column = value
		return o, value != ""
	case "FrequencyColumn":
		o.FrequencyColumn = cmp.Or(value, "none")
	case "DefinitionColumn":
		o.DefinitionColumn = cmp.Or(value, "none")
	case "MinLength":
		o.MinLength = number
	case "MaxLength":
		o.MaxLength = number
	case "SkipCapitalized":
		o.SkipCapitalized = true
	case "Language":
		o.Spelling.Language = value
	case "Map":
		o.Spelling.Map = value
	case "FoldAccents":
		o.Spelling.FoldAccents = true
	default:
		return o, false
	}
	return o, true
}

const saveAsText = "save its words as plain text or CSV"

// formatFixes say how to turn each format that is recognised, but not read, into one that is.
var formatFixes = map[string]FixableError{
	"gzip":    {Command: "gzip -dc"},
	"xz":      {Command: "xz -dc"},
	"bzip2":   {Command: "bzip2 -dc"},
	"zstd":    {Command: "zstd -dc"},
	"lz4":     {Command: "lz4 -dc"},
	"lzip":    {Command: "lzip -dc"},
	"tar":     {Remedy: "unpack it", Command: "tar -xOf"},
	"zip":     {Remedy: "save a spreadsheet as CSV; unpack an archive", Command: "unzip -p"},
	"7z":      {Remedy: "unpack it", Command: "7z e -so"},
	"rar":     {Remedy: "unpack it", Command: "7z e -so"},
	"office":  {Remedy: saveAsText},
	"pdf":     {Remedy: saveAsText},
	"markup":  {Remedy: saveAsText},
	"sqlite":  {Remedy: saveAsText},
	"code":    {Remedy: "save its words a word a line or as a JSON array, or name its layout"},
	"android": {Command: `sed -n 's/^ word=\([^,]*\),f=\([0-9]*\).*/\1 \2/p'`},
	"json":    {Remedy: `write its rows joined by "/", as in CAT/DOG/HEN`},
	"dic":     {Remedy: "import it together with its .aff file"},
	"aff":     {Remedy: "import it together with its .dic file"},
}
