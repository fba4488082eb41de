package trie

// A trie's binary form, in little-endian 32-bit numbers:
//
//	magic       "BGT1"
//	checksum    CRC-32C of all that follows
//	counts      characters, nodes, words
//	characters  code point and count, in code-point order
//	nodes       each node's symbols, breadth first
//	words       a WordRef for each node that ends a word, in the same order
//	text        the words in code-point order, each followed by a newline
//	digraphs    as text, such as "CH,LL", up to the end; most lists have none
//
// The list A, AB has 2 characters, 3 nodes and 2 words: (65, 2) (66, 1), then 0x1 0x80000002
// 0x80000000, then 1<<25|0 2<<25|1, then "A\nAB\n".
//
// The form holds no links. They are worked out on loading, so whatever the bytes, every child lies
// inside the trie and after its parent, and the vector kernels need not check their indexes.

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
)

const (
	magic      = "BGT1"
	headerSize = 5 * 4 // the magic, the checksum and the three counts

	// The form is written and read through a buffer, so that a large trie is never held twice.
	bufferSize = 64 << 10
)

// ErrUnsound is the error for bytes that are not a trie's binary form.
var ErrUnsound = errors.New("the trie is damaged or in another format")

func castagnoli() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) }

// Write writes the trie's binary form.
func (t *Trie) Write(w io.Writer) error {
	checksum := crc32.New(castagnoli())
	_ = t.writeBody(checksum) // A hash takes every write.
	_, err := w.Write(binary.LittleEndian.AppendUint32([]byte(magic), checksum.Sum32()))
	if err != nil {
		return err
	}
	return t.writeBody(w)
}

// writeBody writes all that follows the checksum.
func (t *Trie) writeBody(w io.Writer) error {
	buffer := bufio.NewWriterSize(w, bufferSize) // It keeps the first error for Flush.
	put := func(numbers ...uint32) {
		for _, n := range numbers {
			_, _ = buffer.Write(binary.LittleEndian.AppendUint32(buffer.AvailableBuffer(), n))
		}
	}
	put(uint32(len(t.alphabet.counts)), uint32(len(t.nodes)), uint32(t.Len()))
	for _, c := range t.alphabet.counts {
		put(uint32(c.Char), c.Count)
	}
	for _, n := range t.nodes {
		put(n.Symbols)
	}
	for i, n := range t.nodes {
		if n.Symbols&EndsWord != 0 {
			put(uint32(t.wordAt[i]))
		}
	}
	_, _ = buffer.WriteString(t.text)
	_, _ = buffer.WriteString(string(t.alphabet.Digraphs))
	return buffer.Flush()
}

// Read checks and loads a trie's binary form. The size, in bytes, keeps damaged counts from asking
// for more memory than such a form could need. The error is the reader's, or [ErrUnsound].
func Read(r io.Reader, size int64) (*Trie, error) {
	checksum := crc32.New(castagnoli())
	d := decoder{source: r, buffer: make([]byte, bufferSize), trie: new(Trie)}
	var header numbers
	for chunk := range d.chunks(headerSize) {
		header = chunk
	}
	if header == nil || string(header[:len(magic)]) != magic {
		return nil, d.failure()
	}
	wantedChecksum := header.at(1)
	chars, nodes, words := int64(header.at(2)), int64(header.at(3)), int64(header.at(4))
	textSize := size - headerSize - 4*(2*chars+nodes+words)
	if textSize < 0 || textSize > math.MaxInt32 || words > MaxWords {
		return nil, ErrUnsound
	}
	checksum.Write(header[2*4:])
	d.source = io.TeeReader(r, checksum)

	sound := d.readChars(int(chars)) && d.readNodes(int(nodes), int(words)) &&
		d.readWordRefs(int(words)) && d.readText(int(textSize), int(words))
	if !sound || checksum.Sum32() != wantedChecksum {
		return nil, d.failure()
	}
	return d.trie, nil
}

// A decoder fills in a trie. Each of its read methods reads one section of the form, and reports
// whether that was whole and sound.
type decoder struct {
	source io.Reader
	buffer []byte
	err    error // from the source
	trie   *Trie
	counts []charCount
}

// numbers is bytes read as little-endian 32-bit numbers.
type numbers []byte

func (n numbers) len() int        { return len(n) / 4 }
func (n numbers) at(i int) uint32 { return binary.LittleEndian.Uint32(n[4*i:]) }

// chunks yields the next size bytes, a full buffer at a time. It stops early if it sets d.err.
func (d *decoder) chunks(size int) iter.Seq[numbers] {
	return func(yield func(numbers) bool) {
		for left := size; left > 0; left -= len(d.buffer) {
			chunk := d.buffer[:min(left, len(d.buffer))]
			_, d.err = io.ReadFull(d.source, chunk)
			if d.err != nil || !yield(chunk) {
				return
			}
		}
	}
}

// failure says why decoding stopped. A form that is cut short is damaged.
func (d *decoder) failure() error {
	if d.err == nil || errors.Is(d.err, io.EOF) || errors.Is(d.err, io.ErrUnexpectedEOF) {
		return ErrUnsound
	}
	return d.err
}

func (d *decoder) readChars(chars int) bool {
	counts := make([]charCount, 0, chars)
	previous := rune(-1)
	for chunk := range d.chunks(2 * 4 * chars) {
		for i := 0; i < chunk.len(); i += 2 {
			char := rune(chunk.at(i))
			if !utf8.ValidRune(char) || char <= previous {
				return false
			}
			counts, previous = append(counts, charCount{char, chunk.at(i + 1)}), char
		}
	}
	d.counts = counts
	return d.err == nil
}

func (d *decoder) readNodes(count, words int) bool {
	nodes := make([]Node, 0, count)
	nextChild, wordEnds := 1, 0
	for chunk := range d.chunks(4 * count) {
		for i := range chunk.len() {
			symbols := chunk.at(i)
			if len(nodes) >= nextChild || symbols&^(SymbolBits|EndsWord) != 0 {
				return false
			}
			nodes = append(nodes, Node{symbols, uint32(nextChild)})
			nextChild += bits.OnesCount32(symbols & SymbolBits)
			wordEnds += int(symbols / EndsWord)
		}
	}
	d.trie.nodes = nodes
	return d.err == nil && nextChild == count && wordEnds == words
}

// readWordRefs also checks that the references name each word once.
func (d *decoder) readWordRefs(words int) bool {
	nodes, wordAt := d.trie.nodes, make([]WordRef, len(d.trie.nodes))
	named := make([]uint64, words/64+1)
	node := 0
	for chunk := range d.chunks(4 * words) {
		for i := range chunk.len() {
			index := WordRef(chunk.at(i)).Index()
			if int(index) >= words || named[index/64]>>(index%64)&1 != 0 {
				return false
			}
			named[index/64] |= 1 << (index % 64)
		}
		// Every node takes the next word, and only one that ends a word moves on: a branch here
		// could not be predicted.
		for next := 0; next < chunk.len(); node++ {
			wordAt[node] = WordRef(chunk.at(next))
			next += int(nodes[node].Symbols / EndsWord)
		}
	}
	d.trie.wordAt = wordAt
	return d.err == nil
}

// readText also reads the digraphs, which complete the alphabet.
func (d *decoder) readText(size, words int) bool {
	var builder strings.Builder
	builder.Grow(size)
	for chunk := range d.chunks(size) {
		builder.Write(chunk)
	}
	text, starts := builder.String(), make([]uint32, words+1)
	end := 0
	for i := range words {
		length := strings.IndexByte(text[end:], '\n')
		if length < 1 {
			return false
		}
		end += length + 1
		starts[i+1] = uint32(end)
	}
	digraphs, err := letter.ParseDigraphs(text[end:])
	d.trie.text, d.trie.starts = text[:end], starts
	d.trie.alphabet = newAlphabet(d.counts, digraphs)
	return d.err == nil && err == nil && string(digraphs) == text[end:]
}
