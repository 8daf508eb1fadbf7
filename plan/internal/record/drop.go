package record

import "github.com/chatplan/chatplan/plan/internal/json"

// Drop is set on a node of the kind [Dropped]. That is a trace of a step, and not the step: it has an id of its own
// and is in no list, so that to every other rule a dropped step is simply gone. It has the step's content, rank and group.
type Drop struct {
	// Number is higher for later drops.
	Number int
	// StepID is the id that the step had, and gets back.
	StepID string
	// Task is the title of its group, which may have no record any more. A viewer's copy has none.
	Task string
}

// Fields reads and writes the members.
func (d *Drop) Fields(c *json.Codec) {
	c.Int("drop", &d.Number)
	c.Text("step", &d.StepID)
	c.Text("task", &d.Task)
}

// TraceID gives the id of a step's trace.
func TraceID(step string) string { return "d" + Token(Hash("dropped", step)) }

// Trace makes the trace of a step, with nothing in it that is the user's or that goes with a status.
func Trace(step *Node, drop Drop) *Node {
	trace := &Node{Kind: Dropped, ID: TraceID(drop.StepID), Group: step.Group, Rank: step.Rank, Drop: drop}
	trace.CreatedAt, trace.UpdatedAt = step.CreatedAt, step.UpdatedAt
	trace.Content = Content{Title: step.Title, Status: Pending, Note: step.Note, Links: step.Links}
	trace.Work, trace.LastTool, trace.LastFailed = step.Work, step.LastTool, step.LastFailed
	return trace
}

func (n *Node) isSoundTrace() bool {
	made := Trace(n, n.Drop)
	made.Unlisted, made.Unknown = n.Unlisted, n.Unknown
	hasTask := n.Task == "" || CheckTitle("", n.Task) == nil
	return Same(n, made) && ValidID(n.StepID) && ValidID(n.Group) && hasTask && 0 < n.Number && n.Number < MaxCount
}
