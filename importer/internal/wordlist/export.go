package wordlist

// This file reads what `dict export` writes: its tables, and its JSON document.

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/internal/meanings"
)

// isExport reports whether the names of a file's columns, or of a record's keys, are those with
// which a dictionary version is exported. Such a file also has each word's original spelling.
func isExport(names []string) bool {
	exported := [...]string{"word", "original", "definition", "frequency"}
	return len(names) >= len(exported) && slices.Equal(names[:len(exported)], exported[:])
}

// unescapeFormula removes the apostrophe that an export in CSV puts before text that a
// spreadsheet would take for a formula, such as "-suffix". If such text had apostrophes of its own,
// the export added one more.
func unescapeFormula(cell string) string {
	rest := strings.TrimSpace(strings.TrimLeft(cell, "'"))
	if strings.HasPrefix(cell, "'") && strings.IndexAny(rest, "=+-@") == 0 {
		return cell[1:]
	}
	return cell
}

// isDocument reports whether a JSON value is the document of package listdoc.
func isDocument(value jsonValue) bool {
	return slices.ContainsFunc(value.members, func(member jsonValue) bool {
		return member.key == "format" && member.text == listdoc.Format
	})
}

// ReadHeader returns the header of a file that is the document of package listdoc, and otherwise
// nil. It reads no further than it must.
func ReadHeader(r *text.Reader) (*listdoc.Header, error) {
	lines, _ := newScanner(r) // A fault is reported when the entries are read.
	if !strings.Contains(lines.block, listdoc.Format) {
		return nil, nil
	}
	if sample, _ := sampleJSON(lines.preview()); !isDocument(sample) {
		return nil, nil
	}
	var header listdoc.Header
	values := newJSONScanner(lines)
	err := values.eachKey(func(key string) error {
		switch key {
		case "name":
			return values.decode(&header.Name)
		case "hash":
			return values.decode(&header.Hash)
		case "spelling":
			return values.decode(&header.Spelling)
		case "words":
			if header.Spelling != nil {
				return io.EOF
			}
		}
		return values.skipNext()
	})
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return &header, err
}

// readDocument reads the words of the document of package listdoc.
func (f *file) readDocument() error {
	values := newJSONScanner(f.lines)
	err := values.eachKey(func(key string) error {
		if key != "words" {
			return values.skipNext()
		}
		if list, err := values.next(); err != nil || list.kind != jsonArray {
			return cmp.Or(err, values.fault(errors.New(`"words" is not an array`)))
		}
		for values.decoder.More() {
			var word listdoc.Word
			if err := values.decode(&word); err != nil {
				return err
			}
			if err := f.addExported(word, values); err != nil {
				return err
			}
		}
		_, err := values.next()
		return err
	})
	if err != nil {
		return err
	}
	end, err := values.atEnd()
	if !end {
		return values.fault(errors.New("text follows the exported list"))
	}
	return err
}

func (f *file) addExported(word listdoc.Word, values *jsonScanner) error {
	entry := Entry{Line: f.lines.line.number, Text: word.Word, Original: word.Original}
	if f.asked.Definition != leaveOut {
		entry.Definition = word.Definition
	}
	if word.Frequency != "" && f.asked.Frequency != leaveOut {
		entry.Frequency = parseFrequency(string(word.Frequency), '.')
		if !entry.Frequency.Known {
			return values.fault(errors.New("the frequency is negative or too large"))
		}
	}
	if !f.respell {
		entry.Variants = strings.Join(word.Variants, meanings.VariantSeparator)
		entry.Original = cmp.Or(entry.Original, entry.Text)
		return f.add(entry)
	}
	spellings := append([]string{cmp.Or(word.Original, word.Word)}, word.Variants...)
	for _, m := range meanings.Split(entry.Definition, spellings) {
		entry.Text, entry.Original, entry.Definition = m.Spelling, "", m.Definition
		if err := f.add(entry); err != nil {
			return err
		}
	}
	return nil
}

// eachKey starts an object, and calls visit with each key. The visitor must read the key's value.
func (s *jsonScanner) eachKey(visit func(key string) error) error {
	if _, err := s.next(); err != nil {
		return err
	}
	for s.decoder.More() {
		key, err := s.next()
		if err != nil {
			return err
		}
		if err := visit(key.text); err != nil {
			return err
		}
	}
	_, err := s.next()
	return err
}

func (s *jsonScanner) decode(value any) error {
	s.entrySize = 0
	return s.fault(s.decoder.Decode(value))
}

func (s *jsonScanner) skipNext() error {
	value, err := s.next()
	if err != nil {
		return err
	}
	return s.skip(value)
}
