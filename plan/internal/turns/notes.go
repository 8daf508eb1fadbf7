package turns

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/turn"
)

// The kinds of note.
const (
	kindNews     = "news"
	kindReminder = "reminder"
)

// patience is how many responses of work with no plan call draw the first warning. It doubles with each.
const patience = 8

// Notes gives what the model must hear before the next request, and counts that request.
func (c *Command) Notes() *record.Refusal {
	if refusal := c.requireTurn(); refusal != nil || c.hasEnded() {
		return refusal
	}
	state := c.state
	c.recordRuns()
	c.countExtra()
	if c.stepsLeft() == 0 {
		return c.close()
	}
	c.tellNews(c.request.Position)
	c.warnIfStale()
	state.Steps++
	state.Unplanned++
	c.watch()
	return nil
}

// countExtra is for a request in which the app's own loop got several responses.
func (c *Command) countExtra() {
	c.state.Steps = min(c.state.Steps+c.request.Extra, c.state.MaxSteps)
	if c.state.Unplanned > 0 {
		c.state.Unplanned += min(c.request.Extra, c.state.MaxSteps)
	}
}

func (c *Command) tellNews(position string) {
	c.Ledger.Request.CallID = ""
	if position != "" {
		c.Ledger.Request.CallID = "news-" + position
	}
	c.note(kindNews, c.News().Text)
}

// warnIfStale speaks up when the model has forgotten the plan (R6).
func (c *Command) warnIfStale() {
	state := c.state
	if c.Tree.Counts().Open() == 0 {
		state.Unplanned = 0
	}
	if state.Unplanned < patience<<state.Warnings {
		return
	}
	state.Unplanned, state.Warnings = 0, state.Warnings+1
	shown := "nothing in progress"
	if step := c.inProgress(); step != nil {
		shown = step.Name() + " in progress"
	}
	c.note(kindReminder, "Plan reminder (automatic, not from the user): the plan has not changed for a while, and the user sees "+
		shown+". If that is no longer so, bring the plan up to date with todo_update. Then go on.")
}

func (c *Command) note(kind, text string) {
	if text != "" {
		c.reply.Notes = append(c.reply.Notes, turn.Note{Kind: kind, Text: text})
	}
}
