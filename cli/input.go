package cli

// This file opens what a command reads, so that Ctrl-C can end any wait for it.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/importer"
)

// stdinName is what messages call standard input.
const stdinName = "stdin"

// An input is an open file, or standard input. Its reader is not wrapped, because the importer
// treats regular files specially.
type input struct {
	name   string
	reader io.Reader
	close  func()
}

// openInput opens a file, or standard input for "" and "-". At a terminal it says what it awaits.
func (a *app) openInput(path, awaited string) (input, error) {
	if path == "" || path == "-" {
		if output.IsTerminal(a.stdin) {
			a.note("Waiting for %s on standard input; %s ends it.", awaited, output.EndOfInputKeys)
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

// readInterruptibly calls read, but returns when ctx ends even if read is blocked on a terminal.
func readInterruptibly[T any](ctx context.Context, read func() (T, error)) (T, error) {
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

// An interruptibleReader's reads return when its context ends.
type interruptibleReader struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptibleReader) Read(p []byte) (int, error) {
	// A read that is given up on goes on in the background, so it must not write to p.
	data, err := readInterruptibly(r.ctx, func() ([]byte, error) {
		buffer := make([]byte, len(p))
		n, err := r.reader.Read(buffer)
		return buffer[:n], err
	})
	return copy(p, data), err
}

var (
	fileExtensions = strings.Fields(`
		.bak .board .boards .bog .boggle .bz2 .csv .dat .data .db .dic .doc .docx .grid .gz .html
		.in .inp .input .json .jsonl .list .log .lst .md .ods .out .pdf .rtf .tab .text .tmp .tsv
		.txt .xls .xlsx .xml .xz .yaml .yml .zip .zst`)
	pathStart = regexp.MustCompile(`^(/|\.\.?/|~)|\\`)
	// fileName matches a name with any short extension, or with a character that is usual in
	// names and is no slip of the finger in a board.
	fileName = regexp.MustCompile(`[^./ ]\.[a-z][a-z0-9]{0,3}$|_`)
)

// looksLikeFileName reports whether an argument that names no existing file was still meant as
// one. "words.txt" was, although it could be read as a 3x3 board with a hole.
func looksLikeFileName(arg string) bool {
	board, err := importer.ParseBoard(arg, importer.BoardOptions{})
	isBoard := err == nil
	rows := strings.Split(arg, "/")
	switch {
	case isBoard && board.String() == arg: // the canonical form always reads back
		return false
	case pathStart.MatchString(arg):
		return true
	case isBoard && len(rows) > 2:
		return false
	case slices.Contains(fileExtensions, strings.ToLower(path.Ext(arg))):
		return true
	case isBoard, len(rows) > 2 && len(rows[0]) == len(rows[1]): // a board, if a mistyped one
		return false
	}
	return fileName.MatchString(arg)
}
