package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/boggledb/boggledb/cli/web"
)

// document is that of the first site that a test makes.
var document struct {
	once   sync.Once
	router routers.Router
}

// loadDocument closes the objects of the answers, so that a field that is not described is a fault.
func loadDocument(t testing.TB, handler http.Handler) routers.Router {
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "http://localhost/api/openapi.json", nil))
	var tree map[string]any
	check(t, json.Unmarshal(recorder.Body.Bytes(), &tree))
	delete(tree, "servers")
	walk(tree, "", func(_ string, node map[string]any) {
		if node["properties"] != nil {
			node["additionalProperties"] = false
		}
	})
	closed, err := json.Marshal(tree)
	check(t, err)
	loaded, err := openapi3.NewLoader().LoadFromData(closed)
	check(t, err)
	router, err := legacy.NewRouter(loaded) // It validates the document too.
	check(t, err)
	return router
}

func walk(node any, path string, visit func(path string, node map[string]any)) {
	if object, ok := node.(map[string]any); ok {
		visit(path, object)
		for key, child := range object {
			walk(child, path+" "+key, visit)
		}
	}
}

// conforms checks an answer against the document, and also the request if that was accepted.
func conforms(r *http.Request, answer *httptest.ResponseRecorder) error {
	if !strings.HasPrefix(r.URL.Path, "/api/") {
		return nil
	}
	r = r.Clone(context.Background())
	r.Header.Set("Content-Type", "application/json")
	r.URL.Path = r.URL.EscapedPath()
	route, inPath, err := document.router.FindRoute(r)
	if err != nil {
		if answer.Code >= http.StatusBadRequest {
			return nil
		}
		return err
	}
	request := &openapi3filter.RequestValidationInput{
		Request: r, Route: route, PathParams: inPath,
	}
	if answer.Code == http.StatusOK {
		err = errors.Join(
			openapi3filter.ValidateRequest(r.Context(), request), checkNames(route, r.URL.Query()))
	}
	return errors.Join(err, openapi3filter.ValidateResponse(r.Context(),
		&openapi3filter.ResponseValidationInput{
			RequestValidationInput: request, Status: answer.Code, Header: answer.Header(),
			Body: io.NopCloser(bytes.NewReader(answer.Body.Bytes())),
		}))
}

// checkNames refuses a query parameter that is not described, which OpenAPI would ignore.
func checkNames(route *routers.Route, query url.Values) error {
	query.Del("token")
	for _, name := range slices.Sorted(maps.Keys(query)) {
		name = strings.ReplaceAll(name, "-", "_")
		if route.Operation.Parameters.GetByInAndName("query", name) == nil {
			return fmt.Errorf("the parameter %s is not described", name)
		}
	}
	return nil
}

func TestWrongAnswersDoNotConform(t *testing.T) {
	s := newSite(t, web.Options{})
	right := s.call(solveCats).want()
	for from, to := range map[string]string{
		`"score":3`: `"score":"3"`, `"score":3,`: ``, `"tag":null`: `"tag":null,"extra":1`,
		`[[1,1]`: `[["1",1]`,
	} {
		wrong := httptest.NewRecorder()
		wrong.Header().Set("Content-Type", "application/json")
		wrong.Body.WriteString(strings.Replace(right.Body.String(), from, to, 1))
		if conforms(s.request(solveCats), wrong) == nil {
			t.Errorf("an answer with %s for %s conforms", to, from)
		}
	}
}

func TestEveryFieldHasAType(t *testing.T) {
	var tree map[string]any
	body := newSite(t, web.Options{}).call("GET /api/openapi.json").want(`openapi="3.1.0"`).Body
	check(t, json.Unmarshal(body.Bytes(), &tree))
	walk(tree, "", func(path string, node map[string]any) {
		properties, _ := node["properties"].(map[string]any)
		for name, schema := range properties {
			if described, _ := schema.(map[string]any); described["type"] == nil {
				t.Errorf("%s of%s has no type: state it with Field.Like", name, path)
			}
		}
	})
}

func TestClientWithGeneratedTypes(t *testing.T) {
	for _, program := range []string{"openapi-typescript", "tsc", "node"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not on PATH: .ci/package.json has the tools", program)
		}
	}
	s := newSite(t, web.Options{})
	server := httptest.NewServer(s.handler)
	defer server.Close()
	client, err := os.ReadFile("testdata/client.ts")
	check(t, err)
	folder := t.TempDir()
	for name, content := range map[string][]byte{
		"client.ts":    client,
		"openapi.json": s.call("GET /api/openapi.json").want().Body.Bytes(),
		"package.json": []byte(`{"type": "module"}`),
	} {
		check(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	run := func(line string) string {
		args := strings.Fields(line)
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = folder
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
		return string(output)
	}
	run("openapi-typescript openapi.json --output api.ts")
	run("tsc --strict --skipLibCheck --target es2022 --module nodenext client.ts")
	if got, want := run("node client.js "+server.URL), "3 CATS DOG CA/TS\n"; got != want {
		t.Errorf("the client printed %q, want %q", got, want)
	}
}
