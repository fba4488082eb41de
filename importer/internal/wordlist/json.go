package wordlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// readJSON reads the words of a JSON document, or of JSON Lines.
func (f *file) readJSON() error {
	lines, asked, sink := f.lines, f.asked, f.sink
	sample, more := sampleJSON(lines.preview())
	if isDocument(sample) {
		return f.readDocument()
	}
	shape := jsonShape{form: jsonLines}
	if !isJSONItem(sample, asked.Word, more) {
		var err error
		shape, err = findJSONShape(sample, asked.Word)
		if err != nil {
			return text.At(0, err)
		}
	}
	for _, key := range shape.path {
		sample = sample.members[slices.Index(sample.keys(), key)]
		if sameFieldName(key, asked.Word) { // it named the list, not a field of its records
			asked.Word = ""
		}
	}
	if asked.Word != "" && shape.form == jsonKeys {
		err := fmt.Errorf("%w: %s; the keys of this object are its words", ErrNoColumn,
			text.Quote(asked.Word))
		return text.At(0, text.WithOption(err, wordPart.option))
	}
	r := jsonReader{
		jsonScanner: newJSONScanner(lines), sink: sink, form: shape.form, asked: asked,
		frequencies: frequencyReader{sink: sink}, roles: map[string]fieldRole{},
		counters: counterPositions(sample),
	}
	if err := r.readDocuments(shape.path); err != nil {
		return err
	}
	return r.reportColumns()
}

// isJSONItem reports whether a file's first value is one entry, and not a list of them.
func isJSONItem(first jsonValue, column string, more bool) bool {
	switch first.kind {
	case jsonArray:
		return more && len(first.members) <= 4
	case jsonObject:
		hasWord := slices.ContainsFunc(first.membersOf(jsonString), func(field jsonValue) bool {
			return isWordField(field.key) && !text.HasSpace(field.text) ||
				column != "" && sameFieldName(field.key, column)
		})
		return len(first.members) <= maxWrapperKeys && hasWord ||
			more && (hasWord || knownFields(first.keys()) > 0)
	}
	return true
}

// A jsonReader takes the entries out of JSON of a known shape.
type jsonReader struct {
	*jsonScanner
	sink          Sink
	form          jsonForm
	asked, chosen Columns
	frequencies   frequencyReader
	roles         map[string]fieldRole
	counters      []int // the positions that have ranks or identifiers
	notedSkip     bool  // whether there has been a note on a list or a counter that is not read
}

// readDocuments reads the list at the same path in each value of the file.
func (r *jsonReader) readDocuments(path []string) error {
	for {
		end, err := r.atEnd()
		if end {
			return err
		}
		document, err := r.next()
		if err != nil {
			return err
		}
		if err := r.readAt(document, path); err != nil {
			return err
		}
	}
}

// reportColumns tells the sink which keys were used, or fails if one that was asked for never came.
func (r *jsonReader) reportColumns() error {
	missing := func(p part, asked string) error {
		err := fmt.Errorf("%w: no record has %s", ErrNoColumn, text.Quote(asked))
		return text.At(0, text.WithOption(err, p.option))
	}
	switch {
	case namesColumn(r.asked.Frequency) && r.chosen.Frequency == "":
		return missing(frequencyPart, r.asked.Frequency)
	case namesColumn(r.asked.Definition) && r.chosen.Definition == "":
		return missing(definitionPart, r.asked.Definition)
	case r.chosen.Word != "":
		r.sink.Chose(r.chosen)
	}
	return nil
}

// readAt follows a path of keys from a value, and reads the list at its end.
func (r *jsonReader) readAt(value jsonValue, path []string) error {
	switch {
	case len(path) > 0:
		return r.eachMember(value, func(member jsonValue) error {
			if member.key == path[0] {
				return r.readAt(member, path[1:])
			}
			if member.kind == jsonArray && !r.notedSkip {
				r.notedSkip = true
				other := text.Excerpt(member.key)
				fact := fmt.Errorf("read %s and passed over %q", text.Quote(path[0]), other)
				r.sink.Note(member.line, text.WithOption(fact, wordPart.option, other))
			}
			return r.skip(member)
		})
	case r.form == jsonLines || !value.isContainer():
		return r.readEntry(value)
	case r.form == jsonGroups:
		return r.eachMember(value, func(group jsonValue) error {
			if group.kind != jsonArray {
				return r.readEntry(group)
			}
			return r.eachMember(group, r.readEntry)
		})
	}
	return r.eachMember(value, r.readEntry)
}

func (r *jsonReader) readEntry(value jsonValue) error {
	if value.isContainer() {
		if err := r.complete(&value); err != nil {
			return err
		}
	}
	r.entrySize = 0
	entry := Entry{Line: value.line}
	switch {
	case r.form == jsonKeys:
		entry.Text = text.Trim(value.key)
		if err := r.readValueOfKey(&entry, value); err != nil {
			return err
		}
	case value.isContainer():
		return r.readRecord(value)
	default:
		entry.Text = text.Trim(value.text)
	}
	return r.sink.Add(entry)
}

// readValueOfKey takes the details of an entry from what follows its word in an object.
func (r *jsonReader) readValueOfKey(entry *Entry, value jsonValue) error {
	if value.isContainer() {
		return r.readDetails(entry, value, -1)
	}
	if value.kind == jsonNumber && r.asked.Frequency == "" && len(r.counters) > 0 && !r.notedSkip {
		r.notedSkip = true
		fact := errors.New("the numbers only count upward or rank, so they are not frequencies")
		r.sink.Note(0, text.WithOption(fact, frequencyPart.option, "1"))
	}
	value.key = "" // which is the word, and no name of a field
	return r.readDetails(entry, jsonValue{kind: jsonArray, members: []jsonValue{value}}, -1)
}

// A jsonShape says where a JSON document keeps its words.
type jsonShape struct {
	path []string // the keys that lead to the list
	form jsonForm
}

type jsonForm int

const (
	jsonItems  jsonForm = iota // ["cat", ["dog", 7], {"word": "hen"}]
	jsonKeys                   // {"cat": 1, "dog": "a pet", "hen": {"count": 7}}
	jsonGroups                 // {"c": ["cat", "cow"], "d": ["dog"]}
	jsonLines                  // an item a line, with nothing around them
)

// looksLikeJSON tells JSON from a list that only begins with a bracket, such as "[Animals]".
func (f *file) looksLikeJSON() bool {
	preview := f.lines.preview()
	first := preview.preview()
	if !first.scan() || first.line.text[0] != '[' && first.line.text[0] != '{' {
		return false
	}
	if strings.HasPrefix(f.extension, ".json") || len(first.line.text) == 1 {
		return true
	}
	document, _ := sampleJSON(preview)
	return len(document.members) > 0 || first.line.text == "[]" || first.line.text == "{}"
}

// sampleJSON returns as much of the first value as the preview holds, and whether another follows.
func sampleJSON(preview *scanner) (document jsonValue, more bool) {
	values := newJSONScanner(preview)
	document, err := values.next()
	if err == nil {
		err = values.complete(&document)
	}
	return document, err == nil && values.decoder.More()
}

// findJSONShape looks for the list in the sample of a value.
func findJSONShape(value jsonValue, column string) (jsonShape, error) {
	arrays := value.membersOf(jsonArray)
	if value.kind != jsonObject {
		// A short array is a word with its details, and a long one a group of words.
		isLong := func(array jsonValue) bool { return len(array.members) > 4 }
		if slices.ContainsFunc(arrays, isLong) {
			return jsonShape{form: jsonGroups}, nil
		}
		return jsonShape{form: jsonItems}, nil
	}
	keys := value.keys()
	isIndex := func(key string) bool {
		return text.IsDigits(key) || utf8.RuneCountInString(key) == 1
	}
	switch {
	case len(arrays) > 1 && shareOf(keys, isIndex) == 1 && !value.hasMember(column):
		return jsonShape{form: jsonGroups}, nil
	case shareOf(keys, text.IsDigits) == 1 && len(arrays) == 0:
		return jsonShape{form: jsonItems}, nil
	}
	if list, found := wrappedList(value, column); found {
		shape, err := findJSONShape(list, column)
		shape.path = append([]string{list.key}, shape.path...)
		return shape, err
	}
	if len(arrays) > 1 && len(keys) <= maxWrapperKeys &&
		shareOf(stringsIn(arrays), text.HasSpace) < 0.5 {
		err := fmt.Errorf("%w: more than one of %s has words", ErrAmbiguous, fieldNames(keys))
		choices := excerpts(jsonValue{members: arrays}.keys())
		return jsonShape{}, text.WithOption(err, wordPart.option, choices...)
	}
	return jsonShape{form: jsonKeys}, nil
}

// maxWrapperKeys is how many keys an object may have and still be a wrapper, not a list of words.
const maxWrapperKeys = 12

// wrappedList returns the member that holds the list, if the others only describe it.
func wrappedList(object jsonValue, column string) (jsonValue, bool) {
	arrays, objects := object.membersOf(jsonArray), object.membersOf(jsonObject)
	isRecord := func(v jsonValue) bool {
		return len(v.members) <= maxWrapperKeys && knownFields(v.keys()) > 0
	}
	containers := slices.Concat(arrays, objects)
	for _, member := range containers {
		if column != "" && sameFieldName(member.key, column) {
			return member, true
		}
	}
	if len(object.members) > maxWrapperKeys {
		return jsonValue{}, false
	}
	for _, member := range containers {
		switch strings.ToLower(member.key) {
		case "words", "wordlist", "word_list", "entries", "dictionary", "data", "items", "list":
			if member.kind == jsonArray || len(containers) == 1 || !isRecord(member) {
				return member, true
			}
		}
	}
	switch {
	case len(arrays) == 1:
		return arrays[0], true
	case len(containers) == 1 && !isRecord(objects[0]):
		return objects[0], true
	}
	return jsonValue{}, false
}

func (v jsonValue) hasMember(key string) bool {
	hasKey := func(member jsonValue) bool { return sameFieldName(member.key, key) }
	return key != "" && slices.ContainsFunc(v.members, hasKey)
}

func stringsIn(containers []jsonValue) (texts []string) {
	for _, container := range containers {
		for _, member := range container.membersOf(jsonString) {
			texts = append(texts, member.text)
		}
	}
	return texts
}
