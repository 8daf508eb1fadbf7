// Command go is an app that keeps plans in its own PostgreSQL database, and serves them from its own mux.
//
//	make engine package
//	DATABASE_URL=postgres://… go run ./web/examples/go
//
// It expects the app's tables of schema.sql. Open /?chat=ID with a cookie "session" of the chat's owner.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/server"
	"github.com/chatplan/chatplan/host/store/postgres"
)

//go:embed index.html
var page []byte

type app struct {
	pool  *pgxpool.Pool
	plans *host.Plans
}

func main() {
	ctx := context.Background()
	pool := must(pgxpool.New(ctx, os.Getenv("DATABASE_URL")))
	// A deployed program embeds this file, as docs/go.md shows.
	wasm := must(os.ReadFile("web/dist/plan.wasm"))
	mux := http.NewServeMux()

	store := must(postgres.Open(ctx, pool))
	plans := must(host.Open(ctx, wasm, host.Options{Store: store, CacheDir: ".cache/wazero"}))
	a := &app{pool, plans}
	mux.Handle("/api/plans/", must(server.New(plans, server.Options{Authorize: a.roles, OnUserEdit: a.wakeAgent})))

	mux.Handle("GET /dist/", http.FileServer(http.Dir("web")))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	listener := must(net.Listen("tcp", cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080")))
	log.Printf("listening on http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, mux))
}

// roles lets a chat's owner edit its plan, and nobody else see it.
func (a *app) roles(r *http.Request, chatID string) ([]server.Role, error) {
	var owns bool
	for _, session := range r.CookiesNamed("session") {
		const query = `SELECT EXISTS (SELECT FROM chats JOIN sessions USING (user_id) WHERE chats.id = $1 AND sessions.id = $2)`
		if err := a.pool.QueryRow(r.Context(), query, chatID, session.Value).Scan(&owns); err != nil {
			return nil, err
		}
	}
	if !owns {
		return nil, nil
	}
	return []server.Role{server.User, server.Steer}, nil
}

// must is for the start, where a failure should end the program.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
