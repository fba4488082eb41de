// Genbuiltin makes the built-in word lists and their licence notices. It reads Debian's scowl
// package, fetches two lists of offensive words with npm, and writes the files that package
// importer embeds. Run it through "go generate ./importer".
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/listdoc"
)

// SCOWL grades its words into sizes: the larger the size, the rarer the words.
const (
	commonSize  = 35
	englishSize = 70
	knownSize   = 80 // about what tournament lists hold
)

func main() {
	scowl := flag.String("scowl", "/usr/share/dict/scowl", "the `folder` of SCOWL's lists")
	notice := flag.String("copyright", "/usr/share/doc/scowl/copyright", "SCOWL's copyright `file`")
	out := flag.String("out", "builtin", "the `folder` to write to")
	flag.Parse()
	if err := generate(*scowl, *notice, *out); err != nil {
		log.Fatal(err)
	}
}

func generate(scowlFolder, scowlNoticeFile, out string) error {
	scowl, err := readSCOWL(scowlFolder)
	if err != nil {
		return err
	}
	scowlNotice, err := os.ReadFile(scowlNoticeFile)
	if err != nil {
		return err
	}
	public, publicNotice, err := fetchPublicLists()
	if err != nil {
		return err
	}
	offensive := offensiveWords(public, scowl.upTo(knownSize))
	family := slices.DeleteFunc(scowl.upTo(commonSize), func(word string) bool {
		return sortedHas(offensive, word)
	})
	for name, words := range map[string][]string{
		"english":        scowl.upTo(englishSize),
		"english-common": scowl.upTo(commonSize),
		"english-family": family,
		"offensive":      offensive,
	} {
		if err := writeList(filepath.Join(out, name+".txt.gz"), words); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(out, "COPYRIGHT"), scowlNotice, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "COPYRIGHT-OFFENSIVE"), []byte(publicNotice), 0o644)
}

func sortedHas(words []string, word string) bool {
	_, found := slices.BinarySearch(words, word)
	return found
}

// writeList writes the format that is described in builtin.go.
func writeList(path string, words []string) error {
	text := strings.Join(words, "\n") + "\n"
	var compressed bytes.Buffer
	zipper, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return err
	}
	zipper.Comment = fmt.Sprint(len(words), len(text), " ", listdoc.Hash(slices.Values(words)))
	if _, err := zipper.Write([]byte(text)); err != nil {
		return err
	}
	if err := zipper.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, compressed.Bytes(), 0o644)
}
