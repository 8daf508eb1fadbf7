package routes

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

const jsonType = "application/json"

// failure is an HTTP error that has not been written yet.
type failure struct {
	status int
	cause  protocol.Error
}

func fail(code, message string) *failure {
	return &failure{protocol.FailureOf(code).Status, protocol.Error{Code: code, Message: message}}
}

func invalid(message string) *failure { return fail(protocol.Invalid, message) }

// backendFailure hides the text of an error that was not written for callers.
func backendFailure(err error) *failure {
	cause, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		cause = protocol.ErrorOf(protocol.Unavailable)
	}
	return fail(cause.Code, cause.Message)
}

func (f *failure) write(w http.ResponseWriter) {
	if f.status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, f.status, map[string]protocol.Error{"error": f.cause})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only this package's own values come here.
	}
	write(w, status, jsonType, body)
}

func write(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only when the caller has gone.
}
