package db_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// catGame returns a fixture whose one word is CAT, with a game and a board that has the word.
func catGame(t tester) (*fixture, *db.Game, solver.Board) {
	f := newFixture(t)
	f.importWords("", "CAT")
	game := must(f.Game(t.Context(), "v1", solver.Contest()))
	return f, game, must(game.ParseBoard("CAT/"))
}

// whileLocked calls during while the store's write lock is held, once that many calls have queued.
func (f *fixture) whileLocked(start func(), queued int, during func()) {
	check(f.t, f.WithLock(f.t.Context(), func() {
		start()
		for f.WaitingToCommit() < queued {
			time.Sleep(time.Millisecond)
		}
		during()
	}))
}

// commitsInLog counts the frames of the log that end a transaction.
func (f *fixture) commitsInLog() (commits int) {
	const logHeader, frameHeader, pageSize = 32, 24, 16384
	log := must(os.ReadFile(f.path + "-wal"))
	for at := logHeader; at < len(log); at += frameHeader + pageSize {
		if binary.BigEndian.Uint32(log[at+4:]) != 0 {
			commits++
		}
	}
	return commits
}

func TestWaitingCallersShareOneCommit(t *testing.T) {
	const callers = 20
	f, game, board := catGame(t)
	before := f.commitsInLog()
	var running sync.WaitGroup
	f.whileLocked(func() {
		for caller := range callers {
			running.Go(func() {
				solve := must(game.Record(t.Context(), board, fmt.Sprint(caller)))
				if tag := f.column("SELECT tag FROM history WHERE id = ?", solve.ID); tag != fmt.Sprint(caller) {
					t.Errorf("caller %d has solve %d, whose tag another client sees as %q", caller, solve.ID, tag)
				}
			})
		}
	}, callers, func() {})
	running.Wait()
	if commits := f.commitsInLog() - before; commits != 1 {
		t.Errorf("%d commits", commits)
	}
}

func TestOneCallersFaultHarmsNoOther(t *testing.T) {
	f, game, board := catGame(t)
	f.importWords("", "ACT")
	deleted := must(f.Game(t.Context(), "v2", solver.Contest()))
	must(f.DeleteDictionary(t.Context(), "v2"))
	impatient, giveUp := context.WithCancel(t.Context())
	results := make([]chan error, 5)
	call := func(ctx context.Context, i int, game *db.Game) {
		results[i] = make(chan error, 1)
		go func() { results[i] <- errorOf(game.Record(ctx, board, fmt.Sprint(i))) }()
		for f.WaitingToCommit() <= i {
			time.Sleep(time.Millisecond)
		}
	}
	f.whileLocked(func() {
		call(impatient, 0, game) // the leader, which is waiting for the lock
		call(t.Context(), 1, game)
		call(t.Context(), 2, deleted)
		call(impatient, 3, game)
		call(t.Context(), 4, game)
	}, len(results), func() {
		giveUp()
		for _, i := range []int{0, 3} {
			if err := <-results[i]; !errors.Is(err, context.Canceled) {
				t.Errorf("caller %d got %v", i, err)
			}
		}
	})
	check(t, errors.Join(<-results[1], <-results[4]))
	if err := <-results[2]; !errors.Is(err, db.ErrNoDictionary) {
		t.Errorf("the caller with a deleted dictionary got %v", err)
	}
	if tags := f.column("SELECT tag FROM history ORDER BY id"); tags != "1 4" {
		t.Errorf("stored %s", tags)
	}
}

func TestEveryPathSpellsItsBoards(t *testing.T) {
	for want, c := range map[string]struct {
		spelling    importer.Spelling
		word, board string
	}{
		"ET/EX ETE":  {importer.Spelling{FoldAccents: true}, "été", "ÉT/ÉX"},
		"ЕЛ/КА ЕЛКА": {importer.Spelling{Map: "ё=Е"}, "ёлка", "ЁЛ/КА"},
		"VI/AX VIA":  {importer.Spelling{Map: "u=V"}, "uia", "UI/AX"},
	} {
		f := newFixture(t)
		f.importText("", c.word, importer.ListOptions{Spelling: c.spelling})
		game := must(f.Game(t.Context(), "v1", solver.Contest(), solver.WithJobs(1)))
		board := must(solver.ParseBoard(c.board))
		unspelled := must(importer.NewBoardReader("in", strings.NewReader(c.board), importer.BoardOptions{}))
		defer unspelled.Close()
		options := db.StreamOptions{Record: true}
		must(game.Record(t.Context(), board, ""))
		check(t, game.SolveAll(t.Context(), db.FeedSlice([]solver.Board{board, board}), options, nil))
		check(t, game.SolveAll(t.Context(), unspelled, options, nil))
		if got := f.column("SELECT board || ' ' || longest_word FROM history"); got != strings.TrimSpace(strings.Repeat(want+" ", 4)) {
			t.Errorf("stored %s, want %s each time", got, want)
		}
	}
}

func TestRecordTogetherStoresAllOrNothing(t *testing.T) {
	f, game, cat := catGame(t)
	boards := []solver.Board{cat, must(game.ParseBoard("DOG/")), cat}
	errNoWords := errors.New("a board has no words")
	_, err := game.RecordTogether(t.Context(), boards, "a", func(solve db.Solve) error {
		f.record("v1", solver.Contest(), "TAC/", "other") // The write lock is free meanwhile.
		if solve.Count == 0 {
			return errNoWords
		}
		return nil
	})
	if tags := f.column("SELECT group_concat(tag) FROM history"); !errors.Is(err, errNoWords) || tags != "other,other" {
		t.Errorf("got %v, and solves tagged %s", err, tags)
	}
	for i, solve := range must(game.RecordTogether(t.Context(), boards, "b", nil)) {
		stored := must(f.SolveByID(t.Context(), solve.ID))
		if solve.ID != int64(3+i) || stored.Tag != "b" || stored.Board != boards[i] || stored.Score != solve.Score {
			t.Errorf("board %d: got %+v, stored %+v", i, solve, stored)
		}
	}
	if count := f.column("SELECT count(*) FROM history"); count != "5" {
		t.Errorf("the history has %s solves", count)
	}
}
