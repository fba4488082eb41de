package web

// This file has the routes of open rounds. Those for guests answer only with what package db lets a
// player see.

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// Building a set of fields allocates, and these answer every player many times.
var (
	roundViewFields  = append(fieldset.RoundView(), roundTileValues())
	ownFields        = fieldset.OwnResult()
	submissionFields = fieldset.Submission()
)

func (h *handler) openRoundRoutes() []route {
	const get, post, round = http.MethodGet, http.MethodPost, "/api/open-rounds/{code}"
	return []route{
		{
			method: post, path: "/api/open-rounds", name: "openRound", load: bySize,
			summary:  "Open a round that players join in their own time",
			endpoint: handle(h.openRound, roundViewFields),
		},
		{
			method: get, path: round, name: "getOpenRound", load: bySize, forGuests: true,
			summary:  "Get a round's board and a page of its standings",
			endpoint: handle(h.standings, standingsFields(false)),
		},
		{
			method: post, path: round + "/players", name: "joinRound", load: bySize, forGuests: true,
			summary:  "Join a round, and get a key",
			endpoint: handle(h.joinRound, joinedFields("")),
		},
		{
			method: post, path: round + "/words", name: "submitWord", load: light, forGuests: true,
			summary:  "Play one word, or one path",
			endpoint: handle(h.submitWord, submissionFields),
		},
		{
			method: post, path: round + "/finish", name: "finishRound", load: bySize, forGuests: true,
			summary:  "End one player's game, and show the words that were missed",
			endpoint: handle(h.finishRound, ownFields),
		},
		{
			method: get, path: round + "/solve", name: "getRoundSolve", load: bySize, forGuests: true,
			summary:  "Get a round's words with their paths, for a player who has finished",
			endpoint: handle(h.roundSolve, roundSolveFields(solver.Rules{}, pages.Spelling{})),
		},
		{
			method: post, path: round + "/close", name: "closeRound", load: light,
			summary:  "Close a round, and get its final standings",
			endpoint: handle(h.closeRound, roundViewFields),
		},
	}
}

// roundTileValues returns the field by which a guest, who cannot solve the board, draws its tiles.
func roundTileValues() field.Field[db.RoundView] {
	values := func(view *db.RoundView) [][]int {
		rules, err := solver.ParseRules(view.Rules)
		if err != nil || !rules.HasLetterValues() {
			return nil
		}
		return tileValues(view.Board, rules)
	}
	return grid("tile_values", values).When(func(view *db.RoundView) bool { return values(view) != nil })
}

// isRoundCode reports whether a code is that of an open round. If the store cannot say, the request
// goes on to fail for that cause, or a player would be told that the round is gone.
func (h *handler) isRoundCode(ctx context.Context, code string) bool {
	_, err := h.findRound(ctx, db.StandingsQuery{Code: code, Limit: 1})
	return !errors.Is(err, db.ErrNoRound)
}

// findRound reads a round, with no player's words, for a request that no limit counts yet.
func (h *handler) findRound(ctx context.Context, query db.StandingsQuery) (db.RoundView, error) {
	return ask(ctx, h.games, func() (db.RoundView, error) { return h.store.Standings(ctx, query) })
}

// startOwnResult admits a request for a player's own result, which can have each word of the board.
func (h *handler) startOwnResult(ctx context.Context, code string) error {
	view, err := h.findRound(ctx, db.StandingsQuery{Code: code, Limit: 1})
	if err != nil {
		return err
	}
	return h.limits.startSearch(ctx, view.WordCount/wordsPerCell)
}

type openRoundRequest struct {
	Board string `json:"board,omitzero" jsonschema:"The board in any form. Default: one is rolled."`
	Size  string `json:"size,omitzero" jsonschema:"The shape of a rolled board. Default: 4x4."`
	gameFields
	Name     string `json:"name,omitzero" jsonschema:"Always gives the same round, such as a date."`
	Tag      string `json:"tag,omitzero" jsonschema:"A label to record with it."`
	Common   string `json:"common,omitzero" jsonschema:"A dictionary with the words to find."`
	Seconds  int    `json:"seconds,omitzero" jsonschema:"Each player's time, by the client's clock."`
	ClosesAt string `json:"closes_at,omitzero" jsonschema:"When it closes, as in 2027-01-31T18:00:00Z."`
	Cancel   bool   `json:"cancel,omitzero" jsonschema:"Cancel shared words at the close."`
}

func (r openRoundRequest) options() (options db.OpenRoundOptions, err error) {
	options = db.OpenRoundOptions{
		Name: r.Name, Tag: r.Tag, Common: r.Common, Seconds: r.Seconds, Cancel: r.Cancel,
	}
	if r.Board != "" && r.Size != "" {
		return options, badRequestf("size is for a rolled board: leave out size or board").about("size")
	}
	if r.ClosesAt != "" {
		if options.ClosesAt, err = time.Parse(time.RFC3339, r.ClosesAt); err != nil {
			return options, badField("closes_at",
				errors.New("give a time with its zone, such as 2027-01-31T18:00:00Z"))
		}
	}
	return options, nil
}

// openRound answers POST /api/open-rounds.
func (h *handler) openRound(ctx context.Context, request openRoundRequest) ([]byte, error) {
	options, err := request.options()
	if err != nil {
		return nil, err
	}
	// Most requests with a name are for a round that exists, and need no dictionary and no roll.
	if request.Name != "" {
		view, err := h.findRound(ctx, db.StandingsQuery{Name: request.Name})
		if !errors.Is(err, db.ErrNoRound) {
			return write(roundViewFields, view, err)
		}
	}
	if err := h.mayRecord(); err != nil {
		return nil, err
	}
	game, err := h.game(ctx, request.gameFields)
	if err != nil {
		return nil, err
	}
	board, err := h.boardToOpen(ctx, game, request)
	if err != nil {
		return nil, err
	}
	view, err := game.OpenRound(ctx, board, options)
	return write(roundViewFields, view, err)
}

// boardToOpen reads or rolls the board of a new round, and admits the request.
func (h *handler) boardToOpen(
	ctx context.Context, game *db.Game, request openRoundRequest,
) (solver.Board, error) {
	if request.Board == "" {
		return h.roll(ctx, game, request.Size)
	}
	board, err := parseBoard("board", request.Board, game.BoardOptions())
	switch {
	case err != nil:
		return board, err
	case request.Common != "":
		// That list is read whole, however small the board: 128 at once took 980 MiB.
		return board, h.limits.startGenerating(ctx, sizeOf(board))
	}
	return board, h.limits.startSearch(ctx, sizeOf(board))
}

func (h *handler) mayRecord() error {
	_, err := h.records(recordFields{Record: new(true)}, true)
	return err
}

type roundCode struct {
	Code string `json:"-" path:"code" jsonschema:"The round's code."`
}

type standingsRequest struct {
	roundCode
	paging
	Key string `json:"key,omitzero" jsonschema:"A player's key, to add that player's own result."`
}

// standings answers GET /api/open-rounds/{code}.
func (h *handler) standings(ctx context.Context, request standingsRequest) ([]byte, error) {
	limit, err := request.size()
	if err != nil {
		return nil, err
	}
	if request.Key == "" {
		err = h.limits.startSearch(ctx, 0)
	} else {
		err = h.startOwnResult(ctx, request.Code)
	}
	if err != nil {
		return nil, err
	}
	view, err := h.store.Standings(ctx, db.StandingsQuery{
		Code: request.Code, Key: request.Key, Limit: limit, After: request.After,
	})
	return write(standingsFields(h.readOnly()), view, err)
}

// standingsFields say whether the server is read-only, since a guest may not ask /api/options.
func standingsFields(readOnly bool) field.Set[db.RoundView] {
	isReadOnly := field.Bool("read_only", func(*db.RoundView) bool { return readOnly })
	return append(slices.Clip(roundViewFields), isReadOnly)
}

type joinRequest struct {
	roundCode
	Player string `json:"player" jsonschema:"A name that no other player has, in any letter case."`
	Key    string `json:"key,omitzero" jsonschema:"A random secret, which makes a repeat safe."`
}

// joinRound answers POST /api/open-rounds/{code}/players.
func (h *handler) joinRound(ctx context.Context, request joinRequest) ([]byte, error) {
	if err := h.mayRecord(); err != nil {
		return nil, err
	}
	if err := h.startOwnResult(ctx, request.Code); err != nil {
		return nil, err
	}
	key, err := h.store.JoinRound(ctx, request.Code, request.Player, request.Key)
	if err != nil {
		return nil, err
	}
	view, err := h.store.Standings(ctx, db.StandingsQuery{Code: request.Code, Key: key, Limit: 1})
	return write(joinedFields(key), view, err)
}

func joinedFields(key string) field.Set[db.RoundView] {
	keyField := field.Text("key", func(*db.RoundView) string { return key })
	return append(field.Set[db.RoundView]{keyField}, ownFields...)
}

// playerFields name one player of a round.
type playerFields struct {
	roundCode
	Key string `json:"key" jsonschema:"The player's key."`
}

func (h *handler) mayPlay(player playerFields) error {
	if player.Key == "" {
		return badRequestf("key is missing: join the round to get one").about("key")
	}
	return h.mayRecord()
}

type submitRequest struct {
	playerFields
	attemptFields
}

// submitWord answers POST /api/open-rounds/{code}/words.
func (h *handler) submitWord(ctx context.Context, request submitRequest) ([]byte, error) {
	if err := h.mayPlay(request.playerFields); err != nil {
		return nil, err
	}
	path, err := request.path()
	if err != nil {
		return nil, err
	}
	answer, err := h.store.SubmitWord(ctx, request.Code, request.Key, request.Word, path)
	if err == nil && answer.Refusal != nil && answer.Refusal.Reason == solver.NoTile {
		// Such a path stores nothing, so the board need not be read before every word.
		var view db.RoundView
		if view, err = h.store.Standings(ctx, db.StandingsQuery{Code: request.Code, Limit: 1}); err == nil {
			err = checkInside(path, view.Board)
		}
	}
	return write(submissionFields, answer, err)
}

// finishRound answers POST /api/open-rounds/{code}/finish.
func (h *handler) finishRound(ctx context.Context, request playerFields) ([]byte, error) {
	if err := h.mayPlay(request); err != nil {
		return nil, err
	}
	if err := h.startOwnResult(ctx, request.Code); err != nil {
		return nil, err
	}
	view, err := h.store.FinishRound(ctx, request.Code, request.Key)
	return write(ownFields, view, err)
}

// roundSolve answers GET /api/open-rounds/{code}/solve.
func (h *handler) roundSolve(ctx context.Context, request playerFields) ([]byte, error) {
	if err := h.startOwnResult(ctx, request.Code); err != nil {
		return nil, err
	}
	view, err := h.store.Standings(ctx, db.StandingsQuery{Code: request.Code, Key: request.Key, Limit: 1})
	if err != nil {
		return nil, err
	}
	if view.Own == nil || !view.Own.Finished {
		return nil, forbiddenf("the words are shown only to a player who has finished")
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	solve, rules, err := h.tracedSolve(ctx, view.SolveID)
	if err != nil {
		return nil, err
	}
	d, err := h.store.Dictionary(ctx, solve.Dictionary)
	if err != nil {
		return nil, err
	}
	spelling, err := h.spellings.get(d.Options.Spelling)
	return write(roundSolveFields(rules, spelling), solve, err)
}

// roundSolveFields have the list's spelling too, since a guest may not ask /api/spelling.
func roundSolveFields(rules solver.Rules, spelling pages.Spelling) field.Set[db.Solve] {
	table := field.Custom("spelling", func(line []byte, _ *db.Solve) []byte {
		text, _ := json.Marshal(spelling) // Strings cannot fail.
		return append(line, text...)
	})
	return append(withPaths(fieldset.Solve(true), rules), table.Like(spelling))
}

// closeRound answers POST /api/open-rounds/{code}/close.
func (h *handler) closeRound(ctx context.Context, request roundCode) ([]byte, error) {
	if err := h.mayRecord(); err != nil {
		return nil, err
	}
	view, err := h.store.CloseRound(ctx, request.Code)
	return write(roundViewFields, view, err)
}
