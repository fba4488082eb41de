package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type roundCommand struct {
	Board string   `arg:"" optional:"" predictor:"file" help:"A board, or a file with one. With --open and none, one is rolled."`
	Files []string `arg:"" optional:"" name:"file" sep:"none" predictor:"file" help:"One list of words for each player, who is named after the file."`

	Open  bool   `help:"Open a round that players join in their own time, and print its code."`
	Close string `placeholder:"CODE" help:"Close an open round, and print its final standings."`
	openRoundFlags

	dictFlag
	NoCancel bool   `help:"Let a word count even if another player has it too."`
	Missed   amount `default:"10" placeholder:"N" help:"How many of the missed words to show; 0 is all. Default: 10."`
	tagFlag
	NoRecord bool     `help:"Keep no history."`
	Timeout  duration `placeholder:"TIME" help:"Give up after this long, such as 10s."`
	sizeFlag
	encodingFlag
	formatFlag
	rulesFlags
}

func (roundCommand) Help() string {
	return `Prints the ranking, each rejected word with the reason, and the best words that everyone missed.

Words may be in any case, between spaces, commas or lines. A repeat counts once, and a word that two players have is cancelled.

Examples:

	boggledb round --rules boggle PERS/LATG/SINE/TERS ann.txt bo.txt
	boggledb round --rules ruzzle --no-cancel board.txt players/*.txt
	boggledb round --open --rules boggle --name 2027-01-31 --closes-at 24h`
}

func (c *roundCommand) Validate() error {
	switch {
	case c.Close != "" && (c.Open || c.Board != ""):
		return errors.New("--close takes only the round's code")
	case c.Open:
		return c.validateOpen()
	case c.openRoundFlags != openRoundFlags{}:
		return errors.New("--name, --common, --seconds, --closes-at and --cancel need --open")
	case c.Close == "" && len(c.Files) == 0:
		return errors.New("give a board and a file for each player, or --open")
	case c.NoRecord && c.Tag != "":
		return errors.New("--tag labels a recorded round: leave out --no-record or --tag")
	}
	return nil
}

func (c *roundCommand) Run(ctx context.Context, a *app) error {
	if c.Close != "" {
		return c.closeRound(ctx, a)
	}
	rules, err := c.rulesOrDefault(ctx, a, solver.Contest())
	if err := cmp.Or(err, checkFiles([]string{c.Board})); err != nil {
		return err
	}
	if c.Open {
		return c.openRound(ctx, a, rules)
	}
	players, err := c.readPlayers(ctx, a)
	if err != nil {
		return err
	}
	game, err := a.game(ctx, c.Dict, !c.NoRecord, rules)
	if errors.Is(err, db.ErrReadOnly) {
		return fmt.Errorf("%w, which allows only --no-record", err)
	}
	if err != nil {
		return err
	}
	board, err := c.readBoard(ctx, a, game)
	if err != nil {
		return err
	}

	play := game.RecordRound
	if c.NoRecord {
		play = game.ScoreRound
	}
	ctx, cancel := c.Timeout.limit(ctx)
	defer cancel()
	options := db.RoundOptions{NoCancel: c.NoCancel, Tag: string(c.Tag)}
	round, err := play(ctx, board, players, options)
	if err != nil {
		return err
	}
	if !c.isText() {
		fields := fieldset.RoundPlayer(&round)
		return output.List(output.NewListing(a.out, c.Format, fields, nil), round.Players)
	}
	a.noteRound(round.Solve.Board, round.Solve.Rules, round.Solve.ID)
	if err := a.printPlayers(round.Players); err != nil {
		return err
	}
	a.printMissed(&round, c.Missed)
	return nil
}

func (c *roundCommand) readBoard(ctx context.Context, a *app, game *db.Game) (solver.Board, error) {
	reading := game.BoardOptions()
	reading.Size, reading.Encoding = c.Size, c.Encoding
	board, err := a.readOneBoard(ctx, c.Board, reading)
	if err == nil {
		a.noteIgnoredBonuses(board, game.Solver().Rules())
	}
	return board, err
}

func (c *roundCommand) readPlayers(ctx context.Context, a *app) ([]db.Player, error) {
	var players []db.Player
	fileOf := map[string]string{}
	for _, path := range c.Files {
		if isSameFile(path, c.Board) { // as in "round board.txt *.txt"
			a.note("Note: %s is the board, so it is no player's list.", path)
			continue
		}
		if path == "-" && c.Board == "-" {
			return nil, usagef("standard input can hold the board or one player's words, not both")
		}
		player, err := a.readPlayer(ctx, path, c.Encoding)
		if err != nil {
			return nil, err
		}
		if other, taken := fileOf[player.Name]; taken {
			return nil, usagef("%s and %s would both be the player %s: give each file its own name",
				other, path, player.Name)
		}
		if len(player.Words) == 0 {
			a.note("Note: %s has no words.", path)
		}
		fileOf[player.Name] = path
		players = append(players, player)
	}
	return players, nil
}

func (a *app) readPlayer(
	ctx context.Context, path string, enc importer.Encoding,
) (db.Player, error) {
	in, err := a.openInput(path, "a player's words")
	if err != nil {
		return db.Player{}, err
	}
	defer in.close()
	words, err := readInterruptibly(ctx, func() ([]string, error) {
		return importer.ReadPlayerWords(in.name, in.reader, enc)
	})
	return db.Player{Name: playerName(in.name), Words: words}, err
}

func isSameFile(path, other string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// playerName is a file's name without its folder and extension. Some file systems decompose
// accents, which would make two players of one.
func playerName(path string) string {
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return norm.NFC.String(cmp.Or(stem, name))
}
