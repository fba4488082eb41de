package web

// This file fills a route's request from the HTTP request. A request is a struct whose tags say
// where each field comes from, and describe it for the OpenAPI document:
//
//	Code string `json:"-" path:"code" jsonschema:"The round's code."`
//	Tag  string `json:"tag,omitzero" jsonschema:"A label."`
//
// A field with a JSON name is in the body of a POST, and in the query of a GET. Without omitzero the
// document calls it required, and the route's function must check that it is there.

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An input is an HTTP request whose body has been read.
type input struct {
	*http.Request
	body []byte
}

// A parameter is one field of a request.
type parameter struct {
	reflect.StructField
	name             string
	inPath, optional bool
}

func parametersOf(request reflect.Type) (parameters []parameter) {
	for _, f := range reflect.VisibleFields(request) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if inPath := f.Tag.Get("path"); inPath != "" {
			parameters = append(parameters, parameter{f, inPath, true, false})
		} else if name != "" && name != "-" {
			parameters = append(parameters, parameter{f, name, false, options != ""})
		}
	}
	return parameters
}

// fill takes a pointer to a request.
func (in input) fill(request any) error {
	value := reflect.ValueOf(request).Elem()
	fields := map[string]reflect.Value{}
	for _, p := range parametersOf(value.Type()) {
		into := value.FieldByIndex(p.Index)
		if !p.inPath {
			fields[p.name] = into
		} else if err := setText(into, in.PathValue(p.name)); err != nil {
			return badField(p.name, err)
		}
	}
	if in.Method != http.MethodPost {
		return in.fillFromQuery(fields)
	}
	// Otherwise POST /api/solve?record=false would be recorded.
	if err := in.fillFromQuery(nil); err != nil {
		return err
	}
	if len(fields) == 0 && len(in.body) == 0 {
		return nil
	}
	return decodeBody(in.body, request)
}

// fillFromQuery is as strict as the command: a parameter that is unknown, empty or repeated would
// otherwise widen a filter without a word. As in a flag, a name may have - for _.
func (in input) fillFromQuery(fields map[string]reflect.Value) error {
	query, err := url.ParseQuery(in.URL.RawQuery)
	if err != nil {
		return badRequestf("the query: %v", err)
	}
	query.Del("token")
	seen := map[string]bool{}
	for _, given := range slices.Sorted(maps.Keys(query)) {
		name, text := strings.ReplaceAll(given, "-", "_"), query.Get(given)
		into, known := fields[name]
		switch {
		case in.Method == http.MethodPost:
			return badRequestf("there is no parameter %.40q: put fields in the JSON body", given)
		case len(fields) == 0:
			return badRequestf("there is no parameter %.40q: this route takes none", given)
		case !known:
			names := strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
			return badRequestf("there is no parameter %.40q: choose from %s", given, names)
		case len(query[given]) > 1 || seen[name]:
			return badRequestf("%s is given twice, but takes one value", name).about(name)
		case text == "":
			return badRequestf("%s is empty: give it a value or leave it out", name).about(name)
		}
		seen[name] = true
		if err := setText(into, text); err != nil {
			return badField(name, err)
		}
	}
	return nil
}

func setText(into reflect.Value, text string) error {
	if !utf8.ValidString(text) {
		return errors.New("the text is not UTF-8")
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	if parser, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return parser.UnmarshalText([]byte(text))
	}
	switch into.Kind() {
	case reflect.Bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("give true or false")
		}
		into.SetBool(value)
	case reflect.Int, reflect.Int64:
		value, err := strconv.ParseInt(text, 10, into.Type().Bits())
		if err != nil {
			return fmt.Errorf("%.40q is not a whole number", text)
		}
		into.SetInt(value)
	default:
		into.SetString(text)
	}
	return nil
}

// decodeBody reads one JSON object. It refuses unknown fields, as a mistyped "record" would
// otherwise go unseen.
func decodeBody(body []byte, request any) error {
	if !utf8.Valid(body) {
		return badRequestf("the request is not UTF-8")
	}
	// Editors on Windows start a file with a byte order mark.
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return describeJSONError(err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return badRequestf("the request goes on after its JSON object")
	}
	return nil
}

// describeJSONError puts an error of encoding/json in terms of JSON, not of Go.
func describeJSONError(err error) refusal {
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case err == io.EOF, isMismatch && mismatch.Field == "":
		return badRequestf(`the request must be a JSON object, such as {"board": "CAT/DOG"}`)
	case isMismatch:
		// The field's path includes the names of embedded Go structs.
		name := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return badField(name, fmt.Errorf("expected %s, not %.40s",
			jsonKind(mismatch.Type), mismatch.Value))
	case isSyntax:
		return badRequestf("the request is not JSON: at byte %d, %v", syntax.Offset, err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return badRequestf("the request is not JSON: it ends too soon")
	}
	return badRequestf("%.120s: /api/openapi.json describes the fields",
		strings.TrimPrefix(err.Error(), "json: "))
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	default:
		return "a string"
	}
}

// paging are the parameters of a route that gives a list a page at a time.
type paging struct {
	Limit *int   `json:"limit,omitzero" jsonschema:"The most rows to give, up to 1000. Default: 20."`
	After string `json:"after,omitzero" jsonschema:"The field next of the page before."`
}

func (p paging) size() (int, error) {
	switch {
	case p.Limit == nil:
		return defaultPageSize, nil
	case *p.Limit < 1:
		return 0, badField("limit", fmt.Errorf("%d is below the limit of 1", *p.Limit))
	case *p.Limit > maxPageSize:
		return 0, badField("limit", fmt.Errorf("%d is past the limit of %d", *p.Limit, maxPageSize))
	}
	return *p.Limit, nil
}
