package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func needSQLiteShell(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("sqlite3 is not on PATH: install it to test the database in another client")
	}
}

// sqlite3 runs a script in the system's shell, without the user's settings.
func (f folder) sqlite3(script string, options ...string) outcome {
	args := slices.Concat(options, []string{"-batch", "-bail", "-init", os.DevNull, database})
	o := f.run(withInput(f.program("sqlite3", args...), strings.NewReader(script)))
	o.stdout = strings.ReplaceAll(o.stdout, "\r\n", "\n")
	return o
}

// sortedKeys rewrites lines of JSON objects, so that equal values have equal text.
func sortedKeys(t *testing.T, lines string) string {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		var fields map[string]json.RawMessage
		check(t, json.Unmarshal([]byte(line), &fields))
		check(t, json.NewEncoder(&text).Encode(fields))
	}
	return text.String()
}

// variedFolder has what the views must work hardest for: edits, several tables of points, a board
// with no word, and letters of more than one byte or code point.
func variedFolder(t *testing.T) (f folder, solved string) {
	f = emptyFolder(t)
	f.pipe("word,definition,frequency\ncat,a pet,5000000000\ncoat,,7\nQuit,to stop,3\nété,summer,2\nनमस्ते,hello,1\ncatalogued,listed,4\n", "import")
	f.ok("dict", "edit", "v1", "--add", "dog", "--remove", "cat")
	f.ok("dict", "edit", "v2", "--add", "cat", "--remove", "coat")
	for _, args := range [][]string{
		{"--dict", "v1", "--tag", `it's "ÿ"`, "CAT/DOG", "ÉTÉ/", "XYZ/"},
		{"--dict", "v1", "--points", "1:1,4:40,5:50,6:60", "नमस्ते/"},
		{"--dict", "v2", "--rules", "wordhunt", "CAT/DOG"},
		{"--dict", "v3", "--rules", "superbig", "CATALOGUED/", "QI/T."},
	} {
		solved += f.ok(append([]string{"solve", "--words"}, args...)...)
	}
	return f, solved
}

func TestSQLiteShellAgreesOnEveryView(t *testing.T) {
	needSQLiteShell(t)
	f, solved := variedFolder(t)
	var foundWords strings.Builder
	id := 0
	for line := range strings.Lines(solved) {
		if wordAndPoints, isWord := strings.CutPrefix(line, "  "); isWord {
			fmt.Fprint(&foundWords, id, " ", wordAndPoints)
		} else {
			id++
		}
	}
	equal(t, "words found", countLines(foundWords.String()), 8)

	for _, trust := range []string{"ON", "OFF"} {
		ask := func(query string) string {
			return f.sqlite3("PRAGMA trusted_schema = " + trust + ";\n" + query + ";").expect(0)
		}
		equal(t, "integrity", ask("PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok\n")
		equal(t, "history", sortedKeys(t, ask(`
			SELECT json_object('id', id, 'solved_at', solved_at, 'dictionary', dictionary, 'rules', rules, 'board', board,
				'score', score, 'longest_word', longest_word, 'word_count', word_count, 'words', json(words), 'tag', tag)
			FROM history ORDER BY id`)), sortedKeys(t, f.history()))
		equal(t, "unreadable times", ask("SELECT count(*) FROM history WHERE unixepoch(solved_at) IS NULL"), "0\n")
		for _, version := range []string{"v1", "v2", "v3"} {
			equal(t, "dictionary_words of "+version, sortedKeys(t, ask(`
				SELECT json_object('word', word, 'original', original, 'definition', definition, 'frequency', frequency)
				FROM dictionary_words WHERE dictionary = '`+version+`' ORDER BY word`)),
				sortedKeys(t, f.ok("dict", "export", version, "--format", "jsonl")))
		}
		equal(t, "found_words", ask("SELECT solve_id || ' ' || word || ' ' || points FROM found_words ORDER BY solve_id, word"), foundWords.String())
	}
}

func TestSQLiteShellCannotChangeADictionary(t *testing.T) {
	needSQLiteShell(t)
	f, _ := variedFolder(t)
	for _, statement := range []string{"UPDATE dictionaries SET name = 'other';", "UPDATE entries SET word = word || 'S';", "DELETE FROM entries;"} {
		f.sqlite3(statement).expect(1, "immutable")
	}
	f.ok("verify")
}
