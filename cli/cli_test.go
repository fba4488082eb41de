package cli_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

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
	if code := cli.Run(t.Context(), []string{"import", flag}, strings.NewReader("cats\n"), io.Discard, t.Output()); code != cli.ExitDone {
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
	code := cli.Run(ctx, []string{"solve", "--no-record", "--rules=contest", withCats(t)}, &endlessBoards{}, interrupting, &stderr)
	if code != cli.ExitInterrupted || stderr.String() != "boggledb: interrupted\n" {
		t.Errorf("exit code %d, with %q", code, &stderr)
	}
	if rest := strings.ReplaceAll(stdout.String(), "1 CATS 1\n", ""); rest != "" {
		t.Errorf("besides whole results, it printed %q", rest)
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
		code := cli.Run(t.Context(), append(strings.Fields(test.command), db), &endlessBoards{}, failing, &stderr)
		if code != test.code || stderr.String() != test.stderr {
			t.Errorf("%s, with %v: exit code %d and %q, want %d and %q", test.command, test.fault, code, &stderr, test.code, test.stderr)
		}
	}
}
