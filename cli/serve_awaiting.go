package cli

import (
	"context"
	"net/http"
	"os"
	"sync"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
)

// An awaitingHandler serves "serve --read-only" where there is no database yet. It has only the
// built-in lists until another command creates the file, and from then on serves that.
type awaitingHandler struct {
	path    string
	options web.Options

	mutex   sync.Mutex
	handler http.Handler
	store   *db.Store // nil until the file is open
}

func (h *awaitingHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.current(context.WithoutCancel(r.Context())).ServeHTTP(w, r)
}

func (h *awaitingHandler) current(ctx context.Context) http.Handler {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.store != nil {
		return h.handler
	}
	if _, err := os.Stat(h.path); err != nil {
		return h.handler
	}
	store, err := db.OpenWith(ctx, h.path, db.OpenOptions{ReadOnly: true})
	switch {
	case err != nil:
		h.options.OnError(err) // The next request tries again.
	case store.Exists():
		h.store = store
		h.handler = web.NewHandler(store, h.options)
	default:
		_ = store.Close() // It has no file.
	}
	return h.handler
}

func (h *awaitingHandler) close() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.store == nil {
		return
	}
	if err := h.store.Close(); err != nil {
		h.options.OnError(err)
	}
}
