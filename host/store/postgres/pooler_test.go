//go:build extra

package postgres_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store/postgres"
)

// TestBehindPgBouncer uses pools with pgx's defaults, which prepare every statement.
func TestBehindPgBouncer(t *testing.T) {
	server := hosttest.StartPostgres(t)
	for name, test := range map[string]func(*rig){
		"a change is kept byte for byte":                 keepsBytes,
		"a conflict or a failure changes nothing":        changesNothing,
		"servers that start together make one set":       startTogether,
		"named records and keys are read":                readsNamed,
		"many callers share few connections":             sharesConnections,
		"a watcher polls, and leaves no LISTEN of chats": polls,
	} {
		t.Run(name, func(t *testing.T) { test(&rig{t, server, server.Pooled(t, server.CreateDatabase())}) })
	}
}

func sharesConnections(r *rig) {
	// The second store meets whatever the first left on the server's connections.
	for start := range 2 {
		s := r.open("&pool_max_conns=8")
		var calling sync.WaitGroup
		for caller := range 16 {
			calling.Go(func() {
				for round := range 10 {
					if err := useEveryMethod(r.Context(), s, fmt.Sprint(start, caller, round)); err != nil {
						r.Error(err)
						return
					}
				}
			})
		}
		calling.Wait()
	}
}

func polls(r *rig) {
	pool := hosttest.ConnectPostgres(r, r.url)
	s := hosttest.Must(postgres.Open(r.Context(), pool))
	r.exec(`INSERT INTO chatplan_leases VALUES ('c', 'dead', 'working', 1)`)
	looks, ended := make(chan struct{}, 100), make(chan error, 1)
	go func() { ended <- s.Watch(r.Context(), func() { looks <- struct{}{} }, func(string) {}) }()
	for range 2 {
		select {
		case <-looks:
		case err := <-ended:
			r.Fatal(err)
		}
	}
	if leases := hosttest.Must(s.Leases(r.Context(), "c")); len(leases) != 0 {
		r.Errorf("the sweep left %+v", leases)
	}
	// Transactions that are open together hold all of the pooler's connections.
	for range 3 {
		tx := hosttest.Must(pool.Begin(r.Context()))
		defer func() { _ = tx.Rollback(r.Context()) }()
		if hosttest.Must(tx.Exec(r.Context(), `SELECT FROM pg_listening_channels() AS name WHERE name = 'chatplan'`)).RowsAffected() > 0 {
			r.Error("a shared connection listens for every change")
		}
	}
}
