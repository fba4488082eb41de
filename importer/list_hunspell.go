package importer

// This file joins each Hunspell affix file among a list's sources to its dictionary file, and
// gives the forms of the pair to the list's builder.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/hunspell"
	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
	"github.com/boggledb/boggledb/internal/prose"
)

// maxAffixFileSize is far above the 2 MiB or so of the Hungarian affix file.
const maxAffixFileSize = 64 << 20

// loadHunspell takes the affix files out of r.files, and loads the dictionary that each belongs to.
func (r *listReader) loadHunspell(ctx context.Context) error {
	var affixFiles []*listFile
	err := r.pass(ctx, func(file *listFile, content io.Reader) error {
		isAffixes, err := wordlist.IsAffixFile(file.name, content)
		if isAffixes {
			affixFiles = append(affixFiles, file)
		}
		return err
	})
	if err != nil {
		return err
	}
	r.files = slices.DeleteFunc(r.files, func(f *listFile) bool {
		return slices.Contains(affixFiles, f)
	})
	for _, aff := range affixFiles {
		dic := r.dictionaryFor(aff, len(affixFiles) == 1)
		if dic == nil {
			return inFile(aff.name, text.At(0, wordlist.ErrAffixesAlone))
		}
		if err := r.loadPair(ctx, aff, dic); err != nil {
			return err
		}
	}
	for _, dic := range r.files {
		if err := r.loadAffixFileBeside(ctx, dic); err != nil {
			return err
		}
	}
	return nil
}

// loadAffixFileBeside pairs a .dic file on disk with the affix file of the same name, if it has no
// other and there is one.
func (r *listReader) loadAffixFileBeside(ctx context.Context, dic *listFile) error {
	isDic := wordlist.Extension(dic.path) == ".dic" && (r.opts.Layout == "" || r.opts.Layout == "hunspell")
	if !isDic || dic.dictionary != nil {
		return nil
	}
	stem := dic.path
	if strings.EqualFold(filepath.Ext(stem), ".gz") {
		stem = stem[:len(stem)-len(".gz")]
	}
	stem = stem[:len(stem)-len(".dic")]
	for _, extension := range []string{".aff", ".AFF", ".aff.gz"} {
		opened, err := os.Open(stem + extension)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		aff := &listFile{File: source.New(opened), name: opened.Name()}
		r.names = append(r.names, aff.name)
		err = r.loadPair(ctx, aff, dic)
		aff.Close()
		return errors.Join(err, opened.Close())
	}
	return nil
}

// takeLanguage completes the spelling with what the affix files say: their conversions and, unless
// the options name one, their language.
func (r *listReader) takeLanguage() error {
	s := &r.opts.Spelling
	isChosen := s.Language != "" || s.Resolved || s.Legacy
	for _, file := range r.files {
		if file.dictionary == nil {
			continue
		}
		*s = s.withConversions(file.affixes.Input)
		code := strings.ToLower(file.affixes.Language)
		if isChosen || code == "" || code == s.Language {
			continue
		}
		_, err := Spelling{Language: code}.Resolve()
		if err == nil && s.Language != "" {
			err = fmt.Errorf("its language is %s, but another file's is %s", code, s.Language)
			err = text.WithOption(err, "Language", s.Language, code)
			return &Error{Place{File: file.name}, publicCause(err)}
		}
		fact := fmt.Errorf("the LANG line of its affix file chose the language %s", code)
		if err != nil {
			fact = fmt.Errorf("the LANG line of its affix file was ignored: %s is no language's code",
				text.Quote(code))
		} else {
			s.Language = code
		}
		file.notes = append(file.notes, &Error{Place{File: file.name}, fact})
	}
	return nil
}

// dictionaryFor returns the .dic file of the same name as an affix file or, if there is only one
// affix file, the only file that could be its dictionary. A pipe has no extension.
func (r *listReader) dictionaryFor(aff *listFile, isOnlyAffixFile bool) *listFile {
	var candidates []*listFile
	for _, file := range r.files {
		extension := wordlist.Extension(file.name)
		if file.dictionary != nil || extension != ".dic" && extension != "" {
			continue
		}
		if extension == ".dic" && withoutExtension(file.name) == withoutExtension(aff.name) {
			return file
		}
		candidates = append(candidates, file)
	}
	if isOnlyAffixFile && len(candidates) == 1 {
		return candidates[0]
	}
	return nil
}

func withoutExtension(name string) string {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	return strings.TrimSuffix(name, wordlist.Extension(name))
}

func (r *listReader) loadPair(ctx context.Context, aff, dic *listFile) error {
	encoding, err := text.LookupEncoding(string(r.opts.Encoding))
	if err != nil {
		return err
	}
	if r.opts.Encoding == "" {
		encoding = nil
	}
	var affixes *hunspell.Affixes
	err = r.readRawLines(ctx, aff, maxAffixFileSize, func(lines hunspell.Lines) (err error) {
		affixes, err = hunspell.ReadAffixes(lines, encoding)
		return err
	})
	if errors.Is(err, ErrListTooLarge) {
		fact := fmt.Sprintf("an affix file is at most %d MiB", maxAffixFileSize>>20)
		return &Error{Place{File: aff.name}, text.Restate(ErrListTooLarge, fact)}
	}
	if err != nil {
		return err
	}
	err = r.readRawLines(ctx, dic, r.limits.textSize, func(lines hunspell.Lines) (err error) {
		dic.dictionary, err = hunspell.ReadDictionary(lines, affixes)
		return err
	})
	if err != nil {
		return err
	}
	dic.affixes = affixes
	dic.notes = hunspellNotes(aff.name, dic.name, affixes, dic.dictionary)
	return nil
}

// readRawLines gives a file's undecoded lines to read, and puts the file's name on any fault.
func (r *listReader) readRawLines(
	ctx context.Context, file *listFile, maxSize int64, read func(hunspell.Lines) error,
) error {
	content, err := file.Open(ctx, &maxSize)
	if err != nil {
		return inFile(file.name, err)
	}
	var linesErr, conflict error
	var lineCount int
	err = read(func(yield func(int, string) bool) {
		linesErr = text.EachRawLine(content, func(number int, line string) bool {
			lineCount, conflict = number, wordlist.CheckConflict(line)
			return conflict == nil && number <= r.limits.entries && yield(number, line)
		})
	})
	fault, hasLine := errors.AsType[*hunspell.LineError](err)
	switch {
	case linesErr != nil:
		return inFile(file.name, linesErr)
	case conflict != nil:
		return &Error{Place{file.name, lineCount}, conflict}
	case lineCount > r.limits.entries:
		return &Error{Place{file.name, lineCount}, ErrListTooLarge}
	case hasLine && errors.Is(err, hunspell.ErrEncoding):
		return &Error{Place{file.name, fault.Line}, text.Restate(ErrEncoding, fault.Err.Error())}
	case hasLine:
		cause := fmt.Errorf("%w: %w", ErrMalformedList, fault.Err)
		return &Error{Place{file.name, fault.Line}, cause}
	case err != nil:
		return &Error{Place{File: file.name}, fmt.Errorf("%w: %w", ErrMalformedList, err)}
	}
	return nil
}

func hunspellNotes(aff, dic string, affixes *hunspell.Affixes, d *hunspell.Dictionary) []*Error {
	var notes []*Error
	areFiles := wordlist.Extension(aff) == ".aff" && wordlist.Extension(dic) == ".dic"
	if areFiles && filepath.Base(withoutExtension(aff)) != filepath.Base(withoutExtension(dic)) {
		fact := fmt.Errorf("its forms come from %s, whose name differs: "+
			"the rules of another dictionary make false words", aff)
		notes = append(notes, &Error{Place{File: dic}, fact})
	}
	for _, directive := range affixes.Unsupported {
		fact := fmt.Errorf(
			"the directive %s is not supported, so some forms may be missing or wrong",
			text.Quote(directive.Name))
		notes = append(notes, &Error{Place{aff, directive.Line}, fact})
	}
	if affixes.HasCompounds {
		fact := errors.New("this dictionary also joins words into compounds, which are not listed")
		notes = append(notes, &Error{Place{File: aff}, fact})
	}
	if d.BadFlags != nil {
		fact := fmt.Errorf("%w; on %s like this, the stem has only the flags that could be read",
			d.BadFlags.Err, prose.Count(d.BadFlagCount, "line"))
		notes = append(notes, &Error{Place{dic, d.BadFlags.Line}, fact})
	}
	return notes
}

// formLimit lets the expansion leave out forms that could only be rejected.
func (r *listReader) formLimit() hunspell.Limit {
	// Rules repeat their text, and both passes measure it. For Korean that was half of the import.
	const maxPieces, maxPieceSize = 200_000, 100
	if r.pieces == nil {
		r.pieces = map[string]hunspell.Piece{}
	}
	measure := func(part string) hunspell.Piece {
		if len(part) > 2*wordlist.MaxWordSize { // too long for a word, and slow to spell
			return hunspell.Piece{Least: len(part), Most: len(part)}
		}
		if piece, known := r.pieces[part]; known {
			return piece
		}
		least, usable := r.speller.Measure(part)
		most := least
		if r.speller.Digraphs() != "" {
			most = r.speller.MeasureMost(part)
		}
		piece := hunspell.Piece{Least: least, Most: most, Unusable: !usable}
		if len(r.pieces) < maxPieces && len(part) < maxPieceSize {
			r.pieces[part] = piece
		}
		return piece
	}
	return hunspell.Limit{Measure: measure, MaxLetters: r.opts.maxLength()}
}

// measureForms returns the size of the Hunspell dictionaries' forms, if that is within the limits.
func (r *listReader) measureForms(ctx context.Context) (total hunspell.Size, _ error) {
	for _, file := range r.files {
		if file.dictionary == nil {
			continue
		}
		left := hunspell.Size{Forms: r.limits.entries - total.Forms, Bytes: r.limits.textSize - total.Bytes}
		size, err := file.dictionary.Measure(ctx, r.formLimit(), left)
		switch {
		case errors.Is(err, hunspell.ErrTooLarge):
			return total, r.tooManyFormsError(file, ErrListTooLarge)
		case errors.Is(err, hunspell.ErrTooSlow), errors.Is(err, hunspell.ErrTooManyForbidden):
			return total, r.tooManyFormsError(file, text.Restate(ErrListTooLarge, err.Error()))
		case err != nil:
			return total, err
		}
		total.Forms += size.Forms
		total.Bytes += size.Bytes
	}
	return total, nil
}

// tooManyFormsError offers a lower bound on length than the one that was tried.
func (r *listReader) tooManyFormsError(file *listFile, cause error) error {
	const usualBound = 8
	if lower := min(usualBound, r.opts.maxLength()-1); lower >= max(r.opts.MinLength, 1) {
		cause = publicCause(text.WithOption(cause, "MaxLength", strconv.Itoa(lower)))
	}
	return &Error{Place{File: file.name}, cause}
}

func (r *listReader) readForms(ctx context.Context, file *listFile, builder *listBuilder) error {
	for _, note := range file.notes {
		builder.addNote(note)
	}
	for form, err := range file.dictionary.Forms(ctx, r.formLimit()) {
		if err != nil {
			return err
		}
		if err := builder.Add(wordlist.Entry{Line: form.Line, Text: form.Text}); err != nil {
			return err
		}
	}
	return nil
}
