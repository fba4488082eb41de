package web_test

import (
	"net/http"
	"testing"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

func (s site) importSpelled(name string, spelling importer.Spelling, words ...string) {
	s.t.Helper()
	list, err := importer.NewList(name, spelling, words)
	check(s.t, err)
	_, err = s.store.Import(s.t.Context(), list, db.ImportOptions{Name: name})
	check(s.t, err)
}

func TestOffensiveWordsTakeTheDictionarysSpelling(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importSpelled("german", importer.Spelling{Map: "de"}, "bär", "rabe")
	s.importList("offensive", "bär\n")
	const board = `POST /api/generate {"dict": "german", "template": "BA/ER"`
	s.call(board + `}`).want(`boards.0.words=["BAER","RABE"]`)
	s.call(board+`, "avoid": ["offensive"]}`).wantError(http.StatusUnprocessableEntity, "BAER")
}

func TestDefaultTilesSuitTheLanguage(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importSpelled("french", importer.Spelling{Language: "fr"}, "été", "coq")
	s.importSpelled("italian", importer.Spelling{Language: "it"}, "casa")
	s.importList("russian", "кот\n")
	for _, test := range []struct{ request, sameAs string }{
		{`"dict": "pets"`, `"dict": "pets", "dice": "new"`},
		{`"dict": "pets", "dice": "auto", "size": "5x5"`, `"dict": "pets", "dice": "big"`},
		{`"dict": "pets", "dice": "auto", "size": "3x3"`, `"dict": "pets", "size": "3x3"`},
		{`"dict": "french"`, `"dict": "french", "dice": "french"`},
		{`"dict": "italian"`, `"dict": "italian", "size": "4x4"`},
		{`"dict": "russian"`, `"dict": "russian", "size": "4x4"`},
	} {
		const seeded = `POST /api/generate {"seed": "1", "rules": "boggle", `
		want := s.call(seeded + test.sameAs + `}`).want().field("boards.0.board")
		s.call(seeded + test.request + `}`).want(`boards.0.board=` + want)
	}
}

func TestRulesThatAreSpelledOutAreNotTakenForTheLanguages(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importSpelled("french", importer.Spelling{Language: "fr"}, "coq")
	const solve = `POST /api/solve {"board": "CO/QX", "dict": "french", "rules": `
	for range 2 {
		s.call(solve + `"boggle"}`).want(`words=["COQ"]`)
		s.call(solve + `"boggle,q=qu"}`).want(`words=[]`)
	}
}

func TestTooManyGeneratedWordsAreRefusedAndNotRecorded(t *testing.T) {
	s := newSite(t, web.Options{Timeout: 1 << 40})
	const many = `POST /api/generate {"dict": "english", "size": "32x32", "count": 100, "seed": "1"`
	for _, end := range []string{`}`, `, "record": true}`} {
		a := s.call(many + end)
		a.wantError(http.StatusUnprocessableEntity, "1000000 words")
	}
	s.wantSolves(0)
}

func TestRulesThatDoNotFitTheListAreTheRequestsFault(t *testing.T) {
	s := newSite(t, web.Options{})
	const rules = `"rules": "boggle,digraphs=ch"`
	for range 2 { // before the list is in memory, and after
		for _, line := range []string{
			`GET /api/spelling?rules=boggle,digraphs%3Dch`, `POST /api/generate {` + rules + `}`,
			`POST /api/solve {"board": "CA/TS", ` + rules + `}`, `POST /api/open-rounds {` + rules + `}`,
			`POST /api/check {"board": "CA/TS", "word": "cat", ` + rules + `}`, `POST /api/roll {` + rules + `}`,
			`POST /api/rounds {"board": "CA/TS", "players": [{"player": "ann"}], ` + rules + `}`,
		} {
			s.call(line).wantError(http.StatusBadRequest, "rules: the rules have the digraphs CH")
		}
		s.call(`POST /api/solve {"board": "CA/TS"}`).want()
	}
}

func TestRecordedPuzzleIsTheOneThatIsNotRecorded(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importList("easy", "cat\n")
	const puzzle = `POST /api/generate {"dict": "pets", "template": "CA/TS", "common": "easy"`
	words := []string{`boards.0.common_words=["CAT"]`, `boards.0.word_count=4`, `boards.0.starts=[[1,0],[0,0]]`}
	s.call(puzzle + `}`).want(words...).want(`boards.0.id=null`)
	s.call(puzzle+`, "record": true, "tag": "x"}`).want(words...).want(`boards.0.id=1`, `boards.0.tag="x"`)
	s.wantSolves(1)
}

func TestGeneratedBoardsAreRecordedWithTheirPoints(t *testing.T) {
	s := newSite(t, web.Options{})
	const boards = `POST /api/generate {"dict": "english", "rules": "ruzzle", "count": 70, "record": true`
	made := s.call(boards + `, "tag": "a"}`).want(`boards.69.id=70`)
	s.call(`GET /api/history/70`).want(`tag="a"`, `board=`+made.field("boards.69.board"),
		`words=`+made.field("boards.69.words"), `score=`+made.field("boards.69.score"))
	s.call(`GET /api/history/70`).want(`points=` + s.call(`POST /api/solve {"dict": "english", `+
		`"rules": "ruzzle", "board": `+made.field("boards.69.board")+`}`).want().field("points"))
}
