package solver

import (
	"strings"
	"testing"
)

func TestRulesForALanguage(t *testing.T) {
	turkish := strings.NewReplacer("i", "İ", "É", "E", "È", "E", "·", "").Replace
	own := LetterValues{"E": 1, "I": 2, "É": 9}
	english := scrabbleValues().list()
	for _, c := range []struct{ rules, inEnglish, inOther string }{
		{"contest", "contest", "contest"},
		{"boggle", "boggle", "boggle,q=q"},
		{"boggle,q=qu", "boggle", "boggle,q=qu"},
		{"boggle,q=either", "boggle,q=either", "boggle,q=either"},
		{"contest,q=qu", "contest,q=qu", "contest,q=qu"},
		{"ruzzle", "ruzzle", "ruzzle,letter-values=E:1,I:2"},
		{"withfriends", "withfriends", "withfriends,q=q,letter-values=E:1,I:2"},
		{"ruzzle,letter-values=ruzzle", "ruzzle", "ruzzle,letter-values=ruzzle"},
		{"ruzzle,letter-values=none", "ruzzle,letter-values=none", "ruzzle,letter-values=none"},
		{"wordblitz,letter-values=" + english, "wordblitz", "wordblitz,letter-values=" + english},
		{"contest,letter-values=scrabble", "contest,letter-values=scrabble", "contest,letter-values=E:1,I:2"},
		{"contest,letter-values=scrabble,Z=10", "contest,letter-values=scrabble", "contest,letter-values=E:1,I:2,Z:10"},
		{"contest,letter-values=i=3", "contest,letter-values=I:3", "contest,letter-values=İ:3"},
		{"contest,letter-values=i=3,ı=4", "are both spelled I", "contest,letter-values=I:4,İ:3"},
		{"contest,letter-values=L·L=10", "is not a letter", "contest,letter-values=LL:10"},
		{"contest,letter-values=É=2", "contest,letter-values=É:2", "contest,letter-values=E:2"},
		{"contest,letter-values=E=1,É=2", "contest,letter-values=E:1,É:2", "contest,letter-values=E:1,É:2"},
		{"contest,letter-values=È=1,É=2", "contest,letter-values=È:1,É:2", "are both spelled E"},
	} {
		check := func(want string, fit func(Rules) (Rules, error)) {
			text := c.rules
			for range 2 { // The result's text must mean the same again.
				parsed, err := ParseRules(text)
				if err == nil {
					parsed, err = ParseRules(parsed.String())
				}
				if err != nil {
					t.Fatalf("%s: %v", text, err)
				}
				fitted, err := fit(parsed)
				if err != nil && strings.Contains(err.Error(), want) {
					return
				}
				if text = fitted.String(); err != nil || text != want {
					t.Fatalf("%s: got %s, %v; want %s", c.rules, text, err, want)
				}
			}
		}
		check(c.inEnglish, func(r Rules) (Rules, error) { return r.ForLanguage(false, scrabbleValues(), strings.ToUpper) })
		check(c.inOther, func(r Rules) (Rules, error) { return r.ForLanguage(true, own, turkish) })
	}
}

func TestLiteralRulesStandInEveryLanguage(t *testing.T) {
	rules, _ := ParseRules("withfriends")
	rules.Literal = true
	fitted, err := rules.ForLanguage(true, LetterValues{"E": 1}, strings.ToUpper)
	if want := "withfriends,q=qu,letter-values=withfriends"; err != nil || fitted.String() != want {
		t.Errorf("got %s, %v; want %s", fitted, err, want)
	}
}

func TestValuesThatAreSetAfterParsingCount(t *testing.T) {
	rules, _ := ParseRules("contest,letter-values=scrabble,Z=8")
	rules.LetterValues = LetterValues{"A": 7}
	fitted, err := rules.ForLanguage(false, LetterValues{"E": 1}, strings.ToUpper)
	if want := "contest,letter-values=A:7"; err != nil || fitted.String() != want {
		t.Errorf("got %s, %v; want %s", fitted, err, want)
	}
}
