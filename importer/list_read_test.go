package importer

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var compressed bytes.Buffer
	zipper := gzip.NewWriter(&compressed)
	_, err := io.WriteString(zipper, text)
	if err = errors.Join(err, zipper.Close()); err != nil {
		t.Fatal(err)
	}
	return compressed.String()
}

type readerFunc func(p []byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

// unseekable hides all but Read, as a pipe does.
func unseekable(text string) io.Reader { return struct{ io.Reader }{strings.NewReader(text)} }

// endless repeats text for ever.
func endless(text string) io.Reader {
	block := strings.Repeat(text, 1000)
	return readerFunc(func(p []byte) (int, error) { return copy(p[:len(p)-len(p)%len(text)], block), nil })
}

func TestSeveralSourcesMakeOneList(t *testing.T) {
	partlyRead := strings.NewReader("skipped\nyak\n")
	if _, err := partlyRead.Seek(8, io.SeekStart); err != nil {
		t.Fatal(err)
	}
	var done, total int64
	list, err := ReadList(t.Context(), ListOptions{OnProgress: func(d, t int64) { done, total = d, t }},
		Source{"a", strings.NewReader("Cat 5\ndog 9\n")},
		Source{"b", iotest.OneByteReader(strings.NewReader(gzipped(t, "word,count,definition\ncat,7,a pet\nCAT,6,a tom\n")))},
		Source{"c", unseekable("\xff\xfeh\x00e\x00n\x00")},
		Source{"d", partlyRead})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describeEntries(list), "CAT#7=a pet|DOG#9|HEN|YAK"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	columns := []Columns{{"a", "1", "2", ""}, {"b", "word", "count", "definition"}}
	if want := (Account{Read: 6, Kept: 4, Duplicates: 2, Columns: columns}); !reflect.DeepEqual(list.Account, want) {
		t.Errorf("got %+v, want %+v", list.Account, want)
	}
	if list.Source != "a, b, c, d" || list.Entry(0).Original != "Cat" {
		t.Errorf("got the source %q and first entry %+v", list.Source, list.Entry(0))
	}
	if done == 0 || done != total {
		t.Errorf("progress ended at %d of %d", done, total)
	}
}

func TestFiltersAndRejects(t *testing.T) {
	var got []Reject
	list, err := readText(t, "list", "łódź 9\nice cream 9\nit's 9\n\nżółtko 9\nżą 9\nParis 9\ncat\ndog 4\n", ListOptions{
		MinLength: 3, MaxLength: 5, MinFrequency: NewFrequency(5), SkipCapitalized: true,
		OnReject: func(r Reject) error {
			got = append(got, r)
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []Reject{
		{Place{"list", 2}, "ice cream", ReasonPhrase},
		{Place{"list", 3}, "it's", ReasonNotLetters},
		{Place{"list", 5}, "żółtko", ReasonTooLong},
		{Place{"list", 6}, "żą", ReasonTooShort},
		{Place{"list", 7}, "Paris", ReasonCapitalized},
		{Place{"list", 8}, "cat", ReasonNoFrequency},
		{Place{"list", 9}, "dog", ReasonTooRare},
	}
	if !slices.Equal(got, want) || describeEntries(list) != "ŁÓDŹ#9" {
		t.Errorf("kept %q and rejected %v, want %v", list.Words(), got, want)
	}
}

func TestOnRejectHasJSONLinesAndCanStop(t *testing.T) {
	var line int
	_, err := readText(t, "list", "[\n\"cat\",\n\n\"it's\"\n]", ListOptions{OnReject: func(r Reject) error {
		line = r.Line
		return io.ErrShortWrite
	}})
	if !errors.Is(err, io.ErrShortWrite) || line != 4 {
		t.Errorf("got %v after line %d, want the callback's error after line 4", err, line)
	}
}

func TestMixedCaseHint(t *testing.T) {
	for text, want := range map[string]bool{"cat Paris": true, "cat NASA": true, "cat AA AB": false, "Hund Katze": false, "ねこ Paris": false} {
		list, err := NewList("list", Spelling{}, strings.Fields(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(fmt.Sprint(list.Notes), "mixes cases"); got != want {
			t.Errorf("%q: got the warnings %q", text, list.Notes)
		}
	}
}

func TestLongestWord(t *testing.T) {
	list, err := NewList("list", Spelling{}, []string{strings.Repeat("ą", 100), strings.Repeat("a", 101), strings.Repeat("ß", 51)})
	if err != nil {
		t.Fatal(err)
	}
	if rejected := list.Account.Rejected; list.Len() != 1 || rejected[0].Reason != ReasonTooLong || rejected[0].Count != 2 {
		t.Errorf("got %+v, want one word kept and two too long", list.Account)
	}
}

func TestLimits(t *testing.T) {
	limits := listLimits{entries: 1000, textSize: 1 << 20}
	for name, readers := range map[string][]io.Reader{
		"endless words":    {endless("a\n")},
		"endless line":     {endless("a")},
		"endless comments": {endless("#\n")},
		"words on a line":  {strings.NewReader(strings.Repeat("a b c ", 334))},
		"json":             {strings.NewReader("[" + strings.Repeat(`"a",`, 1000) + `"a"]`)},
		"gzip bomb":        {strings.NewReader(gzipped(t, strings.Repeat("\n", 2<<20)))},
		"only together":    {strings.NewReader(strings.Repeat("a\n", 600)), unseekable(strings.Repeat("b\n", 401))},
	} {
		var sources []Source
		for _, reader := range readers {
			sources = append(sources, Source{name, reader})
		}
		opts := ListOptions{OnProgress: func(int64, int64) { t.Errorf("%s: the import began", name) }}
		if _, err := readList(t.Context(), opts, limits, sources); !errors.Is(err, ErrListTooLarge) {
			t.Errorf("%s: got %v, want ErrListTooLarge", name, err)
		}
	}
	list, err := readList(t.Context(), ListOptions{}, limits, []Source{{"full", unseekable(strings.Repeat("cat\n\n", 1000))}})
	if err != nil || list.Account.Read != 1000 {
		t.Errorf("a list at the limit: got %v", err)
	}
}

func TestLargePipeIsSpooledAndCleanedUp(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	comments := strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", 17<<10) // past what is kept in memory
	list, err := ReadList(t.Context(), ListOptions{}, Source{"pipe", unseekable("cat\n" + comments + "dog")})
	if err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(folder); describeEntries(list) != "CAT|DOG" || len(left) > 0 {
		t.Errorf("got %q, leaving %v behind", list.Words(), left)
	}
}

func TestCancelWhilePipeIsSilent(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent := readerFunc(func([]byte) (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, io.EOF
	})
	if _, err := ReadList(ctx, ListOptions{}, Source{"pipe", silent}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	broken := io.MultiReader(strings.NewReader("cat\n"), iotest.ErrReader(os.ErrClosed))
	if _, err := ReadList(t.Context(), ListOptions{}, Source{"pipe", broken}); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

func TestInvalidListOptions(t *testing.T) {
	for mention, opts := range map[string]ListOptions{
		"no layout":      {Layout: "xml"},
		"no columns":     {Layout: "plain", Column: "2"},
		"counts from 1":  {Column: "0"},
		"negative":       {MinFrequency: NewFrequency(-1)},
		"leaves no word": {MinLength: 5, MaxLength: 4},
		"no encoding":    {Encoding: "morse"},
		"no language":    {Spelling: Spelling{Language: "turkish!"}},
		"FoldAccents":    {Spelling: Spelling{KeepLetters: "Ñ"}},
		"not a letter":   {Spelling: Spelling{FoldAccents: true, KeepLetters: "Ñ7"}},
	} {
		if err := opts.Validate(); err == nil || !strings.Contains(DescribeError(err), mention) {
			t.Errorf("got %v, want %q", err, mention)
		}
	}
}

func TestEntriesAllocateNothing(t *testing.T) {
	list, err := readText(t, "list", "cat,3,a pet\n", ListOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var entry Entry
	if allocs := testing.AllocsPerRun(10, func() { entry = list.Entry(0) }); allocs > 0 {
		t.Errorf("%v allocations for %+v", allocs, entry)
	}
}

func TestDefaultSpellingGivesWayToAnyOther(t *testing.T) {
	german, err := Spelling{Language: "de", Map: "de"}.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	const export = `{"format":"boggledb-list","spelling":{},"words":[{"word":"BÄR"}]}`
	for name, c := range map[string]struct {
		given, usual Spelling
		sources      []Source
		want         string
	}{
		"a plain list":          {sources: sourcesOf("a", "bär\n"), want: "BAER"},
		"the same language":     {sources: sourcesOf("a.aff", "SET UTF-8\nLANG de_DE\n", "a.dic", "1\nbär\n"), want: "BAER"},
		"an affix file of none": {sources: sourcesOf("a.aff", "SET UTF-8\n", "a.dic", "1\nbär\n"), want: "BAER"},
		"another language":      {sources: sourcesOf("a.aff", "SET UTF-8\nLANG sv_SE\n", "a.dic", "1\nbär\n"), want: "BÄR"},
		"an export":             {sources: sourcesOf("a.json", export), want: "BÄR"},
		"a default with no language": {
			usual:   Spelling{Map: "de"},
			sources: sourcesOf("a.aff", "SET UTF-8\nLANG de_DE\n", "a.dic", "2\nbär\ncafé\n"), want: "BAER|CAFE",
		},
		"an older default": {
			usual:   Spelling{Map: "de", Legacy: true},
			sources: sourcesOf("a.aff", "SET UTF-8\nLANG de_DE\n", "a.dic", "2\nbär\ncafé\n"), want: "BAER|CAFÉ",
		},
		"no language": {
			given:   Spelling{Language: "none"},
			sources: sourcesOf("a.aff", "SET UTF-8\nLANG de_DE\n", "a.dic", "2\nbär\ncafé\n"), want: "BÄR|CAFÉ",
		},
		"a map with no language": {given: Spelling{Map: "-="}, sources: sourcesOf("a", "bär-café\n"), want: "BÄRCAFE"},
		"a spelling":             {given: Spelling{FoldAccents: true}, sources: sourcesOf("a", "bär\n"), want: "BAR"},
	} {
		list, err := ReadList(t.Context(), ListOptions{Spelling: c.given, DefaultSpelling: cmp.Or(c.usual, german)}, c.sources...)
		if err != nil || describeEntries(list) != c.want {
			t.Errorf("%s: got %v and %v, want %s", name, list, err, c.want)
		}
	}
}
