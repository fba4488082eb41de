package hunspell

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Affixes are the rules of an affix file. They serve one goroutine at a time.
type Affixes struct {
	// Unsupported lists the first line of each directive that may change which forms are words,
	// and that is not followed.
	Unsupported []Directive
	// HasCompounds is true if the dictionary also joins words into compounds, which are not listed.
	HasCompounds bool
	// Language is the code on the LANG line, without a country: "tr" for tr_TR.
	Language string
	// Input holds the pairs of ICONV, which convert text before it is looked up.
	Input [][2]string

	decoder    *encoding.Decoder // nil if nothing names an encoding
	flagType   flagType
	aliases    []string // the flags that AF numbers stand for, from 1
	properties map[flag]property
	forbidRare bool
	fullStrip  bool
	// mirrored is for COMPLEXPREFIXES, which allows two prefixes and one suffix. All text is then
	// held backward, and prefixes as suffixes, so that one expansion serves both.
	mirrored bool
	ignored  string       // IGNORE: characters that are dropped from stems and affixes
	output   []conversion // OCONV, longest pattern first
	prefixes map[flag]*class
	suffixes map[flag]*class
	flagSets map[string]*flagSet // by the field that they were read from, as most repeat
}

// A Directive is one line of an affix file.
type Directive struct {
	Line int
	Name string

	fields []string // those after the name
}

// A conversion replaces text in a finished form.
type conversion struct{ from, to string }

// ErrNotAffixFile is returned for a file in which no line is a directive.
var ErrNotAffixFile = errors.New("the file has no Hunspell directive")

// ReadAffixes reads an affix file. The encoding, which may be nil, applies if the file has no SET
// directive.
func ReadAffixes(lines Lines, fallback encoding.Encoding) (*Affixes, error) {
	a := &Affixes{
		properties: map[flag]property{},
		prefixes:   map[flag]*class{},
		suffixes:   map[flag]*class{},
		flagSets:   map[string]*flagSet{},
	}
	if fallback != nil {
		a.decoder = fallback.NewDecoder()
	}
	directives := readDirectives(lines)
	if !slices.ContainsFunc(directives, func(d Directive) bool { return isUnderstood(d.Name) }) {
		return nil, ErrNotAffixFile
	}
	// A line may depend on a later one, so the file is read in three passes: how text and flags are
	// written, then what the flags mean, and last the rules, which use all of that.
	rules := ruleReader{affixes: a}
	for _, pass := range []func(Directive) error{a.readNotation, a.readSetting, rules.read} {
		for _, d := range directives {
			if err := pass(d); err != nil {
				return nil, &LineError{d.Line, err}
			}
		}
	}
	slices.SortStableFunc(a.output, func(x, y conversion) int {
		return cmp.Compare(len(y.from), len(x.from))
	})
	if err := rules.finish(); err != nil {
		return nil, err
	}
	return a, nil
}

func readDirectives(lines Lines) (directives []Directive) {
	var previous Directive
	for number, line := range lines {
		fields := splitFields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		d := Directive{number, fields[0], fields[1:]}
		// Hunspell does not check the first field of a class's rules, so published files have slips
		// such as SFT.
		if previous.isAffix() && len(previous.fields) > 0 && len(d.fields) >= 3 &&
			d.fields[0] == previous.fields[0] && !isUnderstood(d.Name) {
			d.Name = previous.Name
		}
		directives = append(directives, d)
		previous = d
	}
	return directives
}

func (d Directive) isAffix() bool { return d.Name == "PFX" || d.Name == "SFX" }

// splitFields splits at ASCII white space only. The line is not decoded yet, and other bytes may be
// flags or parts of characters.
func splitFields(line string) []string {
	line = strings.TrimPrefix(line, byteOrderMark)
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
}

const byteOrderMark = "\uFEFF"

// argument returns the field after the directive's name.
func (d Directive) argument() (string, error) {
	if len(d.fields) == 0 {
		return "", fmt.Errorf("%s has no value", d.Name)
	}
	return d.fields[0], nil
}

// readNotation reads SET, FLAG and COMPLEXPREFIXES.
func (a *Affixes) readNotation(d Directive) error {
	a.mirrored = a.mirrored || d.Name == "COMPLEXPREFIXES"
	if d.Name != "SET" && d.Name != "FLAG" {
		return nil
	}
	value, err := d.argument()
	if err != nil {
		return err
	}
	if d.Name == "SET" {
		return a.setEncoding(value)
	}
	a.flagType = flagType(value)
	if !slices.Contains([]flagType{longFlags, numberFlags, runeFlags}, a.flagType) {
		return fmt.Errorf("FLAG is %.40q, not long, num or UTF-8", value)
	}
	return nil
}

func (a *Affixes) setEncoding(name string) error {
	// Hunspell has its own names for two encodings: microsoft-cp1251 and TIS620-2533.
	webName := strings.NewReplacer("microsoft-", "", "TIS620-2533", "tis-620").Replace(name)
	known, err := htmlindex.Get(webName)
	if err != nil {
		return fmt.Errorf("SET names the encoding %.40q, which is not supported", name)
	}
	if known == unicode.UTF8 {
		known = encoding.Nop // The UTF-8 decoder would hide bad bytes behind U+FFFD.
	}
	a.decoder = known.NewDecoder()
	return nil
}

func (a *Affixes) toUTF8(field string) (text string, err error) {
	switch {
	case a.decoder != nil:
		text, err = a.decoder.String(field)
	case utf8.ValidString(field): // No word of ISO 8859-1 with an accent is valid as UTF-8.
		return field, nil
	default: // what Hunspell reads where there is no SET
		text, err = charmap.ISO8859_1.NewDecoder().String(field)
	}
	if err != nil || !utf8.ValidString(text) {
		return "", ErrEncoding
	}
	return text, nil
}

// mirror turns text as it is written into text as it is held, and back.
func (a *Affixes) mirror(text string) string {
	if !a.mirrored {
		return text
	}
	characters := []rune(text)
	slices.Reverse(characters)
	return string(characters)
}

// decode turns a field into text, without the characters that IGNORE lists.
func (a *Affixes) decode(field string) (string, error) {
	text, err := a.toUTF8(field)
	if err != nil || a.ignored == "" {
		return text, err
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(a.ignored, r) {
			return -1
		}
		return r
	}, text), nil
}

// readSetting reads every directive but SET, FLAG, PFX and SFX.
func (a *Affixes) readSetting(d Directive) error {
	switch {
	case propertyDirectives[d.Name] != 0:
		f, err := a.flagArgument(d)
		a.properties[f] |= propertyDirectives[d.Name]
		return err
	case d.Name == "AF":
		return a.readAlias(d)
	case d.Name == "ICONV" || d.Name == "OCONV":
		return a.readConversion(d)
	case d.Name == "LANG" && len(d.fields) > 0:
		a.Language, _, _ = strings.Cut(strings.ReplaceAll(d.fields[0], "-", "_"), "_")
	case d.Name == "IGNORE":
		return a.readIgnored(d)
	case d.Name == "FULLSTRIP":
		a.fullStrip = true
	case d.Name == "FORBIDWARN":
		a.forbidRare = true
	case slices.Contains(compoundDirectives, d.Name):
		a.HasCompounds = true
	case !isUnderstood(d.Name):
		a.noteUnsupported(d)
	}
	return nil
}

// flagArgument returns the one flag that follows the directive's name.
func (a *Affixes) flagArgument(d Directive) (flag, error) {
	field, err := d.argument()
	if err != nil {
		return 0, err
	}
	// Hunspell takes the first flag of a longer field, and published files rely on that.
	flags, _ := a.flagType.parse(field)
	if len(flags) == 0 {
		return 0, fmt.Errorf("%s has %.40q, which is not a flag", d.Name, field)
	}
	return flags[0], nil
}

func (a *Affixes) readAlias(d Directive) error {
	field, err := d.argument()
	if err != nil {
		return err
	}
	if a.aliases != nil {
		a.aliases = append(a.aliases, field)
		return nil
	}
	if _, err := strconv.ParseUint(field, 10, 32); err != nil {
		return fmt.Errorf("the first AF line has %.40q in place of the number of aliases", field)
	}
	a.aliases = []string{}
	return nil
}

// maxConversionSize keeps OCONV from making a form, or one affix, too large to hold. A conversion
// stands for a letter or two.
const maxConversionSize = 64

func (a *Affixes) readConversion(d Directive) error {
	isHeader := len(d.fields) < 2 || strings.HasPrefix(d.fields[1], "#")
	if isHeader {
		return nil
	}
	from, fromErr := a.decode(d.fields[0])
	to, toErr := a.decode(d.fields[1])
	err := cmp.Or(fromErr, toErr)
	switch {
	case err != nil || from == "":
	case d.Name == "ICONV":
		a.Input = append(a.Input, [2]string{from, to})
	case len(to) > maxConversionSize:
		err = fmt.Errorf("OCONV replaces %.10q with %d bytes, past the limit of %d",
			from, len(to), maxConversionSize)
	default:
		a.output = append(a.output, conversion{from, to})
	}
	return err
}

func (a *Affixes) readIgnored(d Directive) error {
	field, err := d.argument()
	if err != nil {
		return err
	}
	characters, err := a.decode(field)
	a.ignored += characters
	return err
}

func (a *Affixes) noteUnsupported(d Directive) {
	// A file of the wrong kind would otherwise give a note for each of its lines.
	const maxNotes = 10
	noted := slices.ContainsFunc(a.Unsupported, func(other Directive) bool {
		return other.Name == d.Name
	})
	if !noted && len(a.Unsupported) < maxNotes {
		a.Unsupported = append(a.Unsupported, Directive{Line: d.Line, Name: d.Name})
	}
}

// formDirectives decide which forms are words, as do the keys of propertyDirectives.
var formDirectives = []string{
	"SET", "FLAG", "AF", "PFX", "SFX", "FULLSTRIP", "FORBIDWARN", "IGNORE", "ICONV", "OCONV",
	"LANG", "COMPLEXPREFIXES",
}

// compoundDirectives turn compounding on.
var compoundDirectives = []string{"COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDRULE"}

// irrelevantDirectives cannot change the list of forms.
var irrelevantDirectives = []string{
	// These describe the file.
	"NAME", "HOME", "VERSION",
	// These concern the text that is being checked.
	"BREAK", "WORDCHARS", "KEEPCASE", "CHECKSHARPS",
	// These concern suggestions.
	"TRY", "KEY", "REP", "MAP", "PHONE", "NOSUGGEST", "NONGRAMSUGGEST", "NOSPLITSUGS",
	"SUGSWITHDOTS", "MAXCPDSUGS", "MAXNGRAMSUGS", "MAXDIFF", "ONLYMAXDIFF",
	// These concern morphological analysis.
	"AM", "LEMMA_PRESENT", "SUBSTANDARD",
	// These concern compounds, as does every directive with COMPOUND in its name.
	"SIMPLIFIEDTRIPLE", "SYLLABLENUM", "FORCEUCASE",
}

// isUnderstood reports whether a directive is either followed or known not to matter.
func isUnderstood(name string) bool {
	return slices.Contains(formDirectives, name) ||
		propertyDirectives[name] != 0 ||
		slices.Contains(irrelevantDirectives, name) ||
		strings.HasPrefix(name, "COMPOUND") && name != "COMPOUND" ||
		strings.HasPrefix(name, "CHECKCOMPOUND")
}
