package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

type historyShowCommand struct {
	ID string `arg:"" help:"A solve's ID, or last for the newest that the filters choose."`
	formatFlag
}

func (historyShowCommand) Help() string {
	return `With --word, the word's path is marked on the board, each cell with its step.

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
	fields := solveFields(true)
	if history.Word != "" {
		if play, err = store.Trace(ctx, solve, history.Word); err != nil {
			return err
		}
		fields = append(fields, field[db.Solve]{"path", func(*db.Solve) value { return pathValue(play.Path) }})
	}
	return listAll(newListing(a, c.formatFlag, fields, lines[db.Solve]{a, func(s *db.Solve) {
		a.printSolve(s)
		a.print("")
		a.drawBoard(s.Board, play.Path)
		if play.Path != nil {
			a.print("")
			a.printWrapped(fmt.Sprintf("%s, %s:", play.Word, count(play.Points, "point")), strings.Fields(string(appendPath(nil, play.Path))))
		} else {
			a.printByLength(s.Words, rules)
		}
	}}), []db.Solve{solve})
}

func (c *historyShowCommand) find(ctx context.Context, store *db.Store, filter db.Filter) (db.Solve, error) {
	if c.ID == "last" {
		solve, err := newestSolve(ctx, store, filter)
		if err == nil && solve.ID == 0 {
			err = fmt.Errorf("%w: nothing in the history matches", db.ErrNoSolve)
		}
		return solve, err
	}
	id, err := strconv.ParseInt(c.ID, 10, 64)
	if err != nil {
		return db.Solve{}, usagef("%q is not an ID: give a number from boggledb history, or last", c.ID)
	}
	solve, err := store.SolveByID(ctx, id)
	// Tracing the word will say more than "it does not match" could.
	if filter.Word = ""; err != nil || filter == (db.Filter{}) {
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
	a.printFact("Solve", integer(s.ID))
	a.printFact("When", moment(s.SolvedAt))
	a.printFact("Dictionary", text(s.Dictionary))
	a.printFact("Rules", text(s.Rules))
	a.printFact("Tag", optional(s.Tag))
	a.printFact("Rescored from", integer(s.RescoredFrom).when(s.RescoredFrom != 0))
	a.printFact("Board", boardCell(s.Board))
	a.printFact("Score", integer(s.Score))
	a.printFact("Words", integer(s.Count))
	a.printFact("Longest", optional(s.Longest))
}

// drawBoard writes a grid. A cell on the path is followed by its steps, as in T(1) or A(2,4).
func (a *app) drawBoard(board solver.Board, path solver.Path) {
	steps := map[solver.Cell][]string{}
	for i, cell := range path {
		steps[cell] = append(steps[cell], strconv.Itoa(i+1))
	}
	each := func(visit func(cell solver.Cell, label string, marked bool)) {
		i := 0
		for tile := range board.Tiles() {
			cell := solver.Cell{Row: i / board.Cols(), Col: i % board.Cols()}
			if steps[cell] != nil {
				tile += "(" + strings.Join(steps[cell], ",") + ")"
			}
			visit(cell, tile, steps[cell] != nil)
			i++
		}
	}
	width := 0
	each(func(_ solver.Cell, label string, _ bool) { width = max(width, widthOf(label)) })
	gap := "  "
	each(func(cell solver.Cell, label string, marked bool) {
		before := gap
		if gap = " " + padding(label, width); marked {
			label = a.screen.bold(label)
		}
		if cell.Col == board.Cols()-1 {
			label, gap = label+"\n", "  "
		}
		_, _ = a.out.WriteString(before + label)
	})
}

func (a *app) printByLength(words []string, rules solver.Rules) {
	byLength := map[int][]string{}
	for _, word := range words {
		byLength[solver.Length(word)] = append(byLength[solver.Length(word)], word)
	}
	for _, length := range slices.SortedFunc(maps.Keys(byLength), func(a, b int) int { return cmp.Compare(b, a) }) {
		a.printHeading(fmt.Sprintf("%s, %s each (%d)", count(length, "letter"), count(rules.Points.For(length), "point"), len(byLength[length])))
		a.printWrapped(" ", byLength[length])
	}
}
