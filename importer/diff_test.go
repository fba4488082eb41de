package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/importer"
)

func readDiff(text string) (string, error) {
	changes, err := importer.ReadDiff(importer.Source{Name: "in", Reader: strings.NewReader(text)}, "")
	return fmt.Sprint(changes), err
}

func TestDiffReadsTheSameInEveryFormat(t *testing.T) {
	const want = `[-CAT ~DOG definition "a \"fish\"" -> "-ing\n#2" frequency 5 -> none ` +
		`+EMU original "emu" frequency 0.5]`
	const table = "word,change,old_definition,new_definition,old_frequency,new_frequency,original\n" +
		"CAT,removed\n" + `DOG,corrected,"a ""fish""","'-ing` + "\n#2\",5,,\n\n,,,\nEMU,Added,,,,0.5,emu\n"
	for _, text := range []string{
		"# a comment\n-CAT\r\n\n" + `~DOG definition "a \"fish\"" -> "-ing\n#2" frequency 5 -> none` +
			"\n" + ` +EMU original "emu" frequency 0.5 ` + "\n1 added, 1 removed, 1 corrected.\n" +
			"With another definition or frequency (1): DOG",
		`{"word":"CAT","change":"removed","old_frequency":null,"comment":"why not"}
		{"word":"DOG","change":"corrected","old_definition":"a \"fish\"","new_definition":"-ing\n#2","old_frequency":5}
		{"word":"EMU","change":"added","new_frequency":0.5,"original":"emu"}`,
		table,
		"\ufeffsep=;\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(table),
	} {
		if got, err := readDiff(text); got != want || err != nil {
			t.Errorf("%s:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestDiffFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"cat\ndog":                      "in:1: a diff's lines are",
		"+CAT\n\ndog":                   `in:3: "dog" is no change`,
		"--- a/words.txt":               "in:1: ",
		"~DOG":                          "in:1: the correction of",
		`+DOG definition "a" -> "b"`:    "in:1: each detail",
		"+DOG frequency many":           `in:1: "many" is not a number`,
		"word,change\nA,added\nB,moved": `in:3: the change "moved"`,
		`{"word":"CAT"}`:                "in:1: a diff's lines are",

		"word,change,Definition\nEMU,added,a bird":      `in:2: a diff has no field "Definition"`,
		`{"word":"EMU","change":"added","frequency":3}`: `in:1: a diff has no field "frequency"`,
		"word,change,new_frequency\nEMU,added,1,200":    "in:2: the row has more cells",
	} {
		if _, err := readDiff(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestADiffIsNoWordList(t *testing.T) {
	for text, isDiff := range map[string]bool{
		"-CAT\n+EMU\n": true,
		"word,change\nCAT,removed\nEMU,mistyped\n":     true,
		`{"word":"CAT","change":"removed"}`:            true,
		"-able\n-ing\ncat\n":                           false,
		"# suffixes\n-able\n-ing\ncat\n":               false,
		"-CAT\n+EMU\nmistyped\n":                       true,
		"word;change;old_frequency\nCAT;removed;0,5\n": true,
		"word,change,definition\nCAT,removed,a pet\n":  true,
		"word,change\nCAT,12\n":                        false,
	} {
		source := importer.Source{Name: "list", Reader: strings.NewReader(text)}
		_, err := importer.ReadList(t.Context(), importer.ListOptions{}, source)
		if isDiff != (err != nil) || isDiff && err.Error() != "list: this is a diff, not a word list" {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAUnifiedDiffIsRefused(t *testing.T) {
	const text = "diff --git a/w b/w\n--- a/w\n+++ b/w\n@@ -1,3 +1,3 @@\n hen\n-yak\n+emu\n owl\n"
	source := importer.Source{Name: "in", Reader: strings.NewReader(text)}
	_, asList := importer.ReadList(t.Context(), importer.ListOptions{}, source)
	_, asDiff := readDiff(text)
	for _, err := range []error{asList, asDiff} {
		if err == nil || !strings.HasPrefix(err.Error(), "in: this is a unified diff") {
			t.Errorf("got %v", err)
		}
	}
}
