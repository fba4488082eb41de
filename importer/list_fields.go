package importer

import (
	"slices"
	"strings"
	"unicode"
)

// A fieldRole is what a column of a table, or a key of a JSON record, holds.
type fieldRole int

const (
	unknownField fieldRole = iota
	wordField
	frequencyField
	definitionField
	otherField // known to be none of those
)

// roleOfField judges a field by its name. In one such as "word_count", the last known part decides.
func roleOfField(name string) fieldRole {
	const maxParts = 3
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	isProse := len(parts) > 1 && slices.Contains([]string{"a", "an", "the", "to"}, parts[0])
	if len(parts) > maxParts || isProse {
		return unknownField
	}
	role := unknownField
	for _, part := range parts {
		switch part {
		case "word", "words", "headword", "wordform", "term", "lemma", "entry", "token", "spelling",
			"wort", "mot", "palabra", "parola", "palavra", "woord", "ord", "słowo", "слово":
			role = wordField
		case "frequency", "frequencies", "freq", "count", "counts", "occurrences", "freqcount", "wordcount",
			"häufigkeit", "anzahl", "fréquence", "frecuencia", "частота":
			role = frequencyField
		case "definition", "definitions", "def", "meaning", "meanings", "gloss", "description",
			"bedeutung", "définition", "definición":
			role = definitionField
		case "id", "index", "rank", "length", "len", "score", "points", "pos", "type", "category",
			"language", "lang", "notes", "source", "year", "level":
			role = otherField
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
	spacing := strings.NewReplacer(" ", "", "_", "", "-", "")
	return strings.EqualFold(spacing.Replace(a), spacing.Replace(b))
}

// fieldNames lists names for a message.
func fieldNames(names []string) string {
	return excerpt(strings.Join(names, ", "))
}
