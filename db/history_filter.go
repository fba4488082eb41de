package db

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/boggledb/boggledb/db/internal/fingerprint"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A Filter chooses solves. A solve must pass every field that is set; the zero value chooses all.
type Filter struct {
	ID         int64  // one solve
	Dictionary string // a version, or a name for all its versions
	Rules      string // a preset and any overrides
	Tag        string
	// Board is in any form that people write. Like Word, it goes through the spelling of each
	// solve's own dictionary.
	Board     string
	Symmetric bool // with Board, its rotations and mirror images too
	Word      string
	MinScore  *int
	MaxScore  *int
	Since     time.Time // inclusive
	Until     time.Time // inclusive
	MaxID     int64     // to leave out what is recorded from now on
	TagPrefix string    // the start of the tag, in the same case
	// Current leaves out the solves that a rescore supersedes. Of an original and its rescores, only
	// the newest is current.
	Current bool
	// All lets [Store.DeleteSolves] go ahead with no field that selects. Other calls ignore it.
	All bool
}

// A FilterError says what is wrong with a [Filter]. It names the fields in lower case, as in
// min_score.
type FilterError struct {
	Field   string
	Problem string // such as "is above"
	Other   string // the field that Field conflicts with, if any
}

func (e *FilterError) Error() string {
	if e.Other == "" {
		return e.Field + ": " + e.Problem
	}
	return e.Field + " " + e.Problem + " " + e.Other
}

// Validate returns a [*FilterError] if the filter contradicts itself, or its rules cannot be read.
// Every call that takes a filter checks this. Board and Word depend on the stored spellings, so only
// such a call refuses them, with [ErrNotABoard] and [ErrNotAWord].
func (f Filter) Validate() error {
	switch {
	case f.MinScore != nil && f.MaxScore != nil && *f.MinScore > *f.MaxScore:
		return &FilterError{"min_score", "is above", "max_score"}
	case !f.Since.IsZero() && !f.Until.IsZero() && f.Since.Unix() > f.Until.Unix():
		return &FilterError{"since", "is after", "until"}
	case f.Symmetric && f.Board == "":
		return &FilterError{"symmetric", "needs", "board"}
	}
	if _, err := solver.ParseRules(f.Rules); err != nil && f.Rules != "" {
		return &FilterError{Field: "rules", Problem: err.Error()}
	}
	return nil
}

// selects reports whether the filter says which solves are meant. The other fields only qualify a
// choice, and beside an empty tag would choose nearly everything.
func (f Filter) selects() bool {
	return f.All || f.ID != 0 || f.Dictionary+f.Rules+f.Tag+f.TagPrefix+f.Board+f.Word != "" ||
		f.MinScore != nil || f.MaxScore != nil || !f.Since.IsZero() || !f.Until.IsZero()
}

// These rely on every rescore pointing to the original, and never to another rescore.
const (
	isCurrentByID = `NOT EXISTS (
		SELECT 1 FROM solves later INDEXED BY solves_by_original
		WHERE later.rescored_from = coalesce(s.rescored_from, s.id) AND later.id > s.id)`

	// A rescore that stands in for a deleted original may be newer than those that point to it.
	isCurrentByTime = `NOT EXISTS (
		SELECT 1 FROM solves later INDEXED BY solves_by_original
		WHERE later.rescored_from = coalesce(s.rescored_from, s.id)
		AND (later.solved_at, later.id) > (s.solved_at, s.id))
	AND NOT EXISTS (
		SELECT 1 FROM solves original
		WHERE original.id = s.rescored_from AND original.solved_at > s.solved_at)`
)

// isCurrent takes "newest" as a listing by time does, so that an old rescore does not become
// current by getting a high ID in a merge.
func (s *Store) isCurrent(ctx context.Context) (condition, error) {
	byID, err := s.sortsByID(ctx, ByTime)
	if byID {
		return where(isCurrentByID), err
	}
	return where(isCurrentByTime), err
}

func (s *Store) condition(ctx context.Context, f Filter) (condition, error) {
	if err := f.Validate(); err != nil {
		return condition{}, err
	}
	var all []condition
	add := func(wanted bool, sql string, arg any) {
		if wanted {
			all = append(all, where(sql, arg))
		}
	}
	add(f.ID != 0, "s.id = ?", f.ID)
	add(f.Tag != "", "s.tag = ?", f.Tag)
	add(f.TagPrefix != "", "instr(s.tag, ?) = 1", f.TagPrefix)
	add(f.MaxID != 0, "s.id <= ?", f.MaxID)
	add(f.MinScore != nil, "s.score >= ?", f.MinScore)
	add(f.MaxScore != nil, "s.score <= ?", f.MaxScore)
	add(!f.Since.IsZero(), "s.solved_at >= ?", f.Since.Unix())
	add(!f.Until.IsZero(), "s.solved_at <= ?", f.Until.Unix())
	if f.Current {
		current, err := s.isCurrent(ctx)
		if err != nil {
			return condition{}, err
		}
		all = append(all, current)
	}
	if f.Rules != "" {
		rules, err := solver.ParseRules(f.Rules)
		if err != nil {
			return condition{}, err
		}
		add(true, "s.rule_set_id = (SELECT id FROM rule_sets WHERE label = ?)", rules.String())
	}
	if f.Dictionary != "" || f.Board != "" || f.Word != "" {
		byDictionary, err := s.dictionaryCondition(ctx, f)
		if err != nil {
			return condition{}, err
		}
		all = append(all, byDictionary)
	}
	return allOf(all...), nil
}

// dictionaryCondition covers the fields whose meaning depends on a solve's dictionary.
func (s *Store) dictionaryCondition(ctx context.Context, f Filter) (condition, error) {
	all, err := allDictionaries(ctx, s.file)
	if err != nil {
		return condition{}, err
	}
	// The default spelling is always tried, so that a bad word or board is an error in an empty file
	// too.
	bySpelling := map[importer.Spelling][]int64{{}: nil}
	if f.Dictionary != "" {
		if _, err := resolve(all, f.Dictionary); err != nil {
			return condition{}, err
		}
		all = slices.DeleteFunc(all, func(d Dictionary) bool { return !d.matches(f.Dictionary) })
	}
	for _, d := range all {
		bySpelling[d.Options.Spelling] = append(bySpelling[d.Options.Spelling], d.id)
	}
	// Text such as col·legi is a word under one version's map and under no other, so it is at fault
	// only if every spelling refuses it.
	var choices []condition
	faults := map[importer.Spelling]error{}
	for spelling, ids := range bySpelling {
		spelled, err := spelledConditions(f, spelling)
		if err != nil {
			faults[spelling] = err
		} else if len(ids) > 0 {
			inDictionary := where("s.dictionary_id IN (" + joinIDs(ids) + ")")
			choices = append(choices, allOf(slices.Insert(spelled, 0, inDictionary)...))
		}
	}
	if len(faults) == len(bySpelling) {
		return condition{}, faults[importer.Spelling{}]
	}
	return anyOf(choices...), nil
}

// spelledConditions returns the conditions on the filter's board and word under one spelling.
func spelledConditions(f Filter, spelling importer.Spelling) ([]condition, error) {
	var all []condition
	if f.Board != "" {
		board, err := importer.ParseBoard(f.Board, importer.BoardOptions{Spelling: spelling})
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrNotABoard, err)
		}
		all = append(all, isBoard(board, f.Symmetric))
	}
	if f.Word != "" {
		word, err := spellWord(spelling, f.Word)
		if err != nil {
			return nil, err
		}
		narrow := mayHoldAny([]string{word})
		all = append(all, where("s.id IN ("+idsByFingerprint+narrow.sql+")", narrow.args...),
			where("instr(s.words, ?)", `"`+word+`"`))
	}
	return all, nil
}

// isBoard matches a bare Q with the tile QU too, under rules that play it so.
func isBoard(board solver.Board, symmetric bool) condition {
	withQU := solver.Rules{Q: solver.QIsQU}.Played(board)
	forms := func(b solver.Board) (texts []string) {
		images := []solver.Board{b}
		if symmetric {
			images = b.Symmetries()
		}
		for _, image := range images {
			texts = append(texts, image.String())
		}
		return texts
	}
	return allOf(
		in("s.fingerprint", []int64{fingerprint.OfBoard(board), fingerprint.OfBoard(withQU)}),
		anyOf(in("s.board", forms(board)),
			allOf(in("s.board", forms(withQU)),
				where("s.rule_set_id IN (SELECT id FROM rule_sets WHERE q = 'qu')"))))
}

// idsByFingerprint reads the index alone. A condition on fingerprint and dictionary_id completes
// it.
const idsByFingerprint = "SELECT id FROM main.solves INDEXED BY solves_by_fingerprint WHERE "

// mayHoldAny is true for the fingerprints that allow one of the words.
func mayHoldAny(words []string) condition {
	var tests []condition
	for _, word := range words {
		bits := fingerprint.OfWord(word)
		tests = append(tests, where("fingerprint & ? = ?", bits, bits))
	}
	return anyOf(tests...)
}
