package turns

import (
	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/turn"
)

const (
	// repeatedStop is how much a call is told of why it was stopped, once the answers are very long.
	repeatedStop = 400
	// workPerResponse is the work, in writes of a row, after which a response's other plan calls are refused.
	workPerResponse = 3 * record.MaxItems
)

// Apply answers one response: its plan calls apply in order, and only then is its work judged.
func (c *Command) Apply() *record.Refusal {
	calls, state := c.request.Calls, c.state
	if len(calls) > turn.MaxCalls {
		return record.OverLimit("calls", "The response", turn.MaxCalls, "calls")
	}
	c.reply.Answers = make([]turn.Answer, len(calls))
	if c.request.Turn != "" && c.hasEnded() {
		c.stopAll(turnEnded)
		return nil
	}
	c.recordRuns()
	if len(calls) == 0 {
		if c.request.Turn != "" {
			c.reply.Activity = lease.Working
		}
		return nil
	}

	if !c.request.More {
		state.Response = history.Response{}
	}
	c.noteMiss(c.lostStep())
	withheld := c.applyPlanCalls()
	if len(c.reply.Checks) > 0 {
		c.stopAll(notApplied)
		return nil
	}
	c.noteMiss(c.startPastUnfinished())
	if reason := c.explain(state.Miss); reason != nil {
		c.reply.Stop = stopped(reason).Text
	}
	reason := c.stopsAllWork(withheld)
	size := 0
	for i, call := range calls {
		if agent.IsTool(call.Name) {
			continue
		}
		answer := c.judge(call, reason)
		if size += len(answer.Text); size > record.MaxCall { // The calls before it have all that it would say.
			answer.Text = text.Head(answer.Text, repeatedStop)
		}
		c.reply.Answers[i] = answer
	}
	c.watch()
	return nil
}

func (c *Command) stopAll(reason *record.Refusal) {
	for i := range c.reply.Answers {
		c.reply.Answers[i] = stopped(reason)
	}
}

// applyPlanCalls reports whether any of them was withheld.
func (c *Command) applyPlanCalls() (withheld bool) {
	for i, call := range c.request.Calls {
		switch {
		case !agent.IsTool(call.Name):
		case call.Withheld:
			withheld, c.reply.Answers[i] = true, stopped(notApplied)
		default:
			c.reply.Answers[i] = c.applyPlanCall(call)
			c.answered += len(c.reply.Answers[i].Text)
		}
	}
	return withheld
}

// callWithinLimits runs the plan call that the ledger holds, unless those before it have cost too much.
func (c *Command) callWithinLimits() (record.Result, *record.Refusal) {
	if c.answered > record.MaxText {
		return record.Result{}, record.OverLimit("", "What the response's calls gave", record.MaxText, "bytes")
	}
	if c.worked > workPerResponse {
		return record.Result{}, record.Refuse(record.CodeLimit,
			"The response's calls are over the limit of work for one response. Nothing was changed. Send this call again.")
	}
	var judge agent.Judge
	if c.request.Check {
		judge = c.judgeFinish
	}
	before := c.Tree.Work()
	result, refusal := c.Call(judge)
	c.worked += c.Tree.Work() - before
	if c.Ledger.Request.Tool == agent.ToolWrite { // It goes over the whole plan, even if it is then taken back.
		c.worked += c.Tree.NodeCount()
	}
	return result, refusal
}

func (c *Command) applyPlanCall(call turn.Call) turn.Answer {
	state, running := c.state, &c.Ledger.Request
	running.Tool, running.Args, running.Fault, running.CallID = call.Name, call.Args, call.Fault, call.ID
	running.Kind = "call" // So that a call id names the same call, whichever way it came.
	state.Unplanned, state.Warnings = 0, 0

	start := c.Ledger.Savepoint()
	result, refusal := c.callWithinLimits()
	if refusal != nil {
		c.Ledger.Rollback(start)
		return c.answerRefused(result.Start, refusal)
	}
	c.noteMiss(result.Start)
	state.Claimed = state.Claimed || result.Start.ID != "" && result.Start.Refused == ""
	state.Started = state.Started || result.Start.Fresh
	return turn.Answer{Text: result.Text}
}

// answerRefused stops the response's work, unless the call only tried to finish an item: that work may be the retry.
func (c *Command) answerRefused(start record.Start, refusal *record.Refusal) turn.Answer {
	answer := turn.Answer{Text: refusal.Message, Mistake: !isUsersDecision(refusal.Code)}
	if goesOn := start.ID != "" || start.Refused != ""; start.Unfinished == "" || goesOn {
		c.noteMiss(record.Start{Refused: refusal.Code})
	} else {
		c.state.Unfinished = start.Unfinished
	}
	if c.failed != nil {
		answer.Text += c.countFailedCheck()
	}
	return answer
}

// startPastUnfinished finds whether another call of the response has gone on from such an item, as next would have.
func (c *Command) startPastUnfinished() record.Start {
	left, step := c.Tree.Node(c.state.Unfinished), c.inProgress()
	if c.state.Started && left != nil && left.Open() && step != left {
		return record.Start{Refused: stopNotStarted}
	}
	return record.Start{}
}

// noteMiss keeps the first reason why the response's work has no step.
func (c *Command) noteMiss(start record.Start) {
	if start.Refused != "" && c.state.Miss.Refused == "" {
		c.state.Miss = start
	}
}

// watch notes the step that the model takes itself to be on, now that it has been told what there is to tell.
func (c *Command) watch() {
	c.state.Watched = ""
	if step := c.inProgress(); step != nil {
		c.state.Watched = step.ID
	}
}

// lostStep finds whether the user has removed or held that step since.
func (c *Command) lostStep() record.Start {
	switch step := c.Tree.Node(c.state.Watched); {
	case step == nil:
	case !step.Live():
		return record.Start{ID: step.ID, Refused: record.CodeRemoved}
	case c.Tree.HoldOn(step) != nil:
		return record.Start{ID: step.ID, Refused: record.CodeNeedsApproval}
	}
	return record.Start{}
}

// News is the agent's news outside a turn. A model that has heard of its step's loss needs no stopping for that.
func News(tools *agent.Tools) record.Result {
	c := &Command{Tools: tools, state: tools.History.AgentTurn()}
	if c.lostStep().Refused != "" {
		c.watch()
		c.History.SetAgentTurn(c.state)
	}
	return tools.News()
}

func isUsersDecision(code string) bool {
	return code == record.CodeRemoved || code == record.CodeNeedsApproval || code == record.CodePinned
}
