package importer

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// layoutCases give each entry as WORD, WORD#frequency or WORD=definition.
var layoutCases = []struct {
	name, text string
	opts       ListOptions
	want       string
	rejected   int
	warning    string // part of the only warning, if there is one
}{
	{name: "plain", text: "dog\ncat\n", want: "CAT|DOG"},
	{name: "one word", text: "word", want: "WORD"},
	{name: "a first word like a header", text: "word\n\ncount\n", want: "COUNT|WORD"},
	{name: "an export.csv", text: "WORD\nZOO\n", want: "WORD|ZOO"},
	{name: "line endings", text: "cat\rdog\r\nhen\n\r\nyak", want: "CAT|DOG|HEN|YAK"},
	{name: "padding", text: "\ufeffcat\u00a0\n\t dog \n\ufeffhen\n\x1a", want: "CAT|DOG|HEN"},
	{name: "comments", text: "# pets, mostly\ncat\n  // dog\n", want: "CAT"},
	{name: "a phrase", text: "cat\nice cream\ndog\n", want: "CAT|DOG", rejected: 1},
	{name: "mostly phrases", text: "ice cream\nhot dog\ncat\n", want: "CAT", rejected: 2},
	{name: "junk", text: "2\n1080\n2,4-d\nit's\nA/C\ncat\n", want: "CAT", rejected: 5},
	{name: "bracketed heading", text: "[pets]\ncat\ndog\n", want: "CAT|DOG", rejected: 1},
	{name: "title", text: "My words (2019). 1,234 words.\n\ncat\ndog\n", want: "CAT|DOG", warning: "skipped the title"},
	{name: "count line", text: "2\ncat\ndog\n", want: "CAT|DOG"},
	{name: "wrong count line", text: "3\ncat\ndog\n", want: "CAT|DOG", warning: "skipped 3 as a count line"},
	{name: "counted lists, joined", text: "1\ncat\n1\nbird\n", want: "BIRD|CAT", rejected: 1, warning: "count line"},

	{name: "definitions", text: "AA rough, cindery lava\nAB a muscle\nAD\n", want: "AA=rough, cindery lava|AB=a muscle|AD"},
	{name: "titled definitions", text: "Some words with definitions\nAA rough lava\nAB a muscle\n", want: "AA=rough lava|AB=a muscle", warning: "title"},
	{name: "marked definitions", text: "cat: a pet\nice cream: a sweet\ndog - man's friend\n", want: "CAT=a pet|DOG=man's friend", rejected: 1},
	{name: "a definition like code", text: "aa = ('a'a) lava\nab = a muscle\nad = a notice\n", want: "AA=('a'a) lava|AB=a muscle|AD=a notice"},
	{name: "prose definitions", text: "cat a small animal\ndog a loyal animal\nhen a bird (female)\n", want: "CAT=a small animal|DOG=a loyal animal|HEN=a bird (female)"},
	{name: "named definitions", text: "ice cream\n", opts: ListOptions{Layout: "definitions"}, want: "ICE=cream"},

	{name: "frequency last", text: "the 23135851162\nof 1,234\nice cream 7\ncat\nto 0\n", want: "CAT|OF#1234|THE#23135851162|TO#0", rejected: 1},
	{name: "frequency first", text: "  900 QI\n   12 ZA\n", want: "QI#900|ZA#12"},
	{name: "frequency header", text: "word count\nthe 9\nof 8\n", want: "OF#8|THE#9", warning: "title"},
	{name: "rank header", text: "word rank\ncat 90\ndog 8\n", want: "CAT|DOG", warning: "title"},
	{name: "numbered", text: "1. the\n2. of\n", want: "OF|THE"},
	{name: "ranked", text: "1 the 90\n2 of 80\n", want: "OF#80|THE#90"},
	{name: "fractions", text: "the 7.731\nof 0.5\n", want: "OF#0.5|THE#7.731"},
	{name: "decimal commas", text: "the;1.234,5\nof;1.234\nto;0,25\n", want: "OF#1234|THE#1234.5|TO#0.25"},
	{name: "decimals and thousands", text: "the 1,234.5\nof 1,234\nto 3e-07\n", want: "OF#1234|THE#1234.5|TO#0.0000003"},
	{name: "three decimals", text: "the 7.731\nof 6.125\n", want: "OF#6.125|THE#7.731", warning: "read as decimals"},
	{name: "decimals or thousands", text: "the 7.731\nof 900\n", want: "OF#900|THE", warning: `"7.731" could be a decimal or`},
	{name: "Catalan header", text: "paraula\tfreqüència\tdefinició\nlot\t3\tpart\ntall\t44\ttros\n", want: "LOT#3=part|TALL#44=tros"},
	{name: "logarithms", text: "the -1.5\nof 4\n", want: "OF#4|THE", warning: `"-1.5" is not plainly`},
	{name: "the highest decimal", text: "a 1.25\nA 1.5\na 1\n", want: "A#1.5", warning: "mixes cases"},
	{name: "identifiers", text: "10\tthe\n25\tof\n70\tto\n", want: "OF|THE|TO", warning: "only counts upward"},
	{name: "ranks from later on", text: "the 501\nof 502\nto 503\n", want: "OF|THE|TO", warning: "only counts upward"},
	{name: "identifiers from a spreadsheet", text: "#N/A\ta\t9\n101.0\tb\t7\n102.0\tc\t8\n103.0\td\t2\n", want: "A#9|B#7|C#8|D#2"},
	{name: "rarest first", text: "to 5\nof 80\nthe 900\n", want: "OF#80|THE#900|TO#5"},
	{name: "rarest first, before the word", text: "  5 to\n 80 of\n900 the\n", want: "OF#80|THE#900|TO#5"},
	{name: "one ranked row", text: "1 the 90\n", want: "THE#90"},
	{name: "ranks last", text: "the\t90\t1\nof\t80\t2\n", want: "OF#80|THE#90"},
	{name: "two small counts", text: "to 1\nof 2\n", want: "OF#2|TO#1"},
	{name: "counts and their shares", text: "a\t50\t50%\nb\t25\t25%\nc\t12\t12.5%\nd\t8\t8%\ne\t5\t4.5%\n", want: "A#50|B#25|C#12|D#8|E#5"},
	{name: "counts that look like ranks", text: "1 to\n2 of\n", opts: ListOptions{FrequencyColumn: "1"}, want: "OF#2|TO#1"},
	{name: "no frequency wanted", text: "to 5\nof 3\n", opts: ListOptions{FrequencyColumn: "none"}, want: "OF|TO"},
	{name: "three numbers", text: "to 5 0.5 9\nof 3 0.25 7\n", opts: ListOptions{FrequencyColumn: "3"}, want: "OF#0.25|TO#0.5"},
	{name: "past 64 bits", text: "the 9223372036854775808\nof 9223372036854775807\n", want: "OF#9223372036854775807|THE", warning: "not plainly a number"},

	{name: "csv", text: "word,count,definition\r\ncat,3,\"a pet, furry\"\r\n,,\r\n,4,\r\n", want: "CAT#3=a pet, furry", rejected: 1},
	{name: "no header", text: "word,5\ncat,1.2E+03\n", want: "CAT#1200|WORD#5"},
	{name: "no header, definitions", text: "word,a term\ncat,a pet\n", want: "CAT=a pet|WORD=a term"},
	{name: "no header, a gap", text: "cat,n/a\ndog,7\nhen,9\n", want: "CAT|DOG#7|HEN#9", warning: "not plainly a number"},
	{name: "unknown header", text: "Begriff;Treffer\nHund;1.234.567\n", want: "HUND#1234567", warning: "skipped the header"},
	{name: "other columns", text: "rank,length,Word\n1,3,cat\n", want: "CAT"},
	{name: "word before lemma", text: "lemma,word,count\nwalk,walked,7\n", want: "WALKED#7"},
	{name: "named counts in order", text: "word,count\ncat,1\ndog,2\nhen,3\n", want: "CAT#1|DOG#2|HEN#3"},
	{name: "chosen details", text: "en,fr,n,m\ncat,chat,3,4\n", opts: ListOptions{Column: "en", FrequencyColumn: "m", DefinitionColumn: "fr"}, want: "CAT#4=chat"},
	{name: "an apostrophe of its own", text: "word,definition\ning,'-ing' forms\n", want: "ING='-ing' forms"},
	{name: "empty cells are no comment", text: "a;b;count;word\n;;3;cat\n", want: "CAT#3"},
	{name: "a string a line", text: "words = [\n\"cat\",\n\"dog\",\n\"hen\",\n\"owl\",\n\"yak\"\n]\n", want: "CAT|DOG|HEN|OWL|YAK", rejected: 1, warning: "skipped the header"},
	{name: "rows of strings", text: "const words = [\n\"cat\", \"dog\", \"hen\",\n\"owl\", \"yak\", \"ant\",\n\"bee\", \"cow\", \"elk\",\n];\n", want: "ANT|BEE|CAT|COW|DOG|ELK|HEN|OWL|YAK", rejected: 2, warning: "several"},
	{name: "a long string", text: "words = \"\"\"\ncat\ndog\nhen\n\"\"\".split()\n", want: "CAT|DOG|HEN", rejected: 2},
	{name: "definition before description", text: "term,description,definition\ncat,it purrs,a pet\n", want: "CAT=a pet"},
	{name: "total of decimals", text: "cat,0.1\ndog,0.2\nTotal,0.3\n", want: "CAT#0.1|DOG#0.2", warning: "sum of the rows"},
	{name: "categories", text: "cat,noun\ndog,noun\nrun,verb\nhen,noun\n", want: "CAT=noun|DOG=noun|HEN=noun|RUN=verb"},
	{name: "title rows", text: "Pets,\n,\nword,count\ncat,3\n", want: "CAT#3", warning: "title"},
	{name: "total row", text: "cat,3\ndog,4\nTotal,7\n", want: "CAT#3|DOG#4", warning: "sum of the rows"},
	{name: "total of a column that is not read", text: "id,word,players\n1,cat,9\n2,dog,4\n,Total,13\n", want: "CAT|DOG", warning: "sum of the rows"},
	{name: "total without frequencies", text: "cat,3\ndog,4\nTotal,7\n", opts: ListOptions{FrequencyColumn: "none"}, want: "CAT|DOG", warning: "sum of the rows"},
	{name: "the third word is total", text: "rank,word\n1,CAT\n2,DOG\n3,TOTAL\n", want: "CAT|DOG|TOTAL"},
	{name: "a stray comma in a column that is not read", text: "word,notes\ncat,a pet,\nemu,a bird, flightless\n", want: "CAT|EMU", warning: ":3: this row has more cells"},
	{name: "an unnamed column after a tab", text: "word\tdefinition\ncat\ta pet\tnoun\n", want: "CAT=a pet", warning: ":2: this row has more cells"},
	{name: "a stray comma after the frequency", text: "word,count,notes\ncat,50,a pet\ndog,7,big, loud\n", want: "CAT#50|DOG#7", warning: ":3: this row has more cells"},
	{name: "notes in the margin", text: "word,count\ncat,50,,Total words,2\ndog,7,,,\n", want: "CAT#50|DOG#7", warning: ":2: this row has more cells"},
	{name: "a footer with commas", text: "word,count\ncat,50\ndog,7\nSource: Smith, 7, and Lee\n", want: "CAT#50|DOG#7", rejected: 1, warning: ":4: this row has more cells"},
	{name: "a comma as a token", text: "word,count\nthe,9\n,,7\ncat,2\n", want: "CAT#2|THE#9", rejected: 1, warning: ":3: this row has more cells"},
	{name: "Excel's separator", text: "sep=;\nword;count\ncat;3\nword;count\ndog;4\n", want: "CAT#3|DOG#4"},
	{name: "quotes", text: "inch,the \" mark\ncat,\"a\npet\"\ndog,\"a\" pet\n", want: "CAT=a\npet|DOG=\"a\" pet|INCH=the \" mark"},
	{name: "a cell of paragraphs", text: "word,definition\ncat,\"a pet\n\n# 2\n// a whip\"\ndog,a pet\n", want: "CAT=a pet\n\n# 2\n// a whip|DOG=a pet"},
	{name: "a stray quote before a comment", text: "cat\t\"a pet\n\n# birds\nhen\ta bird\n", want: "CAT=\"a pet|HEN=a bird"},
	{name: "one column.csv", text: "word\ncat\n", want: "CAT", warning: "skipped the header"},
	{name: "one quoted column", text: "\"cat\"\n\"dog\"\n", want: "CAT|DOG"},
	{name: "column by name", text: "en,fr\ncat,chat\n", opts: ListOptions{Column: "FR"}, want: "CHAT"},
	{name: "column by number", text: "cat\tchat\n", opts: ListOptions{Column: "2"}, want: "CHAT=cat"},
	{name: "column among spaces", text: "n cat 3\nv run 9\n", opts: ListOptions{Column: "2"}, want: "CAT#3=n|RUN#9=v"},
	{name: "tsv", text: "the\t9\n\"\t8\nof\t7\n", want: "OF#7|THE#9", rejected: 1},

	{name: "words on one line", text: "dog cat hen", want: "CAT|DOG|HEN", warning: "several words a line"},
	{name: "wrapped words", text: "dog cat hen\nyak cow ant\nbee\n", want: "ANT|BEE|CAT|COW|DOG|HEN|YAK", warning: "several"},
	{name: "sorted pairs", text: "AA AB\nAD AE\nAG AH\n", want: "AA|AB|AD|AE|AG|AH", warning: "several"},
	{name: "words and commas", text: "dog, ice cream, \"cat\", word,\nyak, cow\n", want: "CAT|COW|DOG|WORD|YAK", rejected: 1, warning: "several"},
	{name: "words and possessives", text: "ant Ann's ants\ncat cow cats\n", want: "ANT|ANTS|CAT|CATS|COW", rejected: 1, warning: "several"},
	{name: "named words", text: "ice cream\n", opts: ListOptions{Layout: "words"}, want: "CREAM|ICE"},

	{name: "hunspell", text: "9\n\tA licence\nwalk/DGS\ncat\ndog po:noun\nand\\/or/X\n", want: "CAT|DOG|WALK", rejected: 1, warning: "only stems"},

	{name: "json array", text: `["dog", "caf\u00e9", null, true, 7, "ice cream"]`, want: "CAFÉ|DOG", rejected: 4},
	{name: "json object", text: `{"cat": 1, "word": "a unit", "hen": {"count": 7}, "yak": ["an ox", "to talk"], "ant": true, "bee": []}`, want: "ANT|BEE|CAT#1|HEN#7|WORD=a unit|YAK=an ox; to talk"},
	{name: "json wrapper", text: `{"description": "Pets.", "commonWords": ["cat"], "count": 1}`, want: "CAT"},
	{name: "json wrapper with tags", text: `{"tags": ["pets"], "words": {"cat": 2}}`, want: "CAT#2", warning: `passed over "tags"`},
	{name: "json groups", text: `{"c": ["cat", "cow"], "d": ["dog"]}`, want: "CAT|COW|DOG"},
	{name: "json pairs", text: `[["cat", 2], ["dog", "a pet"], ["hen", "yak"]]`, want: "CAT#2|DOG=a pet|HEN|YAK"},
	{name: "json records", text: `[{"id": 1, "word": "cat", "freq": "12", "meaning": "a pet"}, {"id": 2}]`, want: "CAT#12=a pet", rejected: 1},
	{name: "json decimals", text: `{"cat": 1.234, "dog": 2e-3}`, want: "CAT#1.234|DOG#0.002"},
	{name: "json indexes", text: `{"cat": 0, "dog": 1, "hen": 2}`, want: "CAT|DOG|HEN", warning: "only count upward"},
	{name: "json ranked tuples", text: `[[1, "cat", 90], [2, "dog", 8], [3, "hen", 7]]`, want: "CAT#90|DOG#8|HEN#7"},
	{name: "json chosen keys", text: `[{"word": "cat", "n": 3, "fr": "chat"}, {"word": "yak"}]`, opts: ListOptions{FrequencyColumn: "n", DefinitionColumn: "fr"}, want: "CAT#3=chat|YAK"},
	{name: "json nested senses", text: `[{"word": "cat", "meanings": [{"def": "a pet"}, {"def": "a whip"}]}]`, want: "CAT=a pet; a whip"},
	{name: "json lines", text: "{\"word\": \"cat\"}\n{\"word\": \"dog\"}\n", want: "CAT|DOG"},
	{name: "json list by key", text: `{"nouns": ["cat"], "verbs": ["run"]}`, opts: ListOptions{Column: "verbs"}, want: "RUN", warning: "passed over"},
	{name: "json field by key", text: `[{"en": "cat", "fr": "chat"}]`, opts: ListOptions{Column: "fr"}, want: "CHAT"},
	{name: "fenced json", text: "```json\n[\"cat\"]\n```\n", want: "CAT"},
}

func readText(t *testing.T, name, text string, opts ListOptions) (*List, error) {
	t.Helper()
	return ReadList(t.Context(), opts, Source{name, strings.NewReader(text)})
}

func describeEntries(list *List) string {
	var entries []string
	for i := range list.Len() {
		entry := list.Entry(i)
		text := entry.Word
		if entry.Frequency.Known() {
			text += "#" + entry.Frequency.String()
		}
		if entry.Definition != "" {
			text += "=" + entry.Definition
		}
		entries = append(entries, text)
	}
	return strings.Join(entries, "|")
}

func rejectedIn(account Account) (total int) {
	for _, rejected := range account.Rejected {
		total += rejected.Count
	}
	return total
}

func TestLayouts(t *testing.T) {
	for _, c := range layoutCases {
		t.Run(c.name, func(t *testing.T) {
			list, err := readText(t, c.name, c.text, c.opts)
			if err != nil {
				t.Fatal(err)
			}
			if got := describeEntries(list); got != c.want || rejectedIn(list.Account) != c.rejected {
				t.Errorf("got %q with %+v, want %q with %d rejected", got, list.Account, c.want, c.rejected)
			}
			if c.warning == "" && len(list.Notes) > 0 ||
				c.warning != "" && (len(list.Notes) != 1 || !strings.Contains(list.Notes[0].Error(), c.warning)) {
				t.Errorf("got the warnings %q, want %q", list.Notes, c.warning)
			}
		})
	}
}

func TestListFaults(t *testing.T) {
	for _, c := range []struct {
		name, text string
		opts       ListOptions
		want       error
		line       int
		mention    string
	}{
		{name: "empty", want: ErrEmptyList, mention: "no entries"},
		{name: "only a header", text: "word,count\n", want: ErrEmptyList},
		{name: "all rejected", text: "it's\nA1\n", want: ErrEmptyList, mention: `2 read and all rejected (not letters: 2, such as "it's")`},
		{name: "pairs", text: "# Food\nice cream\nhot dog\n", want: ErrAmbiguousLayout, line: 2, mention: "Layout [definitions words plain]"},
		{name: "two columns", text: "dog,chien\ncat,chat\n", want: ErrAmbiguousLayout, line: 1, mention: "Layout [words csv]"},
		{name: "two named columns", text: "en,fr,count\ndog,chien,3\n", want: ErrAmbiguousLayout, line: 1, mention: "Column [en fr]"},
		{name: "two arrays", text: `{"nouns": ["cat"], "verbs": ["run"]}`, want: ErrAmbiguousLayout, mention: "Column [nouns verbs]"},
		{name: "two fields", text: `[{"en": "cat", "fr": "chat"}]`, want: ErrAmbiguousLayout, line: 1, mention: "Column [en fr]"},
		{name: "two word columns", text: "lemma,token\nwalk,walked\n", want: ErrAmbiguousLayout, line: 1, mention: "Column [lemma token]"},
		{name: "two unnamed word columns", text: "walk\twalked\t5\ncat\tcats\t3\n", want: ErrAmbiguousLayout, line: 1, mention: "Column [1 2]"},
		{name: "two frequencies", text: "cat\t90\t7\ndog\t8\t5\n", want: ErrAmbiguousLayout, line: 1, mention: "FrequencyColumn [2 3]"},
		{name: "decimals that are no shares", text: "a,5,0.1\nb,9,0.7\nc,3,0.4\nd,7,0.2\ne,4,0.9\n", want: ErrAmbiguousLayout, line: 1, mention: "FrequencyColumn [2 3]"},
		{name: "two numbers round a word", text: "90 cat 7\n8 dog 5\n", want: ErrAmbiguousLayout, line: 1, mention: "FrequencyColumn [1 3]"},
		{name: "two definitions", text: "word,gloss,meaning\ncat,a pet,a tom\n", want: ErrAmbiguousLayout, line: 1, mention: "DefinitionColumn [gloss meaning]"},
		{name: "two json frequencies", text: `[{"word": "cat", "count": 3, "freq": 0.5}]`, want: ErrAmbiguousLayout, line: 1, mention: "FrequencyColumn [count freq]"},
		{name: "no such frequency", text: "word,count\ncat,1\n", opts: ListOptions{FrequencyColumn: "n"}, want: ErrNoColumn, line: 1, mention: "FrequencyColumn"},
		{name: "no such json key", text: `[{"word": "cat"}]`, opts: ListOptions{DefinitionColumn: "fr"}, want: ErrNoColumn, mention: "DefinitionColumn"},
		{name: "javascript", text: "// pets\nexport const words: string[] = [\n'cat', 'dog',\n];\n", want: ErrMalformedList, line: 2, mention: "format code"},
		{name: "go", text: "package pets\n\nvar words = []string{\"cat\", \"dog\"}\n", want: ErrMalformedList, line: 3, mention: "format code"},
		{name: "python's print", text: "['cat', 'dog', 'hen']\n", want: ErrMalformedList, line: 1, mention: "format code"},
		{name: "sql", text: "INSERT INTO words VALUES (1,'cat');\nINSERT INTO words VALUES (2,'dog');\n", want: ErrMalformedList, line: 1, mention: "format code"},
		{name: "bare xml", text: "<words>\n<w>cat</w>\n<w>dog</w>\n<w>hen</w>\n</words>\n", want: ErrMalformedList, mention: "format markup"},
		{name: "a web page", text: "<!DOCTYPE html>\n<p>\ncat\n", want: ErrMalformedList, mention: "format markup"},
		{name: "bzip2", text: "BZh91AY&SY\xc1\x00", want: ErrEncoding, mention: "format bzip2"},
		{name: "tar in gzip", text: gzipped(t, "a.txt"+strings.Repeat("\x00", 252)+"ustar\x00"), want: ErrEncoding, mention: "format tar"},
		{name: "no such name", text: "word,count\ncat,1\n", opts: ListOptions{Column: "lemma"}, want: ErrNoColumn, line: 1, mention: "word, count"},
		{name: "no such number", text: "cat,1\n", opts: ListOptions{Column: "3"}, want: ErrNoColumn, mention: "1 to 2"},
		{name: "a comma in a definition", text: "word,definition\ncat,a pet,\nemu,a bird, flightless\n", want: ErrMalformedList, line: 3, mention: "more cells"},
		{name: "a comma in a middle definition", text: "word,definition,pos\ncat,a pet,n\nemu,a bird, flightless,n\n", want: ErrMalformedList, line: 3, mention: "more cells"},
		{name: "a late comma with no header", text: strings.Repeat("cat,a small pet\n", 1200) + "emu,a bird, flightless\n", want: ErrMalformedList, line: 1201, mention: "more cells"},
		{name: "a comma in a frequency", text: "word,count\ncat,12\nthe,1,200\n", want: ErrMalformedList, line: 3, mention: "more cells"},
		{name: "a comma before the word", text: "notes,word\npet,cat\nbird, rare,emu\n", want: ErrMalformedList, line: 3, mention: "more cells"},
		{name: "open quote", text: "cat,a pet\ndog,\"a pet\nhen,a bird\n", want: ErrMalformedList, line: 2},
		{name: "bad json", text: "[\n\"cat\",\n]\n", want: ErrMalformedList, line: 3},
		{name: "short json", text: "[\"cat\",\n\"dog\"", want: ErrMalformedList, line: 2, mention: "cut short"},
		{name: "deep json", text: strings.Repeat("[", 1000), want: ErrMalformedList, line: 1},
		{name: "endless json string", text: `["a","` + strings.Repeat("a", 2<<20), want: ErrMalformedList, line: 1, mention: "1 MiB"},
		{name: "short gzip", text: gzipped(t, "cat\ndog\n")[:20], want: ErrMalformedList, mention: "gzip"},
		{name: "zip", text: "PK\x03\x04\x14\x00", want: ErrMalformedList, mention: "zip"},
		{name: "latin1", text: "cat\r\ncaf\xe9\n", want: ErrEncoding, line: 2},
		{name: "late latin1", text: strings.Repeat("cat\r\n", 100_000) + "caf\xe9", want: ErrEncoding, line: 100_001},
		{name: "utf-16 unmarked", text: "c\x00a\x00t\x00", want: ErrEncoding, line: 1},
		{name: "baekjoon", text: "2\nACM\nICPC\n\n1\nACMA\nAPCA\nTOGI\nNEST\n", want: ErrContestFile},
		{name: "algospot", text: "1\nAAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE\n1\nABC\n", want: ErrContestFile},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := readText(t, "list", c.text, c.opts)
			var fault *Error
			if !errors.Is(err, c.want) || !errors.As(err, &fault) {
				t.Fatalf("got %v, want %v", err, c.want)
			}
			if fault.Place != (Place{"list", c.line}) || !strings.Contains(DescribeError(err), c.mention) {
				t.Errorf("got %q, want line %d and %q", err, c.line, c.mention)
			}
		})
	}
}

func TestLinesLongerThanABlock(t *testing.T) {
	english, err := Builtin("english-common")
	if err != nil {
		t.Fatal(err)
	}
	words := english.Words()
	giant := strings.Repeat("é", 2*text.BlockSize)
	for name, text := range map[string]string{
		"plain":  strings.Join(words, "\r\n") + "\r\n" + giant,
		"spaces": strings.Join(words, " ") + " " + giant + "\n",
		"commas": strings.Join(words, ", ") + ", ice cream",
		"json":   `["` + strings.Join(words, `", "`) + `", "` + giant + `"]`,
	} {
		list, err := readText(t, name, text, ListOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(list.Words(), words) || list.Account.Read != len(words)+1 || rejectedIn(list.Account) != 1 {
			t.Errorf("%s: got %+v, want %d words and a reject", name, list.Account, len(words))
		}
	}
}
