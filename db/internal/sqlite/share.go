package sqlite

// Concurrent calls share a commit (group commit), as waiting for the disk is most of a call's time.
//
// The calls take turns. Each runs its change on its own goroutine, inside a savepoint, and then
// passes the open transaction to the next in the queue. The one that finds the queue empty commits
// for them all. Nothing waits for a group to fill, so a lone caller has a plain transaction.

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"modernc.org/sqlite"
)

// longestGroup bounds how long a transaction goes on taking calls, as those in it are waiting.
const longestGroup = 250 * time.Millisecond

// errUndone tells a call that its change was lost with the transaction, through no fault of its own.
var errUndone = errors.New("the shared transaction was undone")

// A group is an open transaction, and the calls whose changes it holds.
type group struct {
	tx      *Tx
	began   time.Time
	members []chan error // each receives how the transaction ended
	failed  bool         // it cannot be committed
}

// Share runs change in a transaction that other calls may share, and returns once that is durable.
// If it fails or panics, nothing of change is stored, and no other call is harmed.
//
// Change runs a second time, in a transaction of its own, only if SQLite undoes the whole shared one:
// when the commit fails, or a later change has a write interrupted or asks for a rollback.
func (db *DB) Share(ctx context.Context, change func(*Tx) error) error {
	result := make(chan error, 1)
	if err := db.joinGroup(ctx, change, result); err != nil {
		return err
	}
	if err := <-result; !errors.Is(err, errUndone) {
		return err
	}
	return db.Write(ctx, change)
}

// joinGroup waits for its turn, and runs change. Unless it fails, result receives the outcome.
func (db *DB) joinGroup(ctx context.Context, change func(*Tx) error, result chan error) error {
	// The wait for a turn counts as a wait for the lock, or each in the queue would wait its own minute.
	deadline := time.Now().Add(Patience)
	g, err := db.queue.await(ctx, Patience)
	if errors.Is(err, ErrBusy) {
		return db.Named(err)
	}
	if err != nil {
		return err
	}
	defer func() { db.endTurn(g) }()
	if err := ctx.Err(); err != nil {
		return err
	}
	if g == nil {
		tx, err := db.begin(ctx, time.Until(deadline), true)
		if err != nil {
			return err
		}
		g = &group{tx: tx, began: time.Now()}
	}
	if err := g.run(change); err != nil {
		return err
	}
	g.members = append(g.members, result)
	return nil
}

// endTurn passes the group on if a call is waiting, and otherwise ends it. The group may be nil.
func (db *DB) endTurn(g *group) {
	if g != nil && !g.failed && time.Since(g.began) < longestGroup && db.queue.pass(g) {
		return
	}
	defer db.queue.pass(nil)
	if g != nil {
		g.end()
	}
}

// run applies a change whole, or not at all.
func (g *group) run(change func(*Tx) error) error {
	// The first change needs no savepoint, which copies every page that is written.
	first := len(g.members) == 0
	if !first {
		if err := g.exec("SAVEPOINT shared"); err != nil {
			g.failed = true
			return err
		}
	}
	kept := false
	defer func() {
		if !kept {
			g.tx.Memo = nil
			g.failed = first || g.tx.rolledBack.Load() ||
				g.exec("ROLLBACK TO shared") != nil || g.exec("RELEASE shared") != nil
		}
	}()
	if err := change(g.tx); err != nil {
		return err
	}
	if err := g.tx.checkCommittable(); err != nil {
		return err
	}
	if !first {
		if err := g.exec("RELEASE shared"); err != nil {
			return err
		}
	}
	kept = true
	return nil
}

func (g *group) exec(statement string) error {
	_, err := g.tx.ExecPrepared(context.Background(), statement)
	return err
}

// end commits the transaction if it can, and tells its members.
func (g *group) end() {
	err := errUndone
	defer func() {
		g.tx.End()
		for _, member := range g.members {
			member <- err
		}
	}()
	if g.failed {
		return
	}
	// Where several fail together, each finds out alone whether it was at fault.
	if commitErr := g.tx.Commit(); commitErr == nil || len(g.members) == 1 {
		err = commitErr
	}
}

// checkCommittable finds now what would otherwise make the whole group's commit fail.
func (tx *Tx) checkCommittable() error {
	if tx.rolledBack.Load() {
		return tx.db.Named(errors.New("a statement ended the transaction early"))
	}
	return withDriver(tx.conn, func(c sqlite.DBStatus) error {
		broken, _, err := c.Status(sqlite.DBStatusDeferredFKs, false)
		if err == nil && broken > 0 {
			return tx.db.Named(errDeferredKey)
		}
		return err
	})
}

var errDeferredKey = errors.New("FOREIGN KEY constraint failed")

// A turnQueue lets one call at a time have the shared transaction, in order of arrival.
type turnQueue struct {
	mu      sync.Mutex
	taken   bool // some call has the turn
	waiting []chan *group
}

// await returns once the caller has the turn, with the open group if there is one.
func (q *turnQueue) await(ctx context.Context, patience time.Duration) (_ *group, err error) {
	q.mu.Lock()
	if !q.taken {
		q.taken = true
		q.mu.Unlock()
		return nil, nil
	}
	turn := make(chan *group, 1)
	q.waiting = append(q.waiting, turn)
	q.mu.Unlock()

	select {
	case g := <-turn:
		return g, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(patience):
		err = ErrBusy
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, turn)
	if i < 0 { // The turn has come meanwhile, and the group must not be left open.
		return <-turn, nil
	}
	q.waiting = slices.Delete(q.waiting, i, i+1)
	return nil, err
}

// pass gives the turn and a group to the next call, and reports whether there was one. If there was
// none, the caller keeps the turn only if it has a group to end.
func (q *turnQueue) pass(g *group) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.taken = g != nil
		return false
	}
	q.waiting[0] <- g
	q.waiting = q.waiting[1:]
	return true
}

// Sharing returns how many calls of [DB.Share] have the turn or wait for it.
func (db *DB) Sharing() int {
	db.queue.mu.Lock()
	defer db.queue.mu.Unlock()
	if !db.queue.taken {
		return 0
	}
	return 1 + len(db.queue.waiting)
}
