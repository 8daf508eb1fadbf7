package plan

import (
	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/edit"
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/transfer"
	"github.com/chatplan/chatplan/plan/internal/turns"
)

// Each handler hands a command to the layer that owns it.

func userEdit(run func(*edit.Editor, json.Value) (record.Result, *record.Refusal)) handler {
	return func(p *Plan, a *answer) *record.Refusal {
		return p.onceWithArgs(a, func(args json.Value) (record.Result, *record.Refusal) { return run(p.editor, args) })
	}
}

func insertSteps(p *Plan, a *answer) *record.Refusal {
	return p.onceWithArgs(a, func(args json.Value) (record.Result, *record.Refusal) {
		return p.editor.Insert(args, p.porter.PasteSteps)
	})
}

func pasting(run func(*transfer.Porter, json.Value) (record.Result, *record.Refusal)) handler {
	return func(p *Plan, a *answer) *record.Refusal {
		return p.onceWithArgs(a, func(args json.Value) (record.Result, *record.Refusal) { return run(p.porter, args) })
	}
}

func lifeCycle(run func(*history.History, json.Value) (record.Result, *record.Refusal)) handler {
	return func(p *Plan, a *answer) *record.Refusal {
		if p.ledger.Request.Agent != "" { // G1
			a.result.Text = "Turns and checkpoints are the lead agent's. Nothing was changed."
			return nil
		}
		return p.onceWithArgs(a, func(args json.Value) (record.Result, *record.Refusal) { return run(p.history, args) })
	}
}

func forAgent(run func(*agent.Tools, json.Value) (record.Result, *record.Refusal)) handler {
	return func(p *Plan, a *answer) *record.Refusal {
		return p.onceWithArgs(a, func(args json.Value) (record.Result, *record.Refusal) { return run(p.tools, args) })
	}
}

func inTurn(run func(*turns.Command) *record.Refusal) handler {
	return func(p *Plan, a *answer) (refusal *record.Refusal) {
		if a.turn, refusal = turns.Run(p.tools, run); refusal == nil {
			a.output, a.activity = json.Encode(a.turn), a.turn.Activity
		}
		return refusal
	}
}

// onceWithArgs runs a command whose arguments come from a program, unless it is a retry.
func (p *Plan) onceWithArgs(a *answer, run func(json.Value) (record.Result, *record.Refusal)) *record.Refusal {
	args, refusal := p.ledger.Request.StrictArgs()
	if refusal != nil {
		return refusal
	}
	a.result, refusal = p.history.Once(record.HashValue(args), func() (record.Result, *record.Refusal) { return run(args) })
	return refusal
}

func (p *Plan) callTool(a *answer) (refusal *record.Refusal) {
	a.result, refusal = p.tools.Call(nil)
	return refusal
}

func (p *Plan) brief(a *answer) *record.Refusal {
	args, refusal := p.ledger.Request.StrictArgs()
	var turn bool
	if refusal == nil && json.Decode(args, json.Func(func(c *json.Codec) { c.Bool("turn", &turn) })) != nil {
		refusal = record.RefuseField(record.CodeInvalid, "turn", "turn must be true or false.")
	}
	a.output = json.Encode(p.tools.Brief(turn))
	return refusal
}

func (p *Plan) news(a *answer) *record.Refusal {
	a.result = turns.News(p.tools)
	return nil
}

func (p *Plan) mayWork(a *answer) (refusal *record.Refusal) {
	a.result, refusal = p.tools.MayWork()
	return refusal
}

func (p *Plan) snapshot(a *answer) *record.Refusal {
	a.output, a.etag = p.porter.Snapshot(), p.replica.ETag()
	return nil
}

func (p *Plan) dropped(a *answer) *record.Refusal {
	steps := p.replica.Dropped()
	a.output, a.etag = string(writeList(json.EncodeList(len(steps), func(i int) json.Shape { return steps[i] }))), p.replica.ETag()
	return nil
}

func (p *Plan) export(a *answer) *record.Refusal {
	format, refusal := p.ledger.Request.TextArg("format")
	if refusal != nil {
		return refusal
	}
	a.etag = p.replica.ETag()
	a.output, refusal = p.porter.Export(format, p.replica.IsViewer())
	return refusal
}

func (p *Plan) importFile(a *answer) (refusal *record.Refusal) {
	a.result, refusal = p.history.Once(record.Hash(p.ledger.Request.Args), p.porter.Import)
	return record.First(refusal, p.replica.CheckImported())
}

func (p *Plan) fork(a *answer) *record.Refusal {
	checkpoint, refusal := p.ledger.Request.TextArg("checkpoint")
	if refusal != nil {
		return refusal
	}
	a.output, refusal = p.porter.Fork(checkpoint)
	return refusal
}

func (p *Plan) adopt(a *answer) (refusal *record.Refusal) {
	a.result, refusal = p.porter.Adopt(p.ledger.Request.Args)
	return refusal
}

func (p *Plan) upgrade(*answer) *record.Refusal {
	p.ledger.Upgrade()
	return nil
}

func (p *Plan) hello(a *answer) *record.Refusal {
	a.output = p.replica.Hello()
	return nil
}

func (p *Plan) push(a *answer) *record.Refusal {
	a.output = p.replica.Push()
	return nil
}

func (p *Plan) receive(a *answer) (refusal *record.Refusal) {
	a.output, refusal = p.replica.Receive(p.ledger.Request.Args)
	return refusal
}

func (p *Plan) dismiss(*answer) *record.Refusal {
	args, refusal := p.ledger.Request.StrictArgs()
	if refusal != nil {
		return refusal
	}
	var n int
	if json.Decode(args, json.Func(func(c *json.Codec) { c.Int("n", &n) })) != nil {
		return record.RefuseField(record.CodeInvalid, "n", "n must be the number of a refused change.")
	}
	p.replica.DismissRefused(n)
	return nil
}

func (p *Plan) serve(a *answer) *record.Refusal {
	served, refusal := p.replica.Serve()
	a.output, a.broadcast = served.Reply, served.Broadcast
	return refusal
}

func (p *Plan) probe(a *answer) *record.Refusal {
	args, refusal := p.ledger.Request.StrictArgs()
	if refusal == nil {
		a.output, refusal = p.replica.Probe(args)
	}
	return refusal
}

func (p *Plan) delete(a *answer) *record.Refusal {
	a.broadcast = p.replica.Delete()
	return nil
}
