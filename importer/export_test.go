package importer

import (
	"os"
	"path/filepath"
	"testing"
)

// PublicData returns a path among the data by others, whose licences keep it out of the repository.
func PublicData(t *testing.T, path string) string {
	root := os.Getenv("BOGGLEDB_TEST_DATA")
	if root == "" {
		t.Skip("BOGGLEDB_TEST_DATA names no folder of public data")
	}
	return filepath.Join(root, path)
}
