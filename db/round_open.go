package db

// An open round is a recorded solve that takes words until it is closed. Its code lets a player
// join, and a player's key lets that player send words. Each call is safe to repeat.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// Errors that a player of an open round can meet.
var (
	// ErrNameTaken is returned for a name that another player of the round has, in any letter case.
	ErrNameTaken = errors.New("the name is taken")
	// ErrNoPlayer is returned for a key that no player of the round has.
	ErrNoPlayer = errors.New("no player of this round has that key")
	// ErrRoundOver is returned for a new player or a new word once the round is closed, and for a new
	// word once its player has finished.
	ErrRoundOver = errors.New("the round is over")
)

var (
	errNoCode   = fmt.Errorf("%w with that code", ErrNoRound)
	errClosed   = fmt.Errorf("%w: it is closed", ErrRoundOver)
	errFinished = fmt.Errorf("%w: this player has finished", ErrRoundOver)

	errTooManyWords = fmt.Errorf("%w: a player may have at most %d words", ErrInvalidRound, maxCounted)
)

// Limits on an open round.
const (
	maxOpenPlayers = 200_000
	maxBoardWords  = 25_000
	maxCounted     = 5000 // words a player
	maxRejected    = 200  // that are kept of a player's rejected words
	maxSeconds     = 24 * 60 * 60
	// searchLimit is how long the hints of a board, or the verdict on a word, may take. On a board of
	// wildcards or of one letter they could take for ever.
	searchLimit = 5 * time.Second
)

// OpenRoundOptions describe an open round.
type OpenRoundOptions struct {
	// Name, such as a date, always gives the same round: if one has it, the board and the other
	// options are not used. A random name makes the call safe to repeat.
	Name string
	Tag  string // stored with the solve
	// Common names a dictionary whose words are the ones to find; the board's others are a bonus.
	// Without it, all are to find. A word that is worth no points never is.
	Common string
	// Seconds is how long each player has, by the client's clock. It is not enforced, so that a word
	// delayed by the network still counts. 0 is untimed.
	Seconds  int
	ClosesAt time.Time // if set, the round closes by itself then
	Cancel   bool      // at the close, cancel each word that more than one player has
}

func (o *OpenRoundOptions) validate() error {
	switch {
	case o.Seconds < 0 || o.Seconds > maxSeconds:
		return fmt.Errorf("the seconds must be 0 to %d, not %d", maxSeconds, o.Seconds)
	case !o.ClosesAt.IsZero() && !o.ClosesAt.After(time.Now()):
		return fmt.Errorf("it would close at %s, which is past", o.ClosesAt.Format(time.RFC3339))
	case o.Name != "" && strings.TrimSpace(o.Name) == "":
		return errors.New("its name is only spaces")
	}
	if err := play.CheckText(o.Name, play.MaxName); err != nil {
		return fmt.Errorf("its name %w", err)
	}
	return checkText("tag", o.Tag)
}

// OpenRound records a solve that takes players and their words until it is closed, and returns it
// with its code. The round keeps this game's version and rules, and its common words.
func (g *Game) OpenRound(
	ctx context.Context, board solver.Board, options OpenRoundOptions,
) (RoundView, error) {
	if options.Name != "" {
		view, err := g.store.Standings(ctx, StandingsQuery{Name: options.Name})
		if !errors.Is(err, ErrNoRound) {
			return view, err
		}
	}
	if err := options.validate(); err != nil {
		return RoundView{}, fmt.Errorf("%w: %w", ErrInvalidRound, err)
	}
	solve, common, err := g.setPuzzle(ctx, board, options.Common)
	if err != nil {
		return RoundView{}, err
	}
	var code string
	b := g.batchOf(&solve, options.Tag)
	err = g.store.shareCommit(ctx, func(r *recorder) error {
		ctx := context.WithoutCancel(ctx)
		// Another call may have taken the name meanwhile.
		err := r.tx.GetPrepared(ctx, `SELECT code FROM open_rounds WHERE name = ? ORDER BY solve_id`,
			[]any{orNull(options.Name)}, &code)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if err := r.insert(ctx, b); err != nil {
			return err
		}
		var closesAt int64
		if !options.ClosesAt.IsZero() {
			closesAt = options.ClosesAt.UnixMilli()
		}
		code = play.NewSecret()
		_, err = r.tx.ExecPrepared(ctx, `
			INSERT INTO open_rounds (solve_id, code, name, seconds, cancels, closes_at, closed, common)
			VALUES (?, ?, ?, ?, ?, ?, 0, ?)`,
			b.solves[0].ID, code, orNull(options.Name), options.Seconds, options.Cancel,
			orNull(closesAt), string(appendWordsJSON(nil, common)))
		return err
	})
	if err != nil {
		return RoundView{}, err
	}
	// The round is stored, so the caller must get its code.
	return g.store.Standings(context.WithoutCancel(ctx), StandingsQuery{Code: code})
}

// setPuzzle solves the board of a new round, and returns the words to find.
func (g *Game) setPuzzle(
	ctx context.Context, board solver.Board, commonRef string,
) (_ Solve, toFind []string, err error) {
	if board.Rows()*board.Cols() > play.MaxCells {
		return Solve{}, nil, fmt.Errorf("%w: its board may have at most %d cells",
			ErrInvalidRound, play.MaxCells)
	}
	common := g.solver.Trie()
	if commonRef != "" {
		if common, err = g.CommonWords(ctx, commonRef); err != nil {
			return Solve{}, nil, err
		}
	}
	solve, err := g.Solve(ctx, board)
	if err != nil {
		return Solve{}, nil, err
	}
	if solve.Count > maxBoardWords {
		return Solve{}, nil, fmt.Errorf("%w: its board has %d words, and may have at most %d",
			ErrInvalidRound, solve.Count, maxBoardWords)
	}
	for i, word := range solve.Words {
		if solve.WordPoints(i, g.rules) > 0 && common.Contains(word) {
			toFind = append(toFind, word)
		}
	}

	// No round is opened whose hints would keep its players waiting.
	ctx, cancel := context.WithTimeoutCause(ctx, searchLimit,
		fmt.Errorf("%w: its board has too many paths to give hints", ErrInvalidRound))
	defer cancel()
	_, err = generate.HintsFor(ctx, solve.Board, g.rules, toFind)
	return solve, toFind, err
}

// JoinRound adds a player to an open round, and returns the player's key, which is a secret. If key
// is empty, one is made. A key of the caller's own must be as hard to guess; joining again with it
// and the same name changes nothing.
func (s *Store) JoinRound(ctx context.Context, code, player, key string) (string, error) {
	name, err := play.PlayerName(player)
	if err == nil && len(key) > play.MaxName {
		err = fmt.Errorf("a key may have at most %d bytes", play.MaxName)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrInvalidRound, err)
	}
	if key == "" {
		key = play.NewSecret()
	}
	err = s.changeRound(ctx, code, func(ctx context.Context, w *roundWriter) error {
		e, err := w.entrant(ctx, play.HashKey(code, key))
		switch {
		case err != nil:
			return err
		case e.exists() && play.Fold(e.name) != play.Fold(name):
			return fmt.Errorf("%w: that key has joined under another name", ErrInvalidRound)
		case e.exists():
			return nil
		case e.closed:
			return errClosed
		}
		var players int
		if err := w.tx.GetPrepared(ctx, countPlayers, []any{e.solveID}, &players); err != nil {
			return err
		}
		if players >= maxOpenPlayers {
			return fmt.Errorf("%w: it is full, with %d players", ErrInvalidRound, players)
		}
		return e.join(ctx, name, time.Now().UnixMilli())
	})
	if err != nil {
		return "", err
	}
	return key, nil
}

// changeRound runs a write in a shared commit. A wrong code never gets as far as the write lock.
func (s *Store) changeRound(
	ctx context.Context, code string, change func(context.Context, *roundWriter) error,
) error {
	if _, err := s.puzzle(ctx, code); err != nil {
		return err
	}
	return s.shareCommit(ctx, func(r *recorder) error { return writeRound(ctx, r.tx, code, change) })
}

// FinishRound ends one player's game, and returns the round with that player's result, the words
// that the player missed, and how many players found each word. It can be called again, for the
// figures as they are then.
func (s *Store) FinishRound(ctx context.Context, code, key string) (RoundView, error) {
	err := s.changeRound(ctx, code, func(ctx context.Context, w *roundWriter) error {
		e, err := w.entrant(ctx, play.HashKey(code, key))
		if err != nil || e.finished {
			return err
		}
		if !e.exists() {
			return ErrNoPlayer
		}
		e.finished, e.changed = true, true
		if !e.closed {
			e.playedUntil = max(e.playedUntil, time.Now().UnixMilli())
		}
		return nil
	})
	if err != nil {
		return RoundView{}, err
	}
	return s.Standings(ctx, StandingsQuery{Code: code, Key: key})
}

// CloseRound stops an open round from taking players and words, and returns the first page of its
// final standings. Closing it again changes nothing.
func (s *Store) CloseRound(ctx context.Context, code string) (RoundView, error) {
	err := s.changeRound(ctx, code, func(ctx context.Context, w *roundWriter) error {
		return w.close(ctx)
	})
	if err != nil {
		return RoundView{}, err
	}
	return s.Standings(ctx, StandingsQuery{Code: code})
}

// A puzzleCache keeps the boards of the rounds that are being played. It holds only what never
// changes, so another process may play, close or delete the same rounds.
type puzzleCache struct {
	// loading admits one load at a time, so that players who arrive together share it.
	loading chan struct{}

	mu     sync.RWMutex
	byCode map[string]*play.Puzzle
	words  int
}

func newPuzzleCache() *puzzleCache {
	return &puzzleCache{loading: make(chan struct{}, 1), byCode: map[string]*play.Puzzle{}}
}

func (c *puzzleCache) get(code string) *play.Puzzle {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.byCode[code]
}

// put drops other puzzles, at random, until the words fit in about 30 MiB.
func (c *puzzleCache) put(code string, puzzle *play.Puzzle) {
	const mostWords, overhead = 200_000, 20
	c.mu.Lock()
	defer c.mu.Unlock()
	c.words += overhead + puzzle.Count
	for other, dropped := range c.byCode {
		if c.words <= mostWords {
			break
		}
		c.words -= overhead + dropped.Count
		delete(c.byCode, other)
	}
	c.byCode[code] = puzzle
}

// puzzle returns the board of an open round. It loads no dictionary.
func (s *Store) puzzle(ctx context.Context, code string) (*play.Puzzle, error) {
	if puzzle := s.puzzles.get(code); puzzle != nil {
		return puzzle, nil
	}
	var round struct {
		SolveID int64 `db:"solve_id"`
		Common  string
	}
	err := s.file.Get(ctx, &round, `SELECT solve_id, common FROM open_rounds WHERE code = ?`, code)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errNoCode
	}
	if err != nil {
		return nil, err
	}
	select {
	case s.puzzles.loading <- struct{}{}:
		defer func() { <-s.puzzles.loading }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if puzzle := s.puzzles.get(code); puzzle != nil {
		return puzzle, nil
	}
	solve, rules, err := s.solveWithRules(ctx, round.SolveID)
	if err != nil {
		return nil, err
	}
	d, err := s.Dictionary(ctx, solve.Dictionary)
	if err != nil {
		return nil, err
	}
	common := wordsIn(round.Common)
	puzzle, err := play.NewPuzzle(ctx, solve.Board, rules, solve.Result, common, s.storedDictionary(d))
	if err != nil {
		return nil, err
	}
	s.puzzles.put(code, puzzle)
	return puzzle, nil
}
