package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// misses puts the faults that evaluate finds into words.
func (c *constraints) misses(ctx context.Context, board solver.Board) ([]Miss, error) {
	found, err := c.solver.Solve(ctx, board)
	if err != nil {
		return nil, err
	}
	var m missList
	m.addRange(found.Count, "word", setMinWords, c.MinWords, setMaxWords, c.MaxWords)
	m.addRange(found.Score, "point", setMinScore, c.MinScore, setMaxScore, c.MaxScore)
	if length := c.length(found.Longest); length < c.MinLongest {
		m.add(setMinLongest,
			"a word of "+prose.Count(c.MinLongest, "letter"),
			"a longest word of "+prose.Count(length, "letter"))
	}
	missing := slices.DeleteFunc(slices.Clone(c.Require), func(word string) bool {
		return slices.Contains(found.Words, word)
	})
	if len(missing) > 0 {
		m.add(setRequire, "every required word", fmt.Sprintf("%d of the %d, without %s",
			len(c.Require)-len(missing), len(c.Require), listOf(missing)))
	}
	if c.boundsCommon() {
		common, err := c.countCommon(ctx, board)
		if err != nil {
			return nil, err
		}
		m.addRange(common, "common word",
			setMinCommon, c.MinCommon, setMaxCommon, c.MaxCommon)
	}
	if c.avoided != nil {
		avoided, err := c.avoided.Solve(ctx, board)
		if err != nil {
			return nil, err
		}
		if avoided.Count > 0 {
			m.add(setAvoid, "no avoided word", listOf(avoided.Words))
		}
	}
	for _, cover := range []struct {
		asked      bool
		setting    string
		onlyCommon bool
		wanted     string
	}{
		{c.NoDeadCells, setNoDeadCells, false, "every cell in a word"},
		{c.CoverCommon, setCoverCommon, true, "every cell in a common word"},
	} {
		if !cover.asked {
			continue
		}
		dead, err := c.deadCells(ctx, board, cover.onlyCommon)
		if err != nil {
			return nil, err
		}
		if len(dead) > 0 {
			m.add(cover.setting, cover.wanted, prose.Count(len(dead), "dead cell"))
		}
	}
	return m, nil
}

type missList []Miss

func (m *missList) add(setting string, wanted, got string) {
	*m = append(*m, Miss{Got: got, Wanted: wanted, Setting: setting})
}

// addRange adds a miss if a count of something is outside its bounds.
func (m *missList) addRange(
	n int, noun string, lower string, least int, upper string, most *int,
) {
	switch {
	case n < least:
		m.add(lower, "at least "+prose.Count(least, noun), prose.Count(n, noun))
	case exceeds(n, most):
		m.add(upper, "at most "+prose.Count(*most, noun), prose.Count(n, noun))
	}
}
