package cli

import (
	"context"
	"errors"
	"io"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

type judgeCommand struct {
	Contest string `arg:"" enum:"baekjoon,algospot" help:"baekjoon (problem 9202, GCPC 2013) or algospot (BOGGLE)."`
	File    string `arg:"" optional:"" predictor:"file" help:"The contest's input. Default: standard input."`

	Record bool `help:"Store each word list as a dictionary, and its boards as history."`
	tagFlag
	encodingFlag
}

func (judgeCommand) Help() string {
	return `Prints exactly what the contest's judge expects. It needs no database.

Examples:

	boggledb judge baekjoon < input.txt
	boggledb judge algospot --record input.txt`
}

func (c *judgeCommand) Validate() error { return c.checkRecorded(c.Record) }

func (c *judgeCommand) Run(ctx context.Context, a *app) error {
	preset, read, answer := "algospot", importer.ReadAlgospot, answerAlgospot
	if c.Contest == "baekjoon" {
		preset, read, answer = "contest", readBaekjoon, answerBaekjoon
	}
	rules, err := solver.ParseRules(preset)
	if err != nil {
		return err
	}
	in, err := a.openInput(c.File, "the contest's input")
	if err != nil {
		return err
	}
	defer in.close()
	cases, err := readInterruptibly(ctx, func() ([]importer.Contest, error) {
		return read(in.name, in.reader, c.Encoding)
	})
	if err != nil {
		return err
	}
	if c.Record {
		if _, err := a.create(ctx); err != nil {
			return err
		}
	}
	for _, contest := range cases {
		if c.Record {
			if err := c.record(ctx, a.store, contest, rules); err != nil {
				return err
			}
		}
		if err := answer(ctx, a, contest, rules); err != nil {
			return err
		}
	}
	return nil
}

func readBaekjoon(
	name string, r io.Reader, encoding importer.Encoding,
) ([]importer.Contest, error) {
	only, err := importer.ReadBaekjoon(name, r, encoding)
	return []importer.Contest{only}, err
}

func (c *judgeCommand) record(
	ctx context.Context, store *db.Store, contest importer.Contest, rules solver.Rules,
) error {
	list, err := importer.NewList(contest.Place.String(), importer.Spelling{}, contest.Words)
	if err != nil {
		return err
	}
	d, err := store.ImportContest(ctx, c.Contest, list)
	if err != nil {
		return err
	}
	game, err := store.Game(ctx, d.Label, rules)
	if err != nil {
		return err
	}
	options := db.StreamOptions{Record: true, Tag: string(c.Tag)}
	return game.SolveAll(ctx, db.FeedSlice(contest.Boards), options, nil)
}

func answerBaekjoon(
	ctx context.Context, a *app, contest importer.Contest, rules solver.Rules,
) error {
	trie, err := solver.NewTrie(contest.Words)
	if err != nil {
		return err
	}
	s, err := solver.New(trie, rules)
	if err != nil {
		return err
	}
	for _, board := range contest.Boards {
		result, err := s.Score(ctx, board)
		if err != nil {
			return err
		}
		a.printResult(&result)
	}
	return nil
}

func answerAlgospot(
	ctx context.Context, a *app, contest importer.Contest, rules solver.Rules,
) error {
	finder, err := solver.NewFinder(contest.Boards[0], rules)
	if err != nil {
		return err
	}
	for _, word := range contest.Words {
		_, err := finder.Path(ctx, word)
		_, missing := errors.AsType[*solver.NoPathError](err)
		switch {
		case missing:
			a.print("%s NO", word)
		case err != nil:
			return err
		default:
			a.print("%s YES", word)
		}
	}
	return nil
}
