package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A refusal is the body of an error, with the HTTP status that reports it.
type refusal struct {
	status  int
	Message string `json:"error" jsonschema:"The cause, fit to show."`
	Field   string `json:"field,omitzero" jsonschema:"The field or parameter at fault."`
	Code    string `json:"code,omitzero" jsonschema:"The kind of cause, for a program to act on."`
}

func (r refusal) Error() string { return r.Message }

func (r refusal) about(field string) refusal {
	r.Field = field
	return r
}

func (r refusal) coded(code string) refusal {
	r.Code = code
	return r
}

func refusef(status int, format string, args ...any) refusal {
	return refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

func badRequestf(format string, args ...any) refusal {
	return refusef(http.StatusBadRequest, format, args...)
}

func forbiddenf(format string, args ...any) refusal {
	return refusef(http.StatusForbidden, format, args...)
}

// badField blames a field of the request, or one of its query parameters.
func badField(name string, err error) refusal {
	return badRequestf("%s: %v", name, err).about(name)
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
	body, _ := json.Marshal(refused) // Strings cannot fail.
	writeJSON(w, refused.status, field.AppendRaw(nil, body))
}

// blameClient gives the status of an error that the request itself brought about.
func (h *handler) blameClient(err error) (refusal, bool) {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused, true
	}
	if bad, ok := errors.AsType[*request.FieldError](err); ok {
		return badField(bad.Field, bad.Err), true
	}
	if filter, ok := errors.AsType[*db.FilterError](err); ok {
		return badRequestf("%v", err).about(filter.Field), true
	}
	switch {
	case errors.Is(err, solver.ErrTimeout):
		return refusef(http.StatusUnprocessableEntity,
			"the search took longer than the limit of %v: try a smaller board or fewer wildcards",
			h.options.Timeout), true
	case errors.Is(err, db.ErrNoRound):
		return refusef(http.StatusNotFound, "%v", err).coded("no_round"), true
	case errors.Is(err, db.ErrNoPlayer):
		return refusef(http.StatusNotFound, "%v", err).about("key").coded("no_player"), true
	case errors.Is(err, db.ErrNameTaken):
		return refusef(http.StatusConflict, "%v", err).about("player").coded("name_taken"), true
	case errors.Is(err, db.ErrRoundOver):
		return refusef(http.StatusConflict, "%v", err).coded("round_over"), true
	case errors.Is(err, db.ErrNoDefault):
		return badField("dict", err).coded("no_default"), true
	case errors.Is(err, db.ErrNoDictionary), errors.Is(err, db.ErrNoSolve):
		return refusef(http.StatusNotFound, "%v", err), true
	case errors.Is(err, db.ErrNotAWord), errors.Is(err, db.ErrBadSearch), errors.Is(err, db.ErrInvalidRound),
		hasType[*importer.Error](err):
		return refusef(http.StatusBadRequest, "%v", err), true
	case errors.Is(err, generate.ErrImpossible), hasType[*generate.UnmetError](err),
		errors.Is(err, solver.ErrPointsOverflow):
		return refusef(http.StatusUnprocessableEntity, "%v", err), true
	case hasType[*solver.NoValueError](err):
		return refusef(http.StatusUnprocessableEntity, "%v", err).coded("no_letter_value"), true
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
			return refusef(status, "%v", cause)
		}
	}
	return refusef(http.StatusInternalServerError, "the server failed, and its log has the cause")
}

func hasType[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
