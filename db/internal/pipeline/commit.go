package pipeline

import (
	"cmp"
	"context"
	"time"
)

// A transaction ends at either bound. Longer ones are a little quicker, but hold more memory and
// keep results and other writers waiting.
const (
	commitBytes = 16 << 20
	commitAfter = 250 * time.Millisecond
)

// checkpointBytes is the size from which a commit is worth a checkpoint of its own.
const checkpointBytes = 1 << 20

// A committer is the last stage: it writes results in input order and hands them over.
//
// It fills one transaction while the one before goes to the disk. Waiting for each would take a
// fifth of its time, and it is the slowest stage.
type committer[B any] struct {
	*pipeline[B]
	open      held[B]          // written, but not yet committed
	committed held[B]          // not yet handed over
	due       <-chan time.Time // when to commit; nil while nothing is held
}

// held is the results of one transaction.
type held[B any] struct {
	results []*result[B]
	bytes   int
	synced  <-chan error // tells when they are on disk; nil if nothing was committed
}

func (c *committer[B]) run(ctx context.Context) error {
	err := c.takeAll(ctx)
	// After a write has failed, the commit before it still has to be handed over.
	handOverErr := c.handOver(c.committed)
	return cmp.Or(err, handOverErr)
}

func (c *committer[B]) takeAll(ctx context.Context) error {
	if c.Writer != nil {
		c.Writer.Prepare(ctx)
		defer c.Writer.Rollback()
	}
	for {
		if len(c.inOrder) == 0 { // the source has paused or ended
			if err := c.flush(ctx); err != nil {
				return err
			}
		}
		j, more := <-c.inOrder
		if !more {
			return c.stop(ctx, c.sourceErr)
		}
		if err := c.take(ctx, j); err != nil {
			return err
		}
		if j.buffer != nil {
			c.spareBuffers.Put(j.buffer)
		}
	}
}

func (c *committer[B]) take(ctx context.Context, j *job[B]) error {
	for {
		select {
		case r := <-j.results:
			last := r.last // Once it is accepted, r may be in use again.
			if err := c.accept(ctx, r); err != nil || last {
				return err
			}
		case <-c.due:
			if err := c.commit(ctx); err != nil {
				return err
			}
		case <-ctx.Done():
			return c.stop(ctx, ctx.Err())
		}
	}
}

func (c *committer[B]) accept(ctx context.Context, r *result[B]) error {
	if ctx.Err() != nil {
		return c.stop(ctx, ctx.Err())
	}
	if c.Writer != nil {
		if err := c.Writer.Write(ctx, &r.batch); err != nil {
			return err
		}
		if c.due == nil {
			c.due = time.After(commitAfter)
		}
	}
	c.open.results = append(c.open.results, r)
	c.open.bytes += r.bytes
	switch {
	case r.fault != nil && c.OnFault == nil:
		return c.stop(ctx, r.fault)
	case c.Writer == nil:
		return c.flush(ctx)
	case c.open.bytes >= commitBytes:
		return c.commit(ctx)
	}
	return nil
}

// stop saves what has been solved, and returns why the stream ended.
func (c *committer[B]) stop(ctx context.Context, cause error) error {
	return cmp.Or(c.flush(ctx), cause)
}

// flush hands over all that is held, which takes one commit for each of the two stages.
func (c *committer[B]) flush(ctx context.Context) error {
	if err := c.commit(ctx); err != nil {
		return err
	}
	return c.commit(ctx)
}

// commit ends the open transaction, if any, and hands over the results of the one before. Doing
// that between transactions keeps a slow reader from holding the write lock.
func (c *committer[B]) commit(ctx context.Context) error {
	if c.Writer != nil {
		wrote, err := c.Writer.Commit()
		if err != nil {
			return err
		}
		if wrote {
			c.open.synced = c.startSync(ctx, c.open.bytes >= checkpointBytes)
		}
	}
	earlier, latest := c.committed, c.open
	c.open, c.committed, c.due = held[B]{}, held[B]{}, nil
	if err := c.handOver(earlier); err != nil {
		return err
	}
	c.committed = latest
	if c.Writer != nil && len(latest.results) > 0 {
		c.due = time.After(commitAfter)
	}
	return nil
}

// startSync makes the commits so far durable, in the background. It may then copy the log into the
// file. Left to SQLite, that holds up the writer, which still does it whenever the log grows long.
func (c *committer[B]) startSync(ctx context.Context, checkpoint bool) <-chan error {
	synced := make(chan error, 1)
	c.running.Go(func() {
		synced <- c.Writer.Sync()
		if checkpoint {
			c.Writer.Checkpoint(ctx)
		}
	})
	return synced
}

// handOver emits results once they are on disk.
func (c *committer[B]) handOver(h held[B]) error {
	if h.synced != nil {
		if err := <-h.synced; err != nil {
			return err
		}
	}
	for _, r := range h.results {
		if err := c.Emit(&r.batch); err != nil {
			return err
		}
		if r.fault != nil && c.OnFault != nil {
			c.OnFault(r.fault)
		}
		c.spareResults.Put(r)
	}
	return nil
}
