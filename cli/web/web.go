// Package web serves a store over HTTP: a JSON API under /api/, and a page on which people solve
// boards, play rounds and browse the history. A [db.Store] goes into [NewHandler], and an
// [http.Handler] comes out.
//
// The API's fields are those of the command's JSON. /api/openapi.json describes each route, and
// docs/serving.md each limit. No route deletes anything, edits a list or reads a file.
package web

import (
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// Options say who may use a handler, and how much work they may ask of it. The zero value answers
// anyone who addresses it by localhost or by its IP address.
type Options struct {
	// Token, if set, is a secret that every request must carry, except to play an open round by its
	// code. A program sends it in the header "Authorization: Bearer TOKEN". A browser is asked for
	// it, or opens /?token=TOKEN, and is given a cookie. Set it whenever other machines can reach the
	// handler and nothing else checks who they are.
	Token string
	// Hosts are further names, such as "games.example.com", by which requests may address the
	// handler, and from whose pages they may come through a proxy. Any other is refused, so that a
	// web site cannot reach the handler by pointing its own name at this machine.
	Hosts []string
	// ReadOnly keeps the handler from recording anything.
	ReadOnly bool
	// Timeout is how long one request may search or query. The default is 5 seconds.
	Timeout time.Duration
	// MaxSearches is how many requests may search at once. Any more are refused.
	// The default is 128.
	MaxSearches int
	// OnError, if set, is told of each failure that is no fault of the request, such as a full disk,
	// and of a refused host, as a [HostError]. It may be called from many goroutines at once.
	OnError func(error)
}

type handler struct {
	root         http.Handler
	store        *db.Store
	options      Options
	games        *gameCache
	spellings    spellingCache
	limits       *limits
	document     func() (object, error)
	refusedHosts refusedHosts
}

// maxJobs bounds the goroutines of one search. Each takes memory, and other requests need cores too.
const maxJobs = 4

// NewHandler returns the handler of the API and the page. To mount it under a path such as
// /boggle/, wrap it in [http.StripPrefix]. The store stays the caller's to close.
func NewHandler(store *db.Store, options Options) http.Handler {
	return newHandler(store, options).root
}

func newHandler(store *db.Store, options Options) *handler {
	if options.Timeout <= 0 {
		options.Timeout = defaultTimeout
	}
	if options.MaxSearches <= 0 {
		options.MaxSearches = defaultMaxSearches
	}
	jobs := solver.WithJobs(min(runtime.GOMAXPROCS(0), maxJobs))
	h := &handler{
		store:   store,
		options: options,
		games:   newGameCache(store, solver.WithTimeout(options.Timeout), jobs),
		limits:  newLimits(options.MaxSearches),
	}
	h.document = sync.OnceValues(h.newDocument)

	mux := http.NewServeMux()
	h.addRoutes(mux)
	h.addPage(mux)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if !h.hasToken(w, r) {
			h.askForToken(w, r)
			return
		}
		refused := refusef(http.StatusNotFound, "there is no route %s %.80q", r.Method, r.URL.Path)
		h.writeError(w, r, refused)
	})
	h.root = h.guard(mux)
	return h
}
