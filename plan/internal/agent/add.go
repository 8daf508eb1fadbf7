package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// add is todo_add.
func (t *Tools) add(in *input, v json.Value, r *reply) *record.Refusal {
	args := in.object("", v)
	o := &record.Op{Kind: record.OpCreate, Title: in.newTitle(args)}
	in.progress(args, o)
	o.After = in.id(args.optional(), keyAfter)
	var group string
	if o.After == "" {
		group = in.line(args.optional(), keyGroup)
	}
	switch {
	case o.Title == "":
		in.invalid(keyTitle, "A step needs a title.")
	case o.After == "" && group == "": // A1
		in.invalid(keyGroup, "Say where the step goes: group (a group's title, old or new) or after (a step's id).")
	}
	if in.refusal != nil {
		return in.refusal
	}
	named, refusal := t.groupFor(group, o.After)
	if refusal != nil {
		return refusal
	}
	asked := o.Status
	paused, refusal := t.addTo(t.newTarget(named), o)
	if refusal == nil {
		t.reportAdd(r, t.Tree.Node(o.ID), asked)
		r.hintPaused(paused)
	}
	return refusal
}

// addTo makes a step, and with it the group if that is new.
func (t *Tools) addTo(to *target, o *record.Op) (paused *record.Node, refusal *record.Refusal) {
	var claimed record.Names
	if to.isNew {
		claimed = t.relate([]*target{to})
	}
	o.ID, o.Group = t.Tree.NewID(), to.group
	o.HoldsGroup, o.Insists = t.holdsGroup(to), t.mayInsist(to.group, o.Title)
	paused, refusal = t.Tree.Compose(t.change(), func(do rules.Do) *record.Refusal {
		return record.First(do(o), t.storeInherited(do, to))
	})
	if to.isNew {
		t.History.NoteLaidOut(claimed)
	}
	return paused, refusal
}

func (t *Tools) reportAdd(r *reply, n *record.Node, asked record.Status) {
	r.item, r.group = n.Item(), n.Group
	t.noteMade(n)
	r.say("Added " + n.Name() + ` to "` + t.Tree.Node(n.Group).Title + `".`)
	switch {
	case n.Status == record.InProgress:
		r.say("It is in_progress." + briefing(n))
		t.wentOnTo(r, n)
	case n.Status == record.Done:
		r.say("It is " + n.StatusWord() + ".")
		t.History.TakeUp(n)
	case n.Blocked:
		r.say("It is blocked.")
	case asked == record.InProgress || asked == record.Done:
		r.hintNeedsApproval(t.Tree.HoldOn(n))
		if asked == record.InProgress {
			r.start = record.Start{ID: n.ID, Refused: record.CodeNeedsApproval}
		}
	}
	if !r.hintIfDuplicate(n, t.Tree.List("").Nodes...) {
		r.hintIfDuplicate(n, t.Tree.List(n.Group).Nodes...)
	}
	t.hintRemovedElsewhere(r, n)
	t.hintGroupTooBig(r, n.Group)
}

// groupFor gives the group of the step after, or else the one with that title, which may be new.
func (t *Tools) groupFor(title, after string) (*record.Node, *record.Refusal) {
	if after == "" {
		return t.Tree.GroupFor(title), nil
	}
	anchor, refusal := t.Tree.Find(record.Agent, keyAfter, after)
	if refusal != nil {
		if t.Tree.Counts().Total > 0 {
			refusal.Message += "\nTo add at the end of a group, give group and leave out after."
		}
		return nil, refusal
	}
	if anchor.Kind == record.Own {
		return nil, rules.IsUsers(anchor, keyAfter)
	}
	return t.Tree.Node(anchor.Group), nil
}
