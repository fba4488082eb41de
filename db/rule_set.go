package db

import (
	"context"
	"encoding/json"

	"github.com/boggledb/boggledb/solver"
)

// A ruleSet is a row of rule_sets.
type ruleSet struct {
	label, points, q string
	minLength, moves int
	reuse            bool
}

func newRuleSet(rules solver.Rules) ruleSet {
	points := make([]int, solver.MaxWordLength+1)
	for length := range points {
		points[length] = rules.Points.For(length)
	}
	array, _ := json.Marshal(points) // cannot fail for numbers
	return ruleSet{rules.String(), string(array), rules.Q.String(), rules.MinLength, rules.Moves, rules.Reuse}
}

// storedID stores the rules if they are new.
func (r ruleSet) storedID(ctx context.Context, tx transaction) (id int64, err error) {
	if _, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO rule_sets (label, min_length, points, moves, reuse, q) VALUES (?, ?, ?, ?, ?, ?)`,
		r.label, r.minLength, r.points, r.moves, r.reuse, r.q); err != nil {
		return 0, err
	}
	err = tx.GetContext(ctx, &id, `SELECT id FROM rule_sets WHERE label = ?`, r.label)
	return id, err
}
