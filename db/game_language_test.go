package db_test

import (
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func (f *fixture) importSpelled(spelling importer.Spelling, words ...string) string {
	list := must(importer.NewList("list", spelling, words))
	return must(f.Import(f.t.Context(), list, db.ImportOptions{})).Label
}

func TestASpellingIsStoredWhole(t *testing.T) {
	f := newFixture(t)
	// The second stands for a language whose file has been corrected since.
	for _, spelling := range []importer.Spelling{
		{Language: "hu"}, {Language: "fr", Alphabet: "ÉT", Resolved: true}, {Language: "fr", Legacy: true},
	} {
		label := f.importSpelled(spelling, "été")
		if got := must(f.Dictionary(t.Context(), label)).Options.Spelling; got != must(spelling.Resolve()) {
			t.Errorf("%+v comes back as %+v", spelling, got)
		}
	}
}

func TestOlderVersionsKeepTheirRules(t *testing.T) {
	f := newFixture(t)
	label := f.importSpelled(importer.Spelling{Language: "fr", Map: "de", Legacy: true}, "coq", "bär")
	for _, text := range []string{"boggle", "ruzzle", "contest,letter-values=A:1,E:1,Ä:6"} {
		game := must(f.Game(t.Context(), label, must(solver.ParseRules(text))))
		if got := game.Solver().Rules().String(); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestRescoringIntoALanguageKeepsTheRulesMeaning(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	english := f.importSpelled(importer.Spelling{}, "coq", "coqu")
	french := f.importSpelled(importer.Spelling{Language: "fr"}, "coq", "coqu")
	game := must(f.Game(ctx, english, must(solver.ParseRules("withfriends"))))
	original := must(game.Record(ctx, must(game.ParseBoard("COQ/...")), ""))

	var rescored []db.Solve
	err := f.Rescore(ctx, db.Filter{Dictionary: english}, french, func(solves []db.Solve) error {
		rescored = append(rescored, solves...)
		return nil
	})
	if err != nil || len(rescored) != 1 || rescored[0].Score != original.Score {
		t.Fatalf("got %+v, %v; want the score %d", rescored, err, original.Score)
	}
	// Whoever loads a game with the recorded rules plays as the solve did.
	again := must(f.Game(ctx, french, must(solver.ParseRules(rescored[0].Rules))))
	if solve := must(again.Solve(ctx, must(again.ParseBoard("COQ/...")))); solve.Score != original.Score || solve.Rules != rescored[0].Rules {
		t.Errorf("the rules %s give %d under %s, want %d", rescored[0].Rules, solve.Score, solve.Rules, original.Score)
	}
}

func TestAFilterOnRulesFindsThemInEveryLanguage(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	for _, code := range []string{"", "fr", "br"} {
		label := f.importSpelled(importer.Spelling{Language: code}, "cat")
		for _, text := range []string{"boggle", "boggle,q=qu", "ruzzle"} {
			game := must(f.Game(ctx, label, must(solver.ParseRules(text))))
			must(game.Record(ctx, must(game.ParseBoard("CA/T.")), ""))
		}
	}
	for text, want := range map[string]int{
		"boggle": 5, "boggle,q=qu": 5, "boggle,q=q": 1, "ruzzle": 3, "ruzzle,letter-values=ruzzle": 2,
		"boggle,digraphs=CH,CʼH": 2, "big": 0,
	} {
		if got := must(f.Count(ctx, db.Filter{Rules: text})); got != want {
			t.Errorf("%s finds %d solves, want %d", text, got, want)
		}
	}
}
