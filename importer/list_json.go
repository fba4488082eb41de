package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readJSONList reads the words of a JSON document, or of JSON Lines.
func readJSONList(lines *listScanner, column string, sink entrySink) error {
	sample, more := sampleJSON(lines.preview())
	shape := jsonShape{form: jsonLines}
	if !isJSONItem(sample, column, more) {
		var err error
		if shape, err = findJSONShape(sample, column); err != nil {
			return &Error{Err: err}
		}
	}
	r := jsonReader{jsonScanner: newJSONScanner(lines), sink: sink, form: shape.form, frequencies: frequencyReader{sink: sink}}
	if !slices.ContainsFunc(shape.path, func(key string) bool { return sameFieldName(key, column) }) {
		r.column = column
	}
	if r.column != "" && r.form == jsonKeys {
		return &Error{Err: fmt.Errorf("%w: %q; the keys of this object are its words, so leave out --column", ErrNoColumn, excerpt(column))}
	}
	for {
		if end, err := r.atEnd(); end {
			return err
		}
		document, err := r.next()
		if err == nil {
			err = r.readAt(document, shape.path)
		}
		if err != nil {
			return err
		}
	}
}

// isJSONItem reports whether a file's first value is one entry, and not a list of them.
func isJSONItem(first jsonValue, column string, more bool) bool {
	switch first.kind {
	case jsonArray:
		return more && len(first.members) <= 4
	case jsonObject:
		hasWord := slices.ContainsFunc(first.membersOf(jsonString), func(field jsonValue) bool {
			return isWordField(field.key) && !hasSpace(field.text) || column != "" && sameFieldName(field.key, column)
		})
		return len(first.members) <= maxWrapperKeys && hasWord || more && (hasWord || knownFields(first.keys()) > 0)
	}
	return true
}

// A jsonReader takes the entries out of JSON of a known shape.
type jsonReader struct {
	*jsonScanner
	sink        entrySink
	form        jsonForm
	column      string // the field of a record, or place in a tuple, that has the word
	frequencies frequencyReader
	warned      bool // of a list that was passed over
	foundColumn bool
}

// readAt follows a path of keys from a value, and reads the list at its end.
func (r *jsonReader) readAt(value jsonValue, path []string) error {
	switch {
	case len(path) > 0:
		return r.eachMember(value, func(member jsonValue) error {
			if member.key == path[0] {
				return r.readAt(member, path[1:])
			}
			if member.kind == jsonArray && !r.warned {
				r.warned = true
				r.sink.warn(member.line, fmt.Sprintf("read %q and passed over %q: --column chooses", excerpt(path[0]), excerpt(member.key)))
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
	entry := rawEntry{line: value.line}
	switch {
	case r.form == jsonKeys:
		entry.text = trimPadding(value.key)
		r.describe(&entry, value)
	case value.isContainer():
		return r.readRecord(value)
	default:
		entry.text = trimPadding(value.text)
	}
	return r.sink.add(entry)
}

// readRecord reads {"word": "cat", "count": 7} or ["cat", 7].
func (r *jsonReader) readRecord(record jsonValue) error {
	texts := record.membersOf(jsonString)
	if record.kind == jsonArray && r.column == "" && len(texts) == len(record.members) && !slices.ContainsFunc(stringsIn([]jsonValue{record}), hasSpace) {
		for _, word := range texts { // with no number or definition among them, they are all words
			if err := r.readEntry(word); err != nil {
				return err
			}
		}
		return nil
	}
	at, err := r.findWord(record)
	if err != nil {
		return &Error{Place{Line: record.line}, err}
	}
	entry := rawEntry{line: record.line}
	if at >= 0 {
		entry.line, entry.text = record.members[at].line, trimPadding(record.members[at].text)
		record.members = slices.Delete(record.members, at, at+1)
	}
	r.describe(&entry, record)
	return r.sink.add(entry)
}

// findWord returns the index of the member of a record that is its word, or -1. Once a record has
// shown where the words are, a later one that lacks it is a reject, and no longer an error.
func (r *jsonReader) findWord(record jsonValue) (int, error) {
	at := slices.IndexFunc(record.members, func(field jsonValue) bool {
		if r.column != "" {
			return field.key == r.column || sameFieldName(field.key, r.column)
		}
		return isWordField(field.key)
	})
	if number, err := strconv.Atoi(r.column); at < 0 && err == nil && number <= len(record.members) {
		at = number - 1
	}
	if at >= 0 || r.foundColumn {
		r.foundColumn = true
		return at, nil
	}
	if r.column != "" {
		return -1, fmt.Errorf("%w: %q; give --column one of %q", ErrNoColumn, excerpt(r.column), fieldNames(record.keys()))
	}
	isCandidate := func(field jsonValue) bool { return field.kind == jsonString && roleOfField(field.key) == unknownField }
	at = slices.IndexFunc(record.members, isCandidate)
	if record.kind == jsonObject && at >= 0 && slices.ContainsFunc(record.members[at+1:], isCandidate) {
		return -1, fmt.Errorf("%w: more than one of %q could be the word; choose with --column",
			ErrAmbiguousLayout, fieldNames(record.keys()))
	}
	return at, nil
}

// describe takes an entry's frequency and definition from what stands beside its word.
func (r *jsonReader) describe(entry *rawEntry, details jsonValue) {
	switch details.kind {
	case jsonNumber:
		r.frequencies.set(entry, details.text)
	case jsonString:
		entry.definition = strings.TrimPrefix(entry.definition+"; "+trimPadding(details.text), "; ")
	case jsonArray:
		const maxSenses = 100
		for _, member := range details.members[:min(len(details.members), maxSenses)] {
			r.describe(entry, member)
		}
	case jsonObject:
		for _, field := range details.members {
			if role := roleOfField(field.key); role == frequencyField {
				r.frequencies.set(entry, trimPadding(field.text))
			} else if role == definitionField {
				r.describe(entry, field)
			}
		}
	}
}
