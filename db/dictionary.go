package db

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/boggledb/boggledb/importer"
)

// A Dictionary describes one immutable version of a word list.
type Dictionary struct {
	// Label is "v1", "v2", … in order of creation, or "english-3fa9c1" for a built-in list or a
	// contest's, which take no number.
	Label     string
	Name      string    // shared by the versions of one list; may be empty
	CreatedAt time.Time // zero for a built-in list that no solve has needed yet
	Source    string
	WordCount int
	Hash      string               // see [importer.Hash]
	Options   importer.ListOptions // how it was read, and its spelling
	Account   importer.Account     // what became of each entry read; zero for an edit
	Parent    string               // the label of the version that this is an edit of
	Note      string

	id          int64 // positive if numbered; 0 if not stored
	detailsHash string
}

// Numbered reports whether a user imported or edited this version.
func (d Dictionary) Numbered() bool { return d.id > 0 }

const defaultBuiltin = "english"

// Dictionaries returns the stored versions, oldest first. A built-in list is stored by the first
// solve that is recorded with it, so that the solve replays whatever later releases build in.
func (s *Store) Dictionaries(ctx context.Context) (_ []Dictionary, err error) {
	defer s.explainAtReturn(&err)
	return allDictionaries(ctx, s.readers)
}

// Dictionary resolves a reference: a label, a bare number, or a name for its newest version. The
// empty reference is the newest numbered version or, if there is none, the built-in "english".
func (s *Store) Dictionary(ctx context.Context, ref string) (_ Dictionary, err error) {
	defer s.explainAtReturn(&err)
	all, err := allDictionaries(ctx, s.readers)
	if err != nil {
		return Dictionary{}, err
	}
	return resolve(all, ref)
}

func resolve(all []Dictionary, ref string) (Dictionary, error) {
	for _, d := range slices.Backward(all) {
		if d.Numbered() && (ref == "" || d.matches(ref)) {
			return d, nil
		}
	}
	for _, name := range importer.BuiltinNames() {
		if d := builtin(all, name); d.matches(cmp.Or(ref, defaultBuiltin)) {
			return d, nil
		}
	}
	for _, d := range slices.Backward(all) {
		if d.matches(ref) {
			return d, nil
		}
	}
	return Dictionary{}, unknownDictionary(all, ref)
}

func (d Dictionary) matches(ref string) bool {
	return strings.EqualFold(ref, d.Label) || "v"+ref == d.Label || ref == d.Name
}

// builtin describes this release's list of that name, whether it is stored or not.
func builtin(all []Dictionary, name string) Dictionary {
	hash, words, _ := importer.BuiltinInfo(name)
	return labelledByContent(all, Dictionary{Name: name, Source: "built in", Hash: hash, WordCount: words})
}

// labelledByContent returns the stored version with d's name and words, or else d with a label that
// no other has.
func labelledByContent(all []Dictionary, d Dictionary) Dictionary {
	if i := slices.IndexFunc(all, func(other Dictionary) bool { return other.Name == d.Name && other.Hash == d.Hash }); i >= 0 {
		return all[i]
	}
	for digits := 6; ; digits++ {
		d.Label = d.Name + "-" + d.Hash[:digits]
		if !slices.ContainsFunc(all, func(other Dictionary) bool { return other.Label == d.Label }) {
			return d
		}
	}
}

func unknownDictionary(all []Dictionary, ref string) error {
	const shown = 20
	var choices []string
	if len(all) > shown {
		choices, all = append(choices, "… (see boggledb dict list)"), all[len(all)-shown:]
	}
	for _, d := range all {
		if d.Numbered() && d.Name != "" {
			d.Label += " (" + d.Name + ")"
		}
		choices = append(choices, d.Label)
	}
	return fmt.Errorf("%w %q: choose from %s", ErrNoDictionary, ref, strings.Join(append(choices, importer.BuiltinNames()...), ", "))
}

func allDictionaries(ctx context.Context, q sqlx.QueryerContext) ([]Dictionary, error) {
	var rows []struct {
		ID, Created                                                        int64
		Count                                                              int
		Label, Name, Source, Hash, Details, Options, Account, Parent, Note string
	}
	if err := sqlx.SelectContext(ctx, q, &rows, `
		SELECT d.id, d.created_at AS created, d.word_count AS count, d.label, coalesce(d.name, '') AS name,
			d.source, d.hash, d.details_hash AS details, d.options, d.account,
			coalesce(parent.label, '') AS parent, coalesce(d.note, '') AS note
		FROM dictionaries d LEFT JOIN dictionaries parent ON parent.id = d.parent_id
		ORDER BY d.id > 0, abs(d.id)`); err != nil {
		return nil, err
	}
	all := make([]Dictionary, len(rows))
	for i, row := range rows {
		all[i] = Dictionary{
			Label: row.Label, Name: row.Name, CreatedAt: time.Unix(row.Created, 0).UTC(), Source: row.Source,
			WordCount: row.Count, Hash: row.Hash, Parent: row.Parent, Note: row.Note, id: row.ID, detailsHash: row.Details,
		}
		var options storedOptions
		if cmp.Or(json.Unmarshal([]byte(row.Options), &options), json.Unmarshal([]byte(row.Account), &all[i].Account)) != nil {
			return nil, fmt.Errorf("dictionary %s: %w", row.Label, ErrDamaged)
		}
		all[i].Options = options.listOptions()
	}
	return all, nil
}

// storedOptions is the JSON in dictionaries.options.
type storedOptions struct {
	Language        string `json:"lang,omitempty"`
	FoldAccents     bool   `json:"fold_accents,omitempty"`
	KeepLetters     string `json:"keep_letters,omitempty"`
	MinLength       int    `json:"min_length,omitempty"`
	MaxLength       int    `json:"max_length,omitempty"`
	MinFrequency    int64  `json:"min_frequency,omitempty"`
	SkipCapitalized bool   `json:"skip_capitalized,omitempty"`

	Encoding importer.Encoding `json:"encoding,omitempty"`
	Layout   importer.Layout   `json:"layout,omitempty"`
	Column   string            `json:"column,omitempty"`
}

func newStoredOptions(o importer.ListOptions) storedOptions {
	return storedOptions{
		o.Spelling.Language, o.Spelling.FoldAccents, o.Spelling.KeepLetters,
		o.MinLength, o.MaxLength, o.MinFrequency, o.SkipCapitalized, o.Encoding, o.Layout, o.Column,
	}
}

func (o storedOptions) listOptions() importer.ListOptions {
	return importer.ListOptions{
		Spelling:  importer.Spelling{Language: o.Language, FoldAccents: o.FoldAccents, KeepLetters: o.KeepLetters},
		MinLength: o.MinLength, MaxLength: o.MaxLength, MinFrequency: o.MinFrequency, SkipCapitalized: o.SkipCapitalized,
		Encoding: o.Encoding, Layout: o.Layout, Column: o.Column,
	}
}

// DeleteDictionary deletes a version, or fails with [ErrInUse] while history or another version
// needs it. Its number is never used again.
func (s *Store) DeleteDictionary(ctx context.Context, ref string) (deleted Dictionary, err error) {
	defer s.explainAtReturn(&err)
	err = s.write(ctx, func(tx transaction) error {
		all, err := allDictionaries(ctx, tx)
		if err != nil {
			return err
		}
		if deleted, err = resolve(all, ref); err != nil {
			return err
		}
		if err := checkDeletable(ctx, tx, all, deleted, ref); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM dictionaries WHERE id = ?`, deleted.id)
		return err
	})
	return deleted, err
}

func checkDeletable(ctx context.Context, tx transaction, all []Dictionary, d Dictionary, ref string) error {
	switch {
	case ref == "":
		return fmt.Errorf("%w: name the version to delete", ErrNoDictionary)
	case d.id == 0:
		return fmt.Errorf("%s is built in and not stored, so there is nothing to delete", d.Label)
	}
	for _, child := range all {
		if child.Parent == d.Label {
			return fmt.Errorf("%s is %w: %s is an edit of it; run boggledb dict delete %[3]s first", d.Label, ErrInUse, child.Label)
		}
	}
	solves, err := countSolvesOf(ctx, tx, d)
	if err == nil && solves > 0 {
		err = fmt.Errorf("%s is %w by history (solves: %d); run boggledb history delete --dict %[1]s first", d.Label, ErrInUse, solves)
	}
	return err
}

func countSolvesOf(ctx context.Context, q sqlx.QueryerContext, d Dictionary) (count int, err error) {
	err = sqlx.GetContext(ctx, q, &count, `SELECT count(*) FROM solves WHERE dictionary_id = ?`, d.id)
	return count, err
}
