//go:build !amd64 || purego

package solver

// Without a vector kernel no board has few enough vertices for it.
const vectorVertices = 0

type vectorFrontier = portableFrontier

func hasVectorKernel() bool { return false }
