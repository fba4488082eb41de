package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A screen is what is known of the terminal behind a stream. The zero value is a file or a pipe.
type screen struct {
	width  int
	colour bool
}

func isTerminal(stream io.Reader) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func screenOf(stream io.Writer) screen {
	file, ok := stream.(*os.File)
	if !ok || !isTerminal(file) {
		return screen{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width < 20 {
		width = 80
	}
	return screen{width, os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// columns is the width to lay out prose and charts in.
func (s screen) columns() int {
	if s.width == 0 {
		return 80
	}
	return min(s.width, 100)
}

func (s screen) bold(text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}

// controlsTerminal is true for a character that would move the cursor, start an escape sequence or
// reorder the line.
func controlsTerminal(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x2029 || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// printable spells out, as Go escapes, whatever in users' text a terminal would act on.
func printable(text string) string { return escapeIf(text, controlsTerminal) }

func escapeIf(text string, unsafe func(rune) bool) string {
	if text = strings.ToValidUTF8(text, string(utf8.RuneError)); !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if unsafe(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// widthOf counts the columns that text takes on a terminal.
func widthOf(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return uniseg.StringWidth(text)
	}
	return len(text)
}

func padding(text string, width int) string { return strings.Repeat(" ", max(0, width-widthOf(text))) }

// clip shortens text to a width, ending it with an ellipsis.
func clip(text string, width int) string {
	fits := 0
	for clusters, used := uniseg.NewGraphemes(text), 0; len(text) > width && clusters.Next(); {
		if used += clusters.Width(); used > width {
			return text[:fits] + "…"
		} else if used < width {
			_, fits = clusters.Positions()
		}
	}
	return text
}

// showStatus replaces the passing line at the foot of a terminal. Elsewhere it does nothing.
func (a *app) showStatus(line string) {
	a.stderrMutex.Lock()
	defer a.stderrMutex.Unlock()
	if a.status.width > 0 && (line != "" || a.statusShown) {
		line = clip(line, a.status.width-1)
		fmt.Fprint(a.stderr, "\r", line, padding(line, a.status.width-1), "\r")
		a.statusShown = line != ""
	}
}

func (a *app) clearStatus() { a.showStatus("") }

// progress returns a callback that draws a bar, once the work has gone on for long enough to need
// one. A total of 0 is unknown.
func (a *app) progress(activity string) func(done, total int64) {
	const barWidth, interval = 30, 100 * time.Millisecond
	next := time.Now().Add(3 * interval)
	return func(done, total int64) {
		if a.status.width == 0 || time.Now().Before(next) {
			return
		}
		next = time.Now().Add(interval)
		if total <= 0 {
			a.showStatus(fmt.Sprintf("%s: %d", activity, done))
			return
		}
		filled := int(min(done, total) * barWidth / total)
		a.showStatus(fmt.Sprintf("%s [%s%s] %d%%", activity, strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), done*100/total))
	}
}
