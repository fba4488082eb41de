// Package pages holds what the history report, the puzzle sheet and the served page share: one
// drawing of a board, and the styles and scripts in the folder assets.
//
// A board and its rules go into [NewDrawing], and the template "drawing" turns the result into SVG.
// A template and its data go into [Static.Write], and one self-contained HTML file comes out.
package pages

import (
	"embed"
	"html/template"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/internal/prose"
)

var (
	//go:embed assets
	assets embed.FS
	//go:embed drawing.html
	drawingMarkup string
)

// Assets returns the shared style sheets and JavaScript modules.
func Assets() fs.FS {
	folder, _ := fs.Sub(assets, "assets") // It fails only for a malformed name.
	return folder
}

// Parse parses a page's template. The markup can use the templates "drawing" and "cell", and these
// functions:
//
//	number 12345       12,345
//	decimal 1234.56    1,234.6
//	count 1200 "word"  1,200 words
//	moment TIME        2 Jan 2026, 15:04 UTC
//	legible TEXT       a user's text, cut short and with its control characters spelled out
//	preset RULES       boggle, of boggle,min-length=4
//	overrides RULES    the rest of those, with its comma
func Parse(markup string) (*template.Template, error) {
	functions := template.FuncMap{
		"number": Number, "decimal": decimal, "count": count, "moment": Moment, "legible": legible,
		"preset": preset, "overrides": overrides,
	}
	return template.New("page").Funcs(functions).Parse(markup + drawingMarkup)
}

// Number writes 12345 as "12,345".
func Number(n int) string { return withCommas(strconv.Itoa(n)) }

// Moment writes a time for people to read.
func Moment(t time.Time) string { return t.Format("2 Jan 2006, 15:04 MST") }

func decimal(x float64) string {
	whole, tenths, _ := strings.Cut(strconv.FormatFloat(x, 'f', 1, 64), ".")
	return withCommas(whole) + "." + tenths
}

func withCommas(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func count(n int, noun string) string { return Number(n) + " " + prose.Noun(n, noun) }

func preset(rules string) string {
	name, _, _ := strings.Cut(rules, ",")
	return name
}

func overrides(rules string) string { return rules[len(preset(rules)):] }

// legible leaves escaping for HTML to the template.
func legible(text string) string {
	const maxRunes = 200
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "…"
	}
	return prose.Escape(text)
}
