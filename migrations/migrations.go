// Package migrations holds the SQL that builds a boggledb database. Package db applies it; a program
// needs this package only to read the schema.
//
// File N takes a database from format N-1 to format N. A released file never changes.
package migrations

import (
	"embed"
	"io/fs"
)

//go:embed *.sql
var files embed.FS

// Files returns the migrations, whose names sort in the order in which they apply. It is safe to
// share between goroutines.
func Files() fs.FS { return files }
