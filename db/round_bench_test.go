package db_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

var benchPlayers = flag.Int("players", 100_000, "the players of the large round in BenchmarkManyPlayers")

// A benchRound is an open round whose players have their numbers as names and keys.
type benchRound struct {
	*fixture
	code  string
	words []string // in a random order
}

func newBenchRound(f *fixture, rules solver.Rules, players int) benchRound {
	ctx := context.Background()
	game := must(f.Game(ctx, "english", rules))
	board := must(game.ParseBoard("PERS/LATG/SINE/TERS"))
	r := benchRound{f, must(game.OpenRound(ctx, board, db.OpenRoundOptions{})).Code, nil}
	r.words = must(game.Solve(ctx, board)).Words
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(r.words), func(i, j int) {
		r.words[i], r.words[j] = r.words[j], r.words[i]
	})
	callFrom(256, players, func(i int) { must(f.JoinRound(ctx, r.code, fmt.Sprint(i), fmt.Sprint(i))) })
	return r
}

// submit sends a player's nth word, which differs from player to player.
func (r benchRound) submit(player, n int) {
	word := r.words[(player*7+n)%len(r.words)]
	if must(r.SubmitWord(context.Background(), r.code, fmt.Sprint(player), word, nil)).Repeat {
		panic("a repeat stores nothing")
	}
}

// callFrom makes some calls from some goroutines, and returns the calls a second.
func callFrom(callers, calls int, call func(i int)) float64 {
	var taken atomic.Int64
	var running sync.WaitGroup
	began := time.Now()
	for range callers {
		running.Go(func() {
			for i := int(taken.Add(1)) - 1; i < calls; i = int(taken.Add(1)) - 1 {
				call(i)
			}
		})
	}
	running.Wait()
	return float64(calls) / time.Since(began).Seconds()
}

func median[T float64 | time.Duration](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkSubmissions compares 64 callers who submit words with 64 who record boards, turn about.
// The ratio should be at least 1.
func BenchmarkSubmissions(b *testing.B) {
	const turns, calls, players = 7, 3000, 1000
	game, boards := englishRolls(benchFixture(b), "english", turns*calls)
	must(game.Record(b.Context(), boards[0], ""))
	for b.Loop() {
		round := newBenchRound(benchFixture(b), solver.Boggle(), players)
		var rates, ratios []float64
		for turn := range turns {
			recorded := callFrom(64, calls, func(i int) {
				must(game.Record(context.Background(), boards[turn*calls+i], ""))
			})
			submitted := callFrom(64, calls, func(i int) {
				i += turn * calls
				round.submit(i*613%players, i/players) // as players do, in no order
			})
			rates, ratios = append(rates, submitted), append(ratios, submitted/recorded)
		}
		b.ReportMetric(median(rates), "words/s")
		b.ReportMetric(median(ratios), "x-record")
	}
}

// BenchmarkManyPlayers compares a round of 100,000 players with one of 100, under rules that spread
// their scores widely. Both ratios should be at most 2.
func BenchmarkManyPlayers(b *testing.B) {
	const few, samples = 100, 1000
	sizes := []int{few, *benchPlayers}
	var rounds []benchRound
	for _, players := range sizes {
		round := newBenchRound(benchFixture(b), solver.Ruzzle(), players)
		callFrom(256, players, func(player int) {
			words := 1 // More for all would take minutes.
			if player < few || player%100 == 0 {
				words += player * 31 % 97
			}
			for n := range words {
				round.submit(player, n)
			}
		})
		rounds = append(rounds, round)
	}
	sent := 100
	for b.Loop() {
		var submitting, reading [2][]time.Duration
		for sample := range samples {
			// The callers have the same words in both rounds, so only the number of others differs.
			player := sample % few
			for i, round := range rounds {
				query := db.StandingsQuery{Code: round.code, Key: fmt.Sprint(player)}
				submitting[i] = append(submitting[i], timed(func() { round.submit(player, sent+sample/few) }))
				reading[i] = append(reading[i], timed(func() { must(round.Standings(b.Context(), query)) }))
			}
		}
		sent += samples / few
		b.ReportMetric(float64(median(submitting[1]))/float64(median(submitting[0])), "submission-x-100")
		b.ReportMetric(float64(median(reading[1]))/float64(median(reading[0])), "standings-x-100")
		b.ReportMetric(float64(median(reading[0]).Microseconds()), "µs/standings")
	}
}
