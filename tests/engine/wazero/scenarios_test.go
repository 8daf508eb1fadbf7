// Package wazero_test runs the scenarios through package host, under wazero and natively, as a program outside
// the module would.
package wazero_test

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store/sqlite"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func native(t *testing.T, options host.Options) *host.Plans {
	t.Helper()
	plans := must(host.New(options))
	t.Cleanup(func() { _ = plans.Close() })
	return plans
}

func sandboxed(t *testing.T, options host.Options) *host.Plans {
	t.Helper()
	options.CacheDir = "../../../.cache/wazero"
	plans := must(host.Open(t.Context(), must(os.ReadFile("../../../host/internal/binary/plan.wasm")), options))
	t.Cleanup(func() { _ = plans.Close() })
	return plans
}

// driver gives the calls to its hosts in turn.
type driver struct {
	t     *testing.T
	hosts []*host.Plans
	calls int
}

func (d *driver) plan() *host.Plan { return must(d.hosts[d.calls%len(d.hosts)].Get(d.t.Name())) }

// agent is what the lead and a named agent share.
type agent interface {
	Call(ctx context.Context, tool, args, callID string) (plan.Result, error)
	News(ctx context.Context, callID string) (plan.Result, error)
	MayWork(ctx context.Context) (plan.Result, error)
	Attach(ctx context.Context, link plan.Link, to string) (plan.Result, error)
	BeginTurn(ctx context.Context, key string) (plan.Result, error)
	BeginReview(ctx context.Context, key string) (plan.Result, error)
	Checkpoint(ctx context.Context, key string) (plan.Result, error)
	Rewind(ctx context.Context, key string) (plan.Result, error)
	Brief(ctx context.Context) (plan.Brief, error)
	TurnBrief(ctx context.Context) (plan.Brief, error)
}

func (d *driver) agent(call conformance.Call) agent {
	if call.As == "" {
		return d.plan()
	}
	return must(d.plan().Agent(call.As))
}

func (d *driver) Run(call conformance.Call) plan.Result {
	d.calls++
	switch call.By {
	case "agent":
		return must(d.agent(call).Call(d.t.Context(), call.Name, call.Args, call.CallID))
	case "host":
		return must(d.forAgent(call))
	case "steer":
		return must(d.steer(call))
	}
	return must(d.edit(call))
}

func (d *driver) forAgent(call conformance.Call) (plan.Result, error) {
	ctx, a, args := d.t.Context(), d.agent(call), call.Arguments()
	switch call.Name {
	case "news":
		return a.News(ctx, call.CallID)
	case "mayWork":
		return a.MayWork(ctx)
	case "attach":
		return a.Attach(ctx, plan.Link{Title: args.Title, URL: args.URL}, args.To)
	case "release":
		return a.(*host.Agent).Release(ctx)
	case "beginTurn":
		if args.Review {
			return a.BeginReview(ctx, args.Key)
		}
		return a.BeginTurn(ctx, args.Key)
	case "checkpoint":
		return a.Checkpoint(ctx, args.Key)
	case "rewind":
		return a.Rewind(ctx, args.Key)
	}
	panic("no method for " + call.Name)
}

func (d *driver) steer(call conformance.Call) (plan.Result, error) {
	ctx, p, args := d.t.Context(), d.plan(), call.Arguments()
	switch call.Name {
	case "rename":
		return p.Rename(ctx, args.ID, args.Title)
	case "insert":
		return p.Insert(ctx, args.Title, args.After)
	case "move":
		return p.Reorder(ctx, args.ID, args.Before)
	case "sendBack":
		return p.SendBack(ctx, args.ID, args.Text)
	case "comment":
		return p.Comment(ctx, args.ID, args.Text)
	case "hold":
		return p.Hold(ctx, args.ID)
	case "approve":
		return p.Approve(ctx, args.ID)
	}
	panic("no method for " + call.Name)
}

func (d *driver) edit(call conformance.Call) (plan.Result, error) {
	ctx, p, args := d.t.Context(), d.plan(), call.Arguments()
	switch call.Name {
	case "add":
		return p.Add(ctx, args.Title, *cmp.Or(args.Note, new("")))
	case "paste":
		return p.Paste(ctx, args.Text)
	case "update":
		return p.Update(ctx, args.ID, args.Edit)
	case "move":
		return p.Move(ctx, args.ID, args.Before)
	case "remove":
		return p.Remove(ctx, args.ID)
	case "restore":
		return p.Restore(ctx, args.ID)
	case "clearFinished":
		return p.ClearFinished(ctx)
	}
	panic("no method for " + call.Name)
}

func (d *driver) Brief(call conformance.Call) plan.Brief {
	if call.Arguments().Turn {
		return must(d.agent(call).TurnBrief(d.t.Context()))
	}
	return must(d.agent(call).Brief(d.t.Context()))
}

func (d *driver) Snapshot() plan.Snapshot { return must(d.plan().Snapshot(d.t.Context())) }

func runScenarios(t *testing.T, hosts ...*host.Plans) {
	t.Helper()
	conformance.RunScenarios(t, func(t *testing.T) conformance.Driver { return &driver{t: t, hosts: hosts} })
}

func TestScenariosInMemory(t *testing.T) {
	t.Run("New", func(t *testing.T) { runScenarios(t, native(t, host.Options{})) })
	t.Run("Open", func(t *testing.T) { runScenarios(t, sandboxed(t, host.Options{})) })
}

// Each call finds that the other host has changed the plan, so all that it knows comes from the file. The hosts
// run the engine in different ways, and each gets to go first.
func TestScenariosOnTwoHostsWithOneFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plans.db")
	onFile := func() host.Options {
		file := must(sqlite.Open(t.Context(), path))
		t.Cleanup(func() { _ = file.Close() })
		return host.Options{Store: file}
	}
	fromNew, fromOpen := native(t, onFile()), sandboxed(t, onFile())
	t.Run("New,Open", func(t *testing.T) { runScenarios(t, fromNew, fromOpen) })
	t.Run("Open,New", func(t *testing.T) { runScenarios(t, fromOpen, fromNew) })
}
