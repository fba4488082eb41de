package importer

import "io"

// readEntries gives the entries of one file to sink.
func readEntries(_ string, text io.Reader, _ ListOptions, sink entrySink) error {
	lines, err := newListScanner(text)
	if err != nil {
		return err
	}
	for lines.scan() {
		if err := sink.add(rawEntry{line: lines.line.number, text: lines.line.text}); err != nil {
			return err
		}
	}
	return lines.err
}
