package solver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Points is a scoring table: steps in rising order of length. A word shorter than the first step
// is worth nothing.
type Points []PointStep

// A PointStep holds from its length up to the next step's.
type PointStep struct {
	From      int // the length at which the step starts
	Points    int // what a word of that length is worth
	PerLetter int // what each further letter adds
}

// maxPoints bounds each number that rules and bonus marks give. It keeps the points for a word's
// length within 32 bits, and the score of any board that is scored by length exact in JSON.
const maxPoints = 1_000_000

// For returns the worth of a word of the given length.
func (p Points) For(length int) int {
	for _, step := range slices.Backward(p) {
		if length >= step.From {
			return step.Points + step.PerLetter*(length-step.From)
		}
	}
	return 0
}

func (p Points) validate() error {
	if len(p) == 0 {
		return errors.New("points needs at least one LENGTH:POINTS step")
	}
	for i, step := range p {
		switch {
		case step.From < 1 || step.From > MaxWordLength:
			return fmt.Errorf("points: the length %d must be from 1 to %d",
				step.From, MaxWordLength)
		case i > 0 && step.From <= p[i-1].From:
			return fmt.Errorf("points: lengths must rise, but %d follows %d",
				step.From, p[i-1].From)
		case min(step.Points, step.PerLetter) < 0 || max(step.Points, step.PerLetter) > maxPoints:
			return fmt.Errorf("points: the value for length %d must be from 0 to %d",
				step.From, maxPoints)
		}
	}
	return nil
}

func (p Points) scoresLike(other Points) bool {
	for length := 1; length <= MaxWordLength; length++ {
		if p.For(length) != other.For(length) {
			return false
		}
	}
	return true
}

// text returns the steps as in "3:1,5:2,9:18+2".
func (p Points) text() string {
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = fmt.Sprintf("%d:%d", step.From, step.Points)
		if step.PerLetter != 0 {
			steps[i] += fmt.Sprintf("+%d", step.PerLetter)
		}
	}
	return strings.Join(steps, ",")
}

// ParsePoints reads steps as the text of rules has them, in any order: "3:1,5:2,9:18+2".
func ParsePoints(text string) (Points, error) {
	var steps Points
	for field := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		length, worth, _ := strings.Cut(field, ":")
		base, more, rises := strings.Cut(worth, "+")
		if !rises {
			more = "0"
		}
		from, fromErr := strconv.Atoi(length)
		points, pointsErr := strconv.Atoi(base)
		perLetter, perLetterErr := strconv.Atoi(more)
		if cmp.Or(fromErr, pointsErr, perLetterErr) != nil {
			return nil, fmt.Errorf("points: %q is not LENGTH:POINTS, as in 3:1,5:2,8:11", field)
		}
		steps = append(steps, PointStep{from, points, perLetter})
	}
	slices.SortFunc(steps, func(a, b PointStep) int { return cmp.Compare(a.From, b.From) })
	return steps, steps.validate()
}
