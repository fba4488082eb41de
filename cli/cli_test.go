package cli_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/boggledb/boggledb/cli"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// endlessBoards repeats one board for ever.
type endlessBoards struct{ offset int }

func (r *endlessBoards) Read(p []byte) (int, error) {
	const line = "CA/TS\n"
	for i := range p {
		p[i], r.offset = line[r.offset], (r.offset+1)%len(line)
	}
	return len(p), nil
}

// withCats returns the flag for a new database whose one word is CATS.
func withCats(t *testing.T) string {
	t.Helper()
	flag := "--db=" + filepath.Join(t.TempDir(), "boggle.db")
	args, list := []string{"import", flag}, strings.NewReader("cats\n")
	if code := cli.Run(t.Context(), args, list, io.Discard, t.Output()); code != cli.ExitDone {
		t.Fatalf("import exited with %d", code)
	}
	return flag
}

func TestInterruptLeavesWholeLines(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var stdout, stderr bytes.Buffer
	interrupting := writerFunc(func(p []byte) (int, error) {
		if stdout.Len() > 200_000 { // after the output's buffer has filled a few times
			interrupt()
		}
		return stdout.Write(p)
	})
	args := []string{"solve", "--no-record", "--rules=contest", withCats(t)}
	code := cli.Run(ctx, args, &endlessBoards{}, interrupting, &stderr)
	if code != cli.ExitInterrupted || stderr.String() != "boggledb: interrupted\n" {
		t.Errorf("exit code %d, with %q", code, &stderr)
	}
	if rest := strings.ReplaceAll(stdout.String(), "1 CATS 1\n", ""); rest != "" {
		t.Errorf("besides whole results, it printed %q", rest)
	}
}

func TestEveryHelpPageHasExamplesAndFitsEightyColumns(t *testing.T) {
	t.Setenv("COLUMNS", "80")
	listed := regexp.MustCompile(`(?m)^  (\w+(?: \w+)?)  `)
	commands := []string{""}
	for i := 0; i < len(commands); i++ {
		var page strings.Builder
		code := cli.Run(t.Context(), strings.Fields(commands[i]+" --help"), nil, &page, t.Output())
		if code != cli.ExitDone || !strings.Contains(page.String(), "Examples:\n\n    boggledb ") {
			t.Errorf("%q: exit code %d, and no example in\n%s", commands[i], code, &page)
		}
		for line := range strings.SplitSeq(page.String(), "\n") {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("%q: too wide: %s", commands[i], line)
			}
		}
		_, subcommands, _ := strings.Cut(page.String(), "\nFlags:\n")
		for _, match := range listed.FindAllStringSubmatch(subcommands, -1) {
			commands = append(commands, match[1])
		}
	}
	if !slices.Contains(commands, "dict impact") {
		t.Errorf("the pages lead only to %q", commands)
	}
}

func TestFailedWrites(t *testing.T) {
	db := withCats(t)
	for _, test := range []struct {
		command string
		fault   error
		code    int
		stderr  string
	}{
		{"--help", syscall.EPIPE, cli.ExitDone, ""},
		{"solve --no-record", syscall.EPIPE, cli.ExitDone, ""},
		{"solve --no-record", errors.New("no room"), cli.ExitFailed, "boggledb: no room\n"},
		{"dict export --format csv", errors.New("no room"), cli.ExitFailed, "boggledb: no room\n"},
	} {
		var stderr bytes.Buffer
		failing := writerFunc(func([]byte) (int, error) { return 0, test.fault })
		args := append(strings.Fields(test.command), db)
		code := cli.Run(t.Context(), args, &endlessBoards{}, failing, &stderr)
		if code != test.code || stderr.String() != test.stderr {
			t.Errorf("%s, with %v: exit code %d and %q, want %d and %q",
				test.command, test.fault, code, &stderr, test.code, test.stderr)
		}
	}
}
