// Package api is the HTTP handler of chatplan's two standalone servers. The routes are described in
// docs/openapi.yaml.
//
// To serve plans from a program of your own, use [github.com/chatplan/chatplan/host/server].
package api

import (
	"net/http"

	"github.com/chatplan/chatplan/host/internal/backend"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/host/internal/token"
)

// New returns the handler. It accepts tokens signed with secret, which must hold at least 32 bytes.
//
// The backend is private to this module, so other programs want
// [github.com/chatplan/chatplan/host/server.New].
func New(secret string, chats backend.Backend) (http.Handler, error) {
	key, err := token.NewKey(secret)
	if err != nil {
		return nil, err
	}
	return routes.WithTokens(key, chats), nil
}
