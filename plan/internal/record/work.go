package record

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// ToolUse counts the runs of one of the app's tools under an item, and those of them that failed.
type ToolUse struct {
	Tool           string
	Runs, Failures int
}

// Fields reads and writes the members.
func (u *ToolUse) Fields(c *json.Codec) {
	c.Always = true
	c.Text("tool", &u.Tool)
	c.Int("runs", &u.Runs)
	c.Int("failures", &u.Failures)
	c.Require(CheckName(u.Tool) == nil, "tool", "a tool's name")
	c.Require(0 < u.Runs && u.Runs <= MaxCount && u.Failures <= u.Runs, "runs", "a number from 1, and no less than failures")
}

// Work is a JSON list of [ToolUse] in order of first use, or "" for none. Being text, it keeps an item comparable.
type Work string

// All gives the list.
func (work Work) All() (all []ToolUse) {
	for at := json.Value(work).Walk(); at.Next(); {
		var use ToolUse
		_ = json.Decode(at.Value, &use) // Only With makes a Work.
		all = append(all, use)
	}
	return all
}

// With adds to the counts. A new tool is left out once there are MaxTools.
func (work Work) With(more ...ToolUse) Work {
	all := work.All()
	for _, use := range more {
		if i := slices.IndexFunc(all, func(known ToolUse) bool { return known.Tool == use.Tool }); i >= 0 {
			all[i].Runs, all[i].Failures = min(all[i].Runs+use.Runs, MaxCount), min(all[i].Failures+use.Failures, MaxCount)
		} else if len(all) < MaxTools {
			all = append(all, use)
		}
	}
	return Work(json.EncodeList(len(all), func(i int) json.Shape { return &all[i] }))
}

// WorkField carries a list of uses.
func WorkField(c *json.Codec, name string, field *Work) {
	if !c.Reading() {
		c.Verbatim(name, string(*field))
		return
	}
	var all []ToolUse
	c.List(name, 0, json.AtMost(MaxTools, func(i int) json.Shape {
		all = append(all, ToolUse{})
		return &all[i]
	}))
	c.Require(len(all) <= MaxTools, name, "a list of 20 tools at most")
	*field = Work("").With(all...)
}

// Unfinish takes off an item what goes with the agent's having finished it. Its next start is then a new one.
func (c *Content) Unfinish() {
	if c.FinishedAt != "" {
		c.StartedAt = ""
	}
	c.Skipped, c.Checked, c.FinishedAt = false, false, ""
}

// Opening names an item as it has stood since the user last reopened or reworded it. A check is for one opening.
func (n *Node) Opening() string { return Token(Hash(n.Title, Token(uint64(n.TickCount)))) }

// WithoutEvidence gives a copy of the node with none of what only the agent can vouch for.
func (n *Node) WithoutEvidence() *Node {
	bare := n.Copy()
	for i := range Fields {
		if f := &Fields[i]; f.Evidence {
			f.Copy(&bare.Content, &Content{})
		}
	}
	return bare
}
