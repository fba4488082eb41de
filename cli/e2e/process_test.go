package e2e

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// patience only guards against a hang: no test is about speed.
const patience = 3 * time.Minute

// program prepares any program to run in the folder, free of the user's own settings.
func (f folder) program(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	f.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = f.root
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "BOGGLEDB_") })
	return cmd
}

func (f folder) command(args ...string) *exec.Cmd { return f.program(binary, args...) }

// An outcome is how a process ended.
type outcome struct {
	t              *testing.T
	args           []string
	code           int // -1 if a signal ended it
	stdout, stderr string
}

// expect checks the exit code and that standard error mentions each text. It returns standard output.
func (o outcome) expect(code int, mentions ...string) string {
	o.t.Helper()
	if o.code != code || slices.ContainsFunc(mentions, func(text string) bool { return !strings.Contains(o.stderr, text) }) {
		o.t.Fatalf("%.200q: want exit %d and %q, got exit %d and:\n%s%.500s", o.args, code, mentions, o.code, o.stderr, o.stdout)
	}
	return o.stdout
}

func (f folder) run(cmd *exec.Cmd) outcome { return f.start(cmd).finish() }

// ok runs a command that must succeed, and returns what it printed.
func (f folder) ok(args ...string) string {
	f.t.Helper()
	return f.pipe("", args...)
}

// pipe is ok with text on standard input.
func (f folder) pipe(input string, args ...string) string {
	f.t.Helper()
	return f.run(withInput(f.command(args...), strings.NewReader(input))).expect(0)
}

func withInput(cmd *exec.Cmd, input io.Reader) *exec.Cmd {
	cmd.Stdin = input
	return cmd
}

// A process is running, with a pipe for each stream that its command left unset. Nothing drains its
// output but line and finish, so it blocks there as it would before a pager.
type process struct {
	t          *testing.T
	cmd        *exec.Cmd
	stdin      io.WriteCloser
	stdoutPipe io.ReadCloser
	stdout     *bufio.Reader
	read       strings.Builder // the output so far
	stderr     bytes.Buffer
}

func (f folder) start(cmd *exec.Cmd) *process {
	p := &process{t: f.t, cmd: cmd}
	if cmd.Stdin == nil {
		p.stdin = must(cmd.StdinPipe())
	}
	if cmd.Stdout == nil {
		p.stdoutPipe = must(cmd.StdoutPipe())
		p.stdout = bufio.NewReader(p.stdoutPipe)
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.stderr
	}
	check(f.t, cmd.Start())
	f.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it by then
	return p
}

func (p *process) send(text string) {
	p.t.Helper()
	_, err := io.WriteString(p.stdin, text)
	check(p.t, err)
}

func (p *process) line() string {
	p.t.Helper()
	line, err := p.stdout.ReadString('\n')
	if err != nil {
		o := p.finish()
		p.t.Fatalf("%.200q printed no line, and ended with exit %d: %s", o.args, o.code, o.stderr)
	}
	p.read.WriteString(line)
	return line
}

// finish ends the input, and waits.
func (p *process) finish() outcome {
	if p.stdin != nil {
		_ = p.stdin.Close()
	}
	return p.wait()
}

// wait reads the rest of the output, and returns once the process has ended.
func (p *process) wait() outcome {
	if p.stdout != nil {
		_, _ = p.stdout.WriteTo(&p.read) // fails if the test has closed the pipe
	}
	_ = p.cmd.Wait() // the exit code says it all
	return outcome{p.t, p.cmd.Args[1:], p.cmd.ProcessState.ExitCode(), p.read.String(), p.stderr.String()}
}

// ending is wait in the background.
func (p *process) ending() <-chan outcome {
	ended, done := make(chan outcome, 1), make(chan struct{})
	go func() {
		defer close(done)
		ended <- p.wait()
	}()
	p.t.Cleanup(func() { <-done })
	return ended
}

// await polls, quickly enough to catch a process within one commit.
func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(50 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
