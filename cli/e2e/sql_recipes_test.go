//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func codeBlocks(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// cells drops a table's padding and rules, which differ between versions of the shell.
func cells(table string) string {
	var text strings.Builder
	for line := range strings.Lines(table) {
		if strings.Trim(line, "- \n") != "" {
			text.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
		}
	}
	return text.String()
}

func TestSQLRecipes(t *testing.T) {
	needSQLiteShell(t)
	sections := strings.Split(string(must(os.ReadFile(filepath.Join(repository, "docs", "sql-recipes.md")))), "\n## ")
	f := emptyFolder(t)
	setup := f.program("sh", "-ec", codeBlocks(sections[0], "sh")[0])
	setup.Env = append(setup.Env, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
	f.run(setup).expect(0)

	if len(sections) < 2 {
		t.Fatal("the page has no recipes")
	}
	for _, recipe := range sections[1:] {
		title, _, _ := strings.Cut(recipe, "\n")
		query, result := codeBlocks(recipe, "sql"), codeBlocks(recipe, "text")
		if len(query) != 1 || len(result) != 1 {
			t.Fatalf("%s: a recipe has one sql block and one text block", title)
		}
		equal(t, title, cells(f.sqlite3(query[0], "-header", "-column").expect(0)), cells(result[0]))
	}
}
