package sqlite

// A query holds a connection and a snapshot of the file for as long as it runs. If a caller's loop
// set its pace, a stalled loop would keep the log from ever being emptied, and loops that use the
// database would deadlock once they held every connection.
//
// So a stream's query runs on a goroutine of its own, and hands its rows over in blocks. While the
// loop keeps up, or holds up nobody, that is all. Otherwise the query writes the rest of its rows
// to a temporary file and ends, and the loop reads on from there.
//
// Within the blocks, a number is a varint, and a text is its length and then its bytes.

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"time"
)

// Stream is [DB.Scan] for a loop that may take any time and may use the database. Its rows are
// those of one moment. Each target is an *int64, an *int or a *string, and no column may be NULL.
func (db *DB) Stream(
	ctx context.Context, query string, args []any, targets ...any,
) iter.Seq[error] {
	return func(yield func(error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		p := &pipe{ctx: ctx, db: db, blocks: make(chan string)}
		defer p.close(cancel)
		go p.produce(query, args, targets)
		for {
			block, err := p.next()
			for err == nil && len(block) > 0 {
				block = decodeRow(block, targets)
				if !yield(nil) {
					return
				}
				err = ctx.Err()
			}
			if err == io.EOF {
				return
			}
			if err != nil {
				yield(err)
				return
			}
		}
	}
}

// blockSize returns how many bytes of rows to send at once, given how many the consumer has taken.
// Blocks start small, as every waiting consumer holds one. With larger ones the producer and the
// consumer wait for each other less often, which takes 30% off the time of a long listing.
func blockSize(taken int) int { return min(max(8<<10, taken/32), 64<<10) }

// A pipe carries the encoded rows of one stream.
type pipe struct {
	ctx    context.Context
	db     *DB
	blocks chan string // closed when the query has ended

	// The query's goroutine has these until it closes blocks.
	logAtStart int64
	spooled    []spooledBlock
	err        error
}

// produce runs the query. It uses the targets only for their types.
func (p *pipe) produce(query string, args, targets []any) {
	defer close(p.blocks)
	p.logAtStart = p.db.logSize()
	columns := make([]any, len(targets))
	for i, target := range targets {
		columns[i] = new(int64)
		if _, isText := target.(*string); isText {
			columns[i] = new(string)
		}
	}
	var encoded []byte
	var sendErr error
	taken := 0
	queryErr := p.db.ScanWhile(p.ctx, query, args, columns, func() bool {
		encoded = appendRow(encoded, columns)
		if len(encoded) >= blockSize(taken) {
			sendErr = p.send(encoded)
			if len(p.spooled) == 0 {
				taken += len(encoded)
			}
			encoded = encoded[:0]
		}
		return sendErr == nil
	})
	p.err = cmp.Or(sendErr, queryErr)
	if len(encoded) == 0 || errors.Is(p.err, ErrChanged) {
		return
	}
	// The connection is free by now, so the last rows can wait for the loop.
	if len(p.spooled) > 0 {
		p.err = cmp.Or(p.spool(encoded), p.err)
		return
	}
	select {
	case p.blocks <- string(encoded):
	case <-p.ctx.Done():
		p.err = p.ctx.Err()
	}
}

// send hands rows to the loop or, from the first time that waiting would hold others up, spools
// them.
func (p *pipe) send(rows []byte) error {
	const firstWait, longestWait = 2 * time.Millisecond, 50 * time.Millisecond
	if p.db.changedUnder(p.db.readers) {
		return p.db.Named(ErrChanged)
	}
	block := string(rows)
	for wait := firstWait; len(p.spooled) == 0; wait = min(2*wait, longestWait) {
		select {
		case p.blocks <- block:
			return nil
		case <-p.ctx.Done():
			return p.ctx.Err()
		case <-time.After(wait):
		}
		if p.holdsOthersUp() {
			break
		}
	}
	return p.spool(rows)
}

func (p *pipe) holdsOthersUp() bool {
	const logGrowth = 16 << 20
	return p.db.waitingForSlots.Load() > 0 || p.db.logSize() > p.logAtStart+logGrowth
}

func (p *pipe) spool(rows []byte) error {
	block, err := p.db.spool.put(rows)
	if err == nil {
		p.spooled = append(p.spooled, block)
	}
	return err
}

// next returns the blocks that were handed over, then those that were spooled, and then how the
// query ended, which is io.EOF if all went well.
func (p *pipe) next() (string, error) {
	if block, running := <-p.blocks; running {
		return block, nil
	}
	if len(p.spooled) == 0 {
		return "", cmp.Or(p.err, io.EOF)
	}
	first := p.spooled[0]
	p.spooled = p.spooled[1:]
	block, err := p.db.spool.take(first)
	return string(block), err
}

// close stops the query, waits for it, and frees what the loop has not read.
func (p *pipe) close(cancel context.CancelFunc) {
	cancel()
	for running := true; running; {
		_, running = <-p.blocks
	}
	for _, block := range p.spooled {
		p.db.spool.free(block)
	}
}

func appendRow(encoded []byte, columns []any) []byte {
	for _, column := range columns {
		switch value := column.(type) {
		case *int64:
			encoded = binary.AppendVarint(encoded, *value)
		case *string:
			encoded = binary.AppendVarint(encoded, int64(len(*value)))
			encoded = append(encoded, *value...)
		}
	}
	return encoded
}

// decodeRow fills targets from the first row of a block, and returns the rest. Its texts are
// parts of the block, and not copies.
func decodeRow(block string, targets []any) string {
	for _, target := range targets {
		number, size := binary.Varint([]byte(block[:min(len(block), binary.MaxVarintLen64)]))
		block = block[size:]
		switch target := target.(type) {
		case *int64:
			*target = number
		case *int:
			*target = int(number)
		case *string:
			*target, block = block[:number], block[number:]
		}
	}
	return block
}
