package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
)

// pool opens connections as they are needed, and runs setup on each.
func (db *DB) pool(source, setup string) *sqlx.DB {
	pool := sqlx.NewDb(sql.OpenDB(connector{source, setup}), "sqlite")
	pool.SetMaxIdleConns(db.options.Readers)
	return pool
}

// A connector is the driver's, with SQL to run on each connection. Unlike a driver that is made by
// hand, it has the functions and collations that the program has registered.
type connector struct{ source, setup string }

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	registered, err := sqlite.NewConnector(c.source)
	if err != nil {
		return nil, err
	}
	conn, err := registered.Connect(ctx)
	if err != nil || c.setup == "" {
		return conn, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, c.setup, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// dataSource names the file by URL, as the driver would cut a plain path short at a ? or #. Pragmas
// go in the URL so that every connection has them.
func dataSource(file, parameters string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(file), "/") // C:\a becomes /C:/a
	name := url.URL{Scheme: "file", Path: path, RawQuery: parameters}
	return name.String()
}

// withDriver calls use with the driver's own connection, for what database/sql has no method for.
func withDriver[T any](conn *sqlx.Conn, use func(T) error) error {
	return conn.Raw(func(driverConn any) error {
		capable, ok := driverConn.(T)
		if !ok {
			return fmt.Errorf("unexpected SQLite driver %T", driverConn)
		}
		return use(capable)
	})
}
