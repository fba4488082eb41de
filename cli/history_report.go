package cli

import (
	"bytes"
	"context"
	"os"

	"github.com/boggledb/boggledb/cli/report"
)

type historyReportCommand struct {
	Output string   `short:"o" default:"-" placeholder:"FILE" predictor:"file" help:"Where to write the page. Default: standard output."`
	Top    topCount `default:"12" placeholder:"N" help:"How many of the best boards to show, up to 100. Default: 12."`
}

// A topCount refuses more boards than the report would show.
type topCount int

func (n *topCount) UnmarshalText(text []byte) error {
	return parseNumber(n, text, 1, report.MaxBoards)
}

func (historyReportCommand) Help() string {
	return `The page is one file, and needs no server and no network.

Examples:

	boggledb history report -o report.html
	boggledb history report --tag league --top 5 -o league.html`
}

func (c *historyReportCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	if c.Output == "-" && a.screen.width > 0 {
		return usagef("the report is a web page: name a file for it with -o report.html")
	}
	if err := a.checkOutput(c.Output); err != nil {
		return err
	}
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	var page bytes.Buffer // so that a failure leaves an earlier report in place
	if err := report.Write(ctx, &page, store, report.Options{Filter: history.filter(), Top: int(c.Top)}); err != nil {
		return err
	}
	if c.Output == "-" {
		_, err := page.WriteTo(a.out)
		return err
	}
	if err := os.WriteFile(c.Output, page.Bytes(), 0o666); err != nil {
		return fileError(err)
	}
	a.note("Wrote %s.", c.Output)
	return nil
}
