package agent

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A task that is laid out again keeps the user's order, and the steps that they have made their own (D5).

// pattern is a lost task that the user has steered, with its steps in order. Those that are gone have no kind.
type pattern struct {
	group      *record.Node
	steps      []*record.Node
	likenesses map[string]bool
	// isRemnant says that the task is what a regenerate has left of it, and isFresh that nothing has been laid
	// out since it was lost.
	isRemnant, isFresh bool
}

// findPatterns holds them by the id of their group.
func (w *writing) findPatterns(targets []*target) {
	w.patterns = map[string]*pattern{}
	for _, task := range w.History.Lost() {
		p := &pattern{group: w.presentState(task), steps: w.Tree.List(task.Group.ID).Live(), likenesses: map[string]bool{}}
		hasPin := slices.ContainsFunc(p.steps, func(n *record.Node) bool { return n.Pinned })
		if !hasPin && !p.group.Ordered && !w.Tree.OrderIsUsers("") {
			continue
		}
		p.isRemnant, p.isFresh = task.Rewound, !task.Answered
		for _, step := range task.Steps {
			if w.Tree.Node(step.ID) == nil {
				p.steps = append(p.steps, &record.Node{ID: step.ID, Rank: step.Rank, Content: record.Content{Title: step.Title}})
			}
		}
		rank.Sort(p.steps, record.BySiblingOrder)
		for _, n := range p.steps {
			for _, likeness := range rules.Likenesses(n) {
				p.likenesses[likeness] = true
			}
		}
		w.patterns[p.group.ID] = p
	}
	for i := 0; i < len(targets) && len(w.patterns) > 0; i++ {
		for _, step := range targets[i].stated {
			w.states[text.Likeness(step.Title)] = true
		}
	}
}

// patternFor gives, of the tasks that a target replaces or is, the newest of those that share the most steps with
// it. One that shares none will do only if it has the target's title.
func (w *writing) patternFor(target *target, states map[string]int) (best *pattern) {
	most := 0
	for _, task := range append(slices.Clip(target.replaced), &history.LostTask{Group: target.group}) {
		p, shared := w.patterns[task.Group.ID], 0
		if p == nil {
			continue
		}
		for likeness := range states {
			if p.likenesses[likeness] {
				shared++
			}
		}
		if shared >= most && (shared > 0 || rules.AnswersTo(p.group, target.group.Title)) {
			best, most = p, shared
		}
	}
	return best
}

// inheritance is what a target has of its pattern.
type inheritance struct {
	*pattern
	// byLikeness holds the pattern's steps that are not in the target's group, until a stated step takes one.
	byLikeness map[string]*record.Node
	// placed holds the steps that have come into the group, each with its rank in the pattern.
	placed []*record.Node
}

// inheritanceOf also carries over, unstated, the steps that the user inserted and those of a remnant. Each goes
// where the step before it has gone.
func (w *writing) inheritanceOf(target *target, existing []*record.Node) *inheritance {
	if len(w.patterns) == 0 {
		return &inheritance{}
	}
	states, has := map[string]int{}, map[string]bool{}
	for _, step := range target.stated {
		states[text.Likeness(step.Title)]++
	}
	in := &inheritance{pattern: w.patternFor(target, states), byLikeness: map[string]*record.Node{}}
	if in.pattern == nil {
		return in
	}
	for _, n := range existing {
		for _, likeness := range rules.Likenesses(n) {
			has[likeness] = true
		}
	}
	comesHere := true
	for _, n := range in.steps {
		timesStated, isThere := 0, false
		for _, likeness := range rules.Likenesses(n) {
			timesStated, isThere = timesStated+states[likeness], isThere || has[likeness]
			comesHere = states[likeness] > 0 || comesHere && !w.states[likeness]
		}
		switch {
		case isThere || timesStated > 1: // Namesakes are matched by position, which this must not disturb.
		case timesStated == 1:
			for _, likeness := range rules.Likenesses(n) {
				in.byLikeness[likeness], has[likeness] = n, true
			}
		case comesHere && (n.Origin == record.User || in.isRemnant) && w.mayCarry(n, target):
			in.placed, w.carried[n.ID] = append(in.placed, n), true
			w.keepPinned(n)
		}
	}
	return in
}

// mayCarry reports whether this write can take a step, which may be nil, from its group into the replacement.
// A step's hold stays in a task from which the write drops steps, and the replacement gets one of its own.
func (w *writing) mayCarry(n *record.Node, to *target) bool {
	if !n.Live() || !n.Pinned || !n.Open() || w.carried[n.ID] || w.retitled[n.ID] {
		return false
	}
	from, hold := w.patterns[n.Group], w.Tree.List(n.Group).Held
	waitsForStep := len(hold) > 0 && record.BySiblingOrder(hold[0], n) <= 0
	dropsItsGroup := w.agent() == "" && !w.merge && w.named[n.Group] == nil && from.isFresh
	return dropsItsGroup && (!waitsForStep || from.isRemnant) && w.Tree.CheckNoBarHolds(to.group, n.Title) == nil
}

// wishForUnmatched is for a stated step that the group lacks. It is the user's own step from the pattern, or else
// is made, unless it is left out.
func (w *writing) wishForUnmatched(target *target, stated *record.Op, in *inheritance) (wish, bool) {
	target.grows = true
	var model *record.Node
	if len(in.byLikeness) > 0 {
		likeness := text.Likeness(stated.Title)
		model = in.byLikeness[likeness]
		delete(in.byLikeness, likeness)
	}
	if w.mayCarry(model, target) {
		in.placed, w.carried[model.ID] = append(in.placed, model), true
		return w.wishFor(model, stated), true
	}
	if w.leavesOut(target.group, stated.Title) {
		return wish{}, false
	}
	made := w.wishForNew(target, stated)
	if model != nil {
		in.placed = append(in.placed, &record.Node{ID: made.set.ID, Rank: model.Rank, Content: record.Content{Title: stated.Title}})
	}
	return made, true
}

// among gives a group's steps as they would stand if the placed ones had been there all along. If their order
// was the user's, so is the group's from now on.
func (in *inheritance) among(staying []*record.Node, group *record.Node) []*record.Node {
	rank.Sort(in.placed, record.BySiblingOrder)
	group.Ordered = group.Ordered || len(in.placed) > 0 && in.group.Ordered
	staying = append(staying, in.placed...)
	if len(in.placed) > 0 && in.group.ID == group.ID {
		rank.Sort(staying, record.BySiblingOrder)
	}
	return staying
}

// usersOrder gives the groups that stay in their order, with each new one where its pattern stood.
func (w *writing) usersOrder(staying []string) []string {
	var groups []*record.Node
	for _, id := range staying {
		groups = append(groups, w.Tree.Node(id))
	}
	groups = append(groups, w.newGroups...)
	rank.Sort(groups, func(a, b *record.Node) int { return strings.Compare(a.Rank, b.Rank) })
	return idsOf(groups)
}
