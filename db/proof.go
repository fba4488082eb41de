package db

// The stored progress of proofs, in the tables proofs and proof_classes: how a prover saves and
// resumes it, and how it is merged and verified.

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/prove"
)

// Prover returns a prover that commits each finished class to the store, and searches only those
// that the store lacks. A read-only store answers what it holds in full, and otherwise fails with
// [ErrReadOnly].
//
// Progress belongs to the dictionary's words and not to a version. Any version with the same words
// and digraphs shares it, and deleting a version does not delete it.
func (g *Game) Prover(question prove.Question) (*prove.Prover, error) {
	prover, err := prove.New(g.solver, question)
	if err != nil {
		return nil, err
	}
	journal.Attach(prover, proofJournal{g})
	return prover, nil
}

// A proofJournal is the [journal.Journal] of a game. The rules' text names any digraphs, so lists
// that differ only in those never share progress.
type proofJournal struct{ game *Game }

func (j proofJournal) row(proof journal.Proof) proofRow {
	return proofRow{
		Hash: j.game.dictionary.Hash, Rules: j.game.rulesText,
		Rows: proof.Rows, Cols: proof.Cols, Goal: proof.Goal,
		Cut: proof.Cut, Classes: proof.Classes,
		Threshold: proof.Threshold, Witness: proof.Witness,
	}
}

func (j proofJournal) Load(
	ctx context.Context, proof journal.Proof,
) iter.Seq2[journal.Class, error] {
	return func(yield func(journal.Class, error) bool) {
		query := where(`
			SELECT class, boards FROM proof_classes WHERE proof_id = (
				SELECT id FROM proofs
				WHERE (`+proofQuestionColumns+`, threshold) = (?, ?, ?, ?, ?, ?, ?, ?))`,
			append(j.row(proof).question(), proof.Threshold)...)
		var row classRow
		for err := range j.game.store.scan(ctx, query, &row.Class, &row.Boards) {
			if err != nil {
				yield(journal.Class{}, err)
				return
			}
			boards, err := row.parseBoards()
			if err != nil {
				err = fmt.Errorf("%w: %w", prove.ErrBadJournal, err)
			}
			if !yield(journal.Class{Index: row.Class, Boards: boards}, err) {
				return
			}
		}
	}
}

func (j proofJournal) Save(
	ctx context.Context, proof journal.Proof, finished []journal.Class,
) error {
	var rows []classRow
	for _, class := range finished {
		row, err := newClassRow(class.Index, class.Boards)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	_, err := j.game.store.saveClasses(ctx, j.row(proof), rows)
	return err
}

// Resume prefers a complete proof, and then the highest threshold, which leaves the least to
// search. A complete proof serves even if its threshold was given, as any of its boards is a
// witness.
func (j proofJournal) Resume(ctx context.Context, proof journal.Proof) (journal.Proof, error) {
	var earlier struct {
		Threshold int
		Witness   string
	}
	err := j.game.store.file.Get(ctx, &earlier, `
		WITH earlier AS (
			SELECT id, threshold, witness,
				class_count = (SELECT count(*) FROM proof_classes WHERE proof_id = p.id) AS complete
			FROM proofs p WHERE (`+proofQuestionColumns+`) = (?, ?, ?, ?, ?, ?, ?))
		SELECT threshold, board AS witness FROM (
			SELECT *, coalesce(witness, (
				SELECT boards ->> 0 FROM proof_classes
				WHERE complete AND proof_id = earlier.id AND boards != '[]')) AS board
			FROM earlier)
		WHERE board IS NOT NULL ORDER BY complete DESC, threshold DESC LIMIT 1`,
		j.row(proof).question()...)
	if errors.Is(err, sql.ErrNoRows) {
		// A search must follow. If it could not be saved, the caller need not look for a threshold.
		return proof, j.game.store.Writable()
	}
	if err != nil {
		return proof, err
	}
	proof.Threshold, proof.Witness = earlier.Threshold, earlier.Witness
	return proof, nil
}

// Others takes a board that is turned on its side to be of the same size, as a user would.
func (j proofJournal) Others(ctx context.Context, proof journal.Proof) ([]journal.Other, error) {
	var stored []struct {
		proofRow
		Searched int
	}
	err := j.game.store.file.Select(ctx, &stored, `
		SELECT `+proofQuestionColumns+`, threshold,
			(SELECT count(*) FROM proof_classes WHERE proof_id = p.id) AS searched
		FROM proofs p WHERE (board_rows, board_cols) IN (VALUES (?1, ?2), (?2, ?1)) AND searched > 0
		ORDER BY searched DESC, id`, proof.Rows, proof.Cols)
	var others []journal.Other
	for _, other := range stored {
		if differences := other.differencesFrom(j.row(proof)); len(differences) > 0 {
			others = append(others, journal.Other{
				Searched: other.Searched, Classes: other.Classes, Differences: differences,
			})
		}
	}
	slices.SortStableFunc(others, func(a, b journal.Other) int {
		return len(a.Differences) - len(b.Differences)
	})
	return others, err
}

// A proofRow is a row of proofs.
type proofRow struct {
	ID        int64
	Hash      string `db:"dictionary_hash"`
	Rules     string
	Rows      int `db:"board_rows"`
	Cols      int `db:"board_cols"`
	Goal, Cut string
	Classes   int `db:"class_count"`
	Threshold int
	Witness   string // "" if there is none
}

// proofQuestionColumns are all of a proof's key but its threshold.
const proofQuestionColumns = `
	dictionary_hash, rules, board_rows, board_cols, goal, cut, class_count`

// question returns the values of proofQuestionColumns.
func (p proofRow) question() []any {
	return []any{p.Hash, p.Rules, p.Rows, p.Cols, p.Goal, p.Cut, p.Classes}
}

// differencesFrom says why a proof's classes do not count towards the wanted one, if they do not.
func (p proofRow) differencesFrom(wanted proofRow) (differences []string) {
	add := func(format, stored, wanted string) {
		if stored != wanted {
			differences = append(differences, fmt.Sprintf(format, stored, wanted))
		}
	}
	size := func(p proofRow) string { return fmt.Sprintf("%dx%d", p.Rows, p.Cols) }
	add("the size %s, not %s", size(p), size(wanted))
	add("other words (hash %.12s, not %.12s)", p.Hash, wanted.Hash)
	add("the rules %s, not %s", p.Rules, wanted.Rules)
	add("the goal %s, not %s", p.Goal, wanted.Goal)
	// The classes follow from all of the above, and from nothing else but the program.
	if len(differences) == 0 && (p.Cut != wanted.Cut || p.Classes != wanted.Classes) {
		differences = append(differences, "classes that another release has cut differently")
	}
	threshold := strconv.Itoa(wanted.Threshold)
	if wanted.Threshold == journal.NoThreshold {
		threshold = "that of the best board"
	}
	add("the threshold %s, not %s", strconv.Itoa(p.Threshold), threshold)
	return differences
}

func allProofs(ctx context.Context, q sqlite.Reader) (proofs []proofRow, err error) {
	err = q.Select(ctx, &proofs, `
		SELECT id, `+proofQuestionColumns+`, threshold, coalesce(witness, '') AS witness
		FROM proofs ORDER BY id`)
	return proofs, err
}

// A classRow is a row of proof_classes.
type classRow struct {
	Class int
	// Boards is a JSON array. It is sorted, so every search of the class gives the same text.
	Boards string
}

func newClassRow(index int, boards []string) (classRow, error) {
	texts := append([]string{}, boards...) // No boards must give [], not null.
	slices.Sort(texts)
	array, err := json.Marshal(texts)
	return classRow{Class: index, Boards: string(array)}, err
}

func (c classRow) parseBoards() (boards []string, err error) {
	if err := json.Unmarshal([]byte(c.Boards), &boards); err != nil {
		return nil, fmt.Errorf("class %d has no list of boards: %w", c.Class, err)
	}
	return boards, nil
}

// eachClassPage passes a proof's classes to use, some thousands at a time. No query is open during
// the call, so use may take its time, or write.
func eachClassPage(
	ctx context.Context, q sqlite.Reader, proofID int64, use func([]classRow) error,
) error {
	const pageSize = 5000
	for from := 0; ; {
		var page []classRow
		err := q.Select(ctx, &page, `
			SELECT class, boards FROM proof_classes WHERE proof_id = ? AND class >= ?
			ORDER BY class LIMIT ?`, proofID, from, pageSize)
		if err != nil || len(page) == 0 {
			return err
		}
		if err := use(page); err != nil {
			return err
		}
		from = page[len(page)-1].Class + 1
	}
}

// saveClasses stores a proof, whatever its ID, and some of its classes. It returns how many of
// those were new.
func (s *Store) saveClasses(
	ctx context.Context, proof proofRow, classes []classRow,
) (added int, err error) {
	err = s.file.Write(ctx, func(tx *sqlite.Tx) error {
		key := append(proof.question(), proof.Threshold)
		_, err := tx.Exec(ctx, `
			INSERT INTO proofs (`+proofQuestionColumns+`, threshold, witness)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET witness = excluded.witness
			WHERE witness IS NULL AND excluded.witness IS NOT NULL`,
			append(slices.Clip(key), orNull(proof.Witness))...)
		if err != nil {
			return err
		}
		err = tx.Get(ctx, &proof.ID, `SELECT id FROM proofs
			WHERE (`+proofQuestionColumns+`, threshold) = (?, ?, ?, ?, ?, ?, ?, ?)`, key...)
		if err != nil {
			return err
		}
		for _, class := range classes {
			isNew, err := insertClass(ctx, tx, proof.ID, class)
			if err != nil {
				return err
			}
			if isNew {
				added++
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return added, nil
}

// insertClass fails if the class is there with other boards. A class has one right answer, and
// keeping the wrong one of two would spoil the proof.
func insertClass(
	ctx context.Context, tx *sqlite.Tx, proofID int64, class classRow,
) (isNew bool, err error) {
	var stored sql.NullString
	err = tx.GetPrepared(ctx,
		`SELECT (SELECT boards FROM proof_classes WHERE proof_id = ? AND class = ?)`,
		[]any{proofID, class.Class}, &stored)
	switch {
	case err != nil:
		return false, err
	case !stored.Valid:
		_, err = tx.ExecPrepared(ctx,
			`INSERT INTO proof_classes (proof_id, class, boards) VALUES (?, ?, ?)`,
			proofID, class.Class, class.Boards)
		return true, err
	case stored.String != class.Boards:
		return false, fmt.Errorf("%w: two searches of class %d of proof %d found different boards",
			prove.ErrBadJournal, class.Class, proofID)
	}
	return false, nil
}

// mergeProofs copies the finished classes that the target lacks. A proof names its words by their
// hash, so it does not matter what either file calls the version.
func (m *merger) mergeProofs(ctx context.Context) error {
	proofs, err := allProofs(ctx, m.source.file)
	if err != nil {
		return err
	}
	for _, proof := range proofs {
		err := eachClassPage(ctx, m.source.file, proof.ID, func(page []classRow) error {
			added, err := m.target.saveClasses(ctx, proof, page)
			m.ProofClasses += added
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// checkProofs checks that each stored board belongs to its proof. That no board is missing could be
// shown only by searching again.
func (v *verifier) checkProofs(ctx context.Context) error {
	proofs, err := allProofs(ctx, v.store.file)
	if err != nil {
		return err
	}
	for _, proof := range proofs {
		v.Proofs++
		err := v.checkProof(ctx, proof)
		if fault, isFault := errors.AsType[proofFault](err); isFault {
			err = v.report(fmt.Sprint("proof ", proof.ID), fault.Error())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A proofFault is what is wrong with a proof, as against a failure to check it.
type proofFault struct{ error }

// checkProof stops at the first fault.
func (v *verifier) checkProof(ctx context.Context, proof proofRow) error {
	question := prove.Question{Rows: proof.Rows, Cols: proof.Cols}
	rules, rulesErr := solver.ParseRules(proof.Rules)
	if err := cmp.Or(rulesErr, question.Goal.UnmarshalText([]byte(proof.Goal))); err != nil {
		return proofFault{err}
	}
	scorer, err := v.solverOfHash(ctx, proof.Hash, rules)
	if err != nil {
		return err
	}
	checkBoard := func(text string, least int) error {
		board, err := solver.ParseBoard(text)
		if err != nil {
			return proofFault{fmt.Errorf("%q is not a board: %w", text, err)}
		}
		if board.Rows() != proof.Rows || board.Cols() != proof.Cols {
			return proofFault{fmt.Errorf("%q is not %dx%d", board, proof.Rows, proof.Cols)}
		}
		if scorer == nil {
			return nil
		}
		result, err := scorer.Score(ctx, board)
		if err == nil && question.Value(result) < least {
			return proofFault{fmt.Errorf("%s does not reach %d", board, least)}
		}
		return err
	}
	if proof.Witness != "" {
		// A witness may fall short by 1, as journal.Proof explains.
		if err := checkBoard(proof.Witness, proof.Threshold-1); err != nil {
			return err
		}
	}
	return eachClassPage(ctx, v.store.file, proof.ID, func(page []classRow) error {
		for _, class := range page {
			if class.Class >= proof.Classes {
				return proofFault{fmt.Errorf("there is no class %d", class.Class)}
			}
			boards, err := class.parseBoards()
			if err != nil {
				return proofFault{err}
			}
			for _, board := range boards {
				if err := checkBoard(board, proof.Threshold); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// solverOfHash returns a solver for the words with a hash, or nil if no sound version has them.
func (v *verifier) solverOfHash(
	ctx context.Context, hash string, rules solver.Rules,
) (*solver.Solver, error) {
	all, err := allDictionaries(ctx, v.store.file)
	if err != nil {
		return nil, err
	}
	for _, name := range importer.BuiltinNames() {
		all = append(all, builtin(all, name))
	}
	i := slices.IndexFunc(all, func(d Dictionary) bool { return d.Hash == hash })
	if i < 0 {
		return nil, nil
	}
	words, err := v.store.checkedWords(ctx, all[i])
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrNoDictionary) {
		return nil, nil // The check of the versions reports it, or it has just been deleted.
	}
	if err != nil {
		return nil, err
	}
	trie, err := solver.NewTrie(words, rules.Digraphs)
	if err != nil {
		return nil, err
	}
	return solver.New(trie, rules)
}
