package importer

// Each file in the folder languages is named by a language's code. A line is a key and its value,
// or a comment that starts with # and names the source of the lines below it:
//
//	name French
//	alphabet ABCDEFGHIJKLMNOPQRSTUVWXYZ   the capitals
//	convert fr                            a map, as Spelling.Map has it
//	digraphs CH,LL                        letters of several characters
//	q plain                               a bare Q is not QU
//	dice french                           the name of a set in package generate
//	tiles 8 J×1 Q×1                       a Scrabble value, and its tiles with any counts
//
// Only name and alphabet are required. A version stores what it takes from a file, so correcting
// one changes only later imports.

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"github.com/boggledb/boggledb/solver"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// A languageFile is a language's name, and its spelling with no adjustments.
type languageFile struct {
	name     string
	spelling Spelling
}

// Languages returns the English name of each language whose whole spelling is known, by its code.
// [Spelling.Resolve] gives that spelling.
func Languages() map[string]string {
	names := map[string]string{}
	for code, file := range knownLanguages() {
		names[code] = file.name
	}
	return names
}

var knownLanguages = sync.OnceValue(func() map[string]languageFile {
	// The files are part of the program, and its tests read them all.
	entries, _ := languageFiles.ReadDir("languages")
	files := map[string]languageFile{}
	for _, entry := range entries {
		content, _ := languageFiles.ReadFile("languages/" + entry.Name())
		file, err := parseLanguageFile(string(content))
		if err != nil {
			panic(fmt.Sprintf("importer: languages/%s: %v", entry.Name(), err))
		}
		file.spelling.Language = strings.TrimSuffix(entry.Name(), ".txt")
		files[file.spelling.Language] = file
	}
	return files
})

func parseLanguageFile(content string) (file languageFile, err error) {
	s := &file.spelling
	var values, counts []string
	for line := range strings.Lines(content) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " "); key {
		case "", "#":
		case "name":
			file.name = value
		case "alphabet":
			s.Alphabet = value
		case "convert":
			s.Conversions = value
		case "digraphs":
			s.Digraphs = solver.Digraphs(value)
		case "q":
			s.PlainQ = value == "plain"
		case "dice":
			s.Dice = value
		case "tiles":
			points, tiles, _ := strings.Cut(value, " ")
			for item := range strings.FieldsSeq(tiles) {
				tile, count, counted := strings.Cut(item, "×")
				values = append(values, tile+":"+points)
				if counted {
					counts = append(counts, tile+":"+count)
				}
			}
		default:
			return file, fmt.Errorf("no key %q", key)
		}
	}
	s.Values, s.TileCounts = strings.Join(values, ","), strings.Join(counts, ",")
	return file, nil
}

// languageSpelling returns the spelling in a language's file. For a language that has none, or that
// is written in another script than its usual one, only the code is set.
func languageSpelling(tag language.Tag) Spelling {
	base, confidence := tag.Base()
	code := base.String()
	if code == "no" { // Norwegian is Bokmål unless it says otherwise.
		code = "nb"
	}
	script, _ := tag.Script()
	usual, _ := language.Make(code).Script()
	if file, known := knownLanguages()[code]; known && confidence == language.Exact && script == usual {
		return file.spelling
	}
	return Spelling{Language: tag.String()}
}
