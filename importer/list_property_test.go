package importer

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

func TestAccountMatchesAModel(t *testing.T) {
	entry := rapid.StringOfN(rapid.RuneFrom([]rune("aaabbABéßя'")), 1, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		entries := append(rapid.SliceOfN(entry, 0, 300).Draw(t, "entries"), "cat")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r", " \n\n", "\n# note\n"}).Draw(t, "ending")
		originals, rejected := map[string]string{}, 0
		for _, text := range entries {
			word := strings.ReplaceAll(strings.ToUpper(text), "ß", "SS")
			if mixesScripts := strings.Contains(text, "я") && strings.Trim(text, "я") != ""; mixesScripts || strings.Contains(text, "'") {
				rejected++
			} else if originals[word] == "" {
				originals[word] = text
			}
		}

		list, err := ReadList(t.Context(), ListOptions{}, Source{"list", strings.NewReader(strings.Join(entries, ending))})
		if err != nil {
			t.Fatal(err)
		}
		if want := slices.Sorted(maps.Keys(originals)); !slices.Equal(list.Words(), want) {
			t.Fatalf("got %q, want %q", list.Words(), want)
		}
		for i := range list.Len() {
			if got := list.Entry(i); got.Original != originals[got.Word] {
				t.Fatalf("got %+v, want the original %q", got, originals[got.Word])
			}
		}
		a := list.Account
		if a.Read != len(entries) || a.Kept != len(originals) || rejectedIn(a) != rejected || a.Read != a.Kept+a.Duplicates+rejected {
			t.Fatalf("got %+v, want %d read, %d kept and %d rejected", a, len(entries), len(originals), rejected)
		}
	})
}

func FuzzReadList(f *testing.F) {
	for i, c := range layoutCases {
		f.Add(c.text, c.opts.Column, uint8(0), uint8(i))
	}
	f.Add("ǰ ΐ ᾳ ŉ i\u0307 İ 한국어 हिन्दी", "", uint8(4), uint8(1))
	layouts := []Layout{""}
	for layout := range Layouts() {
		layouts = append(layouts, layout)
	}
	f.Fuzz(func(t *testing.T, text, column string, layout, spelling uint8) {
		rejects := 0
		opts := ListOptions{
			Layout: layouts[int(layout)%len(layouts)], Column: column, Spelling: testSpellings[int(spelling)%len(testSpellings)],
			OnReject: func(Reject) error {
				rejects++
				return nil
			},
		}
		if opts.Validate() != nil {
			t.Skip()
		}
		list, err := readText(t, "list", text, opts)
		if err != nil {
			if message := err.Error(); !errors.As(err, new(*Error)) || strings.Contains(message, "\n") || utf8.RuneCountInString(message) > 2000 {
				t.Fatalf("the error %q is not one line with a place", message)
			}
			return
		}
		if a := list.Account; a.Read != a.Kept+a.Duplicates+rejects || rejectedIn(a) != rejects || a.Kept != list.Len() {
			t.Fatalf("%+v does not add up with %d rejects", a, rejects)
		}
		words := list.Words()
		for i, word := range words {
			if !solver.IsWord(word) || strings.ToUpper(word) != word || i > 0 && words[i-1] >= word {
				t.Fatalf("%q is not a word in its place", word)
			}
		}
		again, err := readText(t, "export.csv", strings.Join(words, "\n"), ListOptions{Spelling: opts.Spelling})
		if err != nil || !slices.Equal(again.Words(), words) {
			t.Fatalf("the export of %q does not read back: %v", words, err)
		}
	})
}
