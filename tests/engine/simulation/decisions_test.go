package simulation_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// A model restates its plan across turns and regenerates, while the user's edits arrive early or late. The oracle
// knows which work each step stands for, which the engine cannot, and nothing of how the engine matches.
func TestTheUsersDecisionsOutlastRestating(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) {
		s := newStory(t, seed)
		for range 24 {
			switch n := s.random.IntN(10); {
			case n < 3:
				s.userEdits()
			case n < 5:
				s.agentWorks()
			default:
				s.agentRestates()
			}
			if s.random.IntN(s.lateness) == 0 {
				s.deliverAll()
				s.noteNewWork(s.read(s.server.Records))
			}
		}
		s.deliverAll()
	})
}

func TestRestatingAloneHoldsNothingAndLeavesNothingOut(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) {
		s := newStory(t, seed)
		for range 12 {
			s.agentWorks()
			s.agentRestates()
			shown := s.read(s.agent.Records)
			if held := slices.ContainsFunc(shown.sorted(), func(n node) bool { return n.Held }); held {
				s.Fatal("something is held")
			}
			for _, task := range s.model.tasks {
				for _, t := range task.thought {
					if !t.dropped && !slices.ContainsFunc(shown.sorted(), func(n node) bool { return workOf(n.Title) == t.work }) {
						s.Fatalf("%q was left out", t.title())
					}
				}
			}
		}
	})
}

type story struct {
	*world
	reader
	oracle
	model *restater
	// agent is the server, or the replica of page.
	agent      *conformance.Replica
	user, page *device
	turn       int
	// shifts holds the splits and merges of this turn, which a regenerated answer makes again.
	shifts []shift
	// What is unsent is delivered after one move in so many.
	lateness int
}

func newStory(t *testing.T, seed uint64) *story {
	s := &story{world: newWorld(t, seed, 2), reader: reader{}, oracle: newOracle()}
	s.model, s.agent, s.user, s.page = newRestater(s.random), s.server, s.devices[0], s.devices[1]
	if s.lateness = 1 + s.random.IntN(4); s.random.IntN(4) == 0 {
		s.agent = s.page.Replica
	}
	s.beginTurn()
	s.play(s.agent, "todo_write", s.model.statement(nil))
	s.deliverAll()
	s.noteNewWork(s.read(s.server.Records))
	return s
}

// play gives the code of the refusal, or "".
func (s *story) play(r *conformance.Replica, name, args string) string {
	c := command{Kind: name, Args: args}
	if name[:4] == "todo" {
		c.Kind, c.Tool = "call", name
	}
	result := s.do(r, c, nil).Result
	if *trace {
		s.Logf("%s %s\n%s", name, args, conformance.Outline(s.read(r.Records).snapshot(hideNone)))
	}
	if result.OK {
		return ""
	}
	return result.Error.Code
}

func (s *story) beginTurn() { s.play(s.agent, "beginTurn", `{"key":"m`+strconv.Itoa(s.turn)+`"}`) }

func (s *story) someOpenStep(shown nodes) (step node, found bool) {
	open := slices.DeleteFunc(shown.sorted(), func(n node) bool { return !n.open() })
	if len(open) == 0 {
		return node{}, false
	}
	return open[s.random.IntN(len(open))], true
}

func (s *story) agentRestates() {
	before, regenerates := s.read(s.agent.Records), s.random.IntN(3) == 0
	if !regenerates && s.random.IntN(3) == 0 {
		s.turn, s.shifts = s.turn+1, nil
		s.beginTurn()
	}
	if regenerates {
		if s.beginTurn(); s.random.IntN(3) == 0 {
			s.deliverAll()
		}
	}
	var shifts []shift
	var addedAgain []*thought
	for range s.random.IntN(4) {
		shifted, again := s.model.rethink()
		if shifts = append(shifts, shifted...); again != nil {
			addedAgain = append(addedAgain, again)
		}
	}
	for _, step := range addedAgain {
		s.noteAddedAgain(step)
	}
	if regenerates {
		s.noteShifts(s.shifts, before, s.read(s.agent.Records), true)
	}
	s.noteShifts(shifts, before, s.read(s.agent.Records), regenerates)
	s.shifts = append(s.shifts, slices.DeleteFunc(shifts, func(shifted shift) bool { return shifted.kept == "" })...)
	if code := s.play(s.agent, "todo_write", s.model.statement(s.read(s.agent.Records))); code != "" {
		s.Fatalf("a write was refused with %s", code)
	}
	for _, task := range s.model.tasks {
		s.noteLeftOut(task, s.read(s.agent.Records))
	}
}

// agentWorks starts or finishes a step, or takes one out and puts it in again elsewhere.
func (s *story) agentWorks() {
	shown := s.read(s.agent.Records)
	step, found := s.someOpenStep(shown)
	other, _ := s.someOpenStep(shown)
	switch n := s.random.IntN(4); {
	case !found:
	case n < 2:
		s.play(s.agent, "todo_update", encode(object{"id": step.ID, "status": []string{"in_progress", "done"}[n]}))
	case other.Group == step.Group && other != step && s.play(s.agent, "todo_remove", encode(object{"id": step.ID})) == "":
		s.play(s.agent, "todo_add", encode(object{"title": step.Title, "after": other.ID}))
	}
}

func (s *story) userEdits() {
	before := s.read(s.user.Records)
	step, found := s.someOpenStep(before)
	if !found {
		return
	}
	name, args := "steerHold", object{"id": step.ID}
	switch n := s.random.IntN(16); {
	case n < 3:
	case n < 5:
		args["id"] = step.Group
	case n < 8:
		name, args["id"] = "steerApprove", coveredIn(before)[step.ID]
	case n < 12:
		name = "remove"
	case n < 13:
		name, args["id"] = "remove", step.Group
	case n < 14:
		name = "steerMove"
	case n < 15:
		name, args["text"] = "steerComment", "With care"
	default:
		name, args = "steerInsert", object{"after": step.ID, "title": "Mine"}
	}
	// An edit that changes nothing is not sent, so no refusal is about it.
	queued := s.user.Head().Seq
	if s.play(s.user.Replica, name, encode(args)); s.user.Head().Seq > queued {
		s.unsent = append(s.unsent, decision{name, args["id"], before, s.read(s.user.Records)})
	}
}

// deliverAll brings every replica up to date, the agent's or the user's first, and then asks the oracle.
func (s *story) deliverAll() {
	if s.random.IntN(2) == 0 {
		s.sync(s.page)
	}
	before, known := s.read(s.server.Records), len(refusals(s.user))
	s.sync(s.user)
	arrived := s.read(s.server.Records)
	s.sync(s.page, s.user)
	s.user.disconnect()
	s.page.disconnect()
	after := s.read(s.server.Records)
	if *trace {
		s.Logf("delivered, with the refusals %v\n%s", refusals(s.user)[known:], conformance.Outline(after.snapshot(hideNone)))
	}
	s.noteArrival(before, arrived, refusals(s.user)[known:])
	for _, step := range after.sorted() {
		if !step.open() {
			continue
		}
		if s.isRemoved(step) {
			s.Fatalf("%q is back", step.Title)
		}
		if s.awaitsApproval(step) && s.starts(step) {
			s.Fatalf("%q starts before its approval", step.Title)
		}
	}
}

// starts tries it on a copy of the server.
func (s *story) starts(step node) bool {
	server := conformance.NewReplica("", s.server.Clock, s.random)
	server.Records = maps.Clone(s.server.Records)
	return server.Do(command{Kind: "call", Tool: "todo_update", Args: encode(object{"id": step.ID, "status": "in_progress"})}).Result.OK
}
