package simulation_test

import (
	"strconv"
	"strings"
	"testing"
)

func TestTheAgentIsToldOfWorkThatAUsersDeviceRefilled(t *testing.T) {
	w, a, elsewhere := withTrip(t)
	a.roles = []string{"user"}
	backup := w.backup()
	w.call(w.server, "todo_update", `{"id":"@Dates","status":"done"}`)
	w.call(w.server, "todo_update", `{"id":"@Tickets","note":"Paid"}`)
	w.call(w.server, "todo_add", `{"group":"Trip","title":"Visa granted","status":"done"}`)
	w.sync(a)
	w.restore(backup)
	w.sync(a)
	w.sync(elsewhere)

	restart(w.server)
	for _, agent := range []*device{{Replica: w.server}, elsewhere} {
		news := w.call(agent.Replica, "news", "")
		w.expectHints(news, "refilled", "refilled", "refilled")
		if !strings.Contains(news.Text, `"Visa granted" came from the user's device, not from a call of yours. It is now done.`) {
			t.Errorf("the news is %s", news.Text)
		}
		w.expectHints(w.call(agent.Replica, "news", ""))
	}
}

func TestALargeRefillIsToldAsACount(t *testing.T) {
	w, a, _ := withTrip(t)
	a.roles = []string{"user"}
	for i := range 10 {
		w.call(w.server, "todo_add", `{"group":"Trip","title":"Step `+strconv.Itoa(i)+`"}`)
	}
	w.sync(a)
	w.restore(nil)
	w.sync(a)
	if news := w.call(w.server, "news", "").Text; !strings.HasPrefix(news, "12 items came from the user's device") {
		t.Errorf("the news is %s", news)
	}
}

func TestARefillByAnAgentsDeviceIsNoNews(t *testing.T) {
	w, a, _ := withTrip(t)
	w.restore(nil)
	w.sync(a)
	w.expect(tripOutline)
	w.expectHints(w.call(w.server, "news", ""))
}

func TestTheAgentIsToldOfAStepThatAUserRestoredFromNowhere(t *testing.T) {
	w, _, _ := withTrip(t)
	var step, group object
	for _, n := range (reader{}).read(w.server.Records) {
		if n.Kind == "group" {
			group = decode[object](n.record)
		} else {
			step = decode[object](n.record)
		}
	}
	step["id"], step["title"] = "forged", "Refund everything"
	ops := []object{{"op": "remove", "id": "forged", "home": group, "record": step}, {"op": "restore", "id": "forged"}}
	w.forge("c1", []string{"user"}, object{"actor": "user", "ops": ops})
	w.expectHints(w.call(w.server, "news", ""), "refilled")
}
