package importer

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"fmt"
	"io"
	"strings"
)

//go:generate go run ./internal/genbuiltin -out builtin

// The built-in lists are made from SCOWL, whose notice is in builtin/COPYRIGHT. Each is a gzip
// file of spelled words in code-point order, a word a line. The comment in its gzip header is
// "WORDS BYTES HASH", so that a list can be recognised without being decompressed.
var (
	//go:embed builtin/english.txt.gz
	builtinEnglish []byte
	//go:embed builtin/english-common.txt.gz
	builtinEnglishCommon []byte
)

// BuiltinNames returns the names of the lists that come with the package, the default first.
func BuiltinNames() []string { return []string{"english", "english-common"} }

// BuiltinInfo returns the [Hash] of a built-in list and its number of words without loading it, and
// whether there is one of that name.
func BuiltinInfo(name string) (hash string, words int, ok bool) {
	file, err := openBuiltin(name)
	return file.hash, file.words, err == nil
}

// Builtin loads a built-in list.
func Builtin(name string) (*List, error) {
	file, err := openBuiltin(name)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	text.Grow(file.size)
	if _, err := io.Copy(&text, file.text); err != nil {
		return nil, fmt.Errorf("built-in list %s: %w", name, err)
	}
	list := &List{
		Source:  name,
		Account: Account{Read: file.words, Kept: file.words},
		records: make([]listRecord, 0, file.words),
		order:   make([]uint32, 0, file.words),
	}
	for line := range strings.Lines(text.String()) {
		word := strings.TrimSuffix(line, "\n")
		list.order = append(list.order, uint32(len(list.records)))
		list.records = append(list.records, listRecord{text: word, wordSize: uint32(len(word))})
	}
	return list, nil
}

// A builtinFile is a built-in list of which only the header has been read.
type builtinFile struct {
	words, size int
	hash        string
	text        io.Reader
}

func openBuiltin(name string) (builtinFile, error) {
	var compressed []byte
	switch name {
	case "english":
		compressed = builtinEnglish
	case "english-common":
		compressed = builtinEnglishCommon
	default:
		return builtinFile{}, fmt.Errorf("no built-in list %.40q: use %s", name, strings.Join(BuiltinNames(), " or "))
	}
	text, err := gzip.NewReader(bytes.NewReader(compressed))
	file := builtinFile{text: text}
	if err == nil {
		_, err = fmt.Sscan(text.Comment, &file.words, &file.size, &file.hash)
	}
	if err != nil {
		return builtinFile{}, fmt.Errorf("built-in list %s: %w", name, err)
	}
	return file, nil
}
