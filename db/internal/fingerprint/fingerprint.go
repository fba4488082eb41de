// Package fingerprint sums up a board or a word in 63 bits, for the index that narrows searches of
// history.
//
// Bits 0 to 25 stand for the letters, and bits 26 to 62 for the pairs of letters that touch. A
// letter's number is its first code point modulo 26, and the pair a, b sets bit
// 26 + (a*b + 7*(a+b)) mod 37. A bare Q counts as QU as well, and a wildcard sets every bit.
//
// One index serves two searches. Rotating or mirroring a board leaves its fingerprint as it is, so
// the index finds a board and its images. And a word's fingerprint lies within that of any board
// that spells it, so a scan of the index, a small part of the table's size, rules out nearly every
// board for a word.
//
// Fingerprints are stored: changing this scheme needs a migration.
package fingerprint

import (
	"math"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

const everyBit int64 = math.MaxInt64

type letterNumber uint8

// noLetter stands for a hole or the board's edge, which touches nothing.
const noLetter letterNumber = 31

func numberOf(letter string) letterNumber {
	first, _ := utf8.DecodeRuneInString(letter)
	return letterNumber(first % 26)
}

var pairBits = func() (table [32][32]int64) {
	for a := range 26 {
		for b := range 26 {
			table[a][b] = 1 << (26 + (a*b+7*(a+b))%37)
		}
	}
	return table
}()

// tileEnds are the letters at which a path enters and leaves a tile. Only a bare Q has two exits.
type tileEnds struct{ entry, exit, alsoExit letterNumber }

var noTile = tileEnds{noLetter, noLetter, noLetter}

// touching returns the pairs on the way between a tile and its neighbours, in either direction.
func (t tileEnds) touching(neighbours ...tileEnds) (f int64) {
	entry, exit, alsoExit := &pairBits[t.entry%32], &pairBits[t.exit%32], &pairBits[t.alsoExit%32]
	for _, n := range neighbours {
		f |= exit[n.entry%32] | alsoExit[n.entry%32] | entry[n.exit%32] | entry[n.alsoExit%32]
	}
	return f
}

func ofLetters(word string) (f int64, ends tileEnds) {
	ends = noTile
	for l := range letter.All(word) {
		number := numberOf(l)
		f |= 1<<number | pairBits[ends.exit][number]
		if ends.entry == noLetter {
			ends.entry = number
		}
		ends.exit, ends.alsoExit = number, number
	}
	return f, ends
}

func ofTile(tile string) (int64, tileEnds) {
	switch {
	case len(tile) > 1:
		return ofLetters(tile)
	case tile == solver.Wildcard:
		return everyBit, noTile
	case tile == solver.Hole:
		return 0, noTile
	case tile == "Q":
		f, ends := ofLetters("QU")
		ends.alsoExit = ends.entry
		return f, ends
	}
	number := numberOf(tile)
	return 1 << number, tileEnds{number, number, number}
}

// OfWord returns the bits that a board must have to spell a word.
func OfWord(word string) int64 {
	f, _ := ofLetters(word)
	return f
}

// OfBoard returns a board's fingerprint.
func OfBoard(board solver.Board) (f int64) {
	// The two latest rows, each with the edge at either end.
	width := board.Cols() + 2
	rows := make([]tileEnds, 0, 16)
	for range 2 * width {
		rows = append(rows, noTile)
	}
	above, row, col := rows[:width], rows[width:], 1
	for tile := range board.Tiles() {
		own, ends := ofTile(tile)
		f |= own | ends.touching(row[col-1], above[col-1], above[col], above[col+1])
		if f == everyBit {
			break
		}
		row[col] = ends
		col++
		if col > board.Cols() {
			above, row, col = row, above, 1
		}
	}
	return f
}
