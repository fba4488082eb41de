package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes a consistent, compact copy to a new file, while others go on writing. If the path is
// taken it fails with [fs.ErrExist].
func (s *Store) Backup(ctx context.Context, path string) (err error) {
	if !s.exists {
		return s.fault(ErrNoDatabase)
	}
	// Creating the file claims its name, which a check followed by a write would not.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and a backup overwrites nothing: choose another name", path, fs.ErrExist)
	} else if err != nil {
		return err
	}
	// The copy grows under another name, so that a crash leaves no half backup that looks whole.
	partial, err := filepath.Abs(fmt.Sprintf("%s.partial-%d", path, os.Getpid()))
	if err = errors.Join(err, claim.Close()); err == nil {
		_, err = s.readers.ExecContext(ctx, "VACUUM INTO ?", partial)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_, _ = os.Remove(partial), os.Remove(path)
		return fmt.Errorf("cannot write %s: %w", path, s.explain(err))
	}
	return nil
}
