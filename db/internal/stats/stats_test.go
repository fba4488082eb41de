package stats_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db/internal/stats"
)

func TestPercentiles(t *testing.T) {
	var sums stats.Sums
	for _, score := range []int{40, 10, 10, 21, 0} {
		sums.Add(stats.Figures{Score: score})
	}
	var got []float64
	for _, percent := range []int{0, 1, 25, 50, 60, 75, 99, 100} {
		got = append(got, sums.Scores().Percentile(percent))
	}
	if want := "[0 0.4 10 10 14.4 21 39.24 40]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestMergedPartsEqualTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var whole, merged stats.Sums
	parts := make([]stats.Sums, 3)
	for id := range int64(200) {
		length := random.IntN(5)
		f := stats.Figures{
			ID: id, Score: random.IntN(9), Words: random.IntN(9), LongestLength: length,
			Longest: strings.Repeat(string(rune('A'+random.IntN(26))), length),
		}
		whole.Add(f)
		parts[random.IntN(len(parts))].Add(f)
	}
	for i := range parts {
		merged.Merge(&parts[i])
	}
	if !reflect.DeepEqual(merged, whole) {
		t.Errorf("\n got %+v\nwant %+v", merged, whole)
	}
}
