package db

// A fingerprint is 63 bits that sum up a board: bits 0 to 25 for its letters, and bits 26 to 62 for
// the pairs of letters that touch. A letter's number is its first code point modulo 26, and the pair
// a, b sets bit 26 + (a*b + 7*(a+b)) mod 37. A bare Q counts as QU as well, and a wildcard sets
// every bit.
//
// One index on it serves two searches. Rotating or mirroring a board leaves it as it is, so it finds
// a board and its images. And a word's own fingerprint lies within that of any board that spells it,
// so a scan of the index, a small part of the table's size, rules out nearly every board for a word.
//
// Fingerprints are stored: changing this scheme needs a migration.

import (
	"math"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver"
)

type fingerprint int64

const everyBit fingerprint = math.MaxInt64

type letterNumber uint8

// noLetter stands for a hole or the board's edge, which touches nothing.
const noLetter letterNumber = 31

func numberOf(letter string) letterNumber {
	first, _ := utf8.DecodeRuneInString(letter)
	return letterNumber(first % 26)
}

var pairBits = func() (table [32][32]fingerprint) {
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
func (t tileEnds) touching(neighbours ...tileEnds) (f fingerprint) {
	entry, exit, alsoExit := &pairBits[t.entry%32], &pairBits[t.exit%32], &pairBits[t.alsoExit%32]
	for _, n := range neighbours {
		f |= exit[n.entry%32] | alsoExit[n.entry%32] | entry[n.exit%32] | entry[n.alsoExit%32]
	}
	return f
}

func wordFingerprint(word string) (f fingerprint, ends tileEnds) {
	ends = noTile
	for letter := range solver.Letters(word) {
		number := numberOf(letter)
		f |= 1<<number | pairBits[ends.exit][number]
		if ends.entry == noLetter {
			ends.entry = number
		}
		ends.exit, ends.alsoExit = number, number
	}
	return f, ends
}

func tileFingerprint(tile string) (fingerprint, tileEnds) {
	switch {
	case len(tile) > 1:
		return wordFingerprint(tile)
	case tile == solver.Wildcard:
		return everyBit, noTile
	case tile == solver.Hole:
		return 0, noTile
	case tile == "Q":
		f, ends := wordFingerprint("QU")
		ends.alsoExit = ends.entry
		return f, ends
	}
	number := numberOf(tile)
	return 1 << number, tileEnds{number, number, number}
}

func boardFingerprint(board solver.Board) (f fingerprint) {
	// The two latest rows, each with the edge at either end.
	width := board.Cols() + 2
	rows := make([]tileEnds, 0, 16)
	for range 2 * width {
		rows = append(rows, noTile)
	}
	above, row, col := rows[:width], rows[width:], 1
	for tile := range board.Tiles() {
		own, ends := tileFingerprint(tile)
		if f |= own | ends.touching(row[col-1], above[col-1], above[col], above[col+1]); f == everyBit {
			break
		}
		row[col] = ends
		if col++; col > board.Cols() {
			above, row, col = row, above, 1
		}
	}
	return f
}
