package db

// A cached trie is a header and then its binary form, cut into rows of trie_cache. The first row's
// key is the hash of its words, and the next have the keys HASH/000001, HASH/000002 and so on.
//
// The header is that hash and then the list's digraphs. It shows up a trie that stands under the
// wrong key, or is of the same words split into other letters; such a trie is replaced. The trie's
// own checksum shows up a row that is damaged or missing.

import (
	"bufio"
	"context"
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

// Trie returns a dictionary ready to search. The first call builds it and, if the file can be
// written just then, keeps it there for the next.
func (s *Store) Trie(ctx context.Context, ref string) (*solver.Trie, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	return s.trie(ctx, d)
}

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

func trieHeader(d Dictionary) string { return d.Hash + string(d.Options.Spelling.Digraphs) }

// rowsOfTrie chooses the rows of trie_cache that hold the trie with the hash ?1.
const rowsOfTrie = `hash BETWEEN ?1 AND ?1 || '/999999'`

// cachedTrie fails unless the cache has a sound trie. One goroutine reads its rows while another
// decodes them.
func (s *Store) cachedTrie(ctx context.Context, d Dictionary) (*solver.Trie, error) {
	hash, header := d.Hash, trieHeader(d)
	var size int64
	const sizeQuery = `SELECT coalesce(sum(length(trie)), 0) FROM trie_cache WHERE ` + rowsOfTrie
	if err := s.file.Get(ctx, &size, sizeQuery, hash); err != nil {
		return nil, err
	}
	pipeOut, pipeIn := io.Pipe()
	var reading sync.WaitGroup
	reading.Go(func() { pipeIn.CloseWithError(s.copyTrieRows(ctx, hash, pipeIn)) })
	defer reading.Wait()
	defer pipeOut.Close()

	rows := bufio.NewReaderSize(pipeOut, trieRowBytes)
	stored := make([]byte, len(header))
	if _, err := io.ReadFull(rows, stored); err != nil || string(stored) != header {
		return nil, errors.New("the cache has no trie of this list")
	}
	return solver.ReadTrie(rows, size-int64(len(header)))
}

func (s *Store) copyTrieRows(ctx context.Context, hash string, to io.Writer) error {
	query := where(`SELECT trie FROM trie_cache WHERE `+rowsOfTrie+` ORDER BY hash`, hash)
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
		if err := dropCachedTrie(ctx, tx, d.Hash); err != nil {
			return err
		}
		rows := bufio.NewWriterSize(&trieRowWriter{ctx: ctx, tx: tx, hash: d.Hash}, trieRowBytes)
		_, _ = rows.WriteString(trieHeader(d)) // The buffer keeps its first error for Flush.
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
	hash string
	rows int // how many it has stored
}

func (w *trieRowWriter) Write(row []byte) (int, error) {
	key := w.hash
	if w.rows > 0 {
		key = fmt.Sprintf("%s/%06d", w.hash, w.rows)
	}
	_, err := w.tx.Exec(w.ctx, `INSERT INTO trie_cache (hash, trie) VALUES (?, ?)`, key, row)
	if err != nil {
		return 0, err
	}
	w.rows++
	return len(row), nil
}

func dropCachedTrie(ctx context.Context, tx *sqlite.Tx, hash string) error {
	_, err := tx.Exec(ctx, `DELETE FROM trie_cache WHERE `+rowsOfTrie, hash)
	return err
}

// trimTrieCache drops the oldest tries until the rest fit the bounds. A hash is 64 digits.
func trimTrieCache(ctx context.Context, tx *sqlite.Tx, maxBytes int) error {
	_, err := tx.Exec(ctx, `
		WITH tries AS (
			SELECT substr(hash, 1, 64) AS words_hash, max(id) AS id, sum(length(trie)) AS bytes
			FROM trie_cache GROUP BY words_hash),
		totals AS (
			SELECT words_hash, count(*) OVER newest AS tries,
				sum(bytes) OVER newest - max(bytes) OVER newest AS bytes
			FROM tries WINDOW newest AS (ORDER BY id DESC))
		DELETE FROM trie_cache WHERE substr(hash, 1, 64) IN (
			SELECT words_hash FROM totals WHERE tries > ? OR bytes > ?)`, cachedTries, maxBytes)
	return err
}
