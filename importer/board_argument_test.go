package importer_test

import (
	"strings"
	"testing"

	"github.com/boggledb/boggledb/importer"
)

func TestParseBoardWantsExactlyOne(t *testing.T) {
	for text, want := range map[string]string{
		"CAT":              `"CAT" has 3 tiles, but a board on one line has 9, 16, 25 or 36, and a single row is written "CAT/"`,
		"":                 `"" holds no board`,
		"42":               `"42" holds no board`,
		"AB/C1":            `"1" is not a tile`,
		"AB\nC1":           `line 2: "1" is not a tile`,
		"AB\nCD\nEF\nGH":   `"AB\nCD\nEF\nGH" is more than one board`,
		"PERS\nLATE\nSIND": "line 1: 3 rows of 4",
	} {
		if _, err := importer.ParseBoard(text, importer.BoardOptions{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestAnArgumentIsUTF8WhateverTheFilesAre(t *testing.T) {
	if board, err := importer.ParseBoard("éa/", importer.BoardOptions{Encoding: "utf-16le"}); board.String() != "ÉA/" {
		t.Errorf("got %v and %v", board, err)
	}
}
