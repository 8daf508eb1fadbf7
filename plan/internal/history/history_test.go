package history

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

type fixture struct {
	*rt.Plan
	history *History
	source  Source
}

// sample has told the agent all that there is.
func sample(t *testing.T) *fixture {
	p := &fixture{Plan: rt.New(t, "seed")}
	p.history = New(p.Ledger, p.Tree)
	p.Finish = func() {
		p.history.NoticeUserEdits()
		p.history.SaveChanged(p.source)
	}
	p.Agent(rt.Step("g", "a"), rt.Step("g", "b"))
	p.User(rt.Own("x"), rt.Own("y"))
	p.wantNews("user_added x, user_added y")
	return p
}

func (p *fixture) wantNews(want string) {
	p.T.Helper()
	count := p.history.UntoldCount()
	var news []string
	p.Do(func() {
		for _, edit := range p.history.TakeUserEdits() {
			news = append(news, edit.Hint+" "+edit.Now.ID)
		}
	})
	if got := strings.Join(news, ", "); got != want || count != len(news) {
		p.T.Errorf("the news is %q, counted as %d, want %q", got, count, want)
	}
}

func (p *fixture) keyed(command func(json.Value) (record.Result, *record.Refusal), key string) {
	p.T.Helper()
	p.WantCode("", p.Run(record.Request{}, func() *record.Refusal {
		_, refusal := command(json.Value(`{"key":"` + key + `"}`))
		return refusal
	}))
}

func TestOnlyTheNetEffectIsNewsAndOnlyOnce(t *testing.T) {
	move := func(id, before string) *record.Op {
		return &record.Op{Kind: record.OpMove, ID: id, Place: record.Place{Before: before}}
	}
	for name, test := range map[string]struct {
		edits []*record.Op
		want  string
	}{
		"in plan order":        {[]*record.Op{rt.Title("x", "New"), rt.Remove("b"), rt.Status("a", record.Done)}, "user_changed a, user_removed b, user_changed x"},
		"ticked and unticked":  {[]*record.Op{rt.Status("a", record.Done), rt.Status("a", record.Pending)}, ""},
		"added and removed":    {[]*record.Op{rt.Own("z"), rt.Remove("z")}, ""},
		"moved":                {[]*record.Op{move("x", "")}, "user_changed x"},
		"moved there and back": {[]*record.Op{move("x", ""), move("x", "y")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := sample(t)
			for _, edit := range test.edits {
				p.User(edit)
			}
			p.wantNews(test.want)
			p.wantNews("")
		})
	}
}

func TestAFieldThatItsRowGivesToTheUserIsToldAndOutlivesARewind(t *testing.T) {
	p := sample(t)
	p.Agent(rt.Note("b", "The agent's"))
	p.wantNews("")

	// Only the records are looked at, so it does not matter here who submits the note.
	rt.GiveNotesToUser(t)
	p.keyed(p.history.Checkpoint, "turn")
	p.Agent(rt.Note("a", "The user's"))
	p.wantNews("user_changed a")
	// Once the step is dropped, only its save can hold the note.
	p.Agent(rt.Remove("a"))
	p.keyed(p.history.Rewind, "turn")
	p.wantNews("user_changed a")
	if note := p.Tree.Node("a").Note; note != "The user's" {
		t.Errorf("the note is %q", note)
	}
}

func TestACheckpointCostsOnlyWhatDiffersFromIt(t *testing.T) {
	p := sample(t)
	p.keyed(p.history.Checkpoint, "turn")
	records := p.Ledger.Count()
	p.Agent(rt.Title("a", "Once"))
	p.Agent(rt.Title("a", "Twice"))
	if more := p.Ledger.Count() - records; more != 1 {
		t.Errorf("two changes to one step took %d records", more)
	}
	p.keyed(p.history.Rewind, "turn")
	if more := p.Ledger.Count() - records; more != 0 {
		t.Errorf("the rewind left %d records", more)
	}
}

func TestACheckpointThatIsReplacedLeavesItsSavesToTheOneBefore(t *testing.T) {
	p := sample(t)
	p.keyed(p.history.BeginTurn, "first")
	p.keyed(p.history.BeginTurn, "second")
	p.Agent(rt.Remove("a"))
	p.keyed(p.history.Checkpoint, "second")
	p.keyed(p.history.BeginTurn, "first")
	p.Want("G: A B | X Y")
	p.keyed(p.history.BeginTurn, "second")
	p.Want("G: B | X Y")
}

func TestWhatARewindTakesBackDependsOnItsSourceAndTime(t *testing.T) {
	const before, after = "1970-01-01T00:00:00.000Z", "1971-01-01T00:00:00.000Z"
	for _, test := range []struct {
		source Source
		made   string
		stays  bool
	}{{MadeHere, before, false}, {Synced, before, true}, {Synced, after, false}, {Imported, after, true}} {
		p := sample(t)
		p.keyed(p.history.Checkpoint, "turn")
		p.source = test.source
		p.Do(func() {
			p.Tree.ApplySynced(&record.Change{Actor: record.Agent, At: test.made, Ops: []*record.Op{rt.Step("g", "c")}},
				func(_ *record.Op, refusal *record.Refusal) { p.WantCode("", refusal) })
		})
		p.source = MadeHere
		p.keyed(p.history.Rewind, "turn")
		if p.Tree.Node("c").Live() != test.stays {
			t.Errorf("want %+v", test)
		}
	}
}

func TestOnceRunsAgainUnlessTheSameCallHasSucceeded(t *testing.T) {
	p, runs := sample(t), 0
	for i, call := range []struct {
		id, tool string
		args     uint64
		refused  bool
		want     string
	}{
		{id: "c", want: "1"},
		{id: "c", want: "1"},
		{id: "c", args: 7, want: "2"},
		{id: "c", args: 7, tool: "other", want: "3"},
		{want: "4"},
		{want: "5"},
		{id: "d", refused: true, want: "6"},
		{id: "d", want: "7"},
	} {
		p.Ledger.Begin(record.Request{CallID: call.id, Tool: call.tool})
		result, _ := p.history.Once(call.args, func() (result record.Result, refusal *record.Refusal) {
			runs++
			if call.refused {
				refusal = record.Refuse(record.CodeInvalid, "No.")
			}
			return record.Result{Text: strconv.Itoa(runs)}, refusal
		})
		p.Ledger.Commit(func() {})
		if result.Text != call.want {
			t.Fatalf("call %d gave the result of run %s, want %s", i, result.Text, call.want)
		}
	}
}
