package prove_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/prove"
)

func Example() {
	trie, err := solver.NewTrie([]string{"cat", "dog", "god"})
	if err != nil {
		log.Fatal(err)
	}
	s, err := solver.New(trie, solver.Boggle())
	if err != nil {
		log.Fatal(err)
	}
	prover, err := prove.New(s, prove.Question{Rows: 1, Cols: 3})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()

	best, err := prover.Best(ctx, prove.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the best is", best.Boards[0].Board, best.Proven())

	all, err := prover.AtLeast(ctx, 1, prove.Shard{}, prove.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, found := range all.Boards {
		fmt.Println(found.Result.Score, found.Board)
	}
	// Output:
	// the best is DOG/ true
	// 2 DOG/
	// 1 CAT/
}
