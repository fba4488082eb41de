package db

// Counting the words of stored solves.

import (
	"cmp"
	"context"
	"database/sql"
	"math/big"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db/internal/wordcount"
	"github.com/boggledb/boggledb/solver"
)

// A WordCount is the number of solves that found a word.
type WordCount struct {
	Word   string
	Solves int
}

// WordCounts returns every word found in the solves that a filter chooses, commonest first, and
// among equals in code-point order. A board that was rescored counts once, by the newest of its
// solves that the filter chooses.
func (s *Store) WordCounts(ctx context.Context, filter Filter) ([]WordCount, error) {
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return nil, err
	}
	counters, err := inParts(ctx, s, allOf(chosen, isNewestOf(chosen)), s.countWords)
	if err != nil {
		return nil, err
	}
	var sums summing
	for _, counter := range counters {
		sums.addWords(counter.All())
	}
	return sums.summary().Words, nil
}

func (s *Store) countWords(ctx context.Context, chosen condition) (*wordcount.Counter, error) {
	// As a blob, the array is copied once on its way out of SQLite, and not twice.
	query := where("SELECT CAST(words AS BLOB) FROM solves s WHERE "+chosen.sql, chosen.args...)
	counter := wordcount.New()
	var array sql.RawBytes
	for err := range s.scan(ctx, query, &array) {
		if err != nil {
			return nil, err
		}
		counter.AddArray(array)
	}
	return counter, nil
}

// A LengthCount sums up the words of one length that were found under one set of rules.
type LengthCount struct {
	Rules   string
	Letters int
	Words   int      // each as often as it was found
	Points  *big.Int // of them all, which bonuses can take past 2^63
}

// LengthCounts returns the words and points of each length, by rules and then shortest first. It
// counts the same solves as [Store.WordCounts].
func (s *Store) LengthCounts(ctx context.Context, filter Filter) ([]LengthCount, error) {
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return nil, err
	}
	parts, err := inParts(ctx, s, allOf(chosen, isNewestOf(chosen)), s.countLengths)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(parts...)
	order := func(a, b LengthCount) int {
		return cmp.Or(strings.Compare(a.Rules, b.Rules), a.Letters-b.Letters)
	}
	slices.SortFunc(all, order)
	var counts []LengthCount
	for _, count := range all {
		if last := len(counts) - 1; last >= 0 && order(counts[last], count) == 0 {
			counts[last].Words += count.Words
			counts[last].Points.Add(counts[last].Points, count.Points)
		} else {
			counts = append(counts, count)
		}
	}
	return counts, nil
}

// countLengths returns its counts in no fixed order.
func (s *Store) countLengths(ctx context.Context, chosen condition) (counts []LengthCount, _ error) {
	type sums struct {
		rules    solver.Rules
		words    [solver.MaxWordLength + 1]int
		byLength [solver.MaxWordLength + 1]int     // the words whose length gives their points
		points   [solver.MaxWordLength + 1]big.Int // of the others
	}
	byRules := map[string]*sums{}
	query := where(`SELECT s.id, r.label, s.board, s.words, `+storedPoints+`
		FROM solves s CROSS JOIN rule_sets r ON r.id = s.rule_set_id WHERE `+chosen.sql, chosen.args...)
	var row solveRow
	var points big.Int
	for err := range s.scan(ctx, query, &row.ID, &row.Rules, &row.board, &row.words, &row.points) {
		if err != nil {
			return nil, err
		}
		solve, err := row.solve()
		if err != nil {
			return nil, err
		}
		sum := byRules[solve.Rules]
		if sum == nil {
			sum = new(sums)
			if sum.rules, err = storedRules(solve.Rules); err != nil {
				return nil, err
			}
			byRules[solve.Rules] = sum
		}
		for i, word := range solve.Words {
			letters := min(sum.rules.Digraphs.Length(word), solver.MaxWordLength)
			sum.words[letters]++
			if solve.Points != nil {
				sum.points[letters].Add(&sum.points[letters], points.SetInt64(int64(solve.Points[i])))
			} else {
				sum.byLength[letters]++
			}
		}
	}
	for rules, sum := range byRules {
		for letters, words := range sum.words {
			if words == 0 {
				continue
			}
			total := big.NewInt(int64(sum.byLength[letters]))
			total.Mul(total, points.SetInt64(int64(sum.rules.Points.For(letters))))
			counts = append(counts, LengthCount{rules, letters, words, total.Add(total, &sum.points[letters])})
		}
	}
	return counts, nil
}
