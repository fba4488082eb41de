package db

// A filter, and the SQL that finds its solves quickly.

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
	// ExactRules matches Rules only as they were recorded. Otherwise "boggle" also chooses what a
	// language makes of it, such as "boggle,q=q" in French.
	ExactRules bool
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

// Both indexes of solves begin with a block of IDs. New solves then touch only the newest block's
// pages, where they would dirty one page each of a whole index: into five million solves, that took
// 4.6 times as long as into none. In return, a look-up has to seek once in each block. A block of
// 4,096 stays in the processor's cache, and an insert takes a quarter less time than with 32,768.
const (
	blockBits  = "12" // as in the migration: SQLite uses an index only for the very same expression
	everyBlock = `WITH RECURSIVE blocks (n) AS (
		SELECT min(id) >> ` + blockBits + ` FROM solves UNION ALL
		SELECT n + 1 FROM blocks WHERE n < (SELECT max(id) FROM solves) >> ` + blockBits + `)
		SELECT n FROM blocks`
)

// hasBlocks is false for an older file that is read as it is, whose indexes have no blocks.
func (s *Store) hasBlocks() bool { return s.file.Format() >= 3 }

// inEachBlock is always true. It lets a condition on the next column of an index seek in it.
func (s *Store) inEachBlock() condition {
	if !s.hasBlocks() {
		return allOf()
	}
	return where("s.id >> " + blockBits + " IN (" + everyBlock + ")")
}

// idBounds has each end in a query of its own, which SQLite answers without a scan.
const idBounds = `SELECT coalesce((SELECT min(id) FROM solves), 0) AS first,
	coalesce((SELECT max(id) FROM solves), 0) AS last`

// condition returns a filter as SQL.
func (s *Store) condition(ctx context.Context, f Filter) (condition, error) {
	p := planner{store: s}
	return p.condition(ctx, f)
}

// A planner turns a filter into SQL, and chooses where an index is worth using. SQLite cannot, as it
// does not know how many solves pass a test.
type planner struct {
	store    *Store
	byScore  bool // the query will follow the index of scores, and so needs no help with them
	narrowed bool // the condition has a short list of IDs to start from
}

// fromIndex finds the solves that pass a test from an index alone.
func fromIndex(index string, test condition) condition {
	return where("s.id IN (SELECT id FROM main.solves s INDEXED BY "+index+" WHERE "+test.sql+")",
		test.args...)
}

// isRare tries a test on solves from all over the history. Listing the IDs that pass pays only if
// they are few: for a word as common as TEA, it took 2.9 s to find the best 20 of a million.
func (p *planner) isRare(ctx context.Context, test condition) (rare bool, err error) {
	err = p.store.file.Get(ctx, &rare, `
		WITH RECURSIVE steps (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM steps WHERE n < 63)
		SELECT count(*) < 4 FROM (`+idBounds+`) CROSS JOIN steps CROSS JOIN solves s
			ON s.id = (SELECT min(id) FROM solves WHERE id >= first + (last - first) * n / 63)
		WHERE `+test.sql, test.args...)
	return rare, err
}

func (p *planner) condition(ctx context.Context, f Filter) (condition, error) {
	if err := f.Validate(); err != nil {
		return condition{}, err
	}
	p.narrowed = f.ID != 0 || f.Board != ""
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
	add(!f.Since.IsZero(), "s.solved_at >= ?", f.Since.Unix())
	add(!f.Until.IsZero(), "s.solved_at <= ?", f.Until.Unix())
	if f.Current {
		all = append(all, isNewestOf(allOf()))
	}
	if f.MinScore != nil || f.MaxScore != nil {
		inRange, err := p.scoreCondition(ctx, f)
		if err != nil {
			return condition{}, err
		}
		all = append(all, inRange)
	}
	if f.Rules != "" && f.ExactRules {
		rules, _ := solver.ParseRules(f.Rules) // Validate has read them.
		all = append(all,
			where("s.rule_set_id = (SELECT id FROM rule_sets WHERE label = ?)", rules.String()))
	} else if f.Rules != "" {
		byRules, err := p.store.rulesCondition(ctx, f.Rules)
		if err != nil {
			return condition{}, err
		}
		all = append(all, byRules)
	}
	if f.Dictionary != "" || f.Board != "" || f.Word != "" {
		byDictionary, err := p.dictionaryCondition(ctx, f)
		if err != nil {
			return condition{}, err
		}
		all = append(all, byDictionary)
	}
	return allOf(all...), nil
}

// scoreRange is true for the values of a column that lie within the filter's bounds on the score.
func (f Filter) scoreRange(column string) condition {
	var bounds []condition
	if f.MinScore != nil {
		bounds = append(bounds, where(column+" >= ?", *f.MinScore))
	}
	if f.MaxScore != nil {
		bounds = append(bounds, where(column+" <= ?", *f.MaxScore))
	}
	return allOf(bounds...)
}

func (p *planner) scoreCondition(ctx context.Context, f Filter) (condition, error) {
	inRange := f.scoreRange("s.score")
	if p.byScore {
		return inRange, nil
	}
	if rare, err := p.isRare(ctx, inRange); err != nil || !rare {
		return f.scoreRange("+s.score"), err // + keeps an older file's index out of it
	}
	p.narrowed = true
	return fromIndex("solves_by_score", allOf(p.store.inEachBlock(), inRange)), nil
}

// dictionaryCondition covers the fields whose meaning depends on a solve's dictionary.
func (p *planner) dictionaryCondition(ctx context.Context, f Filter) (condition, error) {
	all, err := allDictionaries(ctx, p.store.file)
	if err != nil {
		return condition{}, err
	}
	// The default spelling is always tried, so that a bad word or board is an error in an empty file
	// too.
	bySpelling := map[importer.Spelling][]int64{{}: nil}
	if f.Dictionary != "" {
		if _, err := findDictionary(ctx, p.store.file, f.Dictionary); err != nil {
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
		board, word, err := f.spelled(spelling)
		if err != nil {
			faults[spelling] = err
		}
		if err != nil || len(ids) == 0 {
			continue
		}
		choice := where("s.dictionary_id IN (" + joinIDs(ids) + ")")
		if f.Board != "" {
			choice = allOf(choice, p.store.isBoard(board, f.Symmetric))
		}
		if f.Word != "" {
			found, err := p.hasWord(ctx, word)
			if err != nil {
				return condition{}, err
			}
			choice = allOf(choice, found)
		}
		choices = append(choices, choice)
	}
	if len(faults) == len(bySpelling) {
		return condition{}, faults[importer.Spelling{}]
	}
	return anyOf(choices...), nil
}

// spelled returns the filter's board and word, as far as it has them, under one spelling.
func (f Filter) spelled(spelling importer.Spelling) (board solver.Board, word string, err error) {
	if f.Board != "" {
		board, err = importer.ParseBoard(f.Board, importer.BoardOptions{Spelling: spelling})
		if err != nil {
			return board, "", fmt.Errorf("%w: %w", ErrNotABoard, err)
		}
	}
	if f.Word != "" {
		word, err = spellWord(spelling, f.Word)
	}
	return board, word, err
}

// hasWord searches the words of only those solves whose fingerprints allow the word.
func (p *planner) hasWord(ctx context.Context, word string) (condition, error) {
	possible := mayHoldAny([]string{word})
	rare, err := p.isRare(ctx, possible)
	if rare {
		possible, p.narrowed = fromIndex("solves_by_fingerprint", possible), true
	}
	// SQLite's instr stops to compare at each copy of the first byte, and a quarter of the array is
	// quotes. So the search first skips to the word's letters, which takes a fifth off a scan.
	found := where(`instr(substr(CAST(s.words AS BLOB), instr(CAST(s.words AS BLOB), ?) - 1), ?)`,
		[]byte(word+`"`), []byte(`"`+word+`"`))
	return allOf(possible, found), err
}

// isBoard matches a bare Q with the tile QU too, under rules that play it so.
func (s *Store) isBoard(board solver.Board, symmetric bool) condition {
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
	prints := in("s.fingerprint", []int64{fingerprint.OfBoard(board), fingerprint.OfBoard(withQU)})
	return allOf(
		fromIndex("solves_by_fingerprint", allOf(s.inEachBlock(), prints)),
		anyOf(in("s.board", forms(board)),
			allOf(in("s.board", forms(withQU)),
				where("s.rule_set_id IN (SELECT id FROM rule_sets WHERE q = 'qu')"))))
}

// mayHoldAny is true for the fingerprints that allow one of the words.
func mayHoldAny(words []string) condition {
	var tests []condition
	for _, word := range words {
		bits := fingerprint.OfWord(word)
		tests = append(tests, where("fingerprint & ? = ?", bits, bits))
	}
	return anyOf(tests...)
}
