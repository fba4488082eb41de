// Package wordset holds the millions of words of a list in little memory. Spelled words go in, in
// any order, with their details. They come out distinct and in code-point order.
package wordset

import (
	"cmp"
	"strings"
)

// A Frequency is how common a word is. The zero value stands for none.
type Frequency struct {
	Whole   int64   // rounded down
	Decimal float64 // the frequency if it is not a whole number, and otherwise 0
	Known   bool
}

// Value returns the frequency, whole or not.
func (f Frequency) Value() float64 {
	if f.Decimal != 0 {
		return f.Decimal
	}
	return float64(f.Whole)
}

// Less reports whether f is below g. A frequency that is not known is below all that are.
func (f Frequency) Less(g Frequency) bool {
	if f.Whole != g.Whole {
		return f.Whole < g.Whole
	}
	return f.Decimal < g.Decimal || !f.Known && g.Known
}

// Details are what only some lists say about a word.
type Details struct {
	Definition string
	Frequency  Frequency
	Variants   string // its other spellings
}

// A Set is filled with [Set.Add], and can be read after [Set.Sort].
type Set struct {
	records []record // in the order added
	details []Details
	order   []uint32 // for each distinct word, the index of its first record
	arena   strings.Builder
}

// A record is an entry in 24 bytes.
type record struct {
	text     string // the word, then its original spelling if that differs
	wordSize uint32
	details  uint32 // an index into Set.details, counted from 1; 0 for none
}

func (r *record) word() string { return r.text[:r.wordSize] }

// New returns an empty set with room for so many entries.
func New(entries int) Set { return Set{records: make([]record, 0, entries)} }

// FromLines returns the set of words that are already distinct and in order, a word a line. It
// needs no sorting, and shares their text.
func FromLines(lines string, words int) Set {
	records, order := make([]record, 0, words), make([]uint32, 0, words)
	for line := range strings.Lines(lines) {
		word := strings.TrimSuffix(line, "\n")
		order = append(order, uint32(len(records)))
		records = append(records, record{text: word, wordSize: uint32(len(word))})
	}
	return Set{records: records, order: order}
}

// Add copies an entry into the set.
func (s *Set) Add(word []byte, original string, details *Details) {
	if original == string(word) {
		original = ""
	}
	entry := record{text: s.join(word, original), wordSize: uint32(len(word))}
	if *details != (Details{}) {
		if s.details == nil { // a list with details has them for most entries
			s.details = make([]Details, 0, cap(s.records)-len(s.records))
		}
		s.details = append(s.details, Details{
			s.join(nil, details.Definition), details.Frequency, details.Variants,
		})
		entry.details = uint32(len(s.details))
	}
	s.records = append(s.records, entry)
}

// join makes many small strings out of few allocations.
func (s *Set) join(head []byte, tail string) string {
	const minBlock, maxBlock = 1 << 10, 1 << 20
	size := len(head) + len(tail)
	if size > s.arena.Cap()-s.arena.Len() {
		size = max(size, minBlock, min(2*s.arena.Cap(), maxBlock))
		s.arena.Reset()
		s.arena.Grow(size)
	}
	start := s.arena.Len()
	s.arena.Write(head)
	s.arena.WriteString(tail)
	return s.arena.String()[start:]
}

// Sort orders the words and merges duplicates, and returns how many of those there were.
func (s *Set) Sort() (duplicates int) {
	s.arena.Reset()
	sorted, ascending := sortRecords(s.records)
	s.order = sorted
	if ascending {
		return 0
	}
	s.order = sorted[:0]
	for rest := sorted; len(rest) > 0; {
		word, size := s.records[rest[0]].word(), 1
		for size < len(rest) && s.records[rest[size]].word() == word {
			size++
		}
		if size > 1 {
			s.merge(rest[:size])
		}
		s.order = append(s.order, rest[0])
		rest = rest[size:]
	}
	return len(s.records) - len(s.order)
}

// Len returns the number of distinct words.
func (s *Set) Len() int { return len(s.order) }

// Word returns word i, counted from zero.
func (s *Set) Word(i int) string { return s.records[s.order[i]].word() }

// Entry returns word i, how it was first written, and its details.
func (s *Set) Entry(i int) (word, original string, details Details) { return s.entry(s.order[i]) }

func (s *Set) entry(index uint32) (word, original string, details Details) {
	entry := &s.records[index]
	if entry.details != 0 {
		details = s.details[entry.details-1]
	}
	return entry.word(), cmp.Or(entry.text[entry.wordSize:], entry.word()), details
}
