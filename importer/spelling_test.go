package importer

import (
	"strings"
	"testing"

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
	{Map: "de,ca,%=,b=", FoldAccents: true},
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
		{Spelling{}, "tĳd ﬁn ǆem cœur", "TIJD FIN DŽEM CŒUR"},
		{Spelling{KeepLigatures: true}, "tĳd ﬁn", "TĲD FIN"},
		{Spelling{Map: "de", FoldAccents: true}, "bär O\u0308L café", "BAER OEL CAFE"},
		{Spelling{Map: "fr, nl", KeepLigatures: true}, "Œuf ex æquo ĳs", "OEUF EX AEQUO IJS"},
		{Spelling{Map: "ca"}, "col·legi aŀlot", "COLLEGI ALLOT"},
		{Spelling{Map: "he"}, "שלום", "שלומ"},
		{Spelling{Map: "fa"}, "می\u200cروم", "میروم"},
		{Spelling{Map: "Ё=е, ß=sz"}, "ёж Ёж maß MAẞ", "ЕЖ ЕЖ MASZ MASZ"},
		{Spelling{Map: ",=,==, =,U+00AD="}, "a,b=c d\u00ade", "ABCDE"},
		{Spelling{Language: "tr", Map: "i=Y"}, "iİıI", "YYII"},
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

func TestBadMaps(t *testing.T) {
	for items, want := range map[string]string{
		"german":    `the map has "german"`,
		"ae=Ä":      `the map has "ae=Ä"`,
		"ä=1":       "only a few letters",
		"de,Ä=A":    "in two ways",
		"a=b,b=a":   "both writes",
		"U+110000=": "no character",
	} {
		if _, err := (Spelling{Map: items}).Resolve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", items, err, want)
		}
	}
}

func TestNotesNameTheMapThatHelps(t *testing.T) {
	many := strings.Repeat("cat\n", 200)
	for _, c := range []struct{ text, with, want string }{
		{"œuf\ncat\n", "", "Map [fr]"},
		{"œuf\ncat\n", "de", "Map [de,fr]"},
		{"œuf\ncat\n", "fr", ""},
		{many + strings.Repeat("می\u200cروم\n", 5), "", "Map [fa]"},
		{many + strings.Repeat("a\u00adb\n", 5), "", "Map [U+00AD=]"},
		{many + "it's\n", "", ""},
		{many + strings.Repeat("a1\n", 50), "", ""},
	} {
		list, err := readText(t, "list", c.text, ListOptions{Spelling: Spelling{Map: c.with}})
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for _, note := range list.Notes {
			_, got, _ = strings.Cut(DescribeError(note), "; ")
		}
		if got != c.want {
			t.Errorf("%q: got the notes %q with %q, want %q", c.text, list.Notes, got, c.want)
		}
	}
}

func TestListsInAnyScript(t *testing.T) {
	list, err := readText(t, "list", "iki\nżółw\nёж\nねこ\n고양이\nबिल्ली\n\u0301a\n", ListOptions{Spelling: Spelling{Language: "tr", Legacy: true}, MaxLength: 3})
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
