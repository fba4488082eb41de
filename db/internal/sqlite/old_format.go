package sqlite

// A file of an older format is made to look like the newest one, so that it can be read as it is and
// no query needs to know. SQLite looks for a name among a connection's temporary objects first, and
// those can be created whatever the file's permissions. Each connection gets:
//
//	a view of the migration's own SELECT, for each new table that a migration fills
//	an empty table, with its indexes, for each other table that the file lacks
//	a view over each table that lacks columns, which supplies their defaults
//	the newest definition of every view
//
// A view has no indexes, so a query that names an index must write main.TABLE.

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/jmoiron/sqlx"
)

// A schemaObject is a row of sqlite_schema.
type schemaObject struct{ Type, Name, Owner, SQL string }

// A column is a row of pragma_table_info.
type column struct{ Owner, Name, Fallback string }

// emulateNewestFormat returns the SQL that creates those objects for a file of a format. It learns
// both formats from an empty database, as the file may have tables of its own with the new names.
func (db *DB) emulateNewestFormat(ctx context.Context, format int) (string, error) {
	pool := db.pool(":memory:", "")
	defer pool.Close()
	conn, err := pool.Connx(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	has, err := columnsAfter(ctx, conn, db.steps[:format])
	if err != nil {
		return "", err
	}
	needs, err := columnsAfter(ctx, conn, db.steps[format:])
	if err != nil {
		return "", err
	}
	var objects []schemaObject
	err = conn.SelectContext(ctx, &objects, `
		SELECT type, name, tbl_name AS owner, sql FROM sqlite_schema
		WHERE type != 'trigger' AND name NOT LIKE 'sqlite%' ORDER BY type != 'table'`)
	if err != nil {
		return "", err
	}
	fills := fillingQueries(db.steps[format:])
	var statements []string
	for _, o := range objects {
		statements = append(statements, o.emulation(has[o.Owner], needs[o.Owner], fills[o.Owner]))
	}
	return strings.Join(statements, ";\n"), nil
}

// columnsAfter applies migrations, and returns the columns that each table then has.
func columnsAfter(
	ctx context.Context, conn *sqlx.Conn, steps []migration,
) (map[string][]column, error) {
	for _, step := range steps {
		if _, err := conn.ExecContext(ctx, step.sql); err != nil {
			return nil, err
		}
	}
	var columns []column
	err := conn.SelectContext(ctx, &columns, `
		SELECT t.name AS owner, c.name, coalesce(c.dflt_value, 'NULL') AS fallback
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY c.cid`)
	byTable := map[string][]column{}
	for _, c := range columns {
		byTable[c.Owner] = append(byTable[c.Owner], c)
	}
	return byTable, err
}

// fillingQueries returns, by table, the SELECT of each statement INSERT INTO table SELECT.
func fillingQueries(steps []migration) map[string]string {
	insert := regexp.MustCompile(`(?m)^INSERT INTO (\w+)\s+((?:SELECT|WITH)\b[^;]*);`)
	queries := map[string]string{}
	for _, step := range steps {
		for _, match := range insert.FindAllStringSubmatch(step.sql, -1) {
			queries[match[1]] = match[2]
		}
	}
	return queries
}

// emulation returns the statement that stands in for an object, or "" if the file's own will do.
// It is given the columns that the object's table has in the file and in the newest format, and the
// query that fills that table, if any.
func (o schemaObject) emulation(has, needs []column, fill string) string {
	missing := len(has) == 0
	switch {
	case o.Type == "table" && missing && fill != "":
		names := make([]string, len(needs))
		for i, c := range needs {
			names[i] = fmt.Sprintf("%q", c.Name)
		}
		return fmt.Sprintf("CREATE TEMP VIEW %q (%s) AS %s\n", o.Name, strings.Join(names, ", "), fill)
	case o.Type == "view" || o.Type == "table" && missing:
		return strings.Replace(o.SQL, "CREATE", "CREATE TEMP", 1)
	case o.Type == "index" && missing && fill == "":
		return o.SQL // an index goes where its table is
	case o.Type == "table" && len(has) < len(needs):
		selected := "*"
		for _, added := range needs[len(has):] {
			selected += fmt.Sprintf(", %s AS %q", added.Fallback, added.Name)
		}
		return fmt.Sprintf("CREATE TEMP VIEW %q AS SELECT %s FROM main.%[1]q", o.Name, selected)
	}
	return ""
}
