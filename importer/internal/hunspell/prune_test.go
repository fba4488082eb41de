package hunspell_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/importer/internal/hunspell"
)

// TestMain fixes the seed. The command line's -rapid.seed still chooses another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// drawFiles draws two small files whose affixes can lengthen, shorten and follow one another.
func drawFiles(t *rapid.T) (aff, dic string) {
	text := rapid.StringMatching(`0|[ab']{1,3}`)
	flags := rapid.StringMatching(`[PQSTXCF]{0,3}`)
	aff = "FULLSTRIP\nNEEDAFFIX X\nCIRCUMFIX C\nFORBIDDENWORD F\n"
	aff += rapid.SampledFrom([]string{"", "COMPLEXPREFIXES\n"}).Draw(t, "direction")
	aff += rapid.SampledFrom([]string{"", "OCONV a bb\n", "OCONV ab a\n", "OCONV bab aa\n"}).Draw(t, "output")
	for _, class := range []string{"PFX P", "PFX Q", "SFX S", "SFX T"} {
		aff += class + rapid.SampledFrom([]string{" Y 3\n", " Y 3\n", " N 3\n"}).Draw(t, "cross")
		for range 3 {
			aff += fmt.Sprintf("%s %s %s/%s .\n",
				class, text.Draw(t, "strip"), text.Draw(t, "add"), flags.Draw(t, "continuation"))
		}
	}
	for range 4 {
		dic += rapid.StringMatching(`[ab]{1,5}/[PQSTXF]{0,4}\n`).Draw(t, "entry")
	}
	return aff, dic
}

func measure(text string) hunspell.Piece {
	apostrophes := strings.Count(text, "'")
	letters := len(text) - apostrophes
	return hunspell.Piece{Least: letters, Most: letters, Unusable: apostrophes > 0}
}

func TestPruningLosesNoWantedForm(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		aff, dic := drawFiles(rt)
		limit := hunspell.Limit{Measure: measure, MaxLetters: rapid.IntRange(1, 7).Draw(rt, "max")}
		unwanted := func(form string) bool {
			return measure(form).Unusable || measure(form).Least > limit.MaxLetters
		}
		want := slices.DeleteFunc(forms(t, aff, dic, hunspell.Limit{}), unwanted)
		got := slices.DeleteFunc(forms(t, aff, dic, limit), unwanted)
		if !slices.Equal(got, want) {
			rt.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestPruningLeavesOutWhatIsNotWanted(t *testing.T) {
	const aff = "PFX L Y 1 | PFX L 0 l' . | SFX S Y 2 | SFX S 0 s . | SFX S 0 tiés ."
	limit := hunspell.Limit{
		Measure:    measure,
		MaxLetters: 5,
	}
	if got := forms(t, aff, "ami/LS", limit); !slices.Equal(got, []string{"ami", "amis"}) {
		t.Errorf("got %q", got)
	}
}
