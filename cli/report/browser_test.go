package report_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
	"github.com/boggledb/boggledb/cli/report"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

const shown = ".board:not([hidden]) "

// texts is an expression for the text of all that a selector chooses on the board that is shown.
func texts(selector string) string { return browsertest.Texts(shown + selector) }

// drawnPath follows the arrows as they lie on the screen, and returns the tiles under their ends.
const drawnPath = `((board) => {
	const under = (element, x) => {
		const point = new DOMPoint(x, 0).matrixTransform(element.getScreenCTM());
		const tile = [...board.querySelectorAll(".tile")].find((tile) => {
			const box = tile.getBoundingClientRect();
			return box.left < point.x && point.x < box.right &&
				box.top < point.y && point.y < box.bottom;
		});
		return tile.parentNode.dataset.tile;
	};
	const steps = [...board.querySelectorAll(".step")];
	return steps.map((step) => under(step, 0) + ">" + under(step, step.x2.baseVal.value)).join(" ");
})(document.querySelector("` + shown + `"))`

// wantChosen checks that a word alone is selected and named, and which arrows are drawn for it.
func wantChosen(t *testing.T, tab *browsertest.Tab, word, arrows string) {
	t.Helper()
	tab.Want(texts("[aria-selected=true]"), word)
	tab.Want(texts(".chosen"), word)
	tab.Want(drawnPath, arrows)
}

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	testChoosing(t, browser)
	testRealBoard(t, browser)
	testSpellings(t, browser)
	testLayout(t, browser)
}

func testChoosing(t *testing.T, browser *browsertest.Browser) {
	h := newHistory(t)
	h.dictionary(hostile, "BANANA", "QUOTING", "QUIT", "QUOT", "TING", "TOT", "КОТ")
	h.solve("boggle", hostile, "Q?X/[ING]T.")
	h.solve("algospot", "", "B/A/N", "КОТ/")
	page := h.report(report.Options{})

	browser.Run(t, "a reload keeps the chosen path", func(t *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		wantChosen(t, tab, "QUOTING", "QU>? ?>T T>ING")
		tab.Click("[data-word=QUIT]")
		wantChosen(t, tab, "QUIT", "QU>? ?>T")
		tab.Want(texts(".route"), "row 1 column 1, row 1 column 2, row 2 column 2")
		tab.Want(texts(".stop .letter"), "QU I T")
		if requests := tab.Requests(); len(requests) != 1 {
			t.Errorf("the page asked for %q; want only itself", requests)
		}
		tab.Reload()
		wantChosen(t, tab, "QUIT", "QU>? ?>T")

		tab.Click("#tab-2")
		tab.Reload()
		wantChosen(t, tab, "BANANA", "B>A A>N N>A A>N N>A")
		tab.Want(texts(".stop"), "B1 A2,4,6 N3,5")
	})

	browser.Run(t, "the keyboard reaches everything", func(t *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		tab.Type(kb.Tab + kb.Tab + kb.Tab + kb.End)
		wantChosen(t, tab, "КОТ", "К>О О>Т")
		tab.Type(kb.Home + kb.Tab + kb.Tab + kb.ArrowRight)
		wantChosen(t, tab, "QUIT", "QU>? ?>T")
		tab.Want(`getComputedStyle(document.activeElement).outlineStyle`, "solid")
		for _, step := range []struct{ keys, word string }{
			{kb.End + kb.ArrowRight, "TING"}, {kb.ArrowLeft, "QUOT"}, {kb.ArrowUp, "QUOTING"},
			{kb.ArrowDown, "QUIT"}, {kb.Home + kb.ArrowLeft, "QUOTING"},
			{"ting" + kb.Enter, "TING"},
		} {
			tab.Type(step.keys)
			tab.Want(`document.activeElement.textContent`, step.word)
		}
	})

	browser.Run(t, "shades, colour schemes and tags", func(_ *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		tab.Want(`[...document.querySelectorAll("`+shown+`.shade")]
			.map((s) => getComputedStyle(s).fillOpacity)`,
			"0.75,1,0.5,1") // QU ? ING T
		for scheme, isLight := range map[string]string{"light": "true", "dark": "false"} {
			tab.PreferScheme(scheme)
			tab.Want(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128`,
				isLight)
		}
		tab.Want(texts(".tag"), hostile)
		tab.Want(`[document.scripts.length, document.images.length]`, "1,0")
	})

	browser.Run(t, "the policy stops other scripts", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("Content Security Policy")
		tampered := strings.Replace(page, "<main>", `<script>document.title = "ran"</script><main>`,
			1)
		tab.OpenFile(tampered, browsertest.Laptop)
		tab.Want(`document.title`, "boggledb history report")
	})
}

func testRealBoard(t *testing.T, browser *browsertest.Browser) {
	h := newHistory(t)
	h.solve("boggle", "", "PERS/LATG/SINE/TERS")
	page := h.report(report.Options{})

	browser.Run(t, "a search is for the exact word", func(t *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		tab.Click("input[type=search]")
		tab.Type("tea")
		wantChosen(t, tab, "TEA", "T>E E>A")
		tab.Type("q")
		wantChosen(t, tab, "", "")
		tab.Want(texts(".search .note"), "TEAQ is not among this board’s words in "+
			tab.Text(texts(".version"))+". boggledb history show 1 --word says why.")
	})

	browser.Run(t, "a held key stays within Safari's limit", func(_ *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		tab.Text(browsertest.LimitAsSafari)
		tab.Text(`[...document.querySelectorAll("[role=option]")].slice(0, 120)
			.forEach((option) => option.click())`)
		tab.Want(`location.hash`, "#solve=1&word="+tab.Text(texts(".chosen")))
	})

	screens := map[string]browsertest.Screen{
		"laptop": browsertest.Laptop, "phone": browsertest.Phone,
	}
	for name, screen := range screens {
		browser.Run(t, "path in sight on a "+name, func(_ *testing.T, tab *browsertest.Tab) {
			tab.OpenFile(page, screen)
			tab.Type(strings.Repeat(kb.Tab, 4))
			for _, key := range []string{kb.ArrowRight, kb.End, kb.Home} {
				tab.Type(key)
				tab.Want(`document.activeElement.role`, "option")
				tab.Want(browsertest.OnScreen(shown+"figure"), "true")
				tab.Want(browsertest.OnScreen(":focus"), "true")
			}
			tab.Screenshot("report-" + name)
		})
	}
}

func testSpellings(t *testing.T, browser *browsertest.Browser) {
	h := newHistory(t)
	h.importList("de", importer.Spelling{Map: "de"}, "bär\tein Tier\n")
	h.solve("boggle", "", "BA/RE")
	h.importList("fr", importer.Spelling{FoldAccents: true}, "été\n")
	h.solve("boggle", "", "ET/EX")
	h.importList("tr", importer.Spelling{Language: "tr"}, "iki\n")
	h.solve("boggle", "", "İK/İX")
	page := h.report(report.Options{})

	browser.Run(t, "a search has the list's spelling", func(t *testing.T, tab *browsertest.Tab) {
		tab.OpenFile(page, browsertest.Laptop)
		search := func(board, text string) {
			tab.Click(board)
			tab.Click(shown + "input")
			tab.Insert(text)
		}
		search("#tab-1", "bär")
		wantChosen(t, tab, "BAER", "B>A A>E E>R")
		tab.Want(texts(".definition"), "ein Tier")
		search("#tab-2", "été")
		wantChosen(t, tab, "ETE", "E>T T>E")
		search("#tab-3", "iki")
		wantChosen(t, tab, "İKİ", "İ>K K>İ")
		tab.Type(kb.Backspace)
		tab.Want(texts(".search .note"),
			"İK does not count in v3 tr: too short for these rules. It is part of 1 other word.")
	})

	browser.Run(t, "labels stay whole", func(_ *testing.T, tab *browsertest.Tab) {
		for _, textSize := range []int64{16, 24} {
			tab.SetTextSize(textSize)
			tab.OpenFile(page, browsertest.SmallPhone)
			tab.Want(browsertest.BrokenWords, "")
			tab.Want(`document.documentElement.scrollWidth`, "320")
		}
	})
}

func testLayout(t *testing.T, browser *browsertest.Browser) {
	h := newHistory(t)
	h.dictionary(hostile, strings.Repeat("WM", 50))
	h.solve("algospot", strings.Repeat("W", 300),
		uniformBoard("WM", 2, 16), uniformBoard("W", 32, 1), uniformBoard("WM", 40, 40))
	pages := []string{
		h.report(report.Options{}),
		h.report(report.Options{Filter: db.Filter{Tag: strings.Repeat("M", 300)}}),
	}
	browser.Run(t, "nothing scrolls sideways", func(_ *testing.T, tab *browsertest.Tab) {
		widths := map[browsertest.Screen]string{browsertest.Phone: "375", browsertest.Tablet: "768"}
		for screen, width := range widths {
			for _, page := range pages {
				tab.OpenFile(page, screen)
				tab.Want(`Math.max(document.documentElement.scrollWidth,
					...[...document.querySelectorAll("[role=tab]")].map((tab) => {
						tab.click();
						return document.documentElement.scrollWidth;
					}))`, width)
			}
		}
	})
}
