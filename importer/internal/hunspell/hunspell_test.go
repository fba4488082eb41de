package hunspell_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/boggledb/boggledb/importer/internal/hunspell"
)

// lines splits a file that a test wrote on one line, with " | " between its lines.
func lines(file string) hunspell.Lines {
	return func(yield func(int, string) bool) {
		for i, line := range strings.Split(strings.ReplaceAll(file, " | ", "\n"), "\n") {
			if !yield(i+1, line) {
				return
			}
		}
	}
}

func read(aff, dic string) (*hunspell.Dictionary, error) {
	affixes, err := hunspell.ReadAffixes(lines(aff), nil)
	if err != nil {
		return nil, err
	}
	return hunspell.ReadDictionary(lines(dic), affixes)
}

// forms returns the distinct forms in order.
func forms(t testing.TB, aff, dic string, limit hunspell.Limit) []string {
	t.Helper()
	dictionary, err := read(aff, dic)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for form, err := range dictionary.Forms(t.Context(), limit) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, form.Text)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

var examples = []struct{ name, aff, dic, want string }{
	{
		"conditions and cross product",
		"PFX U Y 1 | PFX U 0 un [^u] | SFX D Y 2 | SFX D 0 ed [^y] | SFX D y ied [^aeiou]y",
		"3 | lock/UD | dry/D | up/U",
		"dried dry lock locked unlock unlocked up",
	},
	{
		"no cross product",
		"PFX U N 1 | PFX U 0 un . | SFX D Y 1 | SFX D 0 ed .",
		"1 | lock/UD",
		"lock locked unlock",
	},
	{
		"long flags, named before FLAG",
		"NEEDAFFIX Na | FLAG long | SFX Aa Y 1 | SFX Aa 0 s | SFX aN Y 1 | SFX aN 0 x",
		"1 | cat/AaNa",
		"cats",
	},
	{
		"number flags",
		"FLAG num | SFX 1 Y 1 | SFX 1 0 s . | SFX 201 Y 1 | SFX 201 0 ty .",
		"2 | cat/1,201 | dog/20",
		"cat cats catty dog",
	},
	{
		"UTF-8 flags",
		"SET UTF-8 | FLAG UTF-8 | SFX é Y 1 | SFX é 0 s . | SFX è Y 1 | SFX è 0 x .",
		"1 | été/é",
		"été étés",
	},
	{
		"byte flags in a UTF-8 file",
		"SET UTF-8 | SFX \xff Y 1 | SFX \xff 0 ök [öü].",
		"2 | kör/\xff | kar/\xff",
		"kar kör körök",
	},
	{
		"another encoding",
		"SET ISO8859-1 | SFX A Y 1 | SFX A \xe4r \xe4ren \xe4r",
		"1 | B\xe4r/A",
		"Bär Bären",
	},
	{
		"aliases",
		"AF 2 | AF A # 1 | AF AB # 2 | SFX A Y 1 | SFX A 0 s . | SFX B Y 1 | SFX B 0 er/1 .",
		"2 | cat/1\t7 | walk/2",
		"cat cats walk walker walkers walks",
	},
	{
		"a suffix allows a prefix",
		"PFX U Y 1 | PFX U 0 un . | SFX A Y 1 | SFX A 0 able/US . | SFX S Y 1 | SFX S 0 s .",
		"1 | eat/A",
		"eat eatable eatables uneatable uneatables",
	},
	{
		"a prefix allows a suffix",
		"PFX K Y 1 | PFX K 0 kilo/S . | SFX S Y 1 | SFX S 0 s .",
		"1 | bit/K",
		"bit kilobit kilobits",
	},
	{
		"no third suffix",
		"SFX A Y 1 | SFX A 0 a/A .",
		"1 | b/A",
		"b ba baa",
	},
	{
		"a stem or an affix needs another",
		"NEEDAFFIX X | SFX A Y 1 | SFX A 0 ic/XB . | SFX B Y 1 | SFX B 0 al . | PFX P Y 1 | PFX P 0 a/X .",
		"1 | typ/XAP",
		"atypical typical",
	},
	{
		"circumfix",
		"CIRCUMFIX X | PFX G Y 1 | PFX G 0 ge/X . | SFX T Y 2 | SFX T en t/GX en | SFX T n 0 n",
		"1 | sagen/T",
		"gesagt sage sagen",
	},
	{
		"the whole stem stays without FULLSTRIP",
		"SFX A Y 1 | SFX A go went go",
		"2 | go/A | forgo/A",
		"forgo forwent go",
	},
	{
		"FULLSTRIP",
		"FULLSTRIP | SFX A Y 1 | SFX A go went go",
		"1 | go/A",
		"go went",
	},
	{
		"forbidden forms",
		"FORBIDDENWORD F | SFX S Y 1 | SFX S 0 s .",
		"5 | sheep/S | sheeps/F | bu/FS | bus | cat/S",
		"bus cat cats sheep",
	},
	{
		"rare words, if forbidden",
		"WARN W | FORBIDWARN",
		"2 | cat | kat/W",
		"cat",
	},
	{
		"parts of compounds",
		"ONLYINCOMPOUND O | SFX S Y 2 | SFX S 0 s/O . | SFX S 0 en .",
		"2 | arbeit/S | schul/OS",
		"arbeit arbeiten",
	},
	{
		"ignored characters",
		"IGNORE -] | SFX S Y 1 | SFX S 0 -s [t]",
		"1 | c-at/S",
		"cat cats",
	},
	{
		"output conversion",
		"SET UTF-8 | OCONV 1 | OCONV ĳ ij | SFX S Y 1 | SFX S 0 en .",
		"1 | tĳd/S",
		"tijd tijden",
	},
	{
		"two prefixes and one suffix",
		"COMPLEXPREFIXES | PFX A Y 1 | PFX A 0 un/B l[aeiou] | PFX B Y 1 | PFX B 0 re un | SFX S Y 1 | SFX S e ing/S ke",
		"2 | like/AS | slot/A",
		"like liking reunlike reunliking slot unlike unliking",
	},
	{
		"comments, fields and slashes",
		"\uFEFFSET UTF-8 | # a comment |  | SFX S Y 1 # plural | SFX S 0 s . is:plural",
		"\uFEFF3 | \tA licence. | # a comment | cat/S po:noun | dog po:noun | km\\/h",
		"cat cats dog km/h",
	},
}

func TestForms(t *testing.T) {
	for _, example := range examples {
		t.Run(example.name, func(t *testing.T) {
			got := strings.Join(forms(t, example.aff, example.dic, hunspell.Limit{}), " ")
			if got != example.want {
				t.Errorf("got %q, want %q", got, example.want)
			}
		})
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, fault := range []struct{ aff, dic, want string }{
		{"TRY a | SET ISCII-DEVANAGARI", "", `line 2: SET names the encoding "ISCII-DEVANAGARI"`},
		{"FLAG short", "", `line 1: FLAG is "short"`},
		{"NEEDAFFIX", "", "line 1: NEEDAFFIX has no value"},
		{"SFX A Y 2 | SFX A 0 s .", "", `line 1: the class SFX "A" on line 1 lacks 1 of the rules`},
		{"SFX A Y 2 | SFX A 0 s . | SFX B Y 1", "", `line 3: the class SFX "A" on line 1 lacks 1`},
		{"SFX A Y 1 | SFX A 0 s . | SFX A 0 x .", "", "line 3: the rule is past the count"},
		{"SFX A Y 1 | SFX A 0 s [ab", "", `line 2: the condition "[ab" does not close`},
		{"AF 1 | AF A | SFX A Y 1 | SFX A 0 s/2 .", "", `line 4: "2" is not the number of one`},
		{"SET UTF-8", "2 | cat | b\xe4r", "line 3: the text is not in the dictionary's encoding"},
		{"cat | dog", "", "the file has no Hunspell directive"},
	} {
		_, err := read(fault.aff, fault.dic)
		if err == nil || !strings.HasPrefix(err.Error(), fault.want) {
			t.Errorf("%q: got %v, want %s", fault.aff, err, fault.want)
		}
	}
}

func TestWhatIsNotFollowedIsReported(t *testing.T) {
	const aff = "FLAG long | TRY abc | TRIPLEPREFIXES | COMPOUNDFLAG Cc | TRIPLEPREFIXES"
	affixes, err := hunspell.ReadAffixes(lines(aff), nil)
	if err != nil {
		t.Fatal(err)
	}
	unsupported := affixes.Unsupported
	if len(unsupported) != 1 || unsupported[0].Name != "TRIPLEPREFIXES" || unsupported[0].Line != 3 {
		t.Errorf("unsupported: %v", unsupported)
	}
	if !affixes.HasCompounds {
		t.Error("the compounds went unnoticed")
	}
	dictionary, err := hunspell.ReadDictionary(lines("3 | cat/Aa | dog/A | hen/AaB"), affixes)
	if err != nil {
		t.Fatal(err)
	}
	if dictionary.BadFlagCount != 2 || dictionary.BadFlags.Line != 3 {
		t.Errorf("%d lines with bad flags, the first %v", dictionary.BadFlagCount, dictionary.BadFlags)
	}
}

func TestMeasureStopsPastTheLimit(t *testing.T) {
	const aff = "SFX A Y 3 | SFX A 0 a/A | SFX A 0 b/A | SFX A 0 c/A"
	dictionary, err := read(aff, "x/A | y/A")
	if err != nil {
		t.Fatal(err)
	}
	whole := hunspell.Size{Forms: 2 * (1 + 3 + 9), Bytes: 2 * (1 + 3*2 + 9*3)}
	if got, err := dictionary.Measure(t.Context(), hunspell.Limit{}, whole); got != whole || err != nil {
		t.Errorf("got %v and %v, want %v", got, err, whole)
	}
	for _, most := range []hunspell.Size{{Forms: 10, Bytes: whole.Bytes}, {Forms: whole.Forms, Bytes: 27}} {
		got, err := dictionary.Measure(t.Context(), hunspell.Limit{}, most)
		if got.Forms != 11 || !errors.Is(err, hunspell.ErrTooLarge) {
			t.Errorf("at most %v: got %v and %v", most, got, err)
		}
	}
}

func FuzzAffixes(f *testing.F) {
	for _, example := range examples {
		f.Add(example.aff, example.dic)
	}
	f.Fuzz(func(t *testing.T, aff, dic string) {
		dictionary, err := read(aff, dic)
		if err != nil {
			_, hasLine := errors.AsType[*hunspell.LineError](err)
			if !hasLine && !errors.Is(err, hunspell.ErrNotAffixFile) {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		size, err := dictionary.Measure(t.Context(), hunspell.Limit{}, hunspell.Size{Forms: 10_000, Bytes: 1 << 20})
		if err != nil {
			t.Skip()
		}
		count := size.Forms
		for form, err := range dictionary.Forms(t.Context(), hunspell.Limit{}) {
			count--
			if err != nil || count < 0 || !utf8.ValidString(form.Text) {
				t.Fatalf("form %q, error %v, %d left of the count", form.Text, err, count)
			}
		}
	})
}
