package db_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

func timeOf(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// BenchmarkThreeWayMerge merges a release that changes 1% of a list into a house list, and reports
// the time against that of reading and importing the release. The list is ENABLE2K if
// BOGGLEDB_TEST_DATA has it, and otherwise the built-in english.
func BenchmarkThreeWayMerge(b *testing.B) {
	words := must(importer.Builtin("english")).Words()
	if text, err := os.ReadFile(filepath.Join(os.Getenv("BOGGLEDB_TEST_DATA"), "enable2k.txt")); err == nil {
		words = strings.Fields(string(text))
	}
	house, release := db.Edit{Name: "house"}, make([]string, len(words))
	for i, word := range words {
		release[i] = word
		switch {
		case i%200 == 0: // one word out, and one in
			release[i] = word + "zzq"
		case i%1000 == 1:
			house.Remove = append(house.Remove, word)
		case i%1000 == 2:
			house.Correct = append(house.Correct, importer.Entry{Word: word, Definition: "a house word"})
		}
	}
	first, second := strings.Join(words, "\n"), strings.Join(release, "\n")
	var importing, merging float64
	for b.Loop() {
		f := newFixture(b)
		f.importText("upstream", first, importer.ListOptions{})
		must(f.Edit(b.Context(), "upstream", house))
		importing += timeOf(func() { f.importText("upstream", second, importer.ListOptions{}) })
		merging += timeOf(func() {
			must(f.MergeDictionaries(b.Context(), "house", "upstream", db.ThreeWayOptions{}))
		})
	}
	b.ReportMetric(merging/importing, "merge/import")
	b.ReportMetric(float64(len(words)), "words")
}

// BenchmarkChainOfEdits reports the time to make, verify and merge 1,000 edits in a chain, against
// that for 100. The list is short, so that its own cost hides nothing.
func BenchmarkChainOfEdits(b *testing.B) {
	var words []string
	for i := range 1000 {
		words = append(words, "Z"+letterWord(i))
	}
	var seconds [2][3]float64
	for b.Loop() {
		for i, edits := range []int{100, 1000} {
			f, other := newFixture(b), newFixture(b)
			f.importWords("house", strings.Join(words, " "))
			seconds[i][0] += timeOf(func() {
				for n := range edits {
					must(f.Edit(b.Context(), "house", db.Edit{Add: entries(letterWord(n))}))
				}
			})
			seconds[i][1] += timeOf(func() { must(f.Verify(b.Context(), db.VerifyOptions{})) })
			seconds[i][2] += timeOf(func() { other.merge(f.path) })
		}
	}
	for i, work := range []string{"edit", "verify", "merge"} {
		b.ReportMetric(seconds[1][i]/seconds[0][i], work+"-1000/100")
		b.ReportMetric(seconds[1][i]/float64(b.N), work+"-ms/version")
	}
}
