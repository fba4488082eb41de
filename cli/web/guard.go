package web

// This file keeps other web sites away from the server: it checks each request's Host and Origin.

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// The page loads nothing from elsewhere, and no other site may show it in a frame.
const contentSecurityPolicy = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"

// A HostError is the name in a request's Host header that is not among [Options.Hosts].
type HostError string

func (e HostError) Error() string {
	return fmt.Sprintf("this server does not answer to the host %.80q", string(e))
}

// guard refuses a request that has a foreign host name, or writes from another site's page.
func (h *handler) guard(next http.Handler) http.Handler {
	var crossOrigin http.CrossOriginProtection
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")

		switch {
		case !h.answersTo(r):
			name, _ := splitHost(r.Host)
			if h.options.OnError != nil && h.refusedHosts.isNew(name) {
				h.options.OnError(HostError(name))
			}
			h.writeError(w, r, forbiddenf("%v", HostError(r.Host)))
		case crossOrigin.Check(r) != nil && !h.allowsOrigin(r):
			h.writeError(w, r, forbiddenf("a page of another origin may not post here"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo reports whether the request's Host header names this server.
func (h *handler) answersTo(r *http.Request) bool {
	name, _ := splitHost(r.Host)
	isName := func(host string) bool {
		allowed, _ := splitHost(host)
		return allowed == name
	}
	if name == "localhost" || slices.ContainsFunc(h.options.Hosts, isName) {
		return true
	}
	ip, err := netip.ParseAddr(name)
	if err != nil {
		return false
	}
	local, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || isTCP && local.AddrPort().Addr().Unmap() == ip
}

// allowsOrigin reports whether a request comes from a page of an allowed host. Its Origin differs
// from its Host if a proxy has rewritten the Host.
func (h *handler) allowsOrigin(r *http.Request) bool {
	origin, err := url.Parse(r.Header.Get("Origin"))
	if err != nil || origin.Host == "" {
		return false
	}
	name, port := splitHost(origin.Host)
	port = cmp.Or(port, map[string]string{"http": "80", "https": "443"}[origin.Scheme])
	// A name with no port does not vouch for a page that is known to be on another of its ports. A
	// browser says so with Sec-Fetch-Site, except over plain HTTP.
	addressed, addressedPort := splitHost(r.Host)
	isOtherPort := r.Header.Get("Sec-Fetch-Site") != "" || addressed == name && addressedPort != ""
	return slices.ContainsFunc(h.options.Hosts, func(host string) bool {
		allowed, allowedPort := splitHost(host)
		return allowed == name && (allowedPort == port || allowedPort == "" && !isOtherPort)
	})
}

func splitHost(host string) (name, port string) {
	address := url.URL{Host: strings.ToLower(host)}
	return address.Hostname(), address.Port()
}

// refusedHosts are the first few names that were refused. Each is logged once, so that a client
// cannot fill the log.
type refusedHosts struct {
	mutex sync.Mutex
	names []string
}

func (r *refusedHosts) isNew(name string) bool {
	const maxNames = 100
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.names) == maxNames || slices.Contains(r.names, name) {
		return false
	}
	r.names = append(r.names, name)
	return true
}
