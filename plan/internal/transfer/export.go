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

// Export gives the plan as a file that Import reads. The format is "json" or "markdown".
func (p *Porter) Export(format string) (string, *record.Refusal) {
	switch format {
	case "json": // X1
		return json.Encode(json.Func(func(c *json.Codec) {
			p.writePlan(c, "format", max(p.Ledger.Head.Format, 1))
			p.writeUnshown(c)
		})) + "\n", nil
	case "markdown": // X2
		var sections []markdown.Section
		for _, group := range p.Tree.VisibleGroups() {
			sections = append(sections, p.section(group.ID, group.Title))
		}
		return markdown.Write(append(sections, p.section("", ""))), nil
	}
	return "", record.RefuseField(record.CodeInvalid, "format", `The format must be "json" or "markdown".`)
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

func (p *Porter) section(group, title string) markdown.Section {
	section := markdown.Section{Title: title}
	for _, n := range p.Tree.List(group).Live() {
		task := markdown.Task{Title: n.Title, Note: n.Note, AgentNote: n.AgentNote, Comment: n.UserNote, Done: !n.Open()}
		for _, link := range n.Links.All() {
			task.Links = append(task.Links, markdown.Link(link))
		}
		section.Tasks = append(section.Tasks, task)
	}
	return section
}
