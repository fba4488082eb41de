package solver

// What makes a diver's search explode is a word that almost fits: it keeps its subtree alive through
// every path that spells its prefix. So when one starting cell takes long and yields little, the diver
// gives equal time to a tracer, which settles the words below it one by one. Ordinary boards never pay
// for that, and hard ones take at most about twice as long as the better of the two methods.

import "context"

// stepsPerWord is about what a tracer spends on a word. A diver that does better needs no help.
const stepsPerWord = 32

// pause looks at the context and gives the tracer its turn. It reports whether the search must end,
// in which case every node counts as exhausted and the recursion unwinds by itself.
func (d *diver) pause(node uint32) bool {
	if d.err == nil {
		d.err = context.Cause(d.ctx)
	}
	if d.stalled && d.err == nil {
		if !d.sifted && !d.search.reuse {
			d.dropLongerThan(d.search.grid.letterCount(), d.top)
		}
		d.sifted = true
		d.credit += max(0, pollEvery-stepsPerWord*(len(d.found)-d.foundAtPause))
		d.settle(node)
		d.settle(d.top)
	}
	if d.err != nil {
		return true
	}
	d.fuel, d.stalled, d.foundAtPause = pollEvery, true, len(d.found)
	return false
}

// dropLongerThan marks off the words below node that have more letters than the board.
func (d *diver) dropLongerThan(letters int, node uint32) bool {
	if d.live(node)&endsWord != 0 && int(d.search.trie.wordAt[node].length()) > letters {
		d.markOff(node, endsWord)
	}
	d.eachChild(node, symbolBits, func(child uint32, _ byte) bool { return d.dropLongerThan(letters, child) })
	return d.live(node) == 0
}

// settle traces the words below node, while the tracer's credit lasts.
func (d *diver) settle(node uint32) bool {
	if d.live(node)&endsWord != 0 && d.canTrace() {
		if !d.traces {
			d.tracer.reset(&d.search.grid, d.search.reuse)
			d.traces = true
		}
		trie, before := d.search.trie, d.tracer.steps
		var found bool
		if found, d.err = d.tracer.exists(d.ctx, trie.word(trie.wordAt[node].index())); found {
			d.found = append(d.found, node)
		}
		d.markOff(node, endsWord)
		d.credit -= d.tracer.steps - before
	}
	d.eachChild(node, symbolBits, func(child uint32, _ byte) bool { return d.canTrace() && d.settle(child) })
	return d.live(node) == 0
}

func (d *diver) canTrace() bool { return d.credit > 0 && d.err == nil }
