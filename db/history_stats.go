package db

// Statistics, of stored solves and of a stream. Package stats does the sums.

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/db/internal/stats"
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

	scores stats.Distribution
}

// Percentile returns the score below which a percentage of the group's solves lie. It interpolates
// between neighbouring scores, so 50 gives the median. 0 and 100 give the lowest and the highest.
func (g Group) Percentile(percent int) float64 { return g.scores.Percentile(percent) }

// A Bin counts the solves with a score from From to To, both included.
type Bin struct{ From, To, Solves int }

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

// groupSums are a group's sums, with what its solves have in common.
type groupSums struct {
	stats.Sums
	best                              Solve // without its words
	first                             gameKeys
	severalDictionaries, severalRules bool
}

// noteGame notes that one of the group's solves has a dictionary and rules.
func (g *groupSums) noteGame(game gameKeys) {
	g.severalDictionaries = g.severalDictionaries || game.dictionary != g.first.dictionary
	g.severalRules = g.severalRules || game.ruleSet != g.first.ruleSet
}

func (g *groupSums) merge(other *groupSums) {
	g.Merge(&other.Sums)
	g.noteGame(other.first)
	g.severalDictionaries = g.severalDictionaries || other.severalDictionaries
	g.severalRules = g.severalRules || other.severalRules
}

// groups are the sums of one solve or more each.
type groups map[groupKey]*groupSums

// of returns the sums of a group that is to get a solve of a game.
func (all groups) of(key groupKey, game gameKeys) *groupSums {
	sums := all[key]
	if sums == nil {
		sums = &groupSums{first: game}
		all[key] = sums
	}
	return sums
}

func (all groups) stats() (result Stats) {
	if len(all) == 0 {
		return Stats{}
	}
	var distributions []stats.Distribution
	for _, key := range slices.SortedFunc(maps.Keys(all), compareGroupKeys) {
		sums := all[key]
		scores := sums.Scores()
		group := Group{
			Solves: sums.Solves, MeanScore: scores.Mean(), MedianScore: scores.Percentile(50),
			MeanWords: float64(sums.Words) / float64(sums.Solves),
			Best:      sums.best, Longest: sums.Longest, Tag: key.tag, Day: key.day, scores: scores,
		}
		if !sums.severalDictionaries {
			group.Dictionary = sums.best.Dictionary
		}
		if !sums.severalRules {
			group.Rules = sums.best.Rules
		}
		result.Solves += sums.Solves
		result.Groups, distributions = append(result.Groups, group), append(distributions, scores)
	}
	each, whole := stats.Histograms(distributions)
	result.Histogram = publicBins(whole)
	for i, bins := range each {
		result.Groups[i].Histogram = publicBins(bins)
	}
	return result
}

func publicBins(bins []stats.Bin) (public []Bin) {
	for _, bin := range bins {
		public = append(public, Bin(bin))
	}
	return public
}

// Stats sums up the solves that a filter chooses.
func (s *Store) Stats(ctx context.Context, filter Filter, by Grouping) (result Stats, err error) {
	const tries = 10 // A best solve may be deleted between the pass and its lookup.
	for range tries {
		result, err = s.tryStats(ctx, filter, by)
		if !errors.Is(err, ErrNoSolve) {
			break
		}
	}
	return result, err
}

func (s *Store) tryStats(ctx context.Context, filter Filter, by Grouping) (Stats, error) {
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return Stats{}, err
	}
	parts, err := inParts(ctx, s, chosen, func(ctx context.Context, part condition) (groups, error) {
		return s.sumGroups(ctx, part, by)
	})
	if err != nil {
		return Stats{}, err
	}
	all := groups{}
	for _, part := range parts {
		for key, sums := range part {
			all.of(key, sums.first).merge(sums)
		}
	}
	for _, sums := range all {
		sums.best, err = s.solve(ctx, sums.Best.ID, false)
		if err != nil {
			return Stats{}, err
		}
	}
	return all.stats(), nil
}

// sumGroups reads only the columns that the sums need, so it leaves each group's best empty.
func (s *Store) sumGroups(ctx context.Context, chosen condition, by Grouping) (groups, error) {
	query := where(`SELECT id, dictionary_id, rule_set_id, solved_at, score, word_count,
		longest_length, coalesce(longest_word, ''), coalesce(tag, '')
		FROM solves s WHERE `+chosen.sql, chosen.args...)
	all := groups{}
	var game gameKeys
	var id, solvedAt, score, words, length int64 // Scanning into an int would go through text.
	var longest, tag string
	for err := range s.scan(ctx, query, &id, &game.dictionary, &game.ruleSet, &solvedAt,
		&score, &words, &length, &longest, &tag) {
		if err != nil {
			return nil, err
		}
		sums := all.of(by.keyOf(game, tag, solvedAt), game)
		sums.noteGame(game)
		sums.Add(stats.Figures{
			ID: id, Score: int(score), Words: int(words), Longest: longest, LongestLength: int(length),
		})
	}
	return all, nil
}

// inParts cuts the chosen solves into ranges of IDs, one for each core if there are enough, and
// reads them all at once.
func inParts[R any](
	ctx context.Context, s *Store, chosen condition,
	read func(context.Context, condition) (R, error),
) ([]R, error) {
	const smallestPart = 1000
	var ids struct{ First, Last int64 }
	if err := s.file.Get(ctx, &ids, idBounds); err != nil {
		return nil, err
	}
	size := max(smallestPart, (ids.Last-ids.First)/int64(runtime.GOMAXPROCS(0))+1)
	results := make([]R, (ids.Last-ids.First)/size+1)
	group, ctx := errgroup.WithContext(ctx)
	for i := range results {
		first := ids.First + int64(i)*size
		part := allOf(where("s.id BETWEEN ? AND ?", first, min(first+size-1, ids.Last)), chosen)
		group.Go(func() (err error) {
			results[i], err = read(ctx, part)
			return err
		})
	}
	return results, group.Wait()
}

// A Summary is what [Store.Stats] and [Store.WordCounts] would say of a stream's solves, whether or
// not they are recorded; see [StreamOptions]. Making it takes memory for the distinct scores and
// words, not for each solve.
type Summary struct {
	Stats
	// After a stream that failed, Words may count some boards that were never handed over.
	Words []WordCount
}

// summing is a [Summary] while it is being added up. The zero value has no solves.
type summing struct {
	groups groups
	rules  map[string]int64 // numbered in order of first use

	wordsMutex sync.Mutex // Each of a stream's workers adds its counts as it ends.
	words      map[string]int
}

// add adds a batch of one solve or more.
func (s *summing) add(b *batch) {
	if s.groups == nil {
		s.groups, s.rules = groups{}, map[string]int64{}
	}
	if _, known := s.rules[b.game.rulesText]; !known {
		s.rules[b.game.rulesText] = int64(len(s.rules))
	}
	game := gameKeys{ruleSet: s.rules[b.game.rulesText]}
	sums := s.groups.of(groupKey{game: game}, game)
	for i := range b.solves {
		solve := &b.solves[i]
		if sums.Add(stats.Figures{
			ID: solve.ID, Score: solve.Score, Words: solve.Count,
			Longest: solve.Longest, LongestLength: b.game.lengthOf(solve.Longest),
		}) {
			sums.best = *solve
			sums.best.Words, sums.best.Points, sums.best.Paths = nil, nil, nil
		}
	}
}

func (s *summing) addWords(counts iter.Seq2[string, int]) {
	s.wordsMutex.Lock()
	defer s.wordsMutex.Unlock()
	if s.words == nil {
		s.words = map[string]int{}
	}
	for word, solves := range counts {
		s.words[word] += solves
	}
}

func (s *summing) summary() Summary {
	summary := Summary{Stats: s.groups.stats()}
	for word, solves := range s.words {
		summary.Words = append(summary.Words, WordCount{word, solves})
	}
	slices.SortFunc(summary.Words, func(a, b WordCount) int {
		if a.Solves != b.Solves {
			return cmp.Compare(b.Solves, a.Solves)
		}
		return strings.Compare(a.Word, b.Word)
	})
	return summary
}
