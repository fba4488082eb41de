package generate

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// A seed is the source of any number of independent random streams. Each piece of work takes the
// stream of its own number, so it does not matter which goroutine does it, or when.
type seed string

func newSeed(text string) seed {
	if text == "" {
		return seed(cryptorand.Text())
	}
	return seed(text)
}

func (s seed) stream(number uint64) *rand.Rand {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(s), number))
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(sum[:8]), binary.BigEndian.Uint64(sum[8:])))
}
