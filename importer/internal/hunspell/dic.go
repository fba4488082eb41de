package hunspell

import "strings"

// A Dictionary is the stems of a dictionary file, with the rules that inflect them.
type Dictionary struct {
	// BadFlags is the first line whose flags could not all be read, or nil. Published dictionaries
	// have a few such slips, so the stem is kept with those of its flags that could be read.
	BadFlags *LineError
	// BadFlagCount is the number of such lines.
	BadFlagCount int

	affixes *Affixes
	stems   []stem
}

type stem struct {
	line  int
	text  string
	flags *flagSet
}

// ReadDictionary reads a dictionary file: a count, and then lines such as "walk/DGS po:verb".
func ReadDictionary(lines Lines, affixes *Affixes) (*Dictionary, error) {
	d := &Dictionary{affixes: affixes}
	atStart := true
	for number, line := range lines {
		word, flagField := splitEntry(strings.TrimPrefix(line, byteOrderMark))
		if word == "" {
			continue
		}
		isCount := atStart && startsWithNumber(word)
		atStart = false
		if isCount {
			continue
		}
		text, err := affixes.decode(word)
		if err != nil {
			return nil, &LineError{number, err}
		}
		flags, err := affixes.flagSet(flagField)
		if err != nil {
			d.noteBadFlags(&LineError{number, err})
		}
		d.stems = append(d.stems, stem{number, affixes.mirror(text), flags})
	}
	return d, nil
}

func (d *Dictionary) noteBadFlags(err *LineError) {
	if d.BadFlags == nil {
		d.BadFlags = err
	}
	d.BadFlagCount++
}

// splitEntry returns the stem and the flags on a line of a dictionary file. The stem is empty for a
// blank line or a comment, which starts with a tab, a slash or "#".
func splitEntry(line string) (stem, flags string) {
	if strings.HasPrefix(line, "#") {
		return "", ""
	}
	entry := withoutMorphology(line)
	for i := range len(entry) {
		escaped := i > 0 && entry[i-1] == '\\'
		if entry[i] == '/' && !escaped {
			flags, _, _ = strings.Cut(entry[i+1:], " ")
			entry = entry[:i]
			break
		}
	}
	return strings.ReplaceAll(strings.Trim(entry, " "), `\/`, "/"), flags
}

// withoutMorphology cuts a line at a tab, or at the first field such as " po:noun".
func withoutMorphology(line string) string {
	for i := range len(line) {
		startsField := line[i] == ' ' && i+3 < len(line) && line[i+3] == ':'
		if startsField || line[i] == '\t' {
			return line[:i]
		}
	}
	return line
}

// startsWithNumber reports whether the first field is all digits. A remark may follow the count.
func startsWithNumber(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.Trim(first, "0123456789") == ""
}
