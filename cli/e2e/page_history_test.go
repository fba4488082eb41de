//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

func testHistoryScreen(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("cat\ncats\ndog\n", "import")
	s := f.serve("--token", "secret")
	bare, _, _ := strings.Cut(s.address, "?")

	browser.Run(t, "filter, sort, page and open", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#history", browsertest.Laptop)
		tab.Want(texts(".solves .empty")+`.startsWith("Nothing is recorded yet")`, "true")
		tab.Want(`location.href`, bare+"#history")

		f.ok("solve", "--tag", markupAsText, "CA/TS")
		f.pipe(strings.Repeat("DO/GX\n", 43), "solve")
		f.write("ann.txt", "cats")
		f.ok("round", "--rules", "wordhunt", "CA/TS", "ann.txt")
		tab.Reload()
		tab.Want(texts(".range"), "1–20 of 45")
		tab.Want(texts(".distribution h3"), "contest wordhunt")
		tab.Want(texts(".leaderboard tbody :is(th, td)"), "ann 1 400 400")
		tab.Want(texts(".played"), "Played by ann (400)")
		tab.Click(shown + ".next")
		tab.Want(texts(".range"), "21–40 of 45")
		tab.Click(shown + ".next")
		tab.Want(texts(".range"), "41–45 of 45")
		tab.Click(shown + ".previous")
		tab.Want(texts(".solves li:first-child .details")+`.startsWith("No. 25 ")`, "true")

		choose(tab, "sort", "score")
		tab.Want(texts(".solves li:nth-child(-n+3) b"), "500 points 2 points 1 point")
		tab.Click(field("word"))
		tab.Type("cat" + kb.Enter)
		tab.Want(texts(".range"), "1–2 of 2")
		tab.Want(texts(".tag"), markupAsText)

		tab.Click(shown + ".solves li:last-child a")
		tab.Want(texts("h1"), "Solve 1")
		tab.Want(texts(".stop .letter"), "C A T")
		tab.Click(shown + ".back")
		tab.Want(valueOf("word"), "cat")

		tab.Click(shown + ".solves li:first-child a")
		tab.Want(texts(".players tbody :is(th, td)"), "ann 400 CATS")
	})

	browser.Run(t, "each set of rules is ranked apart", func(t *testing.T, tab *browsertest.Tab) {
		f := emptyFolder(t)
		f.pipe("cat\ncats\n", "import")
		for name, words := range map[string]string{"ann": "cats", "bo": "cat", "cy": "x", "di": "x"} {
			f.write(name+".txt", words)
		}
		f.ok("round", "--rules", "wordhunt", "CA/TS", "ann.txt")
		f.ok("round", "--rules", "boggle", "CA/TS", "ann.txt", "bo.txt", "cy.txt", "di.txt")
		tab.Open(f.serve().address+"#history", browsertest.Laptop)
		tab.Want(`[...document.querySelectorAll(".leaderboard h3")].map((rules) =>
			rules.textContent + " " + rules.nextSibling.rows[1].innerText.replaceAll("\t", " ")).sort()`,
			"boggle ann 1 1 1,wordhunt ann 1 400 400")
		tab.Want(texts(".solves li:first-child .played"),
			"Played by ann (1), bo (1), cy (0) and 1 other")
	})

	browser.Run(t, "a ranking stops at the best hundred", func(t *testing.T, tab *browsertest.Tab) {
		var players []string
		for i := range 120 {
			players = append(players, fmt.Sprintf(`{"player": "p%d"}`, i))
		}
		s := emptyFolder(t).serve()
		s.call("rounds", `{"board": "CA/TS", "players": [`+strings.Join(players, ",")+`]}`)
		tab.Open(s.address+"#history", browsertest.Laptop)
		tab.Want(texts(".leaderboard :is(summary, .note)"),
			"Show 90 more players These are the best 100 of 120 players.")
	})

	browser.Run(t, "a phone shows one part at a time", func(t *testing.T, tab *browsertest.Tab) {
		f := emptyFolder(t)
		f.pipe("cat\ncats\n", "import")
		f.write("ann.txt", "cats")
		f.ok("round", "--rules", "wordhunt", "CA/TS", "ann.txt")
		f.pipe(strings.Repeat("XX/XX\n", 200), "solve", "--rules", "wordhunt")
		tab.Open(f.serve().address+"#history?part=leaderboard", browsertest.Phone)
		tab.Want(browsertest.OnScreen(".leaderboard tbody"), "true")
		tab.Click(shown + "[value=distribution]")
		tab.Want(browsertest.OnScreen(".chart"), "true")
		tab.Want(texts(".chart + .note"), "Not charted: 1 solve above 49.")
	})
}

func testHistoryFilters(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("cat\ntiger\n", "import", "--name", "zoo")
	f.pipe(strings.Repeat("CA/TX\n", 60), "solve")
	f.ok("solve", "--rules", "boggle,min-length=4", "TIG/XRE")
	s := f.serve()
	open := func(tab *browsertest.Tab, screen browsertest.Screen) {
		tab.Open(s.address+"#history", screen)
		tab.Want(texts(".range"), "1–20 of 61")
	}
	const firstRow = `parseInt(document.querySelector(".solves .details").textContent.slice(4))`

	browser.Run(t, "a double click on Next opens no solve", func(t *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Laptop)
		tab.DoubleClick(shown + ".next")
		equal(t, "in the history", tab.Text(`location.hash.startsWith("#history?")`), "true")
		tab.Want(texts(".range"), "21–40 of 61")
	})

	browser.Run(t, "Next twice stays in step", func(_ *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Laptop)
		tab.Text(`void (globalThis.held = Promise.withResolvers())`)
		interfere(tab, `(address, request, fetch) => address.startsWith("api/history") ?
			(held.asked = true, held.promise.then(() => fetch(address, request))) : fetch(address, request)`)
		tab.Click(shown + ".next")
		tab.Want(`held.asked`, "true")
		tab.Click(shown + ".next")
		tab.Text(`held.resolve()`)
		tab.Want(firstRow, "41")
		tab.Want(texts(".range, .page-count"), "21–40 of 61 Page 2 of 4")
		tab.Click(shown + ".previous")
		tab.Want(firstRow, "61")
	})

	browser.Run(t, "a failure leaves nothing stale", func(_ *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Laptop)
		tab.Want(texts(".distribution h3"), "contest boggle,min-length=4")
		tab.Want(texts(".distribution h3 .overrides:not(:empty)"), ",min-length=4")
		interfere(tab, `() => Promise.reject(new TypeError("down"))`)
		tab.Click(shown + ".next")
		tab.Want(`document.querySelectorAll(".failed").length`, "1")
		tab.Want(texts(".solves li, .range"), "")
		stopInterfering(tab)
		choose(tab, "rules", "contest")
		tab.Want(texts(".range"), "1–20 of 60")
		tab.Want(texts(".distribution h3"), "contest")
	})

	browser.Run(t, "ages, overrides and spaces", func(_ *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Laptop)
		tab.Want(texts("[name=rules] option:last-child"), "boggle,min-length=4")
		choose(tab, "rules", "boggle,min-length=4")
		tab.Want(texts(".range"), "1–1 of 1")
		choose(tab, "rules", "")
		choose(tab, "age", "7d")
		tab.Want(`location.hash`, "#history?since=7d")
		tab.Want(texts(".range"), "1–20 of 61")
		tab.Click(field("word"))
		tab.Type("tiger " + kb.Enter)
		tab.Want(texts(".range"), "1–1 of 1")
		tab.Reload()
		tab.Want(valueOf("age"), "7d")
	})

	browser.Run(t, "an error has the screen's labels", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("400")
		tab.Open(s.address+"#history?min_score=9&max_score=1", browsertest.Laptop)
		tab.Want(texts(".failed span"), "“Score at least” is above “Score at most”.")
		tab.Open(s.address+"#history?since=2026-03-02&until=2026-03-01", browsertest.Laptop)
		tab.Want(texts(".failed span"), "“From” is after “To”.")
	})

	// These zones are 26 hours apart, so at least one has another date than the server has.
	for _, zone := range []string{"Pacific/Kiritimati", "Etc/GMT+12"} {
		browser.Run(t, "the days of "+zone, func(_ *testing.T, tab *browsertest.Tab) {
			tab.SetTimeZone(zone)
			solved := must(time.Parse(time.RFC3339, f.query("SELECT solved_at FROM history WHERE id = 61")))
			local := solved.In(must(time.LoadLocation(zone)))
			for days, want := range map[int]string{-1: "0", 0: "1", 1: "0"} {
				day := local.AddDate(0, 0, days).Format(time.DateOnly)
				tab.Open("about:blank", browsertest.Laptop)
				tab.Open(s.address+"#history?word=tiger&since="+day+"&until="+day, browsertest.Laptop)
				tab.Want(`document.querySelectorAll(".solves li").length`, "1")
				tab.Want(`document.querySelectorAll(".solves .headline").length`, want)
			}
		})
	}

	browser.Run(t, "back from a solve to the same place", func(_ *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Phone)
		choose(tab, "rules", "contest")
		tab.Want(texts(".range"), "1–20 of 60")
		tab.Click(shown + ".next")
		tab.Want(texts(".range"), "21–40 of 60")
		for _, back := range []string{`history.back()`, `document.querySelector(".back").click()`} {
			tab.Text(`document.querySelector(".solves li:nth-child(15)").scrollIntoView()`)
			top := tab.Text(`scrollY`)
			tab.Click(shown + ".solves li:nth-child(15) a")
			tab.Want(texts(".chosen"), "CAT")
			tab.Text(back)
			tab.Want(texts(".range"), "21–40 of 60")
			tab.Want(`scrollY`, top)
			tab.Want(valueOf("rules"), "contest")
		}
	})

	browser.Run(t, "Apply shows what has arrived", func(_ *testing.T, tab *browsertest.Tab) {
		open(tab, browsertest.Laptop)
		f.ok("solve", "CA/TS")
		f.pipe("dog\n", "import", "--name", "pets")
		tab.Click(shown + ".setup button")
		tab.Want(texts(".range"), "1–20 of 62")
		tab.Want(texts("[name=dict] option")+`.includes("v2 (pets)")`, "true")
	})

	browser.Run(t, "all the versions of a list", func(t *testing.T, tab *browsertest.Tab) {
		f := emptyFolder(t)
		for _, name := range []string{"--name=", "--name=pets"} {
			for _, words := range []string{"cat\n", "cat\nact\n"} {
				f.ok("solve", "--dict", strings.TrimSpace(f.pipe(words, "import", name)), "CA/TS")
			}
		}
		tab.Open(f.serve().address+"#history", browsertest.Laptop)
		tab.Want(texts("[name=dict] > option:nth-child(-n+4)"),
			"Any pets, any version unnamed, any version v4 (pets)")
		const versions = ".solves .details bdi:nth-of-type(2)"
		choose(tab, "dict", "pets")
		tab.Want(texts(versions), "v4 (pets) v3 (pets)")
		choose(tab, "dict", "unnamed")
		tab.Want(texts(versions), "v2 v1")
	})
}
