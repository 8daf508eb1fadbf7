package host_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/host/store/sqlite"
	"github.com/chatplan/chatplan/plan"
)

const twoSteps = `{"groups":[{"title":"Ship","todos":[{"title":"Build"},{"title":"Test"}]}]}`

func openFile(tb testing.TB, path string) *sqlite.Store {
	tb.Helper()
	file := hosttest.Must(sqlite.Open(tb.Context(), path))
	tb.Cleanup(func() { _ = file.Close() })
	return file
}

func get(plans *host.Plans, chat string) *host.Plan { return hosttest.Must(plans.Get(chat)) }

// accepted returns a check of a command's two results.
func accepted(tb testing.TB) func(plan.Result, error) plan.Result {
	return func(result plan.Result, err error) plan.Result {
		tb.Helper()
		if err != nil || !result.OK {
			tb.Errorf("got %q, %v", result.Text, err)
		}
		return result
	}
}

func refused(t *testing.T, code string) func(plan.Result, error) {
	return func(result plan.Result, err error) {
		t.Helper()
		if err != nil || result.OK || result.Error.Code != code {
			t.Errorf("want %s, got %q, %v", code, result.Text, err)
		}
	}
}

func titles(t *testing.T, p *host.Plan) (all []string) {
	t.Helper()
	snapshot := hosttest.Must(p.Snapshot(t.Context()))
	for _, group := range append(snapshot.Groups, plan.Group{Todos: snapshot.Todos}) {
		for _, item := range group.Todos {
			all = append(all, item.Title)
		}
	}
	return all
}

func expectTitles(t *testing.T, p *host.Plan, want ...string) {
	t.Helper()
	if got := titles(t, p); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlanAndAgentsMemorySurviveARestart(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		ctx, ok, path := t.Context(), accepted(t), filepath.Join(t.TempDir(), "plans ?#%.db")
		const chat, step = "a/b\x00é", `{"group":"Ship","title":"Tag"}`
		p := get(open(t, host.Options{Store: openFile(t, path)}), chat)
		ok(p.Call(ctx, "todo_write", twoSteps, ""))
		ok(p.Checkpoint(ctx, "m1"))
		first := ok(p.Call(ctx, "todo_add", step, "call-1"))
		ok(p.Add(ctx, "Mine", ""))
		before := hosttest.Must(p.Snapshot(ctx))

		plans := open(t, host.Options{Store: openFile(t, path)})
		p = get(plans, chat)
		if again := ok(p.Call(ctx, "todo_add", step, "call-1")); !reflect.DeepEqual(again, first) {
			t.Errorf("the repeat gave %+v", again)
		}
		if after := hosttest.Must(p.Snapshot(ctx)); !reflect.DeepEqual(after, before) {
			t.Errorf("got %+v, want %+v", after, before)
		}
		ok(p.Rewind(ctx, "m1"))
		expectTitles(t, p, "Build", "Test", "Mine")
		expectTitles(t, get(plans, "a/b"))
	})
}

func TestTwoHostsOnOneFileKeepEveryChange(t *testing.T) {
	const writers, each = 4, 15
	path := filepath.Join(t.TempDir(), "plans.db")
	hosts := []*host.Plans{native(t, host.Options{Store: openFile(t, path)}), sandboxed(t, host.Options{Store: openFile(t, path)})}
	var running sync.WaitGroup
	for writer := range writers {
		running.Go(func() {
			for i := range each {
				for _, chat := range []string{"shared", strconv.Itoa(writer)} {
					accepted(t)(get(hosts[writer%2], chat).Add(t.Context(), fmt.Sprint(writer, " ", i), ""))
				}
			}
		})
	}
	running.Wait()
	for writer := range writers {
		own := titles(t, get(hosts[0], strconv.Itoa(writer)))
		shared := slices.DeleteFunc(titles(t, get(hosts[1], "shared")), func(title string) bool { return !slices.Contains(own, title) })
		if len(own) != each || !slices.Equal(shared, own) {
			t.Errorf("writer %d has %q in the shared chat and %q in its own", writer, shared, own)
		}
	}
}

func TestReadsAndRefusalsSeeTheOtherHostsChange(t *testing.T) {
	ctx, ok, file := t.Context(), accepted(t), openFile(t, filepath.Join(t.TempDir(), "plans.db"))
	here, there := get(native(t, host.Options{Store: file}), "c"), get(sandboxed(t, host.Options{Store: file}), "c")
	ok(here.Add(ctx, "First", ""))
	second := ok(there.Add(ctx, "Second", "")).Item.ID
	ok(here.Remove(ctx, second))
	expectTitles(t, there, "First")
}

func TestForkExportImportAndDelete(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		ctx, ok, plans := t.Context(), accepted(t), open(t, host.Options{})
		p := get(plans, "first")
		ok(p.Call(ctx, "todo_write", twoSteps, ""))
		ok(p.BeginTurn(ctx, "m1"))
		ok(p.Call(ctx, "todo_add", `{"group":"Ship","title":"Tag"}`, ""))

		ok(p.Fork(ctx, "branch", "m1"))
		expectTitles(t, get(plans, "branch"), "Build", "Test")
		refused(t, "exists")(p.Fork(ctx, "branch", ""))
		refused(t, "exists")(p.Fork(ctx, "first", ""))
		refused(t, "not_found")(p.Fork(ctx, "other", "m2"))

		for _, format := range []plan.Format{plan.JSON, plan.Markdown} {
			copied := get(plans, string(format))
			ok(copied.Import(ctx, []byte(hosttest.Must(p.Export(ctx, format)))))
			expectTitles(t, copied, "Build", "Test", "Tag")
		}
		if _, err := p.Export(ctx, "pdf"); err == nil {
			t.Error("a PDF was exported")
		}

		p.SetActivity(host.Waiting)
		if get(plans, "first").Activity() != host.Waiting || get(plans, "branch").Activity() != host.Idle {
			t.Error("the activity is not the chat's")
		}
		if err := plans.Delete(ctx, "first"); err != nil || p.Activity() != host.Idle {
			t.Errorf("got %v and %s", err, p.Activity())
		}
		expectTitles(t, p)
		expectTitles(t, get(plans, "branch"), "Build", "Test")
	})
}

func TestBadInput(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		ctx, plans := t.Context(), open(t, host.Options{})
		for _, chat := range []string{"", ".", "..", "\xff", strings.Repeat("x", plan.MaxChatID+1)} {
			if _, err := plans.Get(chat); !errors.Is(err, host.ErrChatID) {
				t.Errorf("%q gave %v", chat, err)
			}
		}
		p := get(plans, "c")
		accepted(t)(p.Call(ctx, "todo_list", "{}"+strings.Repeat(" ", plan.MaxCall-2), ""))
		refused(t, "limit")(p.Call(ctx, "todo_list", "{}"+strings.Repeat(" ", plan.MaxCall-1), ""))
		refused(t, "limit")(p.Call(ctx, "todo_write", strings.Repeat("[", 200_000), ""))
		refused(t, "limit")(p.Import(ctx, make([]byte, plan.MaxImport+1)))
		refused(t, "invalid_argument")(p.Add(ctx, "caf\xe9", ""))
		refused(t, "unknown_tool")(p.Call(ctx, "\xff", "", "\xff"))
		expectTitles(t, p)
	})
}

// hookedStore calls a hook after each Load.
type hookedStore struct {
	store.Store

	afterLoad func()
}

func (s *hookedStore) Load(ctx context.Context, chat string) ([]store.Record, error) {
	defer s.afterLoad()
	return s.Store.Load(ctx, chat)
}

func TestCancelledCommandChangesNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		hooked := &hookedStore{openFile(t, filepath.Join(t.TempDir(), "plans.db")), func() {}}
		p := get(open(t, host.Options{Store: hooked}), "c")

		running, cancel := context.WithCancel(t.Context())
		waiting, cancelWaiting := context.WithCancel(t.Context())
		waited := make(chan error)
		hooked.afterLoad = func() {
			go func() {
				_, err := p.Add(waiting, "Waiting", "")
				waited <- err
			}()
			cancelWaiting()
			if err := <-waited; !errors.Is(err, context.Canceled) {
				t.Errorf("the waiting command gave %v", err)
			}
			cancel()
		}
		if _, err := p.Add(running, "Running", ""); !errors.Is(err, context.Canceled) {
			t.Errorf("the running command gave %v", err)
		}

		hooked.afterLoad = func() {}
		accepted(t)(p.Add(t.Context(), "After", ""))
		expectTitles(t, p, "After")
	})
}

func TestCloseUnderLoad(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		plans := open(t, host.Options{})
		var started, running sync.WaitGroup
		for chat := range 4 {
			started.Add(1)
			running.Go(func() {
				p := get(plans, strconv.Itoa(chat))
				_, err := p.Add(t.Context(), "First", "")
				for started.Done(); err == nil; {
					_, err = p.Brief(t.Context())
				}
				if !errors.Is(err, host.ErrClosed) {
					t.Error(err)
				}
			})
		}
		started.Wait()
		if err := plans.Close(); err != nil {
			t.Error(err)
		}
		running.Wait()
	})
}
