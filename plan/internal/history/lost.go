package history

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// keptLostSteps bounds the steps that add up while an agent removes one after another.
const keptLostSteps = 100

// shortLostSteps is how many steps a task keeps when the lost tasks are over their budget.
const shortLostSteps = 20

// LostTask is a group from which an agent or a rewind has taken steps. It is remembered for the groups that are
// made in its place: to the end of the turn, and until something has been laid out.
type LostTask struct {
	// Group is the record as it stood then.
	Group *record.Node
	Steps []*LostStep
	// Rewound says that the last to take steps from it was a rewind.
	Rewound bool
	// Answered is set once an agent has laid out something since.
	Answered bool
	// Claimed is set once a group with an alike title has replaced it, which no other then does.
	Claimed bool
	// Unmade says that the group never got a step. It lasts until one with an alike title does.
	Unmade bool
	// n is higher for later losses.
	n int
}

// LostStep is where a step of a lost task stood.
type LostStep struct{ ID, Rank, Title string }

// Fields reads and writes the record.
func (l *LostTask) Fields(c *json.Codec) {
	record.NodeField(c, "group", &l.Group)
	c.List("steps", len(l.Steps), func(i int) json.Shape { return json.At(&l.Steps, i) })
	c.Bool("rewound", &l.Rewound)
	c.Bool("claimed", &l.Claimed)
	c.Bool("unmade", &l.Unmade)
	c.Int("n", &l.n)
	c.Bool("answered", &l.Answered)
	c.Require(l.Group != nil && l.Group.Kind == record.Group, "group", "a group")
}

// Fields reads and writes the members.
func (s *LostStep) Fields(c *json.Codec) {
	c.Text("id", &s.ID)
	c.Text("rank", &s.Rank)
	c.Text("title", &s.Title)
}

// Lost gives the lost tasks, oldest first.
func (h *History) Lost() (tasks []*LostTask) {
	for _, id := range h.lost.IDs() {
		tasks = append(tasks, h.lost.Rows[id])
	}
	rank.Sort(tasks, func(a, b *LostTask) int { return a.n - b.n })
	return tasks
}

// SetLost takes over those of a fork.
func (h *History) SetLost(tasks []*LostTask) {
	for _, task := range tasks {
		h.lost.Set(task.Group.ID, task)
	}
}

// NoteLost comes before steps are taken from a group. Those that it lost earlier stay listed, unless something
// has been laid out since.
func (h *History) NoteLost(group *record.Node, taken ...*record.Node) {
	h.noteLost(&LostTask{Group: group}, taken)
}

func (h *History) noteLost(task *LostTask, taken []*record.Node) {
	h.forgetAnswered(task.Group) // This one carries all that they did.
	if earlier := h.lost.Rows[task.Group.ID]; earlier != nil && !earlier.Answered {
		task.Rewound = task.Rewound || earlier.Rewound && len(taken) == 0
		for i, step := range earlier.Steps {
			if h.tree.Node(step.ID) == nil && (i < keptLostSteps || task.Rewound) {
				task.Steps = append(task.Steps, step)
			}
		}
	}
	for _, n := range taken {
		task.Steps = append(task.Steps, &LostStep{n.ID, n.Rank, n.Title})
	}
	h.addLost(task)
}

// NoteUnmade is for a group that a write has stated, and that has got no step and so no record.
// A later one with an alike title replaces what it would have.
func (h *History) NoteUnmade(group *record.Node) {
	h.addLost(&LostTask{Group: group, Unmade: true})
}

// noticeUnmade finds a group that has gone because a rebase or a rewind has kept out all its steps.
func (h *History) noticeUnmade(id string) {
	old, _ := h.tree.Was(id)
	isLost := h.lost.Rows[id] != nil && !h.lost.Rows[id].Answered
	if old == nil || h.tree.Node(id) != nil || !h.hasTurns() || isLost {
		return
	}
	if slices.ContainsFunc(old.Replaces, func(replaced string) bool { return h.tree.List(replaced).Barred > 0 }) {
		h.NoteUnmade(old)
	}
}

func (h *History) addLost(task *LostTask) {
	var least *LostTask
	for _, other := range h.lost.Rows {
		task.n = max(task.n, other.n+1)
		if least == nil || h.mattersLess(other, least) < 0 {
			least = other
		}
	}
	if h.lost.Set(task.Group.ID, task); len(h.lost.Rows) > record.KeptInTurn {
		h.lost.Set(least.Group.ID, nil)
	}
}

// mattersLess has the oldest forgotten first, but those with a hold or a removal last.
func (h *History) mattersLess(a, b *LostTask) int {
	binds := func(task *LostTask) bool { return task.Group.Held || h.tree.List(task.Group.ID).Barred > 0 }
	switch {
	case binds(a) == binds(b):
		return a.n - b.n
	case binds(a):
		return 1
	}
	return -1
}

// shortened keeps the group, which carries the user's word, and its first few steps.
func (l *LostTask) shortened() *LostTask {
	if len(l.Steps) <= shortLostSteps {
		return l
	}
	shorter := *l
	shorter.Steps = l.Steps[:shortLostSteps]
	return &shorter
}

// NoteLaidOut follows a call that has made a group, or a write that has made a step. claimed holds the lost
// tasks that it has replaced under alike titles. For an app that begins no turns, each call is one.
func (h *History) NoteLaidOut(claimed record.Names) {
	for _, old := range h.Lost() {
		if isClaimed := claimed.Has(old.Group.ID); isClaimed || !old.Answered && !old.Unmade {
			task := *old
			task.Answered, task.Claimed = true, isClaimed
			h.lost.Set(task.Group.ID, &task)
		}
	}
	if !h.hasTurns() {
		h.forgetAnswered(nil)
	}
}

// forgetAnswered forgets the lost tasks that something has been laid out for: all, or those that a group replaces.
func (h *History) forgetAnswered(replacement *record.Node) {
	for _, id := range h.lost.IDs() {
		if h.lost.Rows[id].Answered && (replacement == nil || replacement.Replaces.Has(id)) {
			h.lost.Set(id, nil)
		}
	}
}

// RemovedWhole gives the groups that the user has left with no open step, in this turn or the last.
func (h *History) RemovedWhole() (groups []*record.Node) {
	turn := &h.ledger.Head.Turn
	for _, id := range turn.RemovedBefore.With(turn.Removed...) {
		if n := h.tree.Node(id); n != nil && n.Kind == record.Group && h.tree.List(id).Open() == 0 {
			groups = append(groups, n)
		}
	}
	return groups
}

// noteRewound counts a group as lost if a rewind takes a step from it, or would but for the user's word on that.
// One that they have removed whole is not.
func (h *History) noteRewound(ops []*record.Op) {
	var groups []*record.Node
	taken := map[string][]*record.Node{}
	for _, o := range ops {
		n := h.tree.Node(o.ID)
		if n == nil || n.Kind != record.Step || n.WithGroup {
			continue
		}
		if madeSince, carriedSince := o.Record == nil && n.Origin == "", o.Record != nil && o.Record.Group != n.Group; madeSince || carriedSince {
			if taken[n.Group] == nil {
				groups = append(groups, h.tree.Node(n.Group))
			}
			taken[n.Group] = append(taken[n.Group], n)
		}
	}
	rank.Sort(groups, record.BySiblingOrder)
	for _, group := range groups {
		h.noteLost(&LostTask{Group: group, Rewound: true}, taken[group.ID])
	}
}
