package db_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
)

// The rounds are many, so that pages are split and rows moved. Some tags spill onto pages of their own.
func TestDeletedSolvesLeaveNoTextInTheFile(t *testing.T) {
	ctx := t.Context()
	f, game, board := catGame(t)
	check(t, f.Update(ctx, func(tx *db.Tx) error {
		for round := range 600 {
			kind := []string{"kept", "doomed"}[round%2]
			var players []db.Player
			for i := range 5 {
				name := fmt.Sprint(kind, "-player-", (i*7+round)%13)
				players = append(players, db.Player{Name: name, Words: []string{"cat", kind + "word"}})
			}
			must(tx.RecordRound(ctx, game, board, players, db.RoundOptions{Tag: strings.Repeat(kind, 1+round%100/98*5000)}))
		}
		return nil
	}))
	must(f.DeleteSolves(ctx, db.Filter{TagPrefix: "doomed"}))

	// The log is read while the store is open, as closing the store deletes it.
	log := must(os.ReadFile(f.path + "-wal"))
	if problems := f.problems(); problems != "" {
		t.Error(problems)
	}
	f.tampered = true // It cannot be verified once it is closed.
	check(t, f.Close())
	stored := bytes.ToLower(append(log, must(os.ReadFile(f.path))...))
	if left := bytes.Count(stored, []byte("doomed")); left > 0 || !bytes.Contains(stored, []byte("keptword")) {
		t.Errorf("the file and its log have the deleted text %d times", left)
	}
}

// Deleting a part of each page makes SQLite move the rows that stay.
func TestSolvesThatWereMovedLeaveNoTagInTheFile(t *testing.T) {
	f := newFixture(t)
	game, boards := englishRolls(f, "english", 40)
	var tags []string
	for batch := range 40 {
		tags = append(tags, fmt.Sprint("doomed", batch, "!"))
		options := db.StreamOptions{Record: true, Tag: tags[batch]}
		check(t, game.SolveAll(t.Context(), db.FeedSlice(boards), options, nil))
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(tags), func(i, j int) { tags[i], tags[j] = tags[j], tags[i] })
	for _, tag := range tags {
		must(f.DeleteSolves(t.Context(), db.Filter{Tag: tag, MaxScore: new(100)}))
	}
	for _, tag := range tags {
		must(f.DeleteSolves(t.Context(), db.Filter{Tag: tag}))
		if bytes.Contains(must(os.ReadFile(f.path)), []byte(tag)) {
			t.Errorf("the file still has %s", tag)
		}
	}
}

func TestCompactKeepsTheRowIDsOfAnAppTable(t *testing.T) {
	const schema = "SELECT group_concat(name) FROM sqlite_schema"
	f := newFixture(t)
	f.sql.MustExec(`CREATE TABLE "app_odd ""notes""" (note TEXT);
		INSERT INTO "app_odd ""notes""" (rowid, note) VALUES (5, 'a'), (9, 'b')`)
	before, path := f.column(schema), t.TempDir()+"/copy.db"
	must(f.Compact(t.Context()))
	check(t, f.Backup(t.Context(), path))
	const rows = `SELECT rowid || note FROM "app_odd ""notes"""`
	if here, copied := f.column(rows), queryFile(t, path, rows); here != "5a 9b" || copied != here {
		t.Errorf("the rows are %s, and in the backup %s", here, copied)
	}
	if after := f.column(schema); len(after) != len(before) {
		t.Errorf("the schema became %s", after)
	}
}
