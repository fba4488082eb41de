package db

// This file brings another database's versions, heads and tags into this one.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"iter"

	"github.com/boggledb/boggledb/db/internal/ancestry"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/importer"
)

// A versionMerger is the part of a merge that deals with versions.
type versionMerger struct {
	*merger
	theirs  catalog
	checker wordChecker // of the source's versions

	ours       ancestry.Graph
	newestID   int64                       // of the versions in ours
	candidates map[contentKey][]Dictionary // the numbered versions here, oldest first
	taken      map[string]bool             // those that are a match, as no version is the match of two
	matches    map[string]Dictionary       // by label in the source
}

// A contentKey is what two versions must share to be a match, apart from their options.
type contentKey struct{ name, hash, detailsHash string }

func (d Dictionary) contentKey() contentKey { return contentKey{d.Name, d.Hash, d.detailsHash} }

// mergeVersions finds or adds each version of the source, in a transaction of its own, and then
// moves the heads.
func (m *merger) mergeVersions(ctx context.Context) (err error) {
	v := &versionMerger{
		merger: m, checker: wordChecker{store: m.source}, ours: ancestry.Graph{},
		candidates: map[contentKey][]Dictionary{},
		taken:      map[string]bool{}, matches: map[string]Dictionary{},
	}
	if v.theirs, err = loadCatalog(ctx, m.source.file); err != nil {
		return err
	}
	if err := v.readNewVersions(ctx, m.target.file); err != nil {
		return err
	}
	// Copies of one version are paired first, so that another with the same content cannot take
	// the place of either.
	for i := range v.theirs.all {
		d := &v.theirs.all[i]
		if err := m.source.completeHashes(ctx, m.source.file, d); err != nil {
			return err
		}
		v.match(*d, func(candidate Dictionary) bool { return candidate.uid == d.uid })
	}
	for _, d := range v.theirs.all {
		added, err := v.findOrCopy(ctx, d)
		if err != nil {
			return err
		}
		m.versions[d.id] = v.matches[d.Label]
		m.Versions = append(m.Versions, MergedVersion{From: d.Label, To: m.versions[d.id], Added: added})
	}
	return m.target.file.Write(ctx, func(tx *sqlite.Tx) error { return v.mergeNames(ctx, tx) })
}

// readNewVersions learns of the versions that have been made here since it was last called.
func (v *versionMerger) readNewVersions(ctx context.Context, q sqlite.Reader) error {
	versions, err := selectDictionaries(ctx, q, "d.id > ?", v.newestID)
	for _, d := range versions {
		if err := v.target.completeHashes(ctx, q, &d); err != nil {
			return err
		}
		v.ours[d.Label], v.newestID = d.Parents, d.id
		v.candidates[d.contentKey()] = append(v.candidates[d.contentKey()], d)
	}
	return err
}

// match reports whether a version of the source has a match, after giving it the oldest free
// version with its content that suits.
func (v *versionMerger) match(d Dictionary, suits func(Dictionary) bool) bool {
	if _, matched := v.matches[d.Label]; matched || !d.Numbered() {
		return matched
	}
	for _, candidate := range v.candidates[d.contentKey()] {
		if !v.taken[candidate.Label] && suits(candidate) && sameOptions(d.Options, candidate.Options) {
			v.matches[d.Label], v.taken[candidate.Label] = candidate, true
			return true
		}
	}
	return false
}

// matchByContent passes over the ancestors of the version's own parents: where the source went back
// to earlier words, that is a change, and it has to come after them here too.
func (v *versionMerger) matchByContent(d Dictionary) bool {
	var ancestors map[string]bool
	return v.match(d, func(candidate Dictionary) bool {
		if ancestors == nil {
			ancestors = v.ours.Reach(v.labelsHere(d.Parents)...)
		}
		return !ancestors[candidate.Label]
	})
}

func (v *versionMerger) labelsHere(theirs []string) []string {
	labels := make([]string, len(theirs))
	for i, label := range theirs {
		labels[i] = v.matches[label].Label
	}
	return labels
}

func (v *versionMerger) findOrCopy(ctx context.Context, d Dictionary) (added bool, err error) {
	if v.matchByContent(d) {
		return false, nil
	}
	err = v.target.file.Write(ctx, func(tx *sqlite.Tx) error {
		var here Dictionary // has a label only if it is to take no number
		if d.Numbered() {
			if err := v.readNewVersions(ctx, tx); err != nil || v.matchByContent(d) {
				return err
			}
		} else {
			unnumbered, err := selectDictionaries(ctx, tx, "d.id < 0")
			if err != nil {
				return err
			}
			here = labelledByContent(unnumbered, Dictionary{Name: d.Name, Hash: d.Hash})
		}
		if added = here.id == 0; added {
			here, err = v.copyVersion(ctx, tx, d, here.Label)
		}
		v.matches[d.Label], v.taken[here.Label] = here, true
		return err
	})
	return added, err
}

// copyVersion stores a version of the source under a label, or under the next number if that is "".
// A base comes before the versions over it, and its match has the same entries, so a layer is
// copied as it is.
func (v *versionMerger) copyVersion(
	ctx context.Context, tx *sqlite.Tx, d Dictionary, label string,
) (Dictionary, error) {
	entries := &streamedEntries{lines: sha256.New()}
	err := v.source.file.Get(ctx, &entries.count,
		`SELECT count(*) FROM entries WHERE dictionary_id = ?`, d.id)
	if err != nil {
		return Dictionary{}, err
	}
	next, stop := iter.Pull2(ownEntries(ctx, v.source.file, d.id))
	defer stop()
	entries.next = next

	c := version{Dictionary: d, entries: entries}
	c.Label, c.Head, c.Tags = label, false, nil
	c.baseID, c.formerHead = v.versions[d.baseID].id, v.matches[d.formerHead].Label
	c.link(links(v.labelsHere(d.links[:])))
	err = v.source.file.Select(ctx, &c.removals,
		`SELECT word FROM removals WHERE dictionary_id = ?`, d.id)
	if err != nil {
		return Dictionary{}, err
	}
	copied, err := c.insert(ctx, tx)
	if err := cmp.Or(entries.err, err); err != nil {
		return Dictionary{}, err
	}
	return copied, v.checkCopied(ctx, d, entries)
}

// checkCopied keeps a damaged version out, as it could never be corrected. An import is checked by
// the entries that were copied, which takes no memory however long the list is.
func (v *versionMerger) checkCopied(ctx context.Context, d Dictionary, entries *streamedEntries) error {
	wordsHash := hex.EncodeToString(entries.lines.Sum(nil))
	if d.baseID != 0 {
		if err := v.checker.load(ctx, d); err != nil {
			return err
		}
		wordsHash, _ = v.checker.hash()
	}
	if wordsHash != d.Hash {
		return v.source.mismatchError(ctx, d)
	}
	return nil
}

// mergeNames moves the heads that can go forward, and adds the tags whose names are free.
func (v *versionMerger) mergeNames(ctx context.Context, tx *sqlite.Tx) error {
	if err := v.readNewVersions(ctx, tx); err != nil {
		return err
	}
	for i, d := range v.theirs.all {
		merged := &v.Versions[i]
		if d.Head {
			if err := v.mergeHead(ctx, tx, d, merged); err != nil {
				return err
			}
		}
		for _, tag := range d.Tags {
			_, err := tx.Exec(ctx, `INSERT OR IGNORE INTO dictionary_tags SELECT ?1, ?2
				WHERE NOT EXISTS (SELECT 1 FROM list_heads WHERE list = ?1)`, tag, merged.To.id)
			if err != nil {
				return err
			}
			if tagged, _, err := taggedAs(ctx, tx, tag); err != nil {
				return err
			} else if tagged.id != merged.To.id {
				merged.TagsLeft = append(merged.TagsLeft, tag)
			}
		}
	}
	return nil
}

func (v *versionMerger) mergeHead(
	ctx context.Context, tx *sqlite.Tx, theirs Dictionary, merged *MergedVersion,
) error {
	match := merged.To
	head, hasHead, headErr := headOf(ctx, tx, match.Name)
	_, isTag, tagErr := taggedAs(ctx, tx, match.Name)
	var wasDeleted bool
	deletedErr := tx.Get(ctx, &wasDeleted, `SELECT EXISTS (SELECT 1 FROM deleted_dictionaries
		WHERE list = ? AND hash = ? AND details_hash IN ('', ?))`,
		match.Name, match.Hash, match.detailsHash)
	if err := cmp.Or(headErr, tagErr, deletedErr); err != nil {
		return err
	}
	// A match by content has its own parents here, so the source's ancestry counts too.
	isBehind, isAhead := v.ours.Reach(head.Label)[match.Label], v.ours.Reach(match.Label)[head.Label]
	for label := range v.theirs.Reach(theirs.Label) {
		isAhead = isAhead || v.matches[label].Label == head.Label
	}
	switch {
	case match.Label == head.Label || isBehind && !isAhead:
	case wasDeleted:
		merged.NotHead = "it was deleted here"
	case !hasHead && isBuiltinName(match.Name):
		merged.NotHead = "it would replace the built-in " + match.Name
	case isTag:
		merged.NotHead = "its list's name is a tag here"
	case !hasHead || isAhead && !isBehind:
		merged.To.Head = true
		return setHead(ctx, tx, match)
	case !sameContent(head, match):
		merged.NotHead, merged.Fork = "it does not descend from the head here, "+head.Label, true
	}
	return nil
}

// streamedEntries is an entryList that is read from a file as it is asked for, and so only once and
// in order. After a failure, which it keeps, it gives empty entries.
type streamedEntries struct {
	count int
	next  func() (importer.Entry, error, bool)
	lines hash.Hash // of the words so far, a line each
	err   error
}

func (s *streamedEntries) Len() int { return s.count }

func (s *streamedEntries) Entry(int) importer.Entry {
	entry, err, more := s.next()
	if !more {
		err = fmt.Errorf("%w: it was deleted during the merge", ErrNoDictionary)
	}
	s.err = cmp.Or(s.err, err)
	s.lines.Write([]byte(entry.Word + "\n"))
	return entry
}
