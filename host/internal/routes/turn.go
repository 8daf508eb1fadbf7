package routes

import (
	"encoding/json"
	"net/http"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

// turnCommand serves one of a turn's four routes. Its refusal is a program's mistake and comes as an error,
// so that no caller takes it for leave to go on.
func turnCommand(kind string) func(*exchange) *failure {
	return func(x *exchange) *failure {
		command, failed := x.withArguments(protocol.Command{Kind: kind})
		if failed != nil {
			return failed
		}
		outcome, failed := x.run(command)
		if failed != nil {
			return failed
		}
		if outcome.Output == "" {
			return refusalIn(outcome.Result)
		}
		write(x.w, http.StatusOK, jsonType, []byte(outcome.Output))
		return nil
	}
}

func refusalIn(result []byte) *failure {
	var refused struct{ Error protocol.Error }
	if err := json.Unmarshal(result, &refused); err != nil {
		return backendFailure(err)
	}
	if refused.Error.Code == protocol.Limit {
		return fail(protocol.Limit, refused.Error.Message)
	}
	return invalid(refused.Error.Message)
}
