package history

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// keptAgentTurns bounds the records of named agents. A turn whose record is forgotten has ended.
const keptAgentTurns = 100

// leadKey is the id of the lead's record.
const leadKey = "lead"

// AgentTurn is one agent's last turn, as package turns keeps it.
type AgentTurn struct {
	// ID is "" if the agent has had no turn, or none since a rewind.
	ID, At string
	// Holder counts the times that the turn was begun or resumed. Only the last to do so may go on with it.
	Holder int
	// Running is set until the turn ends or pauses, and Finished once the model has ended it with words.
	Running, Finished bool
	// Review is a named agent's own. The lead's is in the head, and binds every agent.
	Review bool

	Steps, MaxSteps int
	// Unplanned counts the requests since the last plan call or warning, and Warnings those since the last plan call.
	Unplanned, Warnings int
	// Watched is the step that was in progress when the model was last told anything.
	Watched string
	// Claimed says that the turn has started a step, or stated one as in progress.
	Claimed bool
	// Used holds a key for each tool that the turn has used.
	Used record.Names
	// LastRun is the key of the last run that was counted.
	LastRun string
	// Refusals holds an item's key for each time that the app's check has refused it.
	Refusals record.Names
	Response

	Reminded bool
	// Reminders holds a key for each of the conversation's last reminders. Interrupted says that one of its
	// turns was cut short. Both pass from turn to turn.
	Reminders   record.Names
	Interrupted bool

	// LastReply is what a retry of LastCommand gets.
	LastCommand, LastReply string
}

// Response is what is known of the model's last response, whose calls may come in several commands.
type Response struct {
	// Miss is why its work has no step, if it has none.
	Miss record.Start
	// Started says that it started a step.
	Started bool
	// Unfinished is an item whose finish was refused. Its work may be tried again, and no other step's may begin.
	Unfinished string
	// Questioned holds the keys of the tools whose calls were stopped to ask which step they are for.
	Questioned record.Names
}

// Fields reads and writes the record.
func (t *AgentTurn) Fields(c *json.Codec) {
	c.Text("id", &t.ID)
	c.Text("at", &t.At)
	c.Int("holder", &t.Holder)
	c.Bool("running", &t.Running)
	c.Bool("finished", &t.Finished)
	c.Bool("review", &t.Review)
	c.Int("steps", &t.Steps)
	c.Int("maxSteps", &t.MaxSteps)
	c.Int("unplanned", &t.Unplanned)
	c.Int("warnings", &t.Warnings)
	c.Text("watched", &t.Watched)
	c.Bool("claimed", &t.Claimed)
	record.NamesField(c, "used", &t.Used)
	c.Text("lastRun", &t.LastRun)
	record.NamesField(c, "refusals", &t.Refusals)
	c.Text("unfinished", &t.Unfinished)
	record.StartField(c, "miss", &t.Miss)
	c.Bool("started", &t.Started)
	record.NamesField(c, "questioned", &t.Questioned)
	c.Bool("reminded", &t.Reminded)
	record.NamesField(c, "reminders", &t.Reminders)
	c.Bool("interrupted", &t.Interrupted)
	c.Text("lastCommand", &t.LastCommand)
	c.Text("lastReply", &t.LastReply)
}

// Equal reports whether the two would be stored alike.
func (t *AgentTurn) Equal(other *AgentTurn) bool { return json.Encode(t) == json.Encode(other) }

func (t *AgentTurn) wasInterrupted() bool { return t.Interrupted || t.Holder > 0 && !t.Finished }

func (h *History) callersKey() string {
	if agent := h.ledger.Request.Agent; agent != "" {
		return agentKey(agent)
	}
	return leadKey
}

// AgentTurn gives a copy of the calling agent's record, which is blank if it has none.
func (h *History) AgentTurn() *AgentTurn {
	if stored := h.agentTurns.Rows[h.callersKey()]; stored != nil {
		return new(*stored)
	}
	return &AgentTurn{}
}

// NextAgentTurn gives the record of a turn that follows the calling agent's last.
func (h *History) NextAgentTurn() *AgentTurn {
	last := h.AgentTurn()
	return &AgentTurn{ID: h.ledger.Random("turn"), At: h.ledger.At, Reminders: last.Reminders, Interrupted: last.wasInterrupted()}
}

// SetAgentTurn stores the calling agent's record.
func (h *History) SetAgentTurn(now *AgentTurn) {
	if h.agentTurns.Rows[h.callersKey()] == nil && len(h.agentTurns.Rows) > keptAgentTurns {
		h.agentTurns.Set(h.leastNeededTurn(), nil)
	}
	h.agentTurns.Set(h.callersKey(), now)
}

// leastNeededTurn gives the key of the oldest named agent's turn, one that is over if there is any.
func (h *History) leastNeededTurn() (found string) {
	var least *AgentTurn
	for _, key := range h.agentTurns.IDs() {
		t := h.agentTurns.Rows[key]
		if key != leadKey && (least == nil || lessNeededTurn(t, least) < 0) {
			found, least = key, t
		}
	}
	return found
}

// lessNeededTurn puts first the turns that are over, and then the oldest.
func lessNeededTurn(a, b *AgentTurn) int {
	switch {
	case a.Running == b.Running:
		return strings.Compare(a.At, b.At)
	case a.Running:
		return 1
	}
	return -1
}

// shortened abridges the texts of the last reply. A retry still learns which work may run.
func (t *AgentTurn) shortened() *AgentTurn {
	if len(t.LastReply) < shortResult {
		return t
	}
	shorter := *t
	shorter.LastReply = string(json.Rewrite(json.Value(t.LastReply), func(name string, value json.Value) (string, json.Value) {
		if name == "text" {
			value = json.Quote(abridged(value.Text()))
		}
		return name, value
	}))
	return &shorter
}

// endAgentTurns is for a rewind, which also takes back the answers that held the reminders.
func (h *History) endAgentTurns() {
	lead := h.agentTurns.Rows[leadKey]
	h.agentTurns.Clear()
	if lead != nil && lead.wasInterrupted() {
		h.agentTurns.Set(leadKey, &AgentTurn{Interrupted: true})
	}
}
