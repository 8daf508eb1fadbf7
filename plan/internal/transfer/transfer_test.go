package transfer

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

type fixture struct {
	*rt.Plan
	porter *Porter
}

func empty(t *testing.T) *fixture {
	p := rt.New(t, "seed")
	memory := history.New(p.Ledger, p.Tree)
	p.Finish = func() { memory.SaveChanged(history.MadeHere) }
	return &fixture{p, &Porter{Ledger: p.Ledger, Tree: p.Tree, History: memory}}
}

func (p *fixture) importFile(file string) *record.Refusal {
	return p.Run(record.Request{Args: file}, func() *record.Refusal {
		_, refusal := p.porter.Import()
		return refusal
	})
}

func TestTheJSONExportCarriesEveryDeclaredField(t *testing.T) {
	const at = `"2020-01-02T03:04:05.006Z"`
	values := map[string]string{
		"origin": `"user"`, "links": `[{"title":"Its link"}]`, "work": `[{"tool":"test","runs":2,"failures":0}]`, "startedAt": at, "finishedAt": at,
	}
	// Between them these have every field. Each lacks those that cannot go with its status.
	for _, kind := range []struct{ status, lacks string }{
		{"pending", "agent skipped checked finishedAt"}, {"done", "blocked held skipped"}, {"done", "blocked held checked"},
	} {
		item := `{"id":"x"`
		values["status"] = `"` + kind.status + `"`
		for _, field := range record.Fields {
			value := cmp.Or(values[field.Name], `"Its `+field.Name+`"`)
			if field.Form == record.FlagForm {
				value = "true"
			}
			if !slices.Contains(strings.Fields(kind.lacks), field.Name) {
				item += `,"` + field.Name + `":` + value
			}
		}
		file := `{"format":3,"groups":[],"todos":[` + item + `,"createdAt":` + at + `,"updatedAt":"2021-01-02T03:04:05.006Z"}]}` + "\n"
		p := empty(t)
		p.WantCode("", p.importFile(file))
		if got, _ := p.porter.Export("json", false); got != file {
			t.Errorf("imported %sand exported %s", file, got)
		}
	}
}

func TestAFileIsBroughtWithinTheRules(t *testing.T) {
	p := empty(t)
	p.WantCode("", p.importFile(`{"format":1,"groups":[
		{"id":"g","title":"G","todos":[{"id":"a","title":" A\n","status":"in_progress","note":"One","agentNote":"Two"}]},
		{"title":"Empty","todos":[]},
		{"title":" g","todos":[{"id":"a","title":"B","status":"in_progress"},{"id":"7","title":"C","status":"done","blocked":true}]}]}`))
	p.Want("G: A=in_progress B C=done")
	if a := p.Tree.Node("a"); a.Title != "A" || a.Note != "One\nTwo" || a.AgentNote != "" || p.Tree.Node("7") != nil {
		t.Errorf("the first with the id is %+v, and the one with a number %v", a, p.Tree.Node("7"))
	}
}

func TestARefusalSaysWhereInTheFile(t *testing.T) {
	long := strings.Repeat("x", record.MaxTitle+1)
	for _, test := range []struct{ file, code, where string }{
		{`{"format":99,"groups":"of a later release"}`, record.CodeOutdated, ""},
		{`{"format":1,"groups":[{"title":"G","todos":[{"title":"A"},{"title":" "}]}]}`, record.CodeInvalid, "groups[0].todos[1].title"},
		{`{"format":1,"todos":[{"title":"A","status":"active"}]}`, record.CodeInvalid, "todos[0].status"},
		{"- A\n\n- " + long + strings.Repeat("x", record.MaxNote), record.CodeLimit, "line 3"},
		{"- A\n# " + long + "\n- B", record.CodeLimit, "line 2"},
	} {
		p := empty(t)
		if refusal := p.importFile(test.file); refusal == nil || refusal.Code != test.code || refusal.Field != test.where {
			t.Errorf("got %v, want %s at %q", refusal, test.code, test.where)
		}
	}
}

func TestAForkAtACheckpointTakesTheUsersSideAndLeavesTheSourceAlone(t *testing.T) {
	p := empty(t)
	p.Agent(rt.Step("g", "a"), rt.Step("g", "b"))
	p.Do(func() { _, _ = p.porter.History.Checkpoint(`{"key":"turn"}`) })
	p.Agent(rt.Status("a", record.Done))
	p.User(rt.Remove("b"))
	head := p.Ledger.Head
	var copied string
	p.WantCode("", p.Run(record.Request{}, func() (refusal *record.Refusal) {
		copied, refusal = p.porter.Fork("turn")
		return refusal
	}))
	p.Want("G: A=done")
	if !reflect.DeepEqual(p.Ledger.Head, head) {
		t.Errorf("forking wrote the head %+v", p.Ledger.Head)
	}

	fork := empty(t)
	adopt := func() *record.Refusal {
		_, refusal := fork.porter.Adopt(copied)
		return refusal
	}
	fork.WantCode("", fork.Run(record.Request{}, adopt))
	fork.Want("G: A")
	if fork.Tree.BarredStep("G", "B") == nil || fork.porter.History.UntoldCount() != 1 {
		t.Error("the removal must bind the fork's agent, and be told to it")
	}
	fork.WantCode(record.CodeExists, fork.Run(record.Request{}, adopt))
}
