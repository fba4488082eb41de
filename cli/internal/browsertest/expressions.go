package browsertest

import "fmt"

// Texts returns an expression for the text of all the elements that a selector chooses, joined by
// spaces.
func Texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join(" ")`,
		selector)
}

// OnScreen returns an expression that is true if the whole of an element is in the viewport.
func OnScreen(selector string) string {
	return fmt.Sprintf(`((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight)(
		document.querySelector(%q).getBoundingClientRect())`, selector)
}

// BrokenWords is an expression for the page's own words that are split between two lines. Users'
// text, which may be of any length, is left out.
const BrokenWords = `[...document.querySelectorAll("body *:not(bdi, bdo, code, svg *, option)")]
	.filter((element) => element.checkVisibility() && !element.closest(".screen-reader-only"))
	.flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text))
	.flatMap((node) => [...node.data.matchAll(/[\p{L}\d]+/gu)].filter(({ 0: word, index }) => {
		const range = new Range();
		range.setStart(node, index);
		range.setEnd(node, index + word.length);
		return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
	}))`

// LimitAsSafari is an expression after which replaceState throws on its 101st call, as Safari's does
// within 30 seconds, and setSelectionRange takes the focus, as Safari's did before 2025.
const LimitAsSafari = `(() => {
	let calls = 0;
	history.replaceState = (...args) => {
		if (++calls > 100) throw new DOMException("more than 100 calls", "SecurityError");
		History.prototype.replaceState.apply(history, args);
	};
	const select = HTMLInputElement.prototype.setSelectionRange;
	HTMLInputElement.prototype.setSelectionRange = function (...args) {
		this.focus();
		select.apply(this, args);
	};
})()`
