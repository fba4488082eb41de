package field_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/internal/present/field"
)

type pet struct {
	name  string
	legs  int
	born  time.Time
	foods []string
}

type owner struct {
	favourite pet
	others    []pet
}

func TestBothFormats(t *testing.T) {
	petFields := field.Set[pet]{
		field.OptionalText("name", func(p *pet) string { return p.name }),
		field.OptionalInt("legs", func(p *pet) int { return p.legs }),
		field.Float("pairs", func(p *pet) float64 { return float64(p.legs) / 2 }),
		field.Time("born", func(p *pet) time.Time { return p.born }),
		field.Words("foods", func(p *pet) []string { return p.foods }),
	}
	fields := append(field.Embed(petFields, func(o *owner) *pet { return &o.favourite }),
		field.Objects("others", petFields[:2], func(o *owner) []pet { return o.others }))
	born := time.Date(2020, 3, 1, 12, 0, 0, 999, time.FixedZone("", 3600))

	for _, test := range []struct {
		owner owner
		json  string
		cells []string
	}{
		{
			owner{},
			`{"name":null,"legs":null,"pairs":0,"born":null,"foods":[],"others":[]}`,
			[]string{"", "", "0", "", "[]", "[]"},
		},
		{
			owner{pet{"=Tom", 3, born, []string{"a", "b"}}, []pet{{name: "Kaa"}}},
			`{"name":"=Tom","legs":3,"pairs":1.5,"born":"2020-03-01T11:00:00Z",` +
				`"foods":["a","b"],"others":[{"name":"Kaa","legs":null}]}`,
			[]string{"'=Tom", "3", "1.5", "2020-03-01T11:00:00Z", `["a","b"]`,
				`[{"name":"Kaa","legs":null}]`},
		},
	} {
		if got := string(fields.AppendJSON(nil, &test.owner)); got != test.json {
			t.Errorf("got %s, want %s", got, test.json)
		}
		var cells []string
		for _, f := range fields {
			cells = append(cells, f.Cell(&test.owner))
		}
		if !slices.Equal(cells, test.cells) {
			t.Errorf("got %q, want %q", cells, test.cells)
		}
	}
}

func TestAnyTextIsSafeInBothFormats(t *testing.T) {
	nasty := rapid.RuneFrom([]rune("\x1b\a\r\n\t\u009b\u202e\u2028\"\\=+-@ "))
	fields := field.Set[string]{field.Text("text", func(text *string) string { return *text })}
	rapid.Check(t, func(t *rapid.T) {
		original := rapid.StringOf(rapid.OneOf(nasty, rapid.Rune())).Draw(t, "text")
		object, cell := fields.AppendJSON(nil, &original), fields[0].Cell(&original)

		var decoded struct{ Text string }
		if err := json.Unmarshal(object, &decoded); err != nil || decoded.Text != original {
			t.Fatalf("JSON reads back as %q, %v", decoded.Text, err)
		}
		for _, output := range []string{string(object), cell} {
			if strings.ContainsAny(output, "\x1b\a\r\u009b\u202e\u2028") {
				t.Fatalf("%q would control a terminal", output)
			}
		}
		if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
			t.Fatalf("%q would be a formula", cell)
		}
	})
}
