package importer

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBuiltinsMatchTheirHeaders(t *testing.T) {
	for _, name := range BuiltinNames() {
		list, err := Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		export := strings.Join(list.Words(), "\n") + "\n"
		hash, words, ok := BuiltinInfo(name)
		if !ok || hash != list.Hash() || hash != fmt.Sprintf("%x", sha256.Sum256([]byte(export))) || words != list.Len() {
			t.Errorf("%s: the header says %d words and %s, the list %d and %s", name, words, hash, list.Len(), list.Hash())
		}
		if again, err := readText(t, name, export, ListOptions{}); err != nil || !slices.Equal(again.Words(), list.Words()) {
			t.Errorf("%s is not spelled, sorted and distinct (%v)", name, err)
		}
	}
}

func TestBuiltinWords(t *testing.T) {
	for _, c := range []struct{ name, has, lacks string }{
		{"english", "A I COLOR COLOUR ZYGOTE", "B Q LONDON NASA"},
		{"english-common", "A CAT COLOR COLOUR", "M ZYGOTE"},
		{
			"english-family",
			"BLACK CHICKEN CLASS ASSESS BUTTER COCKPIT GRAPE LESBIAN SHATTER SPICES SPIKED TESTED",
			"BITCH BITCHED CHINKS FAGGOTS HORNIER RETARDED SLUTS WHORE ZYGOTE",
		},
	} {
		list, err := Builtin(c.name)
		if err != nil {
			t.Fatal(err)
		}
		words := list.Words()
		for _, word := range strings.Fields(c.has + " " + c.lacks) {
			if want := slices.Contains(strings.Fields(c.has), word); slices.Contains(words, word) != want {
				t.Errorf("%s has %s: got %t", c.name, word, !want)
			}
		}
	}
}

func TestUnknownBuiltin(t *testing.T) {
	_, err := Builtin("klingon")
	if _, words, ok := BuiltinInfo("klingon"); ok || err == nil || words != 0 {
		t.Errorf("an unknown list was found (%v)", err)
	}
}

func TestFamilyIsCommonWithoutOffensive(t *testing.T) {
	common, commonErr := Builtin("english-common")
	family, familyErr := Builtin("english-family")
	offensive, offensiveErr := Builtin("offensive")
	if err := errors.Join(commonErr, familyErr, offensiveErr); err != nil {
		t.Fatal(err)
	}
	offensiveWords := offensive.Words()
	want := slices.DeleteFunc(common.Words(), func(word string) bool {
		_, found := slices.BinarySearch(offensiveWords, word)
		return found
	})
	if !slices.Equal(family.Words(), want) {
		t.Errorf("english-family has %d words, want %d", family.Len(), len(want))
	}
}

// A stored solve names its dictionary by this hash, and a seed's boards depend on the words.
func TestBuiltinsNeverChange(t *testing.T) {
	for name, prefix := range map[string]string{"english": "6b5f0f", "english-common": "a3a98d"} {
		if hash, _, _ := BuiltinInfo(name); !strings.HasPrefix(hash, prefix) {
			t.Errorf("%s has the hash %s, want %s…", name, hash, prefix)
		}
	}
}
