package web

// This file has the table of routes, from which both the handlers and the OpenAPI document come.

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// A route is one operation of the API.
type route struct {
	method, path string
	name         string // its operationId, after which a generated client names its method
	summary      string
	load         load
	// forGuests lets in a request with no token if the {code} in its path is an open round's.
	forGuests bool
	endpoint  endpoint
}

func (h *handler) routes() []route {
	const get, post = http.MethodGet, http.MethodPost
	var anyRules solver.Rules // Rules change the values of fields, but not their form.
	return append([]route{
		{
			method: post, path: "/api/solve", name: "solve", load: bySize,
			summary:  "Solve a board, and record it",
			endpoint: handle(h.solve, solveFields(anyRules)),
		},
		{
			method: post, path: "/api/check", name: "check", load: bySize,
			summary:  "Judge one word, or one path",
			endpoint: handle(h.check, fieldset.Check()),
		},
		{
			method: post, path: "/api/rounds", name: "scoreRound", load: bySize,
			summary:  "Score all the players of a round at once, and record it",
			endpoint: handle(h.round, roundFields(nil)),
		},
		{
			method: post, path: "/api/generate", name: "generate", load: bySize,
			summary:  "Make boards to order",
			endpoint: handle(h.generate, boardsFields(false), boardsFields(true)),
		},
		{
			method: post, path: "/api/roll", name: "roll", load: bySize,
			summary:  "Roll a board as an open round does, and solve it without recording it",
			endpoint: handle(h.rollAndSolve, solveFields(anyRules)),
		},
		{
			method: post, path: "/api/hints", name: "hints", load: bySize,
			summary:  "Count the words that start on each cell, and that use it",
			endpoint: handleJSON(h.hints),
		},

		{
			method: get, path: "/api/history", name: "listSolves", load: query,
			summary: "List recorded solves, a page at a time",
			endpoint: handle(h.history,
				historyFields(true, map[int64]db.RoundView{}), historyFields(false, nil)),
		},
		{
			method: get, path: "/api/history/{id}", name: "getSolve", load: query,
			summary:  "Get a recorded solve, with its paths and any players",
			endpoint: handle(h.recordedSolve, recordedSolveFields(anyRules, &playedRound{})),
		},
		{
			method: get, path: "/api/stats", name: "stats", load: query,
			summary:  "Sum up recorded solves",
			endpoint: handle(h.stats, statsFields()),
		},
		{
			method: get, path: "/api/players", name: "listPlayers", load: query,
			summary:  "Rank the players of recorded rounds",
			endpoint: handle(h.players, playersFields()),
		},

		{
			method: get, path: "/api/dictionaries", name: "listDictionaries", load: query,
			summary:  "List the versions of every word list",
			endpoint: handle(h.dictionaries, dictionariesFields()),
		},
		{
			method: get, path: "/api/words/{word}", name: "lookUpWord", load: query,
			summary:  "Look a word up",
			endpoint: handle(h.word, lookupFields()),
		},
		{
			method: get, path: "/api/dictionaries/{ref}/words", name: "searchWords", load: query,
			summary:  "Search a dictionary by pattern or by letters",
			endpoint: handle(h.searchWords, searchFields()),
		},
		{
			method: get, path: "/api/dictionaries/{ref}/log", name: "listChanges", load: query,
			summary:  "List the changes of a word list, newest first",
			endpoint: handle(h.log, logFields()),
		},
		{
			method: get, path: "/api/diff", name: "diff", load: query,
			summary:  "List the words in which two dictionaries differ",
			endpoint: handle(h.diff, diffFields()),
		},
		{
			method: get, path: "/api/impact", name: "impact", load: query,
			summary:  "List what another dictionary would do to recorded solves",
			endpoint: handle(h.impact, impactFields()),
		},

		{
			method: get, path: "/api/spelling", name: "spelling", load: bySize,
			summary:  "Get the table by which a dictionary spells typed text, and its digraphs",
			endpoint: handleJSON(h.spelling),
		},
		{
			method: get, path: "/api/options", name: "options", load: light,
			summary:  "List the dictionaries, rules and dice on offer, and the limits",
			endpoint: handleJSON(h.choices),
		},
		{
			method: get, path: "/api/openapi.json", name: "openAPI", load: light,
			summary:  "Get this document",
			endpoint: handleJSON(h.openAPI),
		},
	}, h.openRoundRoutes()...)
}

// An endpoint is a function that answers a request, with the forms of what it takes and gives.
type endpoint struct {
	request reflect.Type // a struct, which [input.fill] fills
	answer  field.Form
	call    func(context.Context, input) ([]byte, error)
}

// handle makes an endpoint of a function that writes its answer with a set of fields. If the
// request chooses among several sets, give them all.
func handle[Request, Answer any](
	answer func(context.Context, Request) ([]byte, error), sets ...field.Set[Answer],
) endpoint {
	return endpoint{
		request: reflect.TypeFor[Request](),
		answer:  field.FormOf(sets...),
		call: func(ctx context.Context, in input) ([]byte, error) {
			var request Request
			if err := in.fill(&request); err != nil {
				return nil, err
			}
			return answer(ctx, request)
		},
	}
}

// handleJSON is [handle] for an answer that the command does not share, and that has JSON tags.
func handleJSON[Request, Answer any](
	answer func(context.Context, Request) (Answer, error),
) endpoint {
	e := handle[Request, Answer](func(ctx context.Context, request Request) ([]byte, error) {
		value, err := answer(ctx, request)
		if err != nil {
			return nil, err
		}
		return json.Marshal(value)
	})
	e.answer = field.Form{Like: reflect.TypeFor[Answer]()}
	return e
}

// addRoutes checks methods itself, because the refusal of [http.ServeMux] is not JSON.
func (h *handler) addRoutes(mux *http.ServeMux) {
	byPath := map[string]map[string]route{}
	for _, r := range h.routes() {
		if byPath[r.path] == nil {
			byPath[r.path] = map[string]route{}
		}
		byPath[r.path][r.method] = r
	}
	for path, byMethod := range byPath {
		allowed := strings.Join(slices.Sorted(maps.Keys(byMethod)), ", ")
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			method := r.Method
			if method == http.MethodHead {
				method = http.MethodGet
			}
			route, exists := byMethod[method]
			switch {
			case !h.mayUse(w, r, route.forGuests):
				h.askForToken(w, r)
			case !exists:
				w.Header().Set("Allow", allowed)
				h.writeError(w, r, refusef(http.StatusMethodNotAllowed, "%s takes %s", path, allowed))
			default:
				h.serve(w, r, route)
			}
		})
	}
}

func (h *handler) serve(w http.ResponseWriter, r *http.Request, route route) {
	ctx, held := withHoldings(r.Context())
	defer held.release()
	answer, err := h.answer(ctx, w, r, route)
	if err != nil {
		held.release()
		h.writeError(w, r, err)
		return
	}
	h.limits.trade(held, answer)
	writeJSON(w, http.StatusOK, answer)
}

func (h *handler) answer(
	ctx context.Context, w http.ResponseWriter, r *http.Request, route route,
) (_ []byte, err error) {
	in := input{Request: r}
	if route.method == http.MethodPost {
		in.body, err = h.limits.readBody(ctx, http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err != nil {
			return nil, err
		}
	}
	switch route.load {
	case light:
		err = h.limits.startSearch(ctx, 0)
	case query:
		return h.runQuery(ctx, route.endpoint, in)
	}
	if err != nil {
		return nil, err
	}
	return route.endpoint.call(ctx, in)
}

// write returns the answer for what a call has returned.
func write[T any](fields field.Set[T], value T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return fields.AppendJSON(nil, &value), nil
}

// listFields are those of an object whose one field is a list. Unlike a bare list, it can gain more.
func listFields[T any](name string, fields field.Set[T]) field.Set[[]T] {
	return field.Set[[]T]{field.Objects(name, fields, func(records *[]T) []T { return *records })}
}
