//go:build extra

package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/hosttest/sample"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/host/store/postgres"
)

// TestPostgres starts the server once for all of its cases.
func TestPostgres(t *testing.T) {
	server := hosttest.StartPostgres(t)
	for name, test := range map[string]func(*rig){
		"a change is kept byte for byte":           keepsBytes,
		"a conflict or a failure changes nothing":  changesNothing,
		"one of many racing saves wins":            oneWins,
		"servers that start together make one set": startTogether,
		"newer tables are refused and left alone":  refusesNewer,
		"the app's own migration is enough":        ownMigration,
		"leases are replaced, ended and swept":     keepsLeases,
		"a watcher hears of every write":           watches,
		"the sample of format 2 opens":             opensSample,
		"named records and keys are read":          readsNamed,
		"a change or a Read reads only its rows":   readsLittle,
		"the call after an outage works":           recovers,
	} {
		t.Run(name, func(t *testing.T) { test(&rig{t, server, server.CreateDatabase()}) })
	}
}

// rig has an empty database.
type rig struct {
	*testing.T

	server *hosttest.Postgres
	url    string
}

func (r *rig) open(options string) *postgres.Store {
	return hosttest.Must(postgres.Open(r.Context(), hosttest.ConnectPostgres(r, r.url+options)))
}

func (r *rig) exec(statements string) {
	hosttest.Must(hosttest.ConnectPostgres(r, r.url).Exec(r.Context(), statements))
}

func (r *rig) save(s store.Store, chat string, change store.Change) {
	r.Helper()
	if err := s.Save(r.Context(), chat, change); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) expect(s store.Store, chat string, want ...string) {
	r.Helper()
	var got []string
	for _, record := range hosttest.Must(s.Load(r.Context(), chat)) {
		got = append(got, record.Key+"="+string(record.Value))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		r.Errorf("%q holds %q, want %q", chat, got, want)
	}
}

// change takes the records to put as key=value, and those to delete as a bare key.
func change(oldHead, newHead string, records ...string) store.Change {
	c := store.Change{NewHead: []byte(newHead)}
	if oldHead != "" {
		c.OldHead = []byte(oldHead)
	}
	for _, record := range records {
		if key, value, put := strings.Cut(record, "="); put {
			c.Put = append(c.Put, store.Record{Key: key, Value: []byte(value)})
		} else {
			c.Delete = append(c.Delete, key)
		}
	}
	return c
}

var oddNames = []string{"c", "\x00", `\0`, `\\0`, "'; --", "\ufeffc", strings.Repeat("🙂", 256)}

func keepsBytes(r *rig) {
	const odd = `a={"z":1, "a":"\u0000\ud800 \\ \" é🙂{,}NULL"}`
	// An app may have set its pool up so for a pooler.
	for i, options := range []string{"", "&default_query_exec_mode=simple_protocol"} {
		s := r.open(options)
		for _, name := range oddNames {
			chat := fmt.Sprint(name, i)
			if head := hosttest.Must(s.Head(r.Context(), chat)); head != nil {
				r.Errorf("%q began with the head %q", chat, head)
			}
			r.save(s, chat, change("", "1", "a=old", "b=gone"))
			r.save(s, chat, change("1", "2", odd, "b", "never-there"))
			r.save(s, chat, change("2", "3"))
			r.expect(s, chat, odd, "head=3")
			if head := hosttest.Must(s.Head(r.Context(), chat)); string(head) != "3" {
				r.Errorf("%q has the head %q", chat, head)
			}
		}
	}
}

func changesNothing(r *rig) {
	s := r.open("")
	r.save(s, "c", change("", "1", "a=kept", "b=kept"))
	for _, old := range []string{"", "0"} {
		if err := s.Save(r.Context(), "c", change(old, "2", "a=lost", "b", "c=new")); !errors.Is(err, store.ErrConflict) {
			r.Errorf("after the head %q, got %v", old, err)
		}
	}
	r.exec(`ALTER TABLE chatplan_records ADD CHECK (value <> 'refused')`)
	if err := s.Save(r.Context(), "c", change("1", "2", "a=lost", "b", "c=refused")); err == nil || errors.Is(err, store.ErrUnreachable) {
		r.Errorf("got %v", err)
	}
	r.expect(s, "c", "a=kept", "b=kept", "head=1")
}

func oneWins(r *rig) {
	for _, level := range []string{"read%20committed", "serializable"} {
		s := r.open("&default_transaction_isolation=" + level)
		for _, heads := range [][2]string{{"", "1"}, {"1", "2"}} {
			var wins atomic.Int32
			var racing sync.WaitGroup
			for i := range 16 {
				racing.Go(func() {
					if err := s.Save(r.Context(), level, change(heads[0], heads[1], fmt.Sprintf("%s/%d=x", heads[1], i))); err == nil {
						wins.Add(1)
					} else if !errors.Is(err, store.ErrConflict) {
						r.Error(err)
					}
				})
			}
			if racing.Wait(); wins.Load() != 1 {
				r.Errorf("%s: %d won", level, wins.Load())
			}
		}
		if records := hosttest.Must(s.Load(r.Context(), level)); len(records) != 3 {
			r.Errorf("%s: got %q", level, records)
		}
	}
}

func readsNamed(r *rig) { hosttest.CheckSelective(r.T, r.open("")) }

// useEveryMethod needs a chat with nothing stored.
func useEveryMethod(ctx context.Context, s *postgres.Store, chat string) error {
	saved := errors.Join(s.Save(ctx, chat, change("", "1", "a="+chat)), s.Save(ctx, chat, change("1", "2")),
		s.SetLease(ctx, chat, store.Lease{Activity: "working", Expires: time.Now().Add(time.Hour)}))
	head, headErr := s.Head(ctx, chat)
	all, loadErr := s.Load(ctx, chat)
	named, readErr := s.Read(ctx, chat, []string{"a"})
	keys, keysErr := s.Keys(ctx, chat)
	leases, leasesErr := s.Leases(ctx, chat)
	if err := errors.Join(saved, headErr, loadErr, readErr, keysErr, leasesErr); err != nil {
		return err
	}
	if string(head) != "2" || len(all) != 2 || len(keys) != 2 || len(leases) != 1 || len(named) != 1 || string(named[0].Value) != chat {
		return fmt.Errorf("%s holds %q, %q, %q, %q and %v", chat, head, all, named, keys, leases)
	}
	return nil
}

func readsLittle(r *rig) {
	const records, changes = 2000, 30
	pool := hosttest.ConnectPostgres(r, r.url+"&pool_max_conns=1")
	s := hosttest.Must(postgres.Open(r.Context(), pool))
	r.save(s, "c", change("", "0"))
	r.exec(fmt.Sprintf(`INSERT INTO chatplan_records SELECT 'c', n, repeat('x', 200) FROM generate_series(1, %d) AS n`, records))
	for i := range changes {
		r.save(s, "c", change(fmt.Sprint(i), fmt.Sprint(i+1), "a=new", fmt.Sprint(i+1)))
		hosttest.Must(s.Read(r.Context(), "c", []string{store.HeadKey, "a", "1000", "absent"}))
	}
	hosttest.Must(pool.Exec(r.Context(), `SELECT pg_stat_force_next_flush()`))
	var read, deleted int
	err := pool.QueryRow(r.Context(), `SELECT seq_tup_read + idx_tup_fetch, n_tup_del FROM pg_stat_user_tables
		WHERE relname = 'chatplan_records'`).Scan(&read, &deleted)
	if err != nil || deleted != changes || read >= records {
		r.Errorf("read %d rows to delete %d: %v", read, deleted, err)
	}
}

func startTogether(r *rig) {
	var starting sync.WaitGroup
	for range 8 {
		starting.Go(func() {
			if _, err := postgres.Open(r.Context(), hosttest.ConnectPostgres(r, r.url)); err != nil {
				r.Error(err)
			}
		})
	}
	starting.Wait()
}

func refusesNewer(r *rig) {
	s := r.open("")
	r.save(s, "c", change("", "1"))
	r.exec(`UPDATE chatplan_format SET version = 2`)
	for range 2 {
		if _, err := postgres.Open(r.Context(), hosttest.ConnectPostgres(r, r.url)); err == nil || !strings.Contains(err.Error(), "format 2") {
			r.Errorf("got %v", err)
		}
	}
	r.expect(s, "c", "head=1")
}

func ownMigration(r *rig) {
	r.exec(`CREATE SCHEMA plans; SET search_path = plans;` + string(hosttest.Must(os.ReadFile("schema.sql"))) + `
		CREATE ROLE rows_only LOGIN; GRANT USAGE ON SCHEMA plans TO rows_only;
		GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA plans TO rows_only`)
	s := r.open("&user=rows_only&search_path=public,plans")
	r.save(s, "c", change("", "1"))
	r.expect(s, "c", "head=1")
}

// watch returns once the store is listening.
func (r *rig) watch(s store.Shared) (heard chan string, ended chan error) {
	heard, ended = make(chan string, 100), make(chan error, 1)
	ready := make(chan struct{})
	go func() {
		ended <- s.Watch(r.Context(), func() { close(ready) }, func(chat string) { heard <- chat })
	}()
	<-ready
	return heard, ended
}

func keepsLeases(r *rig) {
	s, later := r.open(""), time.UnixMilli(time.Now().Add(time.Hour).UnixMilli())
	set := func(lease store.Lease) {
		if err := s.SetLease(r.Context(), "c", lease); err != nil {
			r.Fatal(err)
		}
	}
	for _, name := range oddNames[:5] {
		want := store.Lease{Agent: name, Activity: "waiting", Expires: later}
		set(store.Lease{Agent: name, Activity: "working", Expires: later.Add(time.Hour)})
		set(want)
		if got := hosttest.Must(s.Leases(r.Context(), "c")); !reflect.DeepEqual(got, []store.Lease{want}) {
			r.Errorf("got %+v", got)
		}
		set(store.Lease{Agent: name})
	}
	r.exec(`INSERT INTO chatplan_leases VALUES ('c', 'dead', 'working', 1)`)
	heard, _ := r.watch(s)
	set(store.Lease{Activity: "working", Expires: later})
	<-heard // The first sweep comes before the first notice.
	if got := hosttest.Must(s.Leases(r.Context(), "c")); len(got) != 1 || got[0].Agent != "" {
		r.Errorf("got %+v", got)
	}
}

func watches(r *rig) {
	writer := r.open("")
	heard, _ := r.watch(r.open(""))
	for _, chat := range oddNames {
		_ = writer.Save(r.Context(), "conflict", change("0", "1"))
		r.save(writer, chat, change("", "1"))
		if got := <-heard; got != chat {
			r.Errorf("heard %q, want %q", got, chat)
		}
	}
}

func recovers(r *rig) {
	pool := hosttest.ConnectPostgres(r, r.url)
	s := hosttest.Must(postgres.Open(r.Context(), pool))
	first, second := hosttest.Must(pool.Acquire(r.Context())), hosttest.Must(pool.Acquire(r.Context()))
	_, ended := r.watch(s)
	first.Release()
	second.Release()

	r.server.Stop()
	if err := <-ended; err == nil || errors.Is(err, context.Canceled) {
		r.Errorf("the watch ended with %v", err)
	}
	if err := s.Save(r.Context(), "c", change("", "1")); !errors.Is(err, store.ErrUnreachable) {
		r.Errorf("got %v", err)
	}
	r.server.Resume()
	r.save(s, "c", change("", "1"))
}

// The sample holds the tables too, as they were made then.
func opensSample(r *rig) {
	const stored = "testdata/format2/dump.sql"
	r.exec(string(hosttest.Must(os.ReadFile(stored))))
	sample.Check(r.T, r.open(""))
}
