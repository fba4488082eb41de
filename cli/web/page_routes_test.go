package web_test

import (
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
