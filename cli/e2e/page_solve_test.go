//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

func testSolveScreen(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("at\tin a place\ncat\t"+markupAsText+"\ncats\tfelines\nquit\tto stop\nthat\tnot this\n",
		"import")
	s := f.serve()

	browser.Run(t, "solve by typing, and save once", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address, browsertest.Laptop)
		tab.Want(`document.activeElement.ariaLabel`, "Row 1, column 1")
		tab.Type("catz" + kb.Backspace + "s xxxx q?t. [th]atx")
		tab.Want(valueOf("board"), "CATS/XXXX/Q?T./[TH]ATX")
		tab.Want(texts("[role=option]"), "CATS QUIT THAT CAT")

		tab.Click(shown + "[data-word=QUIT]")
		tab.Want(texts(".stop .letter"), "QU I T")
		tab.Want(texts(".definition"), "to stop")
		tab.Reload()
		tab.Want(texts(".chosen"), "QUIT")

		tab.Click(shown + "[type=search]")
		tab.Type("cat")
		tab.Want(texts(".definition"), markupAsText)
		equal(t, "solves before saving", f.history(), "")

		tab.Click(field("tag"))
		tab.Type("kitchen" + kb.Enter + kb.Enter)
		tab.Want(texts(".save-status"), "Saved as solve 1.")
		tab.Click(shown + ".save button")
		equal(t, "solves", f.query("SELECT group_concat(tag || ' ' || score) FROM history"),
			"kitchen 4")
	})

	browser.Run(t, "paste, and mark a bonus cell", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address, browsertest.Laptop)
		tab.Want(`document.activeElement.ariaLabel`, "Row 1, column 1")
		tab.Text(`(() => {
			const clipboardData = new DataTransfer();
			clipboardData.setData("text", "c a\r\nt s\r\n");
			document.activeElement.dispatchEvent(new ClipboardEvent("paste",
				{clipboardData, bubbles: true}));
		})()`)
		tab.Want(valueOf("size"), "2x2")
		tab.Click(shown + "button[data-bonus='3W']")
		tab.Want(texts(".bonus-note")+`.includes("ignore bonus cells")`, "true")
		choose(tab, "rules", "ruzzle")
		tab.Want(texts("figcaption :is(.chosen, .worth)"), "CATS 21 points")
		tab.Want(texts(".cell title"), "C, worth 4, bonus 3W A, worth 1 T, worth 1 S, worth 1")
		tab.Type(kb.ArrowRight + "2")
		tab.Want(`decodeURIComponent(location.hash)`,
			"#solve?board=C{3W}A{2L}/TS&rules=ruzzle&dict=v1")
	})

	browser.Run(t, "overrides keep the preset's Qu", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#solve?rules=boggle,min-length=4&board=__/__", browsertest.Laptop)
		tab.Want(`document.activeElement.ariaLabel`, "Row 1, column 1")
		tab.Type("qitx")
		tab.Want(texts(".stop .letter"), "QU I T")
	})

	browser.Run(t, "another game reads the link again", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("404")
		tab.Open(s.address+"#solve?board=QI/TX&dict=v9", browsertest.Laptop)
		tab.Want(texts(".failed span")+`.startsWith("No such dictionary")`, "true")
		choose(tab, "dict", "v1")
		tab.Want(valueOf("board"), "[QU]I/TX")
		choose(tab, "rules", "wordhunt")
		tab.Want(texts(".cell title"), "Q I T X")

		tab.Click(shown + ".editor input")
		tab.Type("a")
		choose(tab, "rules", "contest")
		tab.Want(texts("[role=option]"), "AT")
	})

	browser.Run(t, "a bad board says why", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("400")
		tab.Open(s.address+"#solve?board=CAT/DO", browsertest.Phone)
		tab.Want(texts(".failed span")+`.startsWith("Board:")`, "true")
		tab.Want(valueOf("board"), "CAT/DO")
		tab.Want(valueOf("size"), "4x4")
		tab.Want(`document.querySelector(".failed button").hidden`, "true")
	})
}

func testEnteringABoard(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("cat\ncats\nquit\n", "import")
	s := f.serve()

	browser.Run(t, "Qu is one tile", func(_ *testing.T, tab *browsertest.Tab) {
		for _, c := range []struct{ rules, keys, board string }{
			{"boggle", "Quitx", "[QU]I/TX"}, {"boggle", "QUITX", "[QU]I/TX"},
			{"boggle", "quuit", "[QU]U/IT"}, {"boggle", "q uit", "QU/IT"},
			{"wordhunt", "Quitx", "[QU]I/TX"}, {"wordhunt", "quit", "QU/IT"},
		} {
			s.openEditor(tab, "board=__/__&rules="+c.rules)
			tab.Type(c.keys)
			tab.Want(valueOf("board"), c.board)
		}
	})

	browser.Run(t, "a bonus follows its letter", func(_ *testing.T, tab *browsertest.Tab) {
		s.openEditor(tab, "board=__/__&rules=ruzzle")
		tab.Type("c2a{3W}t")
		tab.Click(shown + "button[data-bonus='3L']")
		tab.Type("s22")
		tab.Want(valueOf("board"), "C{2L}A{3W}/T{3L}S{2W}")
	})

	browser.Run(t, "no letter is lost for good", func(_ *testing.T, tab *browsertest.Tab) {
		const board = "CAT/SXX/XXZ"
		s.openEditor(tab, "board=___/___/___")
		tab.Type("catsxxxxzab")
		tab.Want(texts(".left-over"), "The board is full: there is no cell for ab.")
		tab.Want(valueOf("board"), board)
		for _, lose := range []func(){
			func() { tab.Click(shown + ".tools .roll") },
			func() { tab.Click(shown + ".clear") },
			func() { choose(tab, "size", "4x4"); choose(tab, "size", "3x3"); tab.Click(shown + ".clear") },
			func() { tab.Click(shown + ".editor input"); tab.Type("dog") },
		} {
			lose()
			tab.Want(valueOf("board")+` === "`+board+`"`, "false")
			tab.Click(shown + ".undo")
			tab.Want(valueOf("board"), board)
		}

		s.openEditor(tab, "board=____/____/____/____")
		tab.Type("abcdefghijklmnop")
		choose(tab, "size", "3x3")
		tab.Want(valueOf("board"), "ABC/EFG/IJK")
		tab.Text(`document.activeElement.dispatchEvent(
			new KeyboardEvent("keydown", {key: "z", ctrlKey: true, bubbles: true}))`)
		tab.Want(valueOf("board"), "ABCD/EFGH/IJKL/MNOP")
		tab.Want(valueOf("size"), "4x4")
	})

	browser.Run(t, "an input method is left to finish", func(_ *testing.T, tab *browsertest.Tab) {
		const typedBoard = `new URLSearchParams(location.hash.slice(7)).get("board")`
		s.openEditor(tab, "board=__/__")
		tab.Compose("к")
		tab.Compose("ко")
		tab.Want(texts(".cell .letter"), "К О  ")
		tab.Want(`getComputedStyle(document.activeElement).color === "rgba(0, 0, 0, 0)"`, "false")
		tab.Screenshot("composing")
		tab.Insert("ко")
		tab.Want(typedBoard, "КО/__")

		tab.Compose("n")
		tab.Want(`document.activeElement.value`, "n")
		tab.Compose("ni")
		tab.Want(typedBoard, "КО/__")
		tab.Insert("你")
		tab.Want(typedBoard, "КО/你_")
		tab.Compose("h")
		tab.Compose("")
		tab.Want(texts(".cell .letter"), "К О 你 ")
	})

	browser.Run(t, "a save is safe to repeat", func(t *testing.T, tab *browsertest.Tab) {
		save := func(want string) {
			tab.Want(texts(".chosen"), "CATS")
			tab.Click(shown + ".save button")
			tab.Want(texts(".save-status"), want)
			tab.Want(browsertest.OnScreen(".save-status"), "true")
		}
		tab.Open(s.address+"#solve?board=CA/TS", browsertest.SmallPhone)
		save("Saved as solve 1.")
		tab.Reload()
		save("Already saved as solve 1.")

		choose(tab, "rules", "wordhunt")
		interfere(tab, `(address, request, fetch) => fetch(address, request).then((answer) =>
			request.body?.includes("once") ? Promise.reject(new TypeError("lost")) : answer)`)
		save("The server does not answer. Check that it is still running.Try again")
		stopInterfering(tab)
		tab.Click(shown + ".failed button")
		tab.Want(texts(".save-status"), "Already saved as solve 2.")
		equal(t, "solves", f.query("SELECT count(*) FROM history"), "2")
	})

	browser.Run(t, "Safari's limits are kept", func(_ *testing.T, tab *browsertest.Tab) {
		s.openEditor(tab, "board=__/__")
		tab.Text(browsertest.LimitAsSafari)
		tab.Type(strings.Repeat("x"+kb.Backspace, 55) + "cats")
		tab.Want(`location.hash.startsWith("#solve?board=CA/TS&")`, "true")
		tab.Click(field("tag"))
		choose(tab, "rules", "wordhunt")
		tab.Want(texts(".worth"), "400 points")
		tab.Want(`document.activeElement.name`, "tag")
	})
}

func testLanguages(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("word\tdefinition\nbär\tein Tier\nab\tweg\nzoo\tTierpark\n", "import", "--name", "de", "--map", "de")
	f.pipe("word\tdefinition\nété\tla saison\npain\tdu blé cuit\n", "import", "--name", "fr", "--fold-accents")
	f.pipe("iki\n", "import", "--name", "tr", "--lang", "tr")
	f.pipe("кот\n", "import", "--name", "ru")
	f.pipe("אבג\nבגד\n", "import", "--name", "he", "--lang", "he")
	f.pipe("llan\nllaw\ndwylaw\nalaw\n", "import", "--name", "cy", "--lang", "cy")
	s := f.serve()
	search := func(tab *browsertest.Tab, text string) {
		tab.Want(texts(".search .note")+` !== ""`, "true")
		tab.Click(shown + "[type=search]")
		tab.Text(`document.activeElement.select()`)
		tab.Insert(text)
	}

	browser.Run(t, "a search has the list's spelling", func(_ *testing.T, tab *browsertest.Tab) {
		for _, c := range []struct{ dict, board, typed, word, path string }{
			{"de", "BA/RE", "bär", "BAER", "B A E R"},
			{"fr", "ET/EX", "été", "ETE", "E T E"},
			{"tr", "İK/İX", "iki", "İKİ", "İ K İ"},
		} {
			f.ok("solve", "--dict", c.dict, c.board)
			id := f.query("SELECT max(id) FROM history")
			for _, hash := range []string{"#solve?dict=" + c.dict + "&board=" + c.board, "#recorded?id=" + id} {
				tab.Open("about:blank", browsertest.Laptop)
				tab.Open(s.address+hash, browsertest.Laptop)
				search(tab, c.typed)
				tab.Want(texts(".search .note"), c.word+": 1 point.")
				tab.Want(texts(".stop .letter"), c.path)
			}
		}
	})

	browser.Run(t, "a typed tile has the list's spelling", func(_ *testing.T, tab *browsertest.Tab) {
		s.openEditor(tab, "board=__/__&dict=tr")
		tab.Type("iki")
		tab.Want(texts(".cell .letter"), "İ K İ ")
		tab.Type("x")
		tab.Want(texts("[role=option]"), "İKİ")
		choose(tab, "dict", "english")
		tab.Want(valueOf("board"), "IK/IX")
	})

	browser.Run(t, "a refused word has find's reason", func(t *testing.T, tab *browsertest.Tab) {
		f.ok("solve", "--dict", "de", "--rules", "boggle", "BA/RE")
		id := f.query("SELECT max(id) FROM history")
		for _, hash := range []string{"#solve?dict=de&rules=boggle&board=BA/RE", "#recorded?id=" + id} {
			tab.Open("about:blank", browsertest.Laptop)
			tab.Open(s.address+hash, browsertest.Laptop)
			reasons := map[string]bool{}
			for word, definition := range map[string]string{"REB": "", "ZOO": "ZOO: Tierpark", "AB": "AB: weg"} {
				found := f.ok("find", "--dict", "de", "--rules", "boggle", "BA/RE", word)
				reason := strings.TrimPrefix(strings.TrimSpace(found), word+" NO ")
				reasons[reason] = true
				search(tab, strings.ToLower(word)+" ")
				tab.Want(texts(".search .note"), word+" does not count in v1 (de): "+reason+".")
				tab.Want(texts(".definition"), definition)
			}
			equal(t, "different reasons", len(reasons), 3)
		}
	})

	browser.Run(t, "a definition is the chosen list's", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#solve?dict=english&board=PA/IN&word=PAIN", browsertest.Laptop)
		tab.Want(`document.querySelector(".definition a").href`,
			"https://en.wiktionary.org/w/index.php?search=PAIN")
		choose(tab, "dict", "v2")
		tab.Want(texts(".definition"), "du blé cuit")

		tab.Open(s.address+"#solve?dict=tr&board=İK/İX", browsertest.Laptop)
		tab.Want(`document.querySelector(".definition a").search`, "?search=iki")
	})

	browser.Run(t, "rules that cannot score say what to do", func(_ *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("422")
		tab.Open(s.address+"#solve?dict=ru&rules=ruzzle&board=КО/ТЫ", browsertest.Laptop)
		tab.Want(texts(".failed span")+`.endsWith("such as boggle or wordhunt.")`, "true")
		tab.Want(`document.querySelector(".failed button").hidden`, "true")
		choose(tab, "rules", "boggle")
		tab.Want(texts("[role=option]"), "КОТ")
	})

	browser.Run(t, "a digraph is one letter", func(_ *testing.T, tab *browsertest.Tab) {
		s.openEditor(tab, "board=___/___&dict=cy")
		tab.Type("llal lwn")
		tab.Want(valueOf("board"), "[LL]AL/LWN")
		tab.Want(texts(".list b"), "3 letters")
		tab.Want(texts("[role=option]"), "LLAN LLAW")
		tab.Open(s.address+"#solve?dict=cy&board=?A/NX", browsertest.Laptop)
		tab.Want(texts(".stop .letter"), "LL A N")
	})

	browser.Run(t, "a language's rules have their own chart", func(_ *testing.T, tab *browsertest.Tab) {
		f.ok("solve", "--dict", "cy", "--rules", "wordhunt", "[LL]A/NX")
		f.ok("solve", "--dict", "ru", "--rules", "wordhunt", "КО/ТЫ", "КО/ТЫ")
		tab.Open(s.address+"#history?rules=wordhunt", browsertest.Laptop)
		tab.Want(texts(".distribution h3 + .note"),
			"2 solves · mean 100 · best 100 1 solve · mean 100 · best 100")
		tab.Click(shown + ".solves li:last-child a")
		tab.Click(shown + ".edit")
		tab.Want(valueOf("board"), "[LL]A/NX")
		tab.Want(valueOf("rules"), "wordhunt")
	})

	browser.Run(t, "Hebrew runs from the right", func(_ *testing.T, tab *browsertest.Tab) {
		tab.Open(s.address+"#solve?dict=he&board=אב/גד", browsertest.Laptop)
		tab.Click(shown + "[role=option]")
		tab.Want(`((o) => o[0].offsetLeft > o[1].offsetLeft)(document.querySelectorAll("[role=option]"))`,
			"true")
		tab.Type(kb.ArrowLeft)
		tab.Want(texts(".chosen"), "בגד")
	})
}
