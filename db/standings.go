package db

// How players rank: within one round, a page at a time, and over many rounds.

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A StandingsQuery chooses a round, by one of Code, Name and SolveID, and a page of its players.
type StandingsQuery struct {
	Code    string
	Name    string // see [OpenRoundOptions]
	SolveID int64  // of any round, open or scored at once
	Key     string // a player's, to add that player's own result
	Limit   int    // the most players; 0 means 20
	After   string // the Next of the page before
}

// A RoundView is what a player may see of a round. It has no word of the board that the player has
// not found, until that player has finished.
type RoundView struct {
	SolveID    int64
	Code       string // empty for a round that was scored at once, which is closed
	Name       string
	Dictionary string // the version's label
	Rules      string
	Tag        string
	Board      solver.Board
	// WordCount and MaxScore are the whole board's. CommonCount is how many words are to find.
	WordCount, MaxScore, CommonCount int
	Seconds                          int
	ClosesAt                         time.Time
	Cancel, Closed                   bool
	ReadAt                           time.Time // by the clock of ClosesAt and JoinedAt

	PlayerCount int
	Players     []PlayerResult // one page, by rank and then by name, without their words
	Next        string         // empty on the last page

	// The rest needs a key. Hints and Left are as in a [Submission].
	Own   *PlayerResult // with its words
	Hints generate.Hints
	Left  map[int]int
	// Missed has the words that this player has not found, the best first, and Finders has each word
	// of the board with how many players found it. Both are nil until this player has finished.
	Missed  []ScoredWord
	Finders map[string]int
}

// Standings returns a round as it stands, with a page of its players. It takes no longer for a round
// with many players than for one with few.
func (s *Store) Standings(ctx context.Context, query StandingsQuery) (RoundView, error) {
	const defaultLimit = 20
	after, err := parseRankCursor(query.After)
	if err != nil {
		return RoundView{}, err
	}
	view, err := s.describeRound(ctx, query)
	if err != nil {
		return RoundView{}, err
	}
	b := scoreboard{store: s, round: &view}
	if view.Code != "" && view.Cancel && view.Closed {
		if err := b.readScorers(ctx); err != nil {
			return RoundView{}, err
		}
	}
	limit := min(cmp.Or(max(0, query.Limit), defaultLimit), 1<<30)
	view.Players, err = b.page(ctx, after, limit+1) // One more shows whether there is a next page.
	if err != nil {
		return RoundView{}, err
	}
	if len(view.Players) > limit {
		view.Players = view.Players[:limit]
		view.Next = fmt.Sprintf("%d:%s", view.Players[limit-1].Score, view.Players[limit-1].Name)
	}
	if query.Key != "" {
		err = b.addOwn(ctx, query.Key)
	}
	if err != nil {
		return RoundView{}, err
	}
	return view, nil
}

// parseRankCursor returns the last player of the page before, or nil for the first page.
func parseRankCursor(text string) (*PlayerResult, error) {
	if text == "" {
		return nil, nil
	}
	number, name, _ := strings.Cut(text, ":")
	score, err := strconv.Atoi(number)
	if err != nil || score < 0 || name == "" {
		return nil, fmt.Errorf("%w: %.40q is not where a page of it ended", ErrInvalidRound, text)
	}
	return &PlayerResult{Name: name, Score: score}, nil
}

func (s *Store) describeRound(ctx context.Context, query StandingsQuery) (RoundView, error) {
	id := where("(SELECT solve_id FROM open_rounds WHERE code = ?)", query.Code)
	missing := errNoCode
	switch {
	case query.Code != "":
	case query.Name != "":
		id = where("(SELECT min(solve_id) FROM open_rounds WHERE name = ?)", query.Name)
		missing = fmt.Errorf("%w with the name %.40q", ErrNoRound, query.Name)
	case query.SolveID != 0:
		id = where("?", query.SolveID)
		missing = fmt.Errorf("%w on solve %d", ErrNoRound, query.SolveID)
	}
	v := RoundView{ReadAt: time.Now().UTC()}
	var board string
	var closesAt int64
	found := false
	for err := range s.scan(ctx, where(`
		SELECT s.id, coalesce(o.code, ''), coalesce(o.name, ''), d.label, r.label, coalesce(s.tag, ''),
			s.board, s.word_count, s.score, coalesce(json_array_length(o.common), s.word_count),
			coalesce(o.seconds, 0), coalesce(o.closes_at, 0),
			coalesce(o.cancels, (SELECT cancels FROM round_players WHERE solve_id = s.id), 0),
			coalesce((SELECT closed FROM round_states WHERE solve_id = s.id), 1),
			coalesce((SELECT players FROM round_scores WHERE solve_id = s.id AND shift = 63),
				(SELECT count(*) FROM round_players WHERE solve_id = s.id))
		FROM solves s
		JOIN dictionaries d ON d.id = s.dictionary_id
		JOIN rule_sets r ON r.id = s.rule_set_id
		LEFT JOIN open_rounds o ON o.solve_id = s.id
		WHERE s.id = `+id.sql, id.args...),
		&v.SolveID, &v.Code, &v.Name, &v.Dictionary, &v.Rules, &v.Tag, &board, &v.WordCount,
		&v.MaxScore, &v.CommonCount, &v.Seconds, &closesAt, &v.Cancel, &v.Closed, &v.PlayerCount) {
		if err != nil {
			return RoundView{}, err
		}
		found = v.Code != "" || v.PlayerCount > 0
	}
	if !found {
		return RoundView{}, missing
	}
	v.ClosesAt = timeOfMillis(closesAt)
	if err := v.Board.UnmarshalText([]byte(board)); err != nil {
		return RoundView{}, fmt.Errorf("solve %d has no valid board: %w", v.SolveID, ErrDamaged)
	}
	return v, nil
}

// A scoreboard puts the players of one round in order.
type scoreboard struct {
	store *Store
	round *RoundView
	// Once an open round has cancelled its shared words, its stored scores no longer hold. Then only
	// those who alone found a word have points, and they are at most as many as the board's words.
	cancelled bool
	scorers   []PlayerResult // by rank
}

func (b *scoreboard) readScorers(ctx context.Context) (err error) {
	b.cancelled = true
	b.scorers, err = b.players(ctx, where(`
		SELECT `+strings.Replace(playerColumns, "p.score", "sum(w.points)", 1)+`
		FROM round_finders f
		CROSS JOIN round_words w ON w.solve_id = f.solve_id AND w.player = f.finder AND w.word = f.word
		CROSS JOIN round_players p ON p.solve_id = f.solve_id AND p.player = f.finder
		WHERE f.solve_id = ? AND f.players = 1 AND w.points > 0 GROUP BY f.finder`, b.round.SolveID))
	rankPlayers(b.scorers)
	return err
}

func (b *scoreboard) players(ctx context.Context, query condition) (players []PlayerResult, _ error) {
	var p playerRow
	for err := range b.store.scan(ctx, query, p.targets()...) {
		if err != nil {
			return nil, err
		}
		players = append(players, p.result())
	}
	return players, nil
}

// page returns the players who come after one, or from the top if that is nil.
func (b *scoreboard) page(
	ctx context.Context, after *PlayerResult, limit int,
) ([]PlayerResult, error) {
	if b.cancelled {
		return b.pageOfCancelled(ctx, after, limit)
	}
	// Two ranges of the index, as one condition with OR would read all who have the same score.
	ranges := []condition{where("true")}
	if after != nil {
		ranges = []condition{
			where("score = ? AND player > ?", after.Score, after.Name), where("score < ?", after.Score),
		}
	}
	var page []PlayerResult
	for _, within := range ranges {
		chosen := allOf(where("solve_id = ?", b.round.SolveID), within)
		players, err := b.players(ctx, where(`SELECT `+playerColumns+` FROM round_players p WHERE `+
			chosen.sql+` ORDER BY score DESC, player LIMIT ?`, append(chosen.args, limit-len(page))...))
		if err != nil {
			return nil, err
		}
		page = append(page, players...)
	}
	if b.round.Code == "" || len(page) == 0 {
		return page, nil
	}
	rankPlayers(page)
	if after == nil {
		return page, nil
	}
	return page, b.rankFromMiddle(ctx, page)
}

// rankFromMiddle corrects the ranks of a later page, which were counted from 1. Its first score may
// have had any number of players on earlier pages, so the second is looked up too.
func (b *scoreboard) rankFromMiddle(ctx context.Context, page []PlayerResult) error {
	offset, scores := 0, 0
	for i := range page {
		if isNewScore := page[i].Rank == i+1; isNewScore && scores < 2 {
			rank, err := b.rankOf(ctx, page[i].Score)
			if err != nil {
				return err
			}
			offset, scores = rank-page[i].Rank, scores+1
		}
		page[i].Rank += offset
	}
	return nil
}

func (b *scoreboard) pageOfCancelled(
	ctx context.Context, after *PlayerResult, limit int,
) ([]PlayerResult, error) {
	var page []PlayerResult
	scored := map[string]bool{}
	for _, p := range b.scorers {
		scored[p.Name] = true
		if after == nil || byRank(p, *after) > 0 {
			page = append(page, p)
		}
	}
	if len(page) >= limit {
		return page[:limit], nil
	}
	var afterName string
	if after != nil && after.Score == 0 {
		afterName = after.Name
	}
	others, err := b.players(ctx, where(`SELECT `+playerColumns+` FROM round_players p
		WHERE solve_id = ? AND player > ? ORDER BY player LIMIT ?`,
		b.round.SolveID, afterName, limit+len(b.scorers)))
	for _, p := range others {
		if !scored[p.Name] && len(page) < limit {
			p.Score, p.Rank = 0, len(b.scorers)+1
			page = append(page, p)
		}
	}
	return page, err
}

func (b *scoreboard) rankOf(ctx context.Context, score int) (int, error) {
	var better int
	if !b.cancelled {
		err := b.store.file.Get(ctx, &better, countBetter, b.round.SolveID, score)
		return better + 1, err
	}
	for better < len(b.scorers) && b.scorers[better].Score > score {
		better++
	}
	return better + 1, nil
}

// addOwn adds to the view what only the player with a key may see.
func (b *scoreboard) addOwn(ctx context.Context, key string) error {
	v := b.round
	players, err := b.store.playerResults(ctx, where(`p.solve_id = ?1 AND p.player = (
		SELECT player FROM round_players WHERE solve_id = ?1 AND key_hash = ?2)`,
		v.SolveID, play.HashKey(v.Code, key)))
	if err != nil {
		return err
	}
	if len(players) == 0 {
		return ErrNoPlayer
	}
	v.Own = &players[0]
	if v.Own.Rank, err = b.rankOf(ctx, v.Own.Score); err != nil {
		return err
	}
	puzzle, err := b.store.puzzle(ctx, v.Code)
	if err != nil {
		return err
	}
	var found play.WordSet
	for _, word := range v.Own.Words {
		if i, onBoard := puzzle.Index(word.Word); onBoard {
			found.Add(i)
		}
	}
	hints := puzzle.Hints(found)
	v.Hints, v.Left = hints.Hints, hints.Left
	if !v.Own.Finished {
		return nil
	}
	v.Missed = missedWords(&puzzle.Result, puzzle.Rules, found.Has)
	v.Finders = make(map[string]int, len(puzzle.Words))
	for _, word := range puzzle.Words {
		v.Finders[word] = 0
	}
	var word string
	var finders int
	query := where(`SELECT word, players FROM round_finders WHERE solve_id = ?`, v.SolveID)
	for err := range b.store.scan(ctx, query, &word, &finders) {
		if err != nil {
			return err
		}
		v.Finders[word] = finders
	}
	return nil
}

// A Standing sums up one player's rounds under one set of rules. Players are told apart by their
// exact names.
type Standing struct {
	Player    string
	Rounds    int
	Wins      int // the rounds against others in which nobody scored more
	Score     int // over all the rounds
	BestScore int `db:"best_score"`
	Words     int // that counted
	Rules     string
	MeanScore float64 `db:"mean_score"`
}

// Leaderboard sums up the rounds whose solves a filter chooses; an open round counts as it stands.
// Points under different rules cannot be compared, so each set of rules is ranked apart, in the order
// of their text. Its players come by their total score, then by their wins, and then by name.
//
// The filter's Current is ignored, as a rescore repeats a board but not the round played on it.
func (s *Store) Leaderboard(ctx context.Context, filter Filter) ([]Standing, error) {
	filter.Current = false
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return nil, err
	}
	// CROSS JOIN starts from the rounds, which are few beside the solves. A player's stored counts
	// spare reading the words, unless the round has cancelled some since.
	var standings []Standing
	err = s.file.Select(ctx, &standings, `
		WITH rounds AS MATERIALIZED (
			SELECT s.id, (SELECT label FROM rule_sets WHERE id = s.rule_set_id) AS rules,
				EXISTS (SELECT 1 FROM round_states WHERE solve_id = s.id AND cancels AND closed) AS recount
			FROM (SELECT DISTINCT solve_id FROM round_players) played
			CROSS JOIN solves s ON s.id = played.solve_id WHERE `+chosen.sql+`),
		results AS MATERIALIZED (
			SELECT r.id, r.rules, p.player,
				CASE WHEN r.recount THEN (SELECT coalesce(sum(points), 0) FROM player_words
					WHERE solve_id = r.id AND player = p.player) ELSE p.score END AS score,
				CASE WHEN r.recount OR p.counted IS NULL THEN (SELECT count(*) FROM player_words
					WHERE solve_id = r.id AND player = p.player AND verdict = 'counted')
					ELSE p.counted END AS words
			FROM rounds r CROSS JOIN round_players p ON p.solve_id = r.id),
		tops AS (SELECT id, max(score) AS best, count(*) AS players FROM results GROUP BY id)
		SELECT player, count(*) AS rounds, sum(score = best AND players > 1) AS wins,
			sum(score) AS score, max(score) AS best_score, sum(words) AS words, rules,
			avg(score) AS mean_score
		FROM results JOIN tops USING (id)
		GROUP BY rules, player ORDER BY rules, sum(score) DESC, wins DESC, player`, chosen.args...)
	return standings, err
}
