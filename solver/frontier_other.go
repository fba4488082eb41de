//go:build !amd64 || purego

package solver

func bestKernel() kernel { return portableKernel }

// Without a vector kernel no board has few enough vertices for it.
const vectorVertices = 0

type vectorFrontier struct{}

func (*vectorFrontier) search([]node, *graph, kernel) ([]uint32, bool) { return nil, false }
