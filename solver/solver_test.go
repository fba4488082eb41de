package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

// checkEverySearch holds every kernel, depth-first search and a reloaded trie to one answer.
func checkEverySearch(t fataler, g game, want solver.Result) {
	t.Helper()
	trie := g.trie(t)
	loaded, err := loadTrie(trieBytes(t, trie))
	if err != nil {
		t.Fatal(err)
	}
	searches := map[string]func(context.Context, solver.Board) (solver.Result, error){
		"reloaded trie": mustSolver(t, loaded, g.rules).Solve,
	}
	for _, kernel := range supportedKernels() {
		s := mustSolver(t, trie, g.rules, solver.WithKernel(kernel), solver.WithJobs(3))
		searches[kernel.String()] = s.Solve
		searches[kernel.String()+", depth first"] = s.SolveDepthFirst
	}
	for name, solve := range searches {
		if got, err := solve(context.Background(), g.board); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatal(name, "on", g.board, "under", g.rules, "\n got", got, err, "\nwant", want)
		}
	}
}

func agreesWithBruteForce(t *rapid.T) {
	g := drawGame(t)
	checkEverySearch(t, g, brute.Solve(g.board, g.rules, g.words))
}

func TestEverySearchAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			agreesWithBruteForce(t)
		}
	})
}

func FuzzEverySearch(f *testing.F) { f.Fuzz(rapid.MakeFuzz(agreesWithBruteForce)) }

func TestContestSample(t *testing.T) {
	words := strings.Fields("ICPC ACM CONTEST GCPC PROGRAMM")
	want := solver.Result{Score: 8, Longest: "CONTEST", Count: 4, Words: strings.Fields("ACM CONTEST GCPC ICPC")}
	checkEverySearch(t, game{mustBoard(t, "ACMA/APCA/TOGI/NEST"), solver.Contest(), words}, want)
}

func TestEmptyTrieFindsNothing(t *testing.T) {
	checkEverySearch(t, game{mustBoard(t, "AB/C?"), solver.Contest(), nil}, solver.Result{Words: []string{}})
	checkEverySearch(t, game{mustBoard(t, "AB/CD"), solver.Contest(), nil}, solver.Result{Words: []string{}})
}

func randomText(rng *rand.Rand, letters string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = letters[rng.IntN(len(letters))]
	}
	return string(text)
}

func randomBoard(t fataler, rng *rand.Rand, letters string, side int) solver.Board {
	var text strings.Builder
	for range side {
		text.WriteString(randomText(rng, letters, side) + "/")
	}
	return mustBoard(t, text.String())
}

// Two letters and long words fill the frontier, sometimes nearly and sometimes past its room, and
// keep depth-first search on one cell for long enough that the fallback gets its turns.
func TestCrowdedFrontiersAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	overflowed := map[bool]int{}
	for round := range 24 {
		g := game{board: randomBoard(t, rng, "AAB", 4+round%3), rules: solver.Contest()}
		g.rules.Reuse = round%5 == 0
		for range 30 {
			g.words = append(g.words, randomText(rng, "AAAB", 3+rng.IntN(4+round/4)))
		}
		overflowed[!mustSolver(t, g.trie(t), g.rules).FitsFrontier(g.board)]++
		checkEverySearch(t, g, brute.Solve(g.board, g.rules, g.words))
	}
	if overflowed[true] < 4 || overflowed[false] < 4 {
		t.Errorf("the boards are not on both sides of the limit: %v", overflowed)
	}
}

func TestLargeBoardAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	g := game{board: randomBoard(t, rng, "ABCDEFGHIJKLMNOPQRSTU.", 33), rules: solver.Boggle()}
	for range 150 {
		g.words = append(g.words, randomText(rng, "ABCDQU", 2+rng.IntN(5)))
	}
	checkEverySearch(t, g, brute.Solve(g.board, g.rules, g.words))
}

// The batched search tells cells apart only up to eight moves away.
func TestLongStraightWordsAreFound(t *testing.T) {
	words := []string{"ABCDEFG", "ABCDEFGH", "ABCDEFGHI", "ABCDEFGHIJ", "ABCDEFGHG", "ABCDEFGHIH"}
	for _, text := range []string{"A/B/C/D/E/F/G/H/I/J", "HGFEDCBA/IJ......", ".HGFEDCBA/IJ......."} {
		g := game{mustBoard(t, text), solver.Contest(), words}
		checkEverySearch(t, g, brute.Solve(g.board, g.rules, g.words))
	}
}

// The search stalls here, and drops the words that are longer than the board: not one more.
func TestWordsThatFillTheBoardAreKept(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	g := game{board: mustBoard(t, "???/?Q?/??[AB]"), rules: solver.Boggle(), words: []string{"AAAAAAAQUAB", "AAAAAAAAQUAB"}}
	for range 4000 {
		g.words = append(g.words, "A"+randomText(rng, "ABCDEFGH", 8+rng.IntN(4)))
	}
	got, err := mustSolver(t, g.trie(t), g.rules).Solve(t.Context(), g.board)
	if err != nil || !slices.Contains(got.Words, g.words[0]) || slices.Contains(got.Words, g.words[1]) {
		t.Errorf("the longest of %d words is %s; %v", got.Count, got.Longest, err)
	}
}

// Plain backtracking would take years on each of these.
func TestWorstCasesEnd(t *testing.T) {
	as := func(n int) string { return strings.Repeat("A", n) }
	var nearMisses, runs []string
	for _, last := range run('A', 26) {
		nearMisses = append(nearMisses, as(9)+last)
	}
	for n := 1; n <= 25; n++ {
		runs = append(runs, as(n), as(n)+"B")
	}
	farCorners := mustBoard(t, "B"+as(7)+"/"+strings.Repeat(as(8)+"/", 6)+as(7)+"C")
	for name, c := range map[string]struct {
		game
		count   int
		longest string
	}{
		"near misses, four ways":  {game{filled(t, 12, "A"), must(solver.ParseRules("wordsearch")), nearMisses}, 1, as(10)},
		"near misses, eight ways": {game{filled(t, 12, "A"), solver.Contest(), nearMisses}, 1, as(10)},
		"every run":               {game{filled(t, 5, "A"), solver.Contest(), runs}, 25, as(25)},
		"one letter too many":     {game{filled(t, 5, "A"), solver.Contest(), []string{as(26)}}, 0, ""},
		"reuse":                   {game{mustBoard(t, "AAAAA/AAAAA/AAAAA/AAAAA/AAAAB"), must(solver.ParseRules("algospot")), []string{as(99) + "C", as(99) + "B"}}, 1, as(99) + "B"},
		"letters that never meet": {game{farCorners, solver.Contest(), []string{as(40) + "BC", as(30) + "C"}}, 1, as(30) + "C"},
		"wildcards and QU":        {game{mustBoard(t, "?????/??Q??/?????/?????"), solver.Boggle(), []string{"U" + as(19), "QU" + as(19)}}, 1, "QU" + as(19)},
		"wildcards":               {game{filled(t, 4, "?"), solver.Contest(), []string{"INCOMPREHENSIBLE", "INCOMPREHENSIBLES"}}, 1, "INCOMPREHENSIBLE"},
	} {
		got, err := mustSolver(t, mustTrie(t, c.words), c.rules).Score(t.Context(), c.board)
		if err != nil || got.Count != c.count || got.Longest != c.longest {
			t.Errorf("%s: got %v, %v; want %d words, the longest %q", name, got, err, c.count, c.longest)
		}
	}
}

// hopeless has every letter that its word needs, in reach of each other, but a wall with one gap
// keeps a path from using both halves and ending on B.
func hopeless(t fataler) game {
	half := strings.Repeat("AAAAAAA/", 5)
	return game{mustBoard(t, half+"...B.../"+half), solver.Contest(), []string{strings.Repeat("A", 40) + "B"}}
}

func TestSearchStopsAndLeavesNoTrace(t *testing.T) {
	g := hopeless(t)
	trie := mustTrie(t, append(g.words, "AAB"))
	if _, err := mustSolver(t, trie, g.rules, solver.WithTimeout(time.Millisecond)).Solve(t.Context(), g.board); !errors.Is(err, solver.ErrTimeout) {
		t.Errorf("with a timeout: %v", err)
	}
	s := mustSolver(t, trie, g.rules)
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := s.Solve(ctx, g.board); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := solver.Find(ctx, g.board, g.rules, g.words[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Find: %v", err)
	}
	if got, err := s.Score(t.Context(), mustBoard(t, "AA/B?")); err != nil || got.Longest != "AAB" {
		t.Errorf("the next board: %v, %v", got, err)
	}
}

func TestOneSolverServesManyGoroutines(t *testing.T) {
	words := []string{"AB", "ABC", "CAB", "BAA", "CCC"}
	s := mustSolver(t, mustTrie(t, words), solver.Contest())
	var running sync.WaitGroup
	for seed := range uint64(8) {
		running.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 0))
			for range 30 {
				board := randomBoard(t, rng, "AABBCCDEFGHI?", 3)
				want := brute.Solve(board, s.Rules(), words)
				if got, err := s.Solve(t.Context(), board); err != nil || !slices.Equal(got.Words, want.Words) {
					t.Errorf("%v: got %v, %v; want %v", board, got, err, want)
				}
			}
		})
	}
	running.Wait()
}

func TestOrdinaryBoardsTakeTheFrontier(t *testing.T) {
	trie := mustTrie(t, slices.Concat(run('A', 26), run('À', 20), []string{"QUITÉ"}))
	for _, rules := range solver.Presets() {
		for _, text := range []string{"[QU]ITÉ/AB.D/EFGH/IJKL", "QITEA/BCDEF/GHIJK/LMNOP/QRSTU", strings.Repeat("ABCDE[TH]/", 6)} {
			if !mustSolver(t, trie, rules).FitsFrontier(mustBoard(t, text)) {
				t.Errorf("%s under %v went to depth-first search", text, rules)
			}
		}
	}
}
