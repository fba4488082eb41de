package play

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the most characters in the name of an open round, or of one of its players, and in a
// key.
const MaxName = 100

// CheckText refuses what is too long, or would make other SQLite clients fail on the whole table.
func CheckText(text string, most int) error {
	switch {
	case !utf8.ValidString(text):
		return fmt.Errorf("%.20q is not UTF-8", text)
	case utf8.RuneCountInString(text) > most:
		return fmt.Errorf("%.20q is longer than %d characters", text, most)
	case strings.ContainsRune(text, 0):
		return fmt.Errorf("%.20q is not text", text)
	}
	return nil
}

// PlayerName returns a typed name as it is shown.
func PlayerName(typed string) (string, error) {
	if err := CheckText(typed, MaxName); err != nil {
		return "", fmt.Errorf("the player's name %w", err)
	}
	name := norm.NFC.String(strings.TrimSpace(typed))
	switch {
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the player's name %.20q has a control character", name)
	case Fold(name) == "":
		return "", errors.New("the player has no name")
	}
	return name, nil
}

// Fold returns the same text for names that differ only in letter case, in width, in the number of
// spaces, or in characters that cannot be seen.
func Fold(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToUpper(r) // makes Turkish ı an i, which folding alone does not
	}, norm.NFKC.String(name))
	name = strings.ReplaceAll(cases.Fold().String(name), "i\u0307", "i") // from Turkish İ
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}

// NewSecret returns 128 random bits, for a round's code or a player's key.
func NewSecret() string {
	var secret [16]byte
	_, _ = rand.Read(secret[:]) // It cannot fail.
	return hex.EncodeToString(secret[:])
}

// HashKey returns what is stored of a player's key, so that a copy of the file gives none away.
func HashKey(code, key string) []byte {
	sum := sha256.Sum256([]byte(code + " " + key))
	return sum[:16]
}
