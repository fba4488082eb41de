package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// PublicData returns a path among the data by others, whose licences keep it out of the repository.
func PublicData(t *testing.T, path string) string {
	root := os.Getenv("BOGGLEDB_TEST_DATA")
	if root == "" {
		t.Skip("BOGGLEDB_TEST_DATA names no folder of public data")
	}
	return filepath.Join(root, path)
}

// DescribeError returns an error's message, followed by the option or the format that it names.
func DescribeError(err error) string {
	if option, ok := errors.AsType[*text.OptionError](err); ok {
		return fmt.Sprintf("%v; %s %v", err, option.Option, option.Values)
	}
	if format, ok := errors.AsType[*text.FormatError](err); ok {
		return fmt.Sprintf("%v; format %s", err, format.Format)
	}
	return fmt.Sprint(err)
}
