package web

import (
	"net/http"
	"slices"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

// dictionaries answers GET /api/dictionaries with the rows of "dict list".
func (h *handler) dictionaries(r *http.Request) ([]byte, error) {
	all, err := h.store.Dictionaries(r.Context())
	if err != nil {
		return nil, err
	}
	return listOf("dictionaries", fieldset.Dictionary(), all), nil
}

// A lookup is what the versions say of one word, oldest first. There is always at least one.
type lookup []db.WordStatus

// word answers GET /api/words/{word} with the rows of "dict lookup", under a summary of them.
func (h *handler) word(r *http.Request) ([]byte, error) {
	statuses, err := h.store.Lookup(r.Context(), r.PathValue("word"))
	if err != nil {
		return nil, err
	}
	fields := field.Set[lookup]{
		field.Text("word", func(l *lookup) string { return (*l)[len(*l)-1].Word }),
		field.OptionalText("definition", (*lookup).newestDefinition),
		field.Words("dictionaries", (*lookup).labelsThatHaveIt),
		field.Objects("versions", fieldset.WordStatus(), (*lookup).statuses),
	}
	return fields.AppendJSON(nil, new(lookup(statuses))), nil
}

func (l *lookup) statuses() []db.WordStatus { return *l }

func (l *lookup) newestDefinition() string {
	for _, status := range slices.Backward(*l) {
		if status.Definition != "" {
			return status.Definition
		}
	}
	return ""
}

func (l *lookup) labelsThatHaveIt() (labels []string) {
	for _, status := range *l {
		if status.Present {
			labels = append(labels, status.Dictionary.Label)
		}
	}
	return labels
}

// listOf returns a JSON object whose one field is a list. Unlike a bare list, it can gain fields.
func listOf[T any](name string, fields field.Set[T], records []T) []byte {
	list := field.Set[[]T]{field.Objects(name, fields, func(records *[]T) []T { return *records })}
	return list.AppendJSON(nil, &records)
}
