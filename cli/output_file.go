package cli

// A command's output file destroys no database and no input, and is replaced only by a whole one.

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkOutput refuses to write over any SQLite database, the files that SQLite keeps beside one, or
// one of the command's inputs.
func (a *app) checkOutput(path string, inputs ...string) error {
	if slices.Contains(inputs, "-") && a.stdinIsFile(path) {
		return usagef("writing %s would destroy the input: choose another name", path)
	}
	for _, database := range []string{a.dbPath(), resolveLinks(a.dbPath())} {
		for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
			if sameFile(path, database+suffix) {
				return usagef("writing %s would destroy %s: choose another name", path, a.dbPath())
			}
		}
	}
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if database, ok := strings.CutSuffix(resolveLinks(path), suffix); ok && isSQLite(database) {
			return usagef("writing %s would destroy the database %s: choose another name", path, database)
		}
	}
	for _, other := range inputs {
		if other != "-" && sameFile(path, other) {
			return usagef("writing %s would destroy %s: choose another name", path, other)
		}
	}
	return nil
}

// isSQLite reports whether a path is a regular file with SQLite's header. It must not be called on
// a database that this process has open, as closing a file drops the process's locks on it.
func isSQLite(path string) bool {
	const header = "SQLite format 3\x00"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(header))))
	return string(start) == header
}

func (a *app) stdinIsFile(path string) bool {
	stdin, isFile := a.stdin.(*os.File)
	if !isFile {
		return false
	}
	info, err := stdin.Stat()
	target, _ := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && os.SameFile(info, target)
}

// sameFile reports whether two paths lead to one file, or would if that file were made.
func sameFile(a, b string) bool {
	bothLeadTo := func(a, b string) bool {
		infoA, _ := os.Stat(a) // A missing file gives nil, which is the same as no file.
		infoB, _ := os.Stat(b)
		return os.SameFile(infoA, infoB)
	}
	a, b = resolveLinks(a), resolveLinks(b)
	return bothLeadTo(a, b) ||
		filepath.Base(a) == filepath.Base(b) && bothLeadTo(filepath.Dir(a), filepath.Dir(b))
}

// resolveLinks follows a path's symbolic links, if it leads to a file.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// replaceFile writes a temporary file and renames it, so that a full disk or a crash leaves the
// earlier content. A symbolic link stays one, and the file keeps its permissions.
func replaceFile(path string, content []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // A device or a pipe cannot be replaced.
		return fileError(os.WriteFile(path, content, 0o666))
	}
	target := resolveLinks(path)
	temporary := filepath.Join(filepath.Dir(target), ".boggledb-"+rand.Text())
	defer os.Remove(temporary)
	err = writeDurably(temporary, content, old)
	if err == nil {
		err = os.Rename(temporary, target)
	}
	if cause := errors.Unwrap(err); cause != nil { // The user knows nothing of the temporary file.
		return fileError(&fs.PathError{Path: path, Err: cause})
	}
	return err
}

// writeDurably creates a file and waits for it to reach the disk. The file gets the permissions of
// like, unless that is nil.
func writeDurably(path string, content []byte, like fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if like != nil {
		// Some file systems, such as FAT, have no permissions to set.
		_ = file.Chmod(like.Mode().Perm())
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}
