package replicate

import "github.com/chatplan/chatplan/plan/internal/record"

// A device with no role agent can still bring in the agent's side of a plan: in a refill, or by restoring a
// step that the server never had. No agent has vouched for that, so the log says so and the agent is told.

// sayUnvouched marks what a change that has just applied has brought in.
func (p *push) sayUnvouched(ch *record.Change) {
	for _, o := range ch.Ops {
		old, _ := p.tree.Was(o.ID)
		if now := p.tree.Node(o.ID); addsAgentsWork(old, now) && (ch.Upload || old == nil && !now.Pinned) {
			p.say(event{kind: unvouched, id: o.ID})
		}
	}
}

// noticeUnvouched has this replica's agent told of the marked items that are new to it.
func (r *Replica) noticeUnvouched(lines string) {
	for _, e := range searchLog(lines, unvouched) {
		if old, _ := r.tree.Was(e.id); addsAgentsWork(old, r.tree.Node(e.id)) {
			r.history.NoticeRefilled(e.id)
		}
	}
}

// addsAgentsWork compares two copies of a node, either of which may be nil.
func addsAgentsWork(old, now *record.Node) bool {
	if !now.Live() {
		return false
	}
	if old == nil {
		return hasAgentsWork(now)
	}
	for i := range record.Fields {
		f := &record.Fields[i]
		if f.Owner(now) == record.Agent && f.Text(&now.Content) != "" && f.Differs(&old.Content, &now.Content) {
			return true
		}
	}
	return now.Status != old.Status && now.Status != record.Pending && now.Status != now.Ticked
}
