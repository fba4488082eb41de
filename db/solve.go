package db

// A solve, and how it is stored. Its words are one JSON array in its row of solves.
//
// Where SQL cannot work a word's points out from its length, as under rules with letter values, the
// solve has a row in word_points too: a JSON object with each word's points, in the order of its
// words. Other solves have none, and take no more room for it.

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// A Solve is one board's result, and how it came about.
type Solve struct {
	ID         int64        `json:"id,omitzero"` // 0 if it was not recorded
	SolvedAt   time.Time    `json:"solved_at"`
	Dictionary string       `json:"dictionary"` // the version's label
	Rules      string       `json:"rules"`      // as [solver.ParseRules] reads them
	Board      solver.Board `json:"board"`      // with the tiles as played
	solver.Result
	Tag string `json:"tag,omitzero"`
	// RescoredFrom is the solve that this one repeats with another dictionary, or 0.
	RescoredFrom int64  `json:"rescored_from,omitzero"`
	List         string `json:"list,omitzero"` // the name of the dictionary's list, if it has one
	// Repeat says that [Once] found the solve in the history, and recorded nothing.
	Repeat bool `json:"repeat,omitzero"`
}

// appendWordsJSON appends words as a JSON array. Being letters, they need no escaping.
func appendWordsJSON(array []byte, words []string) []byte {
	if len(words) == 0 {
		return append(array, "[]"...)
	}
	array = append(array, '[', '"')
	for _, word := range words {
		array = append(append(array, word...), '"', ',', '"')
	}
	return append(array[:len(array)-len(`,"`)], ']')
}

// wordsIn reads what appendWordsJSON wrote, without copying any word.
func wordsIn(array string) []string {
	words := make([]string, 0, strings.Count(array, `"`)/2)
	for start := len(`["`); start < len(array); {
		end := start
		for end < len(array) && array[end] != '"' {
			end++
		}
		words = append(words, array[start:end])
		start = end + len(`","`)
	}
	return words
}

// storedPoints is the SQL for the object of the solve s, or an empty text.
const storedPoints = "coalesce((SELECT points FROM word_points WHERE solve_id = s.id), '')"

// pointsJSON returns a result's object, or "" if it is scored by length.
func pointsJSON(result *solver.Result) string {
	if result.Points == nil {
		return ""
	}
	object := append(make([]byte, 0, 2+12*len(result.Words)), '{')
	for i, word := range result.Words {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(append(object, '"'), word...), '"', ':')
		object = strconv.AppendInt(object, int64(result.Points[i]), 10)
	}
	return string(append(object, '}'))
}

// pointsIn reads what pointsJSON wrote. It reports false unless that has the given number of words.
func pointsIn(object string, words int) ([]int, bool) {
	points := make([]int, 0, words)
	for member := range strings.SplitSeq(strings.Trim(object, "{}"), ",") {
		_, number, _ := strings.Cut(member, ":")
		if value, err := strconv.Atoi(number); err == nil {
			points = append(points, value)
		}
	}
	return points, len(points) == words
}

// A solveRow is a solve as it is stored.
type solveRow struct {
	Solve
	board, words string // words is empty unless asked for
	points       string // its row of word_points, if it has one and the words are asked for
	// Only verification reads these.
	fingerprint   int64
	longestLength int
}

func (r *solveRow) solve() (solve Solve, err error) {
	solve = r.Solve
	solve.Board, err = solver.ParseBoard(r.board)
	if err != nil {
		return Solve{}, fmt.Errorf("solve %d has no valid board (%w): %w", r.ID, err, ErrDamaged)
	}
	if r.words != "" {
		solve.Words = wordsIn(r.words)
	}
	if r.points != "" {
		var whole bool
		solve.Points, whole = pointsIn(r.points, len(solve.Words))
		if !whole {
			return Solve{}, fmt.Errorf("the points of solve %d do not fit its words: %w",
				r.ID, ErrDamaged)
		}
	}
	return solve, nil
}

// storedRules reads the label of a set of rules.
func storedRules(label string) (solver.Rules, error) {
	rules, err := solver.ParseRules(label)
	if err != nil {
		return rules, fmt.Errorf("the stored rules %q are not valid (%w): %w", label, err, ErrDamaged)
	}
	return rules, nil
}

// CROSS JOIN keeps solves the outer loop, and so its indexes in use.
const joinLabels = `CROSS JOIN dictionaries d ON d.id = s.dictionary_id
			CROSS JOIN rule_sets r ON r.id = s.rule_set_id`

// rows runs a query from its FROM on. The row is valid until the next.
func (s *Store) rows(
	ctx context.Context, withWords bool, tail string, args ...any,
) iter.Seq2[*solveRow, error] {
	return func(yield func(*solveRow, error) bool) {
		words := "'', ''"
		if withWords {
			words = "s.words, " + storedPoints
		}
		var r solveRow
		var solvedAt int64
		query := `SELECT s.id, s.solved_at, d.label, coalesce(d.name, ''), r.label, s.score,
			s.word_count, coalesce(s.longest_word, ''), coalesce(s.tag, ''),
			coalesce(s.rescored_from, 0), s.board, ` + words + " FROM " + tail
		for err := range s.stream(ctx, where(query, args...), &r.ID, &solvedAt, &r.Dictionary,
			&r.List, &r.Rules, &r.Score, &r.Count, &r.Longest, &r.Tag, &r.RescoredFrom, &r.board,
			&r.words, &r.points) {
			r.SolvedAt = time.Unix(solvedAt, 0).UTC()
			if !yield(&r, err) {
				return
			}
		}
	}
}

// solvesByID is the solves of an idArray, in its order.
const solvesByID = "json_each(?) chosen CROSS JOIN solves s ON s.id = chosen.value"

// idsPerQuery keeps snapshots short, as a long one would keep the log from being emptied.
const idsPerQuery = 4096

// rowsByID yields the solves that still exist, in the order given.
func (s *Store) rowsByID(
	ctx context.Context, ids []int64, withWords bool,
) iter.Seq2[*solveRow, error] {
	return func(yield func(*solveRow, error) bool) {
		const tail = solvesByID + " " + joinLabels
		for chunk := range slices.Chunk(ids, idsPerQuery) {
			for row, err := range s.rows(ctx, withWords, tail, idArray(chunk)) {
				if !yield(row, err) || err != nil {
					return
				}
			}
		}
	}
}
