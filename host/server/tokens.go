package server

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/routes"
)

// TokenOptions are for a server whose callers bring tokens. Only Secret is required.
type TokenOptions struct {
	// Secret is what the tokens are signed with. It holds at least 32 bytes.
	Secret string

	// MCPOrigins are those of the pages that may speak MCP, such as "https://inspector.example.com".
	MCPOrigins []string

	// OnUserEdit and Log are as in [Options].
	OnUserEdit func(ctx context.Context, chatID string)
	Log        *slog.Logger
}

// Check gives the error that NewWithTokens would, for a program that has yet to open its store.
func (o TokenOptions) Check() error {
	_, err := o.key()
	return err
}

func (o TokenOptions) key() (*routes.Key, error) {
	if err := routes.CheckOrigins(o.MCPOrigins); err != nil {
		return nil, fmt.Errorf("the origins for MCP: %w", err)
	}
	return routes.NewKey(o.Secret)
}

// NewWithTokens answers every route of docs/openapi.yaml, MCP included, as `chatplan serve` does. Call Shutdown
// before closing the plans.
func NewWithTokens(plans *host.Plans, options TokenOptions) (*Server, error) {
	key, err := options.key()
	if err != nil {
		return nil, err
	}
	s := start(plans, options.OnUserEdit, cmp.Or(options.Log, slog.Default()))
	s.handler = routes.WithTokens(key, withMCP(s.backend, slices.Clone(options.MCPOrigins)))
	s.rolesOf = func(r *http.Request, chat string) ([]string, error) { return key.RolesOf(r, chat), nil }
	return s, nil
}
