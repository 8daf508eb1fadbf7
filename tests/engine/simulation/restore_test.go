package simulation_test

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// expectRefused compares with "code title // note (kept)", oldest first.
func (w *world) expectRefused(d *device, want ...string) {
	w.Helper()
	var got []string
	for _, r := range refusals(d) {
		line := strings.TrimSuffix(r.Code+" "+r.Title+" // "+r.Note, " // ")
		got = append(got, strings.TrimSuffix(line+" ("+r.Kept+")", " ()"))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.Fatalf("the device shows the refusals %q, and should show %q", got, want)
	}
}

func (w *world) backup() map[string]string { return maps.Clone(w.server.Records) }

func TestARestoreIsNoticedHoweverFarTheServerHasGoneOn(t *testing.T) {
	for _, calls := range []int{0, 3, 4, 40} {
		w, a, _ := withTrip(t)
		backup := w.backup()
		w.call(a.Replica, "add", `{"title":"Adapter"}`)
		w.sync(a)
		w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
		w.sync(a)
		w.call(a.Replica, "todo_update", `{"id":"@Dates","status":"done"}`)
		w.sync(a)
		w.restore(backup)
		w.call(w.server, "todo_add", `{"group":"Later","title":"Taxi"}`)
		for i := range calls {
			w.call(w.server, "todo_update", `{"id":"@Taxi","note":"`+strconv.Itoa(calls-i)+`"}`)
		}
		w.call(w.server, "todo_update", `{"id":"@Taxi","note":"0"}`)
		w.sync(a)
		w.expect("Trip (done)\n  [x] Dates\nLater (pending)\n  [ ] Taxi // 0\n[ ] Adapter", a)
		w.expectRefused(a)
	}
}

func TestAUsersTokenAddsWhatIsLackingAndMovesItForward(t *testing.T) {
	for _, wiped := range []bool{false, true} {
		w, a, _ := withTrip(t)
		a.roles = []string{"user"}
		backup := w.backup()
		w.call(w.server, "todo_update", `{"id":"@Dates","status":"done","note":"In May"}`)
		w.call(w.server, "todo_add", `{"group":"Trip","title":"Pack","status":"in_progress"}`)
		w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
		w.sync(a)
		if wiped {
			backup = nil
		}
		w.restore(backup)
		w.call(w.server, "add", `{"title":"Later"}`)
		w.sync(a)
		w.expect("Trip (active)\n  [x] Dates // In May\n  [~] Pack\n[ ] Later", a)
		w.expectRefused(a)
	}
}

func TestAUsersTokenShowsWhatItMayNotPutBack(t *testing.T) {
	w, a, b := withTrip(t)
	a.roles = []string{"user"}
	backup := w.backup()
	w.call(w.server, "todo_update", `{"id":"@Dates","title":"Days"}`)
	w.call(w.server, "todo_remove", `{"id":"@Tickets"}`)
	w.sync(a, b)
	w.restore(backup)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
	w.expectRefused(a, "forbidden Days", "forbidden Tickets")
	w.sync(b)
	w.expect("Trip (pending)\n  [ ] Days", a, b)
}

func TestARefillKeepsAnUndoAMoveAndADrop(t *testing.T) {
	w, a, behind := withTrip(t)
	for _, title := range []string{"One", "Two", "Three"} {
		w.call(w.server, "add", `{"title":"`+title+`"}`)
	}
	three := w.server.Snapshot().Todos[2].ID
	w.call(w.server, "remove", `{"id":"@Three"}`)
	w.call(w.server, "update", `{"id":"@Dates","status":"done"}`)
	backup := w.backup()
	w.call(w.server, "update", `{"id":"@One","title":"Uno"}`)
	w.sync(behind)
	behind.disconnect()
	w.call(w.server, "update", `{"id":"@Uno","title":"Eins"}`)
	w.call(w.server, "restore", `{"id":"`+three+`"}`)
	w.call(w.server, "update", `{"id":"@Dates","status":"pending"}`)
	w.call(w.server, "move", `{"id":"@Two","before":"@Eins"}`)
	w.call(w.server, "todo_remove", `{"id":"@Tickets"}`)
	w.sync(a)
	profiles := []map[string]string{maps.Clone(a.Records), maps.Clone(behind.Records)}
	for _, order := range [][]*device{{a, behind}, {behind, a}} {
		a.load(profiles[0])
		behind.load(profiles[1])
		w.restore(backup)
		w.sync(order[0])
		w.sync(order[1])
		w.expect("Trip (pending)\n  [ ] Dates\n[ ] Two\n[ ] Eins\n[ ] Three", a, behind)
		w.expectRefused(a)
		w.expectRefused(behind)
	}
}

func TestWhatBothSidesOfARestoreChangedIsShown(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(w.server, "add", `{"title":"Adapter"}`)
	backup := w.backup()
	w.call(w.server, "update", `{"id":"@Adapter","title":"Plug","note":"Type G"}`)
	w.sync(a, b)
	w.restore(backup)
	w.call(w.server, "update", `{"id":"@Adapter","title":"Charger"}`)
	w.sync(a)
	w.sync(b)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Charger // Type G", a, b)
	w.expectRefused(a, "lost Plug // Type G (item)")
	w.expectRefused(b, "lost Plug // Type G (item)")
}

func TestARestoreIsNoticedOnceTheOldestOfTheLogIsForgotten(t *testing.T) {
	w, a, _ := withTrip(t)
	for i := range 60 {
		steps := make([]string, 350)
		for j := range steps {
			steps[j] = fmt.Sprint(i, "/", j)
		}
		w.call(w.server, "todo_write", encode(object{"groups": []object{{"title": "Trip", "todos": steps}}}))
	}
	w.call(w.server, "todo_write", trip)
	if size := stored(w.server, "client/"); size > 270<<10 {
		t.Errorf("the log takes %d bytes", size)
	}
	// A device from before the log's first line is only behind.
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
	backup := w.backup()
	w.call(w.server, "todo_remove", `{"id":"@Tickets"}`)
	w.sync(a)
	w.restore(backup)
	w.call(w.server, "add", `{"title":"Later"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n[ ] Later", a)
	w.expectRefused(a)
}

func stored(r *conformance.Replica, prefix string) (bytes int) {
	for key, record := range r.Records {
		if strings.HasPrefix(key, prefix) {
			bytes += len(record)
		}
	}
	return bytes
}

func TestAnOldProfileLosesAndRepeatsNothing(t *testing.T) {
	for _, since := range []int{1, 2, 5} {
		w, a, _ := withTrip(t)
		w.call(a.Replica, "update", `{"id":"@Dates","status":"done"}`)
		profile := maps.Clone(a.Records)
		for i := range since {
			w.call(a.Replica, "add", `{"title":"Since `+strconv.Itoa(i)+`"}`)
		}
		w.sync(a)
		w.call(w.server, "update", `{"id":"@Dates","status":"pending"}`)
		want := conformance.Outline(w.server.Snapshot()) + "\n[ ] One\n[ ] Two"
		a.load(profile)
		w.call(a.Replica, "add", `{"title":"One"}`)
		w.call(a.Replica, "add", `{"title":"Two"}`)
		w.sync(a)
		w.expect(want, a)
		w.expectRefused(a)
	}
}

func TestAClientThatTheServerHasForgottenRepeatsNothing(t *testing.T) {
	w, a, b := withTrip(t)
	for d, title := range map[*device]string{a: "Dates", b: "Tickets"} {
		w.call(d.Replica, "update", `{"id":"@`+title+`","status":"done"}`)
		b.stripOutbox()
		w.pushUnanswered(d)
		w.call(w.server, "update", `{"id":"@`+title+`","status":"pending"}`)
	}
	for i := range 1001 {
		w.forge("c"+strconv.Itoa(i), bothRoles, object{"actor": "user"})
	}
	if w.server.Records["client/"+a.Head().Client] != "" {
		t.Fatal("the server still knows the client")
	}
	w.sync(a, b)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a, b)
}

func TestAWrongClockDecidesNothing(t *testing.T) {
	for _, skew := range []int64{-3_600_000, 3_600_000} {
		w, a, _ := withTrip(t)
		w.skews[a.Replica] = skew
		w.call(w.server, "add", `{"title":"Adapter"}`)
		backup := w.backup()
		w.sync(a)
		w.call(a.Replica, "update", `{"id":"@Adapter","title":"Plug"}`)
		w.sync(a)
		w.restore(backup)
		w.sync(a)

		a.disconnect()
		w.call(w.server, "todo_add", `{"title":"Before","group":"Trip"}`)
		w.call(a.Replica, "beginTurn", `{"key":"turn"}`)
		w.call(w.server, "todo_add", `{"title":"Since","group":"Trip"}`)
		w.sync(a)
		w.call(a.Replica, "beginTurn", `{"key":"turn"}`)
		w.sync(a)
		const want = "Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n  [ ] Before\n[ ] Plug"
		w.expect(want, a)

		// The same on the server, for the device's step.
		w.call(w.server, "beginTurn", `{"key":"turn"}`)
		w.call(a.Replica, "todo_add", `{"title":"Since","group":"Trip"}`)
		w.sync(a)
		w.call(w.server, "beginTurn", `{"key":"turn"}`)
		w.expect(want)
	}
}

func TestTextThatLosesAMergeIsKept(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(w.server, "add", `{"title":"Adapter"}`)
	w.call(w.server, "add", `{"title":"Visa"}`)
	w.sync(a, b)
	a.disconnect()
	b.disconnect()
	w.call(a.Replica, "update", `{"id":"@Adapter","title":"Plug","note":"Type G"}`)
	w.call(b.Replica, "update", `{"id":"@Adapter","title":"Charger","note":"USB"}`)
	w.call(a.Replica, "remove", `{"id":"@Visa"}`)
	w.call(b.Replica, "update", `{"id":"@Visa","title":"Passport","note":"Renew"}`)
	w.sync(a)
	w.sync(b)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Charger // USB", a, b)
	w.expectRefused(a, "overwritten Plug // Type G (item)")
	w.expectRefused(b, "not_found Passport // Renew (item)", "overwritten Plug // Type G (item)")

	w.call(b.Replica, "dismiss", `{"n":2}`)
	w.call(b.Replica, "todo_list", "")
	w.expectRefused(b, "not_found Passport // Renew (item)")
}

func TestARefusalNamesAStepThatIsGoneOnBothSides(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(a.Replica, "update", `{"id":"@Tickets","status":"done"}`)
	w.call(w.server, "todo_remove", `{"id":"@Tickets"}`)
	w.sync(a)
	w.expectRefused(a, "not_found Tickets")
}

func TestADeviceWithMoreRolesBringsBackWhatTheFirstRefillCouldNot(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(a.Replica, "steerComment", `{"id":"@Dates","text":"In May"}`)
	w.call(a.Replica, "steerHold", `{"id":"@Tickets"}`)
	w.sync(a, b)
	w.restore(nil)
	a.roles = []string{"user"}
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
	w.sync(b)
	w.expect("Trip (pending)\n  [ ] Dates // user: In May\n  [?] Tickets", a, b)
	w.expectRefused(b)
}

func TestALateRefillDoesNotUndoARestoreOrAnApproval(t *testing.T) {
	for edit, undo := range map[string]string{"remove": "restore", "steerHold": "steerApprove"} {
		w, a, b := withTrip(t)
		backup, id := w.backup(), `{"id":"`+a.Snapshot().Groups[0].Todos[1].ID+`"}`
		w.call(a.Replica, edit, id)
		w.sync(a, b)
		w.restore(backup)
		w.call(w.server, edit, id)
		w.call(w.server, undo, id)
		w.sync(b)
		w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", b)
		w.expectRefused(b, "lost Tickets")
	}
}

func TestARefillDoesNotFinishAStepThatHasBeenHeldSince(t *testing.T) {
	w, a, _ := withTrip(t)
	backup := w.backup()
	w.call(a.Replica, "todo_update", `{"id":"@Tickets","status":"done"}`)
	w.sync(a)
	w.restore(backup)
	w.call(w.server, "steerHold", `{"id":"@Tickets"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [?] Tickets", a)
	w.expectRefused(a, "needs_approval Tickets")
}

func TestARestoreThatReachesAServerBeforeItsLostRemovalHolds(t *testing.T) {
	w, a, b := withTrip(t)
	backup, id := w.backup(), w.server.Snapshot().Groups[0].Todos[1].ID
	w.sync(a)
	w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
	w.send(a, "push")
	w.deliver(w.take(0))
	w.flights = nil // The answer is lost.
	w.sync(b)
	w.restore(backup)
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	weak := w.newDevice()
	weak.load(b.Records)
	weak.roles = []string{"agent"} // It brings back the log, but may not bring back the removal.
	w.sync(weak)
	w.sync(a)
	w.sync(b)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a, b)
}
