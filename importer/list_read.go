package importer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/hunspell"
	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/solver"
)

// A Source is a word list's text, which may be gzipped, and the name to give it in messages.
type Source struct {
	Name   string
	Reader io.Reader
}

// ReadList reads the sources into one list, deciding the layout of each by itself. A Hunspell
// dictionary and its affix file, given in either order, make every form that is not a compound.
// If the dictionary's Reader is an [*os.File], an affix file beside it need not be given.
//
// Two kinds of file bring a spelling. An affix file's LANG line chooses the language, unless opts
// name one. An export in JSON keeps its whole spelling, unless opts have any.
//
// A diff is refused: [ReadDiff] reads it.
//
// It measures the sources before it holds any of their words. One that cannot seek is therefore
// kept meanwhile: in memory or, if it is large, in a temporary file.
func ReadList(ctx context.Context, opts ListOptions, sources ...Source) (*List, error) {
	return readList(ctx, opts, usualLimits, sources)
}

// NewList makes a list of words that are already in memory. They are spelled, rejected and
// accounted for as the lines of a plain list are.
func NewList(name string, spelling Spelling, words []string) (*List, error) {
	if len(words) > solver.MaxWords {
		return nil, &Error{Place{File: name}, ErrListTooLarge}
	}
	speller, err := spelling.speller()
	if err != nil {
		return nil, err
	}
	builder := newListBuilder(name, ListOptions{Spelling: spelling}, speller, len(words))
	for i, word := range words {
		if err := builder.Add(wordlist.Entry{Line: i + 1, Text: text.Trim(word)}); err != nil {
			return nil, err
		}
	}
	return builder.finish()
}

type listLimits struct {
	entries  int
	textSize int64
}

var usualLimits = listLimits{entries: solver.MaxWords, textSize: 1 << 30}

// A listReader makes passes over the files of one list.
type listReader struct {
	opts    ListOptions
	speller *spelling.Speller
	limits  listLimits
	pieces  map[string]hunspell.Piece // what parts of forms have been found to measure
	files   []*listFile
	names   []string // of every file that is read
}

type listFile struct {
	*source.File
	name string
	path string // if it is a file on disk

	// These are set for a Hunspell dictionary that came with its affix file.
	dictionary *hunspell.Dictionary
	affixes    *hunspell.Affixes
	notes      []*Error

	// These are set for an export in JSON.
	header  *listdoc.Header
	respell bool
}

func readList(
	ctx context.Context, opts ListOptions, limits listLimits, sources []Source,
) (*List, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	r := listReader{opts: opts, limits: limits}
	for _, s := range sources {
		file, err := newListFile(s)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		r.files = append(r.files, file)
		r.names = append(r.names, s.Name)
	}
	if err := r.pass(ctx, r.refuseDiff); err != nil {
		return nil, err
	}
	if err := r.loadHeaders(ctx); err != nil {
		return nil, err
	}
	if err := r.loadHunspell(ctx); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.files, r.overridesDefaultSpelling) {
		r.opts.Spelling = opts.Spelling.withDefault(opts.DefaultSpelling)
	}
	if err := r.takeLanguage(); err != nil {
		return nil, err
	}
	return r.read(ctx)
}

// overridesDefaultSpelling reports whether a file is an export, or has an affix file whose language
// differs from the default's.
func (r *listReader) overridesDefaultSpelling(file *listFile) bool {
	if file.affixes == nil {
		return file.header != nil
	}
	// Resolving drops a region, so that de_DE is de.
	own, err := Spelling{Language: file.affixes.Language}.Resolve()
	byDefault, _ := Spelling{Language: r.opts.DefaultSpelling.Language}.Resolve() // It has been validated.
	return err == nil && own.Language != "" && byDefault.Language != "" && own.Language != byDefault.Language
}

func newListFile(s Source) (*listFile, error) {
	if s.Reader == nil {
		return nil, &Error{Place{File: s.Name}, errNoReader}
	}
	file := &listFile{File: source.New(s.Reader), name: s.Name}
	if opened, ok := s.Reader.(*os.File); ok {
		file.path = opened.Name()
	}
	return file, nil
}

// loadHeaders finds the exports in JSON, and takes their spelling if the options have none.
func (r *listReader) loadHeaders(ctx context.Context) error {
	if r.opts.Layout != "" && r.opts.Layout != "json" {
		return nil
	}
	isGiven := r.opts.Spelling != Spelling{}
	var first *listFile
	return r.pass(ctx, func(file *listFile, content io.Reader) error {
		lines, err := text.NewReader(content, string(r.opts.Encoding))
		if err != nil {
			return err
		}
		if file.header, err = wordlist.ReadHeader(lines); err != nil || file.header == nil {
			return err
		}
		own, err := exportedSpelling(file.header)
		switch {
		case err != nil:
			return text.At(0, fmt.Errorf("%w: its spelling: %w", ErrMalformedList, err))
		case isGiven:
			given, _ := r.opts.Spelling.Resolve() // The options have been validated.
			file.respell = own != given
		case first == nil:
			first, r.opts.Spelling = file, own
		case own != r.opts.Spelling:
			return text.At(0, fmt.Errorf("it is spelled otherwise than %s: "+
				"choose one spelling for both, or import them apart", first.name))
		}
		return nil
	})
}

func exportedSpelling(header *listdoc.Header) (s Spelling, _ error) {
	if header.Spelling == nil {
		return s, errors.New("it is missing")
	}
	// A setting of a later release, if it were ignored, would silently spell boards in another way.
	decoder := json.NewDecoder(bytes.NewReader(header.Spelling))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s); err != nil {
		return s, err
	}
	return s.Resolve()
}

func (r *listReader) read(ctx context.Context) (_ *List, err error) {
	if r.speller, err = r.opts.Spelling.speller(); err != nil {
		return nil, err
	}
	forms, err := r.measureForms(ctx)
	if err != nil {
		return nil, err
	}
	r.limits.textSize -= forms.Bytes
	entries, err := r.measure(ctx, r.limits.entries-forms.Forms)
	if err != nil {
		return nil, err
	}
	builder := newListBuilder(strings.Join(r.names, ", "), r.opts, r.speller, forms.Forms+entries)
	r.reportProgress()
	err = r.pass(ctx, func(file *listFile, content io.Reader) error {
		builder.file = file.name
		if file.dictionary != nil {
			return r.readForms(ctx, file, builder)
		}
		return r.readEntries(file, content, builder)
	})
	if err != nil {
		return nil, err
	}
	list, err := builder.finish()
	if err == nil {
		r.nameList(list)
	}
	return list, err
}

// nameList gives a list the name of the export that it was read from, if that is its only source.
func (r *listReader) nameList(list *List) {
	file := r.files[0]
	if len(r.files) > 1 || file.header == nil {
		return
	}
	list.Name = file.header.Name
	if !file.respell && list.Hash() != file.header.Hash {
		fact := errors.New("the words imported differ from those that were exported, by its hash")
		list.Notes = append(list.Notes, &Error{Place{File: file.name}, fact})
	}
}

// pass hands read the content of each file in turn, from its start. A Hunspell dictionary that has
// been loaded has no more content.
func (r *listReader) pass(ctx context.Context, read func(*listFile, io.Reader) error) error {
	allowance := r.limits.textSize
	for _, file := range r.files {
		var content io.Reader = strings.NewReader("")
		var err error
		if file.dictionary == nil {
			content, err = file.Open(ctx, &allowance)
		}
		if err == nil {
			err = read(file, content)
		}
		if err != nil {
			return inFile(file.name, err)
		}
	}
	return nil
}

func (r *listReader) readEntries(file *listFile, content io.Reader, sink wordlist.Sink) error {
	lines, err := text.NewReader(content, string(r.opts.Encoding))
	if err != nil {
		return err
	}
	columns := wordlist.Columns{
		Word: r.opts.Column, Frequency: r.opts.FrequencyColumn, Definition: r.opts.DefinitionColumn,
	}
	opts := wordlist.Options{
		Name: file.name, Layout: string(r.opts.Layout), Columns: columns,
		Respell: file.respell,
	}
	return wordlist.Read(lines, opts, sink)
}

// reportProgress has the next pass call OnProgress.
func (r *listReader) reportProgress() {
	if r.opts.OnProgress == nil {
		return
	}
	var done, total int64
	for _, file := range r.files {
		if file.dictionary != nil {
			continue
		}
		total += file.BytesRead
		file.OnRead = func(n int) {
			done += int64(n)
			r.opts.OnProgress(done, total)
		}
	}
}

// measure refuses files with more than most entries, and otherwise estimates how many they have.
func (r *listReader) measure(ctx context.Context, most int) (entries int, err error) {
	// An entry takes at least two bytes with its separator, so a small file needs no parsing here.
	small := lineCounter{bytesLeft: 2 * most}
	err = r.pass(ctx, func(_ *listFile, content io.Reader) error {
		_, err := io.Copy(&small, content)
		return err
	})
	if !errors.Is(err, errNotSmall) {
		// The estimate reserves memory. It is capped because the lines may all be blank.
		return min(small.lines+len(r.files), most/16), err
	}
	counter := entryCounter{limit: most}
	err = r.pass(ctx, func(file *listFile, content io.Reader) error {
		if file.dictionary != nil {
			return nil
		}
		return r.readEntries(file, content, &counter)
	})
	return counter.entries, err
}

var errNotSmall = errors.New("the entries must be counted")

// A lineCounter counts the lines written to it. It fails with errNotSmall once bytesLeft is spent.
type lineCounter struct{ lines, bytesLeft int }

func (c *lineCounter) Write(p []byte) (int, error) {
	c.bytesLeft -= len(p)
	if c.bytesLeft <= 0 {
		return 0, errNotSmall
	}
	c.lines += bytes.Count(p, []byte{'\n'})
	return len(p), nil
}

// An entryCounter is a [wordlist.Sink] that holds nothing.
type entryCounter struct{ entries, limit int }

func (c *entryCounter) Add(entry wordlist.Entry) error {
	c.entries++
	if c.entries > c.limit {
		return text.At(entry.Line, ErrListTooLarge)
	}
	return nil
}

func (*entryCounter) Note(int, error)        {}
func (*entryCounter) Chose(wordlist.Columns) {}
