package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
)

func (p process) token(args []string) error {
	flags := flag.NewFlagSet("chatplan token", flag.ContinueOnError)
	chat := flags.String("chat", "", "the `id` of the one chat that the token opens")
	roles := flags.String("roles", protocol.RoleRead, "a `list` of "+protocol.RoleNames+", with commas")
	ttl := flags.Duration("ttl", time.Hour, "how long the token lasts")
	if err := p.parse(flags, args, "chat"); err != nil {
		return err
	}
	grant, err := newGrant(*chat, *roles, *ttl)
	if err != nil {
		return err
	}
	key, err := routes.NewKey(p.getenv("CHATPLAN_SECRET"))
	if err != nil {
		return err
	}
	signed, err := key.Sign(grant)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.stdout, signed)
	return err
}

func newGrant(chat, roles string, ttl time.Duration) (routes.Grant, error) {
	grant := routes.Grant{Chat: chat, Expires: time.Now().Add(ttl)}
	if err := protocol.CheckChat(chat); err != nil {
		return grant, errors.New(err.Message)
	}
	if ttl < time.Second {
		return grant, errors.New("--ttl must be at least 1s")
	}
	for role := range strings.SplitSeq(roles, ",") {
		if role = strings.TrimSpace(role); !protocol.IsRole(role) {
			return grant, fmt.Errorf("there is no role %q: the roles are %s", role, protocol.RoleNames)
		}
		grant.Roles = append(grant.Roles, role)
	}
	return grant, nil
}
