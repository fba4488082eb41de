package db

import (
	"context"
	"io/fs"
)

// OpenWithMigrations is Open as a release with other migrations would do it.
func OpenWithMigrations(ctx context.Context, path string, schema fs.FS) (*Store, error) {
	return open(ctx, path, true, schema)
}
