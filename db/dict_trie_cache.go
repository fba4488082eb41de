package db

// A cached trie is its key and then its binary form, cut into rows of trie_cache. The first row is
// stored under that key, and the next under KEY/000001, KEY/000002 and so on.
//
// The key at the start shows up a trie that stands under the wrong one, which is then replaced. The
// trie's own checksum shows up a row that is damaged or missing.

import (
	"bufio"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

const (
	// The cache keeps the newest tries that fit both bounds. The largest of them does not count
	// towards the bytes, as it is the one that would take longest to build again.
	cachedTries = 4
	cachedBytes = 256 << 20

	// SQLite and its driver each copy a whole row, and no row can pass a gigabyte. Against one row,
	// rows of this size take a sixth off a run that solves one board with ENABLE2K.
	trieRowBytes = 256 << 10
)

// trie returns a dictionary ready to search. The first call builds it and, if the file can be
// written just then, keeps it there for the next.
func (s *Store) trie(ctx context.Context, d Dictionary) (*solver.Trie, error) {
	if trie, err := s.cachedTrie(ctx, d); err == nil {
		return trie, nil
	}
	words, err := s.checkedWords(ctx, d)
	if err != nil {
		return nil, err
	}
	trie, err := solver.NewTrie(words, d.Options.Spelling.Digraphs)
	if err != nil {
		return nil, err
	}
	// A busy, full or read-only file only costs the next run time.
	err = s.cacheTrie(ctx, d, trie)
	if errors.Is(err, ErrDamaged) && s.file.RepairDisposable(ctx) == nil {
		_ = s.cacheTrie(ctx, d, trie)
	}
	return trie, nil
}

// trieKey is the hash of a version's words. Digraphs split the same words into other letters, so
// they are hashed in.
func trieKey(d Dictionary) string {
	if d.Options.Spelling.Digraphs == "" {
		return d.Hash
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(d.Hash+string(d.Options.Spelling.Digraphs))))
}

// rowsOfTrie chooses the rows of trie_cache that hold the trie with the key ?1.
const rowsOfTrie = `hash BETWEEN ?1 AND ?1 || '/999999'`

// cachedTrie fails unless the cache has a sound trie. One goroutine reads its rows while another
// decodes them.
func (s *Store) cachedTrie(ctx context.Context, d Dictionary) (*solver.Trie, error) {
	key := trieKey(d)
	var size int64
	const sizeQuery = `SELECT coalesce(sum(length(trie)), 0) FROM trie_cache WHERE ` + rowsOfTrie
	if err := s.file.Get(ctx, &size, sizeQuery, key); err != nil {
		return nil, err
	}
	pipeOut, pipeIn := io.Pipe()
	var reading sync.WaitGroup
	reading.Go(func() { pipeIn.CloseWithError(s.copyTrieRows(ctx, key, pipeIn)) })
	defer reading.Wait()
	defer pipeOut.Close()

	rows := bufio.NewReaderSize(pipeOut, trieRowBytes)
	stored := make([]byte, len(key))
	if _, err := io.ReadFull(rows, stored); err != nil || string(stored) != key {
		return nil, errors.New("the cache has no trie of this list")
	}
	return solver.ReadTrie(rows, size-int64(len(key)))
}

func (s *Store) copyTrieRows(ctx context.Context, key string, to io.Writer) error {
	query := where(`SELECT trie FROM trie_cache WHERE `+rowsOfTrie+` ORDER BY hash`, key)
	var row sql.RawBytes
	for err := range s.scan(ctx, query, &row) {
		if err != nil {
			return err
		}
		if _, err := to.Write(row); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) cacheTrie(ctx context.Context, d Dictionary, trie *solver.Trie) error {
	return s.file.TryWrite(ctx, func(tx *sqlite.Tx) error {
		key := trieKey(d)
		if err := dropCachedTrie(ctx, tx, key); err != nil {
			return err
		}
		rows := bufio.NewWriterSize(&trieRowWriter{ctx: ctx, tx: tx, key: key}, trieRowBytes)
		_, _ = rows.WriteString(key) // The buffer keeps its first error for Flush.
		if err := trie.WriteBinary(rows); err != nil {
			return err
		}
		if err := rows.Flush(); err != nil {
			return err
		}
		return trimTrieCache(ctx, tx, cachedBytes)
	})
}

// A trieRowWriter stores each write as the next row of a trie.
type trieRowWriter struct {
	ctx  context.Context
	tx   *sqlite.Tx
	key  string
	rows int // how many it has stored
}

func (w *trieRowWriter) Write(row []byte) (int, error) {
	key := w.key
	if w.rows > 0 {
		key = fmt.Sprintf("%s/%06d", w.key, w.rows)
	}
	_, err := w.tx.Exec(w.ctx, `INSERT INTO trie_cache (hash, trie) VALUES (?, ?)`, key, row)
	if err != nil {
		return 0, err
	}
	w.rows++
	return len(row), nil
}

func dropCachedTrie(ctx context.Context, tx *sqlite.Tx, key string) error {
	_, err := tx.Exec(ctx, `DELETE FROM trie_cache WHERE `+rowsOfTrie, key)
	return err
}

// trimTrieCache drops the oldest tries until the rest fit the bounds. A key is 64 digits.
func trimTrieCache(ctx context.Context, tx *sqlite.Tx, maxBytes int) error {
	_, err := tx.Exec(ctx, `
		WITH tries AS (
			SELECT substr(hash, 1, 64) AS trie_key, max(id) AS id, sum(length(trie)) AS bytes
			FROM trie_cache GROUP BY trie_key),
		totals AS (
			SELECT trie_key, count(*) OVER newest AS tries,
				sum(bytes) OVER newest - max(bytes) OVER newest AS bytes
			FROM tries WINDOW newest AS (ORDER BY id DESC))
		DELETE FROM trie_cache WHERE substr(hash, 1, 64) IN (
			SELECT trie_key FROM totals WHERE tries > ? OR bytes > ?)`, cachedTries, maxBytes)
	return err
}
