package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan"
)

// CheckShape reports how a snapshot breaks the rules that hold for every plan, whatever made it.
func CheckShape(snapshot plan.Snapshot) error {
	ids, titles, working := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, group := range snapshot.Groups {
		title := strings.ToLower(group.Title)
		if titles[title] || ids[group.ID] || len(group.Todos) == 0 || group.Status != StatusOf(group) {
			return fmt.Errorf("the group %+v is a double, is empty or has the wrong status", group)
		}
		titles[title], ids[group.ID] = true, true
	}
	items, covered := Items(snapshot), Covered(snapshot)
	for i, item := range items {
		inLane := i >= len(items)-len(snapshot.Todos)
		if ids[item.ID] || (inLane || !item.Pinned) && inLane != (item.Origin == plan.User) || item.Blocked && item.Status != plan.Pending {
			return fmt.Errorf("the item %+v is a double, is in the wrong lane or is blocked but not pending", item)
		}
		if item.Held && item.Status == plan.Done || item.Agent != "" && item.Status == plan.Pending {
			return fmt.Errorf("the item %+v is held but done, or is an agent's but pending", item)
		}
		if item.Status != plan.Done && (item.Checked || item.Skipped || item.FinishedAt != "") || item.Checked && item.Skipped {
			return fmt.Errorf("the item %+v is open but has a finish, or is both checked and skipped", item)
		}
		ids[item.ID] = true
		if item.Status != plan.InProgress {
			continue
		}
		if working[item.Agent] || covered[item.ID] != "" {
			return fmt.Errorf("the item %+v is in progress beside another of that agent's, or under a hold", item)
		}
		working[item.Agent] = true
	}
	return nil
}

// Covered gives, for each open item that a hold covers, the id of the first such hold.
func Covered(snapshot plan.Snapshot) map[string]string {
	covered := map[string]string{}
	for _, group := range snapshot.Groups {
		hold := ""
		if group.Held {
			hold = group.ID
		}
		for _, step := range group.Todos {
			if hold == "" && step.Held {
				hold = step.ID
			}
			if hold != "" && step.Status != plan.Done {
				covered[step.ID] = hold
			}
		}
	}
	for _, item := range snapshot.Todos {
		if item.Held {
			covered[item.ID] = item.ID
		}
	}
	return covered
}

// CheckSteeringKept reports what of the user's steering an agent's call, or a rewind, has undone.
func CheckSteeringKept(before, after plan.Snapshot) error {
	now := ByID(after)
	for i, item := range Items(before) {
		kept, stays := now[item.ID]
		isUsers := item.Pinned || i >= len(Items(before))-len(before.Todos)
		if isUsers && (!stays || kept.Title != item.Title || kept.Pinned != item.Pinned || kept.Origin != item.Origin) ||
			stays && (kept.UserNote != item.UserNote || item.Held && !kept.Held) {
			return fmt.Errorf("the item %+v became %+v", item, kept)
		}
	}
	for _, group := range before.Groups {
		for _, kept := range after.Groups {
			if kept.ID == group.ID && (kept.Title != group.Title || kept.Pinned != group.Pinned || group.Held && !kept.Held) {
				return fmt.Errorf("the group %+v became %+v", group, kept)
			}
		}
	}
	return nil
}

// StatusOf gives the status that follows from a group's steps.
func StatusOf(group plan.Group) plan.Status {
	switch {
	case slices.ContainsFunc(group.Todos, func(step plan.Item) bool { return step.Status == plan.InProgress }):
		return plan.Active
	case slices.ContainsFunc(group.Todos, func(step plan.Item) bool { return step.Status != plan.Done }):
		return plan.Pending
	}
	return plan.Done
}

// Wording gives the user's lane without what the agent may change.
func Wording(snapshot plan.Snapshot) (lane []string) {
	for _, item := range snapshot.Todos {
		lane = append(lane, item.ID+" "+item.Title+" // "+item.Note)
	}
	return lane
}

// ByID gives the plan's items by id.
func ByID(snapshot plan.Snapshot) map[string]plan.Item {
	items := map[string]plan.Item{}
	for _, item := range Items(snapshot) {
		items[item.ID] = item
	}
	return items
}
