//go:build unix

package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

func TestBrowserSignsInBehindAProxy(t *testing.T) {
	browser := browsertest.Start(t)
	proxy := httptest.NewUnstartedServer(nil)
	defer proxy.Close()
	s := emptyFolder(t).serve("--token", "open sesame", "--allow-host", proxy.Listener.Addr().String())
	behind := &url.URL{Scheme: "http", Host: must(url.Parse(s.address)).Host}
	proxy.Config.Handler = http.StripPrefix("/games", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(behind)
			r.Out.Header.Del("Sec-Fetch-Site") // Over plain HTTP, browsers send it only to loopback.
		},
	})
	proxy.Start()
	statusOf := func(call string) string {
		return `(() => {
			const request = new XMLHttpRequest();
			request.open(` + call + `, false);
			request.send('{"board": "CA/TS"}');
			return request.status;
		})()`
	}

	browser.Run(t, "with the form", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("401")
		tab.Open(proxy.URL+"/games/#history", browsertest.Phone)
		tab.Screenshot("token")
		tab.Click("#token")
		tab.Type("wrong\r")
		tab.Want(browsertest.Texts("[role=alert]")+`.endsWith("Try again.")`, "true")
		tab.Click("#token")
		tab.Type("open sesame\r")
		tab.Want(`location.href`, proxy.URL+"/games/#history")
		tab.Want(statusOf(`"POST", "api/solve"`), "200")
	})
	// The cookie is for /games alone, so the proxy's other sites never see it.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		cookies := "cookies: " + r.Header.Get("Cookie")
		_, _ = w.Write([]byte(`<link rel="icon" href="data:,">` + cookies))
	}))
	defer other.Close()
	browser.Run(t, "elsewhere on the host", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(other.URL+"/blog/", browsertest.Phone)
		tab.Want(`document.body.textContent.trim()`, "cookies:")
	})
}

func TestRefusedHostIsLoggedWithTheFlag(t *testing.T) {
	s := emptyFolder(t).serve()
	request := must(http.NewRequest(http.MethodGet, s.address, nil))
	request.Host = "games.test:8080" // It is only a header: the request goes to the test's server.
	if _, err := send(request); err == nil || !strings.Contains(err.Error(), "403") {
		t.Errorf("got %v", err)
	}
	check(t, s.cmd.Process.Signal(os.Interrupt))
	s.wait().expect(0, `"games.test"`, "--allow-host")
}

func TestReadOnlyServerCachesNothing(t *testing.T) {
	f := emptyFolder(t)
	f.pipe(f.ok("dict", "export", "english"), "import")
	client := f.connect()
	client.MustExec("DELETE FROM trie_cache")
	check(t, client.Close())
	before := f.read(database)

	s := f.serve("--read-only")
	s.call("solve", `{"board": "CA/TS"}`)
	check(t, s.cmd.Process.Signal(os.Interrupt))
	s.wait().expect(0)
	equal(t, "the file is unchanged", f.read(database) == before, true)
	equal(t, "files", f.files(), database)

	f.ok("solve", "CA/TS")
	equal(t, "tries that a writer caches", f.query("SELECT count(*) > 0 FROM trie_cache"), "1")
}
