package web

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

// dictionaries answers GET /api/dictionaries with the rows of "dict list".
func (h *handler) dictionaries(ctx context.Context, _ struct{}) ([]byte, error) {
	all, err := h.store.Dictionaries(ctx)
	if err != nil {
		return nil, err
	}
	return dictionariesFields().AppendJSON(nil, &all), nil
}

func dictionariesFields() field.Set[[]db.Dictionary] {
	return listFields("dictionaries", fieldset.Dictionary())
}

type wordRequest struct {
	Word string `json:"-" path:"word" jsonschema:"The word as it was typed."`
}

// A lookup is what the versions say of one word, oldest first. There is always at least one.
type lookup []db.WordStatus

// word answers GET /api/words/{word} with the rows of "dict lookup", under a summary of them.
func (h *handler) word(ctx context.Context, request wordRequest) ([]byte, error) {
	statuses, err := h.store.Lookup(ctx, request.Word)
	if err != nil {
		return nil, err
	}
	return lookupFields().AppendJSON(nil, new(lookup(statuses))), nil
}

func lookupFields() field.Set[lookup] {
	return field.Set[lookup]{
		field.Text("word", func(l *lookup) string { return (*l)[len(*l)-1].Word }),
		field.OptionalText("definition", (*lookup).newestDefinition),
		field.Words("dictionaries", (*lookup).labelsThatHaveIt),
		field.Objects("versions", fieldset.WordStatus(), (*lookup).statuses),
	}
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
