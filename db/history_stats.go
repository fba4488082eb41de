package db

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"
)

// Stats sum up a number of solves.
type Stats struct {
	Solves int
	// Groups has unnumbered dictionaries first, then v1, v2 and so on, and rules in order of first
	// use. Days are in order of time, and tags in code-point order.
	Groups    []Group
	Histogram []Bin // of all the scores
}

// A Group sums up the solves with one dictionary version and one set of rules, or with one tag.
type Group struct {
	// In a tag's group, each of these is empty unless all the solves share it.
	Dictionary, Rules string

	Solves      int
	MeanScore   float64
	MedianScore float64
	MeanWords   float64
	Best        Solve // the earliest with the highest score, without its words
	Longest     string
	Histogram   []Bin  // with the same bins as the whole
	Tag         string `json:",omitempty"` // in a grouping by tag
	Day         string `json:",omitempty"` // in a grouping by day: 2026-03-01

	scores distribution
}

// Percentile returns the score below which a percentage of the group's solves lie. It interpolates
// between neighbouring scores, so 50 gives the median. 0 and 100 give the lowest and the highest.
func (g Group) Percentile(percent int) float64 { return g.scores.percentile(percent) }

// A Grouping says which solves [Store.Stats] sums up together. The zero value has a group for each
// dictionary version and set of rules.
type Grouping struct {
	Tag bool           // a group for each tag, and one for the solves with none
	Day *time.Location // if set, a group for each day in this time zone
}

// A groupKey is what the solves of a group share.
type groupKey struct {
	game     gameKeys
	day, tag string
}

func (by Grouping) keyOf(game gameKeys, tag string, solvedAt int64) (key groupKey) {
	if by == (Grouping{}) {
		key.game = game
	}
	if by.Tag {
		key.tag = tag
	}
	if by.Day != nil {
		key.day = time.Unix(solvedAt, 0).In(by.Day).Format(time.DateOnly)
	}
	return key
}

func compareGroupKeys(a, b groupKey) int {
	return cmp.Or(
		cmp.Compare(a.game.dictionary, b.game.dictionary),
		cmp.Compare(a.game.ruleSet, b.game.ruleSet),
		cmp.Compare(a.day, b.day),
		cmp.Compare(a.tag, b.tag),
	)
}

// storedSums are a group's sums, with what its stored solves have in common.
type storedSums struct {
	groupSums
	first                             gameKeys
	severalDictionaries, severalRules bool
}

// Stats sums up the solves that a filter chooses.
func (s *Store) Stats(ctx context.Context, filter Filter, by Grouping) (stats Stats, err error) {
	const tries = 10 // A best solve may be deleted between the pass and its lookup.
	for range tries {
		stats, err = s.tryStats(ctx, filter, by)
		if !errors.Is(err, ErrNoSolve) {
			break
		}
	}
	return stats, err
}

func (s *Store) tryStats(ctx context.Context, filter Filter, by Grouping) (Stats, error) {
	sums, err := s.sumGroups(ctx, filter, by)
	if err != nil {
		return Stats{}, err
	}
	var groups []Group
	for _, key := range slices.SortedFunc(maps.Keys(sums), compareGroupKeys) {
		sum := sums[key]
		sum.best, err = s.solve(ctx, sum.best.ID, false)
		if err != nil {
			return Stats{}, err
		}
		group := sum.group()
		group.Tag, group.Day = key.tag, key.day
		if sum.severalDictionaries {
			group.Dictionary = ""
		}
		if sum.severalRules {
			group.Rules = ""
		}
		groups = append(groups, group)
	}
	return newStats(groups), nil
}

// sumGroups reads only the columns that the sums need, so each best solve has only its figures.
func (s *Store) sumGroups(
	ctx context.Context, filter Filter, by Grouping,
) (map[groupKey]*storedSums, error) {
	query, err := s.condition(ctx, filter)
	if err != nil {
		return nil, err
	}
	query.sql = `SELECT id, dictionary_id, rule_set_id, score, word_count,
		coalesce(longest_word, ''), coalesce(tag, ''), solved_at FROM solves s WHERE ` + query.sql

	sums := map[groupKey]*storedSums{}
	var game gameKeys
	var solve Solve
	var score, words, solvedAt int64 // Scanning into an int would go through text.
	for err := range s.scan(ctx, query, &solve.ID, &game.dictionary, &game.ruleSet,
		&score, &words, &solve.Longest, &solve.Tag, &solvedAt) {
		if err != nil {
			return nil, err
		}
		key := by.keyOf(game, solve.Tag, solvedAt)
		sum := sums[key]
		if sum == nil {
			sum = &storedSums{first: game}
			sums[key] = sum
		}
		solve.Score, solve.Count = int(score), int(words)
		sum.add(&solve)
		sum.severalDictionaries = sum.severalDictionaries || game.dictionary != sum.first.dictionary
		sum.severalRules = sum.severalRules || game.ruleSet != sum.first.ruleSet
	}
	return sums, nil
}
