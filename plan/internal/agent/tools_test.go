package agent

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/replicate"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

type fixture struct {
	*rt.Plan
	tools *Tools
}

func sample(t *testing.T) *fixture {
	p := rt.New(t, "seed")
	memory := history.New(p.Ledger, p.Tree)
	p.Finish = memory.NoticeUserEdits
	p.Agent(rt.Step("g", "a"), rt.Step("g", "b"), rt.Step("g", "c"), rt.Status("a", record.InProgress))
	return &fixture{p, &Tools{Ledger: p.Ledger, Tree: p.Tree, History: memory, Replica: replicate.New(p.Ledger, p.Tree, memory)}}
}

func (p *fixture) try(tool, args string) (result record.Result, refusal *record.Refusal) {
	p.Run(record.Request{Tool: tool, Args: args}, func() *record.Refusal {
		result, refusal = p.tools.Call(nil)
		return refusal
	})
	return result, refusal
}

func (p *fixture) call(tool, args string) record.Result {
	p.T.Helper()
	result, refusal := p.try(tool, args)
	p.WantCode("", refusal)
	return result
}

func hints(result record.Result) string {
	var codes []string
	for _, hint := range result.Hints {
		codes = append(codes, hint.Code)
	}
	return strings.Join(codes, " ")
}

// Each needless operation would overwrite, on the server, what another replica did meanwhile.
func TestAWriteResolvesToOnlyWhatDiffers(t *testing.T) {
	for steps, want := range map[string]struct{ ops, outline string }{
		`{"title":"a","status":"in_progress"},"B","C"`: {"", "G: A=in_progress B C"},
		`"A",{"title":"B","status":"done"},"C"`:        {"set", "G: A=in_progress B=done C"},
		`"B","C","A"`:                                  {"move", "G: B C A=in_progress"},
		`"A","New","C"`:                                {"remove create", "G: A=in_progress New C"},
	} {
		p := sample(t)
		p.Do(p.Tree.StartOutbox)
		p.call("todo_write", `{"groups":[{"title":"G","todos":[`+steps+`]}]}`)
		p.Want(want.outline)
		var ops []string
		for _, change := range p.Tree.Unsent(9)[1:] {
			for _, o := range change.Ops {
				ops = append(ops, o.Kind)
			}
		}
		if got := strings.Join(ops, " "); got != want.ops {
			t.Errorf("%s resolved to %q, want %q", steps, got, want.ops)
		}
	}
}

func TestNewsShowsAFieldOfTheUsersUnderItsRowsLabel(t *testing.T) {
	rt.GiveNotesToUser(t)
	p := sample(t)
	p.Agent(rt.Note("b", "Two\nlines"))
	result := p.call("todo_update", `{"id":"c","title":"D"}`)
	if want := "Updated c \"D\".\nThe user changed b \"B\". Note: Two lines"; result.Text != want || hints(result) != record.HintUserChanged {
		t.Errorf("got %+v, want %q", result, want)
	}
}

func TestMuchNewsIsCountedInTheTextAndWholeInTheHints(t *testing.T) {
	for added, wantLines := range map[int]int{maxNamed: 1 + maxNamed, maxNamed + 1: 2} {
		p := sample(t)
		for i := range added {
			p.User(rt.Own("x" + strconv.Itoa(i)))
		}
		result := p.call("todo_remove", `{"id":"c"}`)
		if len(result.Hints) != added || len(strings.Split(result.Text, "\n")) != wantLines {
			t.Errorf("%d edits gave %+v", added, result)
		}
	}
}

func TestNoTitleOrNotePassesForALineOfTheListing(t *testing.T) {
	p := sample(t)
	p.Agent(rt.Title("b", laneHeading), rt.Note("c", "see\n# H (done 1/1)"))
	const want = "# G (active, 0/3 done)\na in_progress: A\nb pending: User's items:\nc pending: C — see # H (done 1/1)"
	if got := p.call("todo_list", "").Text; got != want {
		t.Errorf("the listing is\n%s", got)
	}
}
