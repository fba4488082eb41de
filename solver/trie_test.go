package solver_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/solver"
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
	data, _ := mustTrie(t, append(run('A', 26), "AB", "ABBA", "BAA", "QUA", "ÉTÉ", "ÇA", "ÀA\u030b")).MarshalBinary()
	return data
}

func TestLoadTrieRefusesAnyDamage(t *testing.T) {
	data := sampleTrieBytes(t)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := solver.LoadTrie(damaged); !errors.Is(err, solver.ErrBadTrie) {
				t.Fatalf("damage at byte %d: %v", i, err)
			}
		}
	}
}

// checkForgery gives bytes a true checksum. If they then load, every search must stay in bounds,
// and the portable kernel, whose bounds Go checks, must agree with the vector kernel.
func checkForgery(t *testing.T, data []byte) (loaded bool) {
	data = slices.Clone(data)
	solver.Reseal(data)
	trie, err := solver.LoadTrie(data)
	if err != nil {
		return false
	}
	for _, text := range []string{"ABQ/BAÉ/ÇTÀ", "A?/??"} {
		board, limit := mustBoard(t, text), solver.WithTimeout(time.Minute)
		got, _ := mustSolver(t, trie, solver.Algospot(), limit).Solve(t.Context(), board)
		want, _ := mustSolver(t, trie, solver.Algospot(), limit, solver.WithPortableKernel()).Solve(t.Context(), board)
		if !slices.Equal(got.Words, want.Words) {
			t.Fatalf("%s: the kernels found %q and %q", text, got.Words, want.Words)
		}
	}
	return true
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

func FuzzLoadTrie(f *testing.F) {
	f.Add(sampleTrieBytes(f))
	f.Fuzz(func(t *testing.T, data []byte) { checkForgery(t, data) })
}
