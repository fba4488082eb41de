package db_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
)

// A tag this long spills onto pages of its own, which the deletion frees.
func TestDeletedSolvesLeaveNoTextInTheFile(t *testing.T) {
	ctx := t.Context()
	f, game, board := catGame(t)
	check(t, f.Update(ctx, func(tx *db.Tx) error {
		for round := range 20 {
			kind := []string{"kept", "secret"}[round%2]
			var players []db.Player
			for i := range 5 {
				name := fmt.Sprint(kind, "-player-", (i*7+round)%13)
				players = append(players, db.Player{Name: name, Words: []string{"cat", kind + "word"}})
			}
			must(tx.RecordRound(ctx, game, board, players, db.RoundOptions{Tag: strings.Repeat(kind, 1+round*round*20)}))
		}
		return nil
	}))
	must(f.DeleteSolves(ctx, db.Filter{TagPrefix: "secret"}))

	// The log is read while the store is open, as closing the store deletes it.
	log := must(os.ReadFile(f.path + "-wal"))
	f.tampered = true
	check(t, f.Close())
	stored := bytes.ToLower(append(log, must(os.ReadFile(f.path))...))
	if left := bytes.Count(stored, []byte("secret")); left > 0 || !bytes.Contains(stored, []byte("keptword")) {
		t.Errorf("the file and its log have the deleted text %d times", left)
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
