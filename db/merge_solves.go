package db

// Adding the solves of a merge to its target.

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// mergeFor is how long a transaction goes on merging. Longer ones are quicker, as each rewrites
// much of the indexes, but keep other writers waiting.
const mergeFor = 500 * time.Millisecond

// mergeSolves copies the solves that the target lacks. One goroutine reads while this one writes.
func (m *merger) mergeSolves(ctx context.Context) error {
	total, err := m.source.Count(ctx, Filter{})
	if err != nil {
		return err
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pages := make(chan sourcePage, 1)
	reading.Go(func() { m.readAhead(ctx, pages) })

	var known mergeKnowledge
	for first := range pages {
		if len(known.ids) > 0 {
			m.target.file.YieldToWriters(ctx)
		}
		c := solveCopier{merger: m, mergeKnowledge: &known}
		err := m.target.file.Write(ctx, func(tx *sqlite.Tx) error {
			// Watching a context costs every statement, and the transaction is short.
			return c.copyPages(context.WithoutCancel(ctx), tx, first, pages)
		})
		if err != nil {
			return err
		}
		m.Added, m.Existing = m.Added+c.added, m.Existing+c.existing
		if m.options.OnProgress != nil {
			m.options.OnProgress(int64(m.Added+m.Existing), int64(total))
		}
	}
	return ctx.Err()
}

// mergeKnowledge is what a merge of solves carries from one transaction to the next.
type mergeKnowledge struct {
	ids         idMap
	origins     originRuns // the target's
	originsUpTo int64      // the last ID that they are known to cover
	// joinedFamilies is true once an original or a stand-in has been added to a family that was here.
	joinedFamilies bool
}

// A solveCopier merges solves within one transaction.
type solveCopier struct {
	*merger
	*mergeKnowledge
	tx *sqlite.Tx

	keys            map[sourceGame]gameKeys
	lastTargetID    int64
	lastRun         originRun // of the last solve added
	latest          int64     // the time of the last solve
	hasStandIns     bool
	added, existing int
}

// A sourceGame is a dictionary of the source, by its ID there, and a set of rules.
type sourceGame struct {
	dictionaryID int64
	rules        string
}

// copyPages merges the first page, and more until the transaction has had its time.
func (c *solveCopier) copyPages(
	ctx context.Context, tx *sqlite.Tx, first sourcePage, more <-chan sourcePage,
) error {
	end := time.Now().Add(cmp.Or(c.options.transactionTime, mergeFor))
	c.tx, c.keys = tx, map[sourceGame]gameKeys{}
	err := tx.GetPrepared(ctx, `
		SELECT max(coalesce(max(seq), 0), (SELECT coalesce(max(id), 0) FROM solves)),
			coalesce((SELECT solved_at FROM solves ORDER BY id DESC LIMIT 1), 0),
			EXISTS (SELECT 1 FROM deleted_originals)
		FROM sqlite_sequence WHERE name = 'solves'`, nil, &c.lastTargetID, &c.latest, &c.hasStandIns)
	if err != nil {
		return err
	}
	for page, open := first, true; open; page, open = <-more {
		if page.err != nil {
			return page.err
		}
		if err := c.copyPage(ctx, page); err != nil || time.Now().After(end) {
			return err
		}
	}
	return nil
}

func (c *solveCopier) copyPage(ctx context.Context, page sourcePage) error {
	known, err := c.knownSolves(ctx, page.solves)
	if err != nil {
		return err
	}
	rows := rowBuffer{tx: c.tx, columns: mergedColumnCount, into: "solves (" + mergedColumns + ")"}
	for i := range page.solves {
		s := &page.solves[i]
		if id := known[s.solveIdentity]; id != 0 {
			c.keep(s, id)
		} else if err := c.copySolve(ctx, s, &rows); err != nil {
			return err
		}
	}
	if err := rows.flush(ctx); err != nil {
		return err
	}
	return c.copyBelongings(ctx, page)
}

// keep notes that the target has a solve already.
func (c *solveCopier) keep(s *sourceSolve, id int64) {
	c.ids.add(s.sourceID, id, false)
	c.existing++
}

// knownSolves returns the IDs of the target's solves that may be among the given ones.
func (c *solveCopier) knownSolves(
	ctx context.Context, solves []sourceSolve,
) (map[solveIdentity]int64, error) {
	spans := map[int64]idSpan{} // of the IDs at their origin, by writer
	for i := range solves {
		o := solves[i].origin
		span, seen := spans[o.writer]
		if !seen {
			span = idSpan{o.id, o.id}
		}
		spans[o.writer] = idSpan{min(span.first, o.id), max(span.last, o.id)}
	}
	if err := c.origins.readNew(ctx, c.tx); err != nil {
		return nil, err
	}
	c.originsUpTo = c.lastTargetID
	const query = `SELECT s.id, s.solved_at, s.board, coalesce(s.tag, ''), r.label, d.hash FROM ` +
		solvesByID + " " + joinLabels
	args := []any{idArray(c.origins.idsFrom(spans, c.originsUpTo))}
	known := map[solveIdentity]int64{}
	var id int64
	var s solveIdentity
	targets := []any{&id, &s.solvedAt, &s.board, &s.tag, &s.rules, &s.hash}
	for err := range c.tx.Scan(ctx, query, args, targets...) {
		if err != nil {
			return nil, err
		}
		s.origin = c.origins.originOf(id)
		known[s] = id
	}
	return known, nil
}

// copyBelongings copies the rows that other tables have for the solves that were added.
func (c *solveCopier) copyBelongings(ctx context.Context, page sourcePage) error {
	for i, table := range solveTables {
		rows := rowBuffer{tx: c.tx, into: table}
		for _, row := range page.belongings[i] {
			sourceID, _ := row[0].(int64)
			if id, added := c.ids.find(sourceID); added {
				row[0], rows.columns = id, len(row)
				rows.values = append(rows.values, row...)
			}
		}
		if err := rows.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

// The IDs are left to SQLite, which counts up from solveCopier.lastTargetID. Given an ID, it would
// journal the pages of each statement, and a merge would take a third longer.
const (
	mergedColumns = `solved_at, dictionary_id, rule_set_id, score, word_count, longest_length,
		longest_word, tag, rescored_from, fingerprint, board, words`
	mergedColumnCount = 12
)

// copySolve adds a solve to rows, unless it is a rescore that the target has made too.
func (c *solveCopier) copySolve(ctx context.Context, s *sourceSolve, rows *rowBuffer) error {
	keys, err := c.keysOf(ctx, sourceGame{s.dictionaryID, s.rules})
	if err != nil {
		return err
	}
	var original int64
	if s.rescore != nil {
		var same int64
		original, same, err = c.findFamily(ctx, s, keys.dictionary, rows)
		if err != nil {
			return err
		}
		if same != 0 {
			c.keep(s, same)
			return nil
		}
	}
	c.lastTargetID++
	id := c.lastTargetID
	if err := c.noteOrigin(ctx, id, s.origin); err != nil {
		return err
	}
	if err := c.noteTime(ctx, s.solvedAt); err != nil {
		return err
	}
	rows.values = append(rows.values, s.solvedAt, keys.dictionary, keys.ruleSet, s.score,
		s.wordCount, s.longestLength, orNull(s.longest), orNull(s.tag), orNull(original),
		s.fingerprint, s.board, s.words)
	c.ids.add(s.sourceID, id, true)
	c.added++
	switch {
	case s.rescore == nil:
		return c.relieveStandIn(ctx, familyKey{s.origin, s.solvedAt, s.fingerprint}, id, rows)
	case original == 0:
		return c.noteStandIn(ctx, s.rescore.family, id)
	case s.rescoredFrom == 0:
		c.joinedFamilies = true
	}
	return nil
}

// keysOf returns the target's IDs for a game of the source, and stores the rules if they are new.
func (c *solveCopier) keysOf(ctx context.Context, game sourceGame) (gameKeys, error) {
	if keys, known := c.keys[game]; known {
		return keys, nil
	}
	rules, err := storedRules(game.rules)
	if err != nil {
		return gameKeys{}, c.source.file.Named(err)
	}
	c.keys[game], err = storedKeys(ctx, c.tx, c.versions[game.dictionaryID], rules)
	return c.keys[game], err
}

// noteOrigin starts a run of origins, unless the last one covers the solve.
func (c *solveCopier) noteOrigin(ctx context.Context, id int64, o origin) error {
	run := originRun{FirstID: id, Writer: o.writer, Shift: id - o.id}
	if c.added > 0 && run.Writer == c.lastRun.Writer && run.Shift == c.lastRun.Shift {
		return nil
	}
	c.lastRun = run
	return run.insert(ctx, c.tx)
}

// timeIndex exists in a file whose IDs are not in order of time, as only a merge makes them. Other
// files are spared its space and its cost to each solve.
const timeIndex = "solves_by_time"

// noteTime creates timeIndex when a solve is older than the one before it.
func (c *solveCopier) noteTime(ctx context.Context, solvedAt int64) error {
	inOrder := solvedAt >= c.latest
	c.latest = solvedAt
	if inOrder {
		return nil
	}
	_, err := c.tx.ExecPrepared(ctx, "CREATE INDEX IF NOT EXISTS "+timeIndex+" ON solves (solved_at)")
	return err
}

// A rowBuffer inserts rows many to a statement.
type rowBuffer struct {
	tx      *sqlite.Tx
	into    string // the table, and its columns unless the rows have them all
	columns int
	values  []any // row after row
}

func (b *rowBuffer) flush(ctx context.Context) error {
	for values := b.values; len(values) > 0; {
		count := 1
		if len(values) >= rowsPerInsert*b.columns {
			count = rowsPerInsert
		}
		row := "(?" + strings.Repeat(",?", b.columns-1) + ")"
		rows := row + strings.Repeat(","+row, count-1)
		statement := "INSERT OR FAIL INTO " + b.into + " VALUES " + rows
		if _, err := b.tx.ExecPrepared(ctx, statement, values[:count*b.columns]...); err != nil {
			return err
		}
		values = values[count*b.columns:]
	}
	b.values = b.values[:0]
	return nil
}
