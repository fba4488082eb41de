package e2e

import (
	"io"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/boggledb/boggledb/importer"
)

const richBoard = "PERS/LATG/SINE/TERS"

var (
	shortWords = sync.OnceValue(func() string { return commonWords(4) })   // about 2,500
	manyWords  = sync.OnceValue(func() string { return commonWords(100) }) // about 40,000
)

func commonWords(longest int) string {
	var text strings.Builder
	list := must(importer.Builtin("english-common"))
	for i := range list.Len() {
		if word := list.Word(i); len(word) <= longest {
			text.WriteString(word + "\n")
		}
	}
	return text.String()
}

const boardLine = "????/????/????/????\n"

// A boardStream is the same random boards every time, without end.
type boardStream struct {
	random *rand.Rand
	offset int
}

func endlessBoards() *boardStream { return &boardStream{random: rand.New(rand.NewPCG(1, 1))} }

func (s *boardStream) Read(into []byte) (int, error) {
	const letters = "AAABCDEEEEFGHIILMNNOOPRRSSTTUWY"
	for i := range into {
		if into[i] = boardLine[s.offset%len(boardLine)]; into[i] == '?' {
			into[i] = letters[s.random.IntN(len(letters))]
		}
		s.offset++
	}
	return len(into), nil
}

func boards(count int) string {
	return string(must(io.ReadAll(io.LimitReader(endlessBoards(), int64(count*len(boardLine))))))
}

func countLines(text string) int { return strings.Count(text, "\n") }
