package sqlite

// Opening a file never changes its format. The first write does, in its own transaction, so a write
// that fails, or finds nothing to store, leaves an older file as it was.

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"
)

// applicationID marks a file as ours. The first migration sets it.
const applicationID = 0x424f4742

type migration struct{ name, sql string }

func readMigrations(files fs.FS) ([]migration, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return nil, err
	}
	steps := make([]migration, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		steps[i] = migration{name, string(text)}
	}
	return steps, nil
}

// readFormat returns how many migrations a file has had: 0 for a blank one, which is ours to fill.
func (db *DB) readFormat(ctx context.Context, q sqlx.QueryerContext) (int, error) {
	newest := len(db.steps)
	var owner, format, objects int
	err := q.QueryRowxContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&owner, &format, &objects)
	switch {
	case err != nil || owner == 0 && format == 0 && objects == 0:
		return 0, err
	case owner != applicationID:
		return 0, db.Named(ErrForeign)
	case format > newest:
		err = fmt.Errorf("%w (format %d; this release reads up to %d)", ErrNewerFormat, format, newest)
		return 0, db.Named(err)
	case format < 1:
		return 0, db.Named(ErrDamaged)
	}
	return format, nil
}

// Format returns the format that the file had when it was last read or written.
func (db *DB) Format() int { return int(db.format.Load()) }

// IsNewest reports whether that format is the one that writes need.
func (db *DB) IsNewest() bool { return db.Format() == len(db.steps) }

// Upgrade applies the migrations that the file lacks, if any.
func (db *DB) Upgrade(ctx context.Context) error {
	if db.IsNewest() {
		return nil
	}
	return db.Write(ctx, func(tx *Tx) error {
		tx.afterUpgrade = nil
		return nil
	})
}

// A writeCount changes whenever its connection writes a row or alters the schema.
type writeCount struct{ Rows, Schema int64 }

func (tx *Tx) countWrites() (count writeCount, err error) {
	err = tx.Get(context.Background(), &count,
		`SELECT total_changes() AS "rows", schema_version AS "schema" FROM pragma_schema_version`)
	return count, err
}

// onlyUpgrades reports whether the transaction holds nothing but an upgrade that nobody asked for.
func (tx *Tx) onlyUpgrades() (bool, error) {
	if tx.afterUpgrade == nil {
		return false, nil
	}
	count, err := tx.countWrites()
	return err == nil && count == *tx.afterUpgrade, err
}

// migrate applies the missing steps within a transaction.
func (tx *Tx) migrate(ctx context.Context) error {
	db := tx.db
	// Another process may have done the work while this one waited for the lock.
	from, err := db.readFormat(ctx, tx.conn)
	if err != nil || from == len(db.steps) {
		return db.translate(err)
	}
	triggers, err := tx.embeddersTriggers(ctx)
	if err != nil {
		return err
	}
	for i, step := range db.steps[from:] {
		if err := tx.apply(ctx, step, from+i+1, from > 0); err != nil {
			return err
		}
	}
	tx.upgradedFrom = from
	if err := tx.restoreTriggers(ctx, triggers); err != nil {
		return err
	}
	count, err := tx.countWrites()
	tx.afterUpgrade = &count
	return err
}

// apply runs the step that makes a format.
func (tx *Tx) apply(ctx context.Context, step migration, format int, tellProgress bool) error {
	db := tx.db
	// Building an index is all that takes time, so progress is counted in those.
	const slow = "\nCREATE INDEX "
	parts := strings.Split(step.sql+fmt.Sprintf(";\nPRAGMA user_version = %d", format), slow)
	for i, part := range parts {
		if i > 0 {
			part = slow + part
		}
		if tellProgress && db.options.OnUpgradeProgress != nil {
			db.options.OnUpgradeProgress(int64(i), int64(len(parts)))
		}
		_, err := tx.conn.ExecContext(ctx, part)
		if name := takenName(err); name != "" {
			return db.Named(fmt.Errorf("format %d needs the name %s, which another program "+
				"has used: rename that object to app_%[2]s", format, name))
		}
		if err != nil {
			return db.translate(fmt.Errorf("migration %s: %w", step.name, err))
		}
	}
	return nil
}

// embeddersTriggers returns the triggers that no migration made. Dropping a view drops them too.
func (tx *Tx) embeddersTriggers(ctx context.Context) (triggers []schemaObject, err error) {
	err = tx.Select(ctx, &triggers, `SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'`)
	return slices.DeleteFunc(triggers, func(trigger schemaObject) bool {
		return slices.ContainsFunc(tx.db.steps, func(step migration) bool {
			return strings.Contains(step.sql, "CREATE TRIGGER "+trigger.Name+" ")
		})
	}), err
}

// restoreTriggers creates those of the triggers that are gone.
func (tx *Tx) restoreTriggers(ctx context.Context, triggers []schemaObject) error {
	left, err := tx.embeddersTriggers(ctx)
	if err != nil {
		return err
	}
	for _, trigger := range triggers {
		if slices.Contains(left, trigger) {
			continue
		}
		if _, err := tx.conn.ExecContext(ctx, trigger.SQL); err != nil {
			return tx.db.Named(fmt.Errorf("the upgrade cannot keep the trigger %s: %w", trigger.Name, err))
		}
	}
	return nil
}

// takenName returns the name of the object that a statement could not create, or "". SQLite has no
// code for this, so only the message tells.
func takenName(err error) string {
	if err == nil {
		return ""
	}
	taken := regexp.MustCompile(
		`(?:table|view|index|trigger) (\w+) already exists|already an? \w+ named (\w+)`)
	if match := taken.FindStringSubmatch(err.Error()); match != nil {
		return match[1] + match[2]
	}
	return ""
}
