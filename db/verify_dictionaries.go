package db

// An import is read once for all the versions that are stored over it. Each of those then costs its
// own changes and one pass of SHA-256, and a trie of all its words only if it has many solves.

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/solver"
)

// checkDictionaries checks every version, and replays the solves that are listed under its ID.
func (v *verifier) checkDictionaries(ctx context.Context, solves map[int64][]int64) error {
	all, err := allDictionaries(ctx, v.store.file)
	if err != nil {
		return err
	}
	words := &wordChecker{store: v.store}
	for _, d := range groupedByImport(all) {
		if err := words.load(ctx, d); err != nil {
			return err
		}
		v.Dictionaries++
		if err := v.checkHash(ctx, d, words); err != nil {
			return err
		}
		ids := solves[d.id]
		if len(ids) == 0 {
			continue
		}
		slices.Sort(ids)
		trie, err := v.trieToReplay(ctx, d, words, ids)
		if err != nil {
			err = v.report("dictionary "+d.Label, "its solves cannot be replayed: "+err.Error())
		} else {
			err = v.checkSolves(ctx, v.store.newReplayer(d, trie), ids)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// groupedByImport puts each import before the versions stored over it, and otherwise keeps the order.
func groupedByImport(all []Dictionary) []Dictionary {
	importOf := map[int64]int{} // by ID, as an index of all
	for i, d := range all {
		importOf[d.id] = i
		if d.baseID != 0 {
			importOf[d.id] = importOf[d.baseID]
		}
	}
	slices.SortStableFunc(all, func(a, b Dictionary) int { return importOf[a.id] - importOf[b.id] })
	return all
}

func (v *verifier) checkHash(ctx context.Context, d Dictionary, words *wordChecker) error {
	hash, count := words.hash()
	if hash == d.Hash && count == d.WordCount || v.store.wasDeleted(ctx, d) {
		return nil
	}
	return v.report("dictionary "+d.Label, fmt.Sprintf(
		"has %d words with the hash %.12s, but was made with %d and %.12s",
		count, hash, d.WordCount, d.Hash))
}

// trieToReplay returns a trie that has every word of the version that can be on the solves' boards.
func (v *verifier) trieToReplay(
	ctx context.Context, d Dictionary, base *wordChecker, ids []int64,
) (*solver.Trie, error) {
	// A board has some hundreds of words, so past this share the whole list is no more work.
	const wordsPerSolve = 200
	if len(base.delta.Added)+len(base.delta.Removed) == 0 {
		return base.trie()
	}
	words := base.words
	if len(ids) <= len(words)/wordsPerSolve {
		// Whatever is wrong with a board or with the import, the replay itself reports.
		if found, err := v.wordsOnBoards(ctx, d, base, ids); err == nil {
			words = found
		}
	}
	return solver.NewTrie(base.delta.Apply(words), d.Options.Spelling.Digraphs)
}

// wordsOnBoards returns the import's words that are on any of the solves' boards, as a sorted set.
func (v *verifier) wordsOnBoards(
	ctx context.Context, d Dictionary, base *wordChecker, ids []int64,
) ([]string, error) {
	trie, err := base.trie()
	if err != nil {
		return nil, err
	}
	r, found := v.store.newReplayer(d, trie), map[string]bool{}
	for row, err := range v.store.rowsByID(ctx, ids, false) {
		if err != nil {
			return nil, err
		}
		_, result, err := r.replay(ctx, row, nil)
		if err != nil {
			return nil, err
		}
		for _, word := range result.Words {
			found[word] = true
		}
	}
	return slices.Sorted(maps.Keys(found)), nil
}

// A wordChecker hashes the words of one version after another. It keeps the last import and layers
// that it read.
type wordChecker struct {
	store  *Store
	layers layerReader
	delta  wordset.Delta // how the version differs from its import

	importID int64
	words    []string // of the import
	lines    []byte   // those words, a line each
	starts   []int    // of each line, and last the end of them all
	trie     func() (*solver.Trie, error)
}

// load moves on to a version.
func (c *wordChecker) load(ctx context.Context, d Dictionary) error {
	importID, delta, err := c.layers.read(ctx, c.store.file, d)
	c.delta = delta
	if err != nil || c.trie != nil && importID == c.importID {
		return err
	}
	words, err := importedWords(ctx, c.store.file, importID, d.WordCount)
	c.importID, c.words = importID, words
	c.lines, c.starts = nil, make([]int, 1, len(words)+1)
	for _, word := range words {
		c.lines = append(append(c.lines, word...), '\n')
		c.starts = append(c.starts, len(c.lines))
	}
	c.trie = sync.OnceValues(func() (*solver.Trie, error) {
		return solver.NewTrie(words, d.Options.Spelling.Digraphs)
	})
	return err
}

// hash returns the [importer.List.Hash] and the number of the version's words. It hashes the lines
// between two changes in one piece.
func (c *wordChecker) hash() (hash string, count int) {
	sum := sha256.New()
	out := bufio.NewWriter(sum) // Writing to a hash cannot fail.
	count = len(c.words)
	next := 0 // the first line that has been neither hashed nor dropped
	added := c.delta.Added
	for _, word := range wordset.Union(added, c.delta.Removed) {
		skipped, wasThere := 0, false
		if next < len(c.words) && c.words[next] <= word {
			skipped, wasThere = slices.BinarySearch(c.words[next:], word)
		}
		_, _ = out.Write(c.lines[c.starts[next]:c.starts[next+skipped]])
		next += skipped
		if wasThere {
			next++
			count--
		}
		if len(added) > 0 && added[0] == word {
			_, _ = out.WriteString(word)
			_ = out.WriteByte('\n')
			added = added[1:]
			count++
		}
	}
	_, _ = out.Write(c.lines[c.starts[next]:])
	_ = out.Flush()
	return hex.EncodeToString(sum.Sum(nil)), count
}
