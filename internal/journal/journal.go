// Package journal is what packages prove and db agree on, so that a proof can resume or be shared
// among machines. A prover hands its finished classes to a [Journal], which db implements. Boards
// are in their canonical form, as they are stored.
package journal

import (
	"context"
	"iter"
)

// A Proof names one search of all classes. With the journal's words and rules, its fields but for
// Witness are all that a class's boards depend on.
type Proof struct {
	Rows, Cols int
	Goal       string
	// Cut describes how the boards are cut into classes, and Classes is how many those are.
	Cut       string
	Classes   int
	Threshold int // or NoThreshold
	// Witness is the board from which a search for the best took the threshold, or else empty. It
	// reaches the threshold or falls short by 1, so finishing the proof settles the best board.
	Witness string
}

// NoThreshold is that of a search for the best board, until it has chosen one.
const NoThreshold = -1

// A Class is one that has been searched to its end, with the boards in it that reach the threshold.
type Class struct {
	Index  int // from 0
	Boards []string
}

// An Other is the progress of a proof that does not count towards the one in hand.
type Other struct {
	Searched, Classes int
	Differences       []string // such as "the rules boggle, not contest"
}

// A Journal keeps finished classes for one word list and one set of rules. A search calls it from
// one goroutine.
type Journal interface {
	// Load yields the classes that have been saved for a proof.
	Load(ctx context.Context, proof Proof) iter.Seq2[Class, error]
	// Save keeps classes, each with all of its boards or not at all, and the witness if there is one.
	// Some may have been saved before. A search that has work to do starts by saving no classes.
	Save(ctx context.Context, proof Proof, finished []Class) error
	// Resume returns the proof from which a search for the best board should go on: like the given
	// one, but with the threshold and witness of an earlier search. If there is none, it returns the
	// given one.
	Resume(ctx context.Context, proof Proof) (Proof, error)
	// Others returns the progress of the other proofs for boards of that size, the most alike first.
	Others(ctx context.Context, proof Proof) ([]Other, error)
}

// Attach gives a new *prove.Prover its journal. Package prove sets it as it is initialized, and so
// needs to export nothing for this.
var Attach func(prover any, j Journal)

// None keeps nothing.
type None struct{}

// Load yields no class.
func (None) Load(context.Context, Proof) iter.Seq2[Class, error] {
	return func(func(Class, error) bool) {}
}

// Save does nothing.
func (None) Save(context.Context, Proof, []Class) error { return nil }

// Resume returns the given proof.
func (None) Resume(_ context.Context, proof Proof) (Proof, error) { return proof, nil }

// Others returns no proof.
func (None) Others(context.Context, Proof) ([]Other, error) { return nil, nil }
