package importer

// This file joins each Hunspell affix file among a list's sources to its dictionary file, and
// gives the forms of the pair to the list's builder.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/hunspell"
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
	var linesErr error
	var lineCount int
	err = read(func(yield func(int, string) bool) {
		linesErr = text.EachRawLine(content, func(number int, line string) bool {
			lineCount = number
			return number <= r.limits.entries && yield(number, line)
		})
	})
	fault, hasLine := errors.AsType[*hunspell.LineError](err)
	switch {
	case linesErr != nil:
		return inFile(file.name, linesErr)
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
	return hunspell.Limit{Measure: r.speller.Measure, MaxLetters: r.opts.maxLength()}
}

// countForms returns how many forms the Hunspell dictionaries have, if that is within the limit.
func (r *listReader) countForms(ctx context.Context) (forms int, err error) {
	for _, file := range r.files {
		if file.dictionary == nil {
			continue
		}
		count, err := file.dictionary.Count(ctx, r.formLimit(), r.limits.entries-forms)
		if err != nil {
			return 0, err
		}
		forms += count
		if forms > r.limits.entries {
			cause := publicCause(text.WithOption(ErrListTooLarge, "MaxLength", "8"))
			return 0, &Error{Place{File: file.name}, cause}
		}
	}
	return forms, nil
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
