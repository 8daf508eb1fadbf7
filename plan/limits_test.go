package plan_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

// atAndPast checks that a limit holds at its value and one past it, and that the refusal names it.
func atAndPast(t *testing.T, limit int, command func(s *stored, n int) plan.Command) {
	t.Helper()
	s := newStored(t)
	if out := s.want("limit", command(s, limit+1)); !strings.Contains(out.Text, strconv.Itoa(limit)) {
		t.Errorf("the refusal does not name the limit: %s", out.Text)
	}
	s = newStored(t)
	s.ok(command(s, limit))
}

func rockets(n int) string { return strings.Repeat("🚀", n) }

func TestLimitsOnTitlesAndNotes(t *testing.T) {
	own := func(s *stored) string { return s.ok(plan.Add("Mine", "")).Item.ID }
	call := func(tool, before, after string) func(*stored, int) plan.Command {
		return func(s *stored, n int) plan.Command {
			step := s.ok(plan.Call("todo_add", `{"title":"Step","group":"Old"}`)).Item.ID
			return plan.Call(tool, strings.NewReplacer("STEP", step, "OWN", own(s)).Replace(before)+rockets(n)+after)
		}
	}
	for _, command := range []func(*stored, int) plan.Command{
		call("todo_add", `{"group":"G","title":"`, `"}`),
		call("todo_add", `{"title":"T","group":"`, `"}`),
		call("todo_update", `{"id":"STEP","title":"`, `"}`),
		call("todo_write", `{"groups":[{"todos":["T"],"title":"`, `"}]}`),
		call("todo_write", `{"groups":[{"title":"G","todos":["`, `"]}]}`),
		func(_ *stored, n int) plan.Command { return plan.Add(rockets(n), "") },
		func(s *stored, n int) plan.Command { return plan.Update(own(s), plan.Edit{Title: rockets(n)}) },
		func(_ *stored, n int) plan.Command {
			return plan.Import([]byte(`{"format":1,"todos":[{"title":"` + rockets(n) + `"}]}`))
		},
		func(_ *stored, n int) plan.Command { return plan.Import([]byte("# " + rockets(n) + "\n- T")) },
		func(_ *stored, n int) plan.Command { return plan.Checkpoint(rockets(n)) },
	} {
		atAndPast(t, plan.MaxTitle, command)
	}
	for _, command := range []func(*stored, int) plan.Command{
		call("todo_add", `{"group":"G","title":"T","note":"`, `"}`),
		call("todo_update", `{"id":"OWN","note":"`, `"}`),
		call("todo_write", `{"groups":[{"title":"G","todos":[{"title":"T","note":"`, `"}]}]}`),
		func(_ *stored, n int) plan.Command { return plan.Add("T", rockets(n)) },
		func(s *stored, n int) plan.Command { return plan.Update(own(s), plan.Edit{Note: new(rockets(n))}) },
		func(_ *stored, n int) plan.Command { return plan.Import([]byte("- T\n  " + rockets(n))) },
	} {
		atAndPast(t, plan.MaxNote, command)
	}
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestLimitsOnACall(t *testing.T) {
	atAndPast(t, plan.MaxCall, func(_ *stored, n int) plan.Command {
		return plan.Call("todo_list", "{}"+strings.Repeat(" ", n-2))
	})
	atAndPast(t, plan.MaxDepth, func(_ *stored, n int) plan.Command {
		return plan.Call("todo_list", `{"extra":`+nested(n-1)+`}`)
	})
	atAndPast(t, plan.MaxImport, func(_ *stored, n int) plan.Command {
		return plan.Import([]byte("- T\n" + strings.Repeat(" ", n-4)))
	})
}

func TestLimitsOnAPlan(t *testing.T) {
	atAndPast(t, plan.MaxItems, func(_ *stored, n int) plan.Command { return plan.Import(tasks(n)) })
	atAndPast(t, plan.MaxItems, func(_ *stored, n int) plan.Command {
		return plan.Call("todo_write", `{"title":"G","todos":["T"`+strings.Repeat(`,"T"`, n-1)+`]}`)
	})
	atAndPast(t, plan.MaxItems, func(s *stored, n int) plan.Command {
		s.ok(plan.Import(tasks(n - 1)))
		return plan.Add("One more", "")
	})
	atAndPast(t, plan.MaxText, func(s *stored, n int) plan.Command {
		s.ok(plan.Import([]byte("# G\n" + strings.Repeat("- T\n  "+strings.Repeat("n", 3999)+"\n", 1048))))
		return plan.Add("T", strings.Repeat("n", n-1048*4000-2))
	})
}

func TestARestoreMustFitToo(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import(tasks(plan.MaxItems)))
	id := s.Snapshot().Groups[0].ID
	s.ok(plan.Remove(id))
	s.ok(plan.Add("One more", ""))
	s.want("limit", plan.Restore(id))
}

func TestHugeCallsAreRefusedWithoutBeingCopied(t *testing.T) {
	for _, args := range []string{`{"title":"` + strings.Repeat("x", 30<<20) + `"}`, nested(200_000)} {
		s := newStored(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s.want("limit", plan.Call("todo_add", args))
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<16 {
			t.Errorf("refusing %d bytes allocated %d", len(args), after.TotalAlloc-before.TotalAlloc)
		}
	}
	newStored(t).want("limit", plan.Call("todo_write", `{"groups":"`+nested(200_000)+`"}`))
}
