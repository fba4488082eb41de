package cli_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	_ "time/tzdata" // for scripts that set TZ

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/boggledb/boggledb/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"boggledb": func() {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

// TestScripts runs testdata/script. Besides testscript's own commands, a script has these:
//
//	exits CODE ARG...   run boggledb, which must exit with exactly this code
//	prints LINE...      standard output was exactly these lines, with times masked
//	printsfile FILE     the same, with the lines in a file
//	ids ID...           standard output was a table of exactly these solves
//	bytes FILE TEXT     write a file from the inside of a Go string literal
//	quotedenv VAR TEXT  set a variable in the same way
//	gzip FILE           compress a file in place
//	sql STATEMENT       change boggle.db as another client would
func TestScripts(t *testing.T) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, run := range map[string]func(*testscript.TestScript, []string){
		"exits":      exits,
		"prints":     func(ts *testscript.TestScript, lines []string) { printed(ts, strings.Join(lines, "\n")+"\n") },
		"printsfile": func(ts *testscript.TestScript, args []string) { printed(ts, ts.ReadFile(args[0])) },
		"ids":        ids,
		"bytes":      func(ts *testscript.TestScript, args []string) { write(ts, args[0], []byte(unquote(ts, args[1]))) },
		"quotedenv":  func(ts *testscript.TestScript, args []string) { ts.Setenv(args[0], unquote(ts, args[1])) },
		"gzip":       compress,
		"sql":        execSQL,
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if negated || len(args) == 0 {
				ts.Fatalf("%s takes arguments, and no !", name)
			}
			run(ts, args)
		}
	}
	testscript.Run(t, testscript.Params{Dir: "../testdata/script", Cmds: commands, RequireUniqueNames: true})
}

func exits(ts *testscript.TestScript, args []string) {
	code, err := 0, ts.Exec("boggledb", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

var (
	utcTime   = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
	localTime = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d`)
)

func printed(ts *testscript.TestScript, want string) {
	got := localTime.ReplaceAllString(utcTime.ReplaceAllString(ts.ReadFile("stdout"), "TIME"), "YYYY-MM-DD hh:mm")
	if got != want {
		ts.Fatalf("printed:\n%s\nwant:\n%s", got, want)
	}
}

func ids(ts *testscript.TestScript, want []string) {
	var got []string
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		got = append(got, strings.Fields(line)[0])
	}
	if !slices.Equal(got, append([]string{"ID"}, want...)) {
		ts.Fatalf("listed %v, want %v", got, want)
	}
}

func unquote(ts *testscript.TestScript, escaped string) string {
	text, err := strconv.Unquote(`"` + escaped + `"`)
	ts.Check(err)
	return text
}

func write(ts *testscript.TestScript, name string, data []byte) {
	ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
}

func compress(ts *testscript.TestScript, args []string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(ts.ReadFile(args[0])))
	ts.Check(errors.Join(err, w.Close()))
	write(ts, args[0], packed.Bytes())
}

func execSQL(ts *testscript.TestScript, args []string) {
	client, err := sql.Open("sqlite", ts.MkAbs("boggle.db"))
	ts.Check(err)
	_, err = client.Exec(args[0])
	ts.Check(errors.Join(err, client.Close()))
}
