package solver

// The frontier search goes through the trie a level at a time, holding every live path of that
// length. Depth-first search spends its time waiting for one node after another and mispredicting
// its branches; here the loads of a level are independent and the loops have no branch to guess,
// because each one always writes to the next slot and then advances by 0 or 1.
//
// A step is a path's arrival at a node. A fork is an arrival that can go on.

import "math/bits"

// A board that needs more room than this goes to the general search. The best 5x5 board known
// needs about a fifth of it.
const (
	frontierRoom = 1 << 15 // steps in a level
	foundRoom    = 1 << 16 // paths that spell a word
)

type step struct {
	node   uint32
	vertex uint32
	used   uint64
}

type fork struct {
	node  node
	used  uint64
	moves uint64
}

// A portableFrontier is the frontier search in plain Go.
type portableFrontier struct {
	// reach[t][bits] holds the vertices whose symbol is among seven bits of a node's symbols.
	reach [4][1 << 7]uint64
	graph frontierGraph
	steps [frontierRoom]step
	forks [frontierRoom]fork
	found [foundRoom]uint32
}

// frontierGraph is a copy of what the loops need of a graph, kept beside the buffers so that one
// register reaches both.
type frontierGraph struct {
	next     [maxVertices]uint64
	below    [maxVertices]uint32 // the symbols that come before the vertex's
	wordFlag [maxVertices]uint32 // endsWord where a word may end
	usedUp   uint64
}

// search returns the node of each path that spells a word, or false if it ran out of room.
func (f *portableFrontier) search(nodes []node, g *graph) ([]uint32, bool) {
	f.prepare(g)
	f.forks[0] = fork{node: nodes[0], moves: f.reachable(nodes[0].symbols) & g.mayStart}
	found := 0
	for forks := oneIf(f.forks[0].moves != 0); forks > 0; {
		steps := 0
		for forks > 0 {
			if steps+forks > frontierRoom {
				return nil, false
			}
			steps, forks = steps+forks, f.expand(f.forks[:forks], f.steps[steps:])
		}
		if found+steps > foundRoom {
			return nil, false
		}
		forks, found = f.visit(nodes, f.steps[:steps], found)
	}
	return f.found[:found], true
}

func (f *portableFrontier) prepare(g *graph) {
	for t := range f.reach {
		with := (*[7]uint64)(g.with[7*t:])
		a, b, c := with[0], with[1], with[2]
		var high [16]uint64
		for i := range uint(16) {
			if i > 0 {
				high[i] = high[i&(i-1)] | with[3+bits.TrailingZeros(i)&3]
			}
			h, row := high[i], (*[8]uint64)(f.reach[t][8*i:])
			row[0], row[1], row[2], row[3] = h, h|a, h|b, h|a|b
			h |= c
			row[4], row[5], row[6], row[7] = h, h|a, h|b, h|a|b
		}
	}
	for v, symbol := range g.symbol[:g.vertexCount] {
		f.graph.next[v] = g.next[v]
		f.graph.below[v] = 1<<(symbol%32) - 1
		f.graph.wordFlag[v] = uint32(g.mayEnd>>v) << 31
	}
	f.graph.usedUp = g.usedUp
}

func (f *portableFrontier) reachable(symbols uint32) uint64 {
	return f.reach[0][symbols&127] | f.reach[1][symbols>>7&127] | f.reach[2][symbols>>14&127] | f.reach[3][symbols>>21&127]
}

// expand turns one move of each fork into a step, and returns how many forks have moves left.
func (f *portableFrontier) expand(forks []fork, steps []step) (left int) {
	steps = steps[:len(forks)]
	for i := range forks {
		from := forks[i]
		rest := from.moves & (from.moves - 1)
		vertex := uint32(bits.TrailingZeros64(from.moves)) % maxVertices
		steps[i] = step{
			node:   from.node.firstChild + uint32(bits.OnesCount32(from.node.symbols&f.graph.below[vertex])),
			vertex: vertex,
			used:   from.used | (from.moves^rest)&f.graph.usedUp,
		}
		f.forks[uint(left)%frontierRoom] = fork{from.node, from.used, rest}
		left += oneIf(rest != 0)
	}
	return left
}

// visit loads each step's node, notes the words, and keeps the steps that have a move as forks.
func (f *portableFrontier) visit(nodes []node, steps []step, foundBefore int) (forks, found int) {
	found = foundBefore
	for _, s := range steps {
		n, vertex := nodes[s.node], s.vertex%maxVertices
		f.found[uint(found)%foundRoom] = s.node
		found += int(n.symbols & f.graph.wordFlag[vertex] >> 31)
		moves := f.reachable(n.symbols) & f.graph.next[vertex] &^ s.used
		f.forks[uint(forks)%frontierRoom] = fork{n, s.used, moves}
		forks += oneIf(moves != 0)
	}
	return forks, found
}
