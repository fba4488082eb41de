package cli_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/boggledb/boggledb/cli"
)

func ExampleRun() {
	board := strings.NewReader("CA\nTS\n")
	code := cli.Run(context.Background(), []string{"find", "-", "cats", "dog"}, board, os.Stdout, os.Stderr)
	fmt.Println("exit code", code)
	// Output:
	// CATS YES (1,1) (1,2) (2,1) (2,2)
	// DOG NO the letter D is missing from the board
	// exit code 0
}
