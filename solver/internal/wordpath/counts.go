package wordpath

import (
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/branchless"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// letterCounts holds how many of each letter a board's tiles supply.
type letterCounts struct {
	capitals  ['Z' - 'A' + 1]int
	others    map[string]int
	wildcards int
	joined    []grid.Tile // the tiles that spell several letters
}

func (c *letterCounts) fill(g *grid.Grid) {
	if c.others == nil {
		c.others = map[string]int{}
	}
	clear(c.others)
	clear(c.capitals[:])
	c.wildcards = g.Tiles[grid.WildcardTile].Count
	c.joined = c.joined[:0]
	for _, tile := range g.Tiles {
		c.addAll(tile.Long, tile.Count)
		if tile.Count > 0 && letter.Count(tile.Long) > 1 {
			c.joined = append(c.joined, tile)
		}
	}
}

func (c *letterCounts) addAll(text string, change int) {
	for l := range letter.All(text) {
		c.add(l, change)
	}
}

// add changes a letter's count and returns the new one.
func (c *letterCounts) add(l string, change int) int {
	if len(l) == 1 && letter.IsCapital(l[0]) {
		c.capitals[l[0]-'A'] += change
		return c.capitals[l[0]-'A']
	}
	count := c.others[l] + change
	c.others[l] = count
	if count == 0 {
		delete(c.others, l)
	}
	return count
}

// suffices reports whether there are enough of each letter for a word, with wildcards to make up
// what is short.
func (c *letterCounts) suffices(word string) bool {
	c.addUnusable(word, -1)
	short := 0
	for l := range letter.All(word) {
		short += branchless.OneIf(c.add(l, -1) < 0)
	}
	c.addAll(word, 1)
	c.addUnusable(word, 1)
	return short <= c.wildcards
}

// addUnusable adds or, with a sign of -1, takes away the letters of the joined tiles that a word
// has no place for. Were the U of QU counted for every word, one that is a letter too long for a
// board of wildcards would be tried along every path.
func (c *letterCounts) addUnusable(word string, sign int) {
	for _, tile := range c.joined {
		unusable := tile.Long
		if tile.Short != tile.Long {
			unusable = tile.Long[len(tile.Short):] // a Q that may be either still serves as Q
		}
		c.addAll(unusable, sign*max(0, tile.Count-strings.Count(word, tile.Long)))
	}
}

// FirstMissing returns the first letter of a word that no tile can supply, if there is one.
func (s *Search) FirstMissing(word string) (string, bool) {
	for l := range letter.All(word) {
		if s.counts.add(l, 0) == 0 && s.counts.wildcards == 0 {
			return l, true
		}
	}
	return "", false
}
