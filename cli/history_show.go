package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

type historyShowCommand struct {
	ID string `arg:"" help:"A solve's ID, or last for the newest that the filters choose."`

	Definitions bool `help:"Add the definitions that the dictionary has."`
	formatFlag
}

func (historyShowCommand) Help() string {
	return `With --word, the word is judged on that solve's board, and its path is marked, each cell with its step.

Examples:

	boggledb history show 17
	boggledb history show last --word tea`
}

func (c *historyShowCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	solve, err := c.find(ctx, store, history.filter())
	if err != nil {
		return err
	}
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return err
	}
	var play db.Play
	fields := fieldset.Solve(true)
	if history.Word != "" {
		play, err = store.Trace(ctx, solve, history.Word)
		if err != nil {
			return notAWordOf(solve, err)
		}
		path := fieldset.Path("path", func(*db.Solve) solver.Path { return play.Path })
		fields = append(fields, path)
	}
	fields = append(fields, fieldset.RescoredFrom())
	if rules.HasLetterValues() {
		fields = append(fields, fieldset.Points(rules))
	}
	var definitions map[string]string
	if c.Definitions {
		definitions, err = store.Definitions(ctx, solve.Dictionary, solve.Words)
		if err != nil {
			return err
		}
		if len(definitions) == 0 {
			a.note(noDefinitions)
		}
		define := func(word string) string { return definitions[word] }
		fields = append(fields, fieldset.Definitions(define))
	}
	round, err := wholeRound(ctx, store, solve.ID)
	wasPlayed := err == nil
	if wasPlayed {
		players := func(*db.Solve) []db.PlayerResult { return round.Players }
		fields = append(fields, field.Objects("players", fieldset.Ranked(), players))
	} else if !errors.Is(err, db.ErrNoRound) {
		return err
	}
	text := output.Lines(a.out, func(s *db.Solve) {
		a.printSolve(s)
		a.print("")
		drawBoard(a.out, s.Board, play.Path)
		if play.Path == nil {
			a.printWords(s, rules)
			a.printDefinitions(s.Words, definitions)
			return
		}
		a.print("")
		lead := fmt.Sprintf("%s, %s:", play.Word, prose.Count(play.Points, "point"))
		a.out.Wrapped(lead, strings.Fields(string(appendPath(nil, play.Path))))
		a.printDefinitions([]string{play.Word}, definitions)
	})
	err = output.List(output.NewListing(a.out, c.Format, fields, text), []db.Solve{solve})
	if err != nil || !c.isText() || history.Word != "" || !wasPlayed {
		return err
	}
	return a.printRound(ctx, store, &round)
}

// find returns the solve to show. --word is no filter here: it is judged on the solve's board.
func (c *historyShowCommand) find(
	ctx context.Context, store *db.Store, filter db.Filter,
) (db.Solve, error) {
	filter.Word = ""
	if c.ID == "last" {
		solve, err := newestSolve(ctx, store, filter)
		if err == nil && solve.ID == 0 {
			err = fmt.Errorf("%w: nothing in the history matches", db.ErrNoSolve)
		}
		return solve, err
	}
	id, err := strconv.ParseInt(c.ID, 10, 64)
	if err != nil {
		return db.Solve{}, usagef(
			"%q is not an ID: give a number from boggledb history, or last", c.ID)
	}
	solve, err := store.SolveByID(ctx, id)
	if err != nil || filter == (db.Filter{}) {
		return solve, err
	}
	filter.ID = id
	matches, err := store.Count(ctx, filter)
	if err == nil && matches == 0 {
		err = fmt.Errorf("solve %d does not match the filters: leave them out", id)
	}
	return solve, err
}

func (a *app) printSolve(s *db.Solve) {
	a.out.Fact("Solve", fmt.Sprint(s.ID))
	a.out.Fact("When", output.LocalTime(s.SolvedAt))
	a.out.Fact("Dictionary", s.Dictionary)
	a.out.Fact("Rules", s.Rules)
	a.out.Fact("Tag", s.Tag)
	if s.RescoredFrom != 0 {
		a.out.Fact("Rescored from", fmt.Sprint(s.RescoredFrom))
	}
	a.out.Fact("Board", shortBoard(s.Board))
	a.out.Fact("Score", fmt.Sprint(s.Score))
	a.out.Fact("Words", fmt.Sprint(s.Count))
	a.out.Fact("Longest", s.Longest)
}

// printWords lists a solve's words by length, the longest first. Under rules with letter values,
// where words of one length differ in worth, each is followed by its points.
func (a *app) printWords(s *db.Solve, rules solver.Rules) {
	byLength := map[int][]string{}
	for i, word := range s.Words {
		length := rules.Digraphs.Length(word)
		if rules.HasLetterValues() {
			word = withPoints(word, s.WordPoints(i, rules))
		}
		byLength[length] = append(byLength[length], word)
	}
	for _, length := range slices.Backward(slices.Sorted(maps.Keys(byLength))) {
		words, heading := byLength[length], prose.Count(length, "letter")
		if !rules.HasLetterValues() {
			heading += ", " + prose.Count(rules.Points.For(length), "point") + " each"
		}
		a.out.Heading(fmt.Sprintf("%s (%d)", heading, len(words)))
		a.out.Wrapped(" ", words)
	}
}

// printDefinitions lists those of the words that have a definition.
func (a *app) printDefinitions(words []string, definitions map[string]string) {
	var defined []string
	width := 0
	for _, word := range words {
		if definitions[word] != "" {
			defined, width = append(defined, word), max(width, output.Width(word))
		}
	}
	if len(defined) > 0 {
		a.out.Heading("Definitions")
	}
	for _, word := range defined {
		lead := "  " + word + output.Padding(word, width) + " "
		a.out.Wrapped(lead, strings.Fields(definitions[word]))
	}
}

// notAWordOf returns the error of [db.Store.Trace] with the word and the solve that it is about.
func notAWordOf(s db.Solve, cause error) error {
	refusal, ok := errors.AsType[*db.Refusal](cause)
	if !ok {
		return cause
	}
	cause = refusal.Unwrap()
	if refusal.Reason == solver.NotInDictionary {
		cause = fmt.Errorf("%w %s", cause, s.Dictionary)
		if refusal.HasPath {
			cause = fmt.Errorf("it is on the board, but %w", cause)
		}
	}
	return fmt.Errorf("%s is not a word of solve %d: %w", refusal.Word, s.ID, cause)
}
