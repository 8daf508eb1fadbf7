package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// Snapshot gives the plan as JSON.
func (p *Porter) Snapshot() string {
	return json.Encode(json.Func(func(c *json.Codec) { p.writePlan(c, "revision", p.Ledger.Head.Revision) }))
}

// Export gives the plan as a file that Import reads. The format is "json" or "markdown". With shownOnly it
// has nothing that a snapshot has not.
func (p *Porter) Export(format string, shownOnly bool) (string, *record.Refusal) {
	switch format {
	case "json": // X1
		if shownOnly {
			return p.exportJSON(nil, nil, nil), nil
		}
		steering, removed, dropped := p.unshownRecords(), p.hiddenRecords(), p.droppedSteps()
		file := p.exportJSON(steering, removed, dropped)
		if excess := len(file) - record.MaxImport; excess > 0 {
			file = p.exportJSON(steering, shrunk(removed, excess), dropped)
		}
		return file, nil
	case "markdown": // X2
		var sections []markdown.Section
		for _, group := range p.Tree.VisibleGroups() {
			sections = append(sections, p.section(group))
		}
		if !shownOnly {
			sections = p.withDropped(sections)
		}
		return markdown.Write(append(sections, p.section(&record.Node{}))), nil
	}
	return "", record.RefuseField(record.CodeInvalid, "format", `The format must be "json" or "markdown".`)
}

func (p *Porter) exportJSON(steering []*unshown, removed []*hidden, dropped []*droppedStep) string {
	return json.Encode(json.Func(func(c *json.Codec) {
		p.writePlan(c, "format", record.ExportFormat)
		c.Always = false
		c.List(unshownMember, len(steering), func(i int) json.Shape { return steering[i] })
		c.List(hiddenMember, len(removed), func(i int) json.Shape { return removed[i] })
		c.List(droppedMember, len(dropped), func(i int) json.Shape { return dropped[i] })
	})) + "\n"
}

// writePlan writes the groups and the user's lane, after one number.
func (p *Porter) writePlan(c *json.Codec, name string, number int) {
	groups := p.Tree.VisibleGroups()
	c.Always = true
	c.Int(name, &number)
	c.List("groups", len(groups), func(i int) json.Shape {
		return json.Func(func(c *json.Codec) { p.writeGroup(c, groups[i]) })
	})
	p.writeItems(c, "")
}

func (p *Porter) writeGroup(c *json.Codec, group *record.Node) {
	c.Text("id", &group.ID)
	c.Text("title", &group.Title)
	c.Text("status", new(string(p.Tree.GroupStatus(group.ID))))
	c.Bool("pinned", &group.Pinned)
	c.Bool("held", &group.Held)
	p.writeItems(c, group.ID)
}

func (p *Porter) writeItems(c *json.Codec, group string) {
	items := p.Tree.List(group).Live()
	c.Always = true
	c.List("todos", len(items), func(i int) json.Shape { return items[i].Item() })
}

// section takes an empty node for the user's lane.
func (p *Porter) section(group *record.Node) markdown.Section {
	section := markdown.Section{Title: group.Title, Held: group.Held}
	for _, n := range p.Tree.List(group.ID).Live() {
		task := markdown.Task{Title: n.Title, Note: n.Note, AgentNote: n.AgentNote, Comment: n.UserNote, Done: !n.Open(), Held: n.Held}
		task.Skipped = n.Skipped
		for _, link := range n.Links.All() {
			task.Links = append(task.Links, markdown.Link(link))
		}
		section.Tasks = append(section.Tasks, task)
	}
	return section
}
