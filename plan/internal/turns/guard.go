package turns

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/turn"
)

// The codes of a stopped call, beside those that say what the user decided.
const (
	stopEnded      = "ended"
	stopNotApplied = "not_applied"
	stopNotStarted = "not_started"
	stopWhichStep  = "which_step"
)

var (
	turnEnded  = &record.Refusal{Code: stopEnded, Message: "This turn is over."}
	notApplied = &record.Refusal{Code: stopNotApplied, Message: "A plan call in this response has not applied. Call this again once it has."}
)

// stopped gives a call its own reason, and no other call's result (R5).
func stopped(reason *record.Refusal) turn.Answer {
	return turn.Answer{Text: turn.NotRun + reason.Message, Stopped: reason.Code}
}

// stopsAllWork gives nil only if every condition for work holds (R3).
func (c *Command) stopsAllWork(withheld bool) *record.Refusal {
	if reason := c.explain(c.state.Miss); reason != nil {
		return reason
	}
	if withheld {
		return notApplied
	}
	if step := c.inProgress(); step != nil && c.History.InReview() && !c.state.Claimed {
		return record.Refuse(record.CodeNeedsApproval, "The user reviews the plan before any work. If this is for "+step.Name()+
			", set that in_progress again. Otherwise lay out its steps, and ask. "+rules.HowToApprove)
	}
	_, refusal := c.MayWork()
	return refusal
}

// explain words why the response's work has no step, and gives nil if it has one.
func (c *Command) explain(miss record.Start) *record.Refusal {
	step, name := c.Tree.Node(miss.ID), "the step that this is for"
	if step != nil {
		name = step.Name()
	}
	switch miss.Refused {
	case "":
		return nil
	case record.CodeRemoved:
		return record.Refuse(miss.Refused, "The user removed "+name+", so do no work for it.")
	case record.CodeNeedsApproval:
		if step.Live() && c.Tree.HoldOn(step) != nil {
			return rules.NeedsApproval(c.Tree.HoldOn(step))
		}
		return record.Refuse(miss.Refused, "A hold covers "+name+". "+rules.HowToApprove)
	}
	if step != nil {
		return record.Refuse(stopNotStarted, name+" did not start. Start a step that is open and free, then call this again.")
	}
	return record.Refuse(stopNotStarted, "A plan call in this response did not do what it asked. Mend that, then call this again.")
}

// judge answers one call of work. Every tool is guarded unless the app says otherwise (R9).
func (c *Command) judge(call turn.Call, reason *record.Refusal) turn.Answer {
	switch {
	case call.Unguarded:
		return turn.Answer{Run: true}
	case reason == nil:
		return c.askWhichStep(keyOf(call.Name))
	case isUsersDecision(reason.Code): // The model now knows what the user decided, as a question would tell it.
		c.noteUsed(keyOf(call.Name))
	}
	return stopped(reason)
}

// askWhichStep stops a tool's first use in a turn while the user's "no" stands, since a call does not say
// which step it is for (R4).
func (c *Command) askWhichStep(tool string) turn.Answer {
	state := c.state
	isFirstUse := state.Running && !state.Used.Has(tool)
	c.noteUsed(tool)
	if isFirstUse && !state.Started || state.Questioned.Has(tool) {
		if decisions := c.standingDecisions(); decisions != "" {
			state.Questioned = state.Questioned.With(tool).Newest(turn.MaxCalls)
			return turn.Answer{Stopped: stopWhichStep, Text: turn.WhichStep + decisions + "Call this again only if the work is for none of that."}
		}
	}
	return turn.Answer{Run: true}
}

func (c *Command) noteUsed(tool string) {
	if c.state.Running {
		c.state.Used = c.state.Used.With(tool).Newest(turn.MaxCalls)
	}
}

// namedDecisions is how many holds, and how many removals, a question names.
const namedDecisions = 10

// standingDecisions gives a sentence for each hold and each recent removal.
func (c *Command) standingDecisions() (sentences string) {
	removed, holds := c.History.RecentlyRemoved(), c.Tree.Holds(namedDecisions)
	for _, step := range removed[:min(len(removed), namedDecisions)] {
		sentences += "The user removed " + step.Name() + ". "
	}
	for _, hold := range holds {
		sentences += "The user has not approved " + rules.Described(hold) + ". "
	}
	if len(holds) > 0 {
		sentences += rules.HowToApprove + " "
	}
	return sentences
}
