//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

func testWordsScreen(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	var list strings.Builder
	list.WriteString("word\tdefinition\nbär\t" + markupAsText + "\ncat\ta pet\nact\t\nLöwe\t\n")
	for i := range 60 {
		fmt.Fprintf(&list, "z%c%c\t\n", 'a'+i/26, 'a'+i%26)
	}
	f.pipe(list.String(), "import", "--name", "house", "--map", "de", "--author", "Ann")
	f.ok("dict", "tag", "v1", "spring")
	f.ok("solve", "CA/TS", "XX/XX")
	f.write("more.tsv", "word\tdefinition\ncats\tpets\ncat\ta feline\n")
	f.ok("dict", "edit", "house", "--add-file", "more.tsv", "--remove", "act",
		"--author", "Bo", "--note", "By vote")
	s := f.serve()
	ask := func(tab *browsertest.Tab, name, text string) {
		tab.Click(field(name))
		tab.Text(`document.activeElement.select()`)
		tab.Type(text + kb.Enter)
	}

	browser.Run(t, "look a word up", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#words?word=bär", browsertest.Laptop)
		tab.Want(texts(".lookup .answer > :is(p, div)"), "BAER is in v2 (house). "+markupAsText)
		ask(tab, "word", "act ")
		tab.Want(texts(".lookup .answer > p"), "ACT is not in v2 (house).")
		tab.Want(texts(".lookup li :is(span, bdi)"), "removed Bo By vote added Ann")
		choose(tab, "dict", "v1")
		tab.Want(texts(".lookup .answer > p"), "ACT is in v1 (house, spring).")
		choose(tab, "dict", "english")
		tab.Want(texts(".log .note"), "Built in")
		for _, request := range tab.Requests() {
			if !strings.HasPrefix(request, "GET ") {
				t.Errorf("the screen sent %s", request)
			}
		}
	})

	browser.Run(t, "dots are no word", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("400")
		tab.Open(s.address+"#words?word=..", browsertest.Laptop)
		tab.Want(texts(".lookup .failed")+`.includes("is not a word")`, "true")
	})

	browser.Run(t, "Wiktionary is asked for the word as it was written", func(_ *testing.T, tab *browsertest.Tab) {
		for _, hash := range []string{"#words?word=LOEWE", "#solve?board=LÖ/WE"} {
			tab.Open(s.address+hash, browsertest.Laptop)
			tab.Want(fmt.Sprintf(`new URL(document.querySelector(%q).href).searchParams.get("search")`,
				shown+"a[target]"), "Löwe")
		}
	})

	browser.Run(t, "search in pages", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("400")
		tab.Open(s.address+"#words?anagram=ts?c", browsertest.Laptop)
		tab.Want(texts(".matches li > *"), "CATS pets")
		tab.Click(shown + ".matches li a")
		tab.Want(texts(".lookup .answer > p"), "CATS is in v2 (house).")

		ask(tab, "anagram", kb.Backspace)
		ask(tab, "pattern", "z*")
		tab.Want(texts(".matches .answer > :is(p, button)"), "60 words Show more (10 left)")
		tab.Click(shown + ".matches .answer button")
		tab.Want(texts(".matches li:is(:nth-child(51), :last-child)"), "ZBY ZCH")
		tab.Want(`document.querySelector(".matches .answer button").hidden`, "true")
		ask(tab, "pattern", "c1")
		tab.Want(texts(".matches .failed span")+`.includes("1")`, "true")
	})

	browser.Run(t, "from the log to a difference", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#words", browsertest.Phone)
		tab.Want(texts(".log :is(b, a, bdi)"), "v2 1 added, 1 removed, 1 corrected Bo By vote v1 spring Ann")
		tab.Click(shown + ".log a")
		tab.Want(texts(".diff li :is(.term, span, del, ins)"),
			"ACT removed CAT corrected a pet a feline CATS added pets")
		tab.Want(texts(".impact .answer > p"), "1 of 2 solves with v1 would change: 0 up, 0 down.")
		tab.Want(texts(".impact li .note"), "Gains CATS Loses ACT")
		tab.Want(browsertest.OnScreen(".diff h3"), "true")
		tab.Click(shown + ".impact li a")
		tab.Want(texts("h1"), "Solve 1")
	})
}

func testDefaults(t *testing.T, browser *browsertest.Browser) {
	browser.Run(t, "the database's defaults, or none", func(t *testing.T, tab *browsertest.Tab) {
		f := emptyFolder(t)
		f.pipe("cats\n", "import", "--name", "pets")
		f.pipe("cast\n", "import", "--name", "films")
		s := f.serve()
		const noDefault = "There are several word lists and no default. Choose a dictionary."
		tab.Open(s.address+"#words", browsertest.Laptop)
		tab.Want(texts(".log .answer"), noDefault)
		tab.Open(s.address+"#solve?board=CA/TS", browsertest.Laptop)
		tab.Want(texts(".explorer .status"), noDefault)
		choose(tab, "dict", "v2")
		tab.Want(texts("[role=option]"), "CAST")

		f.ok("defaults", "--dict", "pets", "--rules", "wordhunt,min-length=4")
		tab.Open(s.address+"?again#solve?board=CA/TS", browsertest.Laptop)
		tab.Want(texts("figcaption :is(.chosen, .worth)"), "CATS 400 points")
		tab.Want(valueOf("rules"), "wordhunt,min-length=4")
	})
}
