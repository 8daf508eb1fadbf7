package agent

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/replicate"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Tools runs an agent's calls on one plan.
type Tools struct {
	Ledger  *record.Ledger
	Tree    *rules.Tree
	History *history.History
	Replica *replicate.Replica
}

const toolList = "todo_list"

// ToolWrite is the name of the tool that states the whole plan.
const ToolWrite = "todo_write"

// tool resolves a call to operations, applies them, and words the result.
type tool func(t *Tools, in *input, args json.Value, r *reply) *record.Refusal

// toolNamed gives an example with placeholders, because small models copy realistic titles into their plans.
// None shows the status done, which a model would copy too, and which cannot be undone.
func toolNamed(name string) (run tool, example string) {
	switch name {
	case toolList:
		return (*Tools).list, `{} or {"status":"pending"}`
	case "todo_add":
		return (*Tools).add, `{"title":"<step>","group":"<outcome>"}`
	case "todo_update":
		return (*Tools).update, `{"id":"<id>","status":"in_progress"}`
	case "todo_remove":
		return (*Tools).remove, `{"id":"<id>"}`
	case ToolWrite:
		return (*Tools).write, `{"groups":[{"title":"<outcome>","todos":[{"title":"<first step>"},{"title":"<next step>"}]}]}`
	}
	return nil, ""
}

// IsTool reports whether a name is that of one of the five tools.
func IsTool(name string) bool {
	run, _ := toolNamed(name)
	return run != nil
}

// Call runs the tool that the running command names. judge may be nil. With a refusal, the result has only its Start.
func (t *Tools) Call(judge Judge) (record.Result, *record.Refusal) {
	request := &t.Ledger.Request
	run, example := toolNamed(request.Tool)
	if run == nil {
		return record.Result{}, record.Refuse(record.CodeUnknownTool, "There is no tool "+text.Excerpt(request.Tool)+
			". The plan's tools are todo_list, todo_add, todo_update, todo_remove and todo_write.")
	}
	if refusal := request.CheckCall(); refusal != nil {
		return record.Result{}, refusal
	}
	t.Tree.BeginCall()
	defer t.Tree.EndCall()
	in := &input{example: example}
	args := in.arguments(request.Args)
	if in.refusal != nil {
		return record.Result{}, in.refusal
	}
	// The news is taken first, since the call may change the very items that it is about.
	respond := func(news record.Result) (record.Result, *record.Refusal) {
		var r reply
		t.takeUp(news)
		if refusal := run(t, in, args, &r); refusal != nil {
			return record.Result{}, refusal
		}
		if refusal := t.judgeFinishes(&r, judge); refusal != nil {
			return record.Result{Start: r.start}, refusal
		}
		r.tell(news)
		t.hintWhatNow(&r)
		if in.repaired {
			r.hint(record.HintRepaired, "", in.mending())
		}
		return r.result(), nil
	}
	if request.Tool == toolList {
		return respond(t.History.NewsOnce(record.HashValue(args), t.takeNews))
	}
	return t.History.Once(record.HashValue(args), func() (record.Result, *record.Refusal) { return respond(t.takeNews()) })
}

// agent is the name of the agent that calls, and "" for the lead.
func (t *Tools) agent() string { return t.Ledger.Request.Agent }

func (t *Tools) change() *record.Change { return &record.Change{Actor: record.Agent, Agent: t.agent()} }

// Submit applies one operation of the agent's.
func (t *Tools) Submit(o *record.Op) (paused *record.Node, refusal *record.Refusal) {
	ch := t.change()
	ch.Ops = []*record.Op{o}
	return t.Tree.Submit(ch)
}
