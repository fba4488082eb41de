package db

// A round is a solve and what players made of it. This file has the round whose lists all come at
// once, and reading any round back; round_open.go has the one that takes words over time.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

var (
	// ErrInvalidRound is returned for players, words or options that a round cannot take, such as
	// those past a limit.
	ErrInvalidRound = errors.New("not a valid round")
	// ErrNoRound is returned for a solve, a code or a name that has no round.
	ErrNoRound = errors.New("no round was played")
)

// Limits on a round whose lists come at once.
const (
	maxPlayers    = 1000
	maxRoundWords = 1_000_000 // in all the players' lists together
	// maxEntryLength is the most characters of a player's name, or of an entry in a player's list. It
	// leaves room for the longest word with combining marks, and keeps pasted files out of history.
	maxEntryLength = 1000
)

// A Player is one player's list.
type Player struct {
	Name  string
	Words []string // as they were written, in any case; a repeat counts once
}

// RoundOptions adjust a round.
type RoundOptions struct {
	NoCancel bool   // let a word count even if another player has it too
	Tag      string // stored with the solve
	// Timeout, if set, limits the scoring, which then fails with [solver.ErrTimeout]. Unlike a
	// context's deadline, it does not count the wait for the disk.
	Timeout time.Duration
}

// A Round is a board's solve, and what players made of it.
type Round struct {
	Solve   Solve          // with its words
	Players []PlayerResult // by rank, and among equals by name
	Missed  []ScoredWord   // the words that nobody had: by points, then length, then code point
}

// A PlayerResult is how one player did in a round.
type PlayerResult struct {
	Name  string
	Rank  int // from 1; players with the same score share one
	Score int
	Words []PlayerWord // in code-point order

	// The rest is zero unless the round is an open one.
	JoinedAt time.Time
	Elapsed  time.Duration // from joining to finishing or, until then, to the last new word
	Finished bool
}

// A PlayerWord is one entry of a player's list.
type PlayerWord struct {
	Word    string // as the dictionary spells it
	Verdict Verdict
	Points  int    // on its best path, or the best that was dragged; 0 unless it is counted
	Reason  string // why it is rejected
}

// A Verdict says whether a player's word scores.
type Verdict string

// The verdicts.
const (
	Counted   Verdict = "counted"
	Cancelled Verdict = "cancelled" // another player has it too
	Rejected  Verdict = "rejected"  // it is not one of the board's words
)

// A ScoredWord is one of a board's words, with the points of its best path.
type ScoredWord struct {
	Word   string
	Points int
}

// With returns the player's words that have a verdict.
func (p *PlayerResult) With(verdict Verdict) []string {
	words := []string{}
	for _, word := range p.Words {
		if word.Verdict == verdict {
			words = append(words, word.Word)
		}
	}
	return words
}

// ScoreRound scores each player's words on a board, and records nothing. A word that two players
// have is cancelled for both, as in the boxed game, unless the options say otherwise. It takes 1 to
// 1,000 players, each with a name of their own, and a million words in all.
func (g *Game) ScoreRound(
	ctx context.Context, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	if err := checkText("tag", options.Tag); err != nil {
		return Round{}, err
	}
	players, err := g.spellPlayers(players)
	if err != nil {
		return Round{}, err
	}
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, options.Timeout, solver.ErrTimeout)
		defer cancel()
	}
	solve, err := g.Solve(ctx, board)
	if err != nil {
		return Round{}, err
	}
	solve.Tag = options.Tag
	round := newRound(solve, g.rules, players, !options.NoCancel)
	if err := g.giveReasons(ctx, &round); err != nil {
		return Round{}, err
	}
	return round, nil
}

// spellPlayers checks the players, and returns their lists spelled, sorted and without repeats.
func (g *Game) spellPlayers(players []Player) ([]Player, error) {
	if err := checkPlayers(players); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalidRound, err)
	}
	spelled := make([]Player, len(players))
	for i, player := range players {
		var words []string
		for _, text := range player.Words {
			word, err := play.Spell(g.dictionary.Options.Spelling, text)
			if err != nil {
				return nil, err
			}
			if word != "" {
				words = append(words, word)
			}
		}
		slices.Sort(words)
		spelled[i] = Player{Name: player.Name, Words: slices.Compact(words)}
	}
	return spelled, nil
}

func checkPlayers(players []Player) error {
	if len(players) == 0 || len(players) > maxPlayers {
		return fmt.Errorf("there must be 1 to %d players, not %d", maxPlayers, len(players))
	}
	named, words := map[string]bool{}, 0
	for _, player := range players {
		words += len(player.Words)
		switch {
		case strings.TrimSpace(player.Name) == "":
			return errors.New("a player has no name")
		case named[player.Name]:
			return fmt.Errorf("two players are named %.40q", player.Name)
		case words > maxRoundWords:
			return fmt.Errorf("the lists have more than %d words", maxRoundWords)
		}
		named[player.Name] = true
		for _, text := range append([]string{player.Name}, player.Words...) {
			if err := play.CheckText(text, maxEntryLength); err != nil {
				return fmt.Errorf("player %.40q: %w", player.Name, err)
			}
		}
	}
	return nil
}

// newRound gives verdicts, scores and ranks, but no reasons. It needs only the solve's words, so a
// stored round can be checked without its dictionary. The lists must be spelled, sorted and without
// repeats.
func newRound(solve Solve, rules solver.Rules, players []Player, cancels bool) Round {
	finders := map[string]int{}
	for _, player := range players {
		for _, word := range player.Words {
			finders[word]++
		}
	}
	isFound := func(i int) bool { return finders[solve.Words[i]] > 0 }
	round := Round{Solve: solve, Missed: missedWords(&solve.Result, rules, isFound)}
	for _, player := range players {
		result := PlayerResult{Name: player.Name}
		for _, word := range player.Words {
			judged := PlayerWord{Word: word}
			i, found := slices.BinarySearch(solve.Words, word)
			switch {
			case !found:
				judged.Verdict = Rejected
			case cancels && finders[word] > 1:
				judged.Verdict = Cancelled
			default:
				judged.Verdict, judged.Points = Counted, solve.WordPoints(i, rules)
			}
			result.Score += judged.Points
			result.Words = append(result.Words, judged)
		}
		round.Players = append(round.Players, result)
	}
	rankPlayers(round.Players)
	return round
}

func byRank(a, b PlayerResult) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Name, b.Name))
}

func rankPlayers(players []PlayerResult) {
	slices.SortFunc(players, byRank)
	for i := range players {
		players[i].Rank = i + 1
		if i > 0 && players[i].Score == players[i-1].Score {
			players[i].Rank = players[i-1].Rank
		}
	}
}

func missedWords(
	result *solver.Result, rules solver.Rules, isFound func(i int) bool,
) (missed []ScoredWord) {
	for i, word := range result.Words {
		if !isFound(i) {
			missed = append(missed, ScoredWord{Word: word, Points: result.WordPoints(i, rules)})
		}
	}
	slices.SortFunc(missed, func(a, b ScoredWord) int {
		return cmp.Or(
			cmp.Compare(b.Points, a.Points),
			cmp.Compare(rules.Digraphs.Length(b.Word), rules.Digraphs.Length(a.Word)),
			cmp.Compare(a.Word, b.Word))
	})
	return missed
}

// giveReasons says why each rejected word is, in the words of [Game.Check].
func (g *Game) giveReasons(ctx context.Context, round *Round) error {
	judge, err := g.judge(round.Solve.Board)
	if err != nil {
		return err
	}
	for _, player := range round.Players {
		for i := range player.Words {
			word := &player.Words[i]
			if word.Verdict != Rejected {
				continue
			}
			verdict, err := judge.Word(ctx, word.Word)
			// A quick search does not look at its context, and there may be very many of them.
			if err := cmp.Or(err, context.Cause(ctx)); err != nil {
				return err
			}
			word.Reason = newRefusal(verdict).Unwrap().Error()
		}
	}
	return nil
}

// RecordRound is [Game.ScoreRound] that commits the round and its solve to history together.
func (g *Game) RecordRound(
	ctx context.Context, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	round, err := g.ScoreRound(ctx, board, players, options)
	if err != nil {
		return Round{}, err
	}
	if err := g.store.shareCommit(ctx, g.roundWrite(ctx, &round, options)); err != nil {
		return Round{}, err
	}
	return round, nil
}

// RecordRound is [Game.RecordRound] within the transaction, as [Tx.Record] is for a solve.
func (tx *Tx) RecordRound(
	ctx context.Context, game *Game, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	round, err := game.ScoreRound(ctx, board, players, options)
	if err != nil {
		return Round{}, err
	}
	if err := tx.record(game, game.roundWrite(ctx, &round, options)); err != nil {
		return Round{}, err
	}
	return round, nil
}

// roundWrite returns the write that stores a round with its solve, and gives that solve its ID.
func (g *Game) roundWrite(
	ctx context.Context, round *Round, options RoundOptions,
) func(*recorder) error {
	b := g.batchOf(&round.Solve, options.Tag)
	return func(r *recorder) error {
		if err := r.insert(ctx, b); err != nil {
			return err
		}
		round.Solve = b.solves[0]
		return insertRound(context.WithoutCancel(ctx), r.tx, round, !options.NoCancel)
	}
}

func insertRound(ctx context.Context, tx *sqlite.Tx, round *Round, cancels bool) error {
	const (
		insertPlayer = `INSERT INTO round_players (solve_id, player, rank, score, cancels)
			VALUES (?, ?, ?, ?, ?)`
		insertWord = `INSERT INTO round_words (solve_id, player, word, verdict, points, reason)
			VALUES (?, ?, ?, ?, ?, ?)`
	)
	id := round.Solve.ID
	for _, p := range round.Players {
		_, err := tx.ExecPrepared(ctx, insertPlayer, id, p.Name, p.Rank, p.Score, cancels)
		if err != nil {
			return err
		}
		for _, w := range p.Words {
			_, err := tx.ExecPrepared(ctx, insertWord,
				id, p.Name, w.Word, string(w.Verdict), w.Points, orNull(w.Reason))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Round returns the whole of the round that was played on a solve, or fails with [ErrNoSolve] or
// [ErrNoRound]. It has every word, so it is not for the players of a round that is still open;
// [Store.Standings] is, and gives a page at a time.
func (s *Store) Round(ctx context.Context, solveID int64) (Round, error) {
	solve, rules, err := s.solveWithRules(ctx, solveID)
	if err != nil {
		return Round{}, err
	}
	players, err := s.playerResults(ctx, where("p.solve_id = ?", solveID))
	if err != nil {
		return Round{}, err
	}
	var isOpen bool
	err = s.file.Get(ctx, &isOpen, `SELECT count(*) FROM open_rounds WHERE solve_id = ?`, solveID)
	switch {
	case err != nil:
		return Round{}, err
	case isOpen:
		rankPlayers(players)
	case len(players) == 0:
		return Round{}, fmt.Errorf("%w on solve %d", ErrNoRound, solveID)
	default:
		slices.SortStableFunc(players, func(a, b PlayerResult) int { return a.Rank - b.Rank })
	}
	found := map[string]bool{}
	for _, player := range players {
		for _, word := range player.Words {
			found[word.Word] = true
		}
	}
	missed := missedWords(&solve.Result, rules, func(i int) bool { return found[solve.Words[i]] })
	return Round{Solve: solve, Players: players, Missed: missed}, nil
}

func (s *Store) solveWithRules(ctx context.Context, id int64) (Solve, solver.Rules, error) {
	solve, err := s.SolveByID(ctx, id)
	if err != nil {
		return Solve{}, solver.Rules{}, err
	}
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return Solve{}, solver.Rules{}, fmt.Errorf("solve %d has no valid rules: %w", id, ErrDamaged)
	}
	return solve, rules, nil
}

// playerResults returns the rows of round_players p that a condition chooses, by name, with their
// words. Those of an open round have no rank yet.
func (s *Store) playerResults(
	ctx context.Context, chosen condition,
) (results []PlayerResult, _ error) {
	query := where(`
		SELECT `+playerColumns+`, coalesce(w.word, ''), coalesce(w.verdict, ''),
			coalesce(w.points, 0), coalesce(w.reason, '')
		FROM round_players p LEFT JOIN player_words w USING (solve_id, player)
		WHERE `+chosen.sql+` ORDER BY p.player, w.word`, chosen.args...)
	var p playerRow
	var w PlayerWord
	targets := append(p.targets(), &w.Word, &w.Verdict, &w.Points, &w.Reason)
	for err := range s.scan(ctx, query, targets...) {
		if err != nil {
			return nil, err
		}
		isOpen := p.joinedAt != 0
		if len(results) == 0 || results[len(results)-1].Name != p.name {
			if isOpen {
				p.score = 0 // the stored one still has the cancelled words
			}
			results = append(results, p.result())
		}
		if last := &results[len(results)-1]; w.Word != "" {
			last.Words = append(last.Words, w)
			if isOpen {
				last.Score += w.Points
			}
		}
	}
	return results, nil
}

// A playerRow is the playerColumns of a row of round_players p.
type playerRow struct {
	name                  string
	rank, score           int
	joinedAt, playedUntil int64 // Unix milliseconds
	finished              bool
}

const playerColumns = `p.player, p.rank, p.score, coalesce(p.joined_at, 0),
	coalesce(p.played_until, 0), coalesce(p.finished, 0)`

func (p *playerRow) targets() []any {
	return []any{&p.name, &p.rank, &p.score, &p.joinedAt, &p.playedUntil, &p.finished}
}

func (p *playerRow) result() PlayerResult {
	return PlayerResult{
		Name: p.name, Rank: p.rank, Score: p.score, Finished: p.finished,
		JoinedAt: timeOfMillis(p.joinedAt),
		Elapsed:  time.Duration(p.playedUntil-p.joinedAt) * time.Millisecond,
	}
}

// timeOfMillis gives the zero time for 0.
func timeOfMillis(unix int64) time.Time {
	if unix == 0 {
		return time.Time{}
	}
	return time.UnixMilli(unix).UTC()
}
