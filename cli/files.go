package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// stdinName is what messages call standard input.
const stdinName = "stdin"

// An input is an open file, or standard input. Its Reader is not wrapped, because the importer treats
// regular files specially.
type input struct {
	name   string
	reader io.Reader
	close  func()
}

// openInput opens a file, or standard input for "" and "-". At a terminal it says what it awaits.
func (a *app) openInput(path, awaited string) (input, error) {
	if path == "" || path == "-" {
		if isTerminal(a.stdin) {
			a.note("Waiting for %s on standard input; Ctrl-D ends it.", awaited)
		}
		return input{stdinName, a.stdin, func() {}}, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return input{}, fmt.Errorf("%s: is a folder; name a file in it", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return input{}, fileError(err)
	}
	return input{path, file, func() { _ = file.Close() }}, nil
}

// fileError drops the name of the system call.
func fileError(err error) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file or folder", pathErr.Path)
	}
	return fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
}

// checkOutput refuses to write over the database, or over one of the command's inputs.
func (a *app) checkOutput(path string, inputs ...string) error {
	target, _ := os.Stat(path) // nil, and so the same as no file, if it is yet to be made
	if stdin, isFile := a.stdin.(*os.File); isFile && slices.Contains(inputs, "-") {
		if info, err := stdin.Stat(); err == nil && info.Mode().IsRegular() && os.SameFile(info, target) {
			return usagef("writing %s would destroy the input: choose another name", path)
		}
	}
	for _, precious := range append(inputs, a.dbPath(), a.dbPath()+"-wal") {
		if info, _ := os.Stat(precious); path == precious || os.SameFile(info, target) {
			return usagef("writing %s would destroy %s: choose another name", path, precious)
		}
	}
	return nil
}

// await returns when ctx ends, even if read is blocked on a terminal or a pipe.
func await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
