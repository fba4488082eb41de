package importer

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const (
	pluralAffixes = "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\nPFX L Y 1\nPFX L 0 l' .\n"
	pluralStems   = "2\nœuf/SL\nami/S\n"
)

// sourcesOf takes names and texts in turn. The sources cannot seek.
func sourcesOf(namesAndTexts ...string) (sources []Source) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		sources = append(sources, Source{namesAndTexts[i], unseekable(namesAndTexts[i+1])})
	}
	return sources
}

func TestHunspellPairs(t *testing.T) {
	const forms = "AMI|AMIS|OEUF|OEUFS"
	twice := strings.NewReplacer("\n", "\r\r\n").Replace
	for name, c := range map[string]struct {
		sources    []Source
		want, note string
	}{
		"dic first":       {sources: sourcesOf("fr.dic", pluralStems, "fr.aff", pluralAffixes), want: forms},
		"other names":     {sources: sourcesOf("a.AFF", pluralAffixes, "b.dic", pluralStems), want: forms, note: "b.dic: its forms come from a.AFF"},
		"pipes":           {sources: sourcesOf("63", pluralAffixes, "62", pluralStems), want: forms},
		"gzip and CRCRLF": {sources: sourcesOf("fr.dic.gz", gzipped(t, twice(pluralStems)), "fr.aff", twice(pluralAffixes)), want: forms},
		"its own encoding": {
			sources: sourcesOf("a.dic", "1\n\xe9t\xe9/S\n", "a.aff", "SET ISO8859-1\nSFX S Y 1\nSFX S 0 s .\n"),
			want:    "ÉTÉ|ÉTÉS",
		},
		"two pairs and a list": {
			sources: sourcesOf("en.aff", "SFX S Y 1\nSFX S 0 es .\n", "fr.dic", pluralStems, "more.txt", "yak\n", "en.dic", "1\nfox/S\n", "fr.aff", pluralAffixes),
			want:    "AMI|AMIS|FOX|FOXES|OEUF|OEUFS|YAK",
		},
		"an unsupported directive": {
			sources: sourcesOf("fr.dic", pluralStems, "fr.aff", pluralAffixes+"COMPLEXPREFIXES\n"),
			want:    forms, note: `fr.aff:6: the directive "COMPLEXPREFIXES" is not supported`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			list, err := ReadList(t.Context(), ListOptions{Spelling: Spelling{Conversions: "fr"}}, c.sources...)
			if err != nil {
				t.Fatal(err)
			}
			notes := strings.Trim(fmt.Sprint(list.Notes), "[]")
			if got := describeEntries(list); got != c.want || !strings.HasPrefix(notes, c.note) || (notes == "") != (c.note == "") {
				t.Errorf("got %s with the notes %q, want %s with %q", got, notes, c.want, c.note)
			}
		})
	}
}

func TestHunspellFaults(t *testing.T) {
	for want, sources := range map[string][]Source{
		"fr.aff: this is a Hunspell affix file": sourcesOf("words.txt", "cat\n", "fr.aff", pluralAffixes),
		"rules.txt: this is a Hunspell affix":   sourcesOf("rules.txt", pluralAffixes),
		"c.aff: this is a Hunspell affix file":  sourcesOf("a.dic", pluralStems, "b.dic", pluralStems, "c.aff", pluralAffixes),
		"a.aff: the list is malformed":          sourcesOf("a.dic", pluralStems, "a.aff", "cat\n"),
		"a.aff:1: the list is malformed":        sourcesOf("a.dic", pluralStems, "a.aff", "FLAG short\n"),
		"a.dic:2: the text is not in":           sourcesOf("a.dic", "1\ncaf\xe9\n", "a.aff", pluralAffixes),
	} {
		if _, err := ReadList(t.Context(), ListOptions{}, sources...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTooManyFormsNameTheLengthBound(t *testing.T) {
	affixes := "SFX S Y 31\nSFX S 0 s .\n"
	for i := range 30 {
		affixes += "SFX S 0 es" + strings.Repeat("s", i) + " .\n"
	}
	limits := listLimits{entries: 50, textSize: 1 << 20}
	_, err := readList(t.Context(), ListOptions{}, limits, sourcesOf("a.dic", "2\ncat/S\ndog/S\n", "a.aff", affixes))
	if !errors.Is(err, ErrListTooLarge) || !strings.Contains(DescribeError(err), "MaxLength") {
		t.Errorf("got %v, want ErrListTooLarge and the option MaxLength", err)
	}
	list, err := readList(t.Context(), ListOptions{MaxLength: 4}, limits, sourcesOf("a.dic", "2\ncat/S\ndog/S\n", "a.aff", affixes))
	if err != nil || describeEntries(list) != "CAT|CATS|DOG|DOGS" {
		t.Errorf("with a bound, got %v and %v", list, err)
	}
}
