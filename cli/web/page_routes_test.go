package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/web"
)

func TestHistoryNamesTheLeaders(t *testing.T) {
	s := newSite(t, web.Options{})
	s.call(`POST /api/rounds {"board": "CA/TS", "players": [{"player": "ann", "words": ["cat"]}]}`)
	s.call(`POST /api/solve {"board": "CA/TS"}`)
	s.call(`GET /api/history?leaders=true`).want(`solves.0.player_count=0`, `solves.0.leaders=[]`,
		`solves.1.player_count=1`, `solves.1.leaders=[{"player":"ann","score":1}]`)
}

func TestPlayersComeInPagesOfEachRanking(t *testing.T) {
	s := newSite(t, web.Options{})
	play := func(rules, prefix string, count int) {
		var players []string
		for i := range count {
			players = append(players, fmt.Sprintf(`{"player": "%s%04d"}`, prefix, i))
		}
		s.call(fmt.Sprintf(`POST /api/rounds {"board": "CA/TS", "rules": %q, "players": [%s]}`,
			rules, strings.Join(players, ","))).want()
	}
	play("boggle", "a", 1000)
	play("boggle", "b", 1)
	play("wordhunt", "c", 3)

	s.call(`GET /api/players?limit=2`).want(`players.1.player="a0001"`, `players.2.player="c0000"`,
		`total=1004`, `next="2"`,
		`rankings=[{"rules":"boggle","player_count":1001},{"rules":"wordhunt","player_count":3}]`)
	s.call(`GET /api/players?limit=2&after=2`).want(`players.0.player="a0002"`,
		`players.2.player="c0002"`, `next="4"`)
	s.call(`GET /api/players`).want(`players.1000.player="c0000"`, `next="1000"`)
	s.call(`GET /api/players?after=1000`).want(`players.0.player="b0000"`, `next=null`)
	s.call(`GET /api/players?limit=1001`).wantError(http.StatusBadRequest, "limit")
	s.call(`GET /api/players?after=x`).wantError(http.StatusBadRequest, "after")
}

func TestRoundThatCouldHaveTooManyWordsComesWithoutThem(t *testing.T) {
	s := newSite(t, web.Options{})
	for id, c := range []struct {
		players int
		counted string
	}{{100, `["MAN"]`}, {1000, `[]`}} {
		players := []string{`{"player": "ann", "words": ["man"]}`}
		for i := range c.players - 1 {
			players = append(players, fmt.Sprintf(`{"player": "%d"}`, i))
		}
		s.call(`POST /api/rounds {"board": "LIGDR/MANES/IETIL/DSRAC/SEPES", "dict": "english", "players": [` +
			strings.Join(players, ",") + `]}`).want()
		s.call(fmt.Sprint("GET /api/history/", id+1)).want(fmt.Sprint("player_count=", c.players),
			`players.0.score=1`, `players.0.counted=`+c.counted)
	}
}

func TestSolveOnce(t *testing.T) {
	s := newSite(t, web.Options{})
	const save = `POST /api/solve {"board": "CA/TS", "once": true}`
	s.call(save).want(`id=1`, `repeat=false`)
	s.call(save).want(`id=1`, `repeat=true`, `paths.CAT=[[1,1],[1,2],[2,1]]`)
	s.wantSolves(1)
}

func TestSpelling(t *testing.T) {
	s := newSite(t, web.Options{})
	s.call(`GET /api/spelling?rules=boggle`).want(`characters.a="A"`, `characters.ß="SS"`,
		`digraphs=[]`, `q="qu"`, `has_letter_values=false`)
	s.call(`GET /api/spelling?rules=ruzzle,q=either`).want(`q="either"`, `has_letter_values=true`)
}
