//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

// markupAsText would run a script, or load an image, if the page took it for markup.
const markupAsText = `<img src=x onerror=alert(1)>`

// shown limits a selector to the screen that is on show.
const shown = "main > section:not([hidden]) "

func texts(selector string) string { return browsertest.Texts(shown + selector) }

func field(name string) string { return shown + "[name=" + name + "]" }

func valueOf(name string) string {
	return fmt.Sprintf("document.querySelector(%q).value", field(name))
}

// choose picks from a menu. Chromium draws an open menu outside the page, out of reach.
func choose(tab *browsertest.Tab, name, value string) {
	tab.Text(fmt.Sprintf(`((menu) => {
		menu.value = %q;
		menu.dispatchEvent(new Event("change", {bubbles: true}));
	})(document.querySelector(%q))`, value, field(name)))
}

// openEditor shows the Solve screen, and waits until it takes typing.
func (s server) openEditor(tab *browsertest.Tab, query string) {
	tab.Open("about:blank", browsertest.Laptop)
	tab.Open(s.address+"#solve?"+query, browsertest.Laptop)
	tab.Want(`document.activeElement.ariaLabel`, "Row 1, column 1")
}

// interfere has the page's requests go through a JavaScript function(address, request, fetch).
func interfere(tab *browsertest.Tab, function string) {
	tab.Text(`void (globalThis.realFetch ??= fetch.bind(window),
		window.fetch = (address, request) => (` + function + `)(address, request, realFetch))`)
}

func stopInterfering(tab *browsertest.Tab) { tab.Text(`void (window.fetch = realFetch)`) }

func cellAt(row, col int) string {
	return fmt.Sprintf("%s.round [role=row]:nth-child(%d) .cell:nth-child(%d)", shown, row, col)
}

// TestPage drives the page of the real binary. Its parts share one browser, which is slow to start.
func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	testSolveScreen(t, browser)
	testEnteringABoard(t, browser)
	testLanguages(t, browser)
	testHistoryScreen(t, browser)
	testHistoryFilters(t, browser)
	testWordsScreen(t, browser)
	testDefaults(t, browser)
	testEveryScreen(t, browser)
	testStoppedServer(t, browser)
	testFaultsOnTheWay(t, browser)
	testWebAssemblyRecipe(t, browser)
}

func testEveryScreen(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe(f.ok("generate", "--seed", "1", "--count", "300"), "solve", "--rules", "boggle", "--tag",
		"league")
	f.write("Ann.txt", "plastering retains tea")
	const longName = "BartholomewAlexanderMaximilianFeatherstonehaughJr.txt"
	f.write(longName, "strangle tea")
	f.ok("round", "--rules", "boggle", "PERS/LATG/SINE/TERS", "Ann.txt", longName)
	f.pipe("tea\nrates\n", "import", "--name", "house", "--author", "Ann", "--note", "The first draft")
	f.ok("dict", "edit", "house", "--add", "plaster", "--remove", "tea")
	f.ok("defaults", "--dict", "english")
	s := f.serve()

	const bonusBoard = "O{2W}S{3L}E{3W}S/SHEM{2L}/A{2W}YAR{3W}/T{3L}N{3L}NS"
	const unlabelled = `[...document.querySelectorAll("input, select, button, a")]
		.filter((control) => control.checkVisibility())
		.filter((control) => !control.ariaLabel && !control.labels?.length)
		.filter((control) => control.matches("input, select") || !control.textContent.trim())
		.map((control) => control.outerHTML)`
	for _, look := range []struct {
		name, scheme string
		screen       browsertest.Screen
		textSize     int64
	}{
		{"laptop", "light", browsertest.Laptop, 16},
		{"phone", "dark", browsertest.Phone, 16},
		{"small", "light", browsertest.SmallPhone, 16},
		{"large-text", "light", browsertest.SmallPhone, 24},
	} {
		scheme, screen := look.scheme, look.screen
		browser.Run(t, "every screen: "+look.name, func(t *testing.T, tab *browsertest.Tab) {
			tab.PreferScheme(scheme)
			tab.SetTextSize(look.textSize)
			for _, view := range []struct{ name, hash, ready string }{
				{"empty", "#solve", ".invitation"},
				{"solve", "#solve?rules=ruzzle&word=ESSAYERS&board=" + bonusBoard,
					".definition .note"},
				{"play", "#play", ".start"},
				{"history", "#history", ".solves a"},
				{"filters", "#history?part=distribution&min_score=1", ".chart"},
				{"leaderboard", "#history?part=leaderboard", ".leaderboard tbody"},
				{"recorded", "#recorded?id=301", ".chosen"},
				{"words", "#words?dict=house&word=tea&pattern=*&from=english&to=english-common", ".impact li"},
			} {
				tab.Open(s.address+"?"+view.name+view.hash, screen)
				tab.Want(fmt.Sprintf("document.querySelector(%q).checkVisibility()",
					shown+view.ready), "true")
				tab.Want(`document.querySelectorAll(".waiting").length`, "0")
				tab.Screenshot(view.name + "-" + look.name)
				tab.Want(browsertest.BrokenWords, "")
				tab.Want(`document.documentElement.scrollWidth <= `+fmt.Sprint(screen.Width),
					"true")
				tab.Want(unlabelled, "")
				tab.Want(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128`,
					fmt.Sprint(scheme == "light"))
			}
			for _, request := range tab.Requests() {
				// A date field's icon is the browser's own data: address.
				if !strings.Contains(request, " "+s.address) && !strings.Contains(request, " data:") {
					t.Errorf("the page asked for %s", request)
				}
			}
		})
	}

	browser.Run(t, "words start above the fold", func(_ *testing.T, tab *browsertest.Tab) {
		screen := browsertest.Screen{Width: 390, Height: 720, Touch: true}
		for _, hash := range []string{"#solve?board=PERS/LATG/SINE/TERS", "#recorded?id=301"} {
			tab.Open("about:blank", screen)
			tab.Open(s.address+hash, screen)
			tab.Want(texts(".definition"), "Look it up on Wiktionary")
			tab.Want(browsertest.OnScreen(shown+"[role=option]"), "true")
		}
	})

	browser.Run(t, "a long name leaves room for words", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#recorded?id=301", browsertest.Phone)
		tab.Want(texts(".chosen"), "ARGENTITES")
		tab.Want(`document.querySelector(".players td:last-child").offsetWidth > 140`, "true")
		tab.Want(`((table) => table.scrollWidth === table.clientWidth)(
			document.querySelector(".players"))`, "true")
		tab.Text(`document.querySelector(".players").scrollIntoView()`)
		tab.Screenshot("players")
	})
}

func testStoppedServer(t *testing.T, browser *browsertest.Browser) {
	browser.Run(t, "a server that has stopped", func(t *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("ERR_CONNECTION")
		s := emptyFolder(t).serve()
		tab.Open(s.address, browsertest.Laptop)
		tab.Want(`document.activeElement.ariaLabel`, "Row 1, column 1")
		check(t, s.cmd.Process.Kill())
		s.wait()
		tab.Type("perslatgsineters")
		tab.Want(texts(".failed > *"),
			"The server does not answer. Check that it is still running. Try again")
		tab.Want(valueOf("board"), "PERS/LATG/SINE/TERS")
	})
}

func testFaultsOnTheWay(t *testing.T, browser *browsertest.Browser) {
	s := emptyFolder(t).serve()
	const message = `[...document.querySelectorAll(".failed > :not([hidden]), .waiting")]
		.map((part) => part.textContent).join(" ")`
	answerWith := func(status int, body string) string {
		return fmt.Sprintf(`async () => new Response(%q, {status: %d})`, body, status)
	}
	browser.Run(t, "faults on the way to the server", func(_ *testing.T, tab *browsertest.Tab) {
		s.openEditor(tab, "")
		tab.Text(`void (globalThis.realTimeout = setTimeout.bind(window),
			window.setTimeout = (run) => realTimeout(run))`)
		for _, fault := range []struct{ fetch, want string }{
			{answerWith(401, `{"error": "send a header", "code": "no_token"}`),
				"The server needs its token: reload the page."},
			{answerWith(429, `{"error": "slow down"}`), "Slow down. Try again"},
			{answerWith(503, `{"message": "no upstream"}`),
				"The server does not answer. Check that it is still running. Try again"},
			{`() => new Promise(() => {})`, "Rolling… The server has not answered yet. Try again"},
		} {
			interfere(tab, fault.fetch)
			tab.Click(shown + ".tools .roll")
			tab.Want(message, fault.want)
		}
		stopInterfering(tab)
		tab.Text(`document.querySelector(".waiting button").click()`)
		tab.Want(isVisible(".result"), "true")
	})
}
