package report_test

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/cli/report"
	"github.com/boggledb/boggledb/db"
)

// wantText checks that a reader would see each phrase on the page.
func wantText(t *testing.T, page string, phrases ...string) {
	t.Helper()
	markup := regexp.MustCompile(`(?s)<style>.*</style>|<script.*</script>|<[^>]*>`)
	text := markup.ReplaceAllString(page, "")
	text = strings.Join(strings.Fields(html.UnescapeString(text)), " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the page lacks %q:\n%.2000s", phrase, text)
		}
	}
}

// wantMatches checks what a pattern's group captures, throughout the page.
func wantMatches(t *testing.T, page, pattern string, want ...string) {
	t.Helper()
	var got []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", pattern, got, want)
	}
}

const (
	solveIDs    = `<dt>Solve</dt> <dd>(\d+)`
	listedWords = `<bdi data-points[^>]*>([^<]+)`
	paths       = `data-path="([^"]*)"`
	cellTitles  = `class="cell"[^>]*><title>([^<]+)`
)

func TestEmptyHistory(t *testing.T) {
	missing, err := db.OpenWith(t.Context(), filepath.Join(t.TempDir(), "none.db"), db.OpenOptions{Existing: true})
	check(t, err)
	defer missing.Close()
	for _, h := range []history{newHistory(t), {t: t, store: missing}} {
		wantText(t, h.report(report.Options{}), "0 solves", "Nothing has been solved yet")
		wantText(t, h.report(report.Options{Filter: db.Filter{Tag: "club"}}), "Tag club",
			"No solve matches")
	}
}

func TestFigures(t *testing.T) {
	h := newHistory(t)
	h.dictionary("small", "CAT", "CATS")
	h.solve("contest", "", "CATS/", "CATX/", "XXXX/")
	h.dictionary("large", "CAT", "CATS", "STACK")
	h.solve("wordhunt", "", "CATS/KXXX")
	page := h.report(report.Options{})
	wantText(t, page,
		"4 solves: the whole history. Longest word STACK",
		"v1 small 2 words 3 1.0 1.0 2 1.0 CATS",
		"v2 large 3 words 1 1,300.0 1,300.0 1,300 3.0 STACK",
		"No. 1 1,300 points from 3 words Solve 4 Dictionary v2 large", "This board has no words")
	wantText(t, h.report(report.Options{Filter: db.Filter{Rules: "contest"}}),
		"Mean score 1.0 Best score 2")
	wantMatches(t, page, solveIDs, "4", "1", "2", "3")
	wantMatches(t, h.report(report.Options{Top: 2}), solveIDs, "4", "1")
}

func TestFilterIsAppliedAndStated(t *testing.T) {
	h := newHistory(t)
	h.dictionary("small", "CAT", "CATS")
	h.solve("contest", "club", "CATS/", "CATX/")
	h.solve("contest", "home", "CATS/")
	page := h.report(report.Options{Filter: db.Filter{
		Dictionary: "small", Rules: "contest", Tag: "club", Board: "STAC/", Symmetric: true,
		Word: "cat", TagPrefix: "cl", Current: true,
		MinScore: new(0), MaxScore: new(5000),
		Since: time.Date(2001, 2, 3, 4, 5, 0, 0, time.UTC),
		Until: time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC),
	}})
	wantText(t, page, "1 solve, chosen by this filter: Dictionary small Rules contest Tag club "+
		"Tag starts with cl Board, turned or mirrored STAC/ Word cat "+
		"Score at least 0 Score at most 5,000 "+
		"Since 3 Feb 2001, 04:05 UTC Until 1 Jan 2999, 00:00 UTC Rescores only the newest")
	wantMatches(t, page, solveIDs, "1")
}

func TestPathsAndShading(t *testing.T) {
	for name, test := range map[string]struct {
		rules, board        string
		words, paths, cells []string
	}{
		"every path shades, but a word counts once": {
			"contest", "CAT/.TX", []string{"CAT", "AT"}, []string{"0 1 2", "1 2"},
			[]string{"C: 1 word", "A: 2 words", "T: 2 words", "Hole", "T: 2 words", "X: 0 words"},
		},
		"long tiles and wildcards": {
			"boggle", "Q?/[ING]T", []string{"QUOTING"}, []string{"0 1 3 2"},
			[]string{"QU: 1 word", "Wildcard: 1 word", "ING: 1 word", "T: 1 word"},
		},
		"a cell revisited": {
			"algospot", "B/A/N", []string{"BANANA"}, []string{"0 1 2 1 2 1"},
			[]string{"B: 1 word", "A: 1 word", "N: 1 word"},
		},
		"other scripts": {
			"contest", "КОТ/ねこकि", []string{"КОТ", "ねこ"}, []string{"0 1 2", "3 4"},
			[]string{"К: 1 word", "О: 1 word", "Т: 1 word", "ね: 1 word", "こ: 1 word",
				"कि: 0 words"},
		},
		"bonus cells choose the path and the order": {
			"ruzzle", "CAT/.XT{3W}", []string{"AT", "CA"}, []string{"1 5", "0 1"},
			[]string{
				"C, worth 4: 1 word", "A, worth 1: 2 words", "T, worth 1: 1 word",
				"Hole", "X, worth 8: 0 words", "T, worth 1, bonus 3W: 1 word",
			},
		},
		"points come before length": {
			"contest,points=2:9,3:1", "CAT/", []string{"AT", "CAT"}, []string{"1 2", "0 1 2"},
			[]string{"C: 1 word", "A: 2 words", "T: 2 words"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHistory(t)
			h.dictionary("", test.words...)
			h.solve(test.rules, "", test.board)
			page := h.report(report.Options{})
			wantMatches(t, page, listedWords, test.words...)
			wantMatches(t, page, paths, test.paths...)
			wantMatches(t, page, cellTitles, test.cells...)
		})
	}
}

func TestTagsAndNamesStayText(t *testing.T) {
	const controls = "\x1b[31m\u009b\u202e\n"
	h := newHistory(t)
	h.dictionary(hostile, "CAT")
	h.solve("contest", hostile+controls, "CAT/")
	h.solve("contest", strings.Repeat("é", 100_000), "CATS/")

	page := h.report(report.Options{Filter: db.Filter{Tag: hostile + controls}})
	tag := "Tag " + hostile + `\x1b[31m\u009b\u202e\n`
	wantText(t, page, "filter: "+tag, "v1 "+hostile, tag+" Solved")
	wantMatches(t, page, "(<script|<img|\x1b|\u009b|\u202e)", "<script")
	wantText(t, h.report(report.Options{}), "Tag "+strings.Repeat("é", 200)+"… Solved")
}

func TestBoardOfAHundredThousandWords(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", append(madeUpWords(100_000), "ZZZZZ")...)
	h.solve("contest", "", "???/???")
	page := h.report(report.Options{})
	wantText(t, page, "Only the best 2,500 of 100,001 words are listed", "ZZZZZ AAAA")
	if listed := strings.Count(page, `<bdi data-points`); listed != 2500 || len(page) > 300<<10 {
		t.Errorf("the page lists %d words in %d bytes", listed, len(page))
	}
}

func TestHugeBoardIsSummedUp(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "AAA")
	h.solve("contest", "", uniformBoard("A", 300, 400))
	page := h.report(report.Options{})
	wantText(t, page, "300 × 400 cells is too large to draw", "1 point from 1 word")
	wantMatches(t, page, listedWords, "AAA")
	if len(page) > 50<<10 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func TestBoardsAndRulesAreCapped(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "CAT")
	for points := range 103 {
		h.solve(fmt.Sprintf("contest,points=3:%d", points%15+1), "",
			"CAT"+madeUpWords(103)[points]+"/")
	}
	for top, want := range map[int]int{0: 12, 1000: 100} {
		page := h.report(report.Options{Top: top})
		wantText(t, page, "Left out: the 3 sets of rules",
			fmt.Sprintf("Only the best %d boards of 103 solves", want))
		if got := strings.Count(page, `role="tabpanel"`); got != want {
			t.Errorf("Top %d shows %d boards; want %d", top, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	h := newHistory(t)
	h.dictionary("", "CAT")
	h.solve("contest", "", "CAT/")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()

	var page strings.Builder
	err := report.Write(cancelled, &page, h.store, report.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	unknown := report.Options{Filter: db.Filter{Dictionary: "v9"}}
	err = report.Write(t.Context(), &page, h.store, unknown)
	if !errors.Is(err, db.ErrNoDictionary) {
		t.Errorf("unknown dictionary: got %v", err)
	}
	if err := report.Write(t.Context(), &page, h.store, report.Options{Top: -1}); err == nil {
		t.Error("a negative Top was accepted")
	}
	if page.Len() > 0 {
		t.Errorf("a failed report wrote %d bytes", page.Len())
	}

	reader, writer := io.Pipe()
	reader.CloseWithError(os.ErrClosed)
	err = report.Write(t.Context(), writer, h.store, report.Options{})
	if !errors.Is(err, os.ErrClosed) {
		t.Errorf("closed pipe: got %v", err)
	}
}
