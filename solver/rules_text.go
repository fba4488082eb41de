package solver

// Rules as text are a preset and the fields that differ from it, in a fixed order:
//
//	boggle
//	boggle,min-length=4,points=3:1,5:2,9:18+2,moves=4,reuse=true,q=either
//
// A step of points is LENGTH:POINTS, or LENGTH:POINTS+MORE where each further letter adds MORE.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ParseRules reads a preset's name with any overrides, such as "boggle,min-length=4". It reads
// back whatever [Rules.String] writes.
func ParseRules(text string) (Rules, error) {
	parts := strings.Split(strings.ToLower(strings.ReplaceAll(text, " ", "")), ",")
	rules, ok := presetNamed(parts[0])
	if !ok {
		var names []string
		for _, preset := range Presets() {
			names = append(names, preset.Preset)
		}
		return Rules{}, fmt.Errorf("no rules named %q: choose from %s", parts[0], strings.Join(names, ", "))
	}
	for parts = parts[1:]; len(parts) > 0; {
		end := 1 // the steps of points have commas of their own
		for end < len(parts) && strings.Contains(parts[end], ":") && !strings.Contains(parts[end], "=") {
			end++
		}
		if err := rules.override(strings.Join(parts[:end], ",")); err != nil {
			return Rules{}, err
		}
		parts = parts[end:]
	}
	return rules, rules.Validate()
}

func presetNamed(name string) (Rules, bool) {
	for _, preset := range Presets() {
		if preset.Preset == name {
			return preset, true
		}
	}
	return Contest(), false
}

func (r *Rules) override(setting string) (err error) {
	key, value, _ := strings.Cut(setting, "=")
	switch key {
	case "min-length":
		r.MinLength, err = strconv.Atoi(value)
	case "moves":
		r.Moves, err = strconv.Atoi(value)
	case "reuse":
		r.Reuse, err = strconv.ParseBool(cmp.Or(value, "true"))
	case "points":
		return r.Points.UnmarshalText([]byte(value))
	case "q":
		return r.Q.UnmarshalText([]byte(value))
	default:
		return fmt.Errorf("no rule named %q: choose from min-length, points, moves, reuse, q", key)
	}
	if err != nil {
		return fmt.Errorf("%q is not a value for %s", value, key)
	}
	return nil
}

// String returns the preset and whatever differs from it, so two games that differ never share a
// text. Rules that name no preset are described against "contest".
func (r Rules) String() string {
	base, _ := presetNamed(r.Preset)
	text := base.Preset
	if r.MinLength != base.MinLength {
		text += ",min-length=" + strconv.Itoa(r.MinLength)
	}
	if !r.Points.scoresLike(base.Points) {
		text += ",points=" + r.Points.String()
	}
	if r.Moves != base.Moves {
		text += ",moves=" + strconv.Itoa(r.Moves)
	}
	if r.Reuse != base.Reuse {
		text += ",reuse=" + strconv.FormatBool(r.Reuse)
	}
	if r.Q != base.Q {
		text += ",q=" + r.Q.String()
	}
	return text
}

// MarshalText returns [Rules.String].
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseRules].
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}

// String returns the steps as in "3:1,5:2,9:18+2".
func (p Points) String() string {
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = fmt.Sprintf("%d:%d", step.From, step.Points)
		if step.PerLetter != 0 {
			steps[i] += fmt.Sprintf("+%d", step.PerLetter)
		}
	}
	return strings.Join(steps, ",")
}

// MarshalText returns [Points.String].
func (p Points) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what [Points.String] writes, with the steps in any order.
func (p *Points) UnmarshalText(text []byte) error {
	var steps Points
	for field := range strings.SplitSeq(strings.ReplaceAll(string(text), " ", ""), ",") {
		length, worth, _ := strings.Cut(field, ":")
		base, more, rises := strings.Cut(worth, "+")
		if !rises {
			more = "0"
		}
		from, fromErr := strconv.Atoi(length)
		points, pointsErr := strconv.Atoi(base)
		perLetter, perLetterErr := strconv.Atoi(more)
		if cmp.Or(fromErr, pointsErr, perLetterErr) != nil {
			return fmt.Errorf("points: %q is not LENGTH:POINTS, as in 3:1,5:2,8:11", field)
		}
		steps = append(steps, PointStep{from, points, perLetter})
	}
	slices.SortFunc(steps, func(a, b PointStep) int { return cmp.Compare(a.From, b.From) })
	*p = steps
	return steps.validate()
}

// String returns "q", "qu" or "either".
func (q QSpelling) String() string {
	switch q {
	case QIsQU:
		return "qu"
	case QIsEither:
		return "either"
	default:
		return "q"
	}
}

// MarshalText returns [QSpelling.String].
func (q QSpelling) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads what [QSpelling.String] writes.
func (q *QSpelling) UnmarshalText(text []byte) error {
	for _, spelling := range []QSpelling{QIsQ, QIsQU, QIsEither} {
		if strings.EqualFold(string(text), spelling.String()) {
			*q = spelling
			return nil
		}
	}
	return fmt.Errorf("q is %q, but must be q, qu or either", text)
}
