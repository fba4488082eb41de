package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/interrupt"
)

// These bound what connections can hold before the handler's own limits see their requests.
const (
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 16 << 10
	maxConnections = 1024
)

type serveCommand struct {
	Listen      string   `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"The address to listen on; port 0 is any free one. Any but loopback needs --token or --public. Default: 127.0.0.1:8080."`
	Token       *string  `placeholder:"SECRET" help:"A secret that every request must carry, except to play an open round by its code. Default: $$BOGGLEDB_TOKEN."`
	Public      bool     `help:"Let anyone who can reach the server use it, with no token."`
	AllowHost   []string `placeholder:"NAME" help:"A further host name to answer to, such as that of a proxy. It needs --token or --public."`
	ReadOnly    bool     `help:"Write nothing to the database."`
	Timeout     duration `default:"5s" placeholder:"TIME" help:"How long one request may search or query. Default: 5s."`
	MaxSearches positive `default:"128" placeholder:"N" help:"How many requests may search at once. Default: 128."`
}

func (serveCommand) Help() string {
	return `Prints the address of a page on which to solve boards, play rounds and browse the
history. The same address serves a JSON API, under /api/. Ctrl-C stops it once the requests under
way are answered.

Examples:

	boggledb serve
	boggledb serve --listen 127.0.0.1:9000 --read-only
	boggledb serve --listen :8080 --token "$(openssl rand -hex 16)"`
}

func (c *serveCommand) Validate() error {
	const needsToken = "so it needs --token, or --public if anyone may connect"
	isOpen := c.token() == "" && !c.Public
	host, _, err := net.SplitHostPort(c.Listen)
	switch {
	case err != nil:
		return fmt.Errorf("--listen: %q is not a host and a port, such as 127.0.0.1:8080", c.Listen)
	case c.Token != nil && *c.Token == "":
		return errors.New("--token is empty: give a secret, or leave the flag out")
	case c.Public && c.token() != "":
		return errors.New("--public lets anyone in, so it cannot go with --token or BOGGLEDB_TOKEN")
	case isOpen && !isLoopback(host):
		return fmt.Errorf("other machines can reach %s, %s", c.Listen, needsToken)
	case isOpen && len(c.AllowHost) > 0:
		return fmt.Errorf("--allow-host lets other machines in through a proxy, %s", needsToken)
	case c.Timeout == 0:
		return errors.New("--timeout: a server needs a limit above 0")
	}
	for _, name := range c.AllowHost {
		if name == "" || strings.ContainsAny(name, "/* ") {
			return fmt.Errorf("--allow-host: %q is not a host name, such as games.example.com", name)
		}
	}
	return nil
}

func (c *serveCommand) token() string {
	if c.Token != nil {
		return *c.Token
	}
	return os.Getenv("BOGGLEDB_TOKEN")
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

func (c *serveCommand) Run(ctx context.Context, a *app) error {
	// The address comes first, so that one that is taken leaves no new database behind.
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer listener.Close()
	store, err := c.openStore(ctx, a)
	if err != nil {
		return err
	}
	address := c.pageAddress(listener.Addr())
	options := web.Options{
		Token: c.token(), Hosts: append(c.AllowHost, address.Host), ReadOnly: c.ReadOnly,
		Timeout: time.Duration(c.Timeout), MaxSearches: int(c.MaxSearches),
		OnError: a.printError,
	}
	handler := web.NewHandler(store, options)
	if !store.Exists() {
		awaiting := &awaitingHandler{path: a.dbPath(), options: options, handler: handler}
		defer awaiting.close()
		handler = awaiting
	}
	server := newServer(handler, maxConnections)
	// A request that is under way at Ctrl-C may have yet to be read, and then to search.
	finishing := readTimeout + options.Timeout
	interrupt.SetGracePeriod(ctx, finishing+5*time.Second)

	a.print("%s", address)
	err = a.noteAfterResults("Serving %s at the address above. Ctrl-C stops.", a.dbPath())
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return shutDown(context.WithoutCancel(ctx), server, finishing)
	}
}

// newServer returns a server that refuses connections past the limit. Past three quarters of it,
// answers have "Connection: close", so that idle connections never keep a client out. Closing an idle
// connection without that header would lose a request that is already on its way.
func newServer(handler http.Handler, limit int64) *http.Server {
	var open atomic.Int64
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if open.Load() > limit*3/4 {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, r)
		}),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, IdleTimeout: idleTimeout,
	}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			if open.Add(1) > limit {
				_ = conn.Close() // The server sees that, and reports the connection as closed.
			}
		case http.StateClosed:
			open.Add(-1)
		}
	}
	return server
}

// shutDown lets the requests under way finish, and then drops the clients that are still reading.
func shutDown(ctx context.Context, server *http.Server, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func (c *serveCommand) openStore(ctx context.Context, a *app) (*db.Store, error) {
	if c.ReadOnly {
		var err error
		a.store, err = db.OpenWith(ctx, a.dbPath(), db.OpenOptions{ReadOnly: true})
		if err != nil {
			return nil, err
		}
		return a.openHistory(ctx)
	}
	store, err := a.create(ctx)
	if err != nil {
		return nil, err
	}
	if err := store.Writable(); err != nil {
		return nil, fmt.Errorf("%w, so serve it with --read-only", err)
	}
	return store, nil
}

// pageAddress returns what to open in a browser on this machine.
func (c *serveCommand) pageAddress(bound net.Addr) *url.URL {
	host, _, _ := net.SplitHostPort(c.Listen) // Validate has checked it.
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	_, port, _ := net.SplitHostPort(bound.String())
	address := &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port), Path: "/"}
	if c.token() != "" {
		address.RawQuery = url.Values{"token": {c.token()}}.Encode()
	}
	return address
}

// serveAdvice returns what to do about an error that the server logs, or "" if there is no advice.
func serveAdvice(err error) string {
	if _, ok := errors.AsType[web.HostError](err); ok {
		return "if that is a name or an address of yours, add it with --allow-host"
	}
	return ""
}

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
