package importer

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestRealLists(t *testing.T) {
	folder := PublicData(t, "wordlists")
	expected, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(expected)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		name, flags, want := cells[0], cells[1], strings.Join(cells[2:], " ")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				t.Fatal(err)
			}
			list, err := readText(t, name, string(text), ListOptions{Encoding: Encoding(strings.TrimPrefix(flags, "--encoding "))})
			if err != nil {
				t.Fatal(err)
			}
			if got := strconv.Itoa(list.Len()) + " " + list.Word(0) + " " + list.Word(list.Len()-1); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
