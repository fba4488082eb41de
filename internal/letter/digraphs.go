package letter

// The searches take a letter to be one character with its marks. So that they need no other notion
// of it, words and tiles are packed before they are searched: each digraph becomes one character
// that no word has. With the digraphs CH and LL, LLACH is packed as U+0081 A U+0080.

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Digraphs are the runs of letters that count as one: in capitals, sorted, and between commas, as
// [ParseDigraphs] returns them. Text is split from its start, by the longest match.
type Digraphs string

const (
	// The characters that stand for digraphs are controls and signs. The next letter is U+00AA.
	firstPacked = 0x80
	maxDigraphs = 40
	packedSize  = 2 // in bytes

	longestDigraph = 4 // in letters
)

// packedChars has the character of each digraph, so that packing a tile allocates nothing.
var packedChars = func() string {
	chars := make([]rune, maxDigraphs)
	for i := range chars {
		chars[i] = rune(firstPacked + i)
	}
	return string(chars)
}()

// ParseDigraphs reads digraphs between commas or spaces, in any order and either case.
func ParseDigraphs(text string) (Digraphs, error) {
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	all := strings.FieldsFunc(strings.ToUpper(text), isSeparator)
	for _, digraph := range all {
		if count := Count(digraph); !IsWord(digraph) || count < 2 || count > longestDigraph {
			return "", fmt.Errorf("%.20q is not 2 to %d letters, as in CH,LL,RR",
				digraph, longestDigraph)
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if len(all) > maxDigraphs {
		return "", fmt.Errorf("%d are past the limit of %d", len(all), maxDigraphs)
	}
	return Digraphs(strings.Join(all, ",")), nil
}

// match returns the size in bytes of the longest digraph that text starts with, or 0, and its
// offset in d. The text must not be empty.
func (d Digraphs) match(text string) (size, offset int) {
	for at := range len(d) {
		if d[at] != text[0] || at > 0 && d[at-1] != ',' {
			continue
		}
		digraph, _, _ := strings.Cut(string(d[at:]), ",")
		rest, found := strings.CutPrefix(text, digraph)
		if found && len(digraph) > size && !StartsWithMark(rest) {
			size, offset = len(digraph), at
		}
	}
	return size, offset
}

// All yields the letters of text.
func (d Digraphs) All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			size, _ := d.match(rest)
			if size == 0 {
				size = Size(rest)
			}
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// Count returns the number of letters in text.
func (d Digraphs) Count(text string) int {
	if d == "" {
		return Count(text)
	}
	letters := 0
	for range d.All(text) {
		letters++
	}
	return letters
}

// Pack returns text with one character in place of each digraph.
func (d Digraphs) Pack(text string) string {
	if d == "" {
		return text
	}
	return d.pack(text) // apart, so that the usual case is inlined
}

func (d Digraphs) pack(text string) string {
	var packed []byte
	copied := 0
	for at := 0; at < len(text); {
		size, offset := d.match(text[at:])
		if size == 0 {
			at += Size(text[at:])
			continue
		}
		char := packedChars[packedSize*strings.Count(string(d[:offset]), ","):][:packedSize]
		if size == len(text) {
			return char
		}
		packed = append(append(packed, text[copied:at]...), char...)
		at += size
		copied = at
	}
	if copied == 0 {
		return text
	}
	return string(packed) + text[copied:]
}

// Unpack undoes [Digraphs.Pack].
func (d Digraphs) Unpack(text string) string {
	if d == "" {
		return text
	}
	for i, digraph := range strings.Split(string(d), ",") {
		text = strings.ReplaceAll(text, string(rune(firstPacked+i)), digraph)
	}
	return text
}
