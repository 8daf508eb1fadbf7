package conformance

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan"
)

// Outline gives a plan in the notation of the scenarios.
func Outline(snapshot plan.Snapshot) string {
	var lines []string
	for _, group := range snapshot.Groups {
		status := string(group.Status)
		if group.Held {
			status += ", held"
		}
		lines = append(lines, group.Title+" ("+status+")")
		for _, step := range group.Todos {
			lines = append(lines, "  "+line(step))
		}
	}
	for _, item := range snapshot.Todos {
		lines = append(lines, line(item))
	}
	return strings.Join(lines, "\n")
}

func line(item plan.Item) string {
	text := map[plan.Status]string{plan.Pending: "[ ] ", plan.InProgress: "[~] ", plan.Done: "[x] "}[item.Status]
	if item.Blocked {
		text = "[!] "
	}
	if item.Skipped {
		text = "[s] "
	}
	if item.Held {
		text = "[?] "
	}
	text += item.Title
	for _, part := range [][2]string{{"", item.Note}, {"agent: ", item.AgentNote}, {"user: ", item.UserNote}, {"by: ", item.Agent}} {
		if part[1] != "" {
			text += " // " + part[0] + part[1]
		}
	}
	for _, link := range item.Links.All() {
		text += " // link: " + link.Title
	}
	return text
}

// Items gives every item in plan order.
func Items(snapshot plan.Snapshot) (items []plan.Item) {
	for _, group := range snapshot.Groups {
		items = append(items, group.Todos...)
	}
	return append(items, snapshot.Todos...)
}

// idsByTitle lets the first item with a title win, and then the first group.
func idsByTitle(snapshot plan.Snapshot) map[string]string {
	ids := map[string]string{}
	for _, group := range slices.Backward(snapshot.Groups) {
		ids[group.Title] = group.ID
	}
	for _, item := range slices.Backward(Items(snapshot)) {
		ids[item.Title] = item.ID
	}
	return ids
}
