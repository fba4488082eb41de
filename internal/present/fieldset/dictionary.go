package fieldset

import (
	"slices"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
)

// Dictionary returns the fields of a dictionary version.
func Dictionary() field.Set[db.Dictionary] {
	return field.Set[db.Dictionary]{
		field.Text("dictionary", func(d *db.Dictionary) string { return d.Label }),
		field.OptionalText("name", func(d *db.Dictionary) string { return d.Name }),
		field.Time("created_at", func(d *db.Dictionary) time.Time { return d.CreatedAt }),
		field.Int("word_count", func(d *db.Dictionary) int { return d.WordCount }),
		field.Text("source", func(d *db.Dictionary) string { return d.Source }),
		field.Text("hash", func(d *db.Dictionary) string { return d.Hash }),
		field.OptionalText("parent", func(d *db.Dictionary) string { return d.Parent }),
		field.OptionalText("note", func(d *db.Dictionary) string { return d.Note }),
	}
}

// Entry returns the fields of a word in a dictionary.
func Entry() field.Set[importer.Entry] {
	word := field.Text("word", func(e *importer.Entry) string { return e.Word })
	return slices.Insert(entryDetails(), 0, word)
}

func entryDetails() field.Set[importer.Entry] {
	return field.Set[importer.Entry]{
		field.OptionalText("original", func(e *importer.Entry) string { return e.Original }),
		field.OptionalText("definition", func(e *importer.Entry) string { return e.Definition }),
		field.Custom("frequency", appendFrequency).Like(0.0).
			When(func(e *importer.Entry) bool { return e.Frequency.Known() }),
	}
}

func appendFrequency(line []byte, e *importer.Entry) []byte {
	return append(line, e.Frequency.String()...)
}

// WordStatus returns the fields of what one version says of a word.
func WordStatus() field.Set[db.WordStatus] {
	fields := field.Set[db.WordStatus]{
		field.Text("word", func(w *db.WordStatus) string { return w.Word }),
		field.Text("dictionary", func(w *db.WordStatus) string { return w.Dictionary.Label }),
		field.Bool("present", func(w *db.WordStatus) bool { return w.Present }),
		field.OptionalText("change", changeOf),
	}
	entry := func(w *db.WordStatus) *importer.Entry { return &w.Entry }
	return append(fields, field.Embed(entryDetails(), entry)...)
}

func changeOf(w *db.WordStatus) string {
	switch {
	case !w.Changed:
		return ""
	case w.Present:
		return "added"
	}
	return "removed"
}
