package db

import (
	"context"
	"time"
)

// A transaction ends at either bound. Longer ones are quicker, as each rewrites much of the indexes,
// but hold more memory and keep results and other writers waiting.
const (
	commitBytes = 32 << 20
	commitAfter = 250 * time.Millisecond
)

// checkpointBytes is the size from which a commit is worth a checkpoint of its own.
const checkpointBytes = 1 << 20

// A delivery is the last stage of a stream.
type delivery struct {
	*stream
	emit     func([]Solve) error
	recorder recorder
	// checkpoints holds a request to copy the log into the file.
	checkpoints chan struct{}

	held      []*parcel // recorded, but not yet committed
	heldBytes int
	due       <-chan time.Time // when to commit; nil while nothing is held
}

func (d *delivery) run(ctx context.Context) error {
	defer d.recorder.abandon()
	for {
		if len(d.inOrder) == 0 { // the source has paused or ended
			if err := d.flush(); err != nil {
				return err
			}
		}
		j, more := <-d.inOrder
		if !more {
			return d.stop(d.sourceErr)
		}
		if err := d.take(ctx, j); err != nil {
			return err
		}
	}
}

// checkpoint copies the log into the file while the next transaction fills. Left to SQLite, that
// holds up the writer, which still does it whenever the log grows long.
func (d *delivery) checkpoint(ctx context.Context) {
	for {
		select {
		case <-d.checkpoints:
			_, _ = d.game.store.readers.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)") // the log stays valid if this fails
		case <-ctx.Done():
			return
		}
	}
}

func (d *delivery) take(ctx context.Context, j *job) error {
	for {
		if len(j.parcels) == 0 && len(d.starved) == 0 {
			d.starved <- struct{}{}
		}
		select {
		case p := <-j.parcels:
			last := p.last
			if err := d.accept(ctx, p); err != nil {
				return err
			}
			if last {
				d.spareJobs.Put(j)
				return nil
			}
		case <-d.due:
			if err := d.flush(); err != nil {
				return err
			}
		case <-ctx.Done():
			return d.stop(ctx.Err())
		}
	}
}

func (d *delivery) accept(ctx context.Context, p *parcel) error {
	if ctx.Err() != nil {
		return d.stop(ctx.Err())
	}
	if d.options.Record {
		if err := d.recorder.insert(ctx, &p.batch); err != nil {
			return err
		}
		if d.due == nil {
			d.due = time.After(commitAfter)
		}
	} else {
		solvedAt := now()
		for i := range p.solves {
			p.solves[i].SolvedAt = solvedAt
		}
	}
	d.held, d.heldBytes = append(d.held, p), d.heldBytes+p.bytes
	switch {
	case p.fault != nil && d.options.OnFault == nil:
		return d.stop(p.fault)
	case !d.options.Record || d.heldBytes >= commitBytes:
		return d.flush()
	}
	return nil
}

// stop saves what has been solved, and returns why the stream ended.
func (d *delivery) stop(cause error) error {
	if err := d.flush(); err != nil {
		return err
	}
	return cause
}

// flush emits after the commit, so a slow reader never holds the write lock.
func (d *delivery) flush() error {
	if err := d.recorder.commit(); err != nil {
		return err
	}
	if d.options.Record && d.heldBytes >= checkpointBytes && len(d.checkpoints) == 0 {
		d.checkpoints <- struct{}{}
	}
	for _, p := range d.held {
		if len(p.solves) > 0 && d.emit != nil {
			if err := d.emit(p.solves); err != nil {
				return err
			}
		}
		if p.fault != nil && d.options.OnFault != nil {
			d.options.OnFault(p.fault)
		}
		clear(p.solves)
		d.spareParcels.Put(p)
	}
	clear(d.held)
	d.held, d.heldBytes, d.due = d.held[:0], 0, nil
	return nil
}
