// Command go is an app that keeps plans in its own PostgreSQL database, and serves them from its own mux.
//
//	make server
//	bin/chatplan assets web/examples/go/assets
//	DATABASE_URL=postgres://… go run ./web/examples/go
//
// It expects the app's tables of schema.sql. Open /?chat=ID with a cookie "session" of the chat's owner.
package main

import (
	"cmp"
	"context"
	"embed"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/server"
	"github.com/chatplan/chatplan/host/store/postgres"
)

//go:embed assets
var assets embed.FS

type app struct {
	pool   *pgxpool.Pool
	plans  *host.Plans
	server *server.Server
}

func main() {
	ctx := context.Background()
	pool := must(pgxpool.New(ctx, os.Getenv("DATABASE_URL")))
	mux := http.NewServeMux()

	store := must(postgres.Open(ctx, pool))
	plans := must(host.New(host.Options{Store: store}))
	a := &app{pool: pool, plans: plans}
	a.server = must(server.New(plans, server.Options{Authorize: a.roles, OnUserEdit: a.wakeAgent}))
	mux.Handle("/api/plans/", a.server)
	mux.Handle("GET /assets/", must(server.Assets(assets, "assets")))
	mux.HandleFunc("DELETE /api/chats/{id}", a.deleteChat)

	mux.HandleFunc("GET /{$}", a.showPage)
	listener := must(net.Listen("tcp", cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080")))
	log.Printf("listening on http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, mux))
}

// must is for the start, where a failure should end the program.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
