package web_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

// A site is a handler on a real database, whose v1 is a few short words.
type site struct {
	t       *testing.T
	store   *db.Store
	handler http.Handler
}

func newSite(t *testing.T, options web.Options) site {
	t.Helper()
	store := openStore(t)
	document.once.Do(func() {
		document.router = loadDocument(t, web.NewHandler(store, web.Options{}))
	})
	s := site{t, store, web.NewHandler(store, options)}
	s.importList("pets",
		"at\tin a place\nact\tto do\ncat\ta small feline\ncats\tmore than one\ndog\ta canine\n")
	return s
}

func openStore(t testing.TB) *db.Store {
	t.Helper()
	store, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "boggle.db"))
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	return store
}

func (s site) importList(name, text string) {
	s.t.Helper()
	source := importer.Source{Name: "test", Reader: strings.NewReader(text)}
	list, err := importer.ReadList(s.t.Context(), importer.ListOptions{}, source)
	check(s.t, err)
	_, err = s.store.Import(s.t.Context(), list, db.ImportOptions{Name: name})
	check(s.t, err)
}

// request makes a request from a line such as "GET /api/stats" or "POST /api/solve {…}".
func (s site) request(line string) *http.Request {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	r := httptest.NewRequestWithContext(s.t.Context(), method, path, strings.NewReader(body))
	r.Host = "localhost:8080"
	return r
}

// send calls the handler directly, with no network, and holds it to the OpenAPI document.
func (s site) send(r *http.Request) answer {
	s.t.Helper()
	body, err := io.ReadAll(r.Body)
	check(s.t, err)
	r.Body = io.NopCloser(bytes.NewReader(body))
	recorder := httptest.NewRecorder()
	s.handler.ServeHTTP(recorder, r)
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err := conforms(r, recorder); err != nil {
		s.t.Errorf("%s %s differs from /api/openapi.json: %.900v", r.Method, r.URL, err)
	}
	return answer{s.t, r.Method + " " + r.URL.String(), recorder}
}

func (s site) call(line string) answer { return s.send(s.request(line)) }

func (s site) wantSolves(want int) {
	s.t.Helper()
	got, err := s.store.Count(s.t.Context(), db.Filter{})
	check(s.t, err)
	if got != want {
		s.t.Errorf("the history has %d solves, want %d", got, want)
	}
}

type answer struct {
	t     *testing.T
	asked string
	*httptest.ResponseRecorder
}

// field returns the JSON at a path such as "solves.0.id", as it was written.
func (a answer) field(path string) string {
	a.t.Helper()
	value := json.RawMessage(a.Body.Bytes())
	for step := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		index, err := strconv.Atoi(step)
		switch {
		case err == nil && json.Unmarshal(value, &list) == nil && index < len(list):
			value = list[index]
		case json.Unmarshal(value, &object) == nil && object[step] != nil:
			value = object[step]
		default:
			a.t.Fatalf("%s: there is no %s in %d %.500s", a.asked, path, a.Code, a.Body)
		}
	}
	return string(value)
}

// want checks that the request succeeded, and that each field is as stated in "path=JSON".
func (a answer) want(fields ...string) answer {
	a.t.Helper()
	if a.Code != http.StatusOK {
		a.t.Fatalf("%s: got %d %s", a.asked, a.Code, a.Body)
	}
	for _, stated := range fields {
		path, want, _ := strings.Cut(stated, "=")
		if got := a.field(path); got != want {
			a.t.Errorf("%s: %s is %s, want %s", a.asked, path, got, want)
		}
	}
	return a
}

// wantError checks the status, and that the cause is JSON that mentions text and names no flag.
func (a answer) wantError(status int, text string) {
	a.t.Helper()
	var cause string
	check(a.t, json.Unmarshal([]byte(a.field("error")), &cause))
	isJSON := a.Header().Get("Content-Type") == "application/json"
	isPlain := strings.Contains(cause, text) && !strings.Contains(cause, "--")
	if a.Code != status || !isJSON || !isPlain {
		a.t.Errorf("%s: got %d %q, want %d and %q", a.asked, a.Code, cause, status, text)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
