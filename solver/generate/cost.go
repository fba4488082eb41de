package generate

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// A cost is how far a board is from what is wanted, on a logarithmic scale: twice too few words
// cost as much at 50 as at 5,000, so one temperature suits any list and any table of points.
//
// It is an integer because floating point rounds differently from one processor to another, and
// one step decided differently is another board for the same seed.
type cost int64

const (
	fractionBits      = 24
	doubling     cost = 1 << fractionBits // the cost of being out by a factor of two
	percent           = doubling / 70     // and by a factor of 1.01
	unbounded    cost = math.MaxInt64
)

// log2 returns the binary logarithm of n, which must not be 0. Squaring a number doubles its
// logarithm, and so brings the next bit of the fraction into the whole part.
func log2(n uint64) cost {
	log := cost(bits.Len64(n) - 1)
	mantissa := n << bits.LeadingZeros64(n) >> 32 // from 1 to 2, with 31 bits of fraction
	for range fractionBits {
		mantissa = mantissa * mantissa >> 31
		carry := mantissa >> 32
		log, mantissa = log<<1|cost(carry), mantissa>>carry
	}
	return log
}

// shortfall is the cost of having less than is wanted. It is 0 only if there is enough.
func shortfall(have, want int) cost {
	if have >= want {
		return 0
	}
	return max(1, log2(uint64(want)+1)-log2(uint64(have)+1))
}

// tolerance draws how much worse a board may be and still be taken: by Metropolis's rule, an
// exponential variable whose mean is the temperature.
func tolerance(rng *rand.Rand, temperature cost) cost {
	const ln2 = doubling * 693147 / 1000000
	draw := (32*doubling - log2(uint64(rng.Uint32())+1)) * ln2 / doubling
	return draw * temperature / doubling
}
