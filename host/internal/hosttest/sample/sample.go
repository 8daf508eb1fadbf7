// Package sample checks the plan that each store keeps a stored sample of, in format 2.
package sample

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/plan"
)

const (
	chatID       = `team\ñandú`
	snapshotFile = "testdata/format2/snapshot.json"
)

func open(t *testing.T, s store.Store) (lead *host.Plan, scout *host.Agent) {
	t.Helper()
	plans := hosttest.Must(host.Open(t.Context(), binary.Engine, host.Options{Store: s, CacheDir: hosttest.CacheDir()}))
	t.Cleanup(func() { _ = plans.Close() })
	lead = hosttest.Must(plans.Get(chatID))
	return lead, hosttest.Must(lead.Agent("scout"))
}

// expect gives a check that a command is refused with the code, or accepted if that is empty.
func expect(t *testing.T, code string) func(plan.Result, error) plan.Result {
	return func(result plan.Result, err error) plan.Result {
		t.Helper()
		if err != nil || result.OK != (code == "") || !result.OK && result.Error.Code != code {
			t.Fatalf("want %q, got %s, %v", code, result.Text, err)
		}
		return result
	}
}

func idsByTitle(t *testing.T, p *host.Plan) map[string]string {
	ids := map[string]string{}
	for _, group := range hosttest.Must(p.Snapshot(t.Context())).Groups {
		ids[group.Title] = group.ID
		for _, step := range group.Todos {
			ids[step.Title] = step.ID
		}
	}
	return ids
}

func start(id string) string { return `{"id":"` + id + `","status":"in_progress"}` }

// Check reads the sample, which uses all that format 2 added, and finds that each part of it still binds the agents.
func Check(t *testing.T, s store.Store) {
	t.Helper()
	ctx, ok := t.Context(), expect(t, "")
	lead, scout := open(t, s)
	var want plan.Snapshot
	if err := json.Unmarshal(hosttest.Must(os.ReadFile(snapshotFile)), &want); err != nil {
		t.Fatal(err)
	}
	if got := hosttest.Must(lead.Snapshot(ctx)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if news := ok(lead.News(ctx, "")).Text; !strings.Contains(news, "Only the new files") {
		t.Errorf("the agent heard %s", news)
	}
	ids := idsByTitle(t, lead)
	expect(t, "needs_approval")(lead.Call(ctx, "todo_update", start(ids["Deploy"]), ""))
	expect(t, "needs_approval")(lead.Call(ctx, "todo_update", start(ids["Write the post"]), ""))
	expect(t, "pinned")(lead.Call(ctx, "todo_remove", `{"id":"`+ids["Test on staging"]+`"}`, ""))
	expect(t, "removed_by_user")(lead.Call(ctx, "todo_add", `{"group":"Ship","title":"Tweet"}`, ""))
	expect(t, "taken")(hosttest.Must(lead.Agent("other")).Call(ctx, "todo_update", start(ids["Build"]), ""))
	ok(scout.MayWork(ctx))
	ok(lead.Rewind(ctx, "m1"))
	if ids = idsByTitle(t, lead); ids["Write the post"] != "" || ids["Back up"] == "" {
		t.Errorf("the rewind left %v", ids)
	}
}
