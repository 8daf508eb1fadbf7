package simulation_test

import "testing"

// regenerated gives a server whose agent has made the trip anew, and a device that still has the first one.
func regenerated(t *testing.T) (w *world, a *device) {
	w = newWorld(t, 1, 1)
	a = w.devices[0]
	w.call(w.server, "beginTurn", `{"key":"turn"}`)
	w.call(w.server, "todo_write", trip)
	w.sync(a)
	a.disconnect()
	w.call(w.server, "beginTurn", `{"key":"turn"}`)
	w.call(w.server, "todo_write", `{"groups":[{"title":"Trip","todos":["Dates","2. Tickets."]}]}`)
	return w, a
}

func TestARemovalTakesOutTheSuccessorAndARestoreDoesNotDoubleIt(t *testing.T) {
	for _, storedWithoutID := range []bool{false, true} {
		w, a := regenerated(t)
		id := a.Snapshot().Groups[0].Todos[1].ID
		w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
		if storedWithoutID {
			a.stripOutbox()
		}
		w.sync(a)
		w.expect("Trip (pending)\n  [ ] Dates", a)
		w.expectHints(w.call(w.server, "todo_list", ""), "user_removed")
		w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
		w.sync(a)
		w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
		w.call(w.server, "todo_add", `{"group":"Trip","title":"Tickets"}`)
	}
}

func TestRestoringARegeneratedGroupDoesNotDoubleItsSteps(t *testing.T) {
	w, a := regenerated(t)
	id := a.Snapshot().Groups[0].ID
	w.call(a.Replica, "remove", `{"id":"@Trip"}`)
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] 2. Tickets.", a)
}

func TestARemovalSparesAnAlikeStepThatTheUserSaw(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(w.server, "todo_add", `{"group":"Trip","title":"Tickets."}`)
	w.sync(a)
	id := a.Snapshot().Groups[0].Todos[1].ID
	w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets.", a)
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n  [ ] Tickets.", a)
}

func TestAnOfflineRewindDoesNotBringBackABarredStep(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	for _, branch := range []string{"first", "second"} {
		w.call(a.Replica, "beginTurn", `{"key":"turn"}`)
		w.call(a.Replica, "todo_write", trip)
		w.call(a.Replica, "checkpoint", `{"key":"`+branch+`"}`)
	}
	w.sync(a)
	a.disconnect()
	w.call(w.server, "remove", `{"id":"@Tickets"}`)
	w.call(a.Replica, "rewind", `{"key":"first"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates", a)
	w.expectRefused(a, "removed_by_user Tickets")
}

func TestARefilledRemovalTakesOutTheSuccessor(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(a.Replica, "remove", `{"id":"@Dates"}`)
	w.call(a.Replica, "todo_remove", `{"id":"@Tickets"}`)
	w.sync(a)
	w.restore(nil)
	w.call(w.server, "todo_write", trip)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Tickets", a)
}

func TestSteeringReachesTheStepThatWasMadeInItsPlace(t *testing.T) {
	w, a := regenerated(t)
	w.call(w.server, "todo_update", `{"id":"@2. Tickets.","status":"in_progress"}`)
	w.call(a.Replica, "steerRename", `{"id":"@Dates","title":"Days"}`)
	w.call(a.Replica, "steerHold", `{"id":"@Days"}`)
	w.call(a.Replica, "steerComment", `{"id":"@Tickets","text":"By train"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [?] Days\n  [ ] 2. Tickets. // user: By train", a)
}

func TestSteeringLinksAndAgentsSurviveAnUploadAndARefill(t *testing.T) {
	w := newWorld(t, 1, 2)
	a, old := w.devices[0], w.devices[1]
	w.sync(old)
	old.disconnect()
	w.call(old.Replica, "add", `{"title":"Adapter"}`)
	a.Mode = ""
	w.call(a.Replica, "todo_write", `{"groups":[{"title":"Trip","todos":["Dates","Tickets"]},{"title":"Pay","todos":["Card"]}]}`)
	dates := a.Snapshot().Groups[0].Todos[0].ID
	w.do(a.Replica, command{Kind: "call", Tool: "todo_update", Agent: "scout", Args: `{"id":"` + dates + `","status":"in_progress"}`}, nil)
	w.call(a.Replica, "attach", `{"title":"Calendar","to":"@Dates"}`)
	w.call(a.Replica, "steerHold", `{"id":"@Pay"}`)
	a.Mode, a.roles = "client", bothRoles
	if w.sync(a); len(w.server.Records) > 0 {
		t.Fatal("a token that may not steer has uploaded a hold")
	}
	a.roles = everyRole
	w.sync(a, old)
	backup := w.backup()
	w.call(a.Replica, "steerRename", `{"id":"@Trip","title":"Holiday"}`)
	w.call(a.Replica, "steerInsert", `{"after":"@Tickets","title":"Seats"}`)
	w.call(a.Replica, "steerMove", `{"id":"@Seats","before":"@Tickets"}`)
	w.call(a.Replica, "steerHold", `{"id":"@Tickets"}`)
	w.call(a.Replica, "steerApprove", `{"id":"@Pay"}`)
	w.call(a.Replica, "attach", `{"title":"Map","to":"@Dates"}`)
	w.sync(a)
	for _, restored := range []map[string]string{backup, nil} {
		w.restore(restored)
		a.roles = []string{"user", "steer"}
		w.sync(a, old)
		w.expect("Holiday (active)\n  [~] Dates // by: scout // link: Calendar // link: Map\n  [ ] Seats\n  [?] Tickets\n"+
			"Pay (pending)\n  [ ] Card\n[ ] Adapter", a, old)
		w.expectRefused(a)
	}
}

func TestAHoldOnAGroupThatIsBeingRegeneratedSurvivesAnUploadAndARefill(t *testing.T) {
	for _, loss := range []string{"never synced", "restored", "wiped"} {
		w := newWorld(t, 1, 1)
		a := w.devices[0]
		a.roles = everyRole
		if loss == "never synced" {
			a.Mode = ""
		}
		w.call(a.Replica, "add", `{"title":"Adapter"}`)
		var backup map[string]string
		if loss == "restored" {
			w.sync(a)
			backup = w.backup()
		}
		w.call(a.Replica, "beginTurn", `{"key":"turn"}`)
		w.call(a.Replica, "todo_write", trip)
		w.call(a.Replica, "steerRename", `{"id":"@Trip","title":"Holiday"}`)
		w.call(a.Replica, "steerHold", `{"id":"@Holiday"}`)
		w.call(a.Replica, "beginTurn", `{"key":"turn"}`)
		a.Mode = "client"
		if w.sync(a); loss != "never synced" {
			w.restore(backup)
			a.roles = []string{"user", "steer"}
			w.sync(a)
		}
		w.call(w.server, "todo_write", trip)
		w.sync(a)
		w.expect("Holiday (pending, held)\n  [ ] Dates\n  [ ] Tickets\n[ ] Adapter", a)
		w.expectRefused(a)
	}
}
