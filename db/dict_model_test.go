package db_test

// This file holds lists under version control to a model of plain sets and maps.

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

// content is a version's definitions, by word.
type content map[string]string

type listVersion struct {
	list    string
	content content
	parents []string
}

// A listModel is what one file should hold.
type listModel struct {
	*fixture
	random   *rand.Rand
	versions map[string]listVersion // by label
	heads    map[string]string
	tags     map[string]string
}

func pickFrom[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (m *listModel) anyVersion() string {
	return pickFrom(m.random, slices.Sorted(maps.Keys(m.versions))...)
}

func (m *listModel) anyList() string {
	return pickFrom(m.random, slices.Sorted(maps.Keys(m.heads))...)
}

func (m *listModel) expect(ok bool, format string, args ...any) {
	m.t.Helper()
	if !ok {
		m.t.Fatal(fmt.Sprintf(format, args...))
	}
}

func (m *listModel) made(label, list string, c content, parents ...string) {
	_, known := m.versions[label]
	m.expect(!known, "%s is no new version", label)
	parents = slices.Compact(slices.DeleteFunc(parents, func(p string) bool { return p == "" }))
	m.versions[label], m.heads[list] = listVersion{list, c, parents}, label
}

func (m *listModel) ancestors(label string) map[string]bool {
	found := map[string]bool{label: true}
	for _, parent := range m.versions[label].parents {
		maps.Copy(found, m.ancestors(parent))
	}
	return found
}

// varied returns a copy with a few changes. KEEP stays, so that no version is empty.
func (m *listModel) varied(c content) content {
	next := content{"KEEP": ""}
	maps.Copy(next, c)
	for range m.random.IntN(3) {
		word := pickFrom(m.random, "A", "B", "C", "D", "E", "F")
		next[word] = pickFrom(m.random, "", "", "one", "two", "gone")
		if next[word] == "gone" {
			delete(next, word)
		}
	}
	return next
}

func (m *listModel) importList() {
	list := pickFrom(m.random, "house", "upstream")
	head := m.heads[list]
	c, text := m.varied(m.versions[head].content), "word,definition\n"
	for word, definition := range c {
		text += word + "," + definition + "\n"
	}
	imported := m.importText(list, text, importer.ListOptions{})
	if maps.Equal(c, m.versions[head].content) {
		m.expect(imported.Existed && imported.Label == head, "a repeat became %s", imported.Label)
		return
	}
	m.made(imported.Label, list, c, head)
}

func (m *listModel) edit() {
	list := m.anyList()
	head := m.heads[list]
	before := m.versions[head].content
	after, edit := m.varied(before), db.Edit{}
	for word := range before {
		if _, stays := after[word]; !stays {
			edit.Remove = append(edit.Remove, word)
		}
	}
	for word, definition := range after {
		edit.Add = append(edit.Add, importer.Entry{Word: word, Definition: definition})
		if definition == "" {
			edit.ClearDefinitions = append(edit.ClearDefinitions, word)
		}
	}
	edited := must(m.Edit(m.t.Context(), list, edit))
	if maps.Equal(before, after) {
		m.expect(edited.Unchanged && edited.Label == head, "no change became %s", edited.Label)
		return
	}
	m.made(edited.Label, list, after, head)
}

// patch makes a list's head into any version, by way of their diff as text.
func (m *listModel) patch() {
	list, target, text := m.anyList(), m.anyVersion(), ""
	for change, err := range m.Changes(m.t.Context(), list, target) {
		text += must(change, err).String() + "\n"
	}
	changes := must(importer.ReadDiff(importer.Source{Reader: strings.NewReader(text)}, ""))
	if edited := must(m.Edit(m.t.Context(), list, db.Edit{Patch: changes})); text != "" {
		m.made(edited.Label, list, m.versions[target].content, m.heads[list])
	}
	m.expect(maps.Equal(m.versions[m.heads[list]].content, m.versions[target].content), "the diff is empty")
}

func (m *listModel) revert() {
	label := m.anyVersion()
	v := m.versions[label]
	reverted, err := m.Revert(m.t.Context(), label, "")
	if errors.Is(err, db.ErrNoChange) && maps.Equal(v.content, m.versions[m.heads[v.list]].content) {
		return
	}
	m.made(must(reverted, err).Label, v.list, v.content, m.heads[v.list], label)
}

func (m *listModel) tag() {
	tag, label, force := pickFrom(m.random, "one", "two"), m.anyVersion(), m.random.IntN(2) == 0
	_, err := m.Tag(m.t.Context(), label, tag, force)
	if old := m.tags[tag]; old != "" && old != label && !force {
		m.expect(errors.Is(err, db.ErrInUse), "moving a tag gave %v", err)
		return
	}
	check(m.t, err)
	m.tags[tag] = label
}

func (m *listModel) nearestAncestors(a, b string) (nearest []string) {
	common, theirs := m.ancestors(a), m.ancestors(b)
	maps.DeleteFunc(common, func(label string, _ bool) bool { return !theirs[label] })
	older := map[string]bool{}
	for label := range common {
		for _, parent := range m.versions[label].parents {
			older[parent] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(common)), func(l string) bool { return older[l] })
}

func threeWay(base, ours, theirs content, favourTheirs bool) (merged content, conflicts []string) {
	merged = content{}
	for _, word := range strings.Fields("A B C D E F KEEP") {
		state := func(c content) string {
			if definition, present := c[word]; present {
				return "=" + definition
			}
			return ""
		}
		b, o, t := state(base), state(ours), state(theirs)
		if b == "" && o != "" && t != "" {
			b = "=" // Both added the word, so only their definitions can differ.
		}
		chosen := o
		if o != t && b != o && b != t {
			conflicts = append(conflicts, word)
			if favourTheirs {
				chosen = t
			}
		} else if b == o {
			chosen = t
		}
		if chosen != "" {
			merged[word] = chosen[1:]
		}
	}
	return merged, conflicts
}

func (m *listModel) mergeVersions() {
	list, theirs := m.anyList(), m.anyVersion()
	ours := m.heads[list]
	options := pickFrom(m.random, db.ThreeWayOptions{}, db.ThreeWayOptions{Ours: true}, db.ThreeWayOptions{Theirs: true})
	bases := m.nearestAncestors(ours, theirs)
	if len(bases) == 0 {
		_, err := m.MergeDictionaries(m.t.Context(), list, theirs, options)
		m.expect(errors.Is(err, db.ErrNoAncestor), "merging unrelated versions gave %v", err)
	}
	if len(bases) != 1 {
		bases = []string{m.anyVersion()}
		options.Base = bases[0]
	}
	want, conflicts := threeWay(m.versions[bases[0]].content,
		m.versions[ours].content, m.versions[theirs].content, options.Theirs)
	merged, err := m.MergeDictionaries(m.t.Context(), list, theirs, options)
	switch conflict, _ := errors.AsType[*db.ConflictError](err); {
	case len(conflicts) > 0 && !options.Ours && !options.Theirs:
		m.expect(conflict != nil && len(conflict.Ours) == len(conflicts), "%v, want %v", err, conflicts)
	case bases[0] == theirs || ours == theirs:
		m.expect(must(merged, err).Unchanged && merged.Label == ours, "it became %s", merged.Label)
	default:
		m.made(must(merged, err).Label, list, want, ours, theirs)
	}
}

func (m *listModel) mergeFile(source *listModel) {
	here, reports := map[string]string{}, map[string]db.MergedVersion{}
	for _, merged := range m.merge(source.path).Versions {
		v, label := source.versions[merged.From], merged.To.Label
		here[merged.From], reports[merged.From] = label, merged
		if merged.Added {
			v.parents = slices.Clone(v.parents)
			for i, parent := range v.parents {
				v.parents[i] = here[parent]
			}
			m.versions[label] = v
		}
		m.expect(m.versions[label].list == v.list && maps.Equal(m.versions[label].content, v.content),
			"%s was matched with %s", merged.From, label)
	}
	for list, theirs := range source.heads {
		head, match := m.heads[list], here[theirs]
		behind, ahead := m.ancestors(head)[match], head == "" || m.ancestors(match)[head]
		for ancestor := range source.ancestors(theirs) {
			ahead = ahead || here[ancestor] == head
		}
		if ahead && !behind {
			m.heads[list] = match
		}
		fork := ahead == behind && !maps.Equal(m.versions[head].content, m.versions[match].content)
		m.expect(reports[theirs].Fork == fork, "%+v, want the fork %t", reports[theirs], fork)
	}
	for tag, label := range source.tags {
		if m.tags[tag] == "" {
			m.tags[tag] = here[label]
		}
	}
	for _, again := range m.merge(source.path).Versions {
		m.expect(!again.Added && again.To.Label == here[again.From], "merging again gave %+v", again)
	}
}

func (m *listModel) compare() {
	all := must(m.Dictionaries(m.t.Context()))
	m.expect(len(all) == len(m.versions), "%d versions, want %d", len(all), len(m.versions))
	for _, d := range all {
		v := m.versions[d.Label]
		m.expect(d.Name == v.list && slices.Equal(d.Parents, v.parents) && d.Head == (m.heads[v.list] == d.Label),
			"%+v, want %+v with the heads %v", d, v, m.heads)
	}
	refs := map[string]string{m.anyVersion(): ""}
	maps.Copy(refs, m.heads)
	maps.Copy(refs, m.tags)
	for ref, label := range refs {
		if label == "" {
			label = ref
		}
		got := content{}
		for _, entry := range m.entriesOf(ref) {
			got[entry.Word] = entry.Definition
		}
		m.expect(maps.Equal(got, m.versions[label].content), "%s has %v, want %v", ref, got, m.versions[label])
	}
	byDefault, err := m.Dictionary(m.t.Context(), "")
	m.expect(err == nil && byDefault.Label == m.heads["upstream"], "the default is %s: %v", byDefault.Label, err)
}

func TestListsMatchAModel(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			first := &listModel{newFixture(t), random, map[string]listVersion{}, map[string]string{}, map[string]string{}}
			words := content{"KEEP": "", "A": "", "B": ""}
			first.made(first.importWords("upstream", "KEEP A B").Label, "upstream", words)
			first.made(must(first.Edit(t.Context(), "v1", db.Edit{Name: "house"})).Label, "house", words, "v1")
			check(t, first.SetDefaults(t.Context(), db.Defaults{Dictionary: "upstream"}))
			files := []*listModel{first}
			for _, suffix := range []string{"b", "c"} {
				files = append(files, &listModel{first.copy(suffix), random,
					maps.Clone(first.versions), maps.Clone(first.heads), map[string]string{}})
			}
			for range 70 {
				m := pickFrom(random, files...)
				mergeFile := func() { m.mergeFile(pickFrom(random, files...)) }
				pickFrom(random, m.importList, m.edit, m.edit, m.patch, m.revert, m.tag,
					m.mergeVersions, m.mergeVersions, mergeFile, mergeFile)()
				m.compare()
			}
		})
	}
}
