package server_test

import (
	"errors"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/host/server"
)

func TestOpenGoesByTheTokenWhereThereIsNoAuthorize(t *testing.T) {
	secret := strings.Repeat("s", 32)
	plans := hosttest.Must(host.Open(t.Context(), binary.Engine, host.Options{CacheDir: hosttest.CacheDir()}))
	s := hosttest.Must(server.NewWithTokens(plans, server.TokenOptions{Secret: secret}))
	defer func() {
		if err := errors.Join(s.Shutdown(t.Context()), plans.Close()); err != nil {
			t.Error(err)
		}
	}()

	for name, test := range map[string]struct {
		secret, chat, role string
		lasts              time.Duration
		opens              bool
	}{
		"an editor":      {secret, "chat", "user", time.Hour, true},
		"a viewer":       {secret, "chat", "read", time.Hour, false},
		"another chat":   {secret, "other", "user", time.Hour, false},
		"expired":        {secret, "chat", "user", -time.Hour, false},
		"another secret": {secret + "x", "chat", "user", time.Hour, false},
	} {
		grant := routes.Grant{Chat: test.chat, Roles: []string{test.role}, Expires: time.Now().Add(test.lasts)}
		r := httptest.NewRequestWithContext(t.Context(), "POST", "/api/chat", nil)
		r.Header.Set("Authorization", "Bearer "+hosttest.Must(hosttest.Must(routes.NewKey(test.secret)).Sign(grant)))
		if chat, err := s.Open(r, "chat"); (chat != nil) != test.opens || errors.Is(err, server.ErrDenied) == test.opens {
			t.Errorf("%s gave %v, %v", name, chat, err)
		}
	}
}
