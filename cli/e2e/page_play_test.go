//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

// A solution is what the API says of the board that is being played.
type solution struct {
	Words  []string // longest first
	Points map[string]int
	Paths  map[string][][2]int
}

// solveRound waits for a round to start, and solves the board that is on the screen.
func (s server) solveRound(tab *browsertest.Tab) solution {
	tab.Want(`document.querySelector(".round .drawing").checkVisibility()`, "true")
	board := tab.Text(`[...document.querySelectorAll(".round [role=row]")].map((row) =>
		[...row.children].map((cell) => "[" + cell.dataset.tile + "]").join("")).join("/")`)
	const game = `"rules": "boggle", "dict": "english-family", "record": false`
	request := fmt.Sprintf(`{"board": %q, %s}`, board, game)
	solved := decode[solution](s.call("solve", request))
	slices.SortFunc(solved.Words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return solved
}

func (s solution) cellsOf(word string) (selectors []string) {
	for _, cell := range s.Paths[word] {
		selectors = append(selectors, cellAt(cell[0], cell[1]))
	}
	return selectors
}

func (s solution) accepted(word string) string {
	return fmt.Sprintf("%s +%d", word, s.Points[word])
}

// ahoyRound has the words AHOY, HAT, HAY, HOT, OATH, TOY and others. T, A, H and O touch each other.
const ahoyRound = `"board": "TAX/OHX/YXX", "rules": "boggle", "dict": "english"`

// openRound opens a round through the API, and returns the end of its link.
func (s server) openRound(fields string) string {
	return "?round=" + decode[struct{ Code string }](s.call("open-rounds", "{"+fields+"}")).Code
}

// join follows a link to a round, and starts to play it.
func join(tab *browsertest.Tab, link, player string, screen browsertest.Screen) {
	tab.Open(link, screen)
	tab.Click(field("player"))
	tab.Text(`document.activeElement.select()`)
	tab.Insert(player)
	tab.Click(shown + ".start")
	tab.Want(isVisible(".round .drawing"), "true")
}

func isVisible(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).checkVisibility()", shown+selector)
}

// countedWords returns a player's words in the database, in all rounds.
func (f folder) countedWords(player string) string {
	return f.query("SELECT coalesce(group_concat(word, ' '), '') FROM (SELECT word FROM player_words " +
		"WHERE verdict = 'counted' AND player = '" + player + "' ORDER BY word)")
}

const isRecorded = `document.querySelector(".outcome .status").textContent.startsWith("Recorded")`

// TestPlay drives the Play screen of the real binary.
func TestPlay(t *testing.T) {
	browser := browsertest.Start(t)
	testPlayingARound(t, browser)
	testEnteringWords(t, browser)
	testChoosingARound(t, browser)
	testPlayingWithFriends(t, browser)
	testPlayingThroughFaults(t, browser)
	testPlayInOtherLanguages(t, browser)
}

func testPlayingARound(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	s := f.serve()

	browser.Run(t, "play by touch", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.newProxy(t).address+"#play?seconds=600", browsertest.Phone)
		tab.Want(valueOf("dict"), "english-family")
		tab.Click(shown + ".start")
		solved := s.solveRound(tab)
		dragged, tapped := solved.Words[0], solved.Words[1]
		tab.Want(browsertest.OnScreen(".round .drawing"), "true")

		tab.Drag(solved.cellsOf(dragged)...)
		tab.Want(texts(".verdict"), solved.accepted(dragged))
		for _, cell := range solved.cellsOf(tapped) {
			tab.Drag(cell)
		}
		tab.Want(valueOf("word"), tapped)
		tab.Click(shown + ".entry .primary")
		tab.Want(texts(".verdict"), solved.accepted(tapped))

		tab.Click(shown + ".end")
		tab.Want(isRecorded, "true")
		equal(t, "recorded words", f.countedWords("Player"),
			min(dragged, tapped)+" "+max(dragged, tapped))
	})

	browser.Run(t, "play by keyboard alone", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.newProxy(t).address+"#play?seconds=600", browsertest.Laptop)
		tab.Want(valueOf("dict"), "english-family")
		links := tab.Text(`"\t".repeat(document.querySelectorAll("nav a").length)`)
		tab.Type(links + kb.Tab + "Ann" + kb.Enter)
		solved := s.solveRound(tab)
		word := solved.Words[0]
		for _, attempt := range []struct{ typed, verdict string }{
			{"zzzq", "ZZZQ: not in the dictionary."},
			{strings.ToLower(word), solved.accepted(word)},
			{word, word + ": you have already found it."},
		} {
			tab.Type(attempt.typed + kb.Enter)
			tab.Want(texts(".verdict"), attempt.verdict)
		}

		tab.Type(kb.Tab + kb.Tab + kb.Enter)
		tab.Want(`[...document.querySelectorAll(".round .top-note")]
			.reduce((sum, note) => sum + +note.textContent, 0) >= `+
			fmt.Sprint(len(solved.Words)-1), "true")
		tab.Type(kb.Tab + kb.Enter)
		tab.Want(`document.activeElement.textContent.match(/You scored (\d+)/)[1]`,
			fmt.Sprint(solved.Points[word]))
		tab.Want(texts(".outcome .found"), word)
		tab.Want(`document.querySelectorAll(".outcome [role=option]:not(.found)").length`,
			fmt.Sprint(len(solved.Words)-1))
		tab.Want(isRecorded, "true")
		equal(t, "recorded words", f.countedWords("Ann"), word)
	})

	browser.Run(t, "a reload resumes a round", func(t *testing.T, tab *browsertest.Tab) {
		join(tab, s.newProxy(t).address+s.openRound(ahoyRound+`, "seconds": 600`), "Bo", browsertest.Laptop)
		tab.Type("hat" + kb.Enter)
		tab.Want(texts(".verdict"), "HAT +1")
		tab.Want(texts(".clock")+`.startsWith("9:")`, "true")

		tab.Reload()
		tab.Want(texts(".found-words bdi"), "HAT")
		equal(t, "the clock ran on", tab.Text(texts(".clock")+`.startsWith("9:")`), "true")
		tab.Type("toy" + kb.Enter + "hat" + kb.Enter)
		tab.Want(texts(".verdict"), "HAT: you have already found it.")
		tab.Want(texts(".score"), "2")
	})

	browser.Run(t, "the clock ends a round", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.newProxy(t).address+"#play?seconds=1&rules=ruzzle,min-length=3", browsertest.Laptop)
		tab.Click(shown + ".start")
		tab.Want(isRecorded, "true")
		tab.Want(texts(".outcome h2"), "You scored 0 points")
		tab.Want(`document.querySelectorAll(".outcome .bonus").length`, "4")
		const recorded = "SELECT count(*) FROM history WHERE rules LIKE 'ruzzle%'"
		equal(t, "solves", f.query(recorded), "1")
	})

	browser.Run(t, "an untimed game shows the words left", func(t *testing.T, tab *browsertest.Tab) {
		f.pipe("hat\ntoy\nahoy\n", "import", "--name", "three")
		link := s.openRound(`"board": "TAX/OHX/YXX", "rules": "boggle", "dict": "three"`)
		join(tab, s.newProxy(t).address+link, "Cy", browsertest.Laptop)
		tab.Want(isVisible(".clock"), "false")
		tab.Want(texts(".words-left div"), "3 letters 2 4 letters 1")
		tab.Type("ahoy" + kb.Enter + "hat" + kb.Enter)
		tab.Want(texts(".words-left div"), "3 letters 1")
		tab.Want(texts(".found-count"), "2 of 3")
		tab.Type("toy" + kb.Enter)
		tab.Want(isRecorded, "true")
		tab.Want(texts(".outcome h2"), "You scored 3 points")
	})

	browser.Run(t, "the longest of the best missed words is shown", func(t *testing.T, tab *browsertest.Tab) {
		f.pipe("hat\noath\ntoy\n", "import", "--name", "equals")
		link := s.openRound(`"board": "TAX/OHX/YXX", "rules": "boggle", "dict": "equals"`)
		join(tab, s.newProxy(t).address+link, "Di", browsertest.Laptop)
		tab.Click(shown + ".end")
		tab.Want(texts(".outcome .chosen"), "OATH")
	})

	browser.Run(t, "a read-only server keeps nothing", func(t *testing.T, tab *browsertest.Tab) {
		before := f.query("SELECT count(*) FROM history")
		readOnly := f.serve("--read-only")
		tab.Open(readOnly.newProxy(t).address+"#play?dict=english-family&seconds=0", browsertest.Laptop)
		tab.Want(isVisible(".unkept"), "true")
		tab.Want(texts(".unkept")+`.includes("nothing will be kept")`, "true")
		tab.Want(isVisible(".daily"), "false")
		tab.Screenshot("play-read-only")
		tab.Click(shown + ".start")
		solved := s.solveRound(tab)
		word := solved.Words[0]
		tab.Type(word + kb.Enter)
		tab.Want(texts(".verdict"), solved.accepted(word))

		tab.Reload()
		tab.Want(texts(".found-words bdi"), word)
		tab.Want(texts(".found-count"), fmt.Sprintf("1 of %d", len(solved.Words)))
		tab.Want(isVisible(".invite"), "false")
		tab.Click(shown + ".end")
		tab.Want(texts(".outcome .found"), word)
		tab.Want(texts(".outcome .status"),
			"This server records nothing, so the round is not in the history.")
		equal(t, "solves", f.query("SELECT count(*) FROM history"), before)
	})
}

func testEnteringWords(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	s := f.serve()
	tileT, tileA, tileO := cellAt(1, 1), cellAt(1, 2), cellAt(2, 1)
	tileH, tileY := cellAt(2, 2), cellAt(3, 1)

	browser.Run(t, "taps and drags", func(t *testing.T, tab *browsertest.Tab) {
		join(tab, s.newProxy(t).address+s.openRound(ahoyRound), "Ann", browsertest.Phone)
		tab.Drag(tileT)
		tab.Drag(tileA, tileH, tileO, tileY)
		tab.Want(texts(".verdict"), "AHOY +1")

		for _, tile := range []string{tileH, tileO, tileA, tileT} {
			tab.Drag(tile)
		}
		tab.Want(valueOf("word"), "HOAT")
		tab.Drag(tileO)
		tab.Want(valueOf("word"), "HO")
		tab.Drag(tileT)
		tab.Drag(tileT)
		tab.Want(texts(".verdict"), "HOT +1")

		tab.Drag(tileT)
		tab.Drag(tileO)
		tab.Drag(tileO, tileY)
		tab.Want(texts(".verdict"), "TOY +1")
		equal(t, "recorded words", f.countedWords("Ann"), "AHOY HOT TOY")
	})

	bonusRound := s.openRound(`"board": "CA/TT{3W}", "rules": "ruzzle"`)
	for name, server := range map[string]server{"kept": s, "read-only": f.serve("--read-only")} {
		browser.Run(t, "a word scores as dragged: "+name, func(t *testing.T, tab *browsertest.Tab) {
			tab.Open(server.newProxy(t).address+bonusRound, browsertest.Phone)
			tab.Click(shown + ".start")
			tab.Want(texts(".round .value"), "4 1 1 1")
			for _, drag := range []struct{ end, want string }{
				{cellAt(2, 1), "6 CAT +6 6"}, {cellAt(2, 2), "18 CAT +12 18"},
				{cellAt(2, 1), "18 CAT: you have already found it. 18"},
			} {
				tab.Drag(cellAt(1, 1), cellAt(1, 2), drag.end)
				tab.Want(texts(".round :is(.score, .verdict, .found-words small)"), drag.want)
			}
		})
	}

	browser.Run(t, "a guest cannot join on a read-only server", func(_ *testing.T, tab *browsertest.Tab) {
		address, _, _ := strings.Cut(f.serve("--read-only", "--token", "sesame").address, "?")
		tab.Open(address+bonusRound, browsertest.Phone)
		tab.Want(texts(".setting")+`.startsWith("2 × 2")`, "true")
		tab.Want(isVisible("h2[data-for=unjoinable]"), "true")
		tab.Want(isVisible(".start"), "false")
	})

	browser.Run(t, "typing after a click on Hints", func(t *testing.T, tab *browsertest.Tab) {
		join(tab, s.newProxy(t).address+s.openRound(ahoyRound), "Cy", browsertest.Laptop)
		tab.Click(shown + ".hints")
		tab.Type("hat" + kb.Enter)
		tab.Want(texts(".verdict"), "HAT +1")
		tab.Text(`document.querySelector(".hints").focus()`)
		tab.Type("toy" + kb.Enter)
		tab.Want(texts(".verdict"), "TOY +1")
		tab.Want(`document.querySelector(".hints").ariaPressed`, "true")
	})
}

// zoneAtNoon returns a time zone in which midnight does not pass during a test.
func zoneAtNoon() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }

func testChoosingARound(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	s := f.serve()
	const board = `[...document.querySelectorAll(".round .cell")].map((c) => c.dataset.tile).join("")`

	browser.Run(t, "the name is remembered", func(t *testing.T, tab *browsertest.Tab) {
		address := s.newProxy(t).address + "#play"
		tab.Open(address, browsertest.Laptop)
		tab.Click(field("player"))
		tab.Type("Ann")
		browser.Run(t, "in a new tab", func(_ *testing.T, tab *browsertest.Tab) {
			tab.Open(address, browsertest.Laptop)
			tab.Want(valueOf("player"), "Ann")
		})
	})

	browser.Run(t, "today's board", func(t *testing.T, tab *browsertest.Tab) {
		tab.SetTimeZone(zoneAtNoon())
		var boards []string
		for _, player := range []string{"Ann", "Bo"} {
			tab.Open(s.newProxy(t).address+"#play?seconds=0&player="+player, browsertest.Laptop)
			tab.Click(shown + ".daily")
			tab.Want(isVisible(".round .drawing"), "true")
			boards = append(boards, tab.Text(board))
		}
		equal(t, "the second player's board", boards[1], boards[0])
		tab.Want(texts(".ranking bdi"), "Ann Bo")
		tab.Click(shown + ".end")
		tab.Want(isRecorded, "true")

		tab.Click(shown + ".again")
		tab.Click(shown + ".daily")
		tab.Want(isVisible(".outcome .list"), "true")
		equal(t, "solves", f.query("SELECT count(*) FROM history WHERE tag = 'daily'"), "1")
		tab.Click(shown + ".again")
		choose(tab, "size", "3x3")
		tab.Click(shown + ".daily")
		tab.Want(board+".length < 16", "true")
	})

	browser.Run(t, "the menus follow the database", func(t *testing.T, tab *browsertest.Tab) {
		address := s.newProxy(t).address + "#play"
		wantMenus := func(want string) {
			tab.Open("about:blank", browsertest.Laptop)
			tab.Open(address, browsertest.Laptop)
			tab.Want(valueOf("dict")+` + " " + `+valueOf("rules"), want)
		}
		wantMenus("english-family boggle")
		f.pipe("cat\n", "import", "--name", "pets")
		wantMenus("v1 boggle")
		f.pipe("oak\n", "import", "--name", "trees")
		f.ok("defaults", "--dict", "pets", "--rules", "wordhunt")
		wantMenus("v1 wordhunt")
		f.ok("defaults", "--dict", "english")
		wantMenus("english wordhunt")
	})

	browser.Run(t, "today's board of a list, however it is named", func(t *testing.T, tab *browsertest.Tab) {
		tab.SetTimeZone(zoneAtNoon())
		version := strings.TrimSpace(f.pipe("tea\neat\nate\n", "import", "--name", "meals"))
		for player, dict := range map[string]string{"Ann": version, "Bo": "meals"} {
			tab.Open(s.newProxy(t).address+"#play?rules=boggle&dict="+dict+"&player="+player, browsertest.Laptop)
			tab.Click(shown + ".daily")
			tab.Want(isVisible(".round .drawing"), "true")
		}
		tab.Want(texts(".ranking bdi"), "Ann Bo")
	})

	browser.Run(t, "a list of 200 words", func(t *testing.T, tab *browsertest.Tab) {
		all := strings.Fields(f.ok("dict", "export", "english-common"))
		var few []string
		for i := range 200 {
			few = append(few, all[i*len(all)/200])
		}
		f.pipe(strings.Join(few, "\n"), "import", "--name", "few")
		for _, server := range []server{s, f.serve("--read-only")} {
			tab.Open(server.newProxy(t).address+"#play?dict=few&rules=boggle", browsertest.Laptop)
			tab.Click(shown + ".start")
			tab.Want(`/^0 of [1-9]/.test(`+texts(".found-count")+`)`, "true")
		}
	})
}

func testPlayingWithFriends(t *testing.T, browser *browsertest.Browser) {
	browser.Run(t, "two friends on a server with a token", func(t *testing.T, host *browsertest.Tab) {
		f := emptyFolder(t)
		open := f.serve()
		locked := f.serve("--token", "sesame")
		locked.address, _, _ = strings.Cut(locked.address, "?")
		// Each proxy has a path of its own, so the friend has none of the host's cookies or storage.
		hosts, friends := locked.newProxy(t), locked.newProxy(t)
		host.Open(hosts.address+"?token=sesame#play?seconds=600&player=Ann", browsertest.Laptop)
		host.Click(shown + ".start")
		solved := open.solveRound(host)
		best, other := solved.Words[0], solved.Words[1]
		host.Type(best + kb.Enter + other + kb.Enter)
		host.Click(shown + ".invite")
		link := "?round=" + f.query("SELECT code FROM open_rounds")
		host.Want(`document.querySelector(".invitation-link input").value`, hosts.address+link)
		host.Want(texts(".found-words bdi"), other+" "+best)

		browser.Run(t, "the friend", func(t *testing.T, tab *browsertest.Tab) {
			tab.ExpectMessage("409")
			tab.Open(friends.address+link, browsertest.Phone)
			tab.Want(texts(".setting"), "4 × 4, 10:00, boggle, english-family")
			tab.Want(`document.querySelector("nav").checkVisibility()`, "false")
			tab.Click(field("player"))
			tab.Type("ANN" + kb.Enter)
			tab.Want(texts(".failed span")+`.startsWith("The name is taken")`, "true")
			join(tab, friends.address+link, markupAsText, browsertest.Phone)
			tab.Drag(solved.cellsOf(other)...)
			tab.Want(texts(".verdict"), solved.accepted(other))
			tab.Want(texts(".ranking bdi"), "Ann "+markupAsText)
			tab.Want(texts(".ranking [aria-current] bdi"), markupAsText)

			tab.Reload()
			tab.Want(texts(".found-words bdi"), other)
			tab.Click(shown + ".end")
			tab.Want(isRecorded, "true")
			tab.Want(texts(".place"), "Rank 2 of 2")
			tab.Screenshot("play-guest")
			tab.Click(shown + "[type=search]")
			tab.Insert(strings.ToLower(best))
			tab.Want(texts(".outcome .chosen"), best)
			tab.Want(`document.querySelectorAll(".outcome .stop").length`, fmt.Sprint(len(solved.Paths[best])))
			tab.Insert("zzz")
			tab.Want(texts(".search .note"), best+"ZZZ is not among the words listed.")
			for _, request := range tab.Requests() {
				if strings.Contains(request, "/api/") && !strings.Contains(request, "/api/open-rounds/") {
					t.Errorf("a guest asked for %s", request)
				}
			}
		})
		host.Want(texts(".ranking td:nth-child(2)"),
			fmt.Sprint(solved.Points[best]+solved.Points[other], solved.Points[other]))
		host.Want(texts(".ranking [aria-current] bdi"), "Ann")
	})

	f := emptyFolder(t)
	s := f.serve()
	browser.Run(t, "the own row is shown below the best ten", func(t *testing.T, tab *browsertest.Tab) {
		link := s.openRound(ahoyRound)
		route := "open-rounds/" + strings.TrimPrefix(link, "?round=")
		for i := range 11 {
			s.call(route+"/players", fmt.Sprintf(`{"player": "p%d", "key": "k%[1]d"}`, i))
			s.call(route+"/words", fmt.Sprintf(`{"key": "k%d", "word": "hat"}`, i))
		}
		join(tab, s.newProxy(t).address+link, "Zed", browsertest.Laptop)
		tab.Want(texts(".ranking tr:nth-child(11):last-child[aria-current] th"), "12 Zed (you)")
		tab.Want(texts(".standings h3"), "Standings: 12 players")
	})
}

// checkLayout looks for broken words and for sideways scrolling, on each size of screen and of text.
func checkLayout(tab *browsertest.Tab, name string) {
	for _, look := range []struct {
		screen   browsertest.Screen
		textSize int64
	}{
		{browsertest.SmallPhone, 24}, {browsertest.SmallPhone, 16}, {browsertest.Laptop, 16},
		{browsertest.Phone, 16},
	} {
		tab.SetTextSize(look.textSize)
		tab.Resize(look.screen)
		tab.Want(`getComputedStyle(document.documentElement).fontSize`, fmt.Sprint(look.textSize, "px"))
		tab.Screenshot(fmt.Sprintf("%s-%d-%d", name, look.screen.Width, look.textSize))
		tab.Want(browsertest.BrokenWords, "")
		tab.Want(fmt.Sprint("document.documentElement.scrollWidth <= ", look.screen.Width), "true")
	}
}

func testPlayInOtherLanguages(t *testing.T, browser *browsertest.Browser) {
	f := emptyFolder(t)
	f.pipe("iki\nılık\nkil\nilk\n", "import", "--name", "tr", "--lang", "tr")
	f.pipe("שלום\nמשל\nמול\n", "import", "--name", "he", "--lang", "he")
	f.pipe("llan\nllaw\nalaw\nllawn\n", "import", "--name", "cy", "--lang", "cy")
	f.pipe("кот\nток\n", "import", "--name", "ru")
	s := f.serve()
	const longName = "BartholomewAlexanderMaximilianFeatherstonehaughJr"

	for _, game := range []struct{ dict, board, typed, word, left string }{
		{"english", "PERS/LATG/SINE/TERS", "tea", "TEA", ""},
		{"tr", "İKİ/LIK/ILZ", "iki", "İKİ", "3 letters 2 4 letters 1"},
		{"he", "שלא/מוב/גדה", "שלום", "שלומ", "3 letters 2"},
		{"cy", "[LL]AL/NWA/[DD][CH]O", "llan", "LLAN", "3 letters 1 4 letters 2"},
	} {
		browser.Run(t, "play in "+game.dict, func(t *testing.T, tab *browsertest.Tab) {
			link := s.openRound(fmt.Sprintf(`"board": %q, "dict": %q, "rules": "boggle"`, game.board, game.dict))
			s.call("open-rounds/"+strings.TrimPrefix(link, "?round=")+"/players", `{"player": "דנה"}`)
			tab.Open(s.newProxy(t).address+link, browsertest.Phone)
			tab.Click(field("player"))
			tab.Insert(longName)
			checkLayout(tab, "play-invitation-"+game.dict)
			tab.Click(shown + ".start")
			tab.Click(field("word"))
			tab.Insert(game.typed)
			tab.Want(`getComputedStyle(document.activeElement).textTransform`, "none")
			tab.Type(kb.Enter)
			tab.Want(texts(".verdict"), game.word+" +1")
			if game.left != "" {
				tab.Want(texts(".words-left div"), game.left)
			}
			tab.Want(texts(".ranking [aria-current] bdi"), longName)
			tab.Click(shown + ".invite")
			checkLayout(tab, "play-round-"+game.dict)
			tab.Click(shown + ".end")
			tab.Want(texts(".outcome .found"), game.word)
			checkLayout(tab, "play-outcome-"+game.dict)
			tab.Click(shown + ".again")
			tab.Want(texts(".your-rounds button"), "Result")
			checkLayout(tab, "play-choices-"+game.dict)
		})
	}

	browser.Run(t, "a phone shows why a round cannot start", func(t *testing.T, tab *browsertest.Tab) {
		tab.ExpectMessage("422")
		tab.Open(s.newProxy(t).address+"#play?dict=ru&rules=ruzzle", browsertest.SmallPhone)
		tab.Click(shown + ".start")
		tab.Want(texts(".failed span")+`.endsWith("such as boggle or wordhunt.")`, "true")
		tab.Want(browsertest.OnScreen(shown+".failed"), "true")
		tab.Want(isVisible(".failed button"), "false")
	})

	browser.Run(t, "composing a word", func(t *testing.T, tab *browsertest.Tab) {
		link := s.openRound(`"board": "КО/ТА", "dict": "ru", "rules": "boggle"`)
		join(tab, s.newProxy(t).address+link, "Ann", browsertest.Phone)
		tab.Click(field("word"))
		tab.Compose("ко")
		tab.Want(valueOf("word"), "ко")
		tab.Insert("кот")
		tab.Type(kb.Enter)
		tab.Want(texts(".verdict"), "КОТ +1")

		tab.Compose("n")
		tab.Compose("ni")
		tab.Want(valueOf("word"), "ni")
		tab.Insert("你")
		tab.Type(kb.Enter)
		tab.Want(texts(".verdict bdi"), "你")
		equal(t, "words sent", f.query("SELECT count(*) FROM player_words WHERE player = 'Ann'"), "2")
	})

	browser.Run(t, "Play within Safari's limits", func(t *testing.T, tab *browsertest.Tab) {
		tab.Open(s.newProxy(t).address+"#play?dict=english", browsertest.Phone)
		tab.Want(isVisible(".start"), "true")
		tab.Text(browsertest.LimitAsSafari)
		for i := range 110 {
			choose(tab, "seconds", []string{"600", "0"}[i%2])
		}
		tab.Click(shown + ".start")
		tab.Want(`location.hash.startsWith("#play?round=")`, "true")
		tab.Drag(cellAt(1, 1))
		tab.Want(valueOf("word")+` !== ""`, "true")
		tab.Want(`document.activeElement.name === "word"`, "false")
	})
}
