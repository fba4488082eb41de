package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// Spelling is how text becomes the letters of a word, with what else a game takes from its
// language. It belongs to a dictionary version, and boards and queries go through it too. Usually
// only Language is set, and [Spelling.Resolve] fills in the rest.
//
// The zero value upper-cases, takes the accents off Greek, expands typographic ligatures such as ĳ
// and ﬁ, treats the apostrophes ', ’ and ʼ alike, and puts text in NFC.
//
// Text that has been spelled is changed neither by spelling it again nor by [strings.ToUpper].
type Spelling struct {
	// Language is a BCP 47 tag. One of [Languages] chooses the whole spelling, and any other only
	// the capitals. "none" is no language, whatever an affix file or a default spelling names.
	Language string `json:"lang,omitempty"`
	// FoldAccents makes tué and tue one word. It folds the letters of the Alphabet too.
	FoldAccents bool `json:"fold_accents,omitempty"`
	// KeepLetters are letters that are never folded, such as "Ñ".
	KeepLetters string `json:"keep_letters,omitempty"`
	// Map replaces or drops characters, in either case, before anything else: "ä=AE,œ=OE,%=".
	// A character may be written as U+200C. An item may also name a set: de (ä, ö, ü), fr (œ, æ),
	// nl (ĳ), ca (the middle dot), he (final forms), fa (the zero-width non-joiner), ja (kana as
	// large hiragana) or ko (syllables as jamo).
	Map string `json:"map,omitempty"`
	// KeepLigatures leaves ĳ, ǆ and the like as single letters. The versions in a database of
	// format 1 were spelled that way, and their history depends on it.
	KeepLigatures bool `json:"keep_ligatures,omitempty"`
	// KeepAccents folds nothing, so that the Alphabet's letters may have any accents.
	KeepAccents bool `json:"keep_accents,omitempty"`
	// Digraphs are the letters of several characters, such as "CH,LL". They replace the language's
	// own, which "none" turns off.
	Digraphs solver.Digraphs `json:"digraphs,omitempty"`

	// Alphabet holds the capitals that words are made of. Another letter folds to its base letter,
	// and an entry is rejected if that is not in it either. With none, every letter is allowed.
	Alphabet string `json:"alphabet,omitempty"`
	// Conversions are like Map, but come from the language or from a Hunspell affix file. Map wins
	// over them.
	Conversions string `json:"conversions,omitempty"`
	// Values and TileCounts describe the language's Scrabble tiles, as in "A:1,B:3" and "A:9,B:2".
	Values     string `json:"values,omitempty"`
	TileCounts string `json:"tile_counts,omitempty"`
	// PlainQ is true if a bare Q is the letter Q, also under a preset that plays it as QU.
	PlainQ bool `json:"plain_q,omitempty"`
	// Dice names the language's dice in package generate, if it has any.
	Dice string `json:"dice,omitempty"`

	// Resolved is true once the fields have been filled in from the Language. From then on they
	// alone count, so a stored spelling stays as it is when a language's file is corrected.
	Resolved bool `json:"resolved,omitempty"`
	// Legacy is true for the versions that formats 1 and 2 stored. Their Language sets only the
	// capitals, Greek keeps its accents, the apostrophes differ, and a word may mix scripts.
	Legacy bool `json:"legacy,omitempty"`
}

// Resolve returns the spelling with everything that its Language implies filled in, or an error if
// the settings make no sense. Every function that takes a Spelling resolves it, so call this only
// to check a spelling or to look at it.
func (s Spelling) Resolve() (Spelling, error) {
	resolved, _, err := s.compile()
	return resolved, err
}

// Spell returns text as the letters of a word. What is not a letter stays as it is unless Map names
// it, so patterns can go through it too.
func (s Spelling) Spell(text string) (string, error) {
	c, err := s.borrow()
	if err != nil {
		return "", err
	}
	defer compiledSpellings.Put(c)
	return c.speller.Spell(text), nil
}

// Board returns the board with each tile spelled this way, and the same bonuses.
func (s Spelling) Board(b solver.Board) (solver.Board, error) {
	c, err := s.borrow()
	if err != nil {
		return solver.Board{}, err
	}
	defer compiledSpellings.Put(c)
	tiles := slices.Collect(b.Tiles())
	for i, tile := range tiles {
		if tile == solver.Hole || tile == solver.Wildcard {
			continue
		}
		tiles[i] = c.speller.Spell(tile)
		if tiles[i] == "" {
			return solver.Board{}, fmt.Errorf("the map drops the tile %s", text.Quote(tile))
		}
	}
	spelled, err := solver.NewBoard(b.Cols(), tiles)
	if err != nil {
		return solver.Board{}, err
	}
	return spelled.WithBonuses(b.Bonuses())
}

// withDefault returns the default in place of the zero spelling. Any other spelling that names no
// language takes only the default's language, unless it is already complete.
func (s Spelling) withDefault(byDefault Spelling) Spelling {
	if s == (Spelling{}) {
		return byDefault
	}
	if !s.Resolved && !s.Legacy {
		s.Language = cmp.Or(s.Language, byDefault.Language)
	}
	return s
}

// withConversions adds those of an affix file's input conversions that turn one letter into others.
// A spelling that is already resolved stays as it is.
func (s Spelling) withConversions(pairs [][2]string) Spelling {
	// The spelling may have come from an earlier import of the same affix file.
	if own := spelling.MapOfLetters(pairs); !s.Resolved && !s.Legacy && own != s.Conversions {
		s.Conversions = joinMaps(s.Conversions, own)
	}
	return s
}

func joinMaps(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "," + second
}

func (s Spelling) speller() (*spelling.Speller, error) {
	_, speller, err := s.compile()
	return speller, err
}

// compile resolves the spelling, and returns it with a speller that applies it.
func (s Spelling) compile() (Spelling, *spelling.Speller, error) {
	s, err := s.withLanguage()
	if err != nil {
		return s, nil, publicCause(err)
	}
	speller, err := spelling.New(spelling.Options{
		Language: s.Language, FoldAccents: s.FoldAccents, KeepAccents: s.KeepAccents,
		KeepLetters: s.KeepLetters, Map: s.Map, Conversions: s.Conversions, Alphabet: s.Alphabet,
		Digraphs: string(s.Digraphs), KeepLigatures: s.KeepLigatures, Legacy: s.Legacy,
	})
	if err != nil {
		return s, nil, publicCause(err)
	}
	s.Digraphs = speller.Digraphs()
	return s, speller, nil
}

// withLanguage fills in the fields that are not set from the language's file.
func (s Spelling) withLanguage() (Spelling, error) {
	if s.Language == "none" {
		s.Language = ""
	}
	if s.Language == "" || s.Resolved || s.Legacy {
		return s, nil
	}
	tag, err := spelling.ParseLanguage(strings.TrimSpace(s.Language))
	if err != nil {
		return s, err
	}
	own := languageSpelling(tag)
	s.Language, s.Resolved = own.Language, true
	s.Digraphs = cmp.Or(s.Digraphs, own.Digraphs)
	s.Alphabet = cmp.Or(s.Alphabet, own.Alphabet)
	s.Conversions = joinMaps(own.Conversions, s.Conversions)
	s.Values = cmp.Or(s.Values, own.Values)
	s.TileCounts = cmp.Or(s.TileCounts, own.TileCounts)
	s.PlainQ = s.PlainQ || own.PlainQ
	s.Dice = cmp.Or(s.Dice, own.Dice)
	return s, nil
}

// compiledSpellings holds spellers between calls. Callers spell word after word with one Spelling,
// and making its speller costs far more than spelling a word.
var compiledSpellings sync.Pool

type compiledSpelling struct {
	spelling Spelling
	speller  *spelling.Speller
}

// borrow returns a speller that is the caller's alone until it is put back in compiledSpellings.
func (s Spelling) borrow() (*compiledSpelling, error) {
	if c, ok := compiledSpellings.Get().(*compiledSpelling); ok && c.spelling == s {
		return c, nil
	}
	speller, err := s.speller()
	return &compiledSpelling{s, speller}, err
}
