package generate_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line may still override it
		panic(err)
	}
	os.Exit(m.Run())
}

// Each request is drawn from the facts of a fair roll. That board is a witness that the request can
// be met, so a refusal or a failure is as wrong as a board that misses it.
func TestBoardsMeetEveryConstraint(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rules := drawRules(r)
		s := solverOf(fewWords, rules)
		seed := rapid.StringN(1, 8, -1).Draw(r, "seed")
		tiles, witness := drawTilesWithWitness(t, r, s, seed)
		brief := drawBrief(r, witness, rules)

		opts := generate.Options{Tiles: tiles, Seed: seed + " again", Timeout: time.Minute}
		boards, err := collect(t, s, brief, opts)
		if err != nil {
			r.Fatalf("%v, yet %v meets the brief", err, witness)
		}
		if fault := briefFault(boards[0], rules, fewWords, brief); fault != nil {
			r.Fatalf("%v: %v", boards[0], fault)
		}
		if fault := tilesFault(boards[0], rules, tiles); fault != nil {
			r.Fatalf("%v from %+v: %v", boards[0], tiles, fault)
		}
	})
}

// The witness's score is the target, so the search must end.
func TestOptimizeKeepsToItsTilesAndWords(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rules := drawRules(r)
		s := solverOf(fewWords, rules, solver.WithJobs(1))
		seed := rapid.StringN(1, 8, -1).Draw(r, "seed")
		tiles, witness := drawTilesWithWitness(t, r, s, seed)
		has := brute.Solve(witness, rules, fewWords)
		if has.Score == 0 {
			return
		}
		required := rapid.SliceOfN(rapid.SampledFrom(has.Words), 0, 2).Draw(r, "require")

		found, err := generate.Optimize(patience(t), s, generate.Search{
			Tiles: tiles, Seed: seed + " again", Target: has.Score, Top: 3, Require: required,
		})
		if err != nil || len(found) == 0 || found[0].Result.Score < has.Score {
			r.Fatalf("got %v and %v, yet %v scores %d", found, err, witness, has.Score)
		}
		seen := map[solver.Board]bool{}
		for _, f := range found {
			exactly := generate.Brief{MinScore: f.Result.Score, MaxScore: &f.Result.Score}
			exactly.Require = required
			if fault := briefFault(f.Board, rules, fewWords, exactly); fault != nil {
				r.Fatalf("%v: %v", f, fault)
			}
			if fault := tilesFault(f.Board, rules, tiles); fault != nil {
				r.Fatalf("%v from %+v: %v", f.Board, tiles, fault)
			}
			image := f.Board.Symmetries()[0]
			if seen[image] {
				r.Fatalf("%v is an image of an earlier board", f.Board)
			}
			seen[image] = true
		}
	})
}

func drawRules(r *rapid.T) solver.Rules {
	rules := rapid.SampledFrom(solver.Presets()).Draw(r, "rules")
	if !rules.HasLetterValues() || rules.LetterValues["Q"] > 0 { // a bare Q needs a value
		spellings := []solver.QSpelling{solver.QIsQ, solver.QIsQU, solver.QIsEither}
		rules.Q = rapid.SampledFrom(spellings).Draw(r, "q")
	}
	if rapid.Bool().Draw(r, "digraphs") {
		rules.Digraphs = "EE,ST,TH"
		if rules.HasLetterValues() {
			rules.LetterValues["TH"] = 5 // EE and ST have no value, and so are never drawn
		}
	}
	return rules
}

func drawBonus(r *rapid.T) solver.Bonus {
	marks := rapid.SampledFrom([]string{"", "", "", "{2L}", "{3W}", "{0}", "{7}{2W}"})
	return must(solver.ParseBonus(marks.Draw(r, "marks")))
}

// drawTilesWithWitness returns tiles, and one board that they can make.
func drawTilesWithWitness(
	t *testing.T, r *rapid.T, s *solver.Solver, seed string,
) (generate.Tiles, solver.Board) {
	sides := rapid.SampledFrom([]int{3, 4, 2, 1})
	tiles := generate.Tiles{Rows: sides.Draw(r, "rows"), Cols: sides.Draw(r, "cols")}
	if rapid.Bool().Draw(r, "dice") {
		face := rapid.SampledFrom(strings.Fields("E A T S R I N H U Q QU TH Z . ?"))
		cells := tiles.Rows * tiles.Cols
		faces := rapid.SliceOfN(rapid.SliceOfN(face, 1, 6), cells, cells).Draw(r, "faces")
		tiles.Dice = &generate.Dice{Faces: faces}
	}
	witness := mustCollect(t, s, generate.Brief{}, generate.Options{Tiles: tiles, Seed: seed})[0]
	if rapid.Bool().Draw(r, "template") {
		tiles.Template, witness = drawTemplate(r, witness)
	}
	if rapid.Bool().Draw(r, "max-repeats") {
		tiles.MaxRepeats = mostCopies(witness, s.Rules())
	}
	return tiles, witness
}

// drawTemplate adds holes and marks to a roll, and returns it with some tiles hidden and with none.
func drawTemplate(r *rapid.T, roll solver.Board) (template, witness solver.Board) {
	shown := slices.Collect(roll.Tiles())
	hidden := slices.Clone(shown)
	bonuses := make([]solver.Bonus, len(shown))
	for cell := range shown {
		switch rapid.IntRange(0, 7).Draw(r, "cell") {
		case 7:
			shown[cell], hidden[cell] = solver.Hole, solver.Hole
		case 6, 5: // the tile is fixed
		default:
			hidden[cell] = solver.Wildcard
		}
		if shown[cell] != solver.Hole {
			bonuses[cell] = drawBonus(r)
		}
	}
	marked := func(tiles []string) solver.Board {
		return must(must(solver.NewBoard(roll.Cols(), tiles)).WithBonuses(bonuses))
	}
	return marked(hidden), marked(shown)
}

func drawBrief(r *rapid.T, witness solver.Board, rules solver.Rules) (brief generate.Brief) {
	has := brute.Solve(witness, rules, fewWords)
	wants := func(constraint string) bool { return rapid.Bool().Draw(r, constraint) }
	slack := func(n int) int { return rapid.IntRange(0, n/2).Draw(r, "slack") }
	if wants("min-words") {
		brief.MinWords = has.Count - slack(has.Count)
	}
	if wants("max-words") {
		brief.MaxWords = new(has.Count + slack(has.Count))
	}
	if wants("min-score") {
		brief.MinScore = has.Score - slack(has.Score)
	}
	if wants("max-score") {
		brief.MaxScore = new(has.Score + slack(has.Score))
	}
	if wants("min-longest") {
		brief.MinLongest = rules.Digraphs.Length(has.Longest)
	}
	if has.Count > 0 {
		brief.Require = rapid.SliceOfN(rapid.SampledFrom(has.Words), 0, 4).Draw(r, "require")
	}
	if wants("avoid") {
		word := rapid.SampledFrom(append([]string{"E", "ST", "AE", "U", "TNI"}, fewWords...))
		words := rapid.SliceOfN(word, 0, 8).Draw(r, "avoided")
		onWitness := func(word string) bool { return traceable(witness, rules, word) }
		brief.Avoid = trieOf(slices.DeleteFunc(words, onWitness)...)
	}
	if wants("common") {
		brief.Common = trieOf(slices.Concat(fewWords[:len(fewWords)/2], []string{"TS", "EA"})...)
		common := wordsIn(withPoints(has, rules), brief.Common)
		brief.MinCommon = len(common) - slack(len(common))
		if wants("max-common") {
			brief.MaxCommon = new(len(common) + slack(len(common)))
		}
		brief.CoverCommon = len(common) > 0 && !hasDeadCell(witness, rules, common)
	}
	brief.NoDeadCells = has.Count > 0 && !hasDeadCell(witness, rules, has.Words)
	return brief
}
