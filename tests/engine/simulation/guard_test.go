package simulation_test

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// powers is what a command may do.
type powers struct {
	agent, user, steer bool
	// restores and uploads say that it may hold such a change, and local that it is no frame.
	restores, uploads, local bool
}

func powersOf(c command) powers {
	if c.Kind == "serve" {
		has := func(role string) bool { return slices.Contains(c.Roles, role) }
		uploads := strings.Contains(c.Args, `"upload":true`)
		imports := has("agent") && strings.Contains(c.Args, `"op":"adopt"`)
		return powers{has("agent"), has("user"), has("steer"), has("user") && (uploads || imports || strings.Contains(c.Args, `"op":"restore"`)), uploads, false}
	}
	user := slices.Contains([]string{"add", "update", "move", "remove", "restore"}, c.Kind)
	steer := strings.HasPrefix(c.Kind, "steer")
	return powers{agent: !user && !steer, user: user, steer: steer, restores: c.Kind == "restore", local: true}
}

// guard fails if a command, or a frame, has done what its roles may not.
func (s *simulation) guard(c command, before, after nodes) {
	p := powersOf(c)
	if !p.agent && !p.user && !p.steer {
		s.Fatalf("a reader changed what the server stores, with %s", c.Args)
	}
	check := func(old, now node) {
		if old == now {
			return
		}
		if p.restores && old.Removal > 0 && now.Removal == 0 && (!p.uploads || c.Kind != "serve" || s.forger.striking) {
			s.restored[old.ID] = true
		}
		if fault := p.fault(old, now, before, after); fault != "" {
			s.Fatalf("%s, by %+v:\n%s\n%s\n%s %s", fault, p, old.record, now.record, c.Kind, c.Args)
		}
	}
	for id, old := range before {
		check(old, after[id])
	}
	for id, now := range after {
		if before[id].ID == "" {
			check(node{}, now)
		}
	}
}

func (p powers) fault(old, now node, before, after nodes) string {
	stays, own := old.ID != "" && now.ID != "", old.Kind == "own" || now.Kind == "own"
	step := old.Kind == "step" || now.Kind == "step"
	// A restore drops the record of a successor.
	forgotten := old.Removal > 0 && now.ID == "" && p.restores
	// An answer to a blocked step and a sending back count as reopenings, and a rewind may bring back a step that was reopened.
	mayReopen := now.Ticked == "pending" && (p.steer || p.agent && old.ID == "" && !p.uploads)
	// A removal and its undo in one frame put the user's step in the place of its successor.
	replaced := p.restores && old.open() && now.ID == "" && slices.ContainsFunc(after.sorted(), func(n node) bool {
		return before[n.ID].ID == "" && conformance.Undressed(n.Title) == conformance.Undressed(old.Title)
	})
	unticksHeld := (p.user || p.steer) && old.LiftedBy == "tick" && now.Ticks > old.Ticks
	// The removal of a held step leaves a hold on what the user did not see come free.
	staysCovered := p.user && now.Held && !old.Held && coveredIn(before)[old.ID] != ""
	inheritsOrder := p.local && now.Ordered && now.Replaces != ""
	// A write can carry a pinned step, or the held one before it, into a task that replaces theirs.
	carriedOver := old.Pinned && coveredIn(after)[now.ID] != ""
	// A dropped step that the user restores is pinned, and has the record that its trace kept.
	trace := traceOf(now.ID, before)
	undropped := p.restores && old.ID == "" && trace.ID != "" && now.Pinned
	for _, rule := range []struct {
		role, broken bool
		fault        string
	}{
		{p.user, own && (!stays || old.Note != now.Note || old.Rank != now.Rank || old.Title != now.Title && !p.steer), "a user's item was changed"},
		{p.user, old.Removal != now.Removal || old.Barred != now.Barred || old.Barred && old.Title != now.Title, "a removal was changed"},
		{p.user || p.steer && now.Ticks > old.Ticks, old.Ticked == "done" && now.Status != "done", "a tick was undone"},
		{p.user, now.ID != "" && old.Ticks != now.Ticks && !mayReopen, "a tick was made up"},
		{p.restores, old.Removal > 0 && now.Removal == 0, "a removal was undone"},
		{p.restores, step && now.open() && now.Origin == "" && !now.Pinned && !old.live() && isBarred(now, before, after), "a barred step came in"},

		{p.steer, !forgotten && (old.UserNote != now.UserNote || old.Former != now.Former || old.Origin != now.Origin || old.Pinned != now.Pinned && !undropped), "steering was changed"},
		{p.steer, stays && (old.Moves < now.Moves || old.Ordered != now.Ordered && !inheritsOrder) || old.ID == "" && (now.Moves > 0 || now.Ordered && !inheritsOrder), "a move was made up"},
		{p.steer, stays && old.Pinned && old.Title != now.Title, "a pinned wording was changed"},
		{p.steer, stays && old.Held && (old.Pinned || !step) && !now.Held && (!p.user || now.Ticks == old.Ticks), "a hold was lifted"},
		{p.steer || p.agent, !old.Held && now.Held && old.ID != "" && !unticksHeld && !staysCovered, "a hold was set"},
		{p.steer || p.user, stays && old.live() && now.open() && !carriedOver && isBehindHold(old, before, after) && !isBehindHold(now, after, after), "a step passed a hold"},

		{p.agent, hasNewEvidence(old, now) && (!undropped || hasNewEvidence(trace, now)), "evidence was made up"},
		{p.agent, stays && old.Work != now.Work, "a record was changed"},
		{p.agent || p.uploads && p.user, now.Kind == "dropped" && old.ID == "", "a drop was made up"},
		{p.agent || p.uploads && p.user, now.Skipped && !old.Skipped, "an item was skipped"},
		{p.agent, step && old.live() && now.ID == "" && !replaced, "a step was dropped"},
		{p.agent || p.steer, step && stays && old.Title != now.Title, "a step was reworded"},
		{p.agent, stays && (step && old.Note != "" && old.Note != now.Note || old.AgentNote != "" && old.AgentNote != now.AgentNote), "the agent's note was changed"},
		{p.agent, stays && old.Status == "done" && now.Status != "done" && old.Ticks == now.Ticks, "done work was reopened"},
		{p.agent || p.uploads && p.user, now.Status == "in_progress" && old.Status != now.Status, "an item was started"},
		{p.agent || p.uploads && p.user, now.Status == "done" && old.Status != now.Status && now.Ticked != "done", "an item was finished"},
	} {
		if rule.broken && !rule.role {
			return rule.fault
		}
	}
	return ""
}

func traceOf(step string, in nodes) node {
	for _, n := range in {
		if n.Kind == "dropped" && n.Step == step {
			return n
		}
	}
	return node{}
}

// isBarred reports whether a step is alike to one that the user had removed from its group.
func isBarred(step node, before, after nodes) bool {
	for id, bar := range before {
		if bar.Barred && after[id].Barred && conformance.Undressed(bar.Title) == conformance.Undressed(step.Title) &&
			conformance.Undressed(before[bar.Group].Title) == conformance.Undressed(after[step.Group].Title) {
			return true
		}
	}
	return false
}

// isBehindHold counts only the user's own holds, and those that are there to the end.
func isBehindHold(step node, in, end nodes) bool {
	for id, held := range in {
		ahead := held.Rank < step.Rank || held.Rank == step.Rank && id < step.ID
		if step.Kind == "step" && step.open() && held.live() && held.Held && held.Pinned && end[id].Held && held.Group == step.Group && ahead {
			return true
		}
	}
	return false
}
