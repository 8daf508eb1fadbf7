package turns

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/turn"
)

// keptReminders is how many reminders a conversation is not given twice.
const keptReminders = 20

// End finishes the turn, unless the model has ended on words and has more to hear.
func (c *Command) End() *record.Refusal {
	if refusal := c.requireTurn(); refusal != nil || c.hasEnded() {
		return refusal
	}
	c.recordRuns()
	c.countExtra()
	if c.request.Said == nil {
		return c.close()
	}
	left := c.Brief(false)
	asks := left.Open > 0 && asksUser(*c.request.Said)
	if left.Actionable && c.stepsLeft() > 0 {
		c.tellWhatIsLeft(asks)
	}
	if len(c.reply.Notes) > 0 {
		c.state.Unplanned = max(0, c.state.Unplanned-1) // That response was no work.
		return nil
	}
	c.state.Finished = true
	// A named agent's question goes to whoever gave it its step, and not to the user.
	c.request.Waiting = asks && c.Ledger.Request.Agent == ""
	return c.close()
}

// tellWhatIsLeft gives notes if an edit calls for work, even over a question (R7), or if a reminder is due.
func (c *Command) tellWhatIsLeft(asks bool) {
	reminds := !asks && !c.state.Reminded && c.request.Reconcile != turn.Nothing
	if !c.History.EditCallsForWork() && (!reminds || c.reminder() == "") {
		return
	}
	// The news goes first, since it can bring an item of the user's into this turn.
	c.tellNews("")
	if !reminds {
		return
	}
	if text := c.reminder(); text != "" {
		c.note(kindReminder, text)
		c.state.Reminded, c.state.Reminders = true, c.state.Reminders.With(keyOf(text)).Newest(keptReminders)
	}
}

// reminder gives "" if the agent can do nothing, or has been told the same before. By default it covers this
// turn's work (R8). It does after a Stop too, since open work is then no sign that the user still wants it.
func (c *Command) reminder() string {
	brief := c.Brief(c.request.Reconcile != turn.WholePlan || c.state.Interrupted)
	if !brief.Actionable || c.state.Reminders.Has(keyOf(brief.Text)) {
		return ""
	}
	return brief.Text
}

func (c *Command) close() (refusal *record.Refusal) {
	c.state.Running, c.reply.Ended, c.reply.Activity = false, true, lease.Idle
	if c.request.Waiting {
		c.reply.Activity = lease.Waiting
	}
	if c.request.Waiting || c.request.Paused {
		return nil
	}
	c.state.Watched = ""
	if c.Ledger.Request.Agent != "" { // The others would pass over its step for ever.
		_, refusal = c.Release("")
	}
	return refusal
}

// asksUser reports whether a text asks the user something. A question anywhere outside code counts, since
// options or a closing line often follow it, and talking over it is the worse mistake.
func asksUser(said string) bool {
	prose := without(without(said, "```", true), "`", false)
	if strings.ContainsAny(prose, "¿？؟") || strings.Contains(prose, "か。") {
		return true
	}
	for _, following := range strings.Split(prose, "?")[1:] {
		if following == "" || !startsQuery(following[0]) {
			return true
		}
	}
	return false
}

// startsQuery tells the question mark of an address by the byte that follows it.
func startsQuery(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// without leaves out what stands between two marks.
func without(text, mark string, acrossLines bool) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, mark)
		inside, after, closed := strings.Cut(rest, mark)
		kept.WriteString(before)
		switch {
		case !closed:
			return kept.String() + rest
		case acrossLines || !strings.Contains(inside, "\n"):
			text = after
		default:
			text = rest
		}
	}
}

// keyOf stands for a text in a record.
func keyOf(text string) string { return record.Token(record.Hash(text)) }
