package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/boggledb/boggledb/"

// layers are the folders of the module from the lowest up. A package belongs to the longest that
// starts its path, and imports only from that layer and those below it.
var layers = []string{
	"internal", "migrations", "solver", "importer", "db", "internal/present", "db/dbjson", "cli",
}

func layerOf(path string) int {
	for ; !slices.Contains(layers, path); path = path[:strings.LastIndex(path, "/")] {
		if !strings.Contains(path, "/") {
			return len(layers) // The command, and the programs beside it, may import anything.
		}
	}
	return slices.Index(layers, path)
}

func TestImportsPointDown(t *testing.T) {
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		for _, path := range paths[1:] {
			if to, ours := strings.CutPrefix(path, module); ours && layerOf(to) > layerOf(from) {
				t.Errorf("%s imports %s, which is in a higher layer", from, to)
			}
		}
	}
}
