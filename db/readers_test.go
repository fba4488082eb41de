package db_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// recordMany records copies of one board.
func (f *fixture) recordMany(count int, tag string) {
	game := must(f.Game(f.t.Context(), "v1", solver.Contest()))
	boards := slices.Repeat([]solver.Board{must(game.ParseBoard("CAT/"))}, count)
	options := db.StreamOptions{Record: true, Tag: tag}
	check(f.t, game.SolveAll(f.t.Context(), db.FeedSlice(boards), options, nil))
}

// bulkyTag makes a few hundred solves into many blocks of a stream.
var bulkyTag = strings.Repeat("x", 1000)

// The fixture's store has one connection for queries, so each inner call needs the loop's own.
func TestStoreCallsInsideHistoryLoopsSeeNoDeadlock(t *testing.T) {
	const solves, loops = 300, 8
	f, _, _ := catGame(t)
	f.recordMany(solves, bulkyTag)
	var running sync.WaitGroup
	for range loops {
		running.Go(func() {
			var next int64 = 1
			for solve, err := range f.History(t.Context(), db.Query{Reverse: true, Words: true}) {
				if must(solve, err).ID != next || solve.Tag != bulkyTag {
					t.Errorf("solve %d is in the place of %d", solve.ID, next)
				}
				if next%100 == 1 && !reflect.DeepEqual(solve, must(f.SolveByID(t.Context(), next))) {
					t.Errorf("solve %d was listed as %+v", next, solve)
				}
				next++
			}
			if next != solves+1 {
				t.Errorf("the loop ended before solve %d", next)
			}
		})
	}
	running.Wait()
}

func TestHistoryLoopKeepsItsMomentAndLetsTheLogEmpty(t *testing.T) {
	const solves = 300
	f, _, _ := catGame(t)
	f.recordMany(solves, bulkyTag)
	listed := 0
	for _, err := range f.History(t.Context(), db.Query{}) {
		check(t, err)
		listed++
		if listed > 1 {
			continue
		}
		// Another client fills the log, and empties it once the stalled loop has let go.
		f.sql.MustExec(`DELETE FROM solves; CREATE TABLE app_filler AS SELECT zeroblob(20000000)`)
		for size := int64(1); size > 0; size = must(os.Stat(f.path + "-wal")).Size() {
			time.Sleep(10 * time.Millisecond)
			f.sql.MustExec("PRAGMA wal_checkpoint(TRUNCATE)")
		}
	}
	if listed != solves {
		t.Errorf("listed %d", listed)
	}
}

func TestManyCallersShareAFewConnections(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("counts open files in /proc")
	}
	f, _, _ := catGame(t)
	f.recordMany(300, bulkyTag)
	store := must(db.Open(t.Context(), f.path))
	defer store.Close()
	const callers = 200
	var inLoop, running sync.WaitGroup
	inLoop.Add(callers)
	counted := make(chan struct{})
	for range callers {
		running.Go(func() {
			for _, err := range store.History(t.Context(), db.Query{Limit: 100}) {
				must(store.Stats(t.Context(), db.Filter{ID: 1}, db.Grouping{}))
				inLoop.Done()
				<-counted
				check(t, err)
				break
			}
		})
	}
	inLoop.Wait()
	if open := len(must(os.ReadDir("/proc/self/fd"))); open >= callers {
		t.Errorf("%d files are open", open)
	}
	close(counted)
	running.Wait()
}

// asOwner opens a file for writing, records in it, and closes it.
func asOwner(t *testing.T, path string, solves int) {
	owner := &fixture{Store: must(db.Open(t.Context(), path)), t: t}
	owner.importWords("", "CAT")
	owner.recordMany(solves, bulkyTag)
	check(t, owner.Close())
}

func TestReadOnlyStoreFollowsItsOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shared.db")
	asOwner(t, path, 10)
	guest := &fixture{Store: must(db.OpenWith(t.Context(), path, db.OpenOptions{ReadOnly: true})), t: t}
	defer guest.Close()
	expect := func(want int) {
		t.Helper()
		count, listed := must(guest.Count(t.Context(), db.Filter{})), len(guest.history(db.Query{}))
		if count != want || listed != want {
			t.Errorf("counted %d and listed %d, want %d", count, listed, want)
		}
	}
	expect(10)
	asOwner(t, path, 300)
	expect(310)
	owner := openFixture(t, path) // its solves stay in the log
	owner.recordMany(5, "")
	expect(315)
	owner.recordMany(5, "")
	expect(320)
}

func TestReadOnlyStoreSaysThatTheFileChangedUnderALoop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shared.db")
	asOwner(t, path, 300)
	guest := must(db.OpenWith(t.Context(), path, db.OpenOptions{ReadOnly: true}))
	defer guest.Close()
	var last error
	for solve, err := range guest.History(t.Context(), db.Query{Reverse: true}) {
		if solve.ID == 1 {
			asOwner(t, path, 300)
		}
		last = err
	}
	if !errors.Is(last, db.ErrChanged) {
		t.Errorf("the loop ended with %v", last)
	}
	if count := must(guest.Count(t.Context(), db.Filter{})); count != 600 {
		t.Errorf("the next call counts %d", count)
	}
}

func TestUnwritableFormat1ReadsAsIfUpgraded(t *testing.T) {
	ctx, path := t.Context(), copyOfFormat1(t)
	old := &fixture{Store: must(db.OpenWith(ctx, path, db.OpenOptions{ReadOnly: true})), t: t}
	defer old.Close()
	answers := func(f *fixture) []any {
		return []any{
			f.history(db.Query{Words: true}), f.history(db.Query{Filter: db.Filter{Word: "coat"}}),
			must(f.Stats(ctx, db.Filter{}, db.Grouping{})), must(f.Leaderboard(ctx, db.Filter{})),
			must(f.Dictionaries(ctx)), must(f.Verify(ctx, db.VerifyOptions{})),
		}
	}
	if got, want := answers(old), answers(openFixture(t, copyOfFormat1(t))); !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(format1))) {
		t.Error("the file changed")
	}
	// Once the owner upgrades the file, its own tables take over from the empty ones.
	game := must(openFixture(t, path).Game(ctx, "v1", solver.Boggle()))
	players := []db.Player{{Name: "ann", Words: []string{"cat"}}}
	must(game.RecordRound(ctx, must(game.ParseBoard("CAT/")), players, db.RoundOptions{}))
	if standings := must(old.Leaderboard(ctx, db.Filter{})); len(standings) != 1 {
		t.Errorf("the leaderboard is %+v", standings)
	}
}
