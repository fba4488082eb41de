package db

import (
	"context"
	"math/big"

	"github.com/boggledb/boggledb/solver"
)

// A Change is what another dictionary would do to one stored solve.
type Change struct {
	ID                     int64
	Board                  solver.Board
	Rules                  string
	OldScore, NewScore     int
	OldLongest, NewLongest string
	Gained, Lost           []string // in code-point order
	Tag                    string   `json:",omitempty"`
}

// An Impact sums up the changes to all the solves of a version.
type Impact struct {
	From, To      Dictionary
	Solves        int      // made with From, and chosen by any filter
	Changed       int      // whose words would differ
	Rose, Fell    int      // whose score would
	ScoreChange   *big.Int // over them all, which bonuses can take past 2^63
	LongestChange int      // how many would have another longest word
}

// Impact hands visit each solve made with one dictionary whose words would differ with another,
// biggest change of score first. It writes nothing. For the summary alone, visit may be nil.
// With filters, it covers only the solves that pass them all.
func (s *Store) Impact(
	ctx context.Context, from, to string, visit func(Change) error, filters ...Filter,
) (impact Impact, err error) {
	impact.ScoreChange = new(big.Int)
	impact.From, err = s.Dictionary(ctx, from)
	if err != nil {
		return Impact{}, err
	}
	impact.To, err = s.Dictionary(ctx, to)
	if err != nil {
		return Impact{}, err
	}
	chosen := allOf()
	for _, filter := range filters {
		passes, err := s.condition(ctx, filter)
		if err != nil {
			return Impact{}, err
		}
		chosen = allOf(chosen, passes)
	}
	impact.Solves, err = s.count(ctx, allOf(where("s.dictionary_id = ?", impact.From.id), chosen))
	if err != nil || impact.Solves == 0 {
		return impact, err
	}
	c, err := s.newComparison(ctx, chosen, impact.From, impact.To)
	if err != nil {
		return Impact{}, err
	}
	for change, err := range c.ranked(ctx, rankingRoom) {
		if err != nil {
			return Impact{}, err
		}
		impact.count(change)
		if visit == nil {
			continue
		}
		if err := visit(change); err != nil {
			return Impact{}, err
		}
	}
	return impact, nil
}

func (i *Impact) count(c Change) {
	i.Changed++
	i.ScoreChange.Add(i.ScoreChange, big.NewInt(int64(c.NewScore-c.OldScore)))
	switch {
	case c.NewScore > c.OldScore:
		i.Rose++
	case c.NewScore < c.OldScore:
		i.Fell++
	}
	if c.NewLongest != c.OldLongest {
		i.LongestChange++
	}
}
