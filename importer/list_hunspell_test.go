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
			sources: sourcesOf("fr.dic", pluralStems, "fr.aff", pluralAffixes+"TRIPLEPREFIXES\n"),
			want:    forms, note: `fr.aff:6: the directive "TRIPLEPREFIXES" is not supported`,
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

func TestDictionariesThatHunspellAccepts(t *testing.T) {
	for name, want := range map[string]string{
		"noset":         "BRÜCKE|BRÜCKEN|TÜR",
		"stray-flag":    "KAT|KATS|KATSO",
		"mistyped-rule": "WALK|WALKED|WALKS",
		"complex":       "LOCK|REUNLOCK|UNLOCK",
	} {
		list, err := ReadList(t.Context(), ListOptions{}, openSource(t, "testdata/hunspell/"+name+".dic"))
		if err != nil {
			t.Fatal(err)
		}
		if got := describeEntries(list); got != want || len(list.Notes) > 0 && name != "noset" {
			t.Errorf("%s: got %s with the notes %q, want %s", name, got, list.Notes, want)
		}
	}
}

func TestALengthBoundPrunesUnderAConversionThatJoins(t *testing.T) {
	list, err := ReadList(t.Context(), ListOptions{MaxLength: 3}, openSource(t, "testdata/hunspell/oconv.dic"))
	if err != nil || list.Len() != 70 {
		t.Fatalf("got %v and %v, want 70 words", list, err)
	}
}

func TestAffixFilesOfTwoLanguagesNeedAChoice(t *testing.T) {
	sources := func() []Source {
		return sourcesOf("a.aff", "LANG tr_TR\n", "a.dic", "1\nkir\n", "b.aff", "LANG de_DE\n", "b.dic", "1\nbär\n")
	}
	_, err := ReadList(t.Context(), ListOptions{}, sources()...)
	if fix, ok := errors.AsType[*FixableError](err); !ok || len(fix.Options) != 2 || fix.Options[1].Spelling.Language != "de" {
		t.Fatalf("got %v", DescribeError(err))
	}
	list, err := ReadList(t.Context(), ListOptions{Spelling: Spelling{Language: "de"}}, sources()...)
	if err != nil || describeEntries(list) != "BÄR|KIR" {
		t.Errorf("got %v and %v", list, err)
	}
}

// affixClass returns a class of rules that each add three letters, and then the given tail.
func affixClass(header string, rules int, tail string) string {
	var class strings.Builder
	fmt.Fprintf(&class, "%s %d\n", header, rules)
	for i := range rules {
		fmt.Fprintf(&class, "%s 0 %c%c%c%s\n", header[:len("SFX A")], 'a'+i/676, 'a'+i/26%26, 'a'+i%26, tail)
	}
	return class.String()
}

func TestHunspellKeepsToTheLimits(t *testing.T) {
	twoClasses := affixClass("SFX A Y", 4000, "/B") + affixClass("SFX B Y", 4000, "")
	const joins = "OCONV 1\nOCONV xy 1\n" // under which no length can be ruled out
	cubic := affixClass("SFX A Y", 600, "/BX") + affixClass("SFX B Y", 600, "/X")
	for name, c := range map[string]struct {
		aff, dic string
		want     error
	}{
		"many bytes":            {twoClasses, strings.Repeat("a", 90) + "/A", ErrListTooLarge},
		"a long forbidden stem": {"FORBIDDENWORD F\n" + joins + twoClasses, strings.Repeat("a", 4000) + "/AF", ErrListTooLarge},
		"many forbidden forms":  {"FORBIDDENWORD F\n" + twoClasses, "cat/AF", ErrListTooLarge},
		"a huge conversion":     {"OCONV 1\nOCONV a " + strings.Repeat("b", 100_000) + "\n" + twoClasses, "a/A", ErrMalformedList},
		"many conversions":      {"OCONV 1\nOCONV a " + strings.Repeat("b", 64) + "\n" + joins + twoClasses, strings.Repeat("a", 4000) + "/A", ErrListTooLarge},
		// Were each prefix tried on each suffixed word, the bound on work would refuse this one.
		"no cross product":    {"NEEDAFFIX X\n" + affixClass("PFX P N", 600, "/X") + cubic, "cat/APX", ErrEmptyList},
		"rules that all fail": {"NEEDAFFIX X\n" + affixClass("PFX P Y", 600, "/X") + cubic, "cat/APX", ErrListTooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			// A sixteenth of the limit on bytes makes the test as much quicker.
			limits := listLimits{entries: usualLimits.entries, textSize: usualLimits.textSize / 16}
			if name == "many forbidden forms" {
				limits = usualLimits // which these are within
			}
			_, err := readList(t.Context(), ListOptions{}, limits, sourcesOf("a.aff", c.aff, "a.dic", "1\n"+c.dic+"\n"))
			if !errors.Is(err, c.want) {
				t.Errorf("got %.200v, want %v", err, c.want)
			}
		})
	}
}

func TestGitConflictsAreRefused(t *testing.T) {
	conflict := func(ours, theirs string) string {
		return "<<<<<<< HEAD\n" + ours + "\n=======\n" + theirs + "\n>>>>>>> main\n"
	}
	for place, sources := range map[string][]Source{
		"conflict.txt:2": sourcesOf("conflict.txt", "cat\n"+conflict("dog", "hen")+"owl\n"),
		"late.txt:50001": sourcesOf("late.txt", strings.Repeat("cat\r\n", 50_000)+conflict("dog", "hen")),
		"half.txt:4":     sourcesOf("half.txt", "dog\n=======\nhen\n>>>>>>> main\n"),
		"a.csv:3":        sourcesOf("a.csv", "word,count\ncat,1\n"+conflict("dog,2", "dog,3")),
		"a.json:2":       sourcesOf("a.json", "[\n"+conflict(`"dog"`, `"hen"`)+"]\n"),
		"a.dic:2":        sourcesOf("a.aff", pluralAffixes, "a.dic", "1\n"+conflict("dog/S", "hen/S")),
	} {
		_, err := ReadList(t.Context(), ListOptions{}, sources...)
		if !errors.Is(err, ErrMalformedList) || !strings.HasPrefix(err.Error(), place+": ") || !strings.Contains(err.Error(), "conflict markers") {
			t.Errorf("got %v, want a conflict at %s", err, place)
		}
	}
	if _, err := readText(t, "list", "Pets\n=======\n<<<<<<<<<<<<\ncat\n", ListOptions{}); err != nil {
		t.Errorf("lines that only decorate were refused: %v", err)
	}
}
