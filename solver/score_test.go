package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

var someBonuses = []solver.Bonus{
	{}, {}, {}, {}, {}, {},
	{LetterFactor: 2}, {LetterFactor: 9}, {WordFactor: 2}, {WordFactor: 3},
	{HasValue: true}, {Value: 8, HasValue: true, LetterFactor: 3, WordFactor: 2},
}

// drawBonusGame adds bonuses to a game and, three times in four, letter values.
func drawBonusGame(t *rapid.T) game {
	g := drawGame(t)
	g.words = g.words[:20]
	values := solver.LetterValues{"U": 1}
	var bonuses []solver.Bonus
	for tile := range g.board.Tiles() {
		if tile == solver.Hole {
			bonuses = append(bonuses, solver.Bonus{})
			continue
		}
		bonuses = append(bonuses, rapid.SampledFrom(someBonuses).Draw(t, "bonus"))
		for letter := range g.rules.Digraphs.Letters(strings.Trim(tile, solver.Wildcard)) {
			values[letter] = rapid.IntRange(0, 4).Draw(t, "value")
		}
	}
	if rapid.Bool().Draw(t, "QU is listed") || g.rules.Digraphs.Length("QU") == 1 {
		values["QU"] = 7
	}
	if rapid.IntRange(0, 3).Draw(t, "scored by length") != 3 {
		g.rules.LetterValues = values
	}
	board, err := g.board.WithBonuses(bonuses)
	if err != nil {
		t.Fatal(err)
	}
	g.board = board
	return g
}

// widened adds so many holes to each row that the board is too large for the level-by-level search.
func widened(t fataler, board solver.Board) solver.Board {
	holes := strings.Repeat(solver.Hole, 64) + "/"
	return mustBoard(t, strings.ReplaceAll(strings.TrimSuffix(board.String(), "/"), "/", holes)+holes)
}

// checkBestPaths holds every way to score by path, and the finder, to brute force.
func checkBestPaths(t fataler, g game) {
	t.Helper()
	ctx := context.Background()
	want := brute.Solve(g.board, g.rules, g.words)
	want.Paths = []solver.Path{}
	finder, err := solver.NewFinder(g.board, g.rules)
	if err != nil {
		t.Fatal(err)
	}
	for i, word := range want.Words {
		best, _ := brute.Best(g.board, g.rules, word)
		want.Paths = append(want.Paths, best)
		path, pathErr := finder.Path(ctx, word)
		points, pointsErr := finder.Points(word, path)
		if !slices.Equal(path, best) || points != want.WordPoints(i, g.rules) {
			t.Fatal(word, "on", g.board, "under", g.rules, "\n got", path, pathErr, points, pointsErr,
				"\nwant", best, want.WordPoints(i, g.rules))
		}
	}
	trie := g.trie(t)
	for _, kernel := range supportedKernels() {
		got, err := mustSolver(t, trie, g.rules, solver.WithKernel(kernel)).Score(ctx, g.board)
		if err != nil || got.Score != want.Score {
			t.Fatal(kernel, "on", g.board, "under", g.rules, "scored", got, err, "\nwant", want)
		}
	}
	s := mustSolver(t, trie, g.rules, solver.WithJobs(3))
	for _, board := range []solver.Board{g.board, widened(t, g.board)} {
		got, err := s.SolvePaths(ctx, board)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatal(board, "under", g.rules, "\n got", got, err, "\nwant", want)
		}
		solved, err := s.Solve(ctx, board)
		solved.Paths = want.Paths
		if err != nil || !reflect.DeepEqual(solved, want) {
			t.Fatal(board, "under", g.rules, "solved", solved, err, "\nwant", want)
		}
		scored, err := s.Score(ctx, board)
		if err != nil || scored.Score != want.Score || scored.Words != nil {
			t.Fatal(board, "under", g.rules, "scored", scored, err, "\nwant", want)
		}
	}
}

func TestBestPathsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			checkBestPaths(t, drawBonusGame(t))
		}
	})
}

// These words have so many paths that the searches for all words leave some of them to the fallback.
func TestCrowdedBestPathsAgreeWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under an emulator, and the same on every processor")
	}
	rng := rand.New(rand.NewPCG(7, 8))
	for round := range 16 {
		g := game{board: randomBoard(t, rng, "AAAAB?", 4), rules: solver.Ruzzle()}
		g.rules.Reuse = round%4 == 0
		if round%5 == 0 {
			g.rules.LetterValues = nil
		}
		bonuses := make([]solver.Bonus, 16)
		for i := range bonuses {
			bonuses[i] = someBonuses[rng.IntN(len(someBonuses))]
		}
		board, err := g.board.WithBonuses(bonuses)
		if err != nil {
			t.Fatal(err)
		}
		g.board = board
		for range 8 {
			g.words = append(g.words, randomText(rng, "AAAAB", 3+rng.IntN(4)))
		}
		checkBestPaths(t, g)
	}
}

// The search for paths looks for a word only from near where it was found. A Q that may be either,
// a joined tile and a wildcard are each tried after the plain tiles, but may start an earlier path.
func TestPathsOnLargeBoardsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for _, special := range []string{"A", "Q", "AB", solver.Wildcard} {
		tiles := strings.Split(randomText(rng, "ABCDU", 32*32), "")
		for range 8 {
			tiles[rng.IntN(len(tiles))] = special
		}
		board, err := solver.NewBoard(32, tiles)
		if err != nil {
			t.Fatal(err)
		}
		rules := solver.Boggle()
		rules.Q = solver.QIsEither
		var words []string
		for range 20 {
			start := []string{"AB", "QU", "Q", "C"}[rng.IntN(4)]
			words = append(words, start+randomText(rng, "ABCDU", 2+rng.IntN(5)))
		}
		got, err := mustSolver(t, mustTrie(t, words), rules).SolvePaths(t.Context(), board)
		if err != nil || got.Count == 0 {
			t.Fatal(got, err)
		}
		for i, word := range got.Words {
			if want, _ := brute.Best(board, rules, word); !slices.Equal(got.Paths[i], want) {
				t.Errorf("with %s, %s has the path %v, want %v", special, word, got.Paths[i], want)
			}
		}
	}
}

func TestMirrorImagesScoreTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawBonusGame(t)
		if again := mustBoard(t, g.board.String()); again != g.board {
			t.Fatalf("%v read back as %v", g.board, again)
		}
		s := mustSolver(t, g.trie(t), g.rules)
		want, _ := s.Solve(t.Context(), g.board)
		for _, image := range g.rules.Played(g.board).Symmetries() {
			if got, err := s.Solve(t.Context(), image); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%v under %v: got %v, %v; want %v", image, g.rules, got, err, want)
			}
		}
	})
}

func TestBufferKeepsEarlierResults(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	s := mustSolver(t, mustTrie(t, strings.Fields("A AB BA ABC CAB CABA")), solver.Contest())
	buffer := bulk.NewBuffer(s)
	for range 3 {
		buffer.Reset()
		var got, want []solver.Result
		for range 50 {
			board := randomBoard(t, rng, "ABCXX", 1+rng.IntN(3))
			shared, sharedErr := buffer.SolvePaths(t.Context(), board)
			own, ownErr := s.SolvePaths(t.Context(), board)
			if err := errors.Join(sharedErr, ownErr); err != nil {
				t.Fatal(err)
			}
			got, want = append(got, shared), append(want, own)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	}
}

func TestPublishedRuzzleWord(t *testing.T) {
	s := mustSolver(t, mustTrie(t, []string{"ESSAYERS"}), solver.Ruzzle())
	board := mustBoard(t, "O{2W}S{3L}E{3W}S/SHEM{2L}/A{2W}YAR{3W}/T{3L}N{3L}NS")
	if got, err := s.Score(t.Context(), board); err != nil || got.Score != 254 {
		t.Errorf("got %v, %v; want 254", got, err)
	}
}

func TestBoardsThatCannotBeScored(t *testing.T) {
	words := []string{"AB", strings.Repeat("A", 16)}
	s := mustSolver(t, mustTrie(t, words), solver.Ruzzle())
	_, err := s.Score(t.Context(), mustBoard(t, "AB/ÉA"))
	if noValue, ok := errors.AsType[*solver.NoValueError](err); !ok || noValue.Letter != "É" {
		t.Errorf("a letter with no value: %v", err)
	}

	huge := filled(t, 4, "A{9W}")
	if got, err := s.Score(t.Context(), huge); !errors.Is(err, solver.ErrPointsOverflow) {
		t.Errorf("16 times 9^16: %v, %v", got, err)
	}
	_, err = solver.Find(t.Context(), huge, s.Rules(), words[1])
	if !errors.Is(err, solver.ErrPointsOverflow) {
		t.Errorf("finding 16 times 9^16: %v", err)
	}
	got, err := s.Score(t.Context(), filled(t, 4, "A{8W}"))
	if err != nil || got.Score != 1<<52+60 {
		t.Errorf("16 times 8^16 is under the limit: %v, %v", got, err)
	}
}

// Listing every path would take years on each of these.
func TestRepetitiveBonusBoardsEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under an emulator, and the same on every processor")
	}
	as := func(n int) string { return strings.Repeat("A", n) }
	corners := "A{3W}" + as(4) + "A{2W}/" + strings.Repeat(as(6)+"/", 4) + "A{3L}" + as(5)
	for _, c := range []struct {
		rules, board string
		letters      int
		tilePoints   int
	}{
		{"ruzzle", filled(t, 30, "A").String(), 100, 100},
		{"ruzzle", filled(t, 10, "A{2W}").String(), 30, 30 << 30},
		{"ruzzle", filled(t, 8, "[AA]").String(), 60, 60},
		{"ruzzle", filled(t, 6, "?").String(), 30, 0},
		{"ruzzle", corners, 20, 22 * 6},
		{"ruzzle", corners, 10, 10 * 6},
		{"ruzzle,reuse", corners, 40, 40 * 3486784401}, // 3^20
	} {
		rules := mustRules(t, c.rules)
		s := mustSolver(t, mustTrie(t, []string{as(c.letters)}), rules)
		got, err := s.Score(t.Context(), mustBoard(t, c.board))
		if want := c.tilePoints + rules.Worth(as(c.letters)); err != nil || got.Score != want {
			t.Errorf("%d letters on %.50s: got %d, %v; want %d", c.letters, c.board, got.Score, err, want)
		}
	}
}

// The word is found at once, but the bound cannot tell that the wall keeps its paths from the mark.
func TestBestPathSearchObeysTheTimeout(t *testing.T) {
	board := mustBoard(t, strings.Repeat("AAAAAAAA/", 8)+"......../A{3W}.......")
	trie := mustTrie(t, []string{strings.Repeat("A", 50)})
	s := mustSolver(t, trie, solver.Ruzzle(), solver.WithTimeout(20*time.Millisecond))
	if got, err := s.Score(t.Context(), board); !errors.Is(err, solver.ErrTimeout) {
		t.Errorf("got %v, %v", got, err)
	}
}

// A Q that may be either gives a word paths of several lengths, which the searches come to in an
// order of their own.
func TestEitherQKeepsPathsInReadingOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 120 {
		g := game{board: randomBoard(t, rng, "QQUA??", 3), rules: solver.Contest()}
		g.rules.Q, g.rules.Reuse = solver.QIsEither, round%3 == 0
		if round%2 == 0 {
			g.rules.LetterValues = solver.LetterValues{"Q": rng.IntN(2), "U": 0, "A": 1}
		}
		g.words = strings.Fields("QU QUA AQU AQUA QUAA QUQU QUQUA QUAQU UQUU")
		checkBestPaths(t, g)
	}
}
