package web

import (
	"cmp"
	"context"
	"fmt"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A generateRequest has the flags of "generate". Where those name a file, it takes a built-in name.
type generateRequest struct {
	gameFields
	recordFields
	Count *int   `json:"count,omitzero" jsonschema:"How many boards to make, up to 100. Default: 1."`
	Seed  string `json:"seed,omitzero" jsonschema:"Any text, to make the boards repeatable."`
	Shape string `json:"size,omitzero" jsonschema:"The shape, such as 5x5."`
	request.Tiles
	request.Constraints
}

// A madeBoard is one row of the answer. Its puzzle is set if the request speaks of common words.
type madeBoard struct {
	solve  db.Solve
	puzzle generate.Puzzle
}

// generate answers POST /api/generate with the rows of "generate".
func (h *handler) generate(ctx context.Context, r generateRequest) ([]byte, error) {
	record, err := h.records(r.recordFields, false)
	if err != nil {
		return nil, err
	}
	game, options, err := h.startGenerating(ctx, r)
	if err != nil {
		return nil, err
	}
	brief, err := r.Brief(ctx, game, request.Lists{Store: h.store, Common: h.games.commonWords})
	if err != nil {
		return nil, err
	}
	boards, err := h.makeBoards(ctx, game, brief, options)
	if err != nil {
		return nil, err
	}
	made, err := h.solveAll(ctx, game, boards, brief.Common, record, r.Tag)
	return write(boardsFields(brief.Common != nil), made, err)
}

func boardsFields(arePuzzles bool) field.Set[[]madeBoard] {
	fields := field.Embed(fieldset.Solve(true), func(m *madeBoard) *db.Solve { return &m.solve })
	if arePuzzles {
		puzzle := func(m *madeBoard) *generate.Puzzle { return &m.puzzle }
		fields = append(fields, field.Embed(fieldset.Puzzle(), puzzle)...)
	}
	return listFields("boards", fields)
}

// startGenerating loads the game, admits the request, and says how many boards to make and of what.
func (h *handler) startGenerating(
	ctx context.Context, r generateRequest,
) (_ *db.Game, options generate.Options, err error) {
	options = generate.Options{Seed: r.Seed, Count: *cmp.Or(r.Count, new(1))}
	if options.Count < 1 || options.Count > maxGenerated {
		return nil, options, badField("count", fmt.Errorf("give 1 to %d", maxGenerated))
	}
	if r.Size, err = parseSize(r.Shape); err != nil {
		return nil, options, err
	}
	game, err := h.gameWithDefault(ctx, r.gameFields, func() (solver.Rules, error) {
		return r.DefaultRules(ctx, h.store)
	})
	if err != nil {
		return nil, options, err
	}
	var template solver.Board
	if r.Template != "" {
		reading := game.BoardOptions()
		reading.Size = r.Size
		if template, err = parseBoard("template", r.Template, reading); err != nil {
			return nil, options, err
		}
	}
	cells := request.Cells(generate.Tiles{Rows: r.Size.Rows, Cols: r.Size.Cols, Template: template})
	// A word with no path takes about a tenth of the memory.
	if err := h.limits.startGenerating(ctx, max(cells, cells*options.Count/10)); err != nil {
		return nil, options, err
	}
	options.Tiles, err = r.Resolve(game, template, nil)
	return game, options, err
}

func (h *handler) makeBoards(
	ctx context.Context, game *db.Game, brief generate.Brief, options generate.Options,
) (boards []solver.Board, _ error) {
	// The generator's own timeout says which constraint it could not meet, so it is to come first.
	options.Timeout = h.options.Timeout * 9 / 10
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	for board, err := range generate.Boards(ctx, game.Solver(), brief, options) {
		if err != nil {
			return nil, err
		}
		boards = append(boards, board)
	}
	return boards, nil
}

// solveAll gives each board its solve and, unless common is nil, its puzzle. It fails at the time
// limit, or once the boards have more words than an answer may, and has then recorded nothing.
func (h *handler) solveAll(
	ctx context.Context, game *db.Game, boards []solver.Board, common *solver.Trie,
	record bool, tag string,
) (made []madeBoard, _ error) {
	// The limit is checked between boards, so that it cannot cut the write short.
	limited, cancel := h.limitTime(ctx)
	defer cancel()
	rules, words := game.Solver().Rules(), 0
	add := func(solve db.Solve) (err error) {
		if words += solve.Count; words > maxListedWords {
			return tooManyWords(maxListedWords)
		}
		row := madeBoard{solve: solve}
		if common != nil {
			row.puzzle, err = generate.NewPuzzle(limited, boards[len(made)], rules, solve.Words, common)
		}
		made = append(made, row)
		return cmp.Or(err, context.Cause(limited))
	}
	if record {
		solves, err := game.RecordTogether(ctx, boards, tag, add)
		for i, solve := range solves {
			made[i].solve = solve
		}
		return made, err
	}
	for _, board := range boards {
		solve, err := game.Solve(ctx, board)
		if err != nil {
			return nil, err
		}
		solve.Tag = tag
		if err := add(solve); err != nil {
			return nil, err
		}
	}
	return made, nil
}

type rollRequest struct {
	Size string `json:"size,omitzero" jsonschema:"The board's shape. Default: 4x4."`
	gameFields
}

// rollAndSolve answers POST /api/roll, by which a round is played on a server that records nothing.
func (h *handler) rollAndSolve(ctx context.Context, request rollRequest) ([]byte, error) {
	game, err := h.game(ctx, request.gameFields)
	if err != nil {
		return nil, err
	}
	board, err := h.roll(ctx, game, request.Size)
	if err != nil {
		return nil, err
	}
	if err := checkWordCount(ctx, game, board); err != nil {
		return nil, err
	}
	solve, err := game.Solve(ctx, board, db.WithPaths)
	return write(solveFields(game.Solver().Rules()), solve, err)
}

// roll makes a board for people to play, for a route that is limited [bySize]. The size is as a
// request gives it, and 4x4 if it is empty.
func (h *handler) roll(ctx context.Context, game *db.Game, text string) (solver.Board, error) {
	size, err := parseSize(text)
	if err != nil {
		return solver.Board{}, err
	}
	if err := h.limits.startGenerating(ctx, size.Rows*size.Cols); err != nil {
		return solver.Board{}, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	return request.Playable(ctx, h.store, game, size)
}

func parseSize(text string) (size importer.Size, _ error) {
	if err := size.UnmarshalText([]byte(text)); err != nil {
		return size, badField("size", err)
	}
	return size, checkSize(size.Rows, size.Cols)
}

// A hintsRequest names no dictionary, so its board and words are spelled as a solve gave them.
type hintsRequest struct {
	Board string   `json:"board" jsonschema:"The board, as a solve gave it."`
	Rules string   `json:"rules,omitzero" jsonschema:"The rules, as a solve gave them."`
	Words []string `json:"words" jsonschema:"The words that are left to find."`
}

// hints answers POST /api/hints with the hint grids of "generate", for the words that are left.
func (h *handler) hints(ctx context.Context, request hintsRequest) (none generate.Hints, _ error) {
	if request.Words == nil {
		return none, badRequestf("words is missing: give those that are left to find").about("words")
	}
	rules, err := parseRules(request.Rules)
	if err != nil {
		return none, err
	}
	board, err := parseBoard("board", request.Board, importer.BoardOptions{Q: rules.Q})
	if err != nil {
		return none, err
	}
	if err := h.limits.startSearch(ctx, sizeOf(board)); err != nil {
		return none, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	return generate.HintsFor(ctx, board, rules, request.Words)
}
