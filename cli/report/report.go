// Package report writes the history of solved boards as one self-contained HTML page: the score
// distribution, a comparison of dictionaries, and the top boards with the paths of their words.
// The page needs no server, and its content security policy forbids all use of the network.
//
// The page is bounded however much is stored, and says wherever a bound has left something out:
//
//   - It covers the 12 sets of rules with the most solves, compares up to 50 dictionaries under
//     each, and shows up to 100 boards.
//   - A board lists its best 2,500 words, and is drawn if no side is over 32 cells. Where many
//     boards are shown, they share 30,000 words and 16,384 cells equally.
//   - A cell's shade counts the words that have a path through it: all the board's words or, past
//     10,000, only those listed. Up to 1,000 paths a word are followed; fewer on a board of over
//     500 words, to keep within 500,000 a board.
//   - Tracing stops after 5 seconds a board, or its equal share of 30 seconds if that is less.
package report

import (
	"context"
	_ "embed" // for the page's parts
	"fmt"
	"io"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/db"
)

var (
	//go:embed page.html
	pageMarkup string
	//go:embed board.html
	boardMarkup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Options say what a report covers. The zero value covers the whole history.
type Options struct {
	Filter db.Filter
	Top    int // boards shown; 0 means 12, and the most is MaxBoards
}

// Write writes a report on the solves that the options choose. It writes nothing until it has read
// all that it needs, so only an error from w can leave part of a page.
func Write(ctx context.Context, w io.Writer, store *db.Store, options Options) error {
	if options.Top < 0 {
		return fmt.Errorf("cannot show %d boards: ask for 1 or more", options.Top)
	}
	p, err := readPage(ctx, store, options)
	if err != nil {
		return err
	}
	return p.write(w)
}

func (p page) write(w io.Writer) error {
	return pages.Static{
		Title:  "boggledb history report",
		Markup: pageMarkup + boardMarkup,
		Shared: []string{
			"chart.css", "words.css",
			"dom.js", "path.js", "choice.js", "spelling.js", "replace-address.js", "words.js",
		},
		Style:  style,
		Script: script,
	}.Write(w, p)
}
