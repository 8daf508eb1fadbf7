package simulation_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestARestoreDoesNotBringBackADeletedPlan(t *testing.T) {
	for _, roles := range [][]string{bothRoles, {"user"}} {
		w, a, _ := withTrip(t)
		a.roles = roles
		backup := w.backup()
		w.call(w.server, "delete", "")
		w.sync(a)
		w.restore(backup)
		w.sync(a)
		if len(roles) == 2 {
			w.expect("", a)
		} else {
			w.expectRefused(a, "undeleted ")
		}
	}
}

func TestAPlanThatNeverSyncedIsNotTakenForADeletedOne(t *testing.T) {
	w, _, _ := withTrip(t)
	w.call(w.server, "delete", "")
	late := w.newDevice()
	w.skews[late.Replica] = -600_000
	w.call(late.Replica, "add", `{"title":"New wish"}`)
	w.skews[late.Replica] = 0
	w.sync(late)
	w.expect("[ ] New wish", late)
}

func TestAPlanIsDeletedThoughItsFirstPushWasNeverAnswered(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	w.call(a.Replica, "add", `{"title":"Wish"}`)
	w.send(a, "hello")
	w.pushUnanswered(a)
	w.call(w.server, "delete", "")
	w.sync(a)
	w.expect("")
}

const tripOutline = "Trip (pending)\n  [ ] Dates\n  [ ] Tickets"

// afterWipe gives a server that has lost even its deletion, a device that was told of it, and one that was not.
func afterWipe(t *testing.T) (w *world, told, stale *device) {
	w, told, stale = withTrip(t)
	w.call(w.server, "delete", "")
	w.sync(told)
	w.restore(nil)
	return w, told, stale
}

func TestAWipeDoesNotBringBackADeletedPlan(t *testing.T) {
	for _, toldFirst := range []bool{true, false} {
		w, told, stale := afterWipe(t)
		if toldFirst {
			w.sync(told)
		}
		w.sync(stale)
		w.sync(told)
		w.expect("", told, stale)
		w.expectRefused(told)
		if !slices.Contains(stale.said, "deleted") {
			t.Errorf("the other device heard %v", stale.said)
		}
	}
}

func TestADeviceThatMayNotDeleteSaysOnceThatThePlanCameBack(t *testing.T) {
	for _, toldFirst := range []bool{true, false} {
		w, told, stale := afterWipe(t)
		told.roles = []string{"user", "steer"}
		if toldFirst {
			w.sync(told)
		}
		w.sync(stale)
		w.sync(told)
		// The user has seen it since, so more roles do not delete it behind their back.
		told.roles = everyRole
		w.sync(told)
		w.expect(tripOutline, told)
		w.expectRefused(told, "undeleted ")
		w.expectRefused(stale)
	}
}

func TestANewPlanIsNotDeletedForHavingTakenInADeletedOne(t *testing.T) {
	w, told, stale := afterWipe(t)
	w.call(w.server, "add", `{"title":"Fresh start"}`)
	w.sync(stale)
	w.sync(told)
	w.expect(tripOutline+"\n[ ] Fresh start", told)
	w.expectRefused(told, "undeleted ")
}

func TestDeletingAgainSparesTheChatsLaterPlan(t *testing.T) {
	w, told, _ := withTrip(t)
	backup := w.backup()
	w.call(w.server, "delete", "")
	w.sync(told)
	w.call(w.server, "add", `{"title":"Fresh start"}`)
	newcomer := w.newDevice()
	w.sync(told, newcomer)
	w.restore(backup)
	w.sync(newcomer)
	w.sync(told)
	w.expect("[ ] Fresh start", told)
}

func TestAProbeSaysWhatBecameOfACopy(t *testing.T) {
	w, a, _ := withTrip(t)
	ask := func(copied object, roles ...string) string {
		before := w.backup()
		reply := w.do(w.server, command{Kind: "probe", Args: encode(copied), Roles: roles}, nil)
		if !maps.Equal(before, w.server.Records) {
			t.Error("a probe wrote")
		}
		if !reply.Result.OK {
			return reply.Result.Error.Code
		}
		answer := decode[struct {
			Type  string
			Empty bool
		}](reply.Output)
		return answer.Type + map[bool]string{true: " empty"}[answer.Empty]
	}
	held, other := object{"epoch": a.Head().Epoch, "roles": []string{"user", "steer"}}, object{"epoch": "eother"}
	got := []string{ask(held, everyRole...), ask(held, "user"), ask(other, everyRole...), ask(object{}, "read"), ask(held), ask(other)}
	w.call(w.server, "delete", "")
	got = append(got, ask(held), ask(other), ask(object{}))
	w.call(w.server, "add", `{"title":"Fresh start"}`)
	got = append(got, ask(held))
	const want = "known, unknown, unknown, unknown, forbidden, forbidden, deleted empty, forbidden, forbidden, deleted"
	if strings.Join(got, ", ") != want {
		t.Errorf("the answers are %q", got)
	}
}
