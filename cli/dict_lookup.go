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
	var all []db.Listing
	for _, word := range c.Words {
		listings, err := store.Lookup(ctx, word)
		if err != nil {
			return err
		}
		if all = append(all, listings...); c.isText() {
			a.printListings(listings)
		}
	}
	if c.isText() {
		return nil
	}
	return listAll(newListing(a, c.formatFlag, listingFields(), nil), all)
}

func changeOf(l *db.Listing) string {
	switch {
	case !l.Changed:
		return ""
	case l.Present:
		return "added"
	}
	return "removed"
}

func listingFields() []field[db.Listing] {
	return []field[db.Listing]{
		{"word", func(l *db.Listing) value { return text(l.Word) }},
		{"dictionary", func(l *db.Listing) value { return text(l.Dictionary.Label) }},
		{"present", func(l *db.Listing) value { return boolean(l.Present) }},
		{"change", func(l *db.Listing) value { return optional(changeOf(l)) }},
		{"original", func(l *db.Listing) value { return optional(l.Original) }},
		{"definition", func(l *db.Listing) value { return optional(l.Definition) }},
		{"frequency", func(l *db.Listing) value { return integer(l.Frequency).when(l.HasFrequency) }},
	}
}

// printListings sums up one word, with the newest definition and frequency that any version gives.
func (a *app) printListings(listings []db.Listing) {
	newest := listings[len(listings)-1].Entry
	labels := func(chosen func(*db.Listing) bool) (labels []string) {
		for _, l := range listings {
			if chosen(&l) {
				labels = append(labels, l.Dictionary.Label)
			}
		}
		return labels
	}
	for _, l := range slices.Backward(listings) {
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
	having := labels(func(l *db.Listing) bool { return l.Present })
	if len(having) == 0 {
		having = []string{"no dictionary"}
	}
	a.printWrapped("  In          ", having)
	a.printFact("  Added in", wordList(labels(func(l *db.Listing) bool { return changeOf(l) == "added" })))
	a.printFact("  Removed in", wordList(labels(func(l *db.Listing) bool { return changeOf(l) == "removed" })))
}
