package report_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/report"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A history is a real database for a test to fill.
type history struct {
	t     *testing.T
	store *db.Store
	dict  *string // the version that was imported last
}

func newHistory(t *testing.T) history {
	t.Helper()
	store, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "boggle.db"))
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	return history{t, store, new("")}
}

// dictionary imports a version, which later solves then use.
func (h history) dictionary(name string, words ...string) {
	h.t.Helper()
	h.importList(name, importer.Spelling{}, strings.Join(words, "\n"))
}

func (h history) importList(name string, spelling importer.Spelling, text string) {
	h.t.Helper()
	options := importer.ListOptions{Spelling: spelling}
	list, err := importer.ReadList(h.t.Context(), options,
		importer.Source{Name: "test", Reader: strings.NewReader(text)})
	check(h.t, err)
	imported, err := h.store.Import(h.t.Context(), list, db.ImportOptions{Name: name})
	check(h.t, err)
	*h.dict = imported.Label
}

func (h history) solve(rules, tag string, boards ...string) {
	h.t.Helper()
	parsed, err := solver.ParseRules(rules)
	check(h.t, err)
	game, err := h.store.Game(h.t.Context(), *h.dict, parsed)
	check(h.t, err)
	for _, text := range boards {
		board, err := solver.ParseBoard(text)
		check(h.t, err)
		_, err = game.Record(h.t.Context(), board, tag)
		check(h.t, err)
	}
}

func (h history) report(options report.Options) string {
	h.t.Helper()
	var page strings.Builder
	check(h.t, report.Write(h.t.Context(), &page, h.store, options))
	return page.String()
}

// uniformBoard returns a board with the same tile in every cell.
func uniformBoard(tile string, rows, cols int) string {
	return strings.Repeat(strings.Repeat(tile, cols)+"/", rows)
}

// madeUpWords returns the first count strings of four capitals.
func madeUpWords(count int) []string {
	words := make([]string, count)
	for i := range words {
		words[i] = string([]byte{'A' + byte(i/26/26/26), 'A' + byte(i/26/26%26),
			'A' + byte(i/26%26), 'A' + byte(i%26)})
	}
	return words
}

// hostile is text that would do harm if taken for markup, a formula or a terminal's command.
const hostile = `"'></script><script>throw 1</script><img src=x>=cmd()`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
