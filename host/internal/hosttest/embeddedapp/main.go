// Command embeddedapp lets the servers' black-box tests run against package server on host.New. It takes the
// flags of `chatplan serve` that they use. Sync and delete go to server.New, with an Authorize that reads the
// tests' tokens, and the other routes to server.NewWithTokens on the same plans.
package main

import (
	"context"
	"flag"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/host/server"
	"github.com/chatplan/chatplan/host/store/sqlite"
)

func main() {
	addr, data := flag.String("addr", "", ""), flag.String("data", "", "")
	flag.String("cache", "", "") // The tests pass it to every Go server, and host.New compiles nothing.
	flag.Parse()
	ctx, log := context.Background(), slog.New(slog.NewJSONHandler(os.Stderr, nil))
	secret := os.Getenv("CHATPLAN_SECRET")
	key := hosttest.Must(routes.NewKey(secret))
	file := hosttest.Must(sqlite.Open(ctx, filepath.Join(*data, "app.db")))
	plans := hosttest.Must(host.New(host.Options{Store: file}))
	listener := hosttest.Must(net.Listen("tcp", *addr))

	forPages := hosttest.Must(server.New(plans, server.Options{Authorize: rolesBy(key), Log: log}))
	// Package server knows nothing of a token's expiry. An app with brief tokens gives its sockets a brief life.
	forBriefTokens := hosttest.Must(server.New(plans, server.Options{Authorize: rolesBy(key), Log: log, SocketLifetime: time.Second}))
	others := hosttest.Must(server.NewWithTokens(plans, server.TokenOptions{Secret: secret, Log: log}))
	log.Info("listening", "addr", listener.Addr().String())
	panic(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodDelete && !strings.HasSuffix(r.URL.Path, "/sync") && !strings.HasSuffix(r.URL.Path, "/delete") {
			others.ServeHTTP(w, r)
			return
		}
		// The tests' pages have a new origin each time. Package server's own tests cover that check.
		r.Header.Set("Sec-Fetch-Site", "same-origin")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, offered, _ := strings.Cut(r.Header.Get("Sec-WebSocket-Protocol"), "bearer.")
		if grant, err := key.Verify(offered); err == nil && time.Until(grant.Expires) < time.Minute {
			forBriefTokens.ServeHTTP(w, r)
		} else {
			forPages.ServeHTTP(w, r)
		}
	})))
}

func rolesBy(key *routes.Key) func(*http.Request, string) ([]server.Role, error) {
	return func(r *http.Request, chatID string) (roles []server.Role, _ error) {
		for _, role := range key.RolesOf(r, chatID) {
			roles = append(roles, server.Role(role))
		}
		return roles, nil
	}
}
