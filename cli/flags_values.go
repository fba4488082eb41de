package cli

// This file reads the values of flags. Each value is checked as it is read, so that kong puts the
// flag's name in the error.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// valueOptions replace the ways in which kong would silently change what was typed.
func valueOptions() []kong.Option {
	var layouts []string
	for layout := range importer.Layouts() {
		layouts = append(layouts, string(layout))
	}
	return []kong.Option{
		kong.Vars{"layouts": strings.Join(layouts, ", ")},
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeString)),
		kong.KindMapper(reflect.Int, kong.MapperFunc(decodeInt)),
		kong.KindMapper(reflect.Int64, kong.MapperFunc(decodeInt)),
		kong.PostBuild(func(parser *kong.Kong) error {
			return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
				if flag, ok := node.(*kong.Flag); ok && !flag.IsBool() {
					flag.Mapper = requireValue(flag.Name, flag.Mapper)
				}
				return next(nil)
			})
		}),
	}
}

// decodeString keeps every byte. Kong would replace those that are not UTF-8, and so name another
// file than the user did.
func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("text")
	target.SetString(token.String())
	return err
}

// decodeInt reads 010 as ten, where kong would read it as octal. Go's other ways to write a number,
// such as 1_000_000, are still read.
func decodeInt(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	n, err := strconv.ParseInt(token.String(), 10, target.Type().Bits())
	if errors.Is(err, strconv.ErrSyntax) {
		n, err = strconv.ParseInt(token.String(), 0, target.Type().Bits())
	}
	if err != nil {
		return fmt.Errorf("%q is not a whole number", token)
	}
	target.SetInt(n)
	return nil
}

// requireValue says in plain words that a flag has no value. Kong speaks of its parser's tokens.
func requireValue(name string, mapper kong.Mapper) kong.MapperFunc {
	return func(ctx *kong.DecodeContext, target reflect.Value) error {
		next := ctx.Scan.Peek()
		switch {
		case next.IsEOL():
			return errors.New("it needs a value")
		case !next.IsValue():
			return fmt.Errorf("it needs a value; if that is %s, write --%s=%[1]s", next, name)
		}
		return mapper.Decode(ctx, target)
	}
}

// These are the numbers with a range that flags take.
type (
	amount   int // 0 or more
	positive int // 1 or more
	jobCount int // 0, which is every core, to 1024
)

func (n *amount) UnmarshalText(text []byte) error   { return parseNumber(n, text, 0, math.MaxInt) }
func (n *positive) UnmarshalText(text []byte) error { return parseNumber(n, text, 1, math.MaxInt) }
func (n *jobCount) UnmarshalText(text []byte) error { return parseNumber(n, text, 0, 1024) }

func parseNumber[T ~int](into *T, text []byte, least, most int) error {
	n, err := strconv.Atoi(string(text))
	switch {
	case err == nil && least <= n && n <= most:
		*into = T(n)
		return nil
	case most == math.MaxInt:
		return fmt.Errorf("%q is not a whole number of %d or more", text, least)
	}
	return fmt.Errorf("%q is not a whole number from %d to %d", text, least, most)
}

// A frequency is a bound on words' frequencies, which need not be whole numbers.
type frequency float64

func (f *frequency) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%q is not a number of 0 or more, such as 100 or 0.5", text)
	}
	*f = frequency(value)
	return nil
}

// firstOf applies a --limit, of which 0 is all.
func firstOf[T any](records []T, limit amount) []T {
	if limit == 0 {
		return records
	}
	return records[:min(int(limit), len(records))]
}

// userText is a flag's text that will be stored.
type userText string

func (t userText) Validate() error {
	if !utf8.ValidString(string(t)) {
		return errors.New("the text is not UTF-8")
	}
	return nil
}

// A duration is a flag such as 500ms or 2m.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return errors.New("give a time with its unit, such as 500ms, 20s or 2m")
	}
	*d = duration(parsed)
	return nil
}

// limit returns a context that ends with [solver.ErrTimeout], unless the duration is 0.
func (d duration) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if d == 0 {
		return ctx, func() {}
	}
	cause := fmt.Errorf("%w after %v", solver.ErrTimeout, time.Duration(d))
	return context.WithTimeoutCause(ctx, time.Duration(d), cause)
}
