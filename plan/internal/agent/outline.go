package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// statedGroup is a group as todo_write states it. Its steps are operations that still lack a kind.
type statedGroup struct {
	title string
	steps []*record.Op
}

// outline reads the arguments of todo_write. Matching groups merge.
func (in *input) outline(v json.Value) (groups []*statedGroup, merge bool) {
	args := arguments{{key: keyGroups, value: v}}
	if v.Kind() != json.Array {
		args = in.object("", v)
	}
	byTitle, steps := map[string]*statedGroup{}, 0
	for _, entry := range in.groupEntries(v, args) {
		if entry.Kind() == json.String && looksEncoded(entry.Text(), "{") {
			in.repaired, entry = true, in.unwrap(keyGroups, entry.Text())
		}
		group := in.group(in.object(keyGroups, entry))
		steps += len(group.steps)
		if steps > record.MaxItems {
			in.fail(record.OverLimit(keyGroups, "The plan", record.MaxItems, "items"))
		}
		if in.refusal != nil {
			return nil, false
		}
		if same := byTitle[text.Fold(group.title)]; same != nil {
			same.steps = append(same.steps, group.steps...)
		} else {
			byTitle[text.Fold(group.title)], groups = group, append(groups, group)
		}
	}
	return groups, args.hasTrue(keyMerge)
}

// groupEntries takes an empty list only in so many words, since that clears the plan (W7).
func (in *input) groupEntries(v json.Value, args arguments) []json.Value {
	entries, present := in.list(args, keyGroups)
	switch {
	case len(entries) > 0, present && v.Kind() != json.Array:
		return entries
	case args.has(keyTitle) || args.has(keyGroup) || args.has(keyDescription) || args.has(keyTask):
		in.repaired = true
		return []json.Value{v}
	}
	in.invalid(keyGroups, "todo_write needs groups: a list of groups, each with a title and its steps in todos.")
	return nil
}

func (in *input) group(args arguments) *statedGroup {
	if !args.has(keyTitle) {
		args.alias(keyGroup, keyTitle)
	}
	group := &statedGroup{title: in.newTitle(args)}
	in.steps(group, args)
	if group.title == "" {
		in.invalid(keyTitle, "Each of the groups needs a title.")
	} else if len(group.steps) == 0 {
		in.invalid(keyTodos, `The group "`+group.title+`" has no steps. Each of the groups needs its steps in todos.`)
	}
	return group
}
