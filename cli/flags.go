package cli

// This file has the flags that several commands share, so that one idea has one name everywhere.

import (
	"context"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

type dictFlag struct {
	Dict string `placeholder:"DICT" predictor:"dict" help:"A version (v1), a list, a tag, english, english-common or english-family. Default: as set with defaults; else the only list, or english."`
}

type formatFlag struct {
	Format output.Format `enum:"text,jsonl,csv" default:"text" placeholder:"FORMAT" help:"text, jsonl or csv. Default: text."`
}

func (f formatFlag) isText() bool { return f.Format == output.Text }

type jobsFlag struct {
	Jobs jobCount `placeholder:"N" help:"How many cores to use. Default: all."`
}

type encodingFlag struct {
	Encoding importer.Encoding `placeholder:"NAME" help:"The text's encoding, such as latin1, if it is not UTF-8 and has no byte-order mark."`
}

type layoutFlags struct {
	Layout importer.Layout `placeholder:"LAYOUT" help:"The word list's layout: ${layouts}. Default: detect it."`
	Column string          `placeholder:"NAME|N" help:"The list's column or JSON key that holds the words."`

	FrequencyColumn  string `placeholder:"NAME|N" help:"The column or key that holds the frequencies, or none."`
	DefinitionColumn string `placeholder:"NAME|N" help:"The column or key that holds the definitions, or none."`
}

func (f layoutFlags) listOptions(
	spelling importer.Spelling, encoding importer.Encoding,
) importer.ListOptions {
	return importer.ListOptions{
		Spelling: spelling, Encoding: encoding, Layout: f.Layout, Column: f.Column,
		FrequencyColumn: f.FrequencyColumn, DefinitionColumn: f.DefinitionColumn,
	}
}

// optionsForVersion reads a list in a stored version's spelling. Unless that is marked as complete,
// an export's own spelling or an affix file's language would take its place.
func (f layoutFlags) optionsForVersion(
	spelling importer.Spelling, encoding importer.Encoding,
) importer.ListOptions {
	spelling.Resolved = !spelling.Legacy
	return f.listOptions(spelling, encoding)
}

// dictArgument takes a dictionary as an argument or, as in the other commands, as a flag.
type dictArgument struct {
	Version string `arg:"" optional:"" name:"dict" help:"The same as --dict."`
	dictFlag
}

func (d dictArgument) resolve(ctx context.Context, a *app) (*db.Store, db.Dictionary, error) {
	if d.Version != "" && d.Dict != "" {
		err := usagef("name the dictionary once, as an argument or with --dict")
		return nil, db.Dictionary{}, err
	}
	return a.dictionary(ctx, d.Version+d.Dict)
}

type sizeFlag struct {
	Size importer.Size `placeholder:"RxC" help:"The shape of boards that state none. Default: square."`
}

type tagFlag struct {
	Tag userText `placeholder:"TEXT" help:"A label to record with each solve."`
}

// checkRecorded refuses a tag that would be thrown away.
func (f tagFlag) checkRecorded(record bool) error {
	if f.Tag != "" && !record {
		return usagef("--tag labels recorded solves: add --record")
	}
	return nil
}

type spellingFlags struct {
	Lang          string   `placeholder:"CODE" group:"Spelling" help:"The language, for its alphabet, capitals, digraphs, values and dice, or none; see dict languages."`
	Digraphs      string   `placeholder:"CH,LL" group:"Spelling" help:"The letters of several characters, or none. Default: the language's."`
	FoldAccents   bool     `xor:"fold" group:"Spelling" help:"Make tué and tue one word, even if the language has both letters."`
	NoFoldAccents bool     `xor:"fold" group:"Spelling" help:"Keep every accent, even if the language's tiles have none."`
	KeepLetters   string   `placeholder:"LETTERS" group:"Spelling" help:"Letters that are never folded, such as Ñ."`
	Map           []string `placeholder:"MAP" sep:"none" group:"Spelling" help:"Replace or drop characters first, as in 'ä=AE,%='. Named sets: de, fr, nl, ca, he, fa, ja, ko."`
}

func (f spellingFlags) spelling() importer.Spelling {
	return importer.Spelling{
		Language: f.Lang, Digraphs: solver.Digraphs(f.Digraphs), Map: strings.Join(f.Map, ","),
		FoldAccents: f.FoldAccents, KeepAccents: f.NoFoldAccents, KeepLetters: f.KeepLetters,
	}
}
