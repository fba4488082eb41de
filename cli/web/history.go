package web

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/boggledb/boggledb/cli/internal/period"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// filterFields are the filters of "history". The store checks them.
type filterFields struct {
	Dict       string `json:"dict,omitzero" jsonschema:"Solved with this list or version."`
	Rules      string `json:"rules,omitzero" jsonschema:"Solved under these rules."`
	Tag        string `json:"tag,omitzero" jsonschema:"With this tag."`
	TagPrefix  string `json:"tag_prefix,omitzero" jsonschema:"With a tag that starts with this."`
	Board      string `json:"board,omitzero" jsonschema:"Of this board."`
	Symmetric  bool   `json:"symmetric,omitzero" jsonschema:"Of that board rotated or mirrored too."`
	Word       string `json:"word,omitzero" jsonschema:"That found this word."`
	MinScore   *int   `json:"min_score,omitzero" jsonschema:"With at least this score."`
	MaxScore   *int   `json:"max_score,omitzero" jsonschema:"With at most this score."`
	Since      string `json:"since,omitzero" jsonschema:"From this date, time or age, such as 7d."`
	Until      string `json:"until,omitzero" jsonschema:"Up to this date, time or age."`
	Current    bool   `json:"current,omitzero" jsonschema:"That no rescore has replaced."`
	ExactRules bool   `json:"exact_rules,omitzero" jsonschema:"With rules as recorded, and not what a language makes of them."`
}

func (f filterFields) filter() (db.Filter, error) {
	since, err := parsePeriod("since", f.Since)
	if err != nil {
		return db.Filter{}, err
	}
	until, err := parsePeriod("until", f.Until)
	return db.Filter{
		Dictionary: f.Dict, Rules: f.Rules, Tag: f.Tag, TagPrefix: f.TagPrefix, Board: f.Board,
		Symmetric: f.Symmetric, Word: f.Word, MinScore: f.MinScore, MaxScore: f.MaxScore,
		Since: since.First, Until: until.Last, Current: f.Current, ExactRules: f.ExactRules,
	}, err
}

func parsePeriod(name, text string) (period.Period, error) {
	if text == "" {
		return period.Period{}, nil
	}
	span, err := period.Parse(text, time.Now())
	if err != nil {
		return span, badField(name, err)
	}
	return span, nil
}

type historyRequest struct {
	filterFields
	Sort    db.Order `json:"sort,omitzero" jsonschema:"What to sort by, as for history --sort."`
	Reverse bool     `json:"reverse,omitzero" jsonschema:"Turn the order round."`
	Words   *bool    `json:"words,omitzero" jsonschema:"Give each solve's words. Default: true."`
	Leaders bool     `json:"leaders,omitzero" jsonschema:"Give each solve's player_count, and its three best players."`
	paging
}

// A page is a part of a listing.
type page[Row any] struct {
	rows  []Row
	total int
	next  string // the value of after for the next page; empty on the last
}

func pageFields[Row any](name string, row field.Set[Row]) field.Set[page[Row]] {
	return field.Set[page[Row]]{
		field.Objects(name, row, func(p *page[Row]) []Row { return p.rows }),
		field.Int("total", func(p *page[Row]) int { return p.total }),
		field.OptionalText("next", func(p *page[Row]) string { return p.next }),
	}
}

// historyFields gives each solve its leaders too, unless rounds is nil.
func historyFields(withWords bool, rounds map[int64]db.RoundView) field.Set[page[db.Solve]] {
	row := fieldset.StoredSolve(withWords)
	if rounds != nil {
		nameAndScore := fieldset.PlayerResult()[:2]
		row = append(row,
			field.Int("player_count", func(s *db.Solve) int { return rounds[s.ID].PlayerCount }),
			field.Objects("leaders", nameAndScore,
				func(s *db.Solve) []db.PlayerResult { return rounds[s.ID].Players }))
	}
	return pageFields("solves", row)
}

// history answers GET /api/history with a page of the rows of "history".
func (h *handler) history(ctx context.Context, request historyRequest) (_ []byte, err error) {
	query := db.Query{
		Order: request.Sort, Reverse: request.Reverse, Words: request.Words == nil || *request.Words,
	}
	if query.Filter, err = request.filter(); err != nil {
		return nil, err
	}
	if query.Limit, err = request.size(); err != nil {
		return nil, err
	}
	if request.After != "" {
		if err := query.After.UnmarshalText([]byte(request.After)); err != nil {
			return nil, badField("after", err)
		}
	}
	solves, err := h.readPage(ctx, query)
	if err != nil {
		return nil, err
	}
	var rounds map[int64]db.RoundView
	if request.Leaders {
		rounds = map[int64]db.RoundView{}
		for _, solve := range solves.rows {
			rounds[solve.ID], err = h.store.Standings(ctx, db.StandingsQuery{SolveID: solve.ID, Limit: 3})
			if err != nil && !errors.Is(err, db.ErrNoRound) {
				return nil, err
			}
		}
	}
	return historyFields(query.Words, rounds).AppendJSON(nil, &solves), nil
}

func (h *handler) readPage(ctx context.Context, query db.Query) (p page[db.Solve], err error) {
	limit, size := query.Limit, 0
	query.Limit++ // One more solve shows whether there is a next page.
	for solve, err := range h.store.History(ctx, query) {
		if err != nil {
			return p, err
		}
		if len(p.rows) == limit || size >= maxPageBytes {
			next, _ := query.CursorAt(p.rows[len(p.rows)-1]).MarshalText() // It cannot fail.
			p.next = string(next)
			break
		}
		p.rows = append(p.rows, solve)
		size += len(solve.Board.String()) + len(solve.Tag) + jsonLength(solve.Words)
	}
	p.total, err = h.store.Count(ctx, query.Filter)
	return p, err
}

func jsonLength(words []string) (length int) {
	for _, word := range words {
		length += len(word) + len(`"",`)
	}
	return length
}

type recordedSolveRequest struct {
	ID int64 `json:"-" path:"id" jsonschema:"The solve's ID."`
}

// recordedSolve answers GET /api/history/{id} in the form of POST /api/solve, with the players of
// the solve's round if it has one.
func (h *handler) recordedSolve(ctx context.Context, request recordedSolveRequest) ([]byte, error) {
	solve, rules, err := h.tracedSolve(ctx, request.ID)
	if err != nil {
		return nil, err
	}
	round, err := h.playersOf(ctx, &solve)
	if err != nil && !errors.Is(err, db.ErrNoRound) {
		return nil, err
	}
	return recordedSolveFields(rules, &round).AppendJSON(nil, &solve), nil
}

// A playedRound is a round that may have more players than it lists.
type playedRound struct {
	db.Round
	playerCount int
}

// playersOf returns the players of a solve. If they are more than a page, or could have more words
// than an answer may, it gives the best, without words.
func (h *handler) playersOf(ctx context.Context, solve *db.Solve) (playedRound, error) {
	view, err := h.store.Standings(ctx, db.StandingsQuery{SolveID: solve.ID, Limit: maxPageSize})
	round := db.Round{Solve: db.Solve{ID: solve.ID}, Players: view.Players}
	if err == nil && view.Next == "" && view.PlayerCount*solve.Count <= maxListedWords {
		round, err = h.store.Round(ctx, solve.ID)
	}
	return playedRound{round, view.PlayerCount}, err
}

func recordedSolveFields(rules solver.Rules, round *playedRound) field.Set[db.Solve] {
	players := func(*db.Solve) []db.PlayerResult { return round.Players }
	return append(withPaths(append(fieldset.Solve(true), fieldset.RescoredFrom()), rules),
		field.Objects("players", fieldset.RoundPlayer(&round.Round), players),
		field.Int("player_count", func(*db.Solve) int { return round.playerCount }),
		fieldset.List())
}

// tracedSolve reads a solve and its rules, admits the request by the number of its words, and finds
// their paths if it [isTraced].
func (h *handler) tracedSolve(
	ctx context.Context, id int64,
) (solve db.Solve, rules solver.Rules, err error) {
	if solve, err = h.store.SolveByID(ctx, id); err != nil {
		return solve, rules, err
	}
	if err := h.limits.startSearch(ctx, solve.Count/wordsPerCell); err != nil {
		return solve, rules, err
	}
	if rules, err = solver.ParseRules(solve.Rules); err == nil && isTraced(&solve) {
		solve.Paths, err = trace(ctx, solve, rules)
	}
	return solve, rules, err
}

// trace finds the paths of a stored solve's words, without loading its dictionary.
func trace(ctx context.Context, solve db.Solve, rules solver.Rules) ([]solver.Path, error) {
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return nil, err
	}
	paths := make([]solver.Path, len(solve.Words))
	for i, word := range solve.Words {
		// A quick search does not look at its context, and there may be very many of them.
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		paths[i], err = finder.Path(ctx, word)
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// stats answers GET /api/stats with the rows of "history stats" and its histogram.
func (h *handler) stats(ctx context.Context, request filterFields) ([]byte, error) {
	filter, err := request.filter()
	if err != nil {
		return nil, err
	}
	stats, err := h.store.Stats(ctx, filter, db.Grouping{})
	return write(statsFields(), stats, err)
}

func statsFields() field.Set[db.Stats] {
	binFields := field.Set[db.Bin]{
		field.Int("from", func(b *db.Bin) int { return b.From }),
		field.Int("to", func(b *db.Bin) int { return b.To }),
		field.Int("solves", func(b *db.Bin) int { return b.Solves }),
	}
	return field.Set[db.Stats]{
		field.Int("solves", func(s *db.Stats) int { return s.Solves }),
		field.Objects("groups", fieldset.Group(), func(s *db.Stats) []db.Group { return s.Groups }),
		field.Objects("histogram", binFields, func(s *db.Stats) []db.Bin { return s.Histogram }),
	}
}

type playersRequest struct {
	filterFields
	Limit *int   `json:"limit,omitzero" jsonschema:"The most players of each set of rules, up to 1000. Default: 1000."`
	After string `json:"after,omitzero" jsonschema:"The field next of the page before."`
}

// A playersPage has the same places of each ranking, so that one set of rules with many players
// does not hide the others.
type playersPage struct {
	page[db.Standing]
	rankings []ranking
}

type ranking struct {
	rules   string
	players int
}

// players answers GET /api/players with the rows of "history players". A page starts at a place.
func (h *handler) players(ctx context.Context, request playersRequest) ([]byte, error) {
	filter, err := request.filter()
	if err != nil {
		return nil, err
	}
	limit, err := paging{Limit: cmp.Or(request.Limit, new(maxPageSize))}.size()
	if err != nil {
		return nil, err
	}
	offset, err := parseOffset(cmp.Or(request.After, "0"))
	if err != nil {
		return nil, err
	}
	standings, err := h.store.Leaderboard(ctx, filter)
	return write(playersFields(), pageOfPlayers(standings, offset, limit), err)
}

func pageOfPlayers(standings []db.Standing, offset, limit int) (p playersPage) {
	p.total = len(standings)
	for i, standing := range standings {
		if i == 0 || standing.Rules != standings[i-1].Rules {
			p.rankings = append(p.rankings, ranking{rules: standing.Rules})
		}
		current := &p.rankings[len(p.rankings)-1]
		switch place := current.players - offset; {
		case place >= limit:
			p.next = strconv.Itoa(offset + limit)
		case place >= 0:
			p.rows = append(p.rows, standing)
		}
		current.players++
	}
	return p
}

func playersFields() field.Set[playersPage] {
	rows := pageFields("players", fieldset.Standing())
	rankingFields := field.Set[ranking]{
		field.Text("rules", func(r *ranking) string { return r.rules }),
		field.Int("player_count", func(r *ranking) int { return r.players }),
	}
	return append(field.Embed(rows, func(p *playersPage) *page[db.Standing] { return &p.page }),
		field.Objects("rankings", rankingFields, func(p *playersPage) []ranking { return p.rankings }))
}
