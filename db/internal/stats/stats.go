// Package stats adds solves up. Each solve's figures go in, and means, percentiles and histograms
// come out. Its memory grows with the number of distinct scores, not with the number of solves.
package stats

import (
	"maps"
	"math"
	"slices"
)

// Figures are what statistics need to know of one solve.
type Figures struct {
	ID            int64
	Score, Words  int
	Longest       string
	LongestLength int // in letters
}

// Sums add up a group of solves. The zero value has none.
type Sums struct {
	Solves, Words int
	Best          Figures // the solve with the highest score, and among equals the lowest ID
	Longest       string  // among equals, the first in code-point order

	longestLength int
	byScore       map[int]int // how many solves have each score
}

// Add adds a solve, and reports whether it is the best so far.
func (s *Sums) Add(f Figures) (isBest bool) {
	isBest = s.consider(f, f.Longest, f.LongestLength)
	s.Solves++
	s.Words += f.Words
	s.byScore[f.Score]++
	return isBest
}

// Merge adds the sums of one or more other solves.
func (s *Sums) Merge(other *Sums) {
	s.consider(other.Best, other.Longest, other.longestLength)
	s.Solves += other.Solves
	s.Words += other.Words
	for score, solves := range other.byScore {
		s.byScore[score] += solves
	}
}

// consider keeps a solve and a word if they beat the best and the longest so far.
func (s *Sums) consider(f Figures, word string, length int) (isBest bool) {
	if s.Solves == 0 {
		s.byScore = map[int]int{}
	}
	if length > s.longestLength || length == s.longestLength && word < s.Longest {
		s.Longest, s.longestLength = word, length
	}
	isBest = s.Solves == 0 || f.Score > s.Best.Score || f.Score == s.Best.Score && f.ID < s.Best.ID
	if isBest {
		s.Best = f
	}
	return isBest
}

// Scores returns how the scores are distributed.
func (s *Sums) Scores() (d Distribution) {
	for _, score := range slices.Sorted(maps.Keys(s.byScore)) {
		d = append(d, scoreCount{score, s.byScore[score]})
	}
	return d
}

// A Distribution has each score that occurs, lowest first.
type Distribution []scoreCount

type scoreCount struct{ score, solves int }

func (d Distribution) solves() (total int) {
	for _, c := range d {
		total += c.solves
	}
	return total
}

// Mean returns the mean score.
func (d Distribution) Mean() float64 {
	sum := 0.0
	for _, c := range d {
		sum += float64(c.score) * float64(c.solves)
	}
	return sum / float64(d.solves())
}

// Percentile interpolates between neighbouring scores. It counts in hundredths of a rank, so that a
// result such as 12.35 has no rounding error.
func (d Distribution) Percentile(percent int) float64 {
	position := min(max(percent, 0), 100) * max(d.solves()-1, 0)
	rank, hundredths := position/100, position%100
	below, above := d.scoreAt(rank), d.scoreAt(rank+1)
	return (float64(below)*float64(100-hundredths) + float64(above)*float64(hundredths)) / 100
}

// scoreAt returns the score of the solve with a rank, counted from 0. Past the last it returns 0.
func (d Distribution) scoreAt(rank int) int {
	for _, c := range d {
		if rank < c.solves {
			return c.score
		}
		rank -= c.solves
	}
	return 0
}

// A Bin counts the solves with a score from From to To, both included.
type Bin struct{ From, To, Solves int }

// Histograms returns a histogram for each distribution and one for them all, with the same bins.
// There must be at least one distribution, and none may be empty.
func Histograms(distributions []Distribution) (each [][]Bin, all []Bin) {
	lowest, highest := math.MaxInt, 0
	for _, d := range distributions {
		lowest, highest = min(lowest, d[0].score), max(highest, d[len(d)-1].score)
	}
	empty := emptyBins(max(0, lowest), highest)
	all = slices.Clone(empty)
	for _, d := range distributions {
		own := slices.Clone(empty)
		d.addTo(own)
		d.addTo(all)
		each = append(each, own)
	}
	return each, all
}

// emptyBins covers the scores with at most 20 bins, as wide as 1, 2 or 5 times a power of ten.
func emptyBins(lowest, highest int) (bins []Bin) {
	const mostBins = 20
	width := 1
	for step := 0; highest/width-lowest/width >= mostBins; step++ {
		width = width * []int{4, 5, 4}[step%3] / 2 // times 2, 2.5 and 2 in turn
	}
	for i := lowest / width; i <= highest/width; i++ {
		bins = append(bins, Bin{From: i * width, To: (i+1)*width - 1})
	}
	return bins
}

// addTo counts a negative score, which only a damaged file has, as 0.
func (d Distribution) addTo(bins []Bin) {
	width := bins[0].To - bins[0].From + 1
	for _, c := range d {
		bins[(max(0, c.score)-bins[0].From)/width].Solves += c.solves
	}
}
