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

type letterNumber uint32

func numberOf(letter string) letterNumber {
	first, _ := utf8.DecodeRuneInString(letter)
	return letterNumber(first % 26)
}

func pairBit(a, b letterNumber) fingerprint { return 1 << (26 + (a*b+7*(a+b))%37) }

// tileEnds are the letters at which a path enters and leaves a tile. Only a bare Q has two exits.
type tileEnds struct {
	present               bool
	entry, exit, alsoExit letterNumber
}

func (t tileEnds) touching(other tileEnds) fingerprint {
	switch {
	case !other.present:
		return 0
	case t.entry == t.exit && other.entry == other.exit:
		return pairBit(t.entry, other.entry)
	}
	return pairBit(t.exit, other.entry) | pairBit(t.alsoExit, other.entry) | pairBit(other.exit, t.entry) | pairBit(other.alsoExit, t.entry)
}

func wordFingerprint(word string) (f fingerprint, ends tileEnds) {
	for letter := range solver.Letters(word) {
		number := numberOf(letter)
		f |= 1 << number
		if ends.present {
			f |= pairBit(ends.exit, number)
		} else {
			ends.present, ends.entry = true, number
		}
		ends.exit, ends.alsoExit = number, number
	}
	return f, ends
}

func boardFingerprint(board solver.Board) (f fingerprint) {
	// The two latest rows, each with an absent tile at either end.
	width := board.Cols() + 2
	var small [16]tileEnds
	rows := append(small[:0], make([]tileEnds, 2*width)...)
	above, row, col := rows[:width], rows[width:], 1
	for tile := range board.Tiles() {
		if tile == solver.Wildcard || f == everyBit {
			return everyBit
		}
		var own fingerprint
		switch row[col] = (tileEnds{}); tile {
		case solver.Hole:
		case "Q":
			own, row[col] = wordFingerprint("QU")
			row[col].alsoExit = row[col].entry
		default:
			own, row[col] = wordFingerprint(tile)
		}
		if ends := row[col]; ends.present {
			f |= own | ends.touching(row[col-1]) | ends.touching(above[col-1]) | ends.touching(above[col]) | ends.touching(above[col+1])
		}
		if col++; col > board.Cols() {
			above, row, col = row, above, 1
		}
	}
	return f
}
