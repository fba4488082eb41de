package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyTextIsSafeInEveryFormat(t *testing.T) {
	nasty := rapid.RuneFrom([]rune("\x1b\a\r\n\t\u009b\u202e\u2028\"\\=+-@ "))
	rapid.Check(t, func(t *rapid.T) {
		original := rapid.StringOf(rapid.OneOf(nasty, rapid.Rune())).Draw(t, "text")
		v := text(original)

		var decoded string
		if err := json.Unmarshal(v.appendJSON(nil), &decoded); err != nil || decoded != original {
			t.Fatalf("JSON reads back as %q, %v", decoded, err)
		}
		for _, output := range []string{v.String(), string(v.appendJSON(nil)), v.csv()} {
			if strings.ContainsAny(output, "\x1b\a\r\u009b\u202e\u2028") {
				t.Fatalf("%q would control a terminal", output)
			}
		}
		if strings.IndexAny(strings.TrimSpace(v.csv()), "=+-@") == 0 {
			t.Fatalf("%q would be a formula", v.csv())
		}
	})
}
