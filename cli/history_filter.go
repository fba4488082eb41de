package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// filterFlags never read the environment: a forgotten variable must not change what is deleted.
type filterFlags struct {
	Dict      string `placeholder:"DICT" predictor:"dict" group:"Filters" help:"Solved with this version, or any version of this name."`
	Rules     string `placeholder:"RULES" predictor:"rules" group:"Filters" help:"Solved under these rules, such as boggle,min-length=4."`
	Tag       string `placeholder:"TEXT" group:"Filters" help:"With this tag."`
	Board     string `placeholder:"BOARD" group:"Filters" help:"Of this board."`
	Symmetric bool   `group:"Filters" help:"With --board, its rotations and mirror images too."`
	Word      string `placeholder:"WORD" group:"Filters" help:"That found this word."`
	MinScore  *int   `placeholder:"N" group:"Filters" help:"With at least this score."`
	MaxScore  *int   `placeholder:"N" group:"Filters" help:"With at most this score."`
	Since     period `placeholder:"WHEN" group:"Filters" help:"From this local date or time (2026-03-01), or age (7d, 12h)."`
	Until     period `placeholder:"WHEN" group:"Filters" help:"Up to and including this date, time or age."`
}

func (f *filterFlags) Validate(command *kong.Context) error {
	given := map[*kong.Flag]bool{}
	for _, step := range command.Path {
		switch flag := step.Flag; {
		case flag == nil || flag.Group == nil || flag.IsBool():
		case flag.Target.IsZero(): // an unset shell variable must not turn a narrow filter into none
			return fmt.Errorf("--%s is empty: give it a value or leave it out", flag.Name)
		case given[flag]: // kong would keep only the last
			return fmt.Errorf("--%s is given twice, but takes one value", flag.Name)
		default:
			given[flag] = true
		}
	}
	if f.MinScore != nil && f.MaxScore != nil && *f.MinScore > *f.MaxScore {
		return errors.New("--min-score is above --max-score")
	}
	if f.Board != "" {
		if _, err := importer.ParseBoard(f.Board, importer.BoardOptions{}); err != nil {
			return fmt.Errorf("--board: %.40q is not a board: write its rows with / after each, as in CAT/DOG/", f.Board)
		}
	} else if f.Symmetric {
		return errors.New("--symmetric needs --board")
	}
	if _, err := solver.ParseRules(f.Rules); err != nil && f.Rules != "" {
		return fmt.Errorf("--rules: %w", err)
	}
	return nil
}

func (f *filterFlags) filter() db.Filter {
	return db.Filter{
		Dictionary: f.Dict, Rules: f.Rules, Tag: f.Tag, Board: f.Board, Symmetric: f.Symmetric, Word: f.Word,
		MinScore: f.MinScore, MaxScore: f.MaxScore, Since: f.Since.first, Until: f.Until.last,
	}
}

// A period is the first and last second of what was named, so that a date takes in its whole day.
type period struct{ first, last time.Time }

func (p *period) UnmarshalText(text []byte) (err error) {
	*p, err = parsePeriod(string(text), time.Now())
	return err
}

func parsePeriod(text string, now time.Time) (period, error) {
	if age := regexp.MustCompile(`^(\d{1,5})([wd])$`).FindStringSubmatch(text); age != nil {
		days, _ := strconv.Atoi(age[1])
		if age[2] == "w" {
			days *= 7
		}
		then := now.AddDate(0, 0, -days)
		return period{then, then}, nil
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return period{now.Add(-age), now.Add(-age)}, nil
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return period{day, day.AddDate(0, 0, 1).Add(-time.Second)}, nil
	}
	for layout, rest := range map[string]time.Duration{
		"2006-01-02 15:04": 59 * time.Second, "2006-01-02T15:04": 59 * time.Second,
		time.DateTime: 0, "2006-01-02T15:04:05": 0, time.RFC3339: 0,
	} {
		if start, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return period{start, start.Add(rest)}, nil
		}
	}
	return period{}, fmt.Errorf("%q is not a date (2026-03-01), a time (2026-03-01T18:30) or an age (2w, 7d, 12h, 30m)", text)
}
