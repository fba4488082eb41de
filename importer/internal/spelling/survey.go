package spelling

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// A Survey watches the entries of a list for signs that other options would suit it better.
type Survey struct {
	lower, capitalized int
	capitalExample     string
	titleCase          bool // whether a capitalized entry has small letters too

	oeOrAE    tally           // words with Œ or Æ
	hasOE     bool            // whether one has Œ, which only French has
	losses    map[rune]*tally // entries that only one kind of character keeps from being words
	respelled tally           // entries of an export whose original spells another word
	expanded  tally           // words of an export that had a typographic ligature
}

// A tally is a number of entries, and the first of them.
type tally struct {
	count   int
	example string
}

func (t *tally) add(written string) {
	if t.count == 0 {
		t.example = text.Excerpt(written)
	}
	t.count++
}

func (t *tally) String() string { return fmt.Sprintf("%d, such as %q", t.count, t.example) }

// Kept takes an entry that became a word.
func (s *Survey) Kept(written string, word []byte) {
	changed := written != string(word)
	if !text.IsCapitalized(written) {
		if changed { // which an entry in a script without case never is
			s.lower++
		}
		return
	}
	s.capitalized++
	if !s.titleCase && changed && text.HasSmallLetter(written) {
		s.capitalExample, s.titleCase = text.Excerpt(written), true
	} else if s.capitalExample == "" {
		s.capitalExample = text.Excerpt(written)
	}
}

// Spelled takes a word that has letters other than a to z.
func (s *Survey) Spelled(written string, word []byte) {
	hasOE := bytes.Contains(word, []byte("Œ"))
	if hasOE || bytes.Contains(word, []byte("Æ")) {
		s.oeOrAE.add(written)
		s.hasOE = s.hasOE || hasOE
	}
}

// Exported takes a word and its original as an export has them, and the word that they became.
func (s *Survey) Exported(speller *Speller, exported, original string, word []byte) {
	if speller.Spell(original) != string(word) {
		s.respelled.add(original)
	}
	if !speller.options.KeepLigatures && strings.ContainsFunc(exported, isLigature) {
		s.expanded.add(exported)
	}
}

// NotLetters takes an entry that was rejected for a character that is not a letter.
func (s *Survey) NotLetters(written, spelled string) {
	const maxCharacters = 1000
	culprit, hasLetter := rune(0), false
	for _, r := range spelled {
		switch {
		case unicode.IsLetter(r) || unicode.IsMark(r):
			hasLetter = true
		case unicode.IsDigit(r) || culprit != 0 && r != culprit:
			return
		default:
			culprit = r
		}
	}
	if s.losses == nil {
		s.losses = map[rune]*tally{}
	}
	if culprit == 0 || !hasLetter || len(s.losses) > maxCharacters {
		return
	}
	if s.losses[culprit] == nil {
		s.losses[culprit] = &tally{}
	}
	s.losses[culprit].add(written)
}

// Notes returns what the survey found among so many entries. Each names the option that helps.
func (s *Survey) Notes(speller *Speller, entries int) (notes []error) {
	// In a list in capitals with a few strays, skipping capitalized entries would leave nothing.
	if s.lower > 0 && s.capitalized > 0 && (s.titleCase || s.lower >= s.capitalized) {
		fact := fmt.Errorf(
			"the list mixes cases: its capitalised entries (%d, such as %q) were kept",
			s.capitalized, s.capitalExample)
		notes = append(notes, text.WithOption(fact, "SkipCapitalized"))
	}
	notes = append(notes, s.spellingNotes(speller)...)
	if losses := s.Losses(speller, entries); losses != nil {
		notes = append(notes, losses)
	}
	if s.respelled.count > 0 {
		fact := fmt.Errorf(
			"this export was spelled with other options, as originals (%s) do not give its words: "+
				"an export in JSON keeps its spelling",
			&s.respelled)
		notes = append(notes, fact)
	}
	if s.expanded.count > 0 {
		fact := fmt.Errorf("this export has words with ligatures (%s), which were expanded: "+
			"an export in JSON keeps them",
			&s.expanded)
		notes = append(notes, fact)
	}
	return notes
}

// spellingNotes returns the notes on options of the spelling that do less than they seem to, and on
// the letters that a language would settle.
func (s *Survey) spellingNotes(speller *Speller) (notes []error) {
	o := speller.options
	if o.Language != "" && o.Alphabet == "" && !o.Legacy {
		notes = append(notes, fmt.Errorf("the alphabet of %q is not known, so it sets only the capitals",
			o.Language))
	}
	if items := speller.unmatchedItems(); len(items) > 0 {
		notes = append(notes, fmt.Errorf("the map has %s, which matched nothing", strings.Join(items, ", ")))
	}
	const unplayable = "words with %s (%s) are found only on a board with that very tile"
	switch {
	case o.Alphabet != "" || speller.keep["Æ"] || speller.keep["Œ"]:
	case s.hasOE:
		fact := fmt.Errorf(unplayable, "Œ or Æ", &s.oeOrAE)
		notes = append(notes, text.WithOption(fact, "Map", speller.mapWith("fr")))
	case s.oeOrAE.count > 0 && o.Language == "":
		fact := fmt.Errorf(unplayable+", which Norwegian and Danish have, but French does not",
			"Æ", &s.oeOrAE)
		notes = append(notes, text.WithOption(fact, "Language", "nb", "da", "fr"))
	}
	return notes
}

// Losses returns a note on the characters that each cost the list many entries, or nil.
func (s *Survey) Losses(speller *Speller, entries int) error {
	const fewest, many, mostNamed = 2, 1000, 3
	characters := slices.Sorted(maps.Keys(s.losses))
	slices.SortStableFunc(characters, func(a, b rune) int {
		return s.losses[b].count - s.losses[a].count
	})
	var facts, items []string
	for _, r := range characters[:min(len(characters), mostNamed)] {
		// Many is one entry in fifty, or a thousand. In a list of a few lines, one entry is many.
		lost := s.losses[r]
		if r == plainApostrophe && speller.apostrophes != nil {
			continue // Dropping it would make CH of C'H.
		}
		if lost.count >= min(max(entries/50, fewest), many) || 5*lost.count >= entries {
			facts = append(facts, fmt.Sprintf("%q (%s)", string(r), lost))
			items = append(items, mapToDrop(r))
		}
	}
	if len(items) == 0 {
		return nil
	}
	fact := errors.New("entries were rejected only for " + strings.Join(facts, " or "))
	return text.WithOption(fact, "Map", speller.mapWith(items...))
}
