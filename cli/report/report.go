// Package report writes the history of solved boards as one self-contained HTML page.
package report

import (
	"context"
	"fmt"
	"io"

	"github.com/boggledb/boggledb/db"
)

// Options say what a report covers. The zero value covers the whole history.
type Options struct {
	Filter db.Filter
	Top    int // boards shown; 0 means 12
}

// Write writes a report on the solves that the options choose.
func Write(ctx context.Context, w io.Writer, store *db.Store, options Options) error {
	solves, err := store.Count(ctx, options.Filter)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "<!doctype html>\n<title>boggledb report</title>\n<p>%d solves</p>\n", solves)
	return err
}
