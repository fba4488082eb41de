package cli

import (
	"strconv"
	"strings"
)

// A bar is one line of a histogram.
type bar struct {
	label string
	count int
}

func (a *app) printHeading(heading string) {
	_, _ = a.out.WriteString("\n" + a.screen.bold(heading) + "\n")
}

func (a *app) printHistogram(heading string, bars []bar) {
	labelWidth, most := 0, 1
	for _, b := range bars {
		labelWidth, most = max(labelWidth, widthOf(b.label)), max(most, b.count)
	}
	countWidth := len(strconv.Itoa(most))
	room := max(1, min(a.screen.columns()-labelWidth-countWidth-6, 50))
	a.printHeading(heading)
	for _, b := range bars {
		length := (b.count*room + most - 1) / most // anything at all shows
		a.print("  %s%s  %*d%s", padding(b.label, labelWidth), b.label, countWidth, b.count, strings.TrimRight("  "+strings.Repeat("█", length), " "))
	}
}

// printWrapped fills lines with words, after a lead-in on the first and as much space on the rest.
func (a *app) printWrapped(lead string, words []string) {
	line, indent := lead, strings.Repeat(" ", widthOf(lead))
	for i, word := range words {
		if i > 0 && widthOf(line)+1+widthOf(word) > a.screen.columns() {
			a.print("%s", line)
			line = indent
		}
		line += " " + word
	}
	a.print("%s", line)
}

// printFact writes one line of a description, unless its value is empty.
func (a *app) printFact(name string, v value) {
	if shown := v.String(); shown != "" {
		a.print("%-14s %s", name, shown)
	}
}
