package solver_test

// Each benchmark reports its figures against a baseline from the same run, so that they can be
// compared between machines. docs/performance.md has the current ones.

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

var wordsFlag = flag.String("words", "", "a word list of A to Z for the benchmarks, in place of the built-in english")

var welshFlag = flag.String("welsh", "", "a Welsh word list for BenchmarkFastPath")

func benchWords(b *testing.B) []string {
	if *wordsFlag != "" {
		return readWords(b, *wordsFlag)
	}
	list, err := importer.Builtin("english")
	if err != nil {
		b.Fatal(err)
	}
	return list.Words()
}

func readWords(b *testing.B, path string) []string {
	file, err := os.Open(path)
	if err != nil {
		b.Skip(err)
	}
	defer file.Close()
	list, err := importer.ReadList(b.Context(), importer.ListOptions{}, importer.Source{Name: path, Reader: file})
	if err != nil {
		b.Fatal(err)
	}
	return list.Words()
}

// benchBoards is enough that the processor cannot learn their branches, or keep their nodes at hand.
const benchBoards = 2000

// roll returns fair rolls of a dice set or, for "", boards by the word list's letter frequencies.
func roll(b *testing.B, s *solver.Solver, diceName string, side int) (boards []solver.Board) {
	options := generate.Options{Seed: "1", Count: benchBoards, Tiles: generate.Tiles{Rows: side, Cols: side}}
	if dice, ok := generate.DiceNamed(diceName); ok {
		options.Tiles.Dice = &dice
	}
	for board, err := range generate.Boards(b.Context(), s, generate.Brief{}, options) {
		if err != nil {
			b.Fatal(err)
		}
		boards = append(boards, board)
	}
	return boards
}

// near returns boards that differ from a rich one in two cells.
func near(b *testing.B, rich string) (boards []solver.Board) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range benchBoards {
		text := []byte(rich)
		for changed := 0; changed < 2; {
			if i := rng.IntN(len(text)); text[i] != '/' {
				text[i] = byte('A' + rng.IntN(26))
				changed++
			}
		}
		boards = append(boards, solver.Boggle().Played(mustBoard(b, string(text))))
	}
	return boards
}

// timeBoards solves all the boards in each round, and returns the time a board and their total score.
func timeBoards(b *testing.B, boards []solver.Board, score func(solver.Board) int) (nanoseconds float64, total int) {
	for b.Loop() {
		total = 0
		for _, board := range boards {
			total += score(board)
		}
	}
	nanoseconds = float64(b.Elapsed()) / float64(b.N*len(boards))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(nanoseconds, "ns/board")
	return nanoseconds, total
}

func scorer(b *testing.B, s *solver.Solver) func(solver.Board) int {
	ctx := b.Context()
	return func(board solver.Board) int {
		result, err := s.Score(ctx, board)
		if err != nil {
			b.Fatal(err)
		}
		return result.Score
	}
}

// BenchmarkKernels sets each kernel beside the textbook solver, on one core.
func BenchmarkKernels(b *testing.B) {
	words, rules := benchWords(b), solver.Boggle()
	trie := mustTrie(b, words)
	best := mustSolver(b, trie, rules)
	large := randomBoard(b, rand.New(rand.NewPCG(1, 1)), "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 300)
	baseline := newTextbook(words, rules)
	for _, set := range []struct {
		name   string
		boards []solver.Board
	}{
		{"rolled-4x4", roll(b, best, "new", 4)},
		{"rolled-5x5", roll(b, best, "big", 5)},
		{"rolled-6x6", roll(b, best, "", 6)},
		{"rolled-10x10", roll(b, best, "", 10)[:benchBoards/4]},
		{"near-best-4x4", near(b, "PERS/LATG/SINE/TERS")},
		{"near-best-5x5", near(b, "LIGDR/MANES/IETIL/DSRAC/SEPES")},
		{"random-300x300", []solver.Board{rules.Played(large)}},
	} {
		var textbookTime float64
		var want int
		b.Run(set.name+"/textbook", func(b *testing.B) {
			textbookTime, want = timeBoards(b, set.boards, baseline.solve)
		})
		for _, kernel := range supportedKernels() {
			b.Run(set.name+"/"+kernel.String(), func(b *testing.B) {
				s := mustSolver(b, trie, rules, solver.WithJobs(1), solver.WithKernel(kernel))
				took, total := timeBoards(b, set.boards, scorer(b, s))
				if textbookTime == 0 {
					return // -bench has left the textbook out
				}
				if total != want {
					b.Fatalf("the total score is %d, but the textbook's is %d", total, want)
				}
				b.ReportMetric(textbookTime/took, "x-textbook")
			})
		}
	}
}

// nodeTimer returns a function that solves a set of boards, and returns the nanoseconds that each
// trie node took.
func nodeTimer(b *testing.B, words []string, rules solver.Rules, side int, withQU bool) func(*testing.B) float64 {
	s := mustSolver(b, mustTrie(b, words, rules.Digraphs), rules)
	boards := roll(b, s, "", side)
	if withQU {
		for i, board := range boards {
			tiles := slices.Collect(board.Tiles())
			tiles[i%len(tiles)] = "QU"
			boards[i], _ = solver.NewBoard(side, tiles)
		}
	}
	visits := countVisits(words, boards, rules)
	return func(b *testing.B) float64 {
		score := scorer(b, s)
		var start time.Time
		for range 2 { // the first round fills the processor's caches
			start = time.Now()
			for _, board := range boards {
				score(board)
			}
		}
		return float64(time.Since(start)) / float64(visits)
	}
}

// BenchmarkFastPath gives the time for each trie node visited, against that of plain 4x4 boards of A
// to Z. The two take turns, and the best round of each counts. The accented lists are those of
// Debian's wamerican, wfrench and wngerman, where installed. English with the digraphs of Welsh
// stands beside a real Welsh list, which -welsh names.
func BenchmarkFastPath(b *testing.B) {
	english := benchWords(b)
	timePlain := nodeTimer(b, english, solver.Contest(), 4, false)
	run := func(name string, words func(*testing.B) []string, rules solver.Rules, side int, withQU bool) {
		b.Run(name, func(b *testing.B) {
			timeOwn := nodeTimer(b, words(b), rules, side, withQU)
			own, plain := math.Inf(1), math.Inf(1)
			for b.Loop() {
				own, plain = min(own, timeOwn(b)), min(plain, timePlain(b))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(own, "ns/node")
			b.ReportMetric(own/plain, "x-plain")
		})
	}
	inEnglish := func(*testing.B) []string { return english }
	run("QU-4x4", inEnglish, solver.Contest(), 4, true)
	run("plain-5x5", inEnglish, solver.Contest(), 5, false)
	run("QU-5x5", inEnglish, solver.Contest(), 5, true)
	run("plain-6x6", inEnglish, solver.Contest(), 6, false)
	for _, rules := range solver.Presets()[1:] {
		if !rules.Reuse {
			run(rules.Preset, inEnglish, rules, 4, false)
		}
	}
	withDigraphs := solver.Contest()
	withDigraphs.Digraphs = welsh
	run("english-with-digraphs", inEnglish, withDigraphs, 4, false)
	run("welsh", func(b *testing.B) []string { return readWords(b, *welshFlag) }, withDigraphs, 4, false)
	for _, name := range []string{"american-english", "french", "ngerman"} {
		run(name, func(b *testing.B) []string { return readWords(b, "/usr/share/dict/"+name) }, solver.Contest(), 4, false)
	}
}

// countVisits counts the nodes that a search of a trie with a letter a node would visit, so that a
// kernel gets no credit for taking two steps over an accented letter.
func countVisits(words []string, boards []solver.Board, rules solver.Rules) (visits int) {
	// Where L beside L is not LL, a prefix must be one of whole letters. A space ends each.
	words = slices.Clone(words)
	for i, word := range words {
		words[i] = strings.Join(slices.Collect(rules.Digraphs.Letters(word)), " ") + " "
	}
	slices.Sort(words)
	for _, board := range boards {
		tiles, cols := slices.Collect(board.Tiles()), board.Cols()
		var visit func(cell int, used uint64, prefix string, words []string)
		visit = func(cell int, used uint64, prefix string, words []string) {
			for letter := range rules.Digraphs.Letters(tiles[cell]) {
				prefix += letter + " "
				first, _ := slices.BinarySearch(words, prefix)
				if words = words[first:]; len(words) == 0 || !strings.HasPrefix(words[0], prefix) {
					return
				}
				visits++
			}
			for next := range tiles {
				down, across := next/cols-cell/cols, next%cols-cell%cols
				if distance := down*down + across*across; distance > 0 && distance <= rules.Moves/4 && used>>next&1 == 0 {
					visit(next, used|1<<cell, prefix, words)
				}
			}
		}
		for cell := range tiles {
			visit(cell, 0, "", words)
		}
	}
	return visits
}
