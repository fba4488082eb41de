package wordlist

// This file chooses the columns of a table. A column that is asked for comes first, then one whose
// name says what it holds, and then one whose values do. If two could be the same part of an
// entry, the file is refused.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// A part is one of the three parts of an entry that a column can hold.
type part struct {
	name   string
	option string // the option that chooses its column
	role   fieldRole
}

var (
	wordPart       = part{"word", "Column", wordField}
	frequencyPart  = part{"frequency", "FrequencyColumn", frequencyField}
	definitionPart = part{"definition", "DefinitionColumn", definitionField}
)

// ambiguousError returns the error for several of the columns that could each be this part.
func (p part) ambiguousError(candidates, header []string) error {
	var quoted []string
	for _, name := range candidates[:min(len(candidates), maxListed)] {
		if !text.IsDigits(name) {
			name = text.Quote(name)
		}
		quoted = append(quoted, name)
	}
	last := len(quoted) - 1
	fact := fmt.Sprintf("the columns %s and %s could each be the %s",
		strings.Join(quoted[:last], ", "), quoted[last], p.name)
	if len(header) > len(candidates) {
		fact += fmt.Sprintf(" (the header has %s)", fieldNames(header))
	}
	err := fmt.Errorf("%w: %s", ErrAmbiguous, fact)
	return text.WithOption(err, p.option, excerpts(candidates)...)
}

// missingError returns the error for a column that was asked for and is not there.
func (p part) missingError(asked string, header []string, width int) error {
	present := fmt.Sprintf("there is no header, and the columns are 1 to %d", max(width, 1))
	if header != nil {
		present = fmt.Sprintf("the columns are %s, or 1 to %d", fieldNames(header), width)
	}
	err := fmt.Errorf("%w: %s; %s", ErrNoColumn, text.Quote(asked), present)
	return text.WithOption(err, p.option)
}

// tableColumns make entries of rows. A column is an index, and -1 stands for none.
type tableColumns struct {
	word, frequency, definition int
	original                    int // which only an export has
	width                       int // of the header or, with none, of the sample's longest row
	frequencies                 *frequencyReader
}

func (c *tableColumns) entry(row tableRow) Entry {
	entry := Entry{Line: row.line, Text: row.cell(c.word)}
	entry.Definition = row.cell(c.definition)
	if c.original >= 0 {
		entry.Original = unescapeFormula(row.cell(c.original))
		entry.Definition = unescapeFormula(entry.Definition)
	}
	c.frequencies.set(&entry, row.cell(c.frequency))
	return entry
}

// isCutShort reports whether an unquoted delimiter may have split a cell that is read. That is so if a
// word's row has text just past the last column, and either that column or a definition is read.
// Text after an empty cell is a spreadsheet's side note.
func (c *tableColumns) isCutShort(row tableRow) bool {
	last := c.width - 1
	atRisk := c.definition >= 0 || last > 0 && (c.word == last || c.frequency == last)
	return atRisk && row.cell(c.width) != "" && solver.IsWord(row.cell(c.word))
}

// chooseColumns decides which column is which, and tells the sink.
func (t tableSample) chooseColumns(asked Columns, sink Sink) (*tableColumns, error) {
	word, err := t.choose(wordPart, asked.Word, nil, t.wordCandidates)
	if err != nil {
		return nil, err
	}
	word = max(word, 0)
	var counters []int
	byValues := func() (candidates []int) {
		candidates, counters = t.frequencyCandidates(word)
		return candidates
	}
	frequency, err := t.choose(frequencyPart, asked.Frequency, []int{word}, byValues)
	if err != nil {
		return nil, err
	}
	definition, err := t.choose(definitionPart, asked.Definition, []int{word, frequency},
		func() []int { return t.definitionCandidates(word) })
	if err != nil {
		return nil, err
	}
	if frequency < 0 && len(counters) > 0 && !areLineNumbers(t.values(counters[0])) {
		name := t.name(counters[0])
		fact := fmt.Errorf("column %s only counts upward or ranks, so it is not the frequency",
			name)
		sink.Note(0, text.WithOption(fact, frequencyPart.option, name))
	}
	if t.width() > 1 {
		sink.Chose(Columns{t.name(word), t.name(frequency), t.name(definition)})
	}

	columns := &tableColumns{word: word, frequency: frequency, definition: definition, original: -1}
	columns.width = cmp.Or(len(t.header.cells), t.longestRow())
	if word == 0 && isExport(t.header.cells) {
		columns.original = 1
		columns.frequencies = &frequencyReader{sink: sink, decimalMark: '.'}
	} else {
		columns.frequencies = newFrequencyReader(sink, t.values(frequency))
	}
	return columns, nil
}

// choose returns the column for a part, or -1. It calls byValues only if no name decides.
func (t tableSample) choose(p part, asked string, taken []int, byValues func() []int) (int, error) {
	if asked != "" {
		return t.askedColumn(p, asked)
	}
	isTaken := func(column int) bool { return slices.Contains(taken, column) }
	candidates := slices.DeleteFunc(fieldsWithRole(t.header.cells, p.role), isTaken)
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(byValues(), isTaken)
	}
	if p == frequencyPart {
		candidates = t.withoutShares(candidates)
	}
	switch len(candidates) {
	case 0:
		return -1, nil
	case 1:
		return candidates[0], nil
	}
	var names []string
	for _, column := range candidates {
		names = append(names, t.name(column))
	}
	return -1, text.At(t.firstLine(), p.ambiguousError(names, t.header.cells))
}

func (t tableSample) askedColumn(p part, asked string) (int, error) {
	if column := t.header.field(asked); column >= 0 {
		return column, nil
	}
	if asked == leaveOut && p != wordPart {
		return -1, nil
	}
	width := len(t.columns(func(int) bool { return true }))
	if number, err := strconv.Atoi(asked); err == nil && (number <= width || width == 0) {
		return number - 1, nil
	}
	return -1, text.At(t.header.line, p.missingError(asked, t.header.cells, width))
}

// wordCandidates returns the columns that hold words. Without a header, a later column is ruled out
// if it holds categories, such as noun and verb, or if only the first is in capitals.
func (t tableSample) wordCandidates() []int {
	columns := t.columns(func(column int) bool {
		return t.role(column) == unknownField && t.holds(column, solver.IsWord)
	})
	if t.header.cells != nil || len(columns) == 0 {
		return columns
	}
	first := columns[0]
	return slices.DeleteFunc(columns, func(column int) bool {
		lacksCapitals := t.holds(first, isAllCapitals) && !t.holds(column, isAllCapitals)
		isCategory := repeatOften(t.values(column)) && !repeatOften(t.values(first))
		return column != first && (lacksCapitals || isCategory)
	})
}

// frequencyCandidates returns the unnamed columns of numbers. Those of ranks or identifiers are
// returned as counters.
func (t tableSample) frequencyCandidates(word int) (candidates, counters []int) {
	numeric := t.columns(func(column int) bool { return t.holds(column, isNumeric) })
	for _, column := range numeric {
		switch {
		case t.role(column) != unknownField:
		case isCounter(t.values(column), column < word, len(numeric) == 1):
			counters = append(counters, column)
		default:
			candidates = append(candidates, column)
		}
	}
	return candidates, counters
}

// definitionCandidates returns the columns of phrases, or else of any text. Under a header, only a
// name makes a column the definition.
func (t tableSample) definitionCandidates(word int) []int {
	if t.header.cells != nil {
		return nil
	}
	isText := func(column int) bool {
		return column != word && len(t.values(column)) > 0 && !t.holds(column, isNumeric)
	}
	isPhrases := func(column int) bool { return isText(column) && t.holds(column, text.HasSpace) }
	if phrases := t.columns(isPhrases); len(phrases) > 0 {
		return phrases
	}
	return t.columns(isText)
}

// A fieldRole is what a column of a table, or a key of a JSON record, holds.
type fieldRole int

const (
	unknownField fieldRole = iota
	wordField
	frequencyField
	definitionField
	otherField // known to be none of those
)

// roleOfField goes by a field's name. In one such as "word_count", the last known part decides.
func roleOfField(name string) fieldRole {
	const maxParts = 3
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	isProse := len(parts) > 1 && slices.Contains([]string{"a", "an", "the", "to"}, parts[0])
	if len(parts) > maxParts || isProse {
		return unknownField
	}
	role := unknownField
	for _, part := range parts {
		switch part {
		case "word", "words", "headword", "wordform", "term", "lemma", "entry", "token", "spelling",
			"wort", "mot", "palabra", "paraula", "parola", "palavra", "woord", "ord", "słowo",
			"слово":
			role = wordField
		case "frequency", "frequencies", "freq", "count", "counts", "occurrences", "freqcount",
			"wordcount", "häufigkeit", "anzahl", "fréquence", "frecuencia", "freqüència",
			"частота":
			role = frequencyField
		case "definition", "definitions", "def", "meaning", "meanings", "gloss", "description",
			"bedeutung", "definició", "définition", "definición":
			role = definitionField
		case "id", "players", "index", "rank", "length", "len", "score", "points", "pos", "type", "category",
			"language", "lang", "notes", "source", "year", "level":
			role = otherField
		default: // wordFreq, lemRank
			if strings.HasSuffix(part, "freq") || strings.HasSuffix(part, "frequency") {
				role = frequencyField
			} else if strings.HasSuffix(name, "Rank") {
				role = otherField
			}
		}
	}
	return role
}

func isWordField(name string) bool { return roleOfField(name) == wordField }

// knownFields counts the kinds of field among names. It returns 0 for a long row with only a few,
// which is a line of words that happens to have "count" and "word" in it.
func knownFields(names []string) int {
	var roles []fieldRole
	for _, name := range names {
		if role := roleOfField(name); role != unknownField {
			roles = append(roles, role)
		}
	}
	if len(names) > 4*len(roles) {
		return 0
	}
	slices.Sort(roles)
	return len(slices.Compact(roles))
}

// sameFieldName compares names as people mean them: "Word Form" is word_form.
func sameFieldName(a, b string) bool {
	dropSpacing := func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return r
	}
	return strings.EqualFold(strings.Map(dropSpacing, a), strings.Map(dropSpacing, b))
}

// fieldsWithRole returns the indexes of the names that have a role. A field called exactly "word"
// or "definition" wins over any others.
func fieldsWithRole(names []string, role fieldRole) (found []int) {
	for i, name := range names {
		if role == wordField && strings.EqualFold(name, "word") ||
			role == definitionField && strings.EqualFold(name, "definition") {
			return []int{i}
		}
		if roleOfField(name) == role {
			found = append(found, i)
		}
	}
	return found
}

// maxListed is how many names a message may list.
const maxListed = 12

// excerpts returns the first few names, each short enough for a message.
func excerpts(names []string) (short []string) {
	for _, name := range names[:min(len(names), maxListed)] {
		short = append(short, text.Excerpt(name))
	}
	return short
}

// fieldNames lists names for a message, in quotes.
func fieldNames(names []string) string {
	list := strings.Join(excerpts(names), ", ")
	if len(names) > maxListed {
		list += ", …"
	}
	return strconv.Quote(list)
}
