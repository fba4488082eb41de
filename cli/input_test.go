package cli

import "testing"

func TestLooksLikeFileName(t *testing.T) {
	for _, arg := range []string{
		"words.txt", "WORDS.TXT", "myboardslist.txt", "data/boards.txt", "data/a.in", "my boards.csv", "boards.2024.foo",
		"./x", "../../ab", "/tmp/b", "~/boards", `C:\boards`, "my_boards", "one/two/boards.txt",
	} {
		if !looksLikeFileName(arg) {
			t.Errorf("%q does not look like a file name", arg)
		}
	}
	for _, arg := range []string{
		"AB.D/EFGH/IJKL/MNOP", "ab.d/efgh/ijkl/mnop", "ABC/DEF/G.I", "abcd/efgh/ijkl/m.in", "A.B/", "./A", "../AB", "ABCD/.TXT",
		"ABCDE.GHIJKLMNOP", "abcdefghijkl.nop", "abcd.fghi", "PERS LATG SINE T.RS", "ABCDEFGH.JKL",
		"CAT", "abcd/efgh/ijk/m.op", "AB1D/EFGH", "",
	} {
		if looksLikeFileName(arg) {
			t.Errorf("%q looks like a file name", arg)
		}
	}
}
