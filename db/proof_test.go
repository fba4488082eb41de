package db_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove"
)

const (
	proofWords     = "ATE EAT TEA SEA SET SAT EAST EATS SEAT TEAS RATE TEAR REST STAR STARE TEARS"
	proofThreshold = 12
)

var twoBy3 = prove.Question{Rows: 2, Cols: 3}

func (f *fixture) prover(ref string, rules solver.Rules, q prove.Question) *prove.Prover {
	return must(must(f.Game(f.t.Context(), ref, rules)).Prover(q))
}

// proveShard also returns how many classes it had to search.
func (f *fixture) proveShard(ref string, shard prove.Shard) (prove.Outcome, int) {
	f.t.Helper()
	return f.countSearched(f.prover(ref, solver.Boggle(), twoBy3), proofThreshold, shard)
}

func (f *fixture) countSearched(
	prover *prove.Prover, threshold int, shard prove.Shard,
) (outcome prove.Outcome, searched int) {
	f.t.Helper()
	outcome, err := prover.AtLeast(f.t.Context(), threshold, shard, prove.Options{
		OnProgress: func(p prove.Progress) { searched = max(searched, p.Wanted-p.Searched) },
	})
	check(f.t, err)
	return outcome, searched
}

// provenFixture has a complete proof with v1.
func provenFixture(t *testing.T) (*fixture, prove.Outcome) {
	f := newFixture(t)
	f.importWords("tea", proofWords)
	outcome, _ := f.proveShard("v1", prove.Shard{})
	if !outcome.Proven() || len(outcome.Boards) == 0 {
		t.Fatalf("got %+v", outcome)
	}
	return f, outcome
}

func TestMergedShardsMakeTheWholeProof(t *testing.T) {
	_, want := provenFixture(t)
	all, merged := newFixture(t), 0
	for number := 1; number <= 2; number++ {
		// The same words have another number in each file.
		shard := newFixture(t)
		for other := range number {
			shard.importWords("other", strings.Repeat("Z", other+1))
		}
		shard.importWords("tea", proofWords)
		_, searched := shard.proveShard("tea", prove.Shard{Number: number, Count: 3})
		first, again := all.merge(shard.path), all.merge(shard.path)
		if first.ProofClasses != searched || again.ProofClasses != 0 {
			t.Errorf("of %d classes, merges added %d and %d",
				searched, first.ProofClasses, again.ProofClasses)
		}
		merged += searched
	}
	got, searched := all.proveShard("tea", prove.Shard{})
	if fmt.Sprint(got) != fmt.Sprint(want) || searched != want.Classes-merged {
		t.Errorf("after merging %d classes and searching %d, got\n%v, want\n%v",
			merged, searched, got, want)
	}
}

func TestMergeRefusesAClassWithOtherBoards(t *testing.T) {
	f, _ := provenFixture(t)
	other := f.copy("-other")
	other.sql.MustExec(`UPDATE proof_classes SET boards = '[]'`)
	_, err := other.Merge(t.Context(), f.path, db.MergeOptions{})
	if !errors.Is(err, prove.ErrBadJournal) {
		t.Errorf("got %v", err)
	}
}

func TestProgressIsNeverMixed(t *testing.T) {
	f, _ := provenFixture(t)
	// An anagram of a word leaves the letters' order, and so the cut, as it was.
	f.importWords("respelled", strings.Replace(proofWords, "SAT", "TAS", 1))
	longer := solver.Boggle()
	longer.MinLength = 4
	mostWords := prove.Question{Rows: 2, Cols: 3, Goal: generate.Words}
	threeBy2 := prove.Question{Rows: 3, Cols: 2}
	searchesAll := func(differs string, prover *prove.Prover, threshold int) {
		outcome, searched := f.countSearched(prover, threshold, prove.Shard{})
		if searched != outcome.Classes {
			t.Errorf("with another %s, %d of %d classes were searched", differs, searched, outcome.Classes)
		}
	}
	searchesAll("list", f.prover("v2", solver.Boggle(), twoBy3), proofThreshold)
	searchesAll("rule", f.prover("v1", longer, twoBy3), proofThreshold)
	searchesAll("size", f.prover("v1", solver.Boggle(), threeBy2), proofThreshold)
	searchesAll("goal", f.prover("v1", solver.Boggle(), mostWords), proofThreshold)
	searchesAll("threshold", f.prover("v1", solver.Boggle(), twoBy3), proofThreshold+1)
	f.sql.MustExec(`UPDATE proofs SET cut = 'as another release made it'`)
	searchesAll("cut", f.prover("v1", solver.Boggle(), twoBy3), proofThreshold)
}

func TestAProofOutlivesItsVersionAndABackup(t *testing.T) {
	f, want := provenFixture(t)
	must(f.DeleteDictionary(t.Context(), "v1"))
	if problems := f.problems(); problems != "" {
		t.Error(problems)
	}
	backup := f.copy("-backup")
	backup.importWords("again", proofWords)
	got, searched := backup.proveShard("again", prove.Shard{})
	if fmt.Sprint(got) != fmt.Sprint(want) || searched != 0 {
		t.Errorf("after searching %d classes, got\n%v, want\n%v", searched, got, want)
	}
}

func TestBestIsAnsweredFromACompleteProof(t *testing.T) {
	f, all := provenFixture(t)
	best := must(f.prover("v1", solver.Boggle(), twoBy3).Best(t.Context(), prove.Options{
		OnProgress: func(prove.Progress) { t.Error("it searched again") },
	}))
	if !best.Proven() || best.Boards[0].Board != all.Boards[0].Board {
		t.Errorf("got %v, want %v", best, all.Boards[0])
	}
}

func TestVerifyAndProveFindAWrongProof(t *testing.T) {
	for want, change := range map[string]string{
		"there is no class":     `class = 1000000`,
		"has no list of boards": `boards = '["TEA/'`,
		"is not 2x3":            `boards = '["STA/ERE/TAS"]'`,
		"does not reach 12":     `boards = '["TEA/AAA"]'`,
	} {
		f, _ := provenFixture(t)
		f.tampered = true
		f.sql.MustExec(`UPDATE proof_classes SET ` + change + ` WHERE class = 0`)
		if got := f.problems(); !strings.HasPrefix(got, "proof 1: ") || !strings.Contains(got, want) {
			t.Errorf("verify found %q, want %q", got, want)
		}
		prover := f.prover("v1", solver.Boggle(), twoBy3)
		_, err := prover.AtLeast(t.Context(), proofThreshold, prove.Shard{}, prove.Options{})
		if !errors.Is(err, prove.ErrBadJournal) || !strings.Contains(err.Error(), want) {
			t.Errorf("prove gave %v, want %q", err, want)
		}
	}
}

func TestVerifyAndProveFindAWrongWitness(t *testing.T) {
	for witness, want := range map[string]string{
		"TEA/1":       "is not a board",
		"STA/ERE/TAS": "is not 2x3",
		"TEA/AAA":     "does not reach 11",
	} {
		f, _ := provenFixture(t)
		f.tampered = true
		f.sql.MustExec(`UPDATE proofs SET witness = ?`, witness)
		if got := f.problems(); !strings.HasPrefix(got, "proof 1: ") || !strings.Contains(got, want) {
			t.Errorf("verify found %q, want %q", got, want)
		}
		_, err := f.prover("v1", solver.Boggle(), twoBy3).Best(t.Context(), prove.Options{})
		if !errors.Is(err, prove.ErrBadJournal) {
			t.Errorf("with the witness %s, prove gave %v", witness, err)
		}
	}
}

func TestOtherProofsOfTheSizeAreNamedBeforeASearch(t *testing.T) {
	f := newFixture(t)
	f.importWords("tea", proofWords)
	f.importWords("sea", "SEA")
	f.proveShard("tea", prove.Shard{Number: 1, Count: 2})
	mostWords := prove.Question{Rows: 3, Cols: 2, Goal: generate.Words}
	for _, c := range []struct {
		prover    *prove.Prover
		threshold int
		want      string
	}{
		{f.prover("tea", solver.Boggle(), prove.Question{Rows: 2, Cols: 2}), 12, `^$`},
		{f.prover("tea", solver.Boggle(), twoBy3), 12, `^$`},
		{f.prover("tea", solver.Boggle(), twoBy3), 13, `^\[the threshold 12, not 13]$`},
		{f.prover("sea", solver.Boggle(), twoBy3), 12, `^\[other words \(hash \w{12}, not \w{12}\)]$`},
		{f.prover("tea", solver.Contest(), mostWords), 12,
			`^\[the size 2x3, not 3x2 the rules boggle, not contest the goal score, not words]$`},
	} {
		ctx, stop := context.WithCancel(t.Context())
		got := ""
		_, _ = c.prover.AtLeast(ctx, c.threshold, prove.Shard{}, prove.Options{
			OnOtherProof: func(_, _ int, differences []string) { got += fmt.Sprint(differences) },
			OnProgress:   func(prove.Progress) { stop() },
		})
		stop()
		f.sql.MustExec("DELETE FROM proofs WHERE id > 1")
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("got %q, want %s", got, c.want)
		}
	}
}
