package db

// This file has the names that point to versions, which are heads, tags and the defaults, and the
// deletion that has to respect them.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// Unnamed is the reference for the list of the versions that have no name.
const Unnamed = "unnamed"

const defaultBuiltin = "english"

var (
	looksLikeNumber = regexp.MustCompile(`^(?i)v?\d+$`)
	// The name english-family is not among these: a user's own list may have it, and then wins over
	// the built-in one.
	looksBuiltIn = regexp.MustCompile(
		`^(?i)(english|english-common|baekjoon|algospot)(-[0-9a-f]{6,})?$`)
)

// CheckName reports whether a list may have a name: it must not look like a version number, a
// built-in list or a contest's. The empty name is allowed, and means none.
func CheckName(name string) error {
	const longest = 200
	switch {
	case looksLikeNumber.MatchString(name):
		return fmt.Errorf("the name %q looks like a version number: choose another", name)
	case looksBuiltIn.MatchString(name):
		return fmt.Errorf("the name %q looks like a built-in list: choose another", name)
	case !utf8.ValidString(name) || utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("a name must be UTF-8 text of at most %d characters", longest)
	}
	return nil
}

// isBuiltinName reports whether a list of that name would take the place of a built-in one.
func isBuiltinName(name string) bool {
	return name == offensiveName || slices.Contains(importer.BuiltinNames(), name)
}

// headOf returns the current version of the list with a name, which may be empty.
func headOf(ctx context.Context, q sqlite.Reader, name string) (_ Dictionary, found bool, _ error) {
	return oneDictionary(ctx, q, `d.id = (SELECT dictionary_id FROM list_heads WHERE list = ?)`, name)
}

func setHead(ctx context.Context, tx *sqlite.Tx, d Dictionary) error {
	_, err := tx.Exec(ctx, `INSERT OR REPLACE INTO list_heads VALUES (?, ?)`, d.Name, d.id)
	return err
}

func taggedAs(ctx context.Context, q sqlite.Reader, tag string) (_ Dictionary, found bool, _ error) {
	return oneDictionary(ctx, q,
		`d.id = (SELECT dictionary_id FROM dictionary_tags WHERE tag = ?)`, tag)
}

// Tag pins a version under a name, and returns the version. A tag that is on another version is
// moved if force is set, and otherwise refused with [ErrInUse].
func (s *Store) Tag(ctx context.Context, ref, tag string, force bool) (d Dictionary, err error) {
	if err := CheckName(tag); err != nil {
		return Dictionary{}, err
	}
	if tag == "" || tag == Unnamed || isBuiltinName(tag) || strings.ContainsFunc(tag, unicode.IsControl) {
		return Dictionary{}, fmt.Errorf("a tag cannot be called %q: choose another name", tag)
	}
	err = s.file.Write(ctx, func(tx *sqlite.Tx) error {
		if d, err = findDictionary(ctx, tx, ref); err != nil {
			return err
		}
		if _, isList, err := headOf(ctx, tx, tag); err != nil || isList {
			return cmp.Or(err, fmt.Errorf("%q is the name of a list: choose another tag", tag))
		}
		old, exists, err := taggedAs(ctx, tx, tag)
		if err != nil || exists && old.Label != d.Label && !force {
			return cmp.Or(err, fmt.Errorf("the tag %s is %w by %s", tag, ErrInUse, old.Label))
		}
		id, err := storedID(ctx, tx, d)
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT OR REPLACE INTO dictionary_tags VALUES (?, ?)`, tag, id)
		}
		return err
	})
	if err != nil {
		return Dictionary{}, err
	}
	return s.Dictionary(ctx, d.Label)
}

// Untag removes a tag, and leaves its version. The tag must not be the stored default.
func (s *Store) Untag(ctx context.Context, tag string) error {
	return s.file.Write(ctx, func(tx *sqlite.Tx) error {
		d, exists, err := taggedAs(ctx, tx, tag)
		if err != nil || !exists {
			return cmp.Or(err, fmt.Errorf("%w: no version has the tag %q", ErrNoDictionary, tag))
		}
		if _, err := tx.Exec(ctx, `DELETE FROM dictionary_tags WHERE tag = ?`, tag); err != nil {
			return err
		}
		return checkDefaultRemains(ctx, tx, d)
	})
}

// Defaults are what a database uses where no dictionary or no rules are given. An empty field is
// one that is not stored. Nothing but [Store.SetDefaults] changes them.
type Defaults struct {
	// Dictionary is a reference: a list's name follows its head, and a label stays on its version.
	//
	// If none is stored, the default is the head of the only list, or the built-in "english" where
	// there is no list. With several lists there is none, and asking for it fails with
	// [ErrNoDefault]. A list named "offensive" does not count.
	Dictionary string
	// Rules is text for [solver.ParseRules]; see [Store.DefaultRules].
	Rules string
}

// Defaults returns the stored defaults.
func (s *Store) Defaults(ctx context.Context) (Defaults, error) {
	var defaults Defaults
	err := s.file.Get(ctx, &defaults, `SELECT
		coalesce((SELECT iif(value = '', ?, value) FROM defaults WHERE setting = 'dictionary'), '')
			AS dictionary,
		coalesce((SELECT value FROM defaults WHERE setting = 'rules'), '') AS rules`, Unnamed)
	return defaults, err
}

// DefaultRules returns the stored default rules or, if there are none, the fallback.
func (s *Store) DefaultRules(ctx context.Context, fallback solver.Rules) (solver.Rules, error) {
	defaults, err := s.Defaults(ctx)
	if err != nil || defaults.Rules == "" {
		return fallback, err
	}
	return solver.ParseRules(defaults.Rules)
}

// SetDefaults replaces both defaults. The dictionary must exist.
func (s *Store) SetDefaults(ctx context.Context, defaults Defaults) error {
	settings := map[string]string{}
	if defaults.Rules != "" {
		rules, err := solver.ParseRules(defaults.Rules)
		if err != nil {
			return err
		}
		settings["rules"] = rules.String()
	}
	return s.file.Write(ctx, func(tx *sqlite.Tx) (err error) {
		if defaults.Dictionary != "" {
			settings["dictionary"], err = lastingRef(ctx, tx, defaults.Dictionary)
			if err != nil {
				return err
			}
		}
		_, err = tx.Exec(ctx, `DELETE FROM defaults`)
		for setting, value := range settings {
			if err == nil {
				_, err = tx.Exec(ctx, `INSERT INTO defaults VALUES (?, ?)`, setting, value)
			}
		}
		return err
	})
}

// lastingRef returns a reference as the table defaults holds it.
func lastingRef(ctx context.Context, tx *sqlite.Tx, ref string) (string, error) {
	d, err := findDictionary(ctx, tx, ref)
	switch {
	case err != nil:
		return "", err
	case ref == d.Name || slices.Contains(d.Tags, ref):
		return ref, nil
	case ref == Unnamed:
		return "", nil
	}
	_, err = storedID(ctx, tx, d) // A later release may not have this built-in list.
	return d.Label, err
}

func defaultDictionary(ctx context.Context, q sqlite.Reader) (Dictionary, error) {
	var refs []string
	err := q.Select(ctx, &refs, `
		SELECT value FROM defaults WHERE setting = 'dictionary'
		UNION ALL
		SELECT list FROM list_heads
		WHERE list != ? AND NOT EXISTS (SELECT 1 FROM defaults WHERE setting = 'dictionary')
		ORDER BY 1`, offensiveName)
	switch {
	case err != nil:
		return Dictionary{}, err
	case len(refs) == 0:
		return findDictionary(ctx, q, defaultBuiltin)
	case len(refs) > 1:
		refs[0] = cmp.Or(refs[0], Unnamed)
		return Dictionary{}, fmt.Errorf("%w, and there are %d lists (%s)",
			ErrNoDefault, len(refs), strings.Join(refs, ", "))
	case refs[0] != "":
		return findDictionary(ctx, q, refs[0])
	}
	d, found, err := headOf(ctx, q, "")
	if err == nil && !found {
		err = fmt.Errorf("%w: the default list has no version", ErrNoDictionary)
	}
	return d, err
}

// checkDefaultRemains fails if what the transaction did to a version has left the stored default
// naming nothing.
func checkDefaultRemains(ctx context.Context, tx *sqlite.Tx, d Dictionary) error {
	_, err := defaultDictionary(ctx, tx)
	switch {
	case errors.Is(err, ErrNoDefault):
		return nil
	case errors.Is(err, ErrNoDictionary):
		return &InUseError{Dictionary: d.Label, Default: true}
	}
	return err
}

// DeleteDictionary deletes a version, or fails with [ErrInUse] while history, another version, a
// tag or the stored default needs it. If it was a head, the list goes back to the head before it.
// Its number is never used again.
func (s *Store) DeleteDictionary(ctx context.Context, ref string) (deleted Dictionary, err error) {
	if ref == "" {
		return Dictionary{}, fmt.Errorf("%w: name the version to delete", ErrNoDictionary)
	}
	err = s.file.Write(ctx, func(tx *sqlite.Tx) error {
		if deleted, err = findDictionary(ctx, tx, ref); err != nil {
			return err
		}
		if err := checkDeletable(ctx, tx, deleted); err != nil {
			return err
		}
		if err := unlink(ctx, tx, deleted); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM dictionaries WHERE id = ?`, deleted.id); err != nil {
			return err
		}
		if err := checkDefaultRemains(ctx, tx, deleted); err != nil {
			return err
		}
		return dropCachedTrie(ctx, tx, trieKey(deleted))
	})
	return deleted, err
}

func checkDeletable(ctx context.Context, tx *sqlite.Tx, d Dictionary) error {
	if d.id == 0 {
		return fmt.Errorf("%s is built in and not stored, so there is nothing to delete", d.Label)
	}
	if len(d.Tags) > 0 {
		return &InUseError{Dictionary: d.Label, Tag: d.Tags[0]}
	}
	child, found, err := oneDictionary(ctx, tx, `d.parent_id = ?1 OR d.id IN (
		SELECT dictionary_id FROM dictionary_parents WHERE parent_id = ?1 AND role != ?2)`,
		d.id, replacedParent)
	if err != nil || found {
		return cmp.Or[error](err, &InUseError{Dictionary: d.Label, Edit: child.Label})
	}
	var solves int
	err = tx.Get(ctx, &solves, `SELECT count(*) FROM solves WHERE dictionary_id = ?`, d.id)
	if err == nil && solves > 0 {
		return &InUseError{Dictionary: d.Label, Solves: solves}
	}
	return err
}

// unlink takes a version out of the ancestry. Whatever replaced it whole now replaces its first
// parent. If it is a head, the list goes to the former head, or else to a parent or any other
// version that the list has left. That may have come from another file, so it is not allowed to
// replace a built-in list.
func unlink(ctx context.Context, tx *sqlite.Tx, d Dictionary) error {
	_, err := tx.Exec(ctx, `
		DELETE FROM dictionary_parents WHERE parent_id = ?1 AND ?2 = '';
		UPDATE dictionary_parents SET parent_id = (SELECT id FROM dictionaries WHERE label = ?2)
		WHERE parent_id = ?1;
		DELETE FROM list_heads WHERE dictionary_id = ?1`, d.id, cmp.Or(d.links[:]...))
	if err != nil || !d.Head {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO list_heads SELECT ?1, id FROM dictionaries
		WHERE id > 0 AND id != ?2 AND coalesce(name, '') = ?1 AND (label IN (?3, ?4) OR NOT ?5)
		ORDER BY label = ?3 DESC, label = ?4 DESC, id DESC LIMIT 1`,
		d.Name, d.id, d.formerHead, cmp.Or(d.links[:]...), isBuiltinName(d.Name))
	return err
}
