package simulation_test

import (
	"cmp"
	"maps"
	"strings"
	"testing"
)

var readOnly = []string{"read"}

// checkViewed fails for a frame that shows a viewer more than the server's snapshot does.
func (w *world) checkViewed(frame string) {
	w.Helper()
	sent := decode[struct{ Nodes []node }](cmp.Or(frame, "{}")).Nodes
	if len(sent) == 0 {
		return
	}
	shown := map[string]bool{}
	for _, n := range (reader{}).read(w.server.Records) {
		if n.live() {
			shown[n.ID], shown[n.Group] = true, true
		}
	}
	for _, n := range sent {
		onlyCounts := n.Kind == "dropped" && n.Title == "…" && n.Note+n.Task+string(n.Work) == ""
		if !shown[n.ID] && !onlyCounts || n.Former != "" {
			w.Fatalf("a viewer gets %q in\n%s", n.Title, frame)
		}
	}
}

// withSecrets gives a plan whose user has taken the word "secret" out in every way, and a viewer who came later.
func withSecrets(t *testing.T) (w *world, owner, viewer *device, ids []string) {
	w, owner, _ = withTrip(t)
	ids = append(ids, w.call(w.server, "add", `{"title":"A secret item","note":"A secret note"}`).Item.ID)
	ids = append(ids, w.call(w.server, "todo_add", `{"group":"A secret task","title":"A secret step"}`).Item.ID)
	w.call(w.server, "todo_add", `{"group":"Trip","title":"Log in with the secret"}`)
	w.call(w.server, "remove", `{"id":"@A secret item"}`)
	w.call(w.server, "remove", `{"id":"@A secret task"}`)
	w.call(w.server, "steerRename", `{"id":"@Log in with the secret","title":"Log in"}`)
	w.sync(owner)
	viewer = w.newDevice()
	viewer.roles = readOnly
	w.sync(viewer)
	return w, owner, viewer, ids
}

func (w *world) expectNoSecret(viewer *device) {
	w.Helper()
	for record := range maps.Values(viewer.Records) {
		if strings.Contains(record, " secret") {
			w.Fatalf("the viewer holds %s", record)
		}
	}
}

func TestAViewerGetsNothingThatWasRemovedOrReworded(t *testing.T) {
	w, owner, viewer, _ := withSecrets(t)
	w.call(w.server, "todo_update", `{"id":"@Log in","status":"done"}`)
	w.sync()
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n  [x] Log in", viewer)

	// A refill sends the removed records round again.
	w.restore(nil)
	w.sync(owner, viewer)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n  [x] Log in", viewer)
	w.expectNoSecret(viewer)
}

func TestAViewerLearnsNothingFromARefusalOrAnExport(t *testing.T) {
	w, _, _, ids := withSecrets(t)
	for i, id := range ids {
		reply := w.forge("c"+id, readOnly, object{"actor": "user", "ops": []object{{"op": "restore", "id": id}}})
		if !strings.Contains(reply.Output, "forbidden") || strings.Contains(reply.Output, " secret") {
			t.Errorf("%d: the answer is %s", i, reply.Output)
		}
	}
	export := command{Kind: "export", Args: `{"format":"json"}`, Roles: bothRoles}
	owners := w.do(w.server, export, nil)
	export.Roles = readOnly
	viewers := w.do(w.server, export, nil)
	if !strings.Contains(owners.Output, "secret") || strings.Contains(viewers.Output, "secret") || owners.Etag == viewers.Etag {
		t.Errorf("the owner gets %s %s and the viewer %s %s", owners.Etag, owners.Output, viewers.Etag, viewers.Output)
	}
}

func TestAViewerSeesWhatIsRestored(t *testing.T) {
	w, _, viewer, ids := withSecrets(t)
	w.call(w.server, "restore", `{"id":"`+ids[1]+`"}`)
	w.sync()
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n  [ ] Log in\nA secret task (pending)\n  [ ] A secret step", viewer)
}

func TestAViewerWhoMayNowEditGetsTheRest(t *testing.T) {
	w, _, viewer, _ := withSecrets(t)
	viewer.roles = everyRole
	w.sync(viewer)
	if !maps.Equal((reader{}).read(viewer.Records), (reader{}).read(w.server.Records)) {
		t.Errorf("the device holds %v", viewer.Records)
	}
}
