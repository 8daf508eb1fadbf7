package agent

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Advice on the order of work (H).

// bigGroup is the most steps that a group has without a hint.
const bigGroup = 10

// search finds the next item for an agent that has just worked in a group, which may be "". From a task that
// was made in this turn it does not lead back to an earlier turn's, unless the agent has taken that up again.
func (t *Tools) search(from string) rules.Search {
	search, made := rules.Search{Agent: t.agent()}, t.Ledger.Head.Turn.Made
	if made.Has(from) || from == "" && len(made) > 0 {
		search.Within = func(id string) bool {
			return t.Tree.Node(id) != nil && (t.Tree.Node(id).Kind == record.Own || made.Has(id) || t.History.TookUp(id))
		}
	}
	return search
}

// noteMade finds the groups that hold nothing but steps which the running call has added.
func (t *Tools) noteMade(added ...*record.Node) {
	counts := map[string]int{}
	for _, n := range added {
		if counts[n.Group]++; counts[n.Group] == t.Tree.List(n.Group).Total {
			t.History.NoteMade(n.Group)
		}
	}
}

// wentOnTo notes that the call has started an item, or stated it as in progress.
func (t *Tools) wentOnTo(r *reply, n *record.Node) {
	old := t.Tree.BeforeCall(n.ID)
	r.start = record.Start{ID: n.ID, Fresh: old == nil || old.Status != record.InProgress || old.Agent != n.Agent}
	t.History.TakeUp(n)
}

// briefing is what the agent must know as it starts an item, so that it need not read the plan again (N2).
func briefing(n *record.Node) (sentences string) {
	for _, part := range [...][2]string{{" Note: ", n.Note}, {" Your note: ", n.AgentNote}, {" The user's comment: ", n.UserNote}} {
		if part[1] != "" {
			sentences += part[0] + text.Line(part[1])
		}
	}
	return sentences
}

func (r *reply) hintPaused(paused *record.Node) {
	if paused != nil {
		r.hint(record.HintPaused, paused.ID, "Paused "+paused.Name()+": only one item can be in progress.")
	}
}

// offerNext names the next item together with the call that starts it (N7). A small model that hears only
// the name adds the step again.
func offerNext(next *record.Node) string {
	return "Next: " + next.Name() + ". To start it, set it in_progress with todo_update."
}

func (t *Tools) hintNext(r *reply, finished *record.Node) {
	if t.Tree.InProgress(t.agent()) != nil {
		return
	}
	search := t.search(finished.Group)
	search.Prefer = finished.Group
	if next, _ := t.Tree.Next(search); next != nil {
		r.hint(record.HintNext, next.ID, offerNext(next)+briefing(next))
	}
}

func (t *Tools) hintAllDone(r *reply) {
	counts, dropped := t.Tree.Counts(), t.Tree.DroppedCount()
	switch {
	case counts.Open() > 0:
	case counts.Skipped+dropped == 0:
		r.hint(record.HintAllDone, "", "All items are done.")
	default:
		r.hint(record.HintAllDone, "", "Nothing is open, but not all was done: the user sees "+strconv.Itoa(counts.Skipped)+
			" skipped and "+strconv.Itoa(dropped)+" dropped.")
	}
}

// hintWhatNow ends every result for an agent that has nothing in progress.
func (t *Tools) hintWhatNow(r *reply) {
	if t.Tree.InProgress(t.agent()) != nil || r.has(record.HintNext) {
		return
	}
	if next, hold := t.Tree.Next(t.search(r.group)); next != nil {
		r.hint(record.HintNothingInProgress, "", "Nothing is in progress. "+offerNext(next))
	} else if hold != nil {
		r.hintNeedsApproval(hold)
	}
}

// hintNeedsApproval names each hold once.
func (r *reply) hintNeedsApproval(hold *record.Node) {
	for _, hint := range r.hints {
		if hint.Code == record.HintNeedsApproval && hint.ID == hold.ID {
			return
		}
	}
	r.hint(record.HintNeedsApproval, hold.ID, rules.MustApprove(hold))
	r.namesHold = true
}

func (t *Tools) hintOutOfOrder(r *reply, started *record.Node) {
	if t.agent() != "" {
		return
	}
	due, _ := t.Tree.Next(t.search(started.Group))
	if due == nil || due == started {
		return
	}
	// The started item may be in a blocked group that stands before the first startable one.
	pair := []*record.Node{due, started}
	t.Tree.Sort(pair)
	if pair[0] == due || due.SentBack {
		r.hint(record.HintOutOfOrder, due.ID, due.Name()+" is open and comes first. "+
			"Start or finish it with todo_update, unless you have a reason to wait.")
	}
}

// hintUnchanged keeps a model from making the same call again and again (N5).
func (t *Tools) hintUnchanged(r *reply) {
	if !t.Tree.CallChanged() {
		r.hint(record.HintUnchanged, "", "This call changed nothing. Do not repeat it.")
	}
}

// hintGroupTooBig names the first such group of those that the call added to.
func (t *Tools) hintGroupTooBig(r *reply, grown ...string) {
	for _, group := range grown {
		if t.Tree.List(group).Total > bigGroup {
			r.hint(record.HintGroupTooBig, "",
				`"`+t.Tree.Node(group).Title+`" has over `+strconv.Itoa(bigGroup)+" steps. Put further work in a new group.")
			return
		}
	}
}

// hintRemovedElsewhere warns of new steps whose titles the user has removed from other groups (T4).
func (t *Tools) hintRemovedElsewhere(r *reply, added ...*record.Node) {
	var doubtful []*record.Node
	for _, n := range added {
		if n.Open() && t.Tree.BarredAnywhere(n.Title) != nil {
			doubtful = append(doubtful, n)
		}
	}
	r.hintEach(record.HintRemovedElsewhere, doubtful, "The user removed the like of these from another group: ",
		". If it is the same work, remove it.")
}
