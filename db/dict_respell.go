package db

// This file gives the words of one list in the spelling of another.

import (
	"context"
	"errors"

	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// offensiveName is the list of words to keep out of a game. It is never the default, since it is
// not one to play with.
const offensiveName = "offensive"

// Offensive returns the words that "offensive" stands for, sorted and in a spelling: those of the
// list with that name or, if there is none, the built-in English ones of [importer.Builtin].
//
// Each entry is spelled both from what its list wrote and from the stored word, since a word too
// many does no harm here: "Bär" stored as BAER gives BÄR and BAER.
func (s *Store) Offensive(
	ctx context.Context, spelling importer.Spelling,
) (words []string, builtIn bool, err error) {
	add := func(entry importer.Entry) bool {
		for _, text := range append(wordset.Spellings(entry), entry.Word) {
			if word, err := spellWord(spelling, text); err == nil {
				words = append(words, word)
			}
		}
		return true
	}
	if spelling, err = spelling.Resolve(); err != nil {
		return nil, false, err
	}
	own, found, err := headOf(ctx, s.file, offensiveName)
	if err != nil {
		return nil, false, err
	}
	if found {
		err = s.eachEntry(ctx, own, add)
		return wordset.Sorted(words), false, err
	}
	list, err := importer.Builtin("offensive")
	if err != nil {
		return nil, false, err
	}
	allEntries(list)(add)
	return wordset.Sorted(words), true, nil
}

// CommonWords returns the words of another dictionary in this game's spelling, as a puzzle's words
// to find. Some of them may not be in this game's dictionary.
func (g *Game) CommonWords(ctx context.Context, ref string) (*solver.Trie, error) {
	d, err := g.store.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	spelling := g.dictionary.Options.Spelling
	// The built-in lists have only A to Z.
	if d.Options.Spelling == spelling || !d.Numbered() && g.keepsASCII {
		return g.store.trie(ctx, d)
	}
	entries, err := g.store.respelledEntries(ctx, d, spelling)
	if err != nil {
		return nil, err
	}
	return solver.NewTrie(sortedWords(entries), spelling.Digraphs)
}

// respelledEntries returns a version's entries in a spelling. It spells what the list wrote, since
// the version's own spelling may have lost something: BAER and BAR both come from "Bär".
func (s *Store) respelledEntries(
	ctx context.Context, d Dictionary, spelling importer.Spelling,
) (wordset.Entries, error) {
	set := make(wordset.Entries, d.WordCount)
	isSame := d.Options.Spelling == spelling
	spell := func(text string) string {
		if word, err := spellWord(spelling, text); err == nil {
			return word
		}
		return ""
	}
	err := s.eachEntry(ctx, d, func(entry importer.Entry) bool {
		if isSame {
			set[entry.Word] = &entry
		} else {
			set.Respell(entry, spell)
		}
		return true
	})
	if err != nil || isSame {
		return set, err
	}
	rejected, err := rejectedWords(spelling, sortedWords(set))
	for _, word := range rejected {
		delete(set, word)
	}
	return set, err
}

// rejectedWords returns those of some spelled words that an import would reject, for a letter
// outside the alphabet or for mixing scripts.
func rejectedWords(spelling importer.Spelling, words []string) ([]string, error) {
	list, err := importer.NewList("", spelling, words)
	if errors.Is(err, importer.ErrEmptyList) {
		return words, nil
	} else if err != nil {
		return nil, err
	}
	return wordset.Without(words, list.Words()), nil
}
