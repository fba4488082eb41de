package field

import (
	"reflect"
	"slices"
)

// A Form describes the JSON of a field or of a record, for a schema. It has either Like or Members.
type Form struct {
	Name string
	// Like is a Go type that encoding/json writes in the same form.
	Like reflect.Type
	// Members are the fields of an object or, with IsList, of each object in an array.
	Members []Form
	IsList  bool

	Nullable bool
	Optional bool // the field may be left out
}

// Like states the form of a [Custom] field, by a Go value that encoding/json writes in that form.
func (f Field[T]) Like(value any) Field[T] {
	f.like = reflect.TypeOf(value)
	return f
}

// FormOf describes a record that is written with any one of some sets.
func FormOf[T any](sets ...Set[T]) (form Form) {
	for i, set := range sets {
		object := Form{Members: []Form{}}
		for _, f := range set {
			member := Form{Like: f.like}
			if f.form != nil {
				member = f.form()
			}
			member.Name, member.Nullable = f.Name, f.present != nil
			object.Members = append(object.Members, member)
		}
		if i > 0 {
			object = either(form, object)
		}
		form = object
	}
	return form
}

// either returns the form that allows both a and b, which differ at most in their members.
func either(a, b Form) Form {
	a.Nullable = a.Nullable || b.Nullable
	rest := slices.Clone(b.Members)
	for i, member := range a.Members {
		j := slices.IndexFunc(rest, func(other Form) bool { return other.Name == member.Name })
		if j < 0 {
			a.Members[i].Optional = true
			continue
		}
		a.Members[i] = either(member, rest[j])
		rest = slices.Delete(rest, j, j+1)
	}
	for _, member := range rest {
		member.Optional = true
		a.Members = append(a.Members, member)
	}
	return a
}
