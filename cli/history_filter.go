package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/boggledb/boggledb/cli/internal/period"
	"github.com/boggledb/boggledb/db"
)

// filterFlags choose solves. They never read the environment, as a forgotten variable must not
// change what is deleted.
type filterFlags struct {
	Dict      string        `placeholder:"DICT" predictor:"dict" group:"Filters" help:"Solved with this version, or any version of this name."`
	Rules     string        `placeholder:"RULES" predictor:"rules" group:"Filters" help:"Solved under these rules, such as boggle,min-length=4."`
	Tag       string        `placeholder:"TEXT" group:"Filters" help:"With this tag."`
	TagPrefix string        `placeholder:"TEXT" group:"Filters" help:"With a tag that starts with this."`
	Board     string        `placeholder:"BOARD" group:"Filters" help:"Of this board."`
	Symmetric bool          `group:"Filters" help:"With --board, its rotations and mirror images too."`
	Word      string        `placeholder:"WORD" group:"Filters" help:"That found this word."`
	MinScore  *int          `placeholder:"N" group:"Filters" help:"With at least this score."`
	MaxScore  *int          `placeholder:"N" group:"Filters" help:"With at most this score."`
	Since     period.Period `placeholder:"WHEN" group:"Filters" help:"From this local date or time (2026-03-01), or age (7d, 12h)."`
	Until     period.Period `placeholder:"WHEN" group:"Filters" help:"Up to and including this date, time or age."`
	Current   bool          `group:"Filters" help:"Not superseded by a rescore."`
}

func (f *filterFlags) Validate(command *kong.Context) error {
	given := map[*kong.Flag]bool{}
	for _, step := range command.Path {
		switch flag := step.Flag; {
		case flag == nil || flag.Group == nil || flag.IsBool():
		case flag.Target.IsZero(): // An unset shell variable must not turn a filter into none.
			return fmt.Errorf("--%s is empty: give it a value or leave it out", flag.Name)
		case given[flag]: // Kong would keep only the last.
			return fmt.Errorf("--%s is given twice, but takes one value", flag.Name)
		default:
			given[flag] = true
		}
	}
	err := f.filter().Validate()
	if fault, ok := errors.AsType[*db.FilterError](err); ok {
		return &db.FilterError{
			Field: flagOfField(fault.Field), Problem: fault.Problem, Other: flagOfField(fault.Other),
		}
	}
	return err
}

// flagOfField returns --min-score for min_score, and nothing for nothing.
func flagOfField(field string) string {
	if field == "" {
		return ""
	}
	return "--" + strings.ReplaceAll(field, "_", "-")
}

func (f *filterFlags) filter() db.Filter {
	return db.Filter{
		Dictionary: f.Dict,
		Rules:      f.Rules,
		Tag:        f.Tag,
		TagPrefix:  f.TagPrefix,
		Board:      f.Board,
		Symmetric:  f.Symmetric,
		Word:       f.Word,
		MinScore:   f.MinScore,
		MaxScore:   f.MaxScore,
		Since:      f.Since.First,
		Until:      f.Until.Last,
		Current:    f.Current,
	}
}
