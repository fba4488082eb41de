package db_test

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/boggledb/boggledb/db"
)

// peakMiB returns the most memory that the process holds during the work.
func peakMiB(b *testing.B, work func()) float64 {
	const resetPeak = "5"
	debug.FreeOSMemory()
	check(b, os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0))
	work()
	_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
	return must(strconv.ParseFloat(strings.Fields(peak)[0], 64)) / 1024
}

// BenchmarkManyCallers reports the process's memory while 2,000 goroutines make a call at once, with
// at most 1,024 files open. It should be under 200 MiB.
func BenchmarkManyCallers(b *testing.B) {
	var limit syscall.Rlimit
	check(b, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	check(b, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 1024, Max: limit.Max}))
	defer func() { check(b, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()

	ctx, f := b.Context(), benchFixture(b)
	game, boards := englishRolls(f, "english", 2000)
	check(b, game.SolveAll(ctx, db.FeedSlice(boards), db.StreamOptions{Record: true}, nil))
	for _, c := range []struct {
		name string
		call func()
	}{
		{"Stats", func() { must(f.Stats(ctx, db.Filter{}, db.Grouping{})) }},
		{"Record", func() { must(game.Record(ctx, boards[0], "")) }},
		{"CountInHistory", func() {
			for solve, err := range f.History(ctx, db.Query{Limit: 200, Words: true}) {
				if must(solve, err).ID%100 == 0 {
					must(f.Count(ctx, db.Filter{ID: solve.ID}))
				}
			}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(peakMiB(b, func() { atOnce(2000, c.call) }), "MiB")
			}
		})
	}
}

func atOnce(callers int, call func()) {
	var running sync.WaitGroup
	start := make(chan struct{})
	for range callers {
		running.Go(func() {
			<-start
			call()
		})
	}
	close(start)
	running.Wait()
}
