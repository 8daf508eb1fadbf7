package routes

import (
	"errors"
	"net/http"
	"strings"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

// WithTokens serves every route, to callers whose tokens were signed with the key.
func WithTokens(key *Key, chats Backend) http.Handler {
	return &handler{gate: tokenGate{key}, routes: allRoutes, chats: chats}
}

type tokenGate struct{ key *Key }

// checkOrigin refuses nobody: there are no cookies, so a page can do only what its token allows.
func (tokenGate) checkOrigin(x *exchange) *failure {
	x.w.Header().Set("Access-Control-Allow-Origin", "*")
	x.w.Header().Set("Access-Control-Expose-Headers", "ETag")
	return nil
}

func (g tokenGate) grant(x *exchange) (Grant, *failure) {
	return g.key.admit(x.header("Authorization"), x.chat)
}

// RolesOf gives the roles that a request's bearer token has in a chat, which are none if it is refused.
func (k *Key) RolesOf(r *http.Request, chat string) []string {
	if grant, failed := k.admit(r.Header.Get("Authorization"), chat); failed == nil {
		return grant.Roles
	}
	return nil
}

func (k *Key) admit(authorization, chat string) (Grant, *failure) {
	scheme, text, _ := strings.Cut(authorization, " ")
	if text = strings.TrimSpace(text); text == "" || !strings.EqualFold(scheme, "Bearer") {
		return Grant{}, fail(protocol.Unauthorized, "This route needs a bearer token.")
	}
	grant, err := k.Verify(text)
	switch {
	case errors.Is(err, errExpired):
		return grant, fail(protocol.Expired, "The token has expired.")
	case err != nil:
		return grant, fail(protocol.Unauthorized, "The "+err.Error()+".")
	case grant.Chat == "":
		return grant, fail(protocol.Forbidden, "The token has no claim chat.")
	case grant.Chat != chat:
		return grant, fail(protocol.Forbidden, "The token is for another chat.")
	case len(grant.Roles) == 0:
		return grant, fail(protocol.Forbidden, "The token has none of the roles "+protocol.RoleNames+".")
	}
	return grant, nil
}

func (tokenGate) lacks(role string) string { return "The token lacks the role " + role + "." }
