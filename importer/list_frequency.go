package importer

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// readFrequencies reads lines such as "the 23135", "23135 the" and, with a rank, "1. the 23135".
func (f *lineFile) readFrequencies() error {
	f.skipMisfits(isFrequencyLine)
	var leading []string
	for _, line := range f.sample {
		before, _, _ := cutNumbers(line.text)
		leading = append(leading, before)
	}
	numberFirst, ranked := shareOf(leading, isNumeric) > 0.5, isRanking(leading)
	numberLast := !numberFirst || shareOfLines(f.sample, endsInNumber) > 0.5

	frequencies := frequencyReader{sink: f.sink}
	for f.lines.scan() {
		entry := rawEntry{line: f.lines.line.number, text: f.lines.line.text}
		var number string
		if numberFirst {
			if number, entry.text = cutLeadingNumber(entry.text); ranked {
				number = ""
			}
		}
		if numberLast {
			entry.text, number = cutTrailingNumber(entry.text)
		}
		frequencies.set(&entry, number)
		if err := f.add(entry); err != nil {
			return err
		}
	}
	return nil
}

func isFrequencyLine(text string) bool {
	before, word, after := cutNumbers(text)
	return (before != "" || after != "") && !hasSpace(word) && !strings.ContainsAny(word, ",;|") &&
		!strings.Contains(text, "\t")
}

func endsInNumber(text string) bool {
	_, _, after := cutNumbers(text)
	return after != ""
}

func cutNumbers(text string) (before, word, after string) {
	before, word = cutLeadingNumber(text)
	word, after = cutTrailingNumber(word)
	return before, word, after
}

func cutLeadingNumber(text string) (number, rest string) {
	number, rest = cutWord(text)
	if number = strings.TrimRight(number, ".):"); rest == "" || !isNumeric(number) {
		return "", text
	}
	return number, rest
}

func cutTrailingNumber(text string) (rest, number string) {
	i := strings.LastIndexFunc(text, unicode.IsSpace)
	if i < 0 || !isNumeric(trimPadding(text[i:])) {
		return text, ""
	}
	return strings.TrimSuffix(trimPadding(text[:i]), ":"), trimPadding(text[i:])
}

// isRanking reports whether numbers only count the lines.
func isRanking(numbers []string) bool {
	for _, first := range []int{0, 1} {
		inStep := 0
		for inStep < len(numbers) && numbers[inStep] == strconv.Itoa(first+inStep) {
			inStep++
		}
		if inStep > 1 && inStep >= min(len(numbers), 10) {
			return true
		}
	}
	return false
}

// A frequencyReader reads the frequencies of one file, and warns of the first that it cannot.
type frequencyReader struct {
	sink   entrySink
	warned bool
}

func (r *frequencyReader) set(entry *rawEntry, number string) {
	if number == "" {
		return
	}
	if entry.frequency, entry.hasFrequency = parseFrequency(number); !entry.hasFrequency && !r.warned {
		r.warned = true
		r.sink.warn(entry.line, fmt.Sprintf(
			"%q is not plainly a whole number from 0 to 2^63-1: this word, and any others like it, will have no frequency",
			excerpt(number)))
	}
}

// groupSeparators part the thousands in one country or another.
const groupSeparators = ",.'’_ \u00a0\u202f"

// parseFrequency reads a whole number, which a spreadsheet may have written as 1,234,567, 12.0
// or 1.2E+07. It does not guess whether 1.234 is one.
func parseFrequency(text string) (int64, bool) {
	if text = strings.TrimPrefix(text, "+"); !isDigits(text) {
		for _, zeros := range []string{".0", ".00", ",0", ",00"} {
			text = strings.TrimSuffix(text, zeros)
		}
		text = ungroup(text)
	}
	if frequency, err := strconv.ParseInt(text, 10, 64); err == nil && frequency >= 0 {
		return frequency, true
	}
	const maxExact = 1 << 53
	number, err := strconv.ParseFloat(text, 64)
	if err == nil && strings.ContainsAny(text, "eE") && number == math.Trunc(number) && 0 <= number && number < maxExact {
		return int64(number), true
	}
	return 0, false
}

// ungroup takes the separators out of a number that is grouped in thousands.
func ungroup(text string) string {
	for _, separator := range groupSeparators {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		groups := strings.Split(text, string(separator))
		grouped := groups[0] != "" && len(groups[0]) <= 3 && groups[0][0] != '0' && (separator != '.' || len(groups) > 2)
		for _, group := range groups[1:] {
			grouped = grouped && len(group) == 3
		}
		if grouped {
			return strings.Join(groups, "")
		}
	}
	return text
}

// isNumeric reports whether text is a number of any kind: 12, -0.5, 1,234, 3e-07 or 4%.
func isNumeric(text string) bool {
	text = strings.TrimSuffix(strings.TrimLeft(text, "+-."), "%")
	return text != "" && isDigits(text[:1]) && isDigits(text[len(text)-1:]) &&
		(isDigits(text) || strings.Trim(text, "0123456789eE+-"+groupSeparators) == "")
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}
