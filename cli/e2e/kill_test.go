//go:build unix

package e2e

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
)

var (
	killRounds = flag.Int("kill.rounds", 4, "how many kills must land in the middle of each kind of work")
	killSeed   = flag.Uint64("kill.seed", 1, "the seed of the kills' moments")
)

const (
	writeAheadLog          = database + "-wal"
	logHeader, frameHeader = 32, 24 // bytes
)

// A crash is work to be killed again and again, each time in a new folder.
type crash struct {
	prepare func(folder)
	program string // the command under test, if empty
	args    []string
	input   func() io.Reader
	// begun is the file whose appearance shows that the work on the database has begun.
	begun string
	// inspect checks what was left, and reports whether the work had been cut off in the middle.
	inspect func(f folder, printed string) (midWork bool)
}

// launch starts the work, and returns once it has begun. The channel tells of its end.
func (c crash) launch(t *testing.T) (folder, *process, <-chan outcome) {
	f := emptyFolder(t)
	c.prepare(f)
	p := f.start(withInput(f.program(cmp.Or(c.program, binary), c.args...), c.input()))
	ended := p.ending()
	await(t, c.begun, func() bool { return f.size(c.begun) >= 0 || len(ended) > 0 })
	return f, p, ended
}

// repeat kills at random moments of the time that a whole run takes. Every kill is inspected, but one
// that comes too early or too late is not counted as a round.
func (c crash) repeat(t *testing.T) {
	_, _, ended := c.launch(t)
	began := time.Now()
	(<-ended).expect(0)
	window := time.Since(began)

	random := rand.New(rand.NewPCG(*killSeed, 0))
	var kills, midWork, midCommit int
	for ; midWork < *killRounds; kills++ {
		if kills > 100+20**killRounds {
			t.Fatalf("only %d of %d kills landed mid-work", midWork, kills)
		}
		f, p, ended := c.launch(t)
		time.Sleep(time.Duration(random.Float64() * float64(window)))
		if random.IntN(2) == 0 { // commits are short and matter most, so half the kills wait for one
			before := lastWrite(f)
			await(t, "a commit", func() bool { return !lastWrite(f).Equal(before) || len(ended) > 0 })
		}
		_ = p.cmd.Process.Kill() // fails if it has already ended
		o := <-ended
		if o.code != -1 {
			o.expect(0)
			window = window * 9 / 10 // the machine is quicker now than when the run was timed
		}
		if endsMidCommit(f) {
			midCommit++
		}
		if c.inspect(f, o.stdout) && o.code == -1 {
			midWork++
		}
		if t.Failed() {
			t.Fatalf("at kill %d of seed %d", kills, *killSeed)
		}
		check(t, os.RemoveAll(f.root))
	}
	t.Logf("%d kills: %d mid-work; %d left half a commit in the log", kills, midWork, midCommit)
}

// lastWrite is when a page last went into the log.
func lastWrite(f folder) time.Time {
	info, err := os.Stat(f.path(writeAheadLog))
	if err != nil || info.Size() <= logHeader {
		return time.Time{}
	}
	return info.ModTime()
}

// endsMidCommit reads the log, in which a frame's header holds a page number, a size if the frame ends
// a transaction, and then the salt that tells current frames from stale ones.
func endsMidCommit(f folder) (open bool) {
	log, _ := os.ReadFile(f.path(writeAheadLog))
	if len(log) < logHeader {
		return false
	}
	pageSize, salt := int(log[9])<<16|int(log[10])<<8, log[16:24]
	for at := logHeader; at+frameHeader <= len(log) && bytes.Equal(log[at+8:at+16], salt); at += frameHeader + pageSize {
		open = [4]byte(log[at+4:]) == [4]byte{}
	}
	return open
}

func textInput(text string) func() io.Reader {
	return func() io.Reader { return strings.NewReader(text) }
}

func TestKilledFirstMigration(t *testing.T) {
	crash{
		prepare: func(folder) {}, args: []string{"import"}, input: textInput("cat\ndog\n"), begun: database,
		inspect: func(f folder, printed string) bool {
			f.ok("verify")
			blank := f.query("SELECT count(*) FROM sqlite_schema") == "0"
			equal(t, "having a format", f.query("PRAGMA user_version") != "0", !blank)
			if printed != "" {
				equal(t, "the printed version's words", f.ok("dict", "export", "v1"), "CAT\nDOG\n")
			}
			equal(t, "importing again", f.pipe("cat\ndog\n", "import"), "v1\n")
			equal(t, "solving", f.ok("solve", "CAT/DOG"), "2 CAT 2\n")
			return blank
		},
	}.repeat(t)
}

func TestKilledImport(t *testing.T) {
	original := folderWithSolves(t, 50)
	earlier := original.history()
	crash{
		prepare: func(f folder) { f.write(database, original.read(database)) },
		args:    []string{"import"}, input: textInput(manyWords()), begun: writeAheadLog,
		inspect: func(f folder, printed string) bool {
			f.expectKept(earlier)
			stored := countLines(f.ok("dict", "list", "--format", "jsonl")) == 2
			words := countLines(shortWords())
			if stored || printed != "" {
				words += countLines(manyWords())
			}
			equal(t, "words stored", f.query("SELECT count(*) FROM dictionary_words"), fmt.Sprint(words))
			if !stored {
				// Words left over from the killed import would turn up in the version that takes its number.
				equal(t, "the next version", f.pipe("cat\ndog\n", "import"), "v2\n")
				equal(t, "its words", f.ok("dict", "export", "v2"), "CAT\nDOG\n")
			}
			return !stored
		},
	}.repeat(t)
}

func TestKilledSolve(t *testing.T) {
	const count = 3000
	original, input := emptyFolder(t), boards(count)
	original.pipe(shortWords(), "import")
	crash{
		prepare: func(f folder) { f.write(database, original.read(database)) },
		args:    solveAsJSON(), begun: writeAheadLog,
		input: func() io.Reader { return &pausingReader{strings.NewReader(input), count / 10 * len(boardLine)} },
		inspect: func(f folder, printed string) bool {
			f.expectKept(printed)
			stored := f.query("SELECT group_concat(board || char(10), '') FROM (SELECT board FROM history ORDER BY id)")
			if !strings.HasPrefix(input, stored) {
				t.Error("the stored boards are not the first of the input, in order")
			}
			return printed != "" && countLines(printed) < count
		},
	}.repeat(t)
}

func TestKilledSharedCommits(t *testing.T) {
	const count = 1000
	original := folderWithSolves(t, 0)
	crash{
		prepare: func(f folder) { f.write(database, original.read(database)) },
		program: must(os.Executable()), args: []string{backendArgument},
		input: textInput(boards(count)), begun: writeAheadLog,
		inspect: func(f folder, printed string) bool {
			f.expectKept(printed)
			if printed != "" {
				equal(t, "the solves that the backend's rows refer to",
					f.query("SELECT group_concat(solve_id) FROM app_games"),
					f.query("SELECT group_concat(id) FROM history WHERE tag = 'with a row'"))
			}
			return printed != "" && countLines(printed) < count
		},
	}.repeat(t)
}

func TestKilledMerge(t *testing.T) {
	const solvesPerShard = 400
	args, whole := []string{"merge"}, folderWithSolves(t, 10)
	original := whole.read(database)
	for _, name := range []string{"a", "b", "c"} {
		shard := emptyFolder(t)
		shard.pipe(shortWords(), "import", "--name", name)
		shard.pipe(boards(solvesPerShard), "solve", "--tag", name)
		args = append(args, shard.path(database))
	}
	whole.ok(args...)
	want := whole.history()
	crash{
		prepare: func(f folder) { f.write(database, original) },
		args:    args, input: textInput(""), begun: writeAheadLog,
		inspect: func(f folder, _ string) bool {
			f.ok("verify")
			stored := countLines(f.history())
			f.ok(args...)
			equal(t, "history, merged again", f.history(), want)
			return stored > 10 && stored < countLines(want)
		},
	}.repeat(t)
}

func TestKilledUpgrade(t *testing.T) {
	const schema = "SELECT group_concat(sql) FROM sqlite_schema"
	for format, sample := range samples {
		// With more solves, rebuilding the indexes is a good part of the run.
		old := sampleFolder(t, sample)
		client := old.connect()
		client.MustExec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
			INSERT INTO solves (solved_at, dictionary_id, rule_set_id, score, word_count,
				longest_length, longest_word, fingerprint, board, words)
			SELECT solved_at, dictionary_id, rule_set_id, score, word_count,
				longest_length, longest_word, fingerprint, board, words FROM solves, n WHERE id = 1`)
		check(t, client.Close())
		original, want := old.read(database), old.history()
		schemas := map[string]string{format: old.query(schema)}
		old.ok("upgrade")
		schemas["3"] = old.query(schema)
		crash{
			prepare: func(f folder) { f.write(database, original) },
			args:    []string{"upgrade"}, input: textInput(""), begun: writeAheadLog,
			inspect: func(f folder, _ string) bool {
				left := f.query("PRAGMA user_version")
				equal(t, "the schema of format "+left, f.query(schema), schemas[left])
				f.ok("upgrade")
				f.ok("verify")
				equal(t, "history", f.history(), want)
				return left == format
			},
		}.repeat(t)
	}
}

// A pausingReader gives its text in bursts, so that a run has several commits however fast it is.
type pausingReader struct {
	text  *strings.Reader
	burst int
}

func (r *pausingReader) Read(into []byte) (int, error) {
	done := (int(r.text.Size()) - r.text.Len()) % r.burst
	if done == 0 {
		time.Sleep(25 * time.Millisecond)
	}
	return r.text.Read(into[:min(len(into), r.burst-done)])
}
