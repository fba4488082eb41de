package web

// This file has the routes that read word lists. Those whose answers can be long come in pages.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

// dictionaries answers GET /api/dictionaries with the rows of "dict list".
func (h *handler) dictionaries(ctx context.Context, _ struct{}) ([]byte, error) {
	all, err := h.store.Dictionaries(ctx)
	return write(dictionariesFields(), all, err)
}

func dictionariesFields() field.Set[[]db.Dictionary] {
	return listFields("dictionaries", fieldset.Dictionary())
}

type wordRequest struct {
	Word string `json:"-" path:"word" jsonschema:"The word as it was typed."`
	Dict string `json:"dict,omitzero" jsonschema:"Ask only this list, up to this version. Default: all."`
}

// A lookup is what versions say of one word, oldest first. There is always at least one.
type lookup struct {
	versions []db.WordStatus
	// chosen are those that the answer speaks for: the one that was asked, or else all.
	chosen []db.WordStatus
}

// word answers GET /api/words/{word} with the rows of "dict lookup", under a summary of them.
func (h *handler) word(ctx context.Context, request wordRequest) ([]byte, error) {
	if request.Dict == "" {
		all, err := h.store.Lookup(ctx, request.Word)
		return write(lookupFields(), lookup{all, all}, err)
	}
	d, err := h.store.Dictionary(ctx, request.Dict)
	if err != nil {
		return nil, err
	}
	versions, err := h.store.Lookup(ctx, request.Word, d.Label)
	chosen := keep(versions, func(s db.WordStatus) bool { return s.Dictionary.Label == d.Label })
	return write(lookupFields(), lookup{versions, chosen}, err)
}

func lookupFields() field.Set[lookup] {
	isPresent := func(s db.WordStatus) bool { return s.Present }
	isChange := func(s db.WordStatus) bool { return s.Changed || s.Corrected }
	row := fieldset.WordStatus()
	return field.Set[lookup]{
		field.Text("word", func(l *lookup) string { return l.versions[len(l.versions)-1].Word }),
		field.OptionalText("definition", (*lookup).newestDefinition),
		field.Words("dictionaries", func(l *lookup) (labels []string) {
			for _, status := range keep(l.versions, isPresent) {
				labels = append(labels, status.Dictionary.Label)
			}
			return labels
		}),
		field.Objects("versions", row, func(l *lookup) []db.WordStatus { return l.versions }),
		field.Bool("found", func(l *lookup) bool { return slices.ContainsFunc(l.chosen, isPresent) }),
		field.Objects("changes", row, func(l *lookup) []db.WordStatus {
			return keep(l.versions, isChange)
		}),
	}
}

func (l *lookup) newestDefinition() string {
	for _, status := range slices.Backward(l.chosen) {
		if status.Definition != "" {
			return status.Definition
		}
	}
	return ""
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !wanted(one) })
}

type listRequest struct {
	Ref string `json:"-" path:"ref" jsonschema:"A list, a version or a tag."`
	paging
}

type searchRequest struct {
	listRequest
	Pattern     string `json:"pattern,omitzero" jsonschema:"The whole word: ? is one letter, and * any number."`
	Anagram     string `json:"anagram,omitzero" jsonschema:"Exactly these letters; ? is a blank."`
	FromLetters string `json:"from_letters,omitzero" jsonschema:"Some of these letters; ? is a blank."`
}

// searchWords answers GET /api/dictionaries/{ref}/words. A page starts after a word.
func (h *handler) searchWords(ctx context.Context, request searchRequest) ([]byte, error) {
	limit, err := request.size()
	if err != nil {
		return nil, err
	}
	// The time limit does not end a search of the words, whose cost grows with this text.
	if len(request.Pattern)+len(request.Anagram)+len(request.FromLetters) > maxSearchBytes {
		return nil, badRequestf("the search is past the limit of %d bytes", maxSearchBytes)
	}
	d, err := h.store.Dictionary(ctx, request.Ref)
	if err != nil {
		return nil, err
	}
	words, err := h.store.SearchWords(ctx, d.Label, db.WordQuery{
		Pattern: request.Pattern, Anagram: request.Anagram, FromLetters: request.FromLetters,
	})
	if err != nil {
		return nil, err
	}
	found := page[importer.Entry]{total: len(words)}
	first, isWord := slices.BinarySearch(words, request.After)
	if isWord {
		first++
	}
	if words = words[first:]; len(words) > limit {
		words, found.next = words[:limit], words[limit-1]
	}
	definitions, err := h.store.Definitions(ctx, d.Label, words)
	for _, word := range words {
		found.rows = append(found.rows, importer.Entry{Word: word, Definition: definitions[word]})
	}
	return write(searchFields(), found, err)
}

func searchFields() field.Set[page[importer.Entry]] {
	return pageFields("words", field.Set[importer.Entry]{
		field.Text("word", func(e *importer.Entry) string { return e.Word }),
		field.OptionalText("definition", func(e *importer.Entry) string { return e.Definition }),
	})
}

// log answers GET /api/dictionaries/{ref}/log. A page starts so many changes before a version, so
// that a new head does not move the pages.
func (h *handler) log(ctx context.Context, request listRequest) ([]byte, error) {
	limit, err := request.size()
	if err != nil {
		return nil, err
	}
	ref, skip := request.Ref, 0
	if request.After != "" {
		var count string
		ref, count, _ = strings.Cut(request.After, ".")
		if skip, err = parseOffset(count); err != nil {
			return nil, err
		}
	}
	newest, err := h.store.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	var changes page[db.Edited]
	words := 0 // Each change lists its words, so a page of large ones ends early.
	for change, err := range h.store.Log(ctx, newest.Label, skip) {
		if err != nil {
			return nil, err
		}
		if len(changes.rows) == limit || words > maxListedWords {
			changes.next = fmt.Sprintf("%s.%d", newest.Label, skip+len(changes.rows))
			break
		}
		changes.rows = append(changes.rows, change)
		words += len(change.Added) + len(change.Removed) + len(change.Corrected)
	}
	return write(logFields(), changes, nil)
}

// logFields have no total, as the log is read only as far as it is shown.
func logFields() field.Set[page[db.Edited]] {
	return slices.DeleteFunc(pageFields("changes", fieldset.LogEntry()),
		func(f field.Field[page[db.Edited]]) bool { return f.Name == "total" })
}

func parseOffset(text string) (int, error) {
	offset, err := strconv.Atoi(text)
	if err != nil || offset < 0 {
		return 0, badField("after", errors.New("give the field next of the page before"))
	}
	return offset, nil
}

type comparisonRequest struct {
	From string `json:"from" jsonschema:"The dictionary before the change."`
	To   string `json:"to" jsonschema:"The dictionary after it."`
	paging
}

// size also checks that both dictionaries are named, as the store would take the default for one.
func (r comparisonRequest) size() (int, error) {
	switch {
	case r.From == "":
		return 0, badRequestf("from is missing: give a dictionary").about("from")
	case r.To == "":
		return 0, badRequestf("to is missing: give a dictionary").about("to")
	}
	return r.paging.size()
}

type diffPage struct {
	page[importer.Change]
	added, removed, corrected int
}

// diff answers GET /api/diff with the rows of "dict diff --details". A page starts after a word.
func (h *handler) diff(ctx context.Context, request comparisonRequest) ([]byte, error) {
	limit, err := request.size()
	if err != nil {
		return nil, err
	}
	whole, err := h.store.Diff(ctx, request.From, request.To)
	if err != nil {
		return nil, err
	}
	p := diffPage{added: len(whole.Added), removed: len(whole.Removed), corrected: len(whole.Corrected)}
	p.total = p.added + p.removed + p.corrected
	for change, err := range h.store.Changes(ctx, request.From, request.To) {
		if err != nil {
			return nil, err
		}
		if len(p.rows) == limit {
			p.next = p.rows[limit-1].Word
			break
		}
		if change.Word > request.After {
			p.rows = append(p.rows, change)
		}
	}
	return write(diffFields(), p, nil)
}

func diffFields() field.Set[diffPage] {
	rows := pageFields("changes", fieldset.WordChange(true))
	return append(field.Embed(rows, func(p *diffPage) *page[importer.Change] { return &p.page }),
		field.Int("added", func(p *diffPage) int { return p.added }),
		field.Int("removed", func(p *diffPage) int { return p.removed }),
		field.Int("corrected", func(p *diffPage) int { return p.corrected }),
	)
}

type impactRequest struct {
	comparisonRequest
	filterFields
}

type impactPage struct {
	page[db.Change]
	db.Impact
}

// impact answers GET /api/impact with the rows of "dict impact". A page starts at a rank.
func (h *handler) impact(ctx context.Context, request impactRequest) ([]byte, error) {
	limit, err := request.size()
	if err != nil {
		return nil, err
	}
	filter, err := request.filter()
	if err != nil {
		return nil, err
	}
	offset, size := 0, 0
	if request.After != "" {
		if offset, err = parseOffset(request.After); err != nil {
			return nil, err
		}
	}
	var p impactPage
	p.Impact, err = h.store.Impact(ctx, request.From, request.To, func(change db.Change) error {
		switch p.total++; {
		case p.total <= offset:
		case len(p.rows) < limit && size < maxPageBytes:
			p.rows = append(p.rows, change)
			size += len(change.Board.String()) + jsonLength(change.Gained) + jsonLength(change.Lost)
		default:
			p.next = strconv.Itoa(offset + len(p.rows))
		}
		return nil
	}, filter)
	return write(impactFields(), p, err)
}

func impactFields() field.Set[impactPage] {
	rows := pageFields("solves", fieldset.Change())
	scoreChange := field.Custom("score_change", func(line []byte, p *impactPage) []byte {
		return p.ScoreChange.Append(line, 10)
	})
	return append(field.Embed(rows, func(p *impactPage) *page[db.Change] { return &p.page }),
		field.Int("checked", func(p *impactPage) int { return p.Solves }),
		field.Int("rose", func(p *impactPage) int { return p.Rose }),
		field.Int("fell", func(p *impactPage) int { return p.Fell }),
		scoreChange.Like(0),
		field.Int("longest_changed", func(p *impactPage) int { return p.LongestChange }),
	)
}
