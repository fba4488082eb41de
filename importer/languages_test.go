package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/solver"
)

func TestEveryLanguageFileIsSound(t *testing.T) {
	const codes = "az br ca cs cy da de el en es eu fa fi fr he hr hu it ja ko nb nl nn pl pt ro ru sk sl sv tr uk vi"
	if got := strings.Join(slices.Sorted(maps.Keys(Languages())), " "); got != codes {
		t.Fatalf("got the languages %s", got)
	}
	for code, name := range Languages() {
		s, err := Spelling{Language: code}.Resolve()
		if err != nil || name == "" || s.Alphabet == "" {
			t.Fatalf("%s (%s): got %+v, %v", code, name, s, err)
		}
		if again, _ := s.Resolve(); again != s {
			t.Errorf("%s: resolving again gives %+v", code, again)
		}
		var copied Spelling
		if encoded, _ := json.Marshal(s); json.Unmarshal(encoded, &copied) != nil || copied != s {
			t.Errorf("%s: JSON gives back %+v", code, copied)
		}
		words := strings.Split(s.Alphabet, "")
		if list, err := NewList(code, s, words); err != nil || !slices.Equal(list.Words(), slices.Sorted(slices.Values(words))) {
			t.Errorf("%s: its alphabet is not spelled as it is (%v)", code, err)
		}
		if s.Values != "" {
			checkTiles(t, s)
		}
		content, _ := languageFiles.ReadFile("languages/" + code + ".txt")
		for _, facts := range strings.Split(string(content), "\n\n")[1:] {
			if !strings.HasPrefix(facts, "# Source: ") {
				t.Errorf("%s names no source for %q", code, facts)
			}
		}
	}
}

// checkTiles checks that a language's tiles are made of its letters, and that digraphs have values.
func checkTiles(t *testing.T, s Spelling) {
	values, err := solver.ParseLetterValues(s.Values)
	if err != nil {
		t.Fatalf("%s: %v", s.Language, err)
	}
	if list, err := NewList("tiles", s, slices.Collect(maps.Keys(values))); err != nil || list.Len() != len(values) {
		t.Errorf("%s: a tile is rejected, or two are spelled alike (%v)", s.Language, err)
	}
	for digraph := range strings.SplitSeq(string(s.Digraphs), ",") {
		hasTile := s.Language != "cy" || digraph != "PH"
		if digraph != "" && hasTile != (values[digraph] > 0) {
			t.Errorf("%s: the digraph %s has the value %d", s.Language, digraph, values[digraph])
		}
	}
	if s.TileCounts != "" && strings.Count(s.TileCounts, ":") != len(values) {
		t.Errorf("%s: some tiles have no count", s.Language)
	}
}

func TestLanguagesSpellTheirWords(t *testing.T) {
	lang := func(code string) Spelling { return Spelling{Language: code} }
	for _, c := range []struct {
		spelling      Spelling
		entries, want string // a rejected entry is wanted as the first word of its reason
	}{
		{lang("fr"), "été cœur Ça ñandú þorn мир", "ETE COEUR CA NANDU not not"},
		{lang("fr-CA"), "été", "ETE"},
		{lang("de"), "Bär Café Straße", "BÄR CAFE STRASSE"},
		{lang("es"), "añadió pingüino", "AÑADIO PINGUINO"},
		{lang("pl"), "żółw quiz", "ŻÓŁW QUIZ"},
		{lang("no"), "bær øre idé", "BÆR ØRE IDE"},
		{lang("tr_TR"), "kir kır millî kâğıt", "KİR KIR MİLLİ KAĞIT"},
		{lang("az"), "iki əl", "İKİ ƏL"},
		{lang("el"), "νερό λόγος προϊόν μαΐου cat", "ΝΕΡΟ ΛΟΓΟΣ ΠΡΟΙΟΝ ΜΑΙΟΥ not"},
		{lang("ru"), "ёж йод за́мок і", "ЁЖ ЙОД ЗАМОК not"},
		{lang("uk"), "м'яч ім’я пʼять їжак", "МЯЧ ІМЯ ПЯТЬ ЇЖАК"},
		{lang("vi"), "mắt mát việt đường", "MĂT MAT VIÊT ĐƯƠNG"},
		{lang("ca"), "col·la coŀla caça", "COLLA COLLA CAÇA"},
		{lang("br"), "c'hoar marc’h Cʼhwi chom d'ar", "CʼHOAR MARCʼH CʼHWI CHOM not"},
		{lang("hr"), "ǉubav ǆep", "LJUBAV DŽEP"},
		{lang("he"), "שָׁלוֹם", "שלומ"},
		{lang("fa"), "كتاب مي\u200cروم آب", "کتاب میروم اب"},
		{lang("ja"), "がっこう コーヒー ｶﾞｯｺｳ 学校", "がつこう こーひー がつこう not"},
		{lang("ko"), "사람 닭 과 \u1109\u1161", "ㅅㅏㄹㅏㅁ ㄷㅏㄹㄱ ㄱㅘ ㅅㅏ"},

		// Other codes, and other scripts, have only their capitals.
		{lang("is"), "þú", "ÞÚ"},
		{lang("az-Cyrl"), "ил", "ИЛ"},

		// The other options adjust a language.
		{Spelling{Language: "fr", KeepAccents: true}, "été cœur þorn", "ÉTÉ COEUR not"},
		{Spelling{Language: "el", KeepAccents: true}, "νερό", "ΝΕΡΌ"},
		{Spelling{Language: "fr", KeepLetters: "éœ"}, "été père cœur", "ÉTÉ PERE CŒUR"},
		{Spelling{Language: "fr", Map: "œ=E,þ=TH"}, "cœur þorn", "CEUR THORN"},
		{Spelling{Language: "ro", KeepLetters: "ĂȘȚ"}, "ţară țară", "ȚARĂ ȚARĂ"},
		{Spelling{Language: "de", Map: "de"}, "Bär", "BAER"},
		{Spelling{Language: "de", FoldAccents: true, KeepLetters: "ö"}, "Bär Öl", "BAR ÖL"},
		{Spelling{Language: "ja", FoldAccents: true}, "が", "が"},
		{Spelling{Language: "uk", Map: "'=ʼ"}, "м'яч ім’я пʼять", "МʼЯЧ ІМʼЯ ПʼЯТЬ"},

		// No language.
		{Spelling{}, "νερό ΐ tué", "ΝΕΡΟ Ι TUÉ"},
		{Spelling{}, "lіto zyma µm", "mixed ZYMA mixed"},
		{Spelling{Map: "і=i"}, "lіto", "LITO"},
		{Spelling{}, "м'яч ім’я пʼять", "not not not"},
		{Spelling{Map: "’="}, "м'яч ім’я пʼять", "МЯЧ ІМЯ ПЯТЬ"},
		{Spelling{Map: "U+0301=,U+0323="}, "mắt mát việt", "MĂT MAT VIÊT"},

		// What formats 1 and 2 stored.
		{Spelling{Legacy: true}, "νερό lіto пʼять м'яч", "ΝΕΡΌ LІTO ПʼЯТЬ not"},
		{Spelling{Legacy: true, Language: "fr"}, "été cœur", "ÉTÉ CŒUR"},
		{Spelling{Legacy: true, Language: "el"}, "νερό προϊόν", "ΝΕΡΟ ΠΡΟΙΟΝ"},
		{Spelling{Legacy: true, Map: "'=,U+0301="}, "м'яч ім’я пʼять mát", "МЯЧ not ПʼЯТЬ MÁT"},
	} {
		var got []string
		for entry := range strings.FieldsSeq(c.entries) {
			opts := ListOptions{Spelling: c.spelling, Layout: "plain", OnReject: func(r Reject) error {
				got = append(got, strings.Fields(string(r.Reason))[0])
				return nil
			}}
			if list, err := readText(t, "list", entry, opts); err == nil {
				got = append(got, list.Word(0))
				if again, _ := list.Options.Spelling.Spell(list.Word(0)); again != list.Word(0) {
					t.Errorf("%+v: %s is spelled again as %s", c.spelling, list.Word(0), again)
				}
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.spelling, got, c.want)
		}
	}
}

func TestAResolvedSpellingIgnoresItsLanguagesFile(t *testing.T) {
	stored := Spelling{Language: "fr", Alphabet: "ÉT", Resolved: true}
	if got, err := stored.Resolve(); err != nil || got != stored {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, _ := stored.Spell("été"); got != "ÉTÉ" {
		t.Errorf("got %s", got)
	}
}

func TestDigraphsAreResolvedAndCounted(t *testing.T) {
	for spelling, want := range map[Spelling]string{
		{Language: "hu"}:                       "CS,GY,LY,NY,SZ,TY,ZS [AGY ASZTAL SZÓ]",
		{Language: "hu", Digraphs: "none"}:     " [AGY SZÓ]",
		{Language: "hu", Digraphs: "gy"}:       "GY [AGY SZÓ]",
		{Digraphs: "sz, gy"}:                   "GY,SZ [AGY ASZTAL SZÓ]",
		{Digraphs: "c'h,sz"}:                   "CʼH,SZ [AGY ASZTAL SZÓ]",
		{Digraphs: "S"}:                        "digraphs: ",
		{Digraphs: "S1"}:                       "digraphs: ",
		{Language: "hu", Digraphs: "ЛЬ"}:       "the digraph ЛЬ has Л, which is not in the alphabet",
		{FoldAccents: true, KeepAccents: true}: "accents cannot be both folded and kept",
	} {
		list, err := readText(t, "list", "szó\nagy\nasztal\n", ListOptions{Spelling: spelling, MaxLength: 5})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(list.Options.Spelling.Digraphs, " ", list.Words())
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%+v: got %s, want %s", spelling, got, want)
		}
	}
}

func TestBoardsInALanguage(t *testing.T) {
	for _, c := range []struct{ code, text, want string }{
		{"cy", "[ll]a/ŵn", "[LL]A/WN"},
		{"cy", "ll a\nn ch", "[LL]A/N[CH]"},
		{"cy", "LL/AN", "LL/AN"},
		{"ca", "[L·L]A/CO", "[LL]A/CO"},
		{"br", "[C'H]O/AR", "[CʼH]O/AR"},
		{"br", "c’h{2L}o/a[ch]", "[CʼH]{2L}O/A[CH]"},
		{"br", "c'h o\na r", "[CʼH]O/AR"},
		{"ko", "ㅅㅏㄹ/.ㅁ사", "ㅅㅏㄹ/.ㅁ[ㅅㅏ]"},
		{"ja", "ガッ/こう", "がつ/こう"},
		{"tr", "ik/ıx", "İK/IX"},
	} {
		board, err := ParseBoard(c.text, BoardOptions{Spelling: Spelling{Language: c.code}})
		if err != nil || board.String() != c.want {
			t.Errorf("%s %q: got %s, %v; want %s", c.code, c.text, board, err, c.want)
		}
	}
}

func TestOnlyConversionsOfOneLetterJoinASpelling(t *testing.T) {
	pairs := [][2]string{{"ş", "ș"}, {"Ş", "Ș"}, {"’", "'"}, {"a", "0"}, {"ij", "ĳ"}, {"ﬁ", "fi"}, {"e\u0301", "é"}, {"ș", "ş"}}
	s := Spelling{}.withConversions(pairs)
	if got, err := s.Spell("ştiința ȘI ŞI"); err != nil || got != "ȘTIINȚA ȘI ȘI" || s.Conversions != "ş=ș,Ş=Ș,ș=ş" {
		t.Errorf("got %s with %q, %v", got, s.Conversions, err)
	}
}
