package solver

// Rules as text are a preset and the fields that differ from it, in a fixed order:
//
//	boggle
//	boggle,min-length=4,points=3:1,5:2,9:18+2,moves=4,reuse=true,q=either
//	ruzzle,letter-values=A:1,B:3,QU:10
//	boggle,digraphs=CH,DD,LL
//
// A step of points is LENGTH:POINTS, or LENGTH:POINTS+MORE where each further letter adds MORE.
// Letter values are a named set, or "none", or a list.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// ParseRules reads a preset's name with any overrides, such as "boggle,min-length=4". It reads
// back whatever [Rules.String] writes.
func ParseRules(text string) (Rules, error) {
	parts := strings.Split(strings.ReplaceAll(text, " ", ""), ",")
	name := strings.ToLower(parts[0])
	rules, ok := presetNamed(name)
	if !ok {
		var names []string
		for _, preset := range presets {
			names = append(names, preset.name)
		}
		return Rules{}, fmt.Errorf("no rules named %q: choose from %s",
			name, strings.Join(names, ", "))
	}
	for parts = parts[1:]; len(parts) > 0; {
		end := 1
		for end < len(parts) && continuesList(parts[0], parts[end]) {
			end++
		}
		if err := rules.override(strings.Join(parts[:end], ",")); err != nil {
			return Rules{}, err
		}
		parts = parts[end:]
	}
	return rules, rules.Validate()
}

// continuesList reports whether part is one more item of a setting, as points, letter values and
// digraphs have commas of their own. Among letter values, Q=10 is an item and q=qu is the next
// setting.
func continuesList(setting, part string) bool {
	key, value, hasEquals := strings.Cut(strings.ToLower(part), "=")
	if !hasEquals {
		isDigraph := strings.HasPrefix(strings.ToLower(setting), "digraphs=") && key != "reuse"
		return isDigraph || strings.Contains(part, ":")
	}
	if !strings.HasPrefix(strings.ToLower(setting), "letter-values=") {
		return false
	}
	_, err := strconv.Atoi(value)
	return !slices.Contains(ruleNames, key) || key == "q" && err == nil
}

var ruleNames = []string{
	"min-length", "points", "moves", "reuse", "q", "letter-values", "digraphs",
}

func (r *Rules) override(setting string) (err error) {
	key, value, _ := strings.Cut(setting, "=")
	key = strings.ToLower(key)
	switch key {
	case "min-length":
		r.MinLength, err = strconv.Atoi(value)
	case "moves":
		r.Moves, err = strconv.Atoi(value)
	case "reuse":
		r.Reuse, err = strconv.ParseBool(cmp.Or(strings.ToLower(value), "true"))
	case "points":
		r.Points, err = ParsePoints(value)
		return err
	case "q":
		err = r.Q.UnmarshalText([]byte(value))
		r.statedQ = r.hasPresetQU()
		return err
	case "letter-values":
		choice, err := parseValueChoice(value)
		r.stateValues(choice)
		return err
	case "digraphs":
		r.Digraphs, err = ParseDigraphs(value)
		return err
	default:
		return fmt.Errorf("no rule named %q: choose from %s", key, strings.Join(ruleNames, ", "))
	}
	if err != nil {
		return fmt.Errorf("%q is not a value for %s", value, key)
	}
	return nil
}

// String returns the preset and whatever differs from it, so two games that differ never share a
// text. Rules that name no preset are described against "contest". A Q or letter values that were
// chosen on purpose are written even if they are the preset's, as a language would change those.
func (r Rules) String() string {
	base, _ := presetNamed(r.Preset)
	text := base.Preset
	if r.MinLength != base.MinLength {
		text += ",min-length=" + strconv.Itoa(r.MinLength)
	}
	if !r.Points.scoresLike(base.Points) {
		text += ",points=" + r.Points.text()
	}
	if r.Moves != base.Moves {
		text += ",moves=" + strconv.Itoa(r.Moves)
	}
	if r.Reuse != base.Reuse {
		text += ",reuse=" + strconv.FormatBool(r.Reuse)
	}
	if r.Q != base.Q || r.Q == QIsQU && (r.statedQ || r.Literal) {
		text += ",q=" + r.Q.String()
	}
	if choice := r.valueChoice(); !r.implies(choice) {
		text += ",letter-values=" + choice.String()
	} else if !maps.Equal(r.LetterValues, base.LetterValues) {
		text += ",letter-values=" + r.LetterValues.text()
	}
	if r.Digraphs != "" {
		text += ",digraphs=" + string(r.Digraphs)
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
