package web_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/solver"
)

const solveCats = `POST /api/solve {"board": "CA/TS"}`

// These requests go straight to the handler. The names in them are never looked up or dialled.
func TestOnlyItsOwnHostNamesAreAnswered(t *testing.T) {
	s := newSite(t, web.Options{Hosts: []string{"Games.test"}})
	for host, want := range map[string]int{
		"localhost": 200, "127.0.0.1:8080": 200, "[::1]:8080": 200, "games.TEST:443": 200,
		"192.0.2.1:80": 200,
		"other.test":   403, "localhost.other.test": 403, "127.0.0.1.other.test": 403,
		"192.0.2.2": 403, "": 403,
	} {
		for _, line := range []string{"GET /", "GET /api/stats"} {
			r := s.request(line)
			r.Host = host
			ownAddress := &net.TCPAddr{IP: net.ParseIP("192.0.2.1")}
			r = r.WithContext(context.WithValue(r.Context(), http.LocalAddrContextKey, ownAddress))
			if got := s.send(r).Code; got != want {
				t.Errorf("%s to %q: got %d, want %d", line, host, got, want)
			}
		}
	}
}

func TestOtherOriginsCannotPost(t *testing.T) {
	s := newSite(t, web.Options{})
	headers := map[string]string{"Origin": "http://other.test", "Sec-Fetch-Site": "same-site"}
	for header, value := range headers {
		r := s.request(solveCats)
		r.Header.Set(header, value)
		s.send(r).wantError(http.StatusForbidden, "another origin")
	}
	s.wantSolves(0)
	r := s.request(solveCats)
	r.Header.Set("Origin", "http://"+r.Host)
	s.send(r).want(`id=1`)
}

func TestRefusedHostIsLoggedOnce(t *testing.T) {
	var logged []error
	s := newSite(t, web.Options{OnError: func(err error) { logged = append(logged, err) }})
	for range 2 {
		r := s.request("GET /")
		r.Host = "games.test:8080"
		s.send(r).wantError(http.StatusForbidden, "games.test")
	}
	if len(logged) != 1 || !errors.Is(logged[0], web.HostError("games.test")) {
		t.Errorf("the log has %v", logged)
	}
}

func TestAllowedOriginMayPostThroughAProxy(t *testing.T) {
	s := newSite(t, web.Options{Hosts: []string{"games.test", "127.0.0.1:8080"}})
	for _, test := range []struct {
		origin, host, site string
		want               int
	}{
		{"http://games.test", "127.0.0.1:8080", "", 200},
		{"http://games.test:8000", "localhost:8080", "", 200},
		{"http://games.test:8000", "games.test", "", 200}, // The proxy has dropped the port.
		{"http://games.test:8000", "games.test:8080", "", 403},
		{"https://games.test:8000", "127.0.0.1:8080", "same-site", 403},
		{"http://127.0.0.1:3000", "localhost:8080", "", 403},
		{"http://games.test.other.test", "127.0.0.1:8080", "", 403},
		{"http://127.0.0.1:8080", "127.0.0.1:9000", "", 200},
		{"null", "127.0.0.1:8080", "", 403},
	} {
		r := s.request(solveCats)
		r.Host = test.host
		r.Header.Set("Origin", test.origin)
		r.Header.Set("Sec-Fetch-Site", test.site)
		if got := s.send(r).Code; got != test.want {
			t.Errorf("%v: got %d", test, got)
		}
	}
}

func TestCookie(t *testing.T) {
	s := newSite(t, web.Options{Token: "sesame"})
	cookie := s.call("GET /?token=sesame").want().Result().Cookies()[0]
	// With no path, a browser scopes it to the page's folder, wherever a proxy has put that.
	if cookie.Path != "" || cookie.Secure || cookie.MaxAge < 24*60*60 || !cookie.HttpOnly {
		t.Errorf("got %v", cookie)
	}
	r := s.request("GET /api/stats")
	r.Header.Set("Authorization", "Bearer "+cookie.Value)
	s.send(r).wantError(http.StatusUnauthorized, "token")
	r = s.request("GET /api/stats")
	r.AddCookie(&http.Cookie{Name: cookie.Name, Value: "9" + cookie.Value}) // a later expiry
	s.send(r).wantError(http.StatusUnauthorized, "token")

	s.handler = http.StripPrefix("/boggle", s.handler)
	for header, value := range map[string]string{
		"X-Forwarded-Proto": "https", "Forwarded": `for=_hidden;proto="https"`,
	} {
		r = s.request("GET /boggle/?token=sesame")
		r.Header.Set(header, value)
		cookie = s.send(r).want().Result().Cookies()[0]
		if cookie.Path != "/boggle/" || !cookie.Secure || strings.Contains(cookie.String(), "sesame") {
			t.Errorf("%s: got %v", header, cookie)
		}
	}
}

func TestRoundsCodeOpensThePageAndNoOtherRoute(t *testing.T) {
	s := newSite(t, web.Options{}).openRound(catsRound)
	s.handler = web.NewHandler(s.store, web.Options{Token: "sesame"})
	code := path.Base(s.path)
	cookie := s.call("GET /?round=" + code).want().Result().Cookies()[0]
	statusWith := func(value, line string) int {
		r := s.request(line)
		r.AddCookie(&http.Cookie{Name: cookie.Name, Value: value})
		return s.send(r).Code
	}
	for line, want := range map[string]int{
		"GET /page/js/app.js": 200, "GET /shared/base.css": 200,
		"GET /": 401, "GET /api/options": 401, "GET /api/history?round=" + code: 401, solveCats: 401,
	} {
		if got := statusWith(cookie.Value, line); got != want {
			t.Errorf("%s: got %d, want %d", line, got, want)
		}
	}
	for _, wrong := range []string{"", code[1:]} {
		if got := statusWith(wrong, "GET /page/js/app.js"); got != http.StatusUnauthorized {
			t.Errorf("the code %q: got %d", wrong, got)
		}
	}
}

func TestBrowserIsAskedForTheToken(t *testing.T) {
	s := newSite(t, web.Options{Token: "sesame"})
	for line, want := range map[string]string{
		"GET /": "needs its token", "GET /?token=<b>": "Try again", "GET /?round=x": "no such round",
	} {
		r := s.request(line)
		r.Header.Set("Accept", "text/html,*/*")
		a := s.send(r)
		if page := a.Body.String(); a.Code != http.StatusUnauthorized ||
			!strings.Contains(page, want) || !strings.Contains(page, `name="token"`) {
			t.Errorf("%s: got %d %s", line, a.Code, page)
		}
	}
}

func TestEveryRequestNeedsTheToken(t *testing.T) {
	s := newSite(t, web.Options{Token: "open sesame"})
	for _, line := range []string{
		"GET /", "GET /?token=open", "GET /page/js/app.js", "GET /nowhere", solveCats,
		"GET /api/openapi.json", "GET /api/solve",
	} {
		s.call(line).wantError(http.StatusUnauthorized, "token")
	}
	for authorization, want := range map[string]int{
		"Bearer open sesame": 200, "Bearer open": 401, "open sesame": 401,
	} {
		r := s.request("GET /api/stats")
		r.Header.Set("Authorization", authorization)
		if got := s.send(r).Code; got != want {
			t.Errorf("%q: got %d, want %d", authorization, got, want)
		}
	}

	cookie := s.call("GET /api/stats?token=open+sesame").want().Result().Cookies()[0]
	r := s.request(solveCats)
	r.AddCookie(cookie)
	s.send(r).want(`id=1`)
	cookie.Value += "0"
	r = s.request(solveCats)
	r.AddCookie(cookie)
	s.send(r).wantError(http.StatusUnauthorized, "token")
}

func TestReadOnlyRecordsNothing(t *testing.T) {
	s := newSite(t, web.Options{ReadOnly: true})
	for _, request := range []string{
		`POST /api/solve {"board": "CA/TS"`,
		`POST /api/rounds {"board": "CA/TS", "players": [{"player": "ann"}]`,
		`POST /api/generate {"seed": "1"`,
	} {
		s.call(request + `}`).want()
		s.call(request+`, "record": true}`).wantError(http.StatusForbidden, "read-only")
	}
	s.wantSolves(0)
}

func squareOf(tile string, side int) string {
	return strings.Repeat(strings.Repeat(tile, side)+"/", side)
}

func TestSizeLimits(t *testing.T) {
	s := newSite(t, web.Options{})
	const tooLarge = http.StatusRequestEntityTooLarge
	s.call(`POST /api/solve {"board": "` + squareOf("X", 32) + `"}`).want(`id=1`)
	s.call(`POST /api/solve {"board": "`+squareOf("X", 33)+`"}`).wantError(tooLarge, "1024 cells")
	s.call(`POST /api/generate {"size": "33x33"}`).wantError(tooLarge, "1024 cells")
	s.call(`POST /api/solve {"tag": "`+strings.Repeat("x", 1<<20)+`"}`).wantError(tooLarge,
		"1048576 bytes")

	// The command can record a larger board, and that is still shown.
	game, err := s.store.Game(t.Context(), "", solver.Contest())
	check(t, err)
	board, err := solver.ParseBoard(squareOf("?", 33))
	check(t, err)
	_, err = game.Record(t.Context(), board, "")
	check(t, err)
	s.call(`GET /api/history/2`).want(`points.DOG=1`, `paths=null`)
}

func TestBoardThatTimesOutIsNotRecorded(t *testing.T) {
	s := newSite(t, web.Options{Timeout: time.Nanosecond})
	s.call(`POST /api/solve {"dict": "english-family", "board": "`+squareOf("?", 32)+`"}`).
		wantError(http.StatusUnprocessableEntity, "longer than the limit of 1ns")
	s.wantSolves(0)
}

func TestClosedConnectionEndsItsSearch(t *testing.T) {
	s := newSite(t,
		web.Options{Timeout: time.Hour, MaxSearches: 1, OnError: func(err error) { t.Error(err) }})
	server := httptest.NewServer(s.handler)
	defer server.Close()
	// No board has so many words, but the generator cannot tell.
	const endless = `{"dict": "english-family", "min_words": 20000}`

	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	go func() {
		// A probe below may hold the one place, so this tries until it has that place itself.
		for ctx.Err() == nil {
			r, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/api/generate",
				strings.NewReader(endless))
			if response, err := server.Client().Do(r); err == nil {
				response.Body.Close()
			}
		}
	}()
	awaitStatus := func(status int) answer {
		deadline := time.Now().Add(time.Minute)
		for ; time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if a := s.call(`POST /api/check {"board": "CA/TS", "word": "cat"}`); a.Code == status {
				return a
			}
		}
		t.Fatalf("no request got the status %d", status)
		return answer{}
	}
	awaitStatus(http.StatusServiceUnavailable).wantError(http.StatusServiceUnavailable,
		"searches at once (1)")
	s.call(`GET /api/stats`).want()
	hangUp()
	awaitStatus(http.StatusOK)
}

func TestFailureOfTheStoreIsLoggedAndNotShown(t *testing.T) {
	var logged []error
	s := newSite(t, web.Options{OnError: func(err error) { logged = append(logged, err) }})
	check(t, s.store.Close())
	s.call(solveCats).wantError(http.StatusInternalServerError, "its log has the cause")
	if !strings.Contains(fmt.Sprint(logged), "POST /api/solve") {
		t.Errorf("the log has %v", logged)
	}
}
