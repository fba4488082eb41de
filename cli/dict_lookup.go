package cli

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/db"
)

type dictLookupCommand struct {
	Words []string `arg:"" name:"word" sep:"none" help:"The words to look up."`
	formatFlag
}

func (dictLookupCommand) Help() string {
	return `Shows a word's definition and frequency, and which versions have it, added it and removed it. An edit is compared with its parent, and an import with the version before it of the same name.

Examples:

	boggledb dict lookup qi zen`
}

func (c *dictLookupCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	var all []db.WordStatus
	for _, word := range c.Words {
		statuses, err := store.Lookup(ctx, word)
		if err != nil {
			return err
		}
		if all = append(all, statuses...); c.isText() {
			a.printStatuses(statuses)
		}
	}
	if c.isText() {
		return nil
	}
	return listAll(newListing(a, c.formatFlag, statusFields(), nil), all)
}

func changeOf(l *db.WordStatus) string {
	switch {
	case !l.Changed:
		return ""
	case l.Present:
		return "added"
	}
	return "removed"
}

func statusFields() []field[db.WordStatus] {
	return []field[db.WordStatus]{
		{"word", func(l *db.WordStatus) value { return text(l.Word) }},
		{"dictionary", func(l *db.WordStatus) value { return text(l.Dictionary.Label) }},
		{"present", func(l *db.WordStatus) value { return boolean(l.Present) }},
		{"change", func(l *db.WordStatus) value { return optional(changeOf(l)) }},
		{"original", func(l *db.WordStatus) value { return optional(l.Original) }},
		{"definition", func(l *db.WordStatus) value { return optional(l.Definition) }},
		{"frequency", func(l *db.WordStatus) value { return integer(l.Frequency).when(l.HasFrequency) }},
	}
}

// printStatuses sums up one word, with the newest definition and frequency that any version gives.
func (a *app) printStatuses(statuses []db.WordStatus) {
	newest := statuses[len(statuses)-1].Entry
	labels := func(chosen func(*db.WordStatus) bool) (labels []string) {
		for _, l := range statuses {
			if chosen(&l) {
				labels = append(labels, l.Dictionary.Label)
			}
		}
		return labels
	}
	for _, l := range slices.Backward(statuses) {
		if newest.Original == "" {
			newest.Original = l.Original
		}
		if newest.Definition == "" {
			newest.Definition = l.Definition
		}
		if !newest.HasFrequency {
			newest.Frequency, newest.HasFrequency = l.Frequency, l.HasFrequency
		}
	}
	a.print("%s", newest.Word)
	a.printFact("  Spelled", optional(newest.Original).when(newest.Original != newest.Word))
	a.printFact("  Definition", optional(newest.Definition))
	a.printFact("  Frequency", integer(newest.Frequency).when(newest.HasFrequency))
	having := labels(func(l *db.WordStatus) bool { return l.Present })
	if len(having) == 0 {
		having = []string{"no dictionary"}
	}
	a.printWrapped("  In          ", having)
	a.printFact("  Added in", wordList(labels(func(l *db.WordStatus) bool { return changeOf(l) == "added" })))
	a.printFact("  Removed in", wordList(labels(func(l *db.WordStatus) bool { return changeOf(l) == "removed" })))
}
