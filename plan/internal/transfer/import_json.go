package transfer

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// maxGroups allows for groups without steps, which are left out.
const maxGroups = 2 * record.MaxItems

// isWholePlan reports whether a value claims to be an export or a ThinkRail plan. Much other JSON has a version too.
func isWholePlan(v json.Value) bool {
	var versioned, hasItems bool
	for at := v.Walk(); at.Next(); {
		switch at.Name {
		case "format":
			if at.Value.Kind() == json.Number {
				return true
			}
		case "version":
			versioned = at.Value.Kind() == json.Number
		case "groups", "todos":
			hasItems = true
		}
	}
	return versioned && hasItems
}

// readPlan reads an export or a ThinkRail plan.
func (im *importing) readPlan(v json.Value) *record.Refusal {
	format := record.FormatOf(v)
	if refusal := record.CheckFormat(format, record.ExportFormat, "The file"); refusal != nil {
		return refusal
	}
	if format < record.ExportFormat {
		v = record.UpgradeNodes(v)
	}
	var theirs int
	var groups, lane json.Value
	var removed []*hidden
	var dropped []*droppedStep
	refusal := decodeAt("", v, func(c *json.Codec) {
		c.Int("format", &format)
		c.Int("version", &theirs)
		c.RawList("groups", &groups)
		c.RawList("todos", &lane)
		c.Require(format != 0 || theirs == 0 || oldestThinkRail <= theirs && theirs <= newestThinkRail, "version", "2 to 6, in a ThinkRail plan")
		c.Require(format != 0 || theirs != 0, "format", "a number, as in an export")
		c.Require(groups != "" || lane != "", "groups", "a list")
		im.readUnshown(c)
		c.List(hiddenMember, 0, json.AtMost(maxHidden, func(i int) json.Shape { return json.At(&removed, i) }))
		c.List(droppedMember, 0, json.AtMost(record.MaxDropped, func(i int) json.Shape { return json.At(&dropped, i) }))
		im.leftOut.addUnread(c, "the plan's ")
	})
	im.thinkRail = format == 0
	for at, i := groups.Walk(), 0; refusal == nil && at.Next(); i++ {
		if i == maxGroups {
			return record.OverLimit("groups", "The list groups", maxGroups, "groups")
		}
		refusal = im.readGroup("groups["+strconv.Itoa(i)+"]", at.Value)
	}
	if refusal == nil {
		refusal = im.readItems("todos", lane, nil)
	}
	if refusal == nil {
		refusal = im.restoreHidden(removed)
	}
	if refusal == nil {
		refusal = im.restoreDropped(dropped)
	}
	return refusal
}

func decodeAt(path string, v json.Value, fields json.Func) *record.Refusal {
	fault := json.Decode(v, fields)
	if fault == nil {
		return nil
	}
	return located(strings.Trim(path+"."+fault.Path, "."), record.Refuse(record.CodeInvalid, "It must be "+fault.Want+"."))
}

func (im *importing) readGroup(path string, v json.Value) *record.Refusal {
	var id, title string
	var pinned, held bool
	var steps json.Value
	refusal := decodeAt(path, v, func(c *json.Codec) {
		c.Text("id", &id)
		c.Text("title", &title)
		c.Bool("pinned", &pinned)
		c.Bool("held", &held)
		c.RawList("todos", &steps)
		c.Require(steps != "", "todos", "a list")
		c.Text("status", new("")) // It follows from the steps.
		im.leftOut.addUnread(c, "a group's ")
	})
	if at := steps.Walk(); refusal != nil || !at.Next() {
		im.leftOut.add(path + ", which has no steps")
		return refusal
	}
	group, refusal := im.group(id, title)
	if refusal != nil {
		return located(path+".title", refusal)
	}
	group.Pinned, group.Held = group.Pinned || pinned, group.Held || held
	im.restoreUnshown(group, id)
	if id != "" {
		im.groupsByFileID[id] = group
	}
	return im.readItems(path+".todos", steps, group)
}

func (im *importing) readItems(path string, items json.Value, group *record.Node) *record.Refusal {
	for at, i := items.Walk(), 0; at.Next(); i++ {
		item, where := &record.Item{Content: record.Content{Status: record.Pending}}, path+"["+strconv.Itoa(i)+"]"
		refusal := decodeAt(where, at.Value, func(c *json.Codec) {
			if im.thinkRail {
				im.readThinkRailItem(c, item)
			} else {
				item.Fields(c)
			}
			c.Require(item.Status == record.Pending || item.Status == record.InProgress || item.Status == record.Done,
				"status", "pending, in_progress or done")
			im.leftOut.addUnread(c, "an item's ")
		})
		if refusal != nil {
			return refusal
		}
		home := group
		if im.thinkRail {
			if group == nil && item.Origin == record.Agent {
				home, _ = im.group("", looseSteps)
			}
			fit(&item.Content, where, &im.leftOut)
		}
		if refusal := im.item(home, item); refusal != nil {
			return located(strings.Trim(where+"."+refusal.Field, "."), refusal)
		}
	}
	return nil
}
