package browsertest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A Screen is the size of a viewport, in CSS pixels.
type Screen struct {
	Width, Height int64
	Touch         bool
}

// The screens that pages are tested on.
var (
	Laptop     = Screen{Width: 1366, Height: 650}
	Tablet     = Screen{Width: 768, Height: 1024, Touch: true}
	Phone      = Screen{Width: 375, Height: 667, Touch: true}
	SmallPhone = Screen{Width: 320, Height: 568, Touch: true}
)

// Open shows the page at an address.
func (tab *Tab) Open(address string, screen Screen) {
	tab.t.Helper()
	tab.Resize(screen)
	run(tab, chromedp.Navigate(address))
}

// Resize shows the same page on another screen.
func (tab *Tab) Resize(screen Screen) {
	tab.t.Helper()
	var options []chromedp.EmulateViewportOption
	if screen.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(tab, chromedp.EmulateViewport(screen.Width, screen.Height, options...))
}

// OpenFile saves a page as a file and shows that, as the reader of a static page would.
func (tab *Tab) OpenFile(html string, screen Screen) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), "page.html")
	tab.check(os.WriteFile(path, []byte(html), 0o600))
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	tab.Open(address.String(), screen)
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	run(tab, chromedp.Reload())
}

// PreferScheme sets the user's colour scheme to "light" or "dark".
func (tab *Tab) PreferScheme(scheme string) {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

// SetTimeZone puts the browser in a zone such as "Asia/Tokyo".
func (tab *Tab) SetTimeZone(zone string) {
	tab.t.Helper()
	call(tab, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
}

// SetTextSize sets the browser's default size of text, which starts as 16 pixels.
func (tab *Tab) SetTextSize(pixels int64) {
	tab.t.Helper()
	call(tab, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &page.FontSizes{Standard: pixels}})
}

// Text returns the value of a JavaScript expression as a string. It waits for a promise.
func (tab *Tab) Text(expression string) string {
	tab.t.Helper()
	return run(tab, textOf(expression))
}

func textOf(expression string) chromedp.Action[string] {
	script := "Promise.resolve(" + expression + ").then(String)"
	return chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)
}

// Want waits until an expression has a value, on this page or on one that replaces it, and ends the
// test if it never does.
func (tab *Tab) Want(expression, want string) {
	tab.t.Helper()
	// An element that is yet to appear makes the expression throw.
	guarded := "(() => { try { return " + expression + " } catch (error) { return error } })()"
	deadline := time.Now().Add(patience / 4)
	for {
		got, err := try(tab, textOf(guarded))
		if err == nil && got == want {
			return
		}
		// Chromium answers with an error if a form or a link replaces the page during the evaluation.
		if _, refused := errors.AsType[*cdproto.Error](err); !refused {
			tab.check(err)
		}
		if time.Now().After(deadline) {
			tab.check(err)
			tab.t.Fatalf("%s:\n got %q\nwant %q\nmessages: %q", expression, got, want,
				tab.unexpectedMessages())
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// Type presses a key for each character. Package kb of chromedp has those of keys such as Tab.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	run(tab, chromedp.KeyEvent(keys))
}

// Compose shows text as an input method does while the user may still change it.
func (tab *Tab) Compose(text string) {
	tab.t.Helper()
	end := int64(utf8.RuneCountInString(text))
	call(tab, input.ImeSetComposition,
		input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

// Insert enters text with no keys, as an input method does when it has finished.
func (tab *Tab) Insert(text string) {
	tab.t.Helper()
	call(tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Click presses the mouse on the middle of the element that a selector chooses.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	point := tab.middleOf(selector)
	run(tab, chromedp.MouseClickXY(point.X, point.Y))
}

// DoubleClick is two quick clicks at one place on the screen, whatever the first one moves there.
func (tab *Tab) DoubleClick(selector string) {
	tab.t.Helper()
	point := tab.middleOf(selector)
	run(tab, chromedp.MouseClickXY(point.X, point.Y))
	run(tab, chromedp.MouseClickXY(point.X, point.Y, chromedp.ClickCount(2)))
}

// Drag puts a finger on the first element, moves it over the others and lifts it.
func (tab *Tab) Drag(selectors ...string) {
	tab.t.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(tab, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	touch(input.DispatchTouchEventTypeTouchStart, tab.middleOf(selectors[0]))
	for _, selector := range selectors[1:] {
		touch(input.DispatchTouchEventTypeTouchMove, tab.middleOf(selector))
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}

// middleOf waits for an element to be shown, and scrolls to it if need be.
func (tab *Tab) middleOf(selector string) *input.TouchPoint {
	tab.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	tab.Want(element+".checkVisibility()", "true")
	return run(tab, chromedp.Evaluate[*input.TouchPoint](`((element) => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};
	})(`+element+`)`))
}

// Screenshot saves what is on the screen as NAME.png in the folder $BOGGLEDB_SCREENSHOTS, for a
// person to look at. It does nothing if that is not set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	if folder := os.Getenv("BOGGLEDB_SCREENSHOTS"); folder != "" {
		image := run(tab, chromedp.CaptureScreenshot())
		tab.check(os.WriteFile(filepath.Join(folder, name+".png"), image, 0o600))
	}
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := try(tab, action)
	tab.check(err)
	return result
}

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// call sends a command of the DevTools protocol for which chromedp has no action.
func call[P any](tab *Tab, command cdp.Command[P, cdp.Empty], params P) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	_, err := chromedp.Call(ctx, command, params)
	tab.check(err)
}
