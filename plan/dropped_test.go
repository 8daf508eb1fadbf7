package plan_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

func wantDropped(t *testing.T, s *stored, want string) {
	t.Helper()
	s.reload()
	var got []string
	for _, step := range s.Dropped() {
		got = append(got, step.Group+"/"+step.Title)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("these are dropped: %q, want %q", got, want)
	}
}

// writing takes each task as its title and then its steps, as in "Ship: Test, Deploy".
func writing(tasks ...string) plan.Command {
	var groups []string
	for _, task := range tasks {
		title, steps, _ := strings.Cut(task, ": ")
		groups = append(groups, `{"title":"`+title+`","todos":["`+strings.ReplaceAll(steps, ", ", `","`)+`"]}`)
	}
	return plan.Call("todo_write", `{"groups":[`+strings.Join(groups, ",")+`]}`)
}

func TestWhatIsStatedAgainIsNotListedAsDropped(t *testing.T) {
	adding := func(title, group string) plan.Command {
		return plan.Call("todo_add", `{"title":"`+title+`","group":"`+group+`"}`)
	}
	for name, test := range map[string]struct {
		commands []plan.Command
		want     string
	}{
		"one write's are in plan order":    {[]plan.Command{writing("Ship: Build")}, "Ship/Test Ship/Deploy"},
		"the newest is first":              {[]plan.Command{writing("Ship: Build, Deploy"), writing("Ship: Build")}, "Ship/Deploy Ship/Test"},
		"a later write":                    {[]plan.Command{writing("Ship: Build"), writing("Ship: Build, 2. deploy.")}, "Ship/Test"},
		"an add":                           {[]plan.Command{writing("Ship: Build"), adding("Test", "Ship")}, "Ship/Deploy"},
		"a split":                          {[]plan.Command{writing("Make: Build, Test", "Launch: Deploy")}, ""},
		"a new title takes the rest along": {[]plan.Command{writing("Release: Build, Test")}, "Release/Deploy"},
		"a replacement":                    {[]plan.Command{writing(), writing("Release: Build, Test, Deploy")}, ""},
		"other work leaves them their task": {
			[]plan.Command{writing("Write up: Draft")}, "Ship/Build Ship/Test Ship/Deploy",
		},
		"a later task's step is other work": {
			[]plan.Command{writing("Ship: [x] Build, Deploy"), adding("Draft", "Write up"), plan.BeginTurn("m2"), adding("Test", "Port")}, "Ship/Test",
		},
		"a rewind takes back the drop":  {[]plan.Command{plan.Checkpoint("c"), writing("Ship: Build"), plan.Rewind("c")}, ""},
		"a rewind takes back the steps": {[]plan.Command{writing("Ship: Build"), plan.Rewind("m1")}, ""},
		"a rewind takes back the restating": {
			[]plan.Command{writing("Ship: Build, Test"), plan.Checkpoint("c"), adding("Deploy", "Ship"), plan.Rewind("c")}, "Ship/Deploy",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStored(t)
			for _, command := range append([]plan.Command{plan.BeginTurn("m1"), writing("Ship: Build, Test, Deploy")}, test.commands...) {
				s.ok(command)
			}
			wantDropped(t, s, test.want)
		})
	}
}

func TestTheLastHundredAreListed(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import(tasks(130)))
	for _, group := range s.Snapshot().Groups {
		for _, step := range group.Todos {
			s.ok(plan.Call("todo_remove", `{"id":"`+step.ID+`"}`))
		}
	}
	if dropped := s.Dropped(); len(dropped) != 100 || dropped[0].Title != "Step 129" || dropped[99].Title != "Step 30" || len(s.records) != 1+100+13 {
		t.Errorf("%d records hold %+v", len(s.records), dropped)
	}
}

func TestARestoredStepHasItsFailureAndOutlastsARewind(t *testing.T) {
	r := underWay(t)
	id := r.step(0)
	r.ran(failing)
	r.ok(plan.Call("todo_remove", `{"id":"`+id+`"}`))
	r.ok(plan.Checkpoint("dropped"))
	if item := r.ok(plan.Restore(id)).Item; !item.Pinned || !item.LastFailed || item.Status != plan.Pending || item.Note != "all green" {
		t.Errorf("it came back as %+v", item)
	}
	r.want("last_call_failed", finish(id))
	r.ok(plan.Rewind("dropped"))
	if wantDropped(t, r.stored, ""); r.step(0) != id {
		t.Error("the rewind took it out again")
	}
}

func TestDroppedStepsFollowWhatTheUserDoesToTheirTask(t *testing.T) {
	s := newStored(t)
	s.ok(writing("Ship: Build, Deploy"))
	s.ok(writing("Ship: Build"))
	task := s.Snapshot().Groups[0].ID
	s.ok(plan.Rename(task, "Release"))
	wantDropped(t, s, "Release/Deploy")
	s.ok(plan.Remove(task))
	wantDropped(t, s, "")
	s.ok(plan.Restore(task))
	wantDropped(t, s, "Release/Deploy")
}

func TestNoCopyOfAPlanLooksSimplyDone(t *testing.T) {
	s := newStored(t)
	s.ok(writing("Ship: Build, Migrate, Deploy *now*", "Write up: Draft"))
	s.ok(plan.Call("todo_update", `{"id":"`+s.step(1)+`","status":"skipped","note":"No changes"}`))
	s.ok(plan.Call("todo_write", `{"title":"Ship","todos":["[x] Build"]}`))
	const want = "## Ship\n\n> **Dropped:** Deploy \\*now\\*\n\n- [x] Migrate\n  No changes\n  > **Skipped**\n- [x] Build\n\n## Write up\n\n> **Dropped:** Draft\n"
	if file, _ := s.Export(plan.Markdown); file != want {
		t.Errorf("the Markdown is %s", strconv.Quote(file))
	}

	forked := newStored(t)
	fork, _ := s.Fork("")
	forked.ok(fork)
	backup := restoredFrom(t, s, plan.JSON)
	if !reflect.DeepEqual(backup.Dropped(), s.Dropped()) {
		t.Errorf("the backup has %+v, want %+v", backup.Dropped(), s.Dropped())
	}
	for _, copied := range []*stored{forked, backup, restoredFrom(t, s, plan.Markdown)} {
		wantDropped(t, copied, "Ship/Deploy *now* Write up/Draft")
		copied.ok(plan.Restore(copied.Dropped()[0].ID))
		if steps := copied.Snapshot().Groups[0].Todos; len(steps) != 3 || !steps[0].Skipped {
			t.Errorf("the copy has %+v", steps)
		}
	}
}
