package importer

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

var testSpellings = []Spelling{
	{},
	{FoldAccents: true},
	{FoldAccents: true, KeepLetters: "ñÂØй"},
	{Language: "tr"},
	{Language: "tr", FoldAccents: true},
	{Language: "el"},
	{Language: "lt"},
}

func TestSpell(t *testing.T) {
	fold := Spelling{FoldAccents: true}
	keeping := func(letters string) Spelling { return Spelling{FoldAccents: true, KeepLetters: letters} }
	for _, c := range []struct {
		spelling   Spelling
		text, want string
	}{
		{Spelling{}, "straße STRAẞE", "STRASSE STRASSE"},
		{Spelling{}, "tue\u0301", "TUÉ"},
		{Spelling{}, "c?t*", "C?T*"},
		{Spelling{}, "żółć", "ŻÓŁĆ"},
		{Spelling{}, "ёжик", "ЁЖИК"},
		{Spelling{}, "\u1112\u1161\u11ab글", "한글"},
		{Spelling{}, "か\u3099く", "がく"},
		{Spelling{}, "ılık iki", "ILIK IKI"},
		{Spelling{Language: "tr"}, "ılık iki", "ILIK İKİ"},
		{Spelling{Language: "el"}, "οδός", "ΟΔΟΣ"},
		{fold, "tué tue\u0301", "TUE TUE"},
		{fold, "łódź søster đak ħobż", "LODZ SOSTER DAK HOBZ"},
		{fold, "がっこう हिन्दी 한글 ≠", "がっこう हिन्दी 한글 ≠"},
		{keeping("Ñ"), "añadió", "AÑADIO"},
		{keeping("n\u0303, ł"), "AÑO łódź", "AÑO ŁODZ"},
		{keeping("Й"), "ёлкой", "ЕЛКОЙ"},
		{keeping("â"), "ấy", "ÂY"},
		{Spelling{Language: "tr", FoldAccents: true, KeepLetters: "i"}, "içki", "İCKİ"},
	} {
		if got, err := c.spelling.Spell(c.text); got != c.want || err != nil {
			t.Errorf("%+v spells %q as %q (%v), want %q", c.spelling, c.text, got, err, c.want)
		}
	}
}

// spellingFault returns what is wrong with the spelling of text, if anything.
func spellingFault(sp *speller, text string) string {
	switch spelled := sp.spell(text); {
	case spelled != sp.spellInContext(text):
		return "the fast path differs"
	case sp.spell(spelled) != spelled:
		return "a second spelling changes it"
	case strings.ToUpper(spelled) != spelled || !norm.NFC.IsNormalString(spelled):
		return "it is not in upper case and NFC"
	case solver.IsWord(text) && !solver.IsWord(spelled):
		return "it stops being a word"
	}
	return ""
}

func TestEveryLetterSpellsStably(t *testing.T) {
	for _, spelling := range testSpellings {
		sp, err := spelling.speller()
		if err != nil {
			t.Fatal(err)
		}
		for r := range rune(0x20000) {
			if !unicode.IsLetter(r) || unicode.In(r, unicode.Han, unicode.Hangul) && r%64 != 0 {
				continue
			}
			if fault := spellingFault(sp, string(r)); fault != "" {
				t.Errorf("%+v, %U: %s", spelling, r, fault)
			}
		}
	}
}

func TestWordsSpellStably(t *testing.T) {
	character := rapid.OneOf(
		rapid.RuneFrom([]rune("iIjnaßŉǰ\u0301\u0303\u0307\u0345")),
		rapid.RuneFrom(nil, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Inherited))
	rapid.Check(t, func(t *rapid.T) {
		sp, err := rapid.SampledFrom(testSpellings).Draw(t, "spelling").speller()
		if err != nil {
			t.Fatal(err)
		}
		if fault := spellingFault(sp, rapid.StringOfN(character, 1, 6, -1).Draw(t, "text")); fault != "" {
			t.Fatal(fault)
		}
	})
}

func TestListsInAnyScript(t *testing.T) {
	list, err := readText(t, "list", "iki\nżółw\nёж\nねこ\n고양이\nबिल्ली\n\u0301a\n", ListOptions{Spelling: Spelling{Language: "tr"}, MaxLength: 3})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describeEntries(list), "İKİ|ЁЖ|बिल्ली|ねこ|고양이"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpellingABoard(t *testing.T) {
	board, err := solver.ParseBoard("Éß/Ñ?")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Spelling{FoldAccents: true, KeepLetters: "ñ"}.Board(board)
	if want := "E[SS]/Ñ?"; err != nil || got.String() != want {
		t.Errorf("got %v (%v), want %s", got, err, want)
	}
}
