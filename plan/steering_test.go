package plan_test

import (
	"encoding/json"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

const shipIt = `{"title":"Ship it","todos":[{"title":"Test","status":"in_progress"},"Deploy","Announce"]}`

func (s *stored) head() (head struct {
	Next, Awaiting, Current string
},
) {
	if err := json.Unmarshal([]byte(s.records["head"]), &head); err != nil {
		s.t.Fatal(err)
	}
	return head
}

func (s *stored) step(i int) string { return s.Snapshot().Groups[0].Todos[i].ID }

func as(agent string, command plan.Command) plan.Command {
	command.Agent = agent
	return command
}

func TestTheHeadSaysWhereThePlanWaits(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	for i, step := range []struct {
		command  plan.Command
		awaiting string
	}{
		{plan.Hold(s.step(1)), ""},
		{finish(s.step(0)), s.step(1)},
		{plan.Add("Celebrate", ""), ""},
	} {
		if s.ok(step.command); s.head().Awaiting != step.awaiting {
			t.Errorf("after command %d the plan waits at %q, want %q", i, s.head().Awaiting, step.awaiting)
		}
	}
}

func TestOnlyTheUsersEditsAreNews(t *testing.T) {
	s := newStored(t)
	s.ok(plan.BeginReview("m1"))
	written := s.ok(plan.Call("todo_write", shipIt))
	approved, again := s.ok(plan.Approve("")), s.ok(plan.Approve(""))
	refused, finished := s.want("not_found", plan.Remove("nosuch")), s.ok(finish(s.step(0)))
	if written.News || !approved.News || again.News || refused.News || finished.News || !s.ok(plan.Add("Celebrate", "")).News {
		t.Error("an outcome's News is wrong")
	}
}

func TestLimitsOnSteeringAgentsAndLinks(t *testing.T) {
	withPlan := func(command func(s *stored, n int) plan.Command) func(*stored, int) plan.Command {
		return func(s *stored, n int) plan.Command {
			s.ok(plan.Call("todo_write", shipIt))
			return command(s, n)
		}
	}
	for limit, commands := range map[int][]func(*stored, int) plan.Command{
		plan.MaxTitle: {
			func(s *stored, n int) plan.Command { return plan.Rename(s.step(1), rockets(n)) },
			func(s *stored, n int) plan.Command { return plan.Rename(s.Snapshot().Groups[0].ID, rockets(n)) },
			func(s *stored, n int) plan.Command { return plan.Insert(rockets(n), s.step(1)) },
			func(_ *stored, n int) plan.Command { return plan.Attach(plan.Link{Title: rockets(n)}, "") },
		},
		plan.MaxNote: {func(s *stored, n int) plan.Command { return plan.Comment(s.step(1), rockets(n)) }},
		plan.MaxName: {func(s *stored, n int) plan.Command { return as(rockets(n), finish(s.step(1))) }},
		plan.MaxURL:  {func(_ *stored, n int) plan.Command { return plan.Attach(plan.Link{Title: "Log", URL: rockets(n)}, "") }},
		plan.MaxLinks: {func(s *stored, n int) plan.Command {
			for i := range n - 1 {
				s.ok(plan.Attach(plan.Link{Title: "Log " + strconv.Itoa(i)}, ""))
			}
			return plan.Attach(plan.Link{Title: "One more"}, "")
		}},
	} {
		for _, command := range commands {
			atAndPast(t, limit, withPlan(command))
		}
	}
}

func TestAnItemWithLinksComesBackFromJSONEqual(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	link := plan.Link{Title: `<b> & "so"`, URL: "https://example.com/?a=1&b=é"}
	item := *s.ok(plan.Attach(link, "")).Item
	var read plan.Item
	if written, err := json.Marshal(item); err != nil || json.Unmarshal(written, &read) != nil || read != item || read.Links.All()[0] != link {
		t.Errorf("%+v came back as %+v", item, read)
	}
}

// Allocations stand for work here, since they do not vary with the machine's load.
func TestAWritesWorkGrowsInStepWithItsSize(t *testing.T) {
	steps := func(group string, n int, step string) plan.Command {
		return plan.Call("todo_write", `{"title":"`+group+`","todos":[`+step+strings.Repeat(","+step, n-1)+`]}`)
	}
	groups := func(name string, n int) plan.Command {
		var all []string
		for i := range n / 2 {
			all = append(all, `{"title":"`+name+strconv.Itoa(i)+`","todos":["Test","Deploy"]}`)
		}
		return plan.Call("todo_write", `{"groups":[`+strings.Join(all, ",")+`]}`)
	}
	for name, prepare := range map[string]func(s *stored, n int) plan.Command{
		"titles removed from another group": func(s *stored, n int) plan.Command {
			s.ok(steps("First", n, `"Test"`))
			s.ok(plan.Remove(s.Snapshot().Groups[0].ID))
			s.ok(plan.BeginTurn("m1"))
			return steps("Second", n, `"Test"`)
		},
		"titles alike to a held one": func(s *stored, n int) plan.Command {
			s.ok(steps("First", n, `"Test"`))
			s.ok(plan.Hold(s.step(0)))
			return steps("First", 2*n, `{"title":"Test.","status":"done"}`)
		},
		"groups that replace each other": func(s *stored, n int) plan.Command {
			s.ok(groups("Old ", n))
			return groups("New ", n)
		},
		"groups in place of held ones": func(s *stored, n int) plan.Command {
			s.ok(plan.BeginReview("m1"))
			s.ok(groups("Old ", n))
			return groups("New ", n)
		},
	} {
		work := func(n int) float64 {
			s := newStored(t)
			command := prepare(s, n)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			s.ok(command)
			runtime.ReadMemStats(&after)
			return float64(after.Mallocs - before.Mallocs)
		}
		if ratio := work(2000) / work(500); ratio > 5 {
			t.Errorf("%s: four times the steps took %.1f times the work", name, ratio)
		}
	}
}

func TestTheHeadNamesTheItemThatTheAgentIsToldIsNext(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", `{"groups":[{"title":"Ship it","todos":["Test","Deploy"]},{"title":"Tidy","todos":["Sweep"]}]}`))
	want := func(id string) {
		t.Helper()
		if told := s.ok(plan.Call("todo_list", "")).Text; s.head().Next != id || strings.Contains(told, "Next: "+id) != (id != "") {
			t.Errorf("the head has %q, want %q, and the agent hears\n%s", s.head().Next, id, told)
		}
	}
	want(s.step(0))
	mine := s.ok(plan.Add("Celebrate", "")).Item.ID
	s.ok(plan.Call("todo_update", `{"id":"`+s.step(0)+`","status":"blocked","note":"No runner"}`))
	want(s.Snapshot().Groups[1].Todos[0].ID)
	// A held step stops the later groups too, even in a group that is passed over.
	s.ok(plan.Hold(s.step(1)))
	want(mine)
	s.ok(plan.Call("todo_update", `{"id":"`+mine+`","status":"in_progress"}`))
	want("")
}
