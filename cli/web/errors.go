package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A refusal is an error with the HTTP status that reports it.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func refusef(status int, format string, args ...any) refusal {
	return refusal{status, fmt.Sprintf(format, args...)}
}

func badRequestf(format string, args ...any) refusal {
	return refusef(http.StatusBadRequest, format, args...)
}

func forbiddenf(format string, args ...any) refusal {
	return refusef(http.StatusForbidden, format, args...)
}

// badField blames a field of the request, or one of its query parameters.
func badField(name string, err error) refusal {
	return badRequestf("%s: %v", name, err)
}

func (h *handler) writeError(w http.ResponseWriter, r *http.Request, err error) {
	refused, isClientsFault := h.blameClient(err)
	if !isClientsFault {
		refused = blameServer(err)
		// A client that leaves ends its request with an error, but nothing is wrong.
		if h.options.OnError != nil && r.Context().Err() == nil {
			h.options.OnError(fmt.Errorf("%s %s: %w", r.Method, r.URL.Path, err))
		}
	}
	if refused.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	fields := field.Set[refusal]{field.Text("error", (*refusal).Error)}
	writeJSON(w, refused.status, fields.AppendJSON(nil, &refused))
}

// blameClient gives the status of an error that the request itself brought about.
func (h *handler) blameClient(err error) (refusal, bool) {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused, true
	}
	switch {
	case errors.Is(err, solver.ErrTimeout):
		return refusef(http.StatusUnprocessableEntity,
			"the search took longer than the limit of %v: try a smaller board or fewer wildcards",
			h.options.Timeout), true
	case errors.Is(err, db.ErrNoDictionary), errors.Is(err, db.ErrNoSolve):
		return refusal{http.StatusNotFound, err.Error()}, true
	case errors.Is(err, db.ErrNotAWord), errors.Is(err, db.ErrInvalidRound),
		hasType[*importer.Error](err):
		return refusal{http.StatusBadRequest, err.Error()}, true
	case errors.Is(err, generate.ErrImpossible), hasType[*generate.UnmetError](err),
		errors.Is(err, solver.ErrPointsOverflow), hasType[*solver.NoValueError](err):
		return refusal{http.StatusUnprocessableEntity, err.Error()}, true
	}
	return refusal{}, false
}

// blameServer keeps an error's own text from the client, as it may hold the path of the database.
func blameServer(err error) refusal {
	for cause, status := range map[error]int{
		db.ErrBusy:     http.StatusServiceUnavailable,
		db.ErrChanged:  http.StatusServiceUnavailable,
		db.ErrTempFull: http.StatusInsufficientStorage,
		db.ErrDiskFull: http.StatusInsufficientStorage,
		db.ErrReadOnly: http.StatusForbidden,
		db.ErrDamaged:  http.StatusInternalServerError,
	} {
		if errors.Is(err, cause) {
			return refusal{status, cause.Error()}
		}
	}
	return refusal{http.StatusInternalServerError, "the server failed, and its log has the cause"}
}

func hasType[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
