package prove_test

import (
	"testing"
	"time"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/prove"
)

// BenchmarkTwoCores reports how many times as fast a whole 3x3 proof is on two cores as on one.
func BenchmarkTwoCores(b *testing.B) {
	const threshold = 400
	words := must(importer.Builtin("english")).Words()
	timeProof := func(jobs int) time.Duration {
		s := newSolver(words, solver.Boggle(), jobs)
		began := time.Now()
		prover := must(prove.New(s, prove.Question{Rows: 3, Cols: 3}))
		must(prover.AtLeast(b.Context(), threshold, prove.Shard{}, prove.Options{}))
		return time.Since(began)
	}
	var one, two time.Duration
	for b.Loop() {
		one += timeProof(1)
		two += timeProof(2)
	}
	b.ReportMetric(one.Seconds()/float64(b.N), "s/one-core")
	b.ReportMetric(one.Seconds()/two.Seconds(), "x-one-core")
}
