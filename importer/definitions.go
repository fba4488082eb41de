package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/definitions"
	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
	"github.com/boggledb/boggledb/internal/meanings"
)

// Define sets the Definition of each entry that one of the sources defines, and leaves the others as
// they are. It returns notes such as those of a [List].
//
// A source is a word list with definitions, Wiktextract's JSON Lines, or a WordNet folder that
// [os.Open] has opened. The first that defines a word wins. A definition goes by the Original and the
// Variants, so pêche never gets the meaning of péché.
//
// opts.Spelling must be the one that made the entries, and the filters of opts are not used. The
// language is a code, such as "fr", that chooses among Wiktextract's records. If it is empty, the
// spelling's does.
func Define(
	ctx context.Context, entries []Entry, language string, opts ListOptions, sources ...Source,
) ([]*Error, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	speller, err := opts.Spelling.speller()
	if err != nil {
		return nil, err
	}
	words := make([]definitions.Word, len(entries))
	for i, entry := range entries {
		spellings := append([]string{cmp.Or(entry.Original, entry.Word)}, meanings.Variants(entry.Variants)...)
		words[i] = definitions.Word{Spelled: entry.Word, Spellings: spellings}
	}
	opts.FrequencyColumn = cmp.Or(opts.FrequencyColumn, "none")
	language = strings.ToLower(cmp.Or(language, opts.Spelling.Language))
	r := definitionReader{opts: opts, collector: definitions.NewCollector(words, speller.Spell)}
	r.language, _, _ = strings.Cut(strings.ReplaceAll(language, "_", "-"), "-")

	found := map[int]string{}
	for _, s := range sources {
		if err := r.read(ctx, s); err != nil {
			return nil, inFile(s.Name, err)
		}
		taken := r.collector.Take()
		if len(taken) == 0 {
			r.Note(0, errors.New("it defines none of the list's words"))
		}
		for i, definition := range taken {
			found[i] = cmp.Or(found[i], definition)
		}
	}
	for i, definition := range found {
		entries[i].Definition = definition
	}
	return r.notes, nil
}

// A definitionReader reads sources into a collector. It is the [wordlist.Sink] for a word list.
type definitionReader struct {
	opts      ListOptions
	language  string
	collector *definitions.Collector
	notes     []*Error

	file           string // the source being read
	hasDefinitions bool   // whether it has had any so far
}

func (r *definitionReader) read(ctx context.Context, s Source) error {
	r.file, r.hasDefinitions = s.Name, false
	file, err := newListFile(s)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := os.Stat(file.path); err == nil && info.IsDir() {
		return r.readWordNet(ctx, file.path)
	}
	if r.opts.OnProgress != nil {
		file.OnRead = func(int) { r.opts.OnProgress(file.BytesRead, 0) }
	}
	var head string
	// A file that is not text is refused when it is read, so the error of this look is not needed.
	if lines, err := r.open(ctx, file); err == nil {
		head, _ = lines.ReadLines(maxRecordSize)
	}
	if definitions.IsWordNetFile(head) { // An index would pass for words with their meanings.
		return text.At(0, errors.New("this is only one of WordNet's files: give their folder"))
	}
	if definitions.IsWiktextract(head) && r.opts.Column+r.opts.DefinitionColumn == "" {
		return r.collector.ReadWiktextract(r.language, func(visit func(string) error) error {
			return r.eachLine(ctx, file, visit)
		})
	}

	file.respell = true // so that an export in JSON gives each of its spellings
	list := listReader{opts: r.opts, limits: usualLimits, files: []*listFile{file}}
	if err := list.pass(ctx, list.refuseDiff); err != nil {
		return err
	}
	err = list.pass(ctx, func(file *listFile, content io.Reader) error {
		return list.readEntries(file, content, r)
	})
	if err == nil && !r.hasDefinitions {
		return text.At(0, errors.New("the file has no definitions"))
	}
	return err
}

func (r *definitionReader) readWordNet(ctx context.Context, folder string) error {
	if r.language != "" && r.language != "en" {
		return text.At(0, fmt.Errorf("WordNet is English, but the list's language is %s", r.language))
	}
	return r.collector.ReadWordNet(func(name string, visit func(string) error) error {
		opened, err := os.Open(filepath.Join(folder, name))
		if errors.Is(err, fs.ErrNotExist) {
			return text.At(0, fmt.Errorf("the folder is not WordNet's, as it has no %s", name))
		}
		if err != nil {
			return err
		}
		defer opened.Close()
		file := &listFile{File: source.New(opened)}
		defer file.Close()
		return inFile(opened.Name(), r.eachLine(ctx, file, visit))
	})
}

// maxRecordSize bounds a line of Wiktextract, whose record for a common word has its translations.
const maxRecordSize = 64 << 20

// open starts a pass over a file of any size.
func (r *definitionReader) open(ctx context.Context, file *listFile) (*text.Reader, error) {
	allowance := int64(math.MaxInt64)
	content, err := file.Open(ctx, &allowance)
	if err != nil {
		return nil, err
	}
	return text.NewReader(content, string(r.opts.Encoding))
}

// eachLine makes a pass over a file, and puts the number of the line on an error from visit.
func (r *definitionReader) eachLine(
	ctx context.Context, file *listFile, visit func(line string) error,
) error {
	lines, err := r.open(ctx, file)
	for number := 1; err == nil; {
		var block string
		block, err = lines.ReadLines(maxRecordSize)
		for line := range strings.Lines(block) {
			fault := wordlist.CheckConflict(line)
			if fault == nil {
				fault = visit(line)
			}
			if fault != nil {
				return text.At(number, fault)
			}
			number++
		}
		if errors.Is(err, text.ErrEncoding) || errors.Is(err, text.ErrLineTooLong) {
			return text.At(number, err)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (r *definitionReader) Add(entry wordlist.Entry) error {
	r.hasDefinitions = r.hasDefinitions || entry.Definition != ""
	r.collector.Add(cmp.Or(entry.Original, entry.Text), entry.Definition)
	return nil
}

func (r *definitionReader) Note(line int, fact error) {
	r.notes = append(r.notes, &Error{Place{r.file, line}, publicCause(fact)})
}

func (r *definitionReader) Chose(columns wordlist.Columns) {
	if text.IsDigits(columns.Definition) && r.opts.DefinitionColumn == "" {
		r.Note(0, fmt.Errorf("took the words from column %s, and the definitions from column %s",
			columns.Word, columns.Definition))
	}
}
