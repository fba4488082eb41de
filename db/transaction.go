package db

import (
	"context"
	"time"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"
)

// writerPatience is how long a writer waits for other processes.
const writerPatience = time.Minute

// A transaction is the store's one writing connection, holding the file's write lock. It is not a
// sql.Tx, which would end itself when its context does: Ctrl-C should keep the boards solved so far.
type transaction struct{ *sqlx.Conn }

// write runs change in a transaction, and commits it unless it fails.
func (s *Store) write(ctx context.Context, change func(transaction) error) error {
	return s.writeWithin(ctx, writerPatience, change)
}

func (s *Store) writeWithin(ctx context.Context, patience time.Duration, change func(transaction) error) error {
	tx, err := s.begin(ctx, patience)
	if err != nil {
		return err
	}
	defer tx.end()
	if err := change(tx); err != nil {
		return err
	}
	return tx.commit()
}

// begin polls for the lock every few milliseconds. SQLite's own handler backs off to a tenth of a
// second, and so starves behind a writer that commits and begins again at once; nor is it called
// when two processes switch a new file to the write-ahead log together.
func (s *Store) begin(ctx context.Context, patience time.Duration) (transaction, error) {
	if err := s.Writable(); err != nil {
		return transaction{}, err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		conn, err := s.writer.Connx(ctx)
		if err == nil {
			tx := transaction{conn}
			if err = tx.run("PRAGMA journal_mode = wal; BEGIN IMMEDIATE"); err == nil {
				return tx, nil
			}
			tx.end()
		}
		if sqliteCode(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return transaction{}, err
		}
	}
}

func (tx transaction) commit() error { return tx.run("COMMIT") }

// end undoes whatever was not committed, and frees the connection.
func (tx transaction) end() {
	_ = tx.run("ROLLBACK") // fails if there is nothing to undo
	_ = tx.Close()
}

func (tx transaction) run(statement string) error {
	_, err := tx.ExecContext(context.Background(), statement)
	return err
}

// orNull returns a statement's argument, with NULL for the zero value.
func orNull[T string | int64](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
