package sqlite

// With secure_delete, SQLite overwrites a row as it deletes it. Two kinds of copy remain, which this
// file erases. The log has the pages as they were. And when SQLite moves a row to another page, the
// old bytes may stay in the first page's unallocated space: 1% of the text did, in a test of 600
// rounds. The layouts are those of https://sqlite.org/fileformat.html.

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
)

// EraseMovedRows zeroes the unallocated space of the pages that are in the log, which is to say
// those that were just written, and of every page of some tables and their indexes.
func (db *DB) EraseMovedRows(ctx context.Context, tables ...string) error {
	// A page's first byte tells its kind only while page numbers are small and there is no pointer map.
	var file struct {
		PageSize int64
		Known    bool
	}
	err := db.Get(ctx, &file, `SELECT page_size AS pagesize, page_count < 1 << 25 AND NOT auto_vacuum AS known
		FROM pragma_page_size, pragma_page_count, pragma_auto_vacuum`)
	if err != nil || db.inMemory || !file.Known {
		return err
	}
	pages, err := db.pagesInLog(file.PageSize)
	if err != nil {
		return err
	}
	for _, table := range tables {
		var more []int64
		err := db.Select(ctx, &more, `
			SELECT pageno FROM main.sqlite_schema s CROSS JOIN dbstat ON dbstat.name = s.name
			WHERE s.tbl_name = ? AND s.rootpage AND pagetype != 'overflow'`, table)
		if err != nil {
			return err
		}
		pages = append(pages, more...)
	}
	slices.Sort(pages)
	const pagesPerTransaction = 2048 // so that other writers are not kept waiting
	for chunk := range slices.Chunk(slices.Compact(pages), pagesPerTransaction) {
		if err := db.Write(ctx, func(tx *Tx) error { return tx.zeroUnallocated(ctx, chunk) }); err != nil {
			return err
		}
	}
	return nil
}

// pagesInLog returns the page number of each frame of the log.
func (db *DB) pagesInLog(pageSize int64) (pages []int64, _ error) {
	const logHeader, frameHeader = 32, 24
	log, err := os.Open(db.file + "-wal") // SQLite takes no lock on it, so closing it drops none.
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer log.Close()
	number := make([]byte, 4)
	for at := int64(logHeader); ; at += frameHeader + pageSize {
		if _, err := log.ReadAt(number, at); err == io.EOF {
			return pages, nil
		} else if err != nil {
			return nil, err
		}
		pages = append(pages, int64(binary.BigEndian.Uint32(number)))
	}
}

func (tx *Tx) zeroUnallocated(ctx context.Context, pages []int64) error {
	ctx = context.WithoutCancel(ctx) // Watching it would cost each statement.
	for _, number := range pages {
		var page []byte
		const read = `SELECT (SELECT data FROM sqlite_dbpage WHERE pgno = ?)`
		if err := tx.GetPrepared(ctx, read, []any{number}, &page); err != nil {
			return err
		}
		space := unallocated(page)
		if !slices.ContainsFunc(space, func(b byte) bool { return b != 0 }) {
			continue
		}
		clear(space)
		const write = `UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`
		if _, err := tx.ExecPrepared(ctx, write, page, number); err != nil {
			return err
		}
	}
	return nil
}

// unallocated returns the bytes of a b-tree page between its cell pointers and its cells, and none
// of any other page.
func unallocated(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	var header int
	switch {
	case len(page) == 0: // The log may name a page that the file no longer has.
		return nil
	case page[0] == leafIndex || page[0] == leafTable:
		header = 8
	case page[0] == interiorIndex || page[0] == interiorTable:
		header = 12
	default:
		return nil
	}
	start := header + 2*int(binary.BigEndian.Uint16(page[3:]))
	end := int(binary.BigEndian.Uint16(page[5:]))
	if start >= end || end > len(page) {
		return nil
	}
	return page[start:end]
}

// EraseLog empties the log, which still has what the last transactions deleted.
func (db *DB) EraseLog(ctx context.Context) error {
	if err := db.lock(ctx, Patience, func(*writer) error { return nil }); err != nil {
		return err
	}
	defer db.writer.release()
	return db.emptyLog(ctx)
}
