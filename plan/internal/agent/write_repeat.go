package agent

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A model that rewrites its plan often rewords a group. The new group then repeats the old one, and must
// neither bring back what the user removed from that nor do again what is done (T3).

// findRepeats gives each new group the ids of those that it repeats, and their hold.
func (w *writing) findRepeats(targets []*target, named map[string]*target) {
	var holders map[string][]string
	for _, target := range targets {
		if w.Tree.Node(target.group.ID) != nil || len(target.stated) < 2 {
			continue
		}
		if known := w.Ledger.Head.Turn.UnmadeRepeats(repeatKey(target.group)); known != nil {
			target.group.Repeats = known
			continue
		}
		if holders == nil {
			holders = w.repeatableSteps(named)
		}
		var repeated []string
		shared := map[string]int{}
		for _, step := range target.stated {
			for _, id := range holders[text.Likeness(step.Title)] {
				shared[id]++
				if shared[id] == max(2, len(target.stated)/2+1) {
					repeated = w.withChain(repeated, id)
					target.group.Held = target.group.Held || w.Tree.Node(id).Held
				}
			}
		}
		target.group.Repeats = repeated
	}
}

// repeatableSteps gives, for each likeness, the last few groups that can be repeated and have such a step,
// of their own or through a group that they repeat.
func (w *writing) repeatableSteps(named map[string]*target) map[string][]string {
	holders := map[string][]string{}
	for _, group := range slices.Backward(w.Tree.Groups()) {
		if named[group.ID] != nil || w.Tree.List(group.ID).Open() == 0 && !w.Ledger.Head.Turn.Repeatable.Has(group.ID) {
			continue
		}
		for _, source := range append(w.Tree.Repeated(group), group) {
			for _, n := range w.Tree.List(source.ID).Nodes {
				for _, likeness := range rules.Likenesses(n) {
					if ids := holders[likeness]; len(ids) < record.MaxRepeats && !slices.Contains(ids, group.ID) {
						holders[likeness] = append(ids, group.ID)
					}
				}
			}
		}
	}
	return holders
}

// withChain adds a group, and those that it repeats, as far as they have steps that a write leaves.
func (w *writing) withChain(ids []string, id string) []string {
	group := w.Tree.Node(id)
	for _, old := range append(w.Tree.Repeated(group), group) {
		lasting := slices.ContainsFunc(w.Tree.List(old.ID).Nodes, func(n *record.Node) bool { return !n.Live() || !n.Open() || n.Pinned })
		if lasting && len(ids) < record.MaxRepeats && !slices.Contains(ids, old.ID) {
			ids = append(ids, old.ID)
		}
	}
	return ids
}

// keepRepeatable is for a group that gets no step, and so no record. The same write must find the same
// repeats again, though it has dropped their open steps.
func (w *writing) keepRepeatable(group *record.Node) {
	if len(group.Repeats) > 0 && w.Tree.Node(group.ID) == nil {
		w.Ledger.Head.Turn.NoteUnmade(repeatKey(group), group.Repeats)
	}
}

func repeatKey(group *record.Node) string {
	return record.Token(record.Hash(text.Fold(group.Title)))
}

// withoutDoneBefore leaves out the steps that are stated as done, and are done in a group that this one
// repeats, unless this one has such a step to spare for them to restate.
func (w *writing) withoutDoneBefore(target *target, existing []*record.Node) (stated []*record.Op) {
	done := map[string]*record.Node{}
	for _, old := range w.Tree.Repeated(target.group) {
		for _, n := range w.Tree.List(old.ID).Live() {
			for _, likeness := range rules.Likenesses(n) {
				if !n.Open() {
					done[likeness] = n
				}
			}
		}
	}
	if len(done) == 0 {
		return target.stated
	}
	surplus := map[string]int{}
	for _, n := range existing {
		surplus[text.Likeness(n.Title)]--
	}
	for _, step := range target.stated {
		surplus[text.Likeness(step.Title)]++
	}
	for _, step := range target.stated {
		likeness, named := text.Likeness(step.Title), w.Tree.Node(step.ID)
		if step.Status != record.Done || done[likeness] == nil || surplus[likeness] <= 0 || named.Live() && (!named.Open() || named.Group == target.group.ID) {
			stated = append(stated, step)
			continue
		}
		surplus[likeness]--
		w.doneBefore = append(w.doneBefore, done[likeness])
	}
	return stated
}
