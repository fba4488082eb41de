package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boggledb/boggledb/solver"
)

func Example() {
	trie, err := solver.NewTrie([]string{"quit", "quite", "tie", "it"})
	if err != nil {
		log.Fatal(err)
	}
	s, err := solver.New(trie, solver.Boggle())
	if err != nil {
		log.Fatal(err)
	}
	board, err := solver.ParseBoard("QI/TE")
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(context.Background(), board)
	fmt.Println(result.Score, result.Longest, result.Words, err)
	// Output: 4 QUITE [QUIT QUITE TIE] <nil>
}

func ExampleFind() {
	board, err := solver.ParseBoard("CAT/.?S")
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range []string{"coats", "cactus"} {
		fmt.Println(solver.Find(context.Background(), board, solver.Boggle(), word))
	}
	// Output:
	// [{0 0} {1 1} {0 1} {0 2} {1 2}] <nil>
	// [] it would reuse a cell
}

func ExampleRules() {
	rules := solver.Boggle()
	rules.Moves = 4
	rules.Points = solver.Points{{From: 3, Points: 3, PerLetter: 1}} // a point a letter
	fmt.Println(rules, rules.Points.For(7))
	// Output: boggle,points=3:3+1,moves=4 7
}

func ExampleDigraphs() {
	trie, err := solver.NewTrie([]string{"llan", "lle"}, "CH,LL")
	if err != nil {
		log.Fatal(err)
	}
	s, err := solver.New(trie, solver.Boggle())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Rules(), s.Rules().Digraphs.Length("LLAN"))
	for _, text := range []string{"[LL]A/EN", "LL/AN"} {
		board, err := solver.ParseBoard(text)
		if err != nil {
			log.Fatal(err)
		}
		result, err := s.Solve(context.Background(), board)
		fmt.Println(result.Words, err)
	}
	// Output:
	// boggle,digraphs=CH,LL 3
	// [LLAN] <nil>
	// [] <nil>
}
