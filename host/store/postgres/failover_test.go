//go:build extra

package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/host/store/postgres"
)

const poolSize = 6

func TestAfterASilentFailoverTheNextRoundWorks(t *testing.T) {
	server := hosttest.StartPostgres(t)
	cases := map[string]struct {
		callers int
		// patience is the callers' own limit, if they have one.
		patience time.Duration
		want     error
	}{
		"every connection is in use":  {callers: poolSize, want: store.ErrUnreachable},
		"the others are idle":         {callers: 1, want: store.ErrUnreachable},
		"the caller gives up earlier": {callers: 1, patience: time.Second, want: context.DeadlineExceeded},
	}
	var running sync.WaitGroup // t.Parallel would run only as many as there are cores, and these only wait.
	defer running.Wait()
	for name, c := range cases {
		running.Go(func() {
			t.Run(name, func(t *testing.T) {
				address, failOver := startProxy(t, server.CreateDatabase())
				pool := hosttest.ConnectPostgres(t, fmt.Sprint(address, "&pool_max_conns=", poolSize))
				s := hosttest.Must(postgres.Open(t.Context(), pool))
				fill(t, pool)
				failOver()

				ctx := t.Context()
				if c.patience > 0 {
					var cancel context.CancelFunc
					ctx, cancel = context.WithTimeout(ctx, c.patience)
					defer cancel()
				}
				together(c.callers, func(int) {
					if _, err := s.Head(ctx, "c"); !errors.Is(err, c.want) {
						t.Errorf("during the failover, got %v", err)
					}
				})
				together(2*poolSize, func(caller int) {
					if err := useEveryMethod(t.Context(), s, fmt.Sprint(caller)); err != nil {
						t.Errorf("after the failover, got %v", err)
					}
				})
				fill(t, pool)
			})
		})
	}
}

func together(callers int, call func(caller int)) {
	var calling sync.WaitGroup
	for caller := range callers {
		calling.Go(func() { call(caller) })
	}
	calling.Wait()
}

// fill has the app use every connection that its pool may have.
func fill(t *testing.T, pool *pgxpool.Pool) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for range poolSize {
		conn := hosttest.Must(pool.Acquire(ctx))
		defer conn.Release()
		if err := conn.Ping(ctx); err != nil {
			t.Errorf("the app's own query got %v", err)
		}
	}
}

// startProxy gives another URL of the database. After failOver, the connections that were open get no answer and
// no reset, and new ones work.
func startProxy(t *testing.T, database string) (proxied string, failOver func()) {
	listener := hosttest.Must(net.Listen("tcp", "127.0.0.1:0"))
	context.AfterFunc(t.Context(), func() { _ = listener.Close() })
	address := hosttest.Must(url.Parse(database))
	target := address.Host
	address.Host = listener.Addr().String()

	var failovers atomic.Int32
	carry := func(from, to net.Conn, since int32) {
		context.AfterFunc(t.Context(), func() { _ = from.Close() })
		for buffer := make([]byte, 1<<16); ; {
			n, err := from.Read(buffer)
			if failovers.Load() != since {
				return
			}
			if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
				_ = to.Close()
				return
			}
		}
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			go carry(near, far, failovers.Load())
			go carry(far, near, failovers.Load())
		}
	}()
	return address.String(), func() { failovers.Add(1) }
}
