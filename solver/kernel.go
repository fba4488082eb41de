package solver

import "os"

// A kernel is one implementation of the frontier search. A processor that can run one can run all
// those before it.
type kernel int

const (
	portableKernel       kernel = iota
	vectorKernel                // AVX-512
	vectorPopcountKernel        // AVX-512 with its instruction for counting bits
)

func chosenKernel() kernel {
	if os.Getenv("BOGGLEDB_KERNEL") == "portable" {
		return portableKernel
	}
	return bestKernel()
}

// Kernel names the search kernel that [New] chooses: "avx512" where the processor has it, unless
// the environment has BOGGLEDB_KERNEL=portable, and otherwise "portable". Both give the same results.
func Kernel() string {
	if chosenKernel() == portableKernel {
		return "portable"
	}
	return "avx512"
}
