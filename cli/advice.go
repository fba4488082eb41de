package cli

import (
	"errors"
	"fmt"

	"github.com/boggledb/boggledb/solver"
)

// advise returns an error's message with what the user can do about it. The libraries only state
// facts, so advice about flags and commands is added here and nowhere else.
func advise(err error) string {
	advisers := []func(error) string{
		storeAdvice, readingAdvice, generateAdvice, proveAdvice, solverAdvice, serveAdvice,
	}
	for _, adviser := range advisers {
		if advice := adviser(err); advice != "" {
			return err.Error() + ": " + advice
		}
	}
	return err.Error()
}

// solverAdvice returns what to do about an error from package solver, or "" if there is no advice.
func solverAdvice(err error) string {
	if errors.Is(err, solver.ErrTimeout) {
		return "allow more with --timeout"
	}
	if noValue, ok := errors.AsType[*solver.NoValueError](err); ok {
		return fmt.Sprintf("add it to your game's set in --letter-values, as in ruzzle,%s=2, "+
			"or mark its tile, as in %[1]s{2}", noValue.Letter)
	}
	return ""
}
