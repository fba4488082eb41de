package db

// This file has the changes that replace a list whole: an import, and a revert.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
)

// ImportOptions are what [Store.Import] needs besides the list.
type ImportOptions struct {
	// Name is the list that the version becomes the head of; see [CheckName]. The default is the
	// name that an export gave the list. The versions with no name are one list.
	Name string
	// OnProgress, if set, is told how many of the words have been written. It runs inside the
	// transaction, so it must not write to the store.
	OnProgress func(done, total int64)

	Note, Author string
}

// Imported is the version that an import made, or found.
type Imported struct {
	Dictionary
	// Existed is true if the list's head already had the same words, definitions, frequencies,
	// spelling and filters, so that nothing was stored.
	Existed bool
}

// Import stores a list as the next numbered version, whole or not at all. That becomes the head of
// its list, with the former head as its parent.
func (s *Store) Import(
	ctx context.Context, list *importer.List, options ImportOptions,
) (imported Imported, err error) {
	v, err := listVersion(list, options.Name)
	if err != nil {
		return Imported{}, err
	}
	// The export of a built-in list has a name that no stored list may take.
	if v.Name == "" && CheckName(list.Name) == nil {
		v.Name = list.Name
	}
	if err := checkChange(v.Name, options.Note, options.Author); err != nil {
		return Imported{}, err
	}
	v.Note, v.Author, v.onProgress = options.Note, options.Author, options.OnProgress
	err = s.file.Write(ctx, func(tx *sqlite.Tx) error {
		head, exists, err := headOf(ctx, tx, v.Name)
		if err == nil && exists && head.Hash == v.Hash {
			err = s.completeHashes(ctx, tx, &head)
		}
		if err != nil || exists && sameContent(head, v.Dictionary) {
			imported = Imported{head, err == nil}
			return err
		}
		v.formerHead = head.Label
		v.link(links{replacedParent: head.Label})
		imported.Dictionary, err = v.insertAsHead(ctx, tx)
		return err
	})
	return imported, err
}

// checkChange checks what a caller says about a new version.
func checkChange(name, note, author string) error {
	return cmp.Or(CheckName(name), checkText("note", note), checkText("author", author))
}

func listVersion(list *importer.List, name string) (version, error) {
	if list == nil || list.Len() == 0 {
		return version{}, importer.ErrEmptyList
	}
	v := version{entries: list, Dictionary: Dictionary{
		Name:      name,
		Kind:      kindImport,
		Source:    withoutFolders(list.Source),
		WordCount: list.Len(),
		Hash:      list.Hash(),
		Account:   list.Account,
		Options:   newStoredOptions(list.Options).listOptions(),
	}}
	v.setDetailsHash(hashDetails(allEntries(list)))
	return v, nil
}

// sameContent reports whether two versions have the same words, details, spelling and filters. How
// a file was laid out is no difference.
func sameContent(a, b Dictionary) bool {
	return a.Hash == b.Hash && a.detailsHash == b.detailsHash && sameOptions(a.Options, b.Options)
}

// ImportContest stores the word list of a contest file, where contest is "baekjoon" or "algospot".
// The version is labelled by its content, takes no number and belongs to no list.
func (s *Store) ImportContest(
	ctx context.Context, contest string, list *importer.List,
) (d Dictionary, err error) {
	if contest != "baekjoon" && contest != "algospot" {
		return Dictionary{}, errors.New("the contest must be baekjoon or algospot")
	}
	v, err := listVersion(list, contest)
	if err != nil {
		return Dictionary{}, err
	}
	err = s.file.Write(ctx, func(tx *sqlite.Tx) (err error) {
		d, err = v.insertByContent(ctx, tx)
		return err
	})
	return d, err
}

// insertByContent stores a version that takes no number, unless it is there already.
func (v version) insertByContent(ctx context.Context, tx *sqlite.Tx) (Dictionary, error) {
	unnumbered, err := selectDictionaries(ctx, tx, "d.id < 0")
	if err != nil {
		return Dictionary{}, err
	}
	v.Dictionary = labelledByContent(unnumbered, v.Dictionary)
	if v.id != 0 {
		return v.Dictionary, nil
	}
	return v.insert(ctx, tx)
}

// storedID returns the ID that a dictionary has now, and stores it first if it is built in.
func storedID(ctx context.Context, tx *sqlite.Tx, d Dictionary) (int64, error) {
	var ids []int64
	const query = `SELECT id FROM dictionaries WHERE label = ? AND hash = ?`
	if err := tx.Select(ctx, &ids, query, d.Label, d.Hash); err != nil {
		return 0, err
	}
	if len(ids) > 0 {
		return ids[0], nil
	}
	if hash, _, _ := importer.BuiltinInfo(d.Name); hash != d.Hash || d.Numbered() {
		return 0, deletedError(d)
	}
	list, err := importer.Builtin(d.Name)
	if err != nil {
		return 0, err
	}
	v, err := listVersion(list, d.Name)
	if err == nil {
		d, err = v.insertByContent(ctx, tx)
	}
	return d.id, err
}

// Revert makes a new head of a version's list, with exactly that version's words, details and
// options. No word is stored twice. It fails with [ErrNoChange] if the head is that version, or a
// revert to it. The note may be empty.
func (s *Store) Revert(
	ctx context.Context, ref, note string, authors ...string,
) (reverted Dictionary, err error) {
	if ref == "" {
		return Dictionary{}, fmt.Errorf("%w: name the version to revert to", ErrNoDictionary)
	}
	author := strings.Join(authors, ", ")
	if err := checkChange("", note, author); err != nil {
		return Dictionary{}, err
	}
	err = s.file.Write(ctx, func(tx *sqlite.Tx) error {
		target, err := findDictionary(ctx, tx, ref)
		if err != nil {
			return err
		}
		head, _, err := headOf(ctx, tx, target.listName())
		switch {
		case err != nil:
			return err
		case head.Label == target.Label:
			return fmt.Errorf("%w: %s is the head of its list", ErrNoChange, target.Label)
		case head.Kind == kindRevert && head.Parent == target.Label:
			return fmt.Errorf("%w: the head, %s, is a %s", ErrNoChange, head.Label, head.Source)
		}
		if err := s.completeHashes(ctx, tx, &target); err != nil {
			return err
		}
		v := version{entries: entrySlice{}, Dictionary: Dictionary{
			Name: target.listName(), Kind: kindRevert, Note: note, Author: author,
			WordCount: target.WordCount, Hash: target.Hash, Options: target.Options,
			formerHead: head.Label,
		}}
		v.setDetailsHash(target.detailsHash)
		v.link(links{replacedParent: head.Label, sourceParent: target.Label})
		if v.baseID, err = storedID(ctx, tx, target); err == nil {
			reverted, err = v.insertAsHead(ctx, tx)
		}
		return err
	})
	return reverted, err
}

// listName is the list that a change to a version goes to. The name of a built-in list is not free
// to take.
func (d Dictionary) listName() string {
	if d.Numbered() {
		return d.Name
	}
	return ""
}
