package report_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/report"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

func TestEachBoardIsShownOnce(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "CAT", "CATS")
	h.solve("contest", "", slices.Repeat([]string{"CATS/"}, 13)...)
	h.solve("contest", "", "CATX/", "XXXX/")

	page := h.report(report.Options{})
	wantMatches(t, page, solveIDs, "1", "14", "15")
	if strings.Contains(page, "Only the best") {
		t.Error("the page shows every board, but says that it leaves some out")
	}
	wantText(t, h.report(report.Options{Top: 2}), "Only the best 2 boards of 15 solves", "--top",
		"boggledb serve")
}

func TestTieForBestAgreesWithStats(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "CAT")
	h.solve("contest", "", "XXX/", "CAT/", "TAC/", "CATX/")
	stats, err := h.store.Stats(t.Context(), db.Filter{}, db.Grouping{})
	check(t, err)
	wantMatches(t, h.report(report.Options{Top: 1}), solveIDs,
		strconv.FormatInt(stats.Groups[0].Best.ID, 10))
	wantMatches(t, h.report(report.Options{}), solveIDs, "2", "3", "4", "1")
}

func TestDictionariesAreComparedOnSharedBoards(t *testing.T) {
	const versions = `<th scope="row">(v\d)`
	h := newHistory(t)
	h.dictionary("weak", "CAT", "STACKED")
	h.solve("contest", "both", "CATS/")
	h.solve("contest", "apart", "STACKED/", "DEKCATS/")
	h.dictionary("strong", "CAT", "CATS", "STACKED")
	h.solve("contest", "both", "CATS/")
	h.solve("contest", "apart", "XXXX/")

	// The weak list has the higher mean, as it was given the better boards.
	page := h.report(report.Options{})
	wantText(t, page, "different boards. Compare them by their mean on the 1 board that they share",
		"v2 strong 3 words 2.0 2 1.0", "v1 weak 2 words 1.0 3 4.3")
	wantMatches(t, page, versions, "v2", "v1")

	wantText(t, h.report(report.Options{Filter: db.Filter{Tag: "both"}}),
		"The rows cover the same 1 board.")
	wantText(t, h.report(report.Options{Filter: db.Filter{Tag: "apart"}}), "have none in common")
}

func TestListsThatShareBoardsAreComparedBesideOneThatSharesNone(t *testing.T) {
	const versions = `<th scope="row">(v\d)`
	h := newHistory(t)
	h.dictionary("weak", "CAT", "STACKED")
	h.solve("contest", "", "CATS/", "STACKED/")
	h.dictionary("strong", "CAT", "CATS", "STACKED")
	h.solve("contest", "", "CATS/", "XXXX/")
	h.dictionary("apart", "DOG")
	h.solve("contest", "", "DOG/")

	page := h.report(report.Options{})
	wantText(t, page, "by their mean on the 1 board that they share",
		"v2 strong 3 words 2.0 2 1.0", "v1 weak 2 words 1.0 2 3.5",
		"No other dictionary has solved the boards below")
	wantMatches(t, page, versions, "v2", "v1", "v3")

	// A list that shares one board with the second, and none with the first, is set against that.
	h.dictionary("chained", "XXXX")
	h.solve("contest", "", "XXXX/")
	page = h.report(report.Options{})
	wantText(t, page, "v4 chained 1 word 1.0 1 1.0", "v2 strong 3 words 0.0 2 1.0")
	wantMatches(t, page, versions, "v2", "v1", "v4", "v2", "v3")
}

func TestALanguagesRulesAreNotCountedWithThePreset(t *testing.T) {
	h := newHistory(t)
	h.dictionary("english-words", "CAT")
	h.solve("boggle", "", "CAT/", "TAC/")
	h.importList("french", importer.Spelling{Language: "fr"}, "chat\n")
	h.solve("boggle", "", "CHAT/")
	wantText(t, h.report(report.Options{}), "boggle rules 2 solves", "boggle,q=q rules 1 solve")
}

func TestEachSetOfRulesHasItsOwnHistogram(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "CAT", "CATS")
	h.solve("boggle", "", "CATS/", "CATX/", "XCAT/")
	h.solve("wordhunt", "", "CATS/")
	page := h.report(report.Options{})
	wantText(t, page, "boggle rules 3 solves · mean 1.3 · best 2",
		"wordhunt rules 1 solve · mean 500.0 · best 500")
	charts, _, _ := strings.Cut(page, `id="dictionaries"`)
	wantMatches(t, charts, `<title>(\d+ solves? scoring [^<]+)`,
		"2 solves scoring 1", "1 solve scoring 2", "1 solve scoring 500")
}
