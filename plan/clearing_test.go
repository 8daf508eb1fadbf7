package plan_test

import (
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

func TestAFullPlanSaysHowToMakeRoom(t *testing.T) {
	for name, file := range map[string]string{
		"items": "# G\n" + strings.Repeat("- [x] T\n", plan.MaxItems),
		"text":  "# G\n" + strings.Repeat("- [x] T\n  "+strings.Repeat("n", 3999)+"\n", 1048),
	} {
		t.Run(name, func(t *testing.T) {
			s, note := newStored(t), strings.Repeat("n", plan.MaxNote)
			s.ok(plan.Import([]byte(file)))
			more := []plan.Command{plan.Call("todo_add", `{"group":"G","title":"T","note":"`+note+`"}`), plan.Add("Mine", note)}
			for _, command := range more {
				if out := s.want("limit", command); !strings.Contains(out.Text, "the user can clear finished tasks") {
					t.Errorf("the refusal offers no way on: %s", out.Text)
				}
			}
			s.ok(plan.ClearFinished())
			if out := s.ok(plan.News()); len(out.Hints) != 1 || len(out.Text) > 100 {
				t.Errorf("the news has %d hints and %d bytes", len(out.Hints), len(out.Text))
			}
			for _, command := range more {
				s.ok(command)
			}
		})
	}
}

func TestClearingHidesNoOtherEditFromTheAgent(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import([]byte("# G\n" + strings.Repeat("- [x] T\n", 5000))))
	step := s.ok(plan.Call("todo_add", `{"group":"H","title":"Deploy","note":"`+strings.Repeat("n", plan.MaxNote)+`"}`)).Item
	s.ok(plan.Remove(step.ID))
	s.ok(plan.ClearFinished())
	if news := s.ok(plan.News()).Text; !strings.Contains(news, `"Deploy"`) || !strings.Contains(news, "cleared 5000 ") {
		t.Errorf("the news is %q", news)
	}
}

func TestClearingAgainAndAgainLiftsNoBar(t *testing.T) {
	s := newStored(t)
	unwanted := plan.Call("todo_add", `{"group":"Tidy","title":"Burn the files"}`)
	s.ok(plan.Remove(s.ok(unwanted).Item.ID))
	var groups []string
	for range 3 {
		s.ok(plan.Call("todo_write", `{"title":"G","todos":["[x] T"`+strings.Repeat(`,"[x] T"`, 6999)+`]}`))
		groups = append(groups, s.Snapshot().Groups[0].ID)
		s.ok(plan.ClearFinished())
	}
	s.want("removed_by_user", unwanted)
	s.want("not_found", plan.Restore(groups[0]))
	s.ok(plan.Restore(groups[2]))
}
