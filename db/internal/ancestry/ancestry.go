// Package ancestry answers questions about the graph of a database's versions, in which each is
// known by its label. It has no SQL.
package ancestry

import "slices"

// A Graph gives the parents of each version.
type Graph map[string][]string

// Reach returns some versions and all that they descend from.
func (g Graph) Reach(versions ...string) map[string]bool {
	reached := map[string]bool{}
	for pending := slices.Clone(versions); len(pending) > 0; {
		version := pending[0]
		pending = pending[1:]
		if !reached[version] {
			reached[version] = true
			pending = append(pending, g[version]...)
		}
	}
	return reached
}

// Bases returns, sorted, the nearest common ancestors of a version and a group of others: those
// from which no other common ancestor descends. There are several where both sides have merged the
// same version.
func (g Graph) Bases(version string, others ...string) (bases []string) {
	theirs := g.Reach(others...)
	var common, theirParents []string
	for ancestor := range g.Reach(version) {
		if theirs[ancestor] {
			common = append(common, ancestor)
			theirParents = append(theirParents, g[ancestor]...)
		}
	}
	older := g.Reach(theirParents...)
	bases = slices.DeleteFunc(common, func(ancestor string) bool { return older[ancestor] })
	slices.Sort(bases)
	return bases
}
