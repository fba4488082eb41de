package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
)

// A roundSite is a site with one open round.
type roundSite struct {
	site
	path string
}

func (s site) openRound(fields string) roundSite {
	s.t.Helper()
	code := s.call("POST /api/open-rounds {" + fields + "}").want().field("code")
	return roundSite{s, "/api/open-rounds/" + strings.Trim(code, `"`)}
}

func (s roundSite) post(route, fields string) answer {
	return s.call("POST " + s.path + "/" + route + " {" + fields + "}")
}

func (s roundSite) get(query string) answer { return s.call("GET " + s.path + query) }

func (s roundSite) join(name string) answer {
	s.t.Helper()
	return s.post("players", fmt.Sprintf(`"player": %q, "key": "secret-of-%[1]s"`, name)).want()
}

func (s roundSite) play(name, word string) answer {
	return s.post("words", fmt.Sprintf(`"key": "secret-of-%s", "word": %q`, name, word))
}

const catsRound = `"board": "CA/TS", "rules": "boggle"`

func TestOpenRoundFromOpeningToClose(t *testing.T) {
	s := newSite(t, web.Options{}).openRound(catsRound + `, "cancel": true, "seconds": 60, "tag": "mon"`)
	s.get("").want(`id=1`, `board="CA/TS"`, `word_count=3`, `common_count=3`, `players=[]`, `own=null`)
	s.join("ann").want(`key="secret-of-ann"`, `hints.left={"3":2,"4":1}`, `missed=null`)
	s.join("ann")
	s.join("bo")
	s.post("players", `"player": "ANN "`).wantError(http.StatusConflict, "taken")
	if key := s.post("players", `"player": "cy"`).want().field("key"); len(key) < 32 {
		t.Errorf("the key is %s", key)
	}

	s.play("ann", "cat ").want(`word="CAT"`, `found=true`, `points=1`, `score=1`, `repeat=false`,
		`hints={"starts":[[1,1],[0,0]],"uses":[[2,2],[2,1]],"left":{"3":1,"4":1}}`)
	s.play("ann", "CAT").want(`score=1`, `repeat=true`)
	s.play("ann", "sat").want(`found=false`, `reason_code="not_in_dictionary"`, `has_path=true`)
	s.post("words", `"key": "secret-of-ann", "path": [[1,1],[1,2],[2,1],[2,2]]`).want(`score=2`)
	s.post("words", `"key": "secret-of-ann", "path": [[0,0]]`).wantError(400, "counted from 1")
	s.play("bo", "cat").want(`score=1`)
	s.play("dee", "cat").wantError(http.StatusNotFound, "no player")
	s.post("words", `"word": "cat"`).wantError(http.StatusBadRequest, "key is missing")

	next := s.get("?limit=1&key=secret-of-bo").want(`player_count=3`, `players.0.player="ann"`,
		`players.0.score=2`, `own.rank=2`, `own.counted=["CAT"]`).field("next")
	s.get("?after="+strings.Trim(next, `"`)).want(`players.0.rank=2`, `players.1.rank=3`, `next=null`)
	s.post("finish", `"key": "secret-of-bo"`).want(`score=1`, `finished=true`,
		`missed=[{"word":"CATS","points":1},{"word":"ACT","points":1}]`,
		`finders={"ACT":0,"CAT":2,"CATS":1}`)
	s.play("bo", "act").wantError(http.StatusConflict, "finished")

	s.post("close", "").want(`closed=true`, `players.0.score=1`, `players.1.score=0`)
	s.call("POST " + s.path + "/close").want(`closed=true`)
	s.play("ann", "act").wantError(http.StatusConflict, "closed")
	s.play("ann", "cats").want(`repeat=true`)
	s.call("GET /api/history/1").want(`player_count=3`, `players.0.cancelled=["CAT"]`)
	s.call("GET /api/players?tag=mon").want(`players.0.score=1`, `players.0.rules="boggle"`)
}

func TestWordsRouteGivesTheVerdictOfCheck(t *testing.T) {
	const game = `"board": "C?T/XXS{2W}", "rules": "ruzzle"`
	s := newSite(t, web.Options{}).openRound(game)
	s.join("ann")
	for _, attempt := range []string{
		`"word": "cats"`, `"word": "a1"`, `"word": "dog"`, `"word": "tax"`, `"word": "zzzq"`,
		`"path": [[1,1],[1,2],[1,3]]`, `"path": [[1,1],[1,3]]`, `"path": [[2,1],[1,2],[2,2]]`,
		`"word": "act", "path": [[1,1],[1,2],[1,3]]`,
	} {
		checked := s.call("POST /api/check {" + game + "," + attempt + "}").want().Body.String()
		played := s.post("words", `"key": "secret-of-ann", `+attempt).want().Body.String()
		if !strings.HasPrefix(played, strings.TrimSuffix(checked, "}\n")+",") {
			t.Errorf("%s:\nchecked %s played  %s", attempt, checked, played)
		}
	}
}

func TestCodeOpensItsRoundAndGivesNoSecretAway(t *testing.T) {
	host := newSite(t, web.Options{})
	s := host.openRound(catsRound)
	s.handler = web.NewHandler(s.store, web.Options{Token: "token"})
	s.join("bo")
	s.play("bo", "cats").want()
	s.post("finish", `"key": "secret-of-bo"`).want()
	for _, a := range []answer{
		s.join("ann"), s.play("ann", "sat").want(), s.play("ann", "dog").want(), s.get("").want(),
		s.get("?key=secret-of-ann").want(), s.post("players", `"player": "bo"`),
		host.call("POST " + s.path + "/close {}").want(), s.get("?key=secret-of-ann").want(),
	} {
		for _, secret := range []string{"ACT", "CAT", "secret-of-bo"} {
			if strings.Contains(a.Body.String(), secret) {
				t.Errorf("%s gives %s away: %s", a.asked, secret, a.Body)
			}
		}
	}
	for _, line := range []string{
		"POST " + s.path + "/close {}", "POST /api/open-rounds {}", "GET /api/history/1",
		"GET /api/open-rounds/0123456789abcdef0123456789abcdef",
	} {
		s.call(line).wantError(http.StatusUnauthorized, "token")
	}
	for _, line := range []string{"GET /api/history/1", "GET /api/players"} {
		if body := host.call(line).want().Body.String(); strings.Contains(body, "secret-of") {
			t.Errorf("%s shows a key: %s", line, body)
		}
	}
}

func TestFinishedGuestGetsThePathsAndTheSpelling(t *testing.T) {
	s := newSite(t, web.Options{}).openRound(`"board": "CA/TS{2W}", "rules": "ruzzle"`)
	s.handler = web.NewHandler(s.store, web.Options{Token: "token"})
	s.get("").want(`tile_values=[[4,1],[1,1]]`)
	s.join("ann")
	s.join("bo")
	s.post("finish", `"key": "secret-of-bo"`).want()
	s.get("/solve").wantError(http.StatusForbidden, "finished")
	s.get("/solve?key=secret-of-ann").wantError(http.StatusForbidden, "finished")
	s.get("/solve?key=guess").wantError(http.StatusNotFound, "no player")
	s.get("/solve?key=secret-of-bo").want(`paths.CAT=[[1,1],[1,2],[2,1]]`, `spelling.characters.a="A"`)
}

func TestRollRecordsNothing(t *testing.T) {
	s := newSite(t, web.Options{ReadOnly: true})
	if rolled := s.call(`POST /api/roll {"size": "3x3"}`).want(); rolled.field("word_count") == "0" {
		t.Errorf("no word to find: %s", rolled.Body)
	}
	s.call(`POST /api/roll {"size": "big"}`).wantError(http.StatusBadRequest, "size")
	s.wantSolves(0)
}

func TestNameAlwaysGivesTheSameRound(t *testing.T) {
	s := newSite(t, web.Options{})
	paths := make([]string, 4)
	var opening sync.WaitGroup
	for i := range paths {
		opening.Go(func() { paths[i] = s.openRound(`"name": "2027-01-31"`).path })
	}
	opening.Wait()
	s.importList("other", "zebra\n")
	for _, path := range paths {
		if again := s.openRound(`"name": "2027-01-31"`).path; path != again {
			t.Errorf("the name gave %s and %s", path, again)
		}
	}
	s.wantSolves(1)
}

func TestRolledBoardHasWordsOfAShortList(t *testing.T) {
	s := newSite(t, web.Options{})
	words, err := s.store.Words(t.Context(), "english-common")
	check(t, err)
	var few []string
	for i := range 200 {
		few = append(few, words[i*len(words)/200])
	}
	s.importList("few", strings.Join(few, "\n"))
	for range 3 {
		if round := s.openRound(`"dict": "few"`).get(""); round.field("common_count") == "0" {
			t.Errorf("no word to find: %s", round.Body)
		}
	}
}

func TestOpenRoundRefusals(t *testing.T) {
	s := newSite(t, web.Options{}).openRound(catsRound)
	past := time.Now().Add(-time.Minute).Format(time.RFC3339)
	for fields, cause := range map[string]string{
		`"closes_at": "` + past + `"`:     "past",
		`"closes_at": "2027-01-31T18:00"`: "zone",
		`"seconds": -1`:                   "seconds",
		`"size": "5x5"`:                   "leave out",
	} {
		s.call("POST /api/open-rounds {"+catsRound+","+fields+"}").wantError(400, cause)
	}
	s.post("players", `"player": " "`).wantError(http.StatusBadRequest, "no name")
	s.get("?after=x").wantError(http.StatusBadRequest, "page")
	s.call("GET /api/open-rounds/x").wantError(http.StatusNotFound, "code")
	s.wantSolves(1)

	s.join("ann")
	readOnly := s
	readOnly.handler = web.NewHandler(s.store, web.Options{ReadOnly: true})
	s.get("").want(`read_only=false`)
	readOnly.get("").want(`player_count=1`, `read_only=true`)
	for _, a := range []answer{
		readOnly.call("POST /api/open-rounds {}"), readOnly.post("players", `"player": "bo"`),
		readOnly.play("ann", "cat"), readOnly.post("finish", `"key": "k"`), readOnly.post("close", ""),
	} {
		a.wantError(http.StatusForbidden, "read-only")
	}

	_, err := s.store.DeleteSolves(t.Context(), db.Filter{ID: 1})
	check(t, err)
	s.play("ann", "cat").wantError(http.StatusNotFound, "code")
}
