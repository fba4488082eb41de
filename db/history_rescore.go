package db

// An original and its rescores are a family. Every rescore points to the original, never to another
// rescore. If the original is deleted, one of the rescores stands in for it.
//
// The newest of a family is its current solve. That goes by time, as a merge can give an old solve a
// high ID. Within one second, a rescore is newer than the original, and then the higher ID is.

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// inFamily is true where the solve m is of the family of the solve s.
const inFamily = `(m.id = coalesce(s.rescored_from, s.id)
	OR m.rescored_from = coalesce(s.rescored_from, s.id))`

// currentSolve follows a FROM, and gives the current solve of the family of the solve s.
const currentSolve = "solves m WHERE " + inFamily +
	" ORDER BY +m.solved_at DESC, m.rescored_from IS NULL, m.id DESC LIMIT 1"

// isNewestOf is true for a solve unless a newer one of its family passes a condition.
func isNewestOf(chosen condition) condition {
	passes := " AND EXISTS (SELECT 1 FROM solves s WHERE s.id = later.id AND " + chosen.sql + ")"
	// Most files have no rescore, which is found out once, and most solves have none, which takes one
	// seek of a small index. The last test is for a stand-in, which may be newer than those that point to it.
	return where(`(NOT EXISTS (SELECT 1 FROM solves WHERE rescored_from IS NOT NULL) OR NOT EXISTS (
		SELECT 1 FROM main.solves later INDEXED BY solves_by_original
		WHERE later.rescored_from = coalesce(s.rescored_from, s.id)
		AND (later.solved_at, 1, later.id) > (s.solved_at, s.rescored_from IS NOT NULL, s.id)`+passes+`)
	AND (s.rescored_from IS NULL OR NOT EXISTS (
		SELECT 1 FROM solves later
		WHERE later.id = s.rescored_from AND later.solved_at > s.solved_at`+passes+`)))`,
		slices.Concat(chosen.args, chosen.args)...)
}

// A familyKey names a family in every file that has some of it. It is the origin of the first
// original, with enough of its contents to tell apart the solves of format 1, which have no writer.
type familyKey struct {
	origin
	solvedAt, fingerprint int64
}

// These give the familyKey of the original or stand-in o: the columns, and the joins that they need.
const (
	familyKeyColumns = `coalesce(gone.writer, run.writer, 0),
		coalesce(gone.origin_id, o.id - coalesce(run.shift, 0)),
		coalesce(gone.solved_at, o.solved_at), coalesce(gone.fingerprint, o.fingerprint)`
	familyKeyJoins = ` LEFT JOIN deleted_originals gone ON gone.stand_in = o.id
		LEFT JOIN solve_origins run
			ON run.first_id = (SELECT max(first_id) FROM solve_origins WHERE first_id <= o.id) `
)

// Rescore solves the chosen boards again with another dictionary, each under its own rules and with
// its own tag, and records solves that point to the originals. A board whose current solve has that
// version already is passed over, so a run that was interrupted can simply be repeated. Going back
// to an earlier version records a solve too, which is then the current one.
//
// It hands the new solves to emit once they are committed; the slice is valid only during the call,
// and emit may be nil.
func (s *Store) Rescore(
	ctx context.Context, filter Filter, to string, emit func([]Solve) error,
) error {
	all, err := allDictionaries(ctx, s.file)
	if err != nil {
		return err
	}
	target, err := findDictionary(ctx, s.file, to)
	if err != nil {
		return err
	}
	ids, err := s.awaitingRescore(ctx, filter, target)
	if err != nil || len(ids) == 0 {
		return err
	}
	trie, err := s.trie(ctx, target)
	if err != nil {
		return err
	}
	if emit == nil {
		emit = func([]Solve) error { return nil }
	}
	r := rescoring{replayer: s.newReplayer(target, trie), emit: emit}
	r.spellings = map[string]importer.Spelling{}
	for _, d := range all {
		r.spellings[d.Label] = d.Options.Spelling
	}
	for chunk := range slices.Chunk(ids, 8192) {
		for row, err := range s.rowsByID(ctx, chunk, false) {
			if err == nil {
				err = r.add(ctx, row)
			}
			if err != nil {
				return err
			}
		}
		if err := r.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

// awaitingRescore returns the originals of the chosen solves, less those whose current solve
// has the target.
func (s *Store) awaitingRescore(
	ctx context.Context, filter Filter, target Dictionary,
) (ids []int64, err error) {
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return nil, err
	}
	err = s.file.Select(ctx, &ids, `
		SELECT coalesce(s.rescored_from, s.id) FROM solves s
		WHERE `+chosen.sql+` AND (SELECT dictionary_id FROM `+currentSolve+`) != ?`,
		append(chosen.args, target.id)...)
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// rescoreBytes is how much a transaction holds.
const rescoreBytes = 16 << 20

// A rescoring holds new solves until there are enough for a transaction.
type rescoring struct {
	*replayer
	spellings map[string]importer.Spelling // by label
	emit      func([]Solve) error
	batches   []batch
	bytes     int
}

func (r *rescoring) add(ctx context.Context, row *solveRow) error {
	original, err := row.solve()
	if err != nil {
		return err
	}
	game, err := r.game(original.Rules)
	if err != nil {
		return err
	}
	board, err := r.respell(original.Board, r.spellings[original.Dictionary])
	if err != nil {
		return err
	}
	result, err := game.solver.Solve(ctx, board)
	if err != nil {
		return err
	}
	last := len(r.batches) - 1
	if last < 0 || r.batches[last].game != game || r.batches[last].tag != original.Tag {
		r.batches = append(r.batches, batch{game: game, tag: original.Tag})
	}
	b := &r.batches[len(r.batches)-1]
	r.bytes -= b.bytes
	solve := b.add(board, &result)
	solve.RescoredFrom = original.ID
	b.addRow(solve)
	r.bytes += b.bytes
	if r.bytes >= rescoreBytes {
		return r.flush(ctx)
	}
	return nil
}

func (r *rescoring) flush(ctx context.Context) error {
	if len(r.batches) == 0 {
		return nil
	}
	err := r.store.file.Write(ctx, func(tx *sqlite.Tx) error {
		latest, err := r.checkFamilies(ctx, tx)
		if err != nil {
			return err
		}
		writer := r.store.newRecorder(tx)
		// A solve from a machine whose clock is ahead must not stay the newer one.
		writer.notBefore = latest
		for i := range r.batches {
			if err := writer.insert(ctx, &r.batches[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, b := range r.batches {
		if err := r.emit(b.solves); err != nil {
			return err
		}
	}
	r.batches, r.bytes = nil, 0
	return nil
}

// checkFamilies fails with [ErrConflict] if another writer has deleted one of the originals, or
// rescored it to the same version. It returns the time of the latest solve in their families.
func (r *rescoring) checkFamilies(ctx context.Context, tx *sqlite.Tx) (time.Time, error) {
	var originals []int64
	for _, b := range r.batches {
		for i := range b.solves {
			originals = append(originals, b.solves[i].RescoredFrom)
		}
	}
	var awaiting, latest int64
	err := tx.GetPrepared(ctx, `
		SELECT count(*), coalesce(max(newest.solved_at), 0) FROM `+solvesByID+`
		CROSS JOIN solves newest ON newest.id = (SELECT id FROM `+currentSolve+`)
		WHERE +s.rescored_from IS NULL AND newest.dictionary_id != ?`,
		[]any{idArray(originals), r.dictionary.id}, &awaiting, &latest)
	if err == nil && awaiting != int64(len(originals)) {
		err = r.store.file.Named(ErrConflict)
	}
	return time.Unix(latest, 0).UTC(), err
}

// A replayer plays stored boards again with one word list, each under its own rules.
type replayer struct {
	store      *Store
	dictionary Dictionary
	trie       *solver.Trie

	mu    sync.Mutex
	games map[string]*Game // by the rules' text
}

func (s *Store) newReplayer(d Dictionary, trie *solver.Trie) *replayer {
	return &replayer{store: s, dictionary: d, trie: trie, games: map[string]*Game{}}
}

func (s *Store) replayerOf(d Dictionary, words []string) (*replayer, error) {
	trie, err := solver.NewTrie(words, d.Options.Spelling.Digraphs)
	return s.newReplayer(d, trie), err
}

func (r *replayer) game(rulesText string) (*Game, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if g := r.games[rulesText]; g != nil {
		return g, nil
	}
	rules, err := storedRules(rulesText)
	if err != nil {
		return nil, err
	}
	// The solve's dictionary may have been in another language than this one. The rules stand, but
	// what counts as a letter is up to the words.
	rules.Literal, rules.Digraphs = true, ""
	r.games[rulesText], err = r.store.newGame(r.dictionary, r.trie, rules)
	return r.games[rulesText], err
}

// respell returns a board that was spelled one way as this dictionary spells it.
func (r *replayer) respell(board solver.Board, was importer.Spelling) (solver.Board, error) {
	if spelling := r.dictionary.Options.Spelling; spelling != was {
		return spelling.Board(board)
	}
	return board, nil
}
