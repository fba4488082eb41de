package importer

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/wordset"
)

//go:generate go run ./internal/genbuiltin -out builtin

// builtinFiles holds the built-in lists; their sources and licences are in builtin/COPYRIGHT*. Each
// is a gzip file of spelled words in code-point order, a word a line. The comment in its gzip
// header is "WORDS BYTES HASH", so that a list can be recognised without being decompressed.
//
//go:embed builtin/*.txt.gz
var builtinFiles embed.FS

// BuiltinNames returns the names of the dictionaries that come with the package, the default first.
// The list "english-family" is "english-common" without the words of the list "offensive". The other
// two are not filtered, and hold slurs.
func BuiltinNames() []string { return []string{"english", "english-common", "english-family"} }

// BuiltinInfo returns the [List.Hash] of a built-in list and its number of words without loading it, and
// whether there is one of that name.
func BuiltinInfo(name string) (hash string, words int, ok bool) {
	if !slices.Contains(BuiltinNames(), name) {
		return "", 0, false
	}
	file, err := openBuiltin(name)
	return file.hash, file.words, err == nil
}

// Builtin loads a built-in list: one of [BuiltinNames], or "offensive". That has English slurs,
// swearing and sexual words, with their inflections, and is to keep off boards, not to play with.
func Builtin(name string) (*List, error) {
	if name != "offensive" && !slices.Contains(BuiltinNames(), name) {
		names := strings.Join(BuiltinNames(), ", ")
		return nil, fmt.Errorf("no built-in list %.40q: the lists are %s", name, names)
	}
	file, err := openBuiltin(name)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	text.Grow(file.size)
	if _, err := io.Copy(&text, file.text); err != nil {
		return nil, fmt.Errorf("built-in list %s: %w", name, err)
	}
	return &List{
		Source:  name,
		Account: Account{Read: file.words, Kept: file.words},
		words:   wordset.FromLines(text.String(), file.words),
	}, nil
}

// A builtinFile is a built-in list of which only the header has been read.
type builtinFile struct {
	words, size int
	hash        string
	text        io.Reader
}

func openBuiltin(name string) (builtinFile, error) {
	compressed, err := builtinFiles.Open("builtin/" + name + ".txt.gz")
	if err != nil {
		return builtinFile{}, err
	}
	text, err := gzip.NewReader(compressed)
	file := builtinFile{text: text}
	if err == nil {
		_, err = fmt.Sscan(text.Comment, &file.words, &file.size, &file.hash)
	}
	if err != nil {
		return builtinFile{}, fmt.Errorf("built-in list %s: %w", name, err)
	}
	return file, nil
}
