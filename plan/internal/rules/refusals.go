package rules

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// namedOpen is how many open items a refusal offers in place of an id that does not exist.
const namedOpen = 5

// Find gives the item that an actor names, or says why there is none.
func (t *Tree) Find(actor record.Actor, field, id string) (*record.Node, *record.Refusal) {
	n := t.Node(id)
	switch {
	case n.Live():
		return n, nil
	case actor == record.User:
		return nil, record.RefuseField(record.CodeNotFound, field, "The plan has no item "+text.Excerpt(id)+".")
	case n != nil && n.Removal > 0:
		return nil, wasRemoved(n, field)
	}
	return nil, record.RefuseField(record.CodeNotFound, field, t.adviceOnUnknown(id))
}

func (t *Tree) adviceOnUnknown(id string) string {
	if t.all.Total == 0 {
		// With an example here, a small model wrote the example as its plan.
		return "There is no plan yet. Call todo_write with every step of the user's task."
	}
	message := "No item has the id " + text.Excerpt(id) + ". An id is never a position or a title."
	if t.Node(id) != nil && t.Visible(id) {
		message = id + " is a group. Its status follows its steps, so name one of those."
	}
	if t.all.Open() == 0 {
		return message + "\nNothing is open. todo_add adds a step."
	}
	message += "\nSome open items (todo_list has all):"
	named := 0
	for _, n := range t.EveryNode() {
		if n.Live() && n.Open() && named < namedOpen {
			message += "\n" + n.Name()
			named++
		}
	}
	return message
}

// IsUsers refuses the agent something that is the user's.
func IsUsers(n *record.Node, field string) *record.Refusal {
	return record.RefuseField(record.CodeUserLane, field, n.Name()+" is the user's own item. You may set its status and note, "+
		"but not reword it, remove it or add steps beside it. Put your steps in a group.")
}

// IsAgents refuses the user something that is the agent's.
func IsAgents(n *record.Node, field string) *record.Refusal {
	return record.RefuseField(record.CodeAgentStep, field,
		`"`+n.Title+`" is the agent's. It can be ticked or removed, but not edited or moved.`)
}

// BadUserStatus refuses the user a status that only the agent gives.
func BadUserStatus() *record.Refusal {
	return record.RefuseField(record.CodeInvalid, "status", `The user can set an item "done" or "pending".`)
}

// NothingToRestore refuses to restore what was not removed.
func NothingToRestore(id string) *record.Refusal {
	return record.RefuseField(record.CodeNotFound, "id", "Nothing that was removed has the id "+text.Excerpt(id)+".")
}

func isHistory(n *record.Node) *record.Refusal {
	return record.Refuse(record.CodeHistory, n.Name()+" is "+n.StatusWord()+", and done work stays as it is. Only its note can change. "+
		"For more work, add a step with a new title.")
}

func wasRemoved(n *record.Node, field string) *record.Refusal {
	return record.RefuseField(record.CodeRemoved, field, "The user removed "+n.Name()+". It is cancelled: leave it out and go on. "+
		"Only the user can restore it, in the panel.")
}

// HowToApprove goes, once, in every text that tells the model of a hold.
const HowToApprove = "The user approves in the Tasks panel. A yes in the chat does not lift a hold."

// MustApprove tells the agent to stop at a hold.
func MustApprove(hold *record.Node) string {
	return "The user must approve " + Described(hold) + " first. Do not do it, or the steps that it holds up: stop and ask the user."
}

// NeedsApproval refuses the agent work that a hold covers.
func NeedsApproval(hold *record.Node) *record.Refusal {
	return record.Refuse(record.CodeNeedsApproval, MustApprove(hold)+" "+HowToApprove)
}

func wordingNeedsApproval(n *record.Node) *record.Refusal {
	return record.Refuse(record.CodeNeedsApproval, "Reworded to "+text.Excerpt(n.Title)+", "+n.ID+" needs the user's approval. "+
		"Keep its title, or reword it with no status and ask. "+HowToApprove)
}

// planFull is for the model and for the user alike.
func planFull(limit int, unit string) *record.Refusal {
	refusal := record.OverLimit("", "The plan", limit, unit)
	refusal.Message += " To make room, the user can clear finished tasks in the Tasks panel, or remove others."
	return refusal
}

func planChanged() *record.Refusal {
	return record.Refuse(record.CodePlanChanged, "The plan had changed by the time that this arrived.")
}

// IsTaken refuses an item that another agent has in progress.
func IsTaken(n *record.Node) *record.Refusal {
	who := "The lead agent"
	if n.Agent != "" {
		who = `The agent "` + n.Agent + `"`
	}
	return record.RefuseField(record.CodeTaken, "id", who+" is working on "+n.Name()+". Leave it to them.")
}

// NotAStep refuses steering that has a meaning only in a group.
func NotAStep(n *record.Node, field string) *record.Refusal {
	return record.RefuseField(record.CodeUserLane, field, `"`+n.Title+`" is one of the user's own items, and in no task.`)
}

// Described is how a text for the agent refers to an item or a group.
func Described(n *record.Node) string {
	if n.Kind == record.Group {
		return `the group "` + n.Title + `"`
	}
	return n.Name()
}

func isAnothers(n *record.Node) *record.Refusal {
	return record.RefuseField(record.CodeTaken, "id", "Another agent made "+n.Name()+". You may remove only the steps that you made.")
}

func isPinned(n *record.Node, field string) *record.Refusal {
	return record.RefuseField(record.CodePinned, field, "The user wants "+n.Name()+" as it is. You may set its status and note, "+
		"but not reword or remove it.")
}

func isFinished(n *record.Node) *record.Refusal {
	return record.RefuseField(record.CodeHistory, "id", `"`+n.Title+`" is done, and done work stays as it is.`)
}

func needsReason(n *record.Node) *record.Refusal {
	return record.RefuseField(record.CodeInvalid, "note", n.Name()+" is "+n.StatusWord()+", and its note says why. "+
		"The note can be replaced, but not cleared.")
}

func needsGroup() *record.Refusal {
	return record.RefuseField(record.CodeUserLane, "group", "A step needs a group.")
}

func noSuchOp(actor record.Actor, o *record.Op) *record.Refusal {
	return record.Refuse(record.CodeInvalid, "The role "+string(actor)+" has no operation "+text.Excerpt(o.Kind)+".")
}

func idTaken(id string) *record.Refusal {
	return record.Refuse(record.CodeExists, "The id "+id+" is taken by something else.")
}

func titleTaken(group *record.Node) *record.Refusal {
	return record.RefuseField(record.CodeExists, "title", `Another task has the title "`+group.Title+`".`)
}
