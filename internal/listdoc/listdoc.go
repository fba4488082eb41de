// Package listdoc defines the JSON document in which package db exports a dictionary version, and
// from which package importer reads it back whole:
//
//	{"format":"boggledb-list","name":"french","hash":"9f86…","spelling":{"lang":"fr",…},"words":[
//	{"word":"ETE","original":"été","definition":"summer","frequency":120},
//	{"word":"PECHE","original":"pêche","variants":["péché"]}
//	]}
//
// The words are in code-point order, a word a line, so that two exports can be compared with diff.
// A reader ignores the keys that it does not know.
package listdoc

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"iter"
)

// Format is the value of the key "format", by which the document is recognised.
const Format = "boggledb-list"

// ErrDiff is the fault in a diff that is given where a whole list is expected.
var ErrDiff = errors.New("this is a diff, not a word list")

// A Header is everything in the document but its words.
type Header struct {
	Format      string          `json:"format"`
	Name        string          `json:"name"`
	Hash        string          `json:"hash"`         // of the words
	ContentHash string          `json:"content_hash"` // of the words, their details and the spelling
	Spelling    json.RawMessage `json:"spelling"`     // an importer.Spelling
}

// A Word is a member of the array "words".
type Word struct {
	Word       string      `json:"word"`
	Original   string      `json:"original,omitempty"` // left out if it is the word itself
	Variants   []string    `json:"variants,omitempty"`
	Definition string      `json:"definition,omitempty"`
	Frequency  json.Number `json:"frequency,omitempty"`
}

// Write streams a document. An error from words ends it, and leaves it incomplete.
func Write(w io.Writer, header Header, words iter.Seq2[Word, error]) error {
	header.Format = Format
	opening, err := json.Marshal(header)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	line := append(bytes.TrimSuffix(opening, []byte("}")), `,"words":[`...)
	separator := "\n"
	for word, err := range words {
		if err != nil {
			return err
		}
		record, err := json.Marshal(word)
		if err != nil {
			return err
		}
		line = append(append(line, separator...), record...)
		if _, err := out.Write(line); err != nil {
			return err
		}
		line, separator = line[:0], ",\n"
	}
	if _, err := out.Write(append(line, "\n]}\n"...)); err != nil {
		return err
	}
	return out.Flush()
}

// Hash identifies a set of words, which must come in code-point order. It is the SHA-256, in
// hexadecimal, of a file with each word on a line.
func Hash(words iter.Seq[string]) string {
	const batchSize = 32 << 10
	sum := sha256.New()
	var batch []byte
	for word := range words {
		batch = append(batch, word...)
		batch = append(batch, '\n')
		if len(batch) >= batchSize {
			sum.Write(batch)
			batch = batch[:0]
		}
	}
	sum.Write(batch)
	return hex.EncodeToString(sum.Sum(nil))
}
