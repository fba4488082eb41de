// Package field describes a Go type as named fields, for programs to read. A [Set] of fields and a
// record go in; a JSON object or a row of CSV cells comes out, with the fields in the set's order.
//
// One description serves both formats, so they cannot drift apart. The JSON is written here, and
// not by encoding/json, which leaves the control characters above ASCII for a terminal to obey.
package field

import (
	"reflect"
	"strconv"
	"time"
)

// A Field is one named value of a record of type T. Its name is a promise to scripts.
type Field[T any] struct {
	Name string

	appendJSON func(line []byte, record *T) []byte
	// text is set for a field that is a JSON string, as CSV writes those without JSON's quoting.
	text func(*T) string
	// present is set for a field that can be null.
	present func(*T) bool
	// One of like and form describes the field's JSON.
	like reflect.Type
	form func() Form
}

// A Set is the fields of one kind of record, in the order in which they are written.
type Set[T any] []Field[T]

// Custom returns a field whose value is the JSON that appendJSON adds to a line. If the API sends
// it, state its form with [Field.Like].
func Custom[T any](name string, appendJSON func(line []byte, record *T) []byte) Field[T] {
	return Field[T]{Name: name, appendJSON: appendJSON}
}

// Text returns a field that is a string.
func Text[T any](name string, get func(*T) string) Field[T] {
	f := Custom(name, func(line []byte, r *T) []byte { return AppendString(line, get(r)) })
	f.text = get
	return f.Like("")
}

// OptionalText is like [Text], but the empty string is null.
func OptionalText[T any](name string, get func(*T) string) Field[T] {
	return Text(name, get).When(func(r *T) bool { return get(r) != "" })
}

// Int returns a field that is a whole number.
func Int[T any, N ~int | ~int64](name string, get func(*T) N) Field[T] {
	return Custom(name, func(line []byte, r *T) []byte {
		return strconv.AppendInt(line, int64(get(r)), 10)
	}).Like(0)
}

// OptionalInt is like [Int], but 0 is null.
func OptionalInt[T any, N ~int | ~int64](name string, get func(*T) N) Field[T] {
	return Int(name, get).When(func(r *T) bool { return get(r) != 0 })
}

// Float returns a field that is a finite number. A whole one is written without a decimal point.
func Float[T any](name string, get func(*T) float64) Field[T] {
	return Custom(name, func(line []byte, r *T) []byte {
		return strconv.AppendFloat(line, get(r), 'f', -1, 64)
	}).Like(0.0)
}

// Bool returns a field that is true or false.
func Bool[T any](name string, get func(*T) bool) Field[T] {
	return Custom(name, func(line []byte, r *T) []byte {
		return strconv.AppendBool(line, get(r))
	}).Like(false)
}

// Time returns a field that is a time in UTC, to the second. The zero time is null.
func Time[T any](name string, get func(*T) time.Time) Field[T] {
	text := Text(name, func(r *T) string { return get(r).UTC().Format(time.RFC3339) })
	return text.When(func(r *T) bool { return !get(r).IsZero() }).Like(time.Time{})
}

// Words returns a field that is an array of strings.
func Words[T any](name string, get func(*T) []string) Field[T] {
	return Custom(name, func(line []byte, r *T) []byte {
		return AppendArray(line, get(r), AppendString)
	}).Like([]string{})
}

// Object returns a field that is an object with the given fields.
func Object[T, E any](name string, fields Set[E], get func(*T) *E) Field[T] {
	f := Custom(name, func(line []byte, r *T) []byte { return fields.AppendJSON(line, get(r)) })
	f.form = func() Form { return FormOf(fields) }
	return f
}

// Objects returns a field that is an array of objects, each with the given fields.
func Objects[T, E any](name string, fields Set[E], get func(*T) []E) Field[T] {
	f := Custom(name, func(line []byte, r *T) []byte {
		return AppendArray(line, get(r), func(line []byte, element E) []byte {
			return fields.AppendJSON(line, &element)
		})
	})
	f.form = func() Form { return Form{Members: FormOf(fields).Members, IsList: true} }
	return f
}

// When returns the field with the value null in every record for which present is false.
func (f Field[T]) When(present func(*T) bool) Field[T] {
	earlier := f.present
	f.present = func(r *T) bool { return present(r) && (earlier == nil || earlier(r)) }
	return f
}

// Embed returns the fields of a part of T as fields of T itself, as embedding does in a struct.
func Embed[T, Part any](fields Set[Part], part func(*T) *Part) Set[T] {
	embedded := make(Set[T], len(fields))
	for i, f := range fields {
		embedded[i] = Custom(f.Name, func(line []byte, r *T) []byte {
			return f.appendJSON(line, part(r))
		})
		embedded[i].like, embedded[i].form = f.like, f.form
		if f.present != nil {
			embedded[i].present = func(r *T) bool { return f.present(part(r)) }
		}
		if f.text != nil {
			embedded[i].text = func(r *T) string { return f.text(part(r)) }
		}
	}
	return embedded
}

func (f Field[T]) isNull(record *T) bool { return f.present != nil && !f.present(record) }
