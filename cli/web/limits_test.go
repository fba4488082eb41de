package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
)

func newTestHandler(t *testing.T, options Options) *handler {
	store, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "boggle.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return newHandler(store, options)
}

func (h *handler) statusOf(line string) (int, string) {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	answer := httptest.NewRecorder()
	h.root.ServeHTTP(answer, httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)))
	return answer.Code, answer.Body.String()
}

func TestFullQueueRefusesOnlyItsOwnKindOfWork(t *testing.T) {
	h := newTestHandler(t, Options{Timeout: time.Minute})
	const key = `"key": "a key"`
	finishedRound := func(board string) string {
		var round struct{ Code string }
		_, body := h.statusOf(`POST /api/open-rounds {"board": "` + board + `"}`)
		if err := json.Unmarshal([]byte(body), &round); err != nil || round.Code == "" {
			t.Fatal(body)
		}
		path := "/api/open-rounds/" + round.Code
		h.statusOf("POST " + path + `/players {"player": "Ann", ` + key + `}`)
		h.statusOf("POST " + path + `/finish {` + key + `}`)
		return path
	}
	small, large := finishedRound("CA/TS"), finishedRound("PE?S/L?TG/SINE/TE?S")
	requests := map[string]*queue{
		`POST /api/solve {"board": "CATS/DO?S/TEAS/RATE"}`: nil,
		`GET /api/options`: nil,
		`POST /api/solve {"board": "CA/??/TS", "rules": "boggle"}`:             h.limits.large,
		`POST /api/solve {"board": "CA/TS"` + strings.Repeat(" ", 1<<16) + `}`: h.limits.large,
		`POST /api/generate {}`: h.limits.generating,
		`GET /api/stats`:        h.limits.queries,

		`POST /api/open-rounds {"board": "CA/TS"}`:                             nil,
		`POST /api/open-rounds {"board": "CA/TS", "common": "english-common"}`: h.limits.generating,
		"POST " + small + `/finish {` + key + `}`:                              nil,
		"GET " + large:                                              nil,
		"GET " + large + "?key=a+key":                               h.limits.large,
		"GET " + large + "/solve?key=a+key":                         h.limits.large,
		"POST " + large + `/finish {` + key + `}`:                   h.limits.large,
		"POST " + large + `/players {"player": "Ann", ` + key + `}`: h.limits.large,
	}
	for _, full := range []*queue{h.limits.large, h.limits.generating, h.limits.queries} {
		full.maxWait = time.Millisecond
		ctx, held := withHoldings(t.Context())
		for full.enter(ctx, 1) == nil {
			continue
		}
		for line, needs := range requests {
			want := http.StatusOK
			if needs == full {
				want = http.StatusServiceUnavailable
			}
			if got, body := h.statusOf(line); got != want {
				t.Errorf("%.60s, at the limit of %s: got %d %.200s", line, full.what, got, body)
			}
		}
		held.release()
	}
}

func TestRequestsGiveBackAllThatTheyTake(t *testing.T) {
	h := newTestHandler(t, Options{Timeout: time.Minute, MaxSearches: 1})
	padding := strings.Repeat(" ", 1<<16)
	for _, line := range []string{
		`POST /api/solve {"board": "CATS/??ER/TEAS"` + padding + `}`, `POST /api/solve {` + padding,
		`POST /api/generate {"size": "9x9"}`, `GET /api/history/1`, `GET /api/history/9`,
	} {
		h.statusOf(line)
		l := h.limits
		if !l.bodies.TryAcquire(maxBodiesBytes) || !l.answers.TryAcquire(maxAnswersBytes) ||
			!l.large.running.TryAcquire(largeCapacity) || !l.searches.running.TryAcquire(1) ||
			!l.generating.running.TryAcquire(maxGenerating) || !l.queries.running.TryAcquire(maxQueries) {
			t.Errorf("%.40s has kept a share", line)
		}
		h.limits = newLimits(1)
	}
}

func TestQueryHasTheTimeLimit(t *testing.T) {
	h := newTestHandler(t, Options{Timeout: time.Millisecond})
	endless := endpoint{call: func(ctx context.Context, _ input) ([]byte, error) {
		<-ctx.Done()
		return nil, errors.New("interrupted")
	}}
	ctx, _ := withHoldings(t.Context())
	_, err := h.runQuery(ctx, endless, input{})
	if refused, _ := errors.AsType[refusal](err); refused.status != http.StatusUnprocessableEntity {
		t.Errorf("got %v", err)
	}
}

func TestClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	dropped := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		defer close(dropped)
		writeJSON(w, http.StatusOK, make([]byte, 64<<20))
	}))
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Write([]byte("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(conn).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	select {
	case <-dropped:
	case <-time.After(2 * time.Minute):
		t.Error("the server is still writing")
	}
}

func TestCookieExpires(t *testing.T) {
	h := newTestHandler(t, Options{Token: "sesame"})
	given := httptest.NewRecorder()
	h.hasToken(given, httptest.NewRequest(http.MethodGet, "/?token=sesame", nil))
	cookie := given.Result().Cookies()[0]
	for left, want := range map[time.Duration]bool{time.Hour: true, -time.Hour: false} {
		cookie.Value = newPass("sesame", time.Now().Add(left).Unix())
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.AddCookie(cookie)
		if got := h.hasToken(httptest.NewRecorder(), r); got != want {
			t.Errorf("with %v left: got %v", left, got)
		}
	}
}

func TestWaitingForADictionaryKeepsNoOneFromSearching(t *testing.T) {
	h := newTestHandler(t, Options{Timeout: time.Minute, MaxSearches: 1})
	if err := h.games.loading.Acquire(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		`GET /api/spelling`, `POST /api/solve {"board": "CA/TS"}`, `POST /api/generate {}`,
		`POST /api/open-rounds {}`, `POST /api/roll {}`,
	} {
		ctx, held := withHoldings(t.Context())
		ctx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		method, rest, _ := strings.Cut(line, " ")
		path, body, _ := strings.Cut(rest, " ")
		routes := h.routes()
		route := routes[slices.IndexFunc(routes, func(r route) bool { return r.path == path })]
		_, err := h.answer(ctx, nil, httptest.NewRequest(method, path, strings.NewReader(body)), route)
		cancel()
		if err == nil || held.searching {
			t.Errorf("%s: got %v, and holds a place: %v", line, err, held.searching)
		}
		held.release()
	}
}
