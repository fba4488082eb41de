package db

// This file describes the versions of word lists, and finds the one that a reference names.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db/internal/ancestry"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
)

// A Dictionary describes one immutable version of a word list.
type Dictionary struct {
	// Label is "v1", "v2", … in order of creation, or "english-3fa9c1" for a built-in list or a
	// contest's, which take no number.
	Label     string
	Name      string    // of the list that it is a version of; may be empty
	CreatedAt time.Time // zero for a built-in list that no solve has needed yet
	Source    string    // the names of an import's files, without their folders; or "edit of v1"
	WordCount int
	Hash      string               // of the words alone; see [importer.List.Hash]
	Options   importer.ListOptions // how it was read, and its spelling
	Account   importer.Account     // what became of each entry read; zero for an edit
	// Parent is the label of the version that this one edits, restores or merges into. For an
	// import it is the former head of its list.
	Parent string
	Note   string

	Kind   string // the change that made it: import, edit, revert or merge
	Author string
	// Parents are all the versions that it directly descends from: the head that it replaced whole,
	// if any; then Parent; then the version that a merge brought in.
	Parents []string
	// Tags and Head are as they were when the description was read.
	Tags []string
	Head bool // whether it is the current version of its list
	// ContentHash covers the words, their definitions and frequencies, and the spelling. It names a
	// release of a list in any database.
	ContentHash string

	id          int64  // positive if numbered; 0 if not stored
	baseID      int64  // the version that its entries are stored against, if any
	detailsHash string // see hashDetails; format 1 stored none for an edit
	links       links
	formerHead  string // the label of its list's head until then, unless that has been deleted
	uid         string
}

// The values of Dictionary.Kind.
const (
	kindImport = "import"
	kindEdit   = "edit"
	kindRevert = "revert"
	kindMerge  = "merge"
)

// links holds the labels of a version's parents by their role, with "" where it has none.
type links [3]string

// The roles of a parent, as dictionary_parents stores them.
const (
	replacedParent = iota // the former head, where the version was not made from it
	sourceParent          // what it edits, restores or merges into
	mergedParent          // what it merges in
)

// link sets a version's parents, and the fields that follow from them.
func (d *Dictionary) link(parents links) {
	if slices.Contains(parents[sourceParent:], parents[replacedParent]) {
		parents[replacedParent] = ""
	}
	d.links = parents
	d.Parent = cmp.Or(parents[sourceParent], parents[replacedParent])
	d.Parents = slices.DeleteFunc(slices.Clone(parents[:]), func(p string) bool { return p == "" })
	switch d.Kind {
	case kindEdit:
		d.Source = "edit of " + d.Parent
	case kindRevert:
		d.Source = "revert to " + d.Parent
	case kindMerge:
		d.Source = "merge of " + parents[mergedParent] + " into " + d.Parent
	}
}

// Numbered reports whether a user made this version: it is no built-in list, and no contest's.
func (d Dictionary) Numbered() bool { return d.id > 0 }

// Dictionaries returns the stored versions, oldest first. A built-in list is stored by the first
// solve that is recorded with it, so that the solve replays whatever later releases build in.
func (s *Store) Dictionaries(ctx context.Context) ([]Dictionary, error) {
	all, err := allDictionaries(ctx, s.file)
	for i := 0; i < len(all) && err == nil; i++ {
		err = s.completeHashes(ctx, s.file, &all[i])
	}
	return all, err
}

// Dictionary resolves a reference: a label, a bare number, a list's name for its head, a tag, or at
// least 12 digits of a ContentHash. The empty reference is the default; see [Defaults].
func (s *Store) Dictionary(ctx context.Context, ref string) (Dictionary, error) {
	d, err := findDictionary(ctx, s.file, ref)
	if err == nil {
		err = s.completeHashes(ctx, s.file, &d)
	}
	return d, err
}

// completeHashes works out what format 1 did not store with an edit. That reads the version, so the
// store remembers it.
func (s *Store) completeHashes(ctx context.Context, q sqlite.Reader, d *Dictionary) error {
	if d.detailsHash != "" {
		return nil
	}
	hash, known := s.detailsHashes.Load(d.id)
	if !known {
		words, err := storedWords(ctx, q, *d)
		if err != nil {
			return err
		}
		details, err := storedDetails(ctx, q, *d)
		if err != nil {
			return err
		}
		hash = hashDetailsOf(words, details)
		s.detailsHashes.Store(d.id, hash)
	}
	d.setDetailsHash(hash.(string))
	return nil
}

// setDetailsHash also sets ContentHash, and so comes after Hash and Options. Users publish that
// hash, so what goes into it must never change.
func (d *Dictionary) setDetailsHash(hash string) {
	d.detailsHash = hash
	if hash == "" {
		return
	}
	spelling, _ := json.Marshal(newStoredOptions(importer.ListOptions{Spelling: d.Options.Spelling}))
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s\n", d.Hash, hash, spelling))
	d.ContentHash = hex.EncodeToString(sum[:])
}

// findDictionary resolves a reference. Only one that is a hash, or names nothing, costs more as
// the versions grow in number.
func findDictionary(ctx context.Context, q sqlite.Reader, ref string) (Dictionary, error) {
	if ref == "" {
		return defaultDictionary(ctx, q)
	}
	d, found, err := oneDictionary(ctx, q, `d.id = coalesce(
		(SELECT id FROM dictionaries WHERE label IN (lower(?1), 'v' || ?1)),
		(SELECT dictionary_id FROM list_heads WHERE list = ?1),
		(SELECT dictionary_id FROM dictionary_tags WHERE tag = ?1))`, ref)
	if err != nil || found {
		return d, err
	}
	if ref == Unnamed {
		if d, found, err := headOf(ctx, q, ""); err != nil || found {
			return d, err
		}
	}
	unnumbered, err := selectDictionaries(ctx, q, "d.id < 0")
	if err != nil {
		return Dictionary{}, err
	}
	for _, name := range importer.BuiltinNames() {
		unnumbered = append(unnumbered, builtin(unnumbered, name))
	}
	for _, d := range slices.Backward(unnumbered) {
		if d.matches(ref) {
			return d, nil
		}
	}
	return findByContentHash(ctx, q, ref)
}

func findByContentHash(ctx context.Context, q sqlite.Reader, ref string) (Dictionary, error) {
	all, err := allDictionaries(ctx, q)
	if err != nil {
		return Dictionary{}, err
	}
	for _, d := range all {
		if d.hasHash(ref) {
			return d, nil
		}
	}
	return Dictionary{}, unknownDictionary(all, ref)
}

// matches reports whether a reference names the version, or the list that it is a version of.
func (d Dictionary) matches(ref string) bool {
	return strings.EqualFold(ref, d.Label) || "v"+ref == d.Label || slices.Contains(d.Tags, ref) ||
		ref == cmp.Or(d.Name, Unnamed) || d.hasHash(ref)
}

func (d Dictionary) hasHash(ref string) bool {
	const fewestDigits = 12
	return len(ref) >= fewestDigits && strings.HasPrefix(d.ContentHash, ref)
}

// builtin describes this release's list of that name, whether it is stored or not.
func builtin(stored []Dictionary, name string) Dictionary {
	hash, words, _ := importer.BuiltinInfo(name)
	d := Dictionary{Name: name, Source: "built in", Hash: hash, WordCount: words, Kind: kindImport}
	d.setDetailsHash(noDetails)
	return labelledByContent(stored, d)
}

// labelledByContent returns the stored version that takes no number and has d's name and words, or
// else d with a label that no other has.
func labelledByContent(stored []Dictionary, d Dictionary) Dictionary {
	for _, other := range stored {
		if !other.Numbered() && other.Name == d.Name && other.Hash == d.Hash {
			return other
		}
	}
	for digits := 6; ; digits++ {
		d.Label = d.Name + "-" + d.Hash[:digits]
		if !slices.ContainsFunc(stored, func(other Dictionary) bool { return other.Label == d.Label }) {
			return d
		}
	}
}

func unknownDictionary(all []Dictionary, ref string) error {
	const shown = 20
	unknown := &UnknownDictionaryError{Ref: ref, Omitted: max(0, len(all)-shown)}
	for _, d := range all[unknown.Omitted:] {
		if d.Numbered() && d.Name != "" {
			d.Label += " (" + d.Name + ")"
		}
		unknown.Choices = append(unknown.Choices, d.Label)
	}
	unknown.Choices = append(unknown.Choices, importer.BuiltinNames()...)
	return unknown
}

func allDictionaries(ctx context.Context, q sqlite.Reader) ([]Dictionary, error) {
	return selectDictionaries(ctx, q, "true")
}

func oneDictionary(
	ctx context.Context, q sqlite.Reader, condition string, args ...any,
) (_ Dictionary, found bool, _ error) {
	selected, err := selectDictionaries(ctx, q, condition, args...)
	if len(selected) == 0 {
		return Dictionary{}, false, err
	}
	return selected[0], true, nil
}

// selectDictionaries returns the versions, called d, that meet a condition, oldest first.
func selectDictionaries(
	ctx context.Context, q sqlite.Reader, condition string, args ...any,
) ([]Dictionary, error) {
	var rows []struct {
		ID, Base, Created                                                 int64
		Count                                                             int
		Head                                                              bool
		Label, Name, Source, Hash, Details, Options, Account, Note, Links string
		Kind, Author, Former, UID, Tags                                   string
	}
	if err := q.Select(ctx, &rows, `
		SELECT d.id, coalesce(d.parent_id, 0) AS base, d.created_at AS created, d.word_count AS count,
			d.label, coalesce(d.name, '') AS name, d.source, d.hash, d.details_hash AS details,
			d.options, d.account, coalesce(d.note, '') AS note,
			coalesce(c.kind, '') AS kind, coalesce(c.author, '') AS author, coalesce(c.uid, '') AS uid,
			coalesce((SELECT label FROM dictionaries WHERE id = c.former_head_id), '') AS former,
			d.id IN (SELECT dictionary_id FROM list_heads) AS head,
			(SELECT json_group_array(tag) FROM dictionary_tags WHERE dictionary_id = d.id) AS tags,
			(SELECT json_group_object(p.role || '', (SELECT label FROM dictionaries WHERE id = p.parent_id))
				FROM dictionary_parents p WHERE p.dictionary_id = d.id) AS links
		FROM dictionaries d LEFT JOIN dictionary_changes c ON c.dictionary_id = d.id
		WHERE `+condition+` ORDER BY d.id > 0, abs(d.id)`, args...); err != nil {
		return nil, err
	}
	selected := make([]Dictionary, len(rows))
	for i, row := range rows {
		d := Dictionary{
			Label: row.Label, Name: row.Name, CreatedAt: time.Unix(row.Created, 0).UTC(),
			Source: withoutFolders(row.Source), WordCount: row.Count, Hash: row.Hash, Note: row.Note,
			Kind: row.Kind, Author: row.Author, Head: row.Head,
			id: row.ID, baseID: row.Base, formerHead: row.Former, uid: row.UID,
		}
		var options storedOptions
		var parents map[int]string
		if cmp.Or(
			json.Unmarshal([]byte(row.Options), &options),
			json.Unmarshal([]byte(row.Account), &d.Account),
			json.Unmarshal([]byte(row.Tags), &d.Tags),
			json.Unmarshal([]byte(row.Links), &parents),
		) != nil {
			return nil, fmt.Errorf("dictionary %s: %w", row.Label, ErrDamaged)
		}
		slices.Sort(d.Tags)
		d.Options = options.listOptions()
		d.link(links{parents[replacedParent], parents[sourceParent], parents[mergedParent]})
		d.setDetailsHash(row.Details)
		selected[i] = d
	}
	return selected, nil
}

// withoutFolders leaves only the files' names in an import's source. A folder tells of the machine
// and its user, and a description is shown to anyone who can reach a server. Earlier releases
// stored whole paths, so this is done on reading too.
func withoutFolders(source string) string {
	names := strings.Split(source, ", ")
	for i, name := range names {
		names[i] = name[strings.LastIndexAny(name, `/\`)+1:]
	}
	return strings.Join(names, ", ")
}

// A catalog is all the versions of a database, for the work that follows their ancestry.
type catalog struct {
	ancestry.Graph
	all     []Dictionary // oldest first
	byLabel map[string]Dictionary
}

func loadCatalog(ctx context.Context, q sqlite.Reader) (catalog, error) {
	all, err := allDictionaries(ctx, q)
	c := catalog{ancestry.Graph{}, all, make(map[string]Dictionary, len(all))}
	for _, d := range all {
		c.Graph[d.Label], c.byLabel[d.Label] = d.Parents, d
	}
	return c, err
}
