package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/server"
)

// owns stands for the program's own check of a session.
func owns(*http.Request, string) bool { return false }

func Example() {
	ctx := context.Background()
	plans, err := host.New(host.Options{})
	if err != nil {
		panic(err)
	}
	defer plans.Close()
	planServer, err := server.New(plans, server.Options{
		Authorize: func(r *http.Request, chatID string) ([]server.Role, error) {
			if !owns(r, chatID) {
				return nil, nil
			}
			return []server.Role{server.User, server.Steer}, nil
		},
	})
	if err != nil {
		panic(err)
	}
	defer func() { _ = planServer.Shutdown(ctx) }()

	// The page has createPlans({ account, sync: { url: "/api/plans" } }).
	mux := http.NewServeMux()
	mux.Handle("/api/plans/", planServer)

	stranger := httptest.NewRecorder()
	mux.ServeHTTP(stranger, httptest.NewRequest(http.MethodPost, "/api/plans/v1/chats/chat-1/sync", nil))
	fmt.Println(stranger.Code)
	// Output: 403
}
