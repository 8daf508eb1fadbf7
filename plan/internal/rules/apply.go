package rules

import (
	"github.com/chatplan/chatplan/plan/internal/record"
)

// applier applies one change. An operation that is refused has changed nothing.
type applier struct {
	*Tree
	change *record.Change
	// uploader is set if the change is an upload.
	uploader *Uploader
	// paused is the item that made way for one that was started.
	paused *record.Node
	// left holds the groups that a step has left, whose records may be needed no more.
	left []string
	// removal is the number that all the user's removals in this change share.
	removal int
	// removedGroup is the group that the user removes in this change, which may have another id here.
	removedGroup *record.Node
	// emptied holds the groups that have left the plan in this change, and arrived those new to it.
	emptied, arrived map[string]bool
	// rewinds is set once the change has taken anything back.
	rewinds bool
	// local is set if the change is being made on this replica, and not applied from its record.
	local bool
	// lineages holds the steps that have been searched for successors, by the group that was named.
	lineages map[string]alikeSteps
	// cover is nil until the change does something that could take work out from under a hold.
	cover *covering
	ordering
	dropping
}

// Submit applies a change made on this replica, and queues it for the server if the plan syncs. It gives
// the item that made way for one that was started, if any did.
func (t *Tree) Submit(ch *record.Change) (paused *record.Node, refusal *record.Refusal) {
	return t.submit(ch, (*applier).doAll)
}

// Do applies one more operation of a change, unless it is refused.
type Do func(*record.Op) *record.Refusal

// Compose is Submit for a change whose operations depend on what the earlier ones did. It has those that
// build applies, or none if build gives a refusal.
func (t *Tree) Compose(ch *record.Change, build func(Do) *record.Refusal) (paused *record.Node, refusal *record.Refusal) {
	return t.submit(ch, func(a *applier) *record.Refusal {
		return build(func(o *record.Op) *record.Refusal {
			refusal := a.do(o)
			if refusal == nil {
				ch.Ops = append(ch.Ops, o)
			}
			return refusal
		})
	})
}

func (t *Tree) submit(ch *record.Change, run func(*applier) *record.Refusal) (paused *record.Node, refusal *record.Refusal) {
	workBefore, syncs := t.ledger.Work(), t.ledger.Head.Client != ""
	ch.At, t.speculating = t.ledger.At, syncs
	paused, refusal = (&applier{Tree: t, change: ch, local: true}).wholly(run)
	t.speculating = false
	if syncs && t.ledger.Work() > workBefore {
		t.enqueue(ch)
	}
	return paused, refusal
}

func (a *applier) wholly(run func(*applier) *record.Refusal) (paused *record.Node, refusal *record.Refusal) {
	start, bytesBefore := a.ledger.Savepoint(), a.Bytes()
	refusal = run(a)
	if refusal == nil {
		a.tidy()
		refusal = a.checkLimits(bytesBefore)
	}
	if refusal != nil {
		a.ledger.Rollback(start)
	}
	return a.paused, refusal
}

func (a *applier) doAll() *record.Refusal {
	for _, o := range a.change.Ops {
		if refusal := a.do(o); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (a *applier) do(o *record.Op) *record.Refusal {
	if o.Group != nil {
		if refusal := record.CheckTitle("group", o.Group.Title); refusal != nil {
			return refusal
		}
	}
	a.watchCover(o)
	switch user := a.change.Actor == record.User; {
	case a.uploader != nil:
		return a.takeUploaded(o)
	case a.change.Actor == record.Steer:
		return a.steer(o)
	case o.Kind == record.OpAdopt:
		return a.adopt(o)
	case o.Kind == record.OpCreate:
		return a.create(o)
	case o.Kind == record.OpSet && user:
		return a.setAsUser(o)
	case o.Kind == record.OpSet:
		return a.setAsAgent(o)
	case o.Kind == record.OpMove:
		return a.move(o)
	case o.Kind == record.OpRemove && user && o.Unlisted:
		return a.removeUnlisted(o)
	case o.Kind == record.OpRemove && user:
		return a.removeAsUser(o)
	case o.Kind == record.OpRemove:
		return a.removeAsAgent(o)
	case o.Kind == record.OpRestore && user:
		return a.restore(o)
	case user:
		return noSuchOp(record.User, o)
	}
	return a.doAgentsOwn(o)
}

// doAgentsOwn applies the operations that the user has no counterpart of.
func (a *applier) doAgentsOwn(o *record.Op) *record.Refusal {
	switch o.Kind {
	case record.OpRevert:
		a.rewinds = true
		return a.revert(o)
	case record.OpAttach:
		return a.attach(o)
	case record.OpWork:
		return a.addWork(o)
	case record.OpCheck:
		return a.markChecked(o)
	case record.OpOmit, record.OpRestate:
		a.markOmitted(a.Node(o.ID), o.Kind == record.OpOmit)
	case record.OpCover:
		a.holdStep(a.Node(o.ID))
	case record.OpReplace:
		a.noteReplaces(o.Group)
	default:
		return noSuchOp(record.Agent, o)
	}
	return nil
}

// settle drops what goes with another status: a pending item is no agent's, an open one has no finish, and a done
// one is not held.
func settle(n *record.Node) {
	if n.Status == record.Pending {
		n.Agent = ""
	}
	if n.Open() {
		n.Unfinish()
	}
	n.Held, n.Checked = n.Held && n.Open(), n.Checked && !n.Skipped
}

func (a *applier) put(n *record.Node) {
	settle(n)
	old := a.Node(n.ID)
	if record.Same(old, n) {
		return
	}
	a.makeWay(n)
	a.noteStated(old, n)
	if old != nil && old.Group != n.Group {
		a.left = append(a.left, old.Group)
	}
	a.setNode(n.ID, n)
}

func (a *applier) drop(n *record.Node) {
	a.cover.letGoOf(n)
	a.left = append(a.left, n.Group)
	a.setNode(n.ID, nil)
	if !a.Visible(n.Group) {
		a.emptied = with(a.emptied, n.Group)
	}
}

func (t *Tree) setNode(id string, n *record.Node) {
	if old := t.Node(id); t.speculating && old != n && t.confirmed.Rows[id] == nil {
		t.confirmed.Set(id, &record.Earlier{Node: old})
	}
	if t.beforeCall != nil {
		t.beforeCall[id] = t.BeforeCall(id)
	}
	t.nodes.Set(id, n)
}

func (a *applier) tidy() {
	a.settleOrder()
	a.keepCovered()
	a.rememberLetGo()
	a.stopCovered()
	a.forgetOldRemovals()
	a.settleTraces()
	a.forgetEmptyGroups()
	if a.isOverBudget() { // The traces have added to it.
		a.forgetOldRemovals()
		a.forgetEmptyGroups()
	}
}

func (t *Tree) isOverBudget() bool { return t.Bytes() > record.MaxNodeBytes }

// checkLimits lets a plan that was stored over its budget get smaller.
func (t *Tree) checkLimits(bytesBefore int) *record.Refusal {
	if t.all.Total > record.MaxItems {
		return planFull(record.MaxItems, "items")
	}
	if t.isOverBudget() && t.Bytes() > bytesBefore {
		return planFull(record.MaxNodeBytes, "bytes (11 MiB) as it is stored")
	}
	if t.liveText+t.groupText <= record.MaxText {
		return nil
	}
	size := t.liveText
	for _, group := range t.VisibleGroups() {
		size += len(group.Title)
	}
	if size > record.MaxText {
		return planFull(record.MaxText, "bytes (4 MiB) of text")
	}
	return nil
}
