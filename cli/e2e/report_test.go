//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFullDiskKeepsTheOldReport(t *testing.T) {
	f := folderWithSolves(t, 5)
	f.ok("history", "report", "-o", "report.html")
	before := f.read("report.html")

	f.run(f.limited(4<<10, "history", "report", "--top", "1", "-o", "report.html")).expect(1, "report.html")
	equal(t, "the report", f.read("report.html"), before)
	equal(t, "temporary files", len(must(filepath.Glob(f.path(".*")))), 0)
}

// expectPage checks that text is one whole report, with nothing of an earlier file after it.
func expectPage(t *testing.T, text string) {
	t.Helper()
	equal(t, "the page's start", strings.HasPrefix(text, "<!doctype html>"), true)
	equal(t, "the page's end", strings.HasSuffix(strings.TrimSpace(text), "</html>"), true)
}

func TestReportKeepsASymbolicLinkAndThePermissions(t *testing.T) {
	f := folderWithSolves(t, 5)
	f.write("report.html", strings.Repeat("long", 1<<18))
	check(t, os.Chmod(f.path("report.html"), 0o600))
	check(t, os.Symlink("report.html", f.path("soft.html")))

	f.ok("history", "report", "-o", "soft.html")
	expectPage(t, f.read("report.html"))
	equal(t, "the link", must(os.Readlink(f.path("soft.html"))), "report.html")
	equal(t, "the permissions", must(os.Stat(f.path("report.html"))).Mode().Perm(), 0o600)
}

func TestReportGoesIntoAPipe(t *testing.T) {
	expectPage(t, folderWithSolves(t, 5).ok("history", "report", "-o", "/dev/stdout"))
}
