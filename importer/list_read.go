package importer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// Faults in a word list. Each comes wrapped in an [*Error], as do [ErrEncoding] and
// [ErrContestFile].
var (
	// ErrEmptyList is returned when no entry was kept.
	ErrEmptyList = errors.New("no words in the list")
	// ErrListTooLarge is returned when the sources together are past the limits.
	ErrListTooLarge = errors.New("the list is past the limit of 20 million entries or 1 GiB of text: split it or trim it")
	// ErrAmbiguousLayout is returned for a file that could be read in more than one way.
	ErrAmbiguousLayout = errors.New("the layout is ambiguous")
	// ErrNoColumn is returned when [ListOptions.Column] names nothing in the file.
	ErrNoColumn = errors.New("no such column")
	// ErrMalformedList is returned for broken CSV, JSON or gzip.
	ErrMalformedList = errors.New("the list is malformed")
)

// A Source is a word list's text, which may be gzipped, and the name to give it in messages.
type Source struct {
	Name   string
	Reader io.Reader
}

// ReadList reads the sources into one list, deciding the layout of each by itself.
//
// It measures the sources before it holds any of their words. One that cannot seek is therefore
// kept meanwhile: in memory or, if it is large, in a temporary file.
func ReadList(ctx context.Context, opts ListOptions, sources ...Source) (*List, error) {
	return readList(ctx, opts, listLimits{entries: solver.MaxWords, textSize: 1 << 30}, sources)
}

// NewList makes a list of words that are already in memory. They are spelled, rejected and
// accounted for as the lines of a plain list are.
func NewList(name string, spelling Spelling, words []string) (*List, error) {
	if len(words) > solver.MaxWords {
		return nil, &Error{Place{File: name}, ErrListTooLarge}
	}
	builder, err := newListBuilder(name, ListOptions{Spelling: spelling}, len(words))
	if err != nil {
		return nil, err
	}
	for i, word := range words {
		if err := builder.add(rawEntry{line: i + 1, text: trimPadding(word)}); err != nil {
			return nil, err
		}
	}
	return builder.finish()
}

func readList(ctx context.Context, opts ListOptions, limits listLimits, sources []Source) (*List, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	r := listReader{opts: opts, limits: limits}
	var names []string
	for _, source := range sources {
		if source.Reader == nil {
			return nil, &Error{Place{File: source.Name}, errNoReader}
		}
		file := newListFile(source)
		defer file.close()
		r.files, names = append(r.files, file), append(names, source.Name)
	}
	entries, err := r.measure(ctx)
	if err != nil {
		return nil, err
	}
	builder, err := newListBuilder(strings.Join(names, ", "), opts, entries)
	if err != nil {
		return nil, err
	}
	r.reportProgress()
	err = r.eachText(ctx, func(name string, text io.Reader) error {
		builder.file = name
		return readEntries(name, text, opts, builder)
	})
	if err != nil {
		return nil, err
	}
	return builder.finish()
}

type listLimits struct {
	entries  int
	textSize int64
}

// A listReader makes passes over the files of one list.
type listReader struct {
	opts   ListOptions
	limits listLimits
	files  []*listFile
}

// eachText makes one pass, handing read the text of each file from its start.
func (r *listReader) eachText(ctx context.Context, read func(name string, text io.Reader) error) error {
	allowed := &textAllowance{left: r.limits.textSize}
	for _, file := range r.files {
		var err error
		if allowed.text, err = file.open(ctx, r.opts.Encoding); err == nil {
			err = read(file.name, allowed)
		}
		var fault *Error
		if errors.As(err, &fault) {
			fault.File = file.name
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measure refuses a list that is past the limits, and otherwise estimates its entries.
func (r *listReader) measure(ctx context.Context) (entries int, err error) {
	// An entry and what ends it take two bytes, so most lists are cleared by their size alone.
	small := lineTally{bytesLeft: 2 * r.limits.entries}
	err = r.eachText(ctx, func(_ string, text io.Reader) error {
		_, err := io.Copy(&small, text)
		return err
	})
	if !errors.Is(err, errNotSmall) {
		return min(small.lines+len(r.files), r.limits.entries/16), err
	}
	counter := entryCounter{limit: r.limits.entries}
	err = r.eachText(ctx, func(name string, text io.Reader) error {
		return readEntries(name, text, r.opts, &counter)
	})
	return counter.entries, err
}

// reportProgress has the next pass call OnProgress.
func (r *listReader) reportProgress() {
	if r.opts.OnProgress == nil {
		return
	}
	var done, total int64
	for _, file := range r.files {
		total += file.bytesRead
		file.onRead = func(n int) {
			done += int64(n)
			r.opts.OnProgress(done, total)
		}
	}
}

// A textAllowance reads text until the limit on a list's size is passed.
type textAllowance struct {
	text io.Reader
	left int64
}

func (a *textAllowance) Read(p []byte) (int, error) {
	n, err := a.text.Read(p)
	if a.left -= int64(n); a.left < 0 {
		return 0, &Error{Err: ErrListTooLarge}
	}
	return n, err
}

var errNotSmall = errors.New("the entries must be counted")

// A lineTally counts the lines written to it, and fails with errNotSmall once its bytes are spent.
type lineTally struct{ lines, bytesLeft int }

func (t *lineTally) Write(p []byte) (int, error) {
	if t.bytesLeft -= len(p); t.bytesLeft <= 0 {
		return 0, errNotSmall
	}
	t.lines += bytes.Count(p, []byte{'\n'})
	return len(p), nil
}

// An entryCounter is a sink that holds nothing.
type entryCounter struct{ entries, limit int }

func (c *entryCounter) add(entry rawEntry) error {
	if c.entries++; c.entries > c.limit {
		return &Error{Place{Line: entry.line}, ErrListTooLarge}
	}
	return nil
}

func (*entryCounter) warn(int, string) {}
