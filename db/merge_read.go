package db

// Reading the source of a merge.

import (
	"context"
	"fmt"
	"slices"
)

// solveTables are the tables whose rows belong to a solve, and are merged with it. Each has
// solve_id as its first column, and no other column that holds an ID.
var solveTables = []string{"word_points", "open_rounds", "round_players", "round_words"}

// A solveIdentity is equal for two solves only if they are copies of one.
type solveIdentity struct {
	origin
	solvedAt                int64
	board, tag, rules, hash string // hash is the dictionary's
}

// A sourceSolve is a row of the source's solves.
type sourceSolve struct {
	solveIdentity
	sourceID, dictionaryID, rescoredFrom         int64
	score, wordCount, longestLength, fingerprint int64
	longest, words                               string
	rescore                                      *sourceRescore // nil for an original that stands in for no other
}

// A sourceRescore is what the source knows of a rescore's place in its family.
type sourceRescore struct {
	family familyKey
	// ordinal is 1 for the family's first solve with this dictionary, 2 for a return to it, and so on.
	ordinal int64
	// replacedAt is the time of the last solve before it that has another dictionary, or 0.
	replacedAt int64
}

// A sourcePage is consecutive solves of the source.
type sourcePage struct {
	solves []sourceSolve
	// belongings has their rows in each of solveTables.
	belongings [][][]any
	err        error
}

// A sourceReader reads the source's solves a page at a time.
type sourceReader struct {
	*merger
	origins originRuns
	rules   map[int64]string // labels, by ID
	after   int64            // the last ID that has been read
}

// readAhead sends the pages in order, and closes the channel after the last or after a failure.
func (m *merger) readAhead(ctx context.Context, pages chan<- sourcePage) {
	defer close(pages)
	r := sourceReader{merger: m, rules: map[int64]string{}}
	err := r.readKeys(ctx)
	for {
		page := sourcePage{err: err}
		if err == nil {
			page = r.nextPage(ctx)
		}
		if page.err == nil && len(page.solves) == 0 {
			return
		}
		select {
		case pages <- page:
		case <-ctx.Done():
			return
		}
		if page.err != nil {
			return
		}
	}
}

// readKeys reads what the rows of solves refer to.
func (r *sourceReader) readKeys(ctx context.Context) error {
	var id int64
	var label string
	for err := range r.source.scan(ctx, where(`SELECT id, label FROM rule_sets`), &id, &label) {
		if err != nil {
			return err
		}
		r.rules[id] = label
	}
	return r.origins.readNew(ctx, r.source.file)
}

func (r *sourceReader) nextPage(ctx context.Context) (page sourcePage) {
	page.solves, page.err = r.nextSolves(ctx)
	if page.err != nil || len(page.solves) == 0 {
		return page
	}
	span := idSpan{page.solves[0].sourceID, page.solves[len(page.solves)-1].sourceID}
	r.after = span.last
	if err := r.describeRescores(ctx, page.solves, span); err != nil {
		return sourcePage{err: err}
	}
	for _, table := range solveTables {
		rows, err := r.rowsOf(ctx, table, span)
		if err != nil {
			return sourcePage{err: err}
		}
		page.belongings = append(page.belongings, rows)
	}
	return page
}

func (r *sourceReader) nextSolves(ctx context.Context) ([]sourceSolve, error) {
	const pageBytes, rowBytes = 2 << 20, 256
	const query = `
		SELECT id, solved_at, dictionary_id, rule_set_id, score, word_count, longest_length,
			coalesce(longest_word, ''), coalesce(tag, ''), coalesce(rescored_from, 0), fingerprint,
			board, words
		FROM solves WHERE id > ? AND id <= ? ORDER BY id`
	var solves []sourceSolve
	var s sourceSolve
	var ruleSetID int64
	targets := []any{
		&s.sourceID, &s.solvedAt, &s.dictionaryID, &ruleSetID, &s.score, &s.wordCount, &s.longestLength,
		&s.longest, &s.tag, &s.rescoredFrom, &s.fingerprint, &s.board, &s.words,
	}
	bytes := 0
	err := r.source.file.ScanWhile(ctx, query, []any{r.after, r.lastID}, targets, func() bool {
		s.origin = r.origins.originOf(s.sourceID)
		s.rules, s.hash = r.rules[ruleSetID], r.versions[s.dictionaryID].Hash
		solves = append(solves, s)
		bytes += rowBytes + len(s.board) + len(s.words) + len(s.tag)
		return bytes < pageBytes && s.rules != "" && s.hash != ""
	})
	if err == nil && len(solves) > 0 && (s.rules == "" || s.hash == "") {
		err = fmt.Errorf("solve %d has no rules or no dictionary: %w", s.sourceID, ErrDamaged)
		return nil, r.source.file.Named(err)
	}
	return solves, err
}

// describeRescores fills in the rescore of those of a span's solves that are one.
func (r *sourceReader) describeRescores(
	ctx context.Context, solves []sourceSolve, span idSpan,
) error {
	query := where(`
		SELECT s.id, `+familyKeyColumns+`,
			(SELECT count(*) FROM solves m
				WHERE `+inFamily+` AND +m.dictionary_id = s.dictionary_id AND +m.id <= s.id),
			(SELECT coalesce(max(+m.solved_at), 0) FROM solves m
				WHERE `+inFamily+` AND m.dictionary_id != s.dictionary_id AND +m.solved_at < s.solved_at)
		FROM solves s CROSS JOIN solves o ON o.id = coalesce(s.rescored_from, s.id)`+familyKeyJoins+`
		WHERE s.id BETWEEN ? AND ?
		AND (+s.rescored_from IS NOT NULL OR +s.id IN (SELECT stand_in FROM deleted_originals))`,
		span.first, span.last)
	rescores := map[int64]*sourceRescore{}
	var id int64
	var row sourceRescore
	key := &row.family
	for err := range r.source.scan(ctx, query, &id, &key.writer, &key.id, &key.solvedAt,
		&key.fingerprint, &row.ordinal, &row.replacedAt) {
		if err != nil {
			return err
		}
		rescores[id] = new(row)
	}
	for i := range solves {
		solves[i].rescore = rescores[solves[i].sourceID]
	}
	return nil
}

// rowsOf returns the rows that belong to a span of solves, with all their columns.
func (r *sourceReader) rowsOf(ctx context.Context, table string, span idSpan) ([][]any, error) {
	var columns int
	err := r.source.file.Get(ctx, &columns, `SELECT count(*) FROM pragma_table_info(?)`, table)
	if err != nil {
		return nil, err
	}
	row, targets := make([]any, columns), make([]any, columns)
	for i := range row {
		targets[i] = &row[i]
	}
	var rows [][]any
	query := where("SELECT * FROM "+table+" WHERE solve_id BETWEEN ? AND ?", span.first, span.last)
	if table == "round_players" || table == "round_words" {
		// An open round may have gained players in both files, so it has a step of its own.
		query.sql += " AND solve_id NOT IN (SELECT solve_id FROM open_rounds)"
	}
	for err := range r.source.scan(ctx, query, targets...) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, slices.Clone(row))
	}
	return rows, nil
}
