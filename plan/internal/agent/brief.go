package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Reminder is what is left to do.
type Reminder struct {
	Text       string
	Open       int
	Actionable bool
}

// Fields writes the reminder.
func (b *Reminder) Fields(c *json.Codec) {
	c.Always = true
	c.Text("text", &b.Text)
	c.Int("open", &b.Open)
	c.Bool("actionable", &b.Actionable)
}

// A reminder reaches the model in the user's role, so it must say that the user's own words come first.
const reminderHeading = "Plan reminder (automatic, not from the user): these items are still open. If the user said to wait, " +
	"stop or drop them, do as the user said. Otherwise go on with them, or say what is left and why. " +
	"Use todo_update for their status. Set done only what is done."

// Brief says what is left, and changes nothing (L1). With turn, it covers only what the agent has taken
// up since the turn began (N6).
func (t *Tools) Brief(turn bool) *Reminder {
	search := rules.Search{Agent: t.agent()}
	if turn {
		search.Within = t.History.TookUp
	}
	brief, r := &Reminder{}, reply{lines: []string{reminderHeading}}
	t.listWhere(&r, func(n *record.Node) bool {
		if !n.Open() || turn && !t.History.TookUp(n.Group) && !t.History.TookUp(n.ID) {
			return false
		}
		brief.Open++
		brief.Actionable = brief.Actionable || n == t.Tree.InProgress(t.agent())
		return true
	})
	if brief.Open == 0 {
		return brief
	}
	next, hold := t.Tree.Next(search)
	brief.Actionable = brief.Actionable || next != nil
	if hold != nil && !brief.Actionable {
		r.hintNeedsApproval(hold)
	} else if t.Tree.FirstHold() != nil {
		r.say("Leave what is held, and the steps that follow it in its group, until the user approves.")
		r.namesHold = true
	}
	brief.Text = r.text()
	return brief
}
