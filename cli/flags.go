package cli

// The flags that several commands share, so that one idea has one name everywhere.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

type dictFlag struct {
	Dict string `placeholder:"DICT" predictor:"dict" help:"A version (v1), a name, english or english-common. Default: the newest version, or english."`
}

type jobsFlag struct {
	Jobs jobCount `placeholder:"N" help:"How many cores to use. Default: all."`
}

type encodingFlag struct {
	Encoding importer.Encoding `placeholder:"NAME" help:"The text's encoding, such as latin1, if it is not UTF-8 and has no byte-order mark."`
}

type layoutFlags struct {
	Layout importer.Layout `placeholder:"LAYOUT" help:"The word list's layout: plain, definitions, frequency, words, csv, tsv, json or hunspell. Default: detect it."`
	Column string          `placeholder:"NAME|N" help:"The list's column or JSON key that holds the words."`
}

func (f layoutFlags) listOptions(spelling importer.Spelling, encoding importer.Encoding) importer.ListOptions {
	return importer.ListOptions{Spelling: spelling, Encoding: encoding, Layout: f.Layout, Column: f.Column}
}

// dictArgument takes a dictionary as an argument or, as in the other commands, as a flag.
type dictArgument struct {
	Version string `arg:"" optional:"" name:"dict" help:"The same as --dict."`
	dictFlag
}

func (d dictArgument) resolve(ctx context.Context, a *app) (*db.Store, db.Dictionary, error) {
	if d.Version != "" && d.Dict != "" {
		return nil, db.Dictionary{}, usagef("name the dictionary once, as an argument or with --dict")
	}
	return a.dictionary(ctx, d.Version+d.Dict)
}

type sizeFlag struct {
	Size importer.Size `placeholder:"RxC" help:"The shape of boards that state none. Default: square."`
}

type tagFlag struct {
	Tag userText `placeholder:"TEXT" help:"A label to record with each solve."`
}

// checkRecorded refuses a tag that would be thrown away.
func (f tagFlag) checkRecorded(record bool) error {
	if f.Tag != "" && !record {
		return usagef("--tag labels recorded solves: add --record")
	}
	return nil
}

// userText is a flag's text that will be stored.
type userText string

func (t userText) Validate() error {
	if !utf8.ValidString(string(t)) {
		return errors.New("the text is not UTF-8")
	}
	return nil
}

// A duration is a flag such as 500ms or 2m.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return errors.New("give a time with its unit, such as 500ms, 20s or 2m")
	}
	*d = duration(parsed)
	return nil
}

// limit returns a context that ends with [solver.ErrTimeout], unless the duration is 0.
func (d duration) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if d == 0 {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, time.Duration(d), fmt.Errorf("%w after %v", solver.ErrTimeout, time.Duration(d)))
}

func withTimeoutHint(err error) error {
	if errors.Is(err, solver.ErrTimeout) {
		return fmt.Errorf("%w: allow more with --timeout", err)
	}
	return err
}

type spellingFlags struct {
	Lang        string `placeholder:"CODE" group:"Spelling" help:"The language, for its capitals: tr makes i into İ."`
	FoldAccents bool   `group:"Spelling" help:"Make tué and tue one word."`
	KeepLetters string `placeholder:"LETTERS" group:"Spelling" help:"Letters that --fold-accents leaves alone, such as Ñ."`
}

func (f spellingFlags) spelling() importer.Spelling {
	return importer.Spelling{Language: f.Lang, FoldAccents: f.FoldAccents, KeepLetters: f.KeepLetters}
}

type rulesFlags struct {
	Rules     string            `placeholder:"RULES" predictor:"rules" group:"Rules" help:"contest, boggle, big, superbig, wordhunt, algospot or wordsearch. Default: $$BOGGLEDB_RULES, or contest."`
	MinLength *int              `placeholder:"N" group:"Rules" help:"The shortest word, in letters."`
	Points    pointsFlag        `placeholder:"3:1,5:2" group:"Rules" help:"Points by length; each value holds from its length up."`
	Moves     *int              `placeholder:"4|8" group:"Rules" help:"8, or 4 to forbid diagonals."`
	Reuse     *bool             `negatable:"" group:"Rules" help:"Let a path come back to a cell."`
	Q         *solver.QSpelling `placeholder:"q|qu|either" group:"Rules" help:"What a bare Q spells."`
}

// pointsFlag keeps kong from splitting the table at its commas.
type pointsFlag struct{ solver.Points }

// rules applies the overrides to the named rules or, if none are named, to the given ones.
func (f rulesFlags) rules(rules solver.Rules) (_ solver.Rules, err error) {
	if named := cmp.Or(f.Rules, os.Getenv("BOGGLEDB_RULES")); named != "" {
		if rules, err = solver.ParseRules(named); err != nil {
			if f.Rules == "" {
				return rules, usagef("BOGGLEDB_RULES: %w", err)
			}
			return rules, usagef("--rules: %w", err)
		}
	}
	override(&rules.MinLength, f.MinLength)
	override(&rules.Moves, f.Moves)
	override(&rules.Reuse, f.Reuse)
	override(&rules.Q, f.Q)
	if f.Points.Points != nil {
		rules.Points = f.Points.Points
	}
	if err := rules.Validate(); err != nil {
		return rules, usagef("--%w", err)
	}
	return rules, nil
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}

// The numbers that flags take. Each checks its range as it is read, so the error names the flag.
type (
	amount   int // 0 or more
	positive int // 1 or more
	jobCount int // 0 is every core
)

func (n *amount) UnmarshalText(text []byte) error   { return parseNumber(n, text, 0, math.MaxInt) }
func (n *positive) UnmarshalText(text []byte) error { return parseNumber(n, text, 1, math.MaxInt) }
func (n *jobCount) UnmarshalText(text []byte) error { return parseNumber(n, text, 0, 1024) }

func parseNumber[T ~int](into *T, text []byte, least, most int) error {
	n, err := strconv.Atoi(string(text))
	switch {
	case err == nil && least <= n && n <= most:
		*into = T(n)
		return nil
	case most == math.MaxInt:
		return fmt.Errorf("%q is not a whole number of %d or more", text, least)
	}
	return fmt.Errorf("%q is not a whole number from %d to %d", text, least, most)
}

// firstOf applies a --limit, of which 0 is all.
func firstOf[T any](records []T, limit amount) []T {
	if limit == 0 {
		return records
	}
	return records[:min(int(limit), len(records))]
}
