package importer_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func ExampleBoardReader() {
	const text = `# three boards
perslatgsineters
AB//CD

2 3
Qu I T
A  . ?
`
	boards, err := importer.NewBoardReader("boards.txt", strings.NewReader(text), importer.BoardOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer boards.Close()

	inputs := make([]importer.Input, 256)
	for {
		n, err := boards.Read(context.Background(), inputs)
		if err != nil {
			if !errors.Is(err, io.EOF) {
				fmt.Println(err)
			}
			return
		}
		for _, input := range inputs[:n] {
			if input.Err != nil {
				fmt.Println(input.Err)
			} else {
				fmt.Println(input.Board)
			}
		}
	}
	// Output:
	// PERS/LATG/SINE/TERS
	// boards.txt:3: row 2 is empty: remove the extra "/"
	// [QU]IT/A.?
}

func ExampleParseBoard() {
	fmt.Println(importer.ParseBoard("qit abc def", importer.BoardOptions{Q: solver.QIsQU}))
	// Output: [QU]IT/ABC/DEF <nil>
}

func ExampleReadBaekjoon() {
	contest, err := importer.ReadBaekjoon("in", strings.NewReader("2\nPEAT\nSING\n\n1\nPERS\nLATG\nSINE\nTERS\n"), "")
	fmt.Println(contest.Words, contest.Boards, err)
	// Output: [PEAT SING] [PERS/LATG/SINE/TERS] <nil>
}
