package fieldset

import (
	"cmp"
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
		field.Text("content_hash", func(d *db.Dictionary) string { return d.ContentHash }),
		field.Text("kind", func(d *db.Dictionary) string { return d.Kind }),
		field.OptionalText("author", func(d *db.Dictionary) string { return d.Author }),
		field.Words("parents", func(d *db.Dictionary) []string { return d.Parents }),
		field.Words("tags", func(d *db.Dictionary) []string { return d.Tags }),
		field.Bool("head", func(d *db.Dictionary) bool { return d.Head }),
	}
}

// LogEntry returns the fields of a version, and how many words it changed.
func LogEntry() field.Set[db.Edited] {
	return append(field.Embed(Dictionary(), func(e *db.Edited) *db.Dictionary { return &e.Dictionary }),
		field.Int("added", func(e *db.Edited) int { return len(e.Added) }),
		field.Int("removed", func(e *db.Edited) int { return len(e.Removed) }),
		field.Int("corrected", func(e *db.Edited) int { return len(e.Corrected) }),
	)
}

// WordChange returns the fields of a word in a diff, which [importer.ReadDiff] reads back.
func WordChange(details bool) field.Set[importer.Change] {
	fields := field.Set[importer.Change]{
		field.Text("word", func(c *importer.Change) string { return c.Word }),
		field.Text("change", func(c *importer.Change) string {
			return changeName(c.Old != nil, c.New != nil)
		}),
	}
	if !details {
		return fields
	}
	none := &importer.Entry{}
	before := field.Embed(entryDetails(), func(c *importer.Change) *importer.Entry {
		return cmp.Or(c.Old, none)
	})
	after := field.Embed(entryDetails(), func(c *importer.Change) *importer.Entry {
		return cmp.Or(c.New, none)
	})
	for i := 1; i < len(before); i++ { // The first is the original, of which only the new matters.
		before[i].Name, after[i].Name = "old_"+before[i].Name, "new_"+after[i].Name
		fields = append(fields, before[i], after[i])
	}
	return append(fields, after[0])
}

func changeName(wasThere, isThere bool) string {
	switch {
	case !wasThere:
		return "added"
	case !isThere:
		return "removed"
	}
	return "corrected"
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
	return append(append(fields, field.Embed(entryDetails(), entry)...),
		field.OptionalText("list", func(w *db.WordStatus) string { return w.Dictionary.Name }),
		field.Time("created_at", func(w *db.WordStatus) time.Time { return w.Dictionary.CreatedAt }),
		field.OptionalText("author", func(w *db.WordStatus) string { return w.Dictionary.Author }),
		field.OptionalText("note", func(w *db.WordStatus) string { return w.Dictionary.Note }),
	)
}

func changeOf(w *db.WordStatus) string {
	if !w.Changed && !w.Corrected {
		return ""
	}
	return changeName(w.Present != w.Changed, w.Present)
}
