package plan

import "github.com/chatplan/chatplan/plan/internal/record"

// Status is the state of an item or a group.
type Status string

// An item is Pending, InProgress or Done. A group is Pending, Active or Done.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Active     Status = "active"
	Done       Status = "done"
)

// Origin says who made an item.
type Origin string

// The agent makes steps, and the user makes the items of the user's lane and the steps that they insert.
const (
	Agent Origin = "agent"
	User  Origin = "user"
)

// Item is a step or one of the user's own items.
type Item struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	Origin Origin `json:"origin"`
	Note   string `json:"note,omitempty"`
	// AgentNote is the agent's note on a user's item.
	AgentNote string `json:"agentNote,omitempty"`
	// Blocked says that the agent cannot go on. Its note says why.
	Blocked bool `json:"blocked,omitempty"`
	// UserNote is the user's comment, with their answers to why the item was blocked.
	UserNote string `json:"userNote,omitempty"`
	// Pinned says that the user has steered this step, so the agent cannot reword or remove it.
	Pinned bool `json:"pinned,omitempty"`
	// Held says that the user must approve before the agent starts this item or a later step of its group.
	Held bool `json:"held,omitempty"`
	// Agent is the named agent that started or finished the item.
	Agent string `json:"agent,omitempty"`
	// Links are what the item has produced.
	Links Links `json:"links,omitzero"`
	// Skipped says that the item is done only in that it was not needed. Its note says why.
	Skipped bool `json:"skipped,omitempty"`
	// Checked says that the app's own check passed as the agent finished the item.
	Checked bool `json:"checked,omitempty"`
	// Work counts the runs of the app's tools under the item: the first 20 tools, in order of first use.
	Work Work `json:"work,omitzero"`
	// LastTool is the tool of the last run that ended.
	LastTool string `json:"lastTool,omitempty"`
	// LastFailed says that this run failed. If the agent has finished the item all the same, its note says why.
	LastFailed bool `json:"lastFailed,omitempty"`
	// StartedAt is when the agent first started the item, or did so again after it was reopened.
	StartedAt string `json:"startedAt,omitempty"`
	// FinishedAt is when the agent finished it. A tick of the user's sets none.
	FinishedAt string `json:"finishedAt,omitempty"`
	// CreatedAt and UpdatedAt are in UTC, as in 2026-01-02T03:04:05.000Z.
	CreatedAt string `json:"createdAt"`
	UpdatedAt string `json:"updatedAt"`
}

// Group is a task: one thing that the user asked for, with at least one step.
type Group struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	// Pinned says that the user has reworded or held the group, and Held that they must approve before it starts.
	Pinned bool   `json:"pinned,omitempty"`
	Held   bool   `json:"held,omitempty"`
	Todos  []Item `json:"todos"`
}

// Link is something that an item has produced. URL may be empty, and may have any scheme.
type Link struct {
	Title string `json:"title"`
	URL   string `json:"url,omitempty"`
}

// Links is an item's links. It is not a slice, so that items can be compared with ==.
type Links struct{ list record.Links }

// All gives the links in the order in which they were attached.
func (links Links) All() (all []Link) {
	for _, link := range links.list.All() {
		all = append(all, Link(link))
	}
	return all
}

// ToolUse counts the runs of one tool under an item, and those of them that failed.
type ToolUse struct {
	Tool     string `json:"tool"`
	Runs     int    `json:"runs"`
	Failures int    `json:"failures"`
}

// Work is what ran under an item. Like [Links], it is not a slice.
type Work struct{ list record.Work }

// All gives the tools in order of first use.
func (work Work) All() (all []ToolUse) {
	for _, use := range work.list.All() {
		all = append(all, ToolUse(use))
	}
	return all
}

// DroppedStep is an open step that an agent dropped or removed. [Restore] brings it back.
type DroppedStep struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Group is the title of its task.
	Group string `json:"group,omitempty"`
}

// Snapshot is a copy of the plan at one moment.
type Snapshot struct {
	// Revision grows with every visible change.
	Revision int     `json:"revision"`
	Groups   []Group `json:"groups"`
	// Todos is the user's lane.
	Todos []Item `json:"todos"`
}

// Brief is what is left to do, for the end of a turn or after the conversation was summarised.
type Brief struct {
	// Text shows the open items with ids and notes. It is empty when there are none.
	Text string `json:"text"`
	Open int    `json:"open"`
	// Actionable is true when an item is in progress or could be started.
	Actionable bool `json:"actionable"`
}

// Edit is a user's change to an item. Fields left at their zero value stay as they are.
type Edit struct {
	Title string `json:"title,omitempty"`
	// Note, when it points to "", clears the note.
	Note   *string `json:"note,omitempty"`
	Status Status  `json:"status,omitempty"`
}

// Format is a kind of export.
type Format string

// Both exports can be imported again.
const (
	JSON     Format = "json"
	Markdown Format = "markdown"
)

// Result is the answer to a command. When OK is false, Error says why and nothing has changed.
type Result struct {
	OK bool `json:"ok"`
	// Text is all that the model should see. It says every hint in words.
	Text  string `json:"text"`
	Hints []Hint `json:"hints,omitzero"`
	// Item is the item that was added or updated.
	Item  *Item    `json:"item,omitempty"`
	Error *Refusal `json:"error,omitempty"`
}

// Hint is advice on the order of work, or news of what the user did.
type Hint struct {
	Code string `json:"code"`
	ID   string `json:"id,omitempty"`
}

// Refusal says which rule a command broke.
type Refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Field names the argument at fault, if one is.
	Field string `json:"field,omitempty"`
}

// Error gives the message.
func (r *Refusal) Error() string { return r.Message }
