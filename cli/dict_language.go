package cli

// This file tells when two word lists do not suit each other, by language or by spelling.

import (
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

// offensiveName names the built-in list of offensive words, unless the user has one of that name.
const offensiveName = "offensive"

// noteIfNotEnglish says that the built-in offensive words are English, if the dictionary does not
// seem to be. The flag is the one that takes a list of the user's own.
func (a *app) noteIfNotEnglish(d db.Dictionary, contains func(string) bool, flag string) error {
	if !d.Numbered() {
		return nil
	}
	english, err := importer.Builtin("english")
	if err != nil {
		return err
	}
	shared := 0
	for i := range english.Len() {
		if contains(english.Word(i)) {
			shared++
		}
	}
	// Of two English lists, the larger has most of the smaller.
	if 2*shared < min(d.WordCount, english.Len()) {
		a.note("Note: the built-in offensive words are English, and %s does not look English. "+
			"For its language, give %s a list of your own.", title(d), flag)
	}
	return nil
}

// sameSpelling reports whether two versions were imported with the same spelling flags. It leaves
// aside what only tells in which format each was stored.
func sameSpelling(first, second db.Dictionary) bool {
	a, b := first.Options.Spelling, second.Options.Spelling
	a.KeepLigatures, a.Legacy, a.Resolved = b.KeepLigatures, b.Legacy, b.Resolved
	return a == b
}
