package request

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

const (
	rolls = 5
	// A board with fewer words than this is improved on, for up to improvingTime.
	enoughWords   = 15
	improvingTime = 300 * time.Millisecond
)

// Playable makes a board for people to play: the richest of a few rolls that are not in the history,
// with bonus cells if the rules count them. The zero size is 4x4. Rolls seldom spell the words of a
// short list, so for one of those it searches for a board.
func Playable(
	ctx context.Context, store *db.Store, game *db.Game, size importer.Size,
) (solver.Board, error) {
	tiles, err := Tiles{Dice: AutoDice, Size: size}.Resolve(game, solver.Board{}, nil)
	if err != nil {
		return solver.Board{}, err
	}
	avoid, err := wordsToAvoid(ctx, store, game.Dictionary())
	if err != nil {
		return solver.Board{}, err
	}
	best, err := richestRoll(ctx, store, game, tiles, avoid)
	// The search cannot avoid words, and the family list needs none.
	if err == nil && best.Result.Count < enoughWords && avoid == nil {
		tiles.Dice = nil
		best, err = improve(ctx, game, tiles, best)
	}
	switch {
	case err != nil:
		return solver.Board{}, err
	case best.Result.Count == 0:
		return solver.Board{}, &FieldError{"size", fmt.Errorf(
			"no board of %d cells was found that has a word of %s under these rules",
			Cells(tiles), game.Dictionary().Label)}
	case game.Solver().Rules().HasLetterValues():
		return scatterBonuses(best.Board)
	}
	return best.Board, nil
}

// wordsToAvoid returns nil unless the list is the one for families, who should not even be able to
// trace an offensive word.
func wordsToAvoid(ctx context.Context, store *db.Store, d db.Dictionary) (*solver.Trie, error) {
	if d.Name != "english-family" {
		return nil, nil
	}
	words, _, err := store.Offensive(ctx, d.Options.Spelling)
	if err != nil {
		return nil, err
	}
	return solver.NewTrie(words)
}

// richestRoll returns no board if none has a word. It does not roll again in place of a board that
// is in the history, since for a tiny list or size there may be no other.
func richestRoll(
	ctx context.Context, store *db.Store, game *db.Game, tiles generate.Tiles, avoid *solver.Trie,
) (best generate.Found, _ error) {
	for range rolls {
		options := generate.Options{Tiles: tiles, Count: 1}
		for board, err := range generate.Boards(ctx, game.Solver(), generate.Brief{Avoid: avoid}, options) {
			if err != nil {
				return best, err
			}
			result, err := game.Solver().Score(ctx, board)
			if err != nil {
				return best, err
			}
			if result.Count <= best.Result.Count {
				continue
			}
			seen, err := store.Seen(ctx, board)
			if err != nil {
				return best, err
			}
			if !seen {
				best = generate.Found{Board: board, Result: result}
			}
		}
	}
	return best, nil
}

func improve(
	ctx context.Context, game *db.Game, tiles generate.Tiles, best generate.Found,
) (generate.Found, error) {
	searching, cancel := context.WithTimeout(ctx, improvingTime)
	defer cancel()
	found, err := generate.Optimize(searching, game.Solver(), generate.Search{
		Tiles: tiles, Goal: generate.Words, Target: min(enoughWords, game.Dictionary().WordCount),
	})
	if err != nil {
		return best, err
	}
	if len(found) > 0 && found[0].Result.Count > best.Result.Count {
		best = found[0]
	}
	return best, context.Cause(ctx)
}

// scatterBonuses puts one of each usual bonus on a tile of its own.
func scatterBonuses(board solver.Board) (solver.Board, error) {
	usual := []solver.Bonus{{WordFactor: 2}, {LetterFactor: 2}, {LetterFactor: 3}, {WordFactor: 3}}
	tiles := slices.Collect(board.Tiles())
	bonuses := make([]solver.Bonus, len(tiles))
	for _, cell := range rand.Perm(len(tiles)) {
		if tiles[cell] != solver.Hole && len(usual) > 0 {
			bonuses[cell], usual = usual[0], usual[1:]
		}
	}
	return board.WithBonuses(bonuses)
}
