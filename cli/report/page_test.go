package report_test

import (
	"math"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/report"
	"github.com/boggledb/boggledb/db"
)

const shownBoard = `document.querySelector(".board:not([hidden])")`

func option(word string) string {
	return `[...` + shownBoard + `.querySelectorAll("[role=option]")].find((o) => o.textContent === ` + quote(word) + `)`
}

// drawnPath follows the arrows as they lie on the screen, and returns the tiles under their ends.
const drawnPath = `((board) => {
	const under = (element, x) => {
		const point = new DOMPoint(x, 0).matrixTransform(element.getScreenCTM());
		const tile = [...board.querySelectorAll(".tile")].find((tile) => {
			const box = tile.getBoundingClientRect();
			return box.left < point.x && point.x < box.right && box.top < point.y && point.y < box.bottom;
		});
		return tile.parentNode.querySelector(".letter").textContent;
	};
	return [...board.querySelectorAll(".step")].map((step) => under(step, 0) + ">" + under(step, step.x2.baseVal.value)).join(" ");
})(` + shownBoard + `)`

// wantChosen checks that a word alone is selected and named, and which arrows are drawn for it.
func (b *browser) wantChosen(word, arrows string) {
	b.t.Helper()
	b.want(`[...`+shownBoard+`.querySelectorAll("[aria-selected=true], .chosen")].map((e) => e.textContent).join()`, word+","+word)
	b.want(drawnPath, arrows)
}

func (b *browser) want(expression, want string) {
	b.t.Helper()
	if got := b.text("String(" + expression + ")"); got != want {
		b.t.Errorf("got %q, want %q, from %s", got, want, expression)
	}
}

func TestInChromium(t *testing.T) {
	b := startBrowser(t)
	h := newHistory(t)
	h.dictionary(hostile, "BANANA", "QUOTING", "QUIT", "QUOT", "TING", "TOT", "КОТ", strings.Repeat("WM", 50))
	h.solve("boggle", hostile, "Q?X/[ING]T.")
	h.solve("algospot", "", "B/A/N", "КОТ/")
	page := h.report(report.Options{})

	b.run("a click draws the path", func(*testing.T) {
		b.open(page, desktop)
		b.wantChosen("QUOTING", "QU>? ?>T T>ING")
		b.click(option("QUIT"))
		b.wantChosen("QUIT", "QU>? ?>T")
		b.want(shownBoard+`.querySelector(".route").textContent`, "row 1 column 1, row 1 column 2, row 2 column 2")

		b.click(`document.querySelector("#tab-2")`)
		b.wantChosen("BANANA", "B>A A>N N>A A>N N>A")
		b.want(`[...`+shownBoard+`.querySelectorAll(".stop")].map((s) => s.textContent).join(" ")`, "B1 A2,4,6 N3,5")
	})

	b.run("the keyboard reaches everything", func(*testing.T) {
		b.open(page, desktop)
		b.press("Tab", "Tab", "End")
		b.wantChosen("КОТ", "К>О О>Т")
		b.press("Home", "Tab", "ArrowRight")
		b.wantChosen("QUIT", "QU>? ?>T")
		b.want(`[document.activeElement.textContent, getComputedStyle(document.activeElement).outlineStyle]`, "QUIT,solid")
		b.press("End", "ArrowRight")
		b.wantChosen("TING", "?>ING")
		for _, step := range []struct{ keys, word string }{
			{"ArrowLeft", "QUOT"}, {"ArrowUp", "QUOTING"}, {"ArrowDown", "QUIT"}, {"Home ArrowLeft", "QUOTING"}, {"t", "TING"},
		} {
			b.press(strings.Fields(step.keys)...)
			b.want(`document.activeElement.textContent`, step.word)
		}
		b.press("Home", "Tab")
		b.want(`document.activeElement.closest(".board")`, "null")
	})

	b.run("cells are shaded by their words", func(t *testing.T) {
		b.open(page, desktop)
		uses := []float64{3, 4, 0, 2, 4} // QU ? X ING T
		shades := decode[[]float64](t, b.evaluate(`[...`+shownBoard+`.querySelectorAll(".tile")].map((t) => +getComputedStyle(t).fillOpacity)`))
		if len(shades) != len(uses) {
			t.Fatalf("got the shades %v for the counts %v", shades, uses)
		}
		for i, shade := range shades {
			if math.Abs(shade-uses[i]/4) > 0.01 {
				t.Errorf("tile %d has the shade %v for %v of 4 words", i, shade, uses[i])
			}
		}
	})

	b.run("it follows the colour scheme", func(*testing.T) {
		b.open(page, desktop)
		for scheme, isLight := range map[string]string{"light": "true", "dark": "false"} {
			b.preferScheme(scheme)
			b.want(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128`, isLight)
		}
	})

	b.run("a tag stays text", func(*testing.T) {
		b.open(page, desktop)
		b.want(shownBoard+`.querySelector(".facts bdi").textContent`, hostile)
		b.want(`[document.scripts.length, document.images.length]`, "1,0")
	})

	b.run("the policy stops other scripts", func(*testing.T) {
		b.open(strings.Replace(page, "<main>", `<script>document.title = "ran"</script><main>`, 1), desktop)
		b.want(`document.title`, "boggledb history report")
		b.open(page, desktop) // the refusal was logged
	})

	h.solve("algospot", strings.Repeat("W", 300), uniformBoard("WM", 2, 16), uniformBoard("W", 32, 1), uniformBoard("WM", 40, 40))
	pages := []string{h.report(report.Options{}), h.report(report.Options{Filter: db.Filter{Tag: strings.Repeat("M", 300)}})}
	b.run("nothing scrolls sideways", func(*testing.T) {
		for on, width := range map[screen]string{phone: "375", tablet: "768"} {
			for _, page := range pages {
				b.open(page, on)
				b.want(`Math.max(document.documentElement.scrollWidth, ...[...document.querySelectorAll("[role=tab]")].map((tab) => {
					tab.click();
					return document.documentElement.scrollWidth;
				}))`, width)
			}
		}
	})
}
