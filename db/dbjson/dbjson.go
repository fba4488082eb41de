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

// Row returns any other value, as it is given by:
//
//	db.RoundView    GET /api/open-rounds/{code}
//	db.Submission   POST /api/open-rounds/{code}/words
//	db.Suggestion   boggledb dict suggestions
//	db.Group        boggledb history stats
//	db.WordCount    boggledb history words
//	db.Change       boggledb dict impact
//	db.Dictionary   boggledb dict list
//	db.WordStatus   boggledb dict lookup
//	importer.Entry  boggledb dict export
//	solver.Path     all of them: [[ROW,COLUMN],…], counted from 1
func Row[T db.RoundView | db.Submission | db.Suggestion | db.Group | db.WordCount | db.Change |
	db.Dictionary | db.WordStatus | importer.Entry | solver.Path](value T) json.RawMessage {
	switch v := any(&value).(type) {
	case *db.RoundView:
		return fieldset.RoundView().AppendJSON(nil, v)
	case *db.Submission:
		return fieldset.Submission().AppendJSON(nil, v)
	case *db.Suggestion:
		return fieldset.Suggestion().AppendJSON(nil, v)
	case *db.Group:
		return fieldset.GroupBy(db.Grouping{}).AppendJSON(nil, v)
	case *db.WordCount:
		return fieldset.WordCount().AppendJSON(nil, v)
	case *db.Change:
		return fieldset.Change().AppendJSON(nil, v)
	case *db.Dictionary:
		return fieldset.Dictionary().AppendJSON(nil, v)
	case *db.WordStatus:
		return fieldset.WordStatus().AppendJSON(nil, v)
	case *importer.Entry:
		return fieldset.Entry().AppendJSON(nil, v)
	}
	return fieldset.AppendPath(nil, any(value).(solver.Path))
}
