package cli

import (
	"cmp"
	"testing"
	"time"
)

func TestParsePeriod(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, 3, 30, 12, 0, 0, 0, berlin) // the clocks went forward the day before
	for text, want := range map[string]struct{ first, last string }{
		"2026-03-01":           {"2026-03-01T00:00:00+01:00", "2026-03-01T23:59:59+01:00"},
		"2026-03-29":           {"2026-03-29T00:00:00+01:00", "2026-03-29T23:59:59+02:00"},
		"2026-03-01 18:30":     {"2026-03-01T18:30:00+01:00", "2026-03-01T18:30:59+01:00"},
		"2026-03-01T18:30":     {"2026-03-01T18:30:00+01:00", "2026-03-01T18:30:59+01:00"},
		"2026-03-01 18:30:15":  {first: "2026-03-01T18:30:15+01:00"},
		"2026-03-01T18:30:15Z": {first: "2026-03-01T19:30:15+01:00"},
		"30m":                  {first: "2026-03-30T11:30:00+02:00"},
		"48h":                  {first: "2026-03-28T11:00:00+01:00"},
		"2d":                   {first: "2026-03-28T12:00:00+01:00"},
		"2w":                   {first: "2026-03-16T12:00:00+01:00"},
	} {
		got, err := parsePeriod(text, now)
		first, last := got.first.In(berlin).Format(time.RFC3339), got.last.In(berlin).Format(time.RFC3339)
		if err != nil || first != want.first || last != cmp.Or(want.last, want.first) {
			t.Errorf("%s: got %s to %s, %v; want %v", text, first, last, err, want)
		}
	}
	for _, text := range []string{"", "7", "-7d", "-1h", "1.5d", "yesterday", "01/03/2026", "2026-02-30", "999999999d"} {
		if got, err := parsePeriod(text, now); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
