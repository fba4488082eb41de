package prove_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/internal/journal"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove"
)

// drawRules draws any rules that a proof takes. Some have points that fall with length, and some
// have points so large and uneven that the bound has to round them.
func drawRules(t *rapid.T) solver.Rules {
	rules := rapid.SampledFrom([]solver.Rules{
		solver.Contest(), solver.Boggle(), must(solver.ParseRules("superbig")), must(solver.ParseRules("wordhunt")), must(solver.ParseRules("wordsearch")),
	}).Draw(t, "preset")
	rules.MinLength = rapid.IntRange(1, 3).Draw(t, "min length")
	spellings := []solver.QSpelling{solver.QIsQ, solver.QIsQU, solver.QIsEither}
	rules.Q = rapid.SampledFrom(spellings).Draw(t, "q")
	if most := rapid.SampledFrom([]int{0, 5, 1_000_000}).Draw(t, "most points"); most > 0 {
		rules.Points = nil
		for length := 1; length <= 6; length++ {
			points := most - rapid.IntRange(0, most).Draw(t, "points below the most")
			rules.Points = append(rules.Points, solver.PointStep{From: length, Points: points})
		}
	}
	return rules
}

// drawGame draws a solver and a question with few enough boards to score them all.
func drawGame(t *rapid.T) (*solver.Solver, prove.Question) {
	// The larger number allows three letters on 3x3, and is drawn less often as it is slow.
	mostBoards := rapid.SampledFrom([]float64{1500, 1500, 1500, 20_000}).Draw(t, "most boards")
	shape := rapid.SampledFrom([][2]int{
		{2, 2}, {2, 3}, {3, 3}, {3, 2}, {1, 1}, {1, 5}, {4, 1}, {2, 4}, {3, 4},
	}).Draw(t, "shape")
	q := prove.Question{Rows: shape[0], Cols: shape[1]}
	q.Goal = rapid.SampledFrom([]generate.Goal{generate.Score, generate.Words}).Draw(t, "goal")

	alphabets := []string{"A B C D E F", "Q U A I T S", "Ж Е E\u0301 Q E U"}
	alphabet := strings.Fields(rapid.SampledFrom(alphabets).Draw(t, "alphabet"))
	for math.Pow(float64(len(alphabet)), float64(q.Rows*q.Cols)) > mostBoards {
		alphabet = alphabet[:len(alphabet)-1]
	}
	hasDigraph := len(alphabet) > 1 && rapid.Bool().Draw(t, "has a digraph")
	if hasDigraph {
		alphabet = alphabet[:len(alphabet)-1] // to leave room for it
	}
	letters := rapid.SliceOfN(rapid.SampledFrom(alphabet), 1, 10)
	word := rapid.Map(letters, func(letters []string) string { return strings.Join(letters, "") })
	fewest := rapid.SampledFrom([]int{1, 20, 150}).Draw(t, "fewest words")
	words := rapid.SliceOfN(word, fewest, 200).Draw(t, "words")
	rules := drawRules(t)
	if hasDigraph {
		digraphs := []string{alphabet[0] + alphabet[0], alphabet[0] + alphabet[len(alphabet)-1]}
		if rules.Q == solver.QIsEither {
			digraphs = digraphs[:1] // The other may be QU.
		}
		rules.Digraphs = must(solver.ParseDigraphs(rapid.SampledFrom(digraphs).Draw(t, "digraph")))
	}
	return newSolver(words, rules, rapid.IntRange(1, 3).Draw(t, "jobs")), q
}

func TestShardsTogetherFindWhatBruteForceDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, q := drawGame(t)
		all := everyBoard(s, q)
		// A threshold at some board's exact value shows a bound that is too low by 1.
		rank := rapid.IntRange(0, len(all)-1).Draw(t, "rank")
		threshold := q.Value(all[rank].Result) + rapid.IntRange(0, 1).Draw(t, "excess")
		want := reaching(q, all, threshold)

		prover := newProver(s, q, newJournal())
		shards := rapid.SampledFrom([]int{1, 2, 7, 100}).Draw(t, "shards")
		var got []generate.Found
		searched := 0
		for number := 1; number <= shards; number++ {
			shard := prove.Shard{Number: number, Count: shards}
			outcome := must(prover.AtLeast(t.Context(), threshold, shard, prove.Options{}))
			got = append(got, outcome.Boards...)
			searched += outcome.Searched
		}
		sortBestFirst(q, got)
		checkBoards(t, got, want)

		whole := must(prover.AtLeast(t.Context(), threshold, prove.Shard{}, prove.Options{
			OnProgress: func(prove.Progress) { t.Fatal("the shards left a class to search") },
		}))
		checkBoards(t, whole.Boards, want)
		if !whole.Proven() || searched != whole.Classes {
			t.Fatalf("the shards searched %d classes, and the whole %d of %d",
				searched, whole.Searched, whole.Classes)
		}
	})
}

func TestBestFindsEveryBoardThatTiesForFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, q := drawGame(t)
		all := everyBoard(s, q)
		best := q.Value(all[0].Result)

		// Starting from any board at all tries thresholds that a good guess would not.
		kept := newJournal()
		witness := rapid.SampledFrom(all).Draw(t, "witness")
		kept.last = journal.Proof{Threshold: q.Value(witness.Result), Witness: witness.Board.String()}
		outcome := must(newProver(s, q, kept).Best(t.Context(), prove.Options{}))
		checkBoards(t, outcome.Boards, reaching(q, all, best))
		if !outcome.Proven() {
			t.Fatalf("only %d of %d classes were searched", outcome.Searched, outcome.Classes)
		}
	})
}
