package spelling

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

var testOptions = []Options{
	{},
	{KeepLigatures: true},
	{FoldAccents: true},
	{FoldAccents: true, KeepLetters: "ñÂØй"},
	{Language: "tr"},
	{Language: "tr", FoldAccents: true},
	{Language: "el"},
	{Language: "lt"},
	{Map: "de,fr,he,j=I", FoldAccents: true},
	{Language: "el", Legacy: true},
	{Language: "tr", Alphabet: "ABCÇGĞHIİ", Digraphs: "ch,c'h", Conversions: "fr,ş=ș"},
	{Alphabet: "AĂÂĐ", KeepAccents: true, Conversions: "ko"},
	{Alphabet: "あかがつ", Conversions: "ja,he"},
}

// spellingFault returns what is wrong with the spelling of text, if anything.
func spellingFault(sp *Speller, text string) string {
	switch spelled := sp.Spell(text); {
	case spelled != sp.joinApostrophes(sp.spellInContext(text)):
		return "the fast path differs"
	case sp.Spell(spelled) != spelled:
		return "a second spelling changes it"
	case strings.ToUpper(spelled) != spelled || !norm.NFC.IsNormalString(spelled):
		return "it is not in upper case and NFC"
	case strings.HasPrefix(strings.Replace(text, "ﾟ", "ﾞ", 1), "ﾞ"): // half-width marks, which Unicode calls letters
	case solver.IsWord(text) && !solver.IsWord(strings.ReplaceAll(spelled, "'", "ʼ")): // ʼ and ŉ have one
		return "it stops being a word"
	}
	return ""
}

func TestEveryLetterSpellsStably(t *testing.T) {
	for _, options := range testOptions {
		sp, err := New(options)
		if err != nil {
			t.Fatal(err)
		}
		for r := range rune(0x20000) {
			if !unicode.IsLetter(r) || unicode.In(r, unicode.Han, unicode.Hangul) && r%64 != 0 {
				continue
			}
			if fault := spellingFault(sp, string(r)); fault != "" {
				t.Errorf("%+v, %U: %s", options, r, fault)
			}
		}
	}
}

func TestWordsSpellStably(t *testing.T) {
	character := rapid.OneOf(
		rapid.RuneFrom([]rune("iIjnaäĳǆœßŉǰ\u0301\u0303\u0307\u0345ch'’·\u200c")),
		rapid.RuneFrom([]rune("カｶﾞっ\u3099사닭ㄳ\u1109\u1161\u11a8ךשָׁيۀ")),
		rapid.RuneFrom(nil, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Inherited))
	rapid.Check(t, func(t *rapid.T) {
		sp, err := New(rapid.SampledFrom(testOptions).Draw(t, "options"))
		if err != nil {
			t.Fatal(err)
		}
		if fault := spellingFault(sp, rapid.StringOfN(character, 1, 6, -1).Draw(t, "text")); fault != "" {
			t.Fatal(fault)
		}
	})
}
