//go:build unix

package e2e

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

// A fault is what the network does to a request.
type fault string

const (
	noFault fault = ""
	refused fault = "refused" // the connection closes, and the server never sees the request
	stalled fault = "stalled" // no answer ever comes, even once the fault is over
	lost    fault = "lost"    // the server acts, and then the connection closes
)

// A proxy stands between the browser and a server. It has a path of its own, so the page that it
// serves shares no storage and no cookie with another test's.
type proxy struct {
	address string

	mutex sync.Mutex
	fault fault
	route string // the fault hits the paths of the API that end with this
	hits  int
}

func (s server) newProxy(t *testing.T) *proxy {
	p := &proxy{}
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(s.address)))
	forward.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	mount := "/" + rand.Text()
	front := httptest.NewServer(http.StripPrefix(mount, http.HandlerFunc(
		func(w http.ResponseWriter, r *http.Request) {
			switch p.faultFor(r) {
			case noFault:
				forward.ServeHTTP(w, r)
				return
			case stalled:
				_, _ = io.Copy(io.Discard, r.Body) // Only then is the client's leaving noticed.
				<-r.Context().Done()
			case lost:
				forward.ServeHTTP(httptest.NewRecorder(), r)
			case refused:
			}
			panic(http.ErrAbortHandler)
		})))
	t.Cleanup(func() {
		front.CloseClientConnections()
		front.Close()
	})
	p.address = front.URL + mount + "/"
	return p
}

func (p *proxy) set(fault fault, route string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.fault, p.route, p.hits = fault, route, 0
}

func (p *proxy) mend() { p.set(noFault, "") }

func (p *proxy) faultFor(r *http.Request) fault {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !strings.HasPrefix(r.URL.Path, "/api/") || !strings.HasSuffix(r.URL.Path, p.route) {
		return noFault
	}
	p.hits++
	return p.fault
}

func (p *proxy) wasHit() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.hits > 0
}

func testPlayingThroughFaults(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	s := f.serve()
	run := func(name string, test func(t *testing.T, tab *browsertest.Tab, p *proxy)) {
		browser.Run(t, name, func(t *testing.T, tab *browsertest.Tab) {
			tab.ExpectMessage("net::ERR_")
			test(t, tab, s.newProxy(t))
		})
	}
	start := func(tab *browsertest.Tab, p *proxy, player string) (code string) {
		link := s.openRound(ahoyRound + `, "seconds": 600`)
		join(tab, p.address+link, player, browsertest.Laptop)
		tab.Want(texts(".ranking bdi"), player)
		return strings.TrimPrefix(link, "?round=")
	}
	solves := func() string { return f.query("SELECT count(*) FROM history") }

	for _, fault := range []fault{refused, stalled, lost} {
		player := string(fault)
		run("words are "+player, func(t *testing.T, tab *browsertest.Tab, p *proxy) {
			start(tab, p, player)
			p.set(fault, "")
			tab.Type("hat" + kb.Enter + "zzz" + kb.Enter + "hat" + kb.Enter + "toy" + kb.Enter)
			tab.Want(texts(".round .queue li"), "hat zzz hat toy")
			tab.Want(`document.querySelector(".round .queue").offsetHeight > 30`, "true")
			tab.Want(texts(".verdict"), "toy is waiting…")
			await(t, "a request", p.wasHit)
			tab.Screenshot("play-" + player)

			p.mend()
			tab.Want(texts(".verdict"), "TOY +1")
			tab.Want(texts(".found-words bdi"), "TOY HAT")
			tab.Want(texts(".score"), "2")
			tab.Want(isVisible(".round .queue"), "false")
			equal(t, "recorded words", f.countedWords(player), "HAT TOY")
		})
	}

	run("a word whose answer is lost is no repeat", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		start(tab, p, "Al")
		p.set(lost, "/words")
		tab.Type("hat" + kb.Enter)
		tab.Want(texts(".found-words bdi"), "HAT") // by way of the standings
		p.mend()
		tab.Want(texts(".verdict"), "HAT +1")
		equal(t, "recorded words", f.countedWords("Al"), "HAT")
	})

	run("a round ends while words wait", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		start(tab, p, "Bo")
		p.set(refused, "/words")
		tab.Type("hat" + kb.Enter)
		tab.Click(shown + ".end")
		tab.Want(texts(".outcome h2"), "You scored 0 points so far")
		tab.Reload()
		tab.Want(texts(".outcome .queue li"), "hat")
		tab.Want(texts(".outcome .queue p")+`.includes("does not answer")`, "true")
		tab.Want(isVisible(".outcome .list"), "false")

		p.set(lost, "/finish")
		await(t, "the finish", p.wasHit)
		tab.Reload()
		tab.Want(texts(".outcome h2"), "You scored 1 point")
		p.mend()
		tab.Want(isRecorded, "true")
		tab.Want(texts(".outcome .found"), "HAT")
		equal(t, "recorded words", f.countedWords("Bo"), "HAT")
	})

	run("a round outlives its tab", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		tab.Open(p.address+"#history", browsertest.Laptop)
		browser.Run(t, "which is closed", func(_ *testing.T, tab *browsertest.Tab) {
			tab.ExpectMessage("net::ERR_")
			start(tab, p, "Cy")
			tab.Type("hat" + kb.Enter)
			tab.Want(texts(".verdict"), "HAT +1")
			p.set(stalled, "/words")
			tab.Type("toy" + kb.Enter)
			tab.Want(texts(".round .queue li"), "toy")
		})
		p.mend()
		await(t, "the other tab to send the word", func() bool { return f.countedWords("Cy") == "HAT TOY" })
		tab.Open("about:blank", browsertest.Laptop)
		tab.Open(p.address+"#play", browsertest.Laptop)
		// If the last answer did not arrive before the page was left, that word may come back first.
		tab.Want(texts(".found-words bdi")+`.split(" ").sort()`, "HAT,TOY")
	})

	run("another round starts while words wait", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		code := start(tab, p, "Di")
		p.set(refused, code+"/words")
		tab.Type("hat" + kb.Enter)
		tab.Click(shown + ".later")
		tab.Want(texts(".your-rounds p")+`.startsWith("Di: 0 points, 1 word waiting, unfinished")`, "true")
		tab.Click(shown + ".start")
		tab.Want(`document.querySelectorAll(".round .cell").length`, "16")
		tab.Reload()
		tab.Want(isVisible(".round .drawing"), "true")

		p.mend()
		await(t, "the first round's word", func() bool { return f.countedWords("Di") == "HAT" })
		tab.Want(texts(".found-words li"), "")
		tab.Click(shown + ".later")
		tab.Click(shown + ".your-rounds li:nth-child(2) button")
		tab.Want(texts(".found-words bdi"), "HAT")
	})

	run("a start's answers are lost", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		rounds := "SELECT count(*) - " + solves() + " FROM history"
		tab.Open(p.address+"#play?player=Ed", browsertest.Laptop)
		p.set(lost, "/open-rounds")
		tab.Click(shown + ".start")
		tab.Want(isVisible(".failed button"), "true")
		equal(t, "rounds after the first try", f.query(rounds), "1")
		p.set(lost, "/players")
		tab.Reload()
		tab.Click(shown + ".start")
		tab.Want(isVisible(".failed button"), "true")
		p.mend()
		tab.Click(shown + ".failed button")
		tab.Want(texts(".ranking bdi"), "Ed")
		equal(t, "rounds", f.query(rounds), "1")

		tab.Click(shown + ".later")
		tab.Click(shown + ".start")
		tab.Want(isVisible(".round .drawing"), "true")
		equal(t, "rounds after a new start", f.query(rounds), "2")
	})

	run("the menus change after a failed start", func(_ *testing.T, tab *browsertest.Tab, p *proxy) {
		tab.Open(p.address+"#play", browsertest.Laptop)
		p.set(lost, "/open-rounds")
		tab.Click(shown + ".start")
		tab.Want(isVisible(".failed button"), "true")
		p.mend()
		choose(tab, "size", "5x5")
		choose(tab, "seconds", "0")
		tab.Click(shown + ".failed button")
		tab.Want(`document.querySelectorAll(".round .cell").length`, "25")
		tab.Want(isVisible(".words-left"), "true")
	})

	run("a round closes while a word waits", func(_ *testing.T, tab *browsertest.Tab, p *proxy) {
		tab.ExpectMessage("409")
		code := start(tab, p, "Flo")
		p.set(refused, "/words")
		tab.Type("hat" + kb.Enter)
		s.call("open-rounds/"+code+"/close", "{}")
		p.mend()
		tab.Want(texts(".uncounted"), "These came after the round was over, and do not count: hat")
		tab.Want(texts(".standings h3"), "Final standings: 1 player")
		tab.Want(isRecorded, "true")
	})

	run("a round is deleted", func(_ *testing.T, tab *browsertest.Tab, p *proxy) {
		tab.ExpectMessage("404")
		join(tab, p.address+s.openRound(ahoyRound+`, "tag": "unwanted"`), "Gil", browsertest.Laptop)
		f.ok("history", "delete", "--tag", "unwanted", "--yes")
		tab.Want(texts(".welcome .status")+`.startsWith("This server no longer has that round")`, "true")
		tab.Want(texts(".your-rounds button"), "Forget")
		tab.Click(shown + ".your-rounds button")
		tab.Want(isVisible(".your-rounds"), "false")
	})

	run("the browser stores nothing", func(t *testing.T, tab *browsertest.Tab, p *proxy) {
		tab.Open(p.address+s.openRound(ahoyRound), browsertest.Laptop)
		tab.Text(`Storage.prototype.setItem = () => { throw new DOMException("full") }`)
		tab.Click(shown + ".start")
		tab.Want(isVisible(".round .drawing"), "true")
		p.set(refused, "/words")
		tab.Type("hat" + kb.Enter)
		tab.Want(texts(".round .queue p")+`.includes("Keep this tab open")`, "true")
		p.mend()
		tab.Want(texts(".verdict"), "HAT +1")
		equal(t, "recorded words", f.countedWords("Player"), "HAT")
	})
}
