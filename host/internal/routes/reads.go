package routes

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/tools"
)

var exportTypes = map[string]string{
	"json":     jsonType,
	"markdown": "text/markdown; charset=utf-8",
}

func (x *exchange) health() *failure {
	write(x.w, http.StatusOK, jsonType, []byte(`{"ok":true}`))
	return nil
}

func (x *exchange) describeTools() *failure {
	query := x.r.URL.Query()
	locale := query.Get("locale")
	definitions, err := tools.Definitions(locale, tools.Dialect(query.Get("dialect")))
	if err != nil {
		return invalid("The dialect must be plain, openai-strict or gemini.")
	}
	writeJSON(x.w, http.StatusOK, map[string]any{"instructions": tools.Instructions(locale), "tools": definitions})
	return nil
}

func (x *exchange) snapshot() *failure {
	return x.read(protocol.Command{Kind: "snapshot"}, jsonType)
}

func (x *exchange) dropped() *failure {
	return x.read(protocol.Command{Kind: "dropped", Roles: x.roles}, jsonType)
}

func (x *exchange) brief() *failure {
	command := protocol.Command{Kind: "brief"}
	switch x.r.URL.Query().Get("turn") {
	case "true":
		command.Args = `{"turn":true}`
	case "", "false":
	default:
		return invalid("The parameter turn must be true or false.")
	}
	return x.read(command, jsonType)
}

func (x *exchange) export() *failure {
	format := cmp.Or(x.r.URL.Query().Get("format"), "json")
	contentType, ok := exportTypes[format]
	if !ok {
		return invalid("The format must be json or markdown.")
	}
	return x.read(protocol.Command{Kind: "export", Args: `{"format":"` + format + `"}`, Roles: x.roles}, contentType)
}

// read sends the command's output, unless the caller already holds it.
func (x *exchange) read(command protocol.Command, contentType string) *failure {
	outcome, failed := x.run(command)
	if failed != nil {
		return failed
	}
	if outcome.ETag != "" && x.r.Method != http.MethodPost {
		etag := `"` + outcome.ETag + `"`
		x.w.Header().Set("ETag", etag)
		if x.holds(etag) {
			x.w.WriteHeader(http.StatusNotModified)
			return nil
		}
	}
	write(x.w, http.StatusOK, contentType, []byte(outcome.Output))
	return nil
}

// holds compares weakly, because a proxy that compresses a reply weakens its tag.
func (x *exchange) holds(etag string) bool {
	return slices.ContainsFunc(x.list("If-None-Match"), func(held string) bool {
		return held == "*" || strings.TrimPrefix(held, "W/") == etag
	})
}
