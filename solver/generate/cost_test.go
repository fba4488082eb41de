package generate

import (
	"math"
	"testing"
)

func TestLog2AgreesWithFloatingPoint(t *testing.T) {
	for _, n := range []uint64{1, 2, 3, 7, 1000, 3625, 1<<32 - 1, 1 << 40, math.MaxUint64} {
		if got, want := float64(log2(n))/float64(doubling), math.Log2(float64(n)); math.Abs(got-want) > 1e-6 {
			t.Errorf("log2(%d) = %f, want %f", n, got, want)
		}
	}
}

func TestEveryShortfallCosts(t *testing.T) {
	for _, want := range []int{1, 300, math.MaxInt} {
		if shortfall(want-1, want) <= 0 || shortfall(want, want) != 0 {
			t.Errorf("for %d, one short costs %d and enough costs %d", want, shortfall(want-1, want), shortfall(want, want))
		}
	}
}

func TestToleranceAveragesTheTemperature(t *testing.T) {
	const draws, temperature = 100_000, 5 * percent
	rng, sum := seed("mean").stream(0), cost(0)
	for range draws {
		sum += tolerance(rng, temperature)
	}
	if mean := sum / draws; mean < temperature*98/100 || mean > temperature*102/100 {
		t.Errorf("the mean is %d, want about %d", mean, temperature)
	}
}
