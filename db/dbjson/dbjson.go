// Package dbjson gives the values of packages db and solver as the JSON that the boggledb command
// prints with --format jsonl, and that its HTTP API sends. A value goes in, and one line of JSON
// comes out, which can be written as it is or placed in a larger value for encoding/json.
//
// The fields are a promise, as the command's are: later releases only add more at the end. Passing
// the same values to encoding/json gives other names, and counts a path's cells from 0, not 1.
package dbjson

import (
	"encoding/json"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// Solve returns a solve as "boggledb solve" prints it. It has words, paths and points if the
// solve's Words, Paths and Points are filled in.
func Solve(solve db.Solve) json.RawMessage {
	fields := fieldset.Solve(solve.Words != nil)
	if solve.Paths != nil {
		fields = append(fields, fieldset.Paths())
	}
	if solve.Points != nil {
		fields = append(fields, fieldset.Points(solver.Rules{})) // Filled in, they need no rules.
	}
	return fields.AppendJSON(nil, &solve)
}

// StoredSolve returns a solve as "boggledb history" prints it, which adds rescored_from. It has
// words if the solve's Words are filled in.
func StoredSolve(solve db.Solve) json.RawMessage {
	return fieldset.StoredSolve(solve.Words != nil).AppendJSON(nil, &solve)
}

// Play returns a word that counts as "boggledb find --dict" prints it.
func Play(play db.Play) json.RawMessage {
	return fieldset.Find(true).AppendJSON(nil, &fieldset.Finding{Play: play})
}

// Refusal returns a word that does not count as POST /api/check gives it: the fields of [Play], and
// then reason_code and has_path.
func Refusal(refusal *db.Refusal) json.RawMessage {
	finding := fieldset.Finding{Play: db.Play{Word: refusal.Word}, Refusal: refusal}
	return fieldset.Check().AppendJSON(nil, &finding)
}

// Path returns a path as [[ROW,COLUMN],…], counted from 1.
func Path(path solver.Path) json.RawMessage { return fieldset.AppendPath(nil, path) }

// Group returns a row of "boggledb history stats", given the grouping that it comes from.
func Group(group db.Group, by db.Grouping) json.RawMessage {
	return fieldset.GroupBy(by).AppendJSON(nil, &group)
}

// Summary returns what "boggledb solve --summary" prints for a group. Unless words is nil, it lists
// them as --summary-words does.
func Summary(group db.Group, words []db.WordCount) json.RawMessage {
	fields := fieldset.Summary()
	if words != nil {
		fields = append(fields, fieldset.LikeliestWords(words, group.Solves))
	}
	return fields.AppendJSON(nil, &group)
}

// WordCount returns a row of "boggledb history words".
func WordCount(count db.WordCount) json.RawMessage {
	return fieldset.WordCount().AppendJSON(nil, &count)
}

// Change returns a row of "boggledb dict impact".
func Change(change db.Change) json.RawMessage { return fieldset.Change().AppendJSON(nil, &change) }

// Dictionary returns a row of "boggledb dict list".
func Dictionary(d db.Dictionary) json.RawMessage {
	return fieldset.Dictionary().AppendJSON(nil, &d)
}

// Entry returns a row of "boggledb dict export".
func Entry(entry importer.Entry) json.RawMessage { return fieldset.Entry().AppendJSON(nil, &entry) }

// WordStatus returns a row of "boggledb dict lookup".
func WordStatus(status db.WordStatus) json.RawMessage {
	return fieldset.WordStatus().AppendJSON(nil, &status)
}

// Round returns the rows of "boggledb round", one for each player, as an array.
func Round(round db.Round) json.RawMessage {
	fields := fieldset.RoundPlayer(&round)
	return field.AppendArray(nil, round.Players, func(line []byte, p db.PlayerResult) []byte {
		return fields.AppendJSON(line, &p)
	})
}

// Standing returns a row of "boggledb history players".
func Standing(standing db.Standing) json.RawMessage {
	return fieldset.Standing().AppendJSON(nil, &standing)
}
