package solver_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/frontier"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

func TestNewTrieTidiesItsWords(t *testing.T) {
	words := []string{"tea", "ÉTÉ", "Tea", "A"}
	trie := mustTrie(t, words)
	if got := slices.Collect(trie.Words()); !slices.Equal(got, []string{"A", "TEA", "ÉTÉ"}) || trie.Len() != 3 {
		t.Errorf("holds %v", got)
	}
	if !trie.Contains("été") || trie.Contains("TE") {
		t.Error("Contains is wrong")
	}
	if words[0] != "tea" {
		t.Errorf("the caller's words became %v", words)
	}
}

func TestNewTrieRefusesWhatIsNotAWord(t *testing.T) {
	for _, word := range []string{"", "ICE CREAM", "A\n", "\u0301A", "\xff", strings.Repeat("A", 101)} {
		if _, err := solver.NewTrie([]string{word}); err == nil {
			t.Errorf("%q was taken", word)
		}
	}
}

func sampleTrieBytes(t fataler) []byte {
	return trieBytes(t, mustTrie(t, append(run('A', 26), "AB", "ABBA", "BAA", "QUA", "ÉTÉ", "ÇA", "ÀA\u030b"), "BB"))
}

func trieBytes(t fataler, trie *solver.Trie) []byte {
	var data bytes.Buffer
	if err := trie.WriteBinary(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func loadTrie(data []byte) (*solver.Trie, error) {
	return solver.ReadTrie(bytes.NewReader(data), int64(len(data)))
}

func TestReadTrieRefusesAnyDamage(t *testing.T) {
	data := sampleTrieBytes(t)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := loadTrie(damaged); !errors.Is(err, trie.ErrUnsound) {
				t.Fatalf("damage at byte %d: %v", i, err)
			}
		}
	}
}

func TestReadTrieTellsAFailedReadFromDamage(t *testing.T) {
	data, failure := sampleTrieBytes(t), errors.New("the disk failed")
	for cut := range data {
		failing := io.MultiReader(bytes.NewReader(data[:cut]), iotest.ErrReader(failure))
		if _, err := solver.ReadTrie(failing, int64(len(data))); !errors.Is(err, failure) {
			t.Fatalf("a failure at byte %d: %v", cut, err)
		}
		short := bytes.NewReader(data[:cut])
		if _, err := solver.ReadTrie(short, int64(len(data))); !errors.Is(err, trie.ErrUnsound) {
			t.Fatalf("an end at byte %d: %v", cut, err)
		}
	}
}

// checkForgery gives bytes a true checksum. If they then load, every search must stay in bounds,
// and the portable kernel, whose bounds Go checks, must agree with the vector kernels.
func checkForgery(t *testing.T, data []byte) (loaded bool) {
	data = slices.Clone(data)
	reseal(data)
	trie, err := loadTrie(data)
	if err != nil {
		return false
	}
	for _, text := range []string{"ABQ/BAÉ/ÇTÀ", "A?/??"} {
		board, limit := mustBoard(t, text), solver.WithTimeout(time.Minute)
		solve := func(kernel *frontier.Kernel) []string {
			s := mustSolver(t, trie, must(solver.ParseRules("algospot")), limit, solver.WithKernel(kernel))
			result, _ := s.Solve(t.Context(), board)
			return result.Words
		}
		want := solve(frontier.Portable())
		for _, kernel := range supportedKernels() {
			if kernel == frontier.Portable() {
				continue
			}
			if got := solve(kernel); !slices.Equal(got, want) {
				t.Fatalf("%s: %v found %q, and the portable kernel %q", text, kernel, got, want)
			}
		}
	}
	return true
}

// reseal gives altered trie bytes the checksum that they should have.
func reseal(data []byte) {
	const checksumAt, bodyAt = 4, 8
	if len(data) >= bodyAt {
		sum := crc32.Checksum(data[bodyAt:], crc32.MakeTable(crc32.Castagnoli))
		binary.LittleEndian.PutUint32(data[checksumAt:], sum)
	}
}

func TestForgedTriesAreSafeToSearch(t *testing.T) {
	data, loaded := sampleTrieBytes(t), 0
	for i := range data {
		forged := slices.Clone(data)
		forged[i] = forged[i]<<1 | forged[i]>>7 // keeps the number of children
		if forged[i] != data[i] && checkForgery(t, forged) {
			loaded++
		}
	}
	if loaded == 0 {
		t.Error("no forgery loaded, so none was searched")
	}
}

func FuzzReadTrie(f *testing.F) {
	f.Add(sampleTrieBytes(f))
	f.Fuzz(func(t *testing.T, data []byte) { checkForgery(t, data) })
}
