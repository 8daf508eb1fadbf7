package turns

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
	"github.com/chatplan/chatplan/plan/turn"
)

// The app's own check of an item that the agent finishes (V3). The engine can call nothing, so it asks in its
// reply, and the command is sent again with the verdicts.

// refusalsToBlock is how many times in a turn the check refuses an item before the turn blocks it.
const refusalsToBlock = 3

// What stands in for the text of a check that gave none.
const (
	checkSaidNo = "The check did not pass."
	checkBroke  = "The check could not be run."
)

// failedCheck is a refusal that has yet to be counted.
type failedCheck struct{ id, key, why string }

// judgeFinish lets an item with no verdict pass for now, so that one reply can ask about all of a response's.
func (c *Command) judgeFinish(n *record.Node) (checked bool, refusal *record.Refusal) {
	key := c.checkKey(n)
	i := slices.IndexFunc(c.request.Verdicts, func(v turn.Verdict) bool { return v.Key == key })
	if i < 0 {
		if !slices.ContainsFunc(c.reply.Checks, func(asked turn.Check) bool { return asked.Key == key }) {
			c.reply.Checks = append(c.reply.Checks, turn.Check{Key: key, Item: turn.JSON(json.Encode(n.Item()))})
		}
		return false, nil
	}
	verdict, why := c.request.Verdicts[i], checkBroke
	switch verdict.Result {
	case turn.Passed, turn.Unchecked:
		return verdict.Result == turn.Passed, nil
	case turn.Refused:
		if why = text.Trim(text.Head(text.Note(verdict.Text), record.MaxNote)); why == "" {
			why = checkSaidNo
		}
	}
	c.failed = &failedCheck{n.ID, key, why}
	return false, record.Refuse(record.CodeCheckFailed, `"`+n.Title+`" is not done. The app's check says: `+text.Line(why))
}

// checkKey is the same when the command is sent again, unless the user has changed the item meanwhile. A new step's
// id would not be.
func (c *Command) checkKey(n *record.Node) string {
	if c.Tree.BeforeCall(n.ID) == nil {
		return keyOf(c.Tree.Node(n.Group).Title + "\n" + n.Opening())
	}
	return keyOf(n.ID + n.Opening())
}

// countFailedCheck follows the taking back of a call that the check refused. It gives what the model is to do now.
func (c *Command) countFailedCheck() (advice string) {
	failed, refusals := c.failed, 0
	c.failed = nil
	c.state.Refusals = append(slices.Clip(c.state.Refusals), failed.key).Newest(record.KeptInTurn)
	for _, key := range c.state.Refusals {
		if key == failed.key {
			refusals++
		}
	}
	if refusals >= refusalsToBlock {
		block := &record.Op{Kind: record.OpSet, ID: failed.id, Status: record.Pending, Blocked: true, Note: &failed.why}
		if _, refusal := c.Submit(block); refusal == nil {
			return "\nIt has been refused too often, and is now blocked. Leave it, and tell the user."
		}
	}
	return "\nNothing was changed. Mend that, then set it done. " + agent.WaysOut
}
