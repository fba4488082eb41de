// Genbuiltin makes the built-in word lists from Debian's scowl package. Run it through
// "go generate ./importer".
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer"
)

// SCOWL has every letter as an entry, but only two of them are words.
var playable = regexp.MustCompile(`^([a-z]{2,}|a|i)$`)

func main() {
	scowl := flag.String("scowl", "/usr/share/dict/scowl", "the `folder` of SCOWL's lists")
	notice := flag.String("copyright", "/usr/share/doc/scowl/copyright", "the `file` of SCOWL's copyright notice")
	out := flag.String("out", "builtin", "the `folder` to write to")
	flag.Parse()
	if err := generate(*scowl, *notice, *out); err != nil {
		log.Fatal(err)
	}
}

func generate(scowl, noticeFile, out string) error {
	for name, maxSize := range map[string]int{"english": 70, "english-common": 35} {
		words, err := readSCOWL(scowl, maxSize)
		if err != nil {
			return err
		}
		if err := writeList(filepath.Join(out, name+".txt.gz"), words); err != nil {
			return err
		}
	}
	notice, err := os.ReadFile(noticeFile)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "COPYRIGHT"), notice, 0o644)
}

// readSCOWL returns the playable words up to a size, in American and British spelling alike.
// Names, abbreviations and contractions are in other files.
func readSCOWL(folder string, maxSize int) ([]string, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("%w: install Debian's scowl package, or pass -scowl", err)
	}
	var words []string
	for _, file := range files {
		kind, suffix, _ := strings.Cut(file.Name(), ".")
		size, err := strconv.Atoi(suffix)
		if err != nil || size > maxSize || !slices.Contains([]string{"english-words", "american-words", "british-words"}, kind) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		for entry := range strings.SplitSeq(string(text), "\n") {
			if playable.MatchString(entry) {
				words = append(words, strings.ToUpper(entry))
			}
		}
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("%s has none of SCOWL's lists", folder)
	}
	slices.Sort(words)
	return slices.Compact(words), nil
}

// writeList writes the format that is described in builtin.go.
func writeList(path string, words []string) error {
	text := strings.Join(words, "\n") + "\n"
	var compressed bytes.Buffer
	zipper, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return err
	}
	zipper.Comment = fmt.Sprint(len(words), len(text), " ", importer.Hash(slices.Values(words)))
	if _, err := zipper.Write([]byte(text)); err != nil {
		return err
	}
	if err := zipper.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, compressed.Bytes(), 0o644)
}
