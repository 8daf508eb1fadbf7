package conformance_test

import (
	"slices"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// checkHolds is for a tool's call. A rewind may give a covered step the status that it once had.
func (m *model) checkHolds(before, after plan.Snapshot) {
	now, covered := conformance.ByID(after), conformance.Covered(after)
	for id, hold := range conformance.Covered(before) {
		// The agent may drop a step that is held only for its likeness to another.
		if item, stays := now[id]; stays && (hold == id || now[hold].Pinned || now[hold].ID == "" && isGroup(before, hold)) {
			if item.Status == plan.Done || covered[id] == "" {
				m.Fatalf("%s got out from under the hold on %s", id, hold)
			}
		}
	}
}

func isGroup(snapshot plan.Snapshot, id string) bool {
	return slices.ContainsFunc(snapshot.Groups, func(group plan.Group) bool { return group.ID == id })
}

// checkOthersWork is for a tool's call. It reports whether a hold has stopped another agent's item.
func (m *model) checkOthersWork(call conformance.Call, before, after plan.Snapshot) (stoppedAny bool) {
	now := conformance.ByID(after)
	for id, item := range conformance.ByID(before) {
		if item.Status != plan.InProgress || item.Agent == call.As {
			continue
		}
		_, stays := now[id]
		stopped := conformance.Covered(after)[id] != ""
		if !stays && call.Name == "todo_write" || call.As != "" && !stopped && now[id] != item {
			m.Fatalf("%q's call changed %s, which %q had in progress", call.As, id, item.Agent)
		}
		stoppedAny = stoppedAny || stopped
	}
	return stoppedAny
}

// checkOrder is for any call of an agent's. moved holds the groups in which the user has moved a step.
func (m *model) checkOrder(before, after plan.Snapshot) {
	old, now := groupsByStep(before), groupsByStep(after)
	order := func(snapshot plan.Snapshot, id string) (ids []string) {
		for _, step := range conformance.Items(snapshot) {
			if old[step.ID] == id && now[step.ID] == id {
				ids = append(ids, step.ID)
			}
		}
		return ids
	}
	for id := range m.moved {
		if !isGroup(after, id) {
			delete(m.moved, id)
		} else if !slices.Equal(order(before, id), order(after, id)) {
			m.Fatalf("the user's order of %s was not kept", id)
		}
	}
}

func (m *model) noteMove(call conformance.Call, before, after plan.Snapshot) {
	for _, group := range after.Groups {
		for _, step := range group.Todos {
			if call.By == "steer" && call.Name == "move" && step.ID == call.Arguments().ID && before.Revision != after.Revision {
				m.moved[group.ID] = true
			}
		}
	}
}

func groupsByStep(snapshot plan.Snapshot) map[string]string {
	groups := map[string]string{}
	for _, group := range snapshot.Groups {
		for _, step := range group.Todos {
			groups[step.ID] = group.ID
		}
	}
	return groups
}

// liftApprovedHolds takes out of before the holds that a rewind may lift: those that came back, on work that the
// user had approved and that is done on this branch (D6).
func (m *model) liftApprovedHolds(before, after plan.Snapshot) {
	lists, now := [][]plan.Item{before.Todos}, conformance.ByID(after)
	for _, group := range before.Groups {
		lists = append(lists, group.Todos)
	}
	for _, items := range lists {
		for i, item := range items {
			if m.approved[item.ID] && now[item.ID].Status == plan.Done {
				items[i].Held = false
			}
		}
	}
}
