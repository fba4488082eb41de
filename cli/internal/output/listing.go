package output

import (
	"cmp"
	"encoding/csv"
	"iter"

	"github.com/boggledb/boggledb/internal/present/field"
)

// A Format is a way to write records.
type Format string

// The formats. Text is for people, and the others are for programs.
const (
	Text      Format = "text"
	JSONLines Format = "jsonl"
	CSV       Format = "csv"
)

// A Listing writes records one at a time.
type Listing[T any] interface {
	Add(*T) error
	// End writes whatever the listing still holds. It does not flush the printer.
	End() error
}

// NewListing returns the listing for a format. JSON Lines and CSV have the given fields. For text
// it returns the last argument, which may be nil in another format.
func NewListing[T any](p *Printer, format Format, fields field.Set[T], text Listing[T]) Listing[T] {
	switch format {
	case JSONLines:
		return Lines(p, func(record *T) { p.EndLine(fields.AppendJSON(p.StartLine(), record)) })
	case CSV:
		return newCSVListing(p, fields)
	}
	return text
}

// Lines returns a listing that calls a function to print each record to p.
func Lines[T any](p *Printer, printRecord func(*T)) Listing[T] {
	return lineListing[T]{p, printRecord}
}

type lineListing[T any] struct {
	printer     *Printer
	printRecord func(*T)
}

func (l lineListing[T]) Add(record *T) error {
	l.printRecord(record)
	return l.printer.Err()
}

func (l lineListing[T]) End() error { return nil }

type csvListing[T any] struct {
	writer *csv.Writer
	fields field.Set[T]
	cells  []string
}

// newCSVListing writes the header at once, so that a listing with no rows still has one.
func newCSVListing[T any](p *Printer, fields field.Set[T]) *csvListing[T] {
	// Given a bufio.Writer, csv.NewWriter adds no buffer of its own, so p.Flush flushes the rows.
	l := &csvListing[T]{csv.NewWriter(p.buffer), fields, make([]string, len(fields))}
	for i, f := range fields {
		l.cells[i] = f.Name
	}
	_ = l.writer.Write(l.cells) // The printer keeps the error.
	return l
}

func (l *csvListing[T]) Add(record *T) error {
	for i, f := range l.fields {
		l.cells[i] = f.Cell(record)
	}
	return l.writer.Write(l.cells)
}

func (l *csvListing[T]) End() error { return l.writer.Error() }

// AddAll adds records to a listing, and leaves it open for more.
func AddAll[T any](l Listing[T], records []T) error {
	for i := range records {
		if err := l.Add(&records[i]); err != nil {
			return err
		}
	}
	return nil
}

// List writes a whole listing.
func List[T any](l Listing[T], records []T) error {
	if err := AddAll(l, records); err != nil {
		return err
	}
	return l.End()
}

// Stream writes a whole listing from an iterator, and returns how many records it had. After an
// error, the records that came before it are still written.
func Stream[T any](l Listing[T], records iter.Seq2[T, error]) (count int, err error) {
	var record T // Declared in the loop, it would be allocated once for each record.
	for record, err = range records {
		if err == nil {
			err = l.Add(&record)
		}
		if err != nil {
			break
		}
		count++
	}
	return count, cmp.Or(err, l.End())
}
