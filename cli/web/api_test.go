package web_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
)

func TestSolve(t *testing.T) {
	s := newSite(t, web.Options{})
	s.call(`POST /api/solve {"board": "c a\nt s", "tag": "<b>"}`).want(
		`id=1`, `dictionary="v1"`, `rules="contest"`, `board="CA/TS"`, `score=3`, `tag="<b>"`,
		`words=["ACT","AT","CAT","CATS"]`, `points={"ACT":1,"AT":0,"CAT":1,"CATS":1}`,
		`paths.CATS=[[1,1],[1,2],[2,1],[2,2]]`, `tile_values=null`)
	s.call(`POST /api/solve {"board": "DO/GX", "rules": "wordhunt", "record": false}`).
		want(`id=null`, `score=100`)
	s.call(`POST /api/solve {"board": "XX/XX"}`).want(`id=2`, `words=[]`, `paths={}`,
		`longest_word=null`)
	s.wantSolves(2)
}

func TestBonusCellsChooseThePath(t *testing.T) {
	s := newSite(t, web.Options{})
	best := []string{
		`points.AT=6`, `paths.AT=[[1,1],[2,2]]`, `tile_values=[[1,1],[10,1]]`, `score=6`,
	}
	s.call(`POST /api/solve {"board": "AT/ZT{TW}", "rules": "ruzzle"}`).want(best...)
	s.call(`GET /api/history/1`).want(best...)

	const game = `POST /api/check {"board": "AT/ZT{TW}", "rules": "ruzzle", `
	s.call(game + `"word": "at"}`).want(`points=6`)
	s.call(game+`"path": [[1,1],[1,2]]}`).want(`word="AT"`, `points=2`)
}

func TestCheckGivesReasons(t *testing.T) {
	s := newSite(t, web.Options{})
	const game = `POST /api/check {"board": "CAT/XXS", "rules": "boggle", `
	s.call(game+`"word": "cats"}`).want(
		`word="CATS"`, `found=true`, `path=[[1,1],[1,2],[1,3],[2,3]]`, `reason=null`, `points=1`)
	for attempt, reason := range map[string]string{
		`"word": "tax"`:               "not in the dictionary",
		`"word": "at"`:                "short",
		`"word": "dog"`:               "D",
		`"word": "c4t"`:               "not a word",
		`"path": [[1,1],[1,3]]`:       "does not touch",
		`"path": [[1,3],[1,2],[2,2]]`: "not in the dictionary",
	} {
		got := s.call(game+attempt+"}").want(`found=false`, `path=null`,
			`points=null`).field("reason")
		if !strings.Contains(got, reason) {
			t.Errorf("%s: the reason is %s, want %q in it", attempt, got, reason)
		}
	}
	s.wantSolves(0)
}

func TestRoundsAndLeaderboard(t *testing.T) {
	s := newSite(t, web.Options{})
	const round = `POST /api/rounds {"board": "CA/TS", "rules": "boggle", "players": [
		{"player": "bo", "words": ["cat", "dog"]}, {"player": "ann", "words": ["Cat", "cats"]}]`
	s.call(round+`}`).want(
		`id=1`, `players.0.player="ann"`, `players.0.score=1`, `players.0.counted=["CATS"]`,
		`players.1.cancelled=["CAT"]`, `players.1.rejected=["DOG"]`,
		`missed=[{"word":"ACT","points":1}]`)
	s.call(round+`, "no_cancel": true, "record": false}`).want(`id=null`, `players.0.score=2`)

	s.call(`GET /api/history/1`).want(`players.0.player="ann"`, `players.1.cancelled=["CAT"]`)
	s.call(`GET /api/players`).want(`players.0.player="ann"`, `players.0.rounds=1`,
		`players.1.score=0`)
	s.call(`GET /api/players?rules=contest`).want(`players=[]`)
}

func TestGenerate(t *testing.T) {
	s := newSite(t, web.Options{})
	const seeded = `POST /api/generate {"seed": "1", "count": 2,
		"require": ["cats"], "avoid": ["offensive"]`
	first := s.call(seeded+`}`).want(`boards.1.id=null`, `boards.0.rules="boggle"`,
		`boards.0.longest_word="CATS"`)
	s.wantSolves(0)
	s.call(seeded+`, "record": true}`).want(`boards.1.id=2`,
		`boards.1.board=`+first.field("boards.1.board"))
	fresh := s.call(seeded + `, "fresh": true}`).want()
	if fresh.field("boards.0.board") == first.field("boards.0.board") {
		t.Error("a fresh board is one from the history")
	}
	s.call(`POST /api/generate {"template": "C{2W}A/?S", "common": "v1", "min_common": 3}`).want(
		`boards.0.board="C{2W}A/TS"`, `boards.0.common_words=["ACT","CAT","CATS"]`,
		`boards.0.starts=[[2,1],[0,0]]`)
	board := s.call(`POST /api/generate {"size": "2x3"}`).want().field("boards.0.board")
	if len(board) != len(`"ABC/DEF"`) {
		t.Errorf("got %s for 2x3", board)
	}
}

func TestHints(t *testing.T) {
	newSite(t, web.Options{}).call(`POST /api/hints {"board": "CA/TS", "words": ["CAT", "AT"]}`).
		want(`starts=[[1,1],[0,0]]`, `uses=[[1,2],[2,0]]`)
	newSite(t, web.Options{}).call(`POST /api/hints {"board": "CA/TS", "words": []}`).
		want(`uses=[[0,0],[0,0]]`)
}

func TestHistoryInPages(t *testing.T) {
	s := newSite(t, web.Options{})
	for i, board := range []string{"CA/TS", "XX/XX", "DO/GX", "CA/TX", "SA/TC"} {
		s.call(fmt.Sprintf(`POST /api/solve {"board": %q, "tag": "day %d"}`, board, i%2)).want()
	}
	for query, fields := range map[string][]string{
		"": {`total=5`, `solves.0.id=5`,
			`solves.4.words=["ACT","AT","CAT","CATS"]`, `next=null`},
		"sort=score&reverse=true":     {`solves.0.id=2`},
		"tag=day+1&min-score=1":       {`total=1`, `solves.0.id=4`},
		"tag_prefix=day&max_score=0":  {`total=1`, `solves.0.id=2`},
		"word=dog&dict=pets&since=1h": {`total=1`, `solves.0.id=3`},
		"board=AC/ST&symmetric=true":  {`total=2`, `solves.1.id=1`},
		"current=true":                {`total=5`},
		"until=2001-01-01":            {`total=0`},
	} {
		s.call("GET /api/history?" + query).want(fields...)
	}
	first := s.call(`GET /api/history?sort=score&limit=3`).want(`solves.2.id=4`)
	next := strings.Trim(first.field("next"), `"`)
	s.call(`GET /api/history?sort=score&limit=2&after=`+next).want(`solves.0.id=3`, `solves.1.id=2`,
		`next=null`)

	s.call(`GET /api/history/3`).want(`board="DO/GX"`, `paths={"DOG":[[1,1],[1,2],[2,1]]}`,
		`players=[]`)
	s.call(`GET /api/stats?tag=day+1`).want(
		`solves=2`, `groups.0.mean_score=1`, `groups.0.best_id=4`,
		`histogram.2={"from":2,"to":2,"solves":1}`)
}

func TestDictionariesAndWords(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importList("farm", "cow\ndog\n")
	s.call(`GET /api/dictionaries`).want(`dictionaries.0.name="pets"`,
		`dictionaries.1.word_count=2`)
	s.call(`GET /api/words/dog`).want(`word="DOG"`, `definition="a canine"`,
		`dictionaries=["v1","v2"]`)
	s.call(`GET /api/words/cow`).want(`definition=null`, `dictionaries=["v2"]`,
		`versions.0.present=false`)
	s.call(`GET /api/options`).want(`default_dict="v1"`, `read_only=false`, `limits.cells=1024`,
		`dice.0.size="4x4"`)
}

func TestDeletedDictionariesAreNotServedFromTheCache(t *testing.T) {
	s := newSite(t, web.Options{})
	for _, dict := range []string{"english-family", "english-family", "v1"} {
		solve := fmt.Sprintf(`POST /api/solve {"board": "CA/TS", "dict": %q}`, dict)
		s.call(solve).want()
		s.call(solve).want()
		_, err := s.store.DeleteSolves(t.Context(), db.Filter{Dictionary: dict})
		check(t, err)
		_, err = s.store.DeleteDictionary(t.Context(), dict)
		check(t, err)
	}
	s.call(`POST /api/solve {"board": "CA/TS", "dict": "v1", "record": false}`).
		wantError(http.StatusNotFound, "v1")
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	s := newSite(t, web.Options{})
	for _, test := range []struct {
		request string
		status  int
		cause   string
	}{
		{`POST /api/solve `, 400, "must be a JSON object"},
		{`POST /api/solve ["CAT"]`, 400, "must be a JSON object"},
		{`POST /api/solve board=CAT`, 400, "not JSON"},
		{`POST /api/solve {"board": "CA/TS"} {}`, 400, "goes on"},
		{"POST /api/solve {\"board\": \"\xe9T/AS\"}", 400, "not UTF-8"},
		{`POST /api/solve {"board": "CA/TS",}`, 400, "at byte 19"},
		{`POST /api/solve {"board": "CA/TS"`, 400, "ends too soon"},
		{`POST /api/solve?record=false {"board": "CA/TS"}`, 400, "in the JSON body"},
		{`GET /api/words/cat?tag=v1`, 400, `no parameter "tag"`},
		{`GET /api/history/1?words=false`, 400, `no parameter "words"`},
		{`GET /api/dictionaries?name=pets`, 400, `no parameter "name"`},
		{`GET /api/options?dict=v1`, 400, `no parameter "dict"`},
		{`POST /api/solve {}`, 400, "board is missing"},
		{`POST /api/solve {"board": 7}`, 400, "board: expected a string"},
		{`POST /api/solve {"board": "CA/TS", "recrod": false}`, 400, `unknown field "recrod"`},
		{`POST /api/solve {"board": "CAT/DO"}`, 400, "board:"},
		{`POST /api/solve {"board": "CATDOG"}`, 400, "board:"},
		{`POST /api/solve {"board": "CATS DOGS"}`, 400, "board:"},
		{`POST /api/solve {"board": "CA/TS", "rules": "chess"}`, 400, "chess"},
		{`POST /api/solve {"board": "CA/TS", "dict": "v9"}`, 404, "v9"},
		{`POST /api/solve {"board": "ÉA/TS", "rules": "ruzzle"}`, 422, "É"},
		{`POST /api/check {"board": "CA/TS"}`, 400, "a word, a path or both"},
		{`POST /api/check {"board": "CA/TS", "path": [[1]]}`, 400, "[ROW, COLUMN]"},
		{`POST /api/check {"board": "CA/TS", "path": [[0,0]]}`, 400, "[0, 0] is outside the 2x2"},
		{`POST /api/check {"board": "CA/TS", "path": [[1,3]]}`, 400, "[1, 3] is outside the 2x2"},
		{`POST /api/check {"path": [0, 1]}`, 400, "path: expected a list"},
		{`POST /api/hints {"board": "CA/TS"}`, 400, "words is missing"},
		{`POST /api/rounds {"players": {}}`, 400, "players: expected a list"},
		{`POST /api/rounds {"players": [{"words": [1]}]}`, 400, "words: expected a"},
		{`POST /api/rounds {"players": [{"name": "a"}]}`, 400, `unknown field "name"`},
		{`POST /api/generate {"tag": "daily"}`, 400, "set record to true"},
		{`POST /api/rounds {"board": "CA/TS"}`, 400, "players"},
		{`POST /api/rounds {"board": "CA/TS", "players": [{"player": "a"}, {"player": "a"}]}`, 400,
			"two players"},
		{`POST /api/generate {"dice": "dice.txt"}`, 400, "no built-in set"},
		{`POST /api/generate {"avoid": ["rude.txt"]}`, 400, "built-in list"},
		{`POST /api/generate {"count": 101}`, 400, "1 to 100"},
		{`POST /api/generate {"size": "big"}`, 400, "size:"},
		{`POST /api/generate {"min_words": -1}`, 400, "min_words"},
		{`POST /api/generate {"dice": "new", "size": "5x5"}`, 422, "dice"},
		{`POST /api/generate {"require": ["zebra"]}`, 422, "ZEBRA"},
		{`POST /api/generate {"min_words": 9, "max_words": 1}`, 422, "words"},
		{`GET /api/history?tga=x`, 400, `no parameter "tga"`},
		{`GET /api/history?tag=`, 400, "tag is empty"},
		{`GET /api/history?tag=a&tag=b`, 400, "twice"},
		{`GET /api/history?limit=1001`, 400, "limit of 1000"},
		{`GET /api/history?after=x`, 400, "after:"},
		{`GET /api/history?sort=luck`, 400, "luck"},
		{`GET /api/history?board=CAT/DO`, 400, "row"},
		{`GET /api/history?word=c4t`, 400, "not a word"},
		{`GET /api/stats?since=soon`, 400, "since:"},
		{`GET /api/stats?min_score=2&max_score=1`, 400, "above"},
		{`GET /api/players?dict=v9`, 404, "v9"},
		{`GET /api/history/7`, 404, "no such solve"},
		{`GET /api/history/x`, 400, `id: "x" is not a whole number`},
		{`GET /api/words/c4t`, 400, "not a word"},
		{`GET /api/solve`, 405, "takes POST"},
		{`DELETE /api/history/1`, 405, "takes GET"},
		{`GET /page/index.html`, 404, "no route"},
	} {
		a := s.call(test.request)
		a.asked = test.request
		a.wantError(test.status, test.cause)
	}
	s.wantSolves(0)
}

func TestNewVersionIsUsedAtOnceUnderLoad(t *testing.T) {
	s := newSite(t, web.Options{})
	const solve = `POST /api/solve {"board": "CA/TS", "record": false}`
	busy, stop := context.WithCancel(t.Context())
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()
	for range 4 {
		others.Go(func() {
			for busy.Err() == nil {
				s.call(solve)
			}
		})
	}
	for version := 2; version < 20; version++ {
		s.importList("pets", strings.Repeat("a", version))
		s.call(solve).want(fmt.Sprintf(`dictionary="v%d"`, version))
	}
}
