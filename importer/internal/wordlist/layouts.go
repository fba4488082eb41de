package wordlist

import "slices"

// A Layout is one way in which a file sets out its words.
type Layout struct {
	Name        string
	Description string
	// HasWordColumn is true if an option can choose where the words are.
	HasWordColumn bool

	hasDetailColumns bool
	// isDocument is true if the lines are not entries, so that none is skipped as a title or a count.
	isDocument bool
	// recognizes, if set, tells the layout by a sure sign. The others are told apart in detect.go.
	recognizes func(*file) bool
	read       func(*file) error
}

// The layouts that other files name.
const (
	layoutPlain       = "plain"
	layoutDefinitions = "definitions"
	layoutFrequency   = "frequency"
	layoutWords       = "words"
	layoutCSV         = "csv"
	layoutTSV         = "tsv"
	layoutHunspell    = "hunspell"
)

// Layouts has every layout. A new one needs a row here, and a file with its functions.
var Layouts = []Layout{
	{Name: layoutPlain, Description: "a word a line", read: (*file).readPlain},
	{Name: layoutDefinitions, Description: "a word, then its meaning", read: (*file).readDefinitions},
	{
		Name: layoutFrequency, Description: "a word with a number before or after it",
		hasDetailColumns: true, read: (*file).readFrequencies,
	},
	{Name: layoutWords, Description: "several words a line", read: (*file).readWords},
	{
		Name: layoutCSV, Description: "a table",
		HasWordColumn: true, hasDetailColumns: true,
		read: func(f *file) error { return f.readTable(f.delimiter()) },
	},
	{
		Name: layoutTSV, Description: "a table with tabs between its columns",
		HasWordColumn: true, hasDetailColumns: true,
		read: func(f *file) error { return f.readTable('\t') },
	},
	{
		Name: "json", Description: "arrays, objects or JSON Lines",
		HasWordColumn: true, hasDetailColumns: true, isDocument: true,
		recognizes: (*file).looksLikeJSON, read: (*file).readJSON,
	},
	{Name: layoutHunspell, Description: "a spelling checker's .dic file", read: (*file).readStems},
}

// LayoutNamed returns a layout by its name, and whether there is one.
func LayoutNamed(name string) (Layout, bool) {
	at := slices.IndexFunc(Layouts, func(l Layout) bool { return l.Name == name })
	if at < 0 {
		return Layout{}, false
	}
	return Layouts[at], true
}
