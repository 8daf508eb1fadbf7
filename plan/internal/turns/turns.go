// Package turns keeps an agent's turn: what the model is told, whether it is asked again, and which work may
// run (R1). Package turn describes the four commands for those who send them.
package turns

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/turn"
)

// Command is one of the four while it runs.
type Command struct {
	*agent.Tools
	request Request
	// state is a copy of the agent's record, which Run stores if the command has changed it.
	state *history.AgentTurn
	reply Reply
	// failed is set while a call that the app's check has refused is being taken back.
	failed *failedCheck
	// answered is the bytes that the response's plan calls have given so far, and worked what they have cost.
	answered, worked int
}

// Run runs the command that the ledger holds.
func Run(tools *agent.Tools, handle func(*Command) *record.Refusal) (*Reply, *record.Refusal) {
	args, refusal := tools.Ledger.Request.StrictArgs()
	if refusal != nil {
		return nil, refusal
	}
	c := &Command{Tools: tools, state: tools.History.AgentTurn()}
	if fault := json.Decode(args, &c.request); fault != nil {
		return nil, record.RefuseField(record.CodeInvalid, fault.Path, "The turn's arguments cannot be read: "+fault.String()+".")
	}
	retryKey := c.retryKey()
	if retryKey != "" && retryKey == c.state.LastCommand && json.Read(c.state.LastReply, record.MaxDepth, &c.reply) == nil {
		return &c.reply, nil
	}

	start, workBefore := c.Ledger.Savepoint(), c.Ledger.Work()
	if len(c.request.Runs) > turn.MaxCalls {
		return nil, record.OverLimit("runs", "The list runs", turn.MaxCalls, "runs")
	}
	if refusal := handle(c); refusal != nil {
		return nil, refusal
	}
	if !c.reply.Ended {
		c.reply.StepsLeft = c.stepsLeft()
	}
	switch changed := c.Ledger.Work() > workBefore || !c.state.Equal(c.History.AgentTurn()); {
	case c.request.Preview || len(c.reply.Checks) > 0:
		c.Ledger.Rollback(start)
	case changed:
		c.state.LastCommand, c.state.LastReply = retryKey, ""
		if retryKey != "" {
			c.state.LastReply = json.Encode(&c.reply)
		}
		c.History.SetAgentTurn(c.state)
	}
	return &c.reply, nil
}

// retryKey is the same for a command and its retry, and "" for one without a call id.
func (c *Command) retryKey() string {
	running := &c.Ledger.Request
	if running.CallID == "" {
		return ""
	}
	return record.Token(record.Hash(running.Kind, running.CallID, running.Args))
}

// Begin starts a turn, or goes on with the last one. Either way, whoever held that one holds it no more.
func (c *Command) Begin() *record.Refusal {
	askedFor, _, _ := strings.Cut(c.request.Turn, ".")
	switch {
	case !c.request.Resume:
		if refusal := c.startAnew(); refusal != nil {
			return refusal
		}
	case askedFor != "" && askedFor != c.state.ID:
		c.replyEnded()
		return nil
	case c.state.ID == "":
		c.state = c.History.NextAgentTurn()
	case c.stepsLeft() == 0: // An answer that is continued past the cap starts afresh.
		c.state.Steps = 0
	}
	state := c.state
	state.Holder, state.Running, state.Finished = state.Holder+1, true, false
	if state.MaxSteps = c.request.MaxSteps; state.MaxSteps == 0 {
		state.MaxSteps = turn.DefaultMaxSteps
	}
	c.reply.Turn, c.reply.Activity = c.token(), lease.Working
	return nil
}

func (c *Command) startAnew() *record.Refusal {
	if c.Ledger.Request.Agent != "" {
		c.state = c.History.BeginNamedTurn(c.request.Review)
		return nil
	}
	refusal := c.History.BeginLeadsTurn(c.request.Key, c.request.Review)
	c.state = c.History.AgentTurn()
	return refusal
}

// token names the turn and whoever began or resumed it last.
func (c *Command) token() string { return c.state.ID + "." + strconv.Itoa(c.state.Holder) }

func (c *Command) stepsLeft() int { return max(0, c.state.MaxSteps-c.state.Steps) }

// hasEnded reports whether the caller's turn is over, and if so says that in the reply (R2).
func (c *Command) hasEnded() bool {
	if c.state.Running && c.request.Turn == c.token() {
		return false
	}
	c.replyEnded()
	return true
}

// replyEnded leaves the activity to a newer turn. After a rewind or a delete there is none, and nobody
// else would end it.
func (c *Command) replyEnded() {
	c.reply.Ended = true
	if c.state.ID == "" {
		c.reply.Activity = lease.Idle
	}
}

func (c *Command) requireTurn() *record.Refusal {
	if c.request.Turn == "" {
		return record.RefuseField(record.CodeInvalid, "turn", "turn must be the text that beginning the turn gave.")
	}
	return nil
}

func (c *Command) inProgress() *record.Node { return c.Tree.InProgress(c.Ledger.Request.Agent) }
