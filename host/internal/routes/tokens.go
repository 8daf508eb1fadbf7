package routes

import (
	"errors"
	"net/http"
	"strings"

	"github.com/chatplan/chatplan/host/internal/backend"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/token"
)

const (
	unauthorized = "unauthorized"
	expired      = "expired"
)

// WithTokens serves every route, to callers whose tokens were signed with the key.
func WithTokens(key *token.Key, chats backend.Backend) http.Handler {
	return &handler{gate: tokenGate{key}, routes: allRoutes, chats: chats}
}

type tokenGate struct{ key *token.Key }

// checkOrigin refuses nobody: there are no cookies, so a page can do only what its token allows.
func (tokenGate) checkOrigin(x *exchange) *failure {
	x.w.Header().Set("Access-Control-Allow-Origin", "*")
	x.w.Header().Set("Access-Control-Expose-Headers", "ETag")
	return nil
}

func (g tokenGate) grant(x *exchange) (token.Grant, *failure) {
	scheme, text, _ := strings.Cut(x.header("Authorization"), " ")
	if text = strings.TrimSpace(text); text == "" || !strings.EqualFold(scheme, "Bearer") {
		return token.Grant{}, fail(http.StatusUnauthorized, unauthorized, "This route needs a bearer token.")
	}
	grant, err := g.key.Verify(text)
	switch {
	case errors.Is(err, token.ErrExpired):
		return grant, fail(http.StatusUnauthorized, expired, "The token has expired.")
	case err != nil:
		return grant, fail(http.StatusUnauthorized, unauthorized, "The "+err.Error()+".")
	case grant.Chat == "":
		return grant, fail(http.StatusForbidden, protocol.Forbidden, "The token has no claim chat.")
	case grant.Chat != x.chat:
		return grant, fail(http.StatusForbidden, protocol.Forbidden, "The token is for another chat.")
	case len(grant.Roles) == 0:
		return grant, fail(http.StatusForbidden, protocol.Forbidden, "The token has none of the roles "+token.RoleNames+".")
	}
	return grant, nil
}

func (tokenGate) lacks(role string) string { return "The token lacks the role " + role + "." }
