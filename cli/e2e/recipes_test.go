//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/internal/browsertest"
)

// recipe returns the section of the manual under a heading.
func recipe(heading string) string {
	_, rest, _ := strings.Cut(page("docs/api.md")+page("docs/serving.md"), "\n### "+heading+"\n")
	section, _, _ := strings.Cut(rest, "\n#")
	return section
}

func TestAPIGivesTheAnswerThatTheManualShows(t *testing.T) {
	_, section, _ := strings.Cut(page("docs/api.md"), "`POST /api/solve` with `")
	request, _, _ := strings.Cut(section, "`")
	type object map[string]any
	got := decode[object](emptyFolder(t).serve().call("solve", request))
	want := decode[object](codeBlocks(section, "json")[0])
	want["solved_at"] = got["solved_at"]
	equal(t, "answer", fmt.Sprint(got), fmt.Sprint(want))
}

func TestAPIRecipes(t *testing.T) {
	for _, test := range []struct{ heading, language, program, file string }{
		{"Python", "python", "python3", "recipe.py"},
		{"JavaScript", "js", "node", "recipe.mjs"},
	} {
		t.Run(test.heading, func(t *testing.T) {
			if _, err := exec.LookPath(test.program); err != nil {
				t.Skipf("%s is not on PATH: install it to test its recipe", test.program)
			}
			const defaultAddress = "http://127.0.0.1:8080/"
			section := recipe(test.heading)
			source := codeBlocks(section, test.language)[0]
			if !strings.Contains(source, defaultAddress) {
				t.Fatal("the recipe names no address to replace with that of the test's server")
			}
			f := emptyFolder(t)
			f.write(test.file, strings.ReplaceAll(source, defaultAddress, f.serve().address))
			equal(t, "output", f.run(f.program(test.program, test.file)).expect(0),
				codeBlocks(section, "text")[0])
		})
	}
}

func testWebAssemblyRecipe(t *testing.T, browser *browsertest.Browser) {
	browser.Run(t, "the WebAssembly recipe", func(t *testing.T, tab *browsertest.Tab) {
		section := recipe("WebAssembly")
		f := emptyFolder(t)
		f.write("main.go", codeBlocks(section, "go")[0])
		f.write("index.html", codeBlocks(section, "html")[0])
		f.write("favicon.ico", "")

		// The recipe's module is given this copy of the repository, and the repository's own
		// requirements, so that nothing has to be downloaded.
		const module = "github.com/boggledb/boggledb"
		f.write("go.mod", page("go.mod"))
		f.write("go.sum", page("go.sum"))
		f.run(f.program("go", "mod", "edit", "-module", "recipe",
			"-require", module+"@v0.0.0", "-replace", module+"="+repository)).expect(0)
		warmBuildCache(f)
		f.shell("export GOPROXY=off\n" + codeBlocks(section, "sh")[0]).expect(0)

		files := httptest.NewServer(http.FileServer(http.Dir(f.root)))
		defer files.Close()
		tab.Open(files.URL, browsertest.Laptop)
		tab.Want(browsertest.Texts("output"), strings.TrimSpace(codeBlocks(section, "text")[0]))

		// LL is one letter: L beside L does not spell it, and LLA is too short.
		f.shell("printf 'llan\\nlla\\nlan\\n' | boggledb import --name welsh --lang cy\n" +
			"boggledb dict export welsh --format json > words.json").expect(0)
		welsh := httptest.NewServer(files.Config.Handler) // another origin, so that nothing is cached
		defer welsh.Close()
		tab.Open(welsh.URL, browsertest.Laptop)
		tab.Want(`globalThis.solve && ["[LL]A/.N", "LLA/..N"].map((board) => solve(board).words).join(" ")`,
			"LLAN LAN")

		const french = "/usr/share/hunspell/fr.dic"
		if _, err := os.Stat(french); err != nil {
			t.Skip(err)
		}
		// No word of the board is longer than its six tiles, and the bound keeps the import quick.
		f.shell("boggledb import --name french --map fr --fold-accents --skip-capitalized --max-length 6 " + french +
			"\nboggledb dict export french --format json > words.json").expect(0)
		whole := httptest.NewServer(files.Config.Handler)
		defer whole.Close()
		tab.Open(whole.URL, browsertest.Laptop)
		tab.Want(`document.querySelector("output").textContent.split(" ").length`, "27")
	})
}

// warmBuildCache builds a folder for WebAssembly, without the time limit that other processes have.
// With a cold cache that compiles much of the standard library, which takes a slow machine minutes.
func warmBuildCache(f folder) {
	build := exec.CommandContext(f.t.Context(), "go", "build", "-o", os.DevNull, ".")
	build.Dir = f.root
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOPROXY=off")
	f.run(build).expect(0)
}
