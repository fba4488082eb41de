package e2e

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestTagsAndNamesStayText(t *testing.T) {
	const text = "=cmd() \"a\",'b'); <script>alert(1)</script> \x1b[2J\u009b31m\r\a"
	f := emptyFolder(t)
	f.pipe("cat\ndog\n", "import", "--name", text)
	f.ok("dict", "edit", text, "--add", "cot", "--note", text)
	f.ok("solve", "--dict", text, "--tag", text, "CAT/DOG")
	equal(t, "stored tag", f.query("SELECT tag FROM history"), text)

	var solve struct{ Tag string }
	check(t, json.Unmarshal([]byte(f.history("--tag", text)), &solve))
	equal(t, "tag in JSON", solve.Tag, text)

	printed := func(args ...string) string {
		o := f.run(f.command(args...))
		if strings.ContainsAny(o.expect(0)+o.stderr, "\x1b\u009b\r\a") {
			t.Errorf("%q lets a control through: %q", args, o.stdout+o.stderr)
		}
		return o.stdout
	}
	for _, listing := range [][]string{
		{"history"}, {"history", "show", "last"}, {"history", "stats"}, {"dict", "list"}, {"dict", "show", "v2"},
		{"dict", "lookup", "cat"}, {"solve", "--tag", text, "CAT/"},
	} {
		printed(listing...)
		for line := range strings.Lines(printed(append(listing, "--format", "jsonl")...)) {
			equal(t, line+" being JSON", json.Valid([]byte(line)), true)
		}
		rows := must(csv.NewReader(strings.NewReader(printed(append(listing, "--format", "csv")...))).ReadAll())
		if slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
			t.Errorf("%q gives a spreadsheet a formula: %q", listing, rows)
		}
	}
	if page := f.ok("history", "report"); strings.Contains(page, "<script>alert") || !strings.Contains(page, "&lt;script&gt;alert") {
		t.Error("the report does not show the tag as text")
	}
}
