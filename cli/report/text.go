package report

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// number writes 12345 as "12,345".
func number(n int) string { return grouped(strconv.Itoa(n)) }

// decimal writes 1234.56 as "1,234.6".
func decimal(x float64) string {
	whole, tenths, _ := strings.Cut(strconv.FormatFloat(x, 'f', 1, 64), ".")
	return grouped(whole) + "." + tenths
}

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// quantity writes "1 word" or "2 words".
func quantity(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func moment(t time.Time) string { return t.Format("2 Jan 2006, 15:04 MST") }

// legible cuts a user's text short, and spells out the characters that would reorder the page or
// act on a terminal. Escaping for HTML is left to the template.
func legible(text string) string {
	const mostRunes = 200
	var shown strings.Builder
	runes := 0
	for _, r := range text {
		switch runes++; {
		case runes > mostRunes:
			return shown.String() + "…"
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
