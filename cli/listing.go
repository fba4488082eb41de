package cli

import (
	"encoding/csv"
	"iter"
)

type formatFlag struct {
	Format string `enum:"text,jsonl,csv" default:"text" placeholder:"FORMAT" help:"text, jsonl or csv. Default: text."`
}

func (f formatFlag) isText() bool { return f.Format == "text" }

// A field is one named value of a record in JSON and CSV. Its name is a promise to scripts.
type field[T any] struct {
	name  string
	value func(*T) value
}

// A listing writes records one at a time.
type listing[T any] interface {
	Add(*T) error
	// End writes whatever is still held. It does not flush the output.
	End() error
}

// newListing chooses by the format: the fields for programs, or forPeople, which may be nil if the
// format is not text.
func newListing[T any](a *app, format formatFlag, fields []field[T], forPeople listing[T]) listing[T] {
	switch format.Format {
	case "jsonl":
		return lines[T]{a, func(record *T) {
			line := a.line[:0]
			separator := byte('{')
			for _, f := range fields {
				line = f.value(record).appendJSON(append(appendJSONString(append(line, separator), f.name), ':'))
				separator = ','
			}
			a.writeLine(append(line, '}'))
		}}
	case "csv":
		l := &csvListing[T]{csv.NewWriter(a.out), fields, make([]string, len(fields))}
		for i, f := range fields {
			l.cells[i] = f.name
		}
		_ = l.writer.Write(l.cells)
		return l
	}
	return forPeople
}

// lines is a listing that prints each record by itself.
type lines[T any] struct {
	app   *app
	print func(*T)
}

func (l lines[T]) Add(record *T) error {
	l.print(record)
	_, err := l.app.out.Write(nil) // the buffer keeps its first error
	return err
}

func (l lines[T]) End() error { return nil }

// csv.NewWriter uses the app's buffer as it is, so flushing the app flushes this too.
type csvListing[T any] struct {
	writer *csv.Writer
	fields []field[T]
	cells  []string
}

func (l *csvListing[T]) Add(record *T) error {
	for i, f := range l.fields {
		l.cells[i] = f.value(record).csv()
	}
	return l.writer.Write(l.cells)
}

func (l *csvListing[T]) End() error { return l.writer.Error() }

func addAll[T any](l listing[T], records []T) error {
	for i := range records {
		if err := l.Add(&records[i]); err != nil {
			return err
		}
	}
	return nil
}

// listAll writes a whole listing.
func listAll[T any](l listing[T], records []T) error {
	if err := addAll(l, records); err != nil {
		return err
	}
	return l.End()
}

// listStream writes a whole listing, and returns how many records it had.
func listStream[T any](l listing[T], records iter.Seq2[T, error]) (n int, err error) {
	var current T // spares each record a trip to the heap
	for current, err = range records {
		if err == nil {
			err = l.Add(&current)
		}
		if err != nil {
			_ = l.End()
			return n, err
		}
		n++
	}
	return n, l.End()
}
