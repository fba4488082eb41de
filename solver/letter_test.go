package solver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/solver"
)

const welsh solver.Digraphs = "CH,DD,FF,LL,NG,PH,RH,TH"

func TestDigraphsSplitByTheLongestMatch(t *testing.T) {
	for _, c := range []struct {
		digraphs solver.Digraphs
		want     string
	}{
		{"", "L L A N"},
		{welsh, "LL A N"},
		{welsh, "LL L A"},
		{welsh, "L L\u0325 A"},
		{"DZ,DZS,SZ,ZS", "DZS E S SZ DZ"},
		{"CH,CʼH", "CʼH O CH"},
	} {
		word, want := strings.ReplaceAll(c.want, " ", ""), strings.Fields(c.want)
		if got := slices.Collect(c.digraphs.Letters(word)); !slices.Equal(got, want) || c.digraphs.Length(word) != len(want) {
			t.Errorf("%s has %d letters: %q, want %q", word, c.digraphs.Length(word), got, want)
		}
	}
}

func TestParseDigraphs(t *testing.T) {
	if got, err := solver.ParseDigraphs(" rr, ch ll,CH,"); got != "CH,LL,RR" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, text := range []string{"L", "L\u0325", "C'H", "ABCDE", "LL;CH", "A" + strings.Join(run('あ', 41), ",A")} {
		if _, err := solver.ParseDigraphs(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestADigraphIsOneLetter(t *testing.T) {
	s := mustSolver(t, mustTrie(t, strings.Fields("llan lle llanc cain"), welsh), solver.Boggle())
	if got := s.Rules().String(); got != "boggle,digraphs="+string(welsh) {
		t.Errorf("the rules are %s", got)
	}
	for text, want := range map[string]string{
		"[LL]AI/ENC": "CAIN LLAN LLANC", // LLE is too short, and LLANC too short for 2 points
		"?A/EN":      "LLAN",
		"LL/AN":      "",
		"L?/AN":      "LLAN",
	} {
		got, err := s.Solve(t.Context(), mustBoard(t, text))
		if err != nil || strings.Join(got.Words, " ") != want || got.Score != got.Count {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestFindNamesDigraphsInItsReasons(t *testing.T) {
	rules, err := solver.ParseRules("boggle,digraphs=ll,ch,reuse,moves=4")
	if err != nil || rules.String() != "boggle,moves=4,reuse=true,digraphs=CH,LL" {
		t.Fatal(rules, err)
	}
	for word, want := range map[string]string{
		"llan": "the letter LL is missing from the board",
		"cha":  "too short for these rules",
		"chal": "the path breaks after CHA",
	} {
		_, err := solver.Find(t.Context(), mustBoard(t, "[CH]AN/.CL"), rules, word)
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %q", word, err, want)
		}
	}
}

func TestRulesThatDoNotFitTheDigraphsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"boggle,digraphs=LL": "the rules have the digraphs LL, but the word list has QU",
		"boggle,q=either":    "q cannot be either where QU is a letter of its own: choose q or qu",
	} {
		rules, _ := solver.ParseRules(text)
		if _, err := solver.New(mustTrie(t, nil, "qu"), rules); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	rules := solver.Ruzzle()
	rules.Digraphs = welsh
	if _, err := rules.TileValue("LL", solver.Bonus{}); err == nil {
		t.Error("LL was given the values of two Ls")
	}
}
