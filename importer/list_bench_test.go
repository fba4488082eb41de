package importer

import (
	"strings"
	"testing"
)

func BenchmarkReadList(b *testing.B) {
	english, err := Builtin("english")
	if err != nil {
		b.Fatal(err)
	}
	words := english.Words()
	lower := strings.ToLower(strings.Join(words, "\n"))
	for name, text := range map[string]string{
		"plain":     lower,
		"accented":  strings.ReplaceAll(lower, "e", "ę"),
		"frequency": strings.ReplaceAll(lower, "\n", ",1234\n"),
		"json":      `["` + strings.Join(words, `","`) + `"]`,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := ReadList(b.Context(), ListOptions{}, Source{name, strings.NewReader(text)}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(words)), "ns/word")
		})
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		if _, err := Builtin("english"); err != nil {
			b.Fatal(err)
		}
	}
}
