package turns

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
	"github.com/chatplan/chatplan/plan/turn"
)

// Request is a turn.Request that can be read and written.
type Request turn.Request

// Fields reads and writes the request.
func (r *Request) Fields(c *json.Codec) {
	c.Text("turn", &r.Turn)
	c.Text("key", &r.Key)
	c.Bool("review", &r.Review)
	c.Bool("resume", &r.Resume)
	c.Int("maxSteps", &r.MaxSteps)
	c.Text("position", &r.Position)
	c.Int("extra", &r.Extra)
	c.List("calls", len(r.Calls), func(i int) json.Shape {
		if c.Reading() {
			r.Calls = append(r.Calls, turn.Call{})
		}
		return (*callShape)(&r.Calls[i])
	})
	c.List("runs", len(r.Runs), func(i int) json.Shape {
		if c.Reading() {
			r.Runs = append(r.Runs, turn.Run{})
		}
		return (*runShape)(&r.Runs[i])
	})
	c.Bool("check", &r.Check)
	c.List("verdicts", len(r.Verdicts), func(i int) json.Shape {
		if c.Reading() {
			r.Verdicts = append(r.Verdicts, turn.Verdict{})
		}
		return (*verdictShape)(&r.Verdicts[i])
	})
	c.Bool("more", &r.More)
	c.Bool("preview", &r.Preview)
	c.OptionalText("said", &r.Said)
	c.Text("reconcile", (*string)(&r.Reconcile))
	c.Bool("paused", &r.Paused)
	c.Bool("waiting", &r.Waiting)
	scope := r.Reconcile
	c.Require(scope == "" || scope == turn.ThisTurn || scope == turn.WholePlan || scope == turn.Nothing, "reconcile", "turn, all or off")
}

type callShape turn.Call

func (call *callShape) Fields(c *json.Codec) {
	c.Text("name", &call.Name)
	c.Text("args", &call.Args)
	c.Text("fault", &call.Fault)
	c.Text("id", &call.ID)
	c.Bool("unguarded", &call.Unguarded)
	c.Bool("withheld", &call.Withheld)
}

type runShape turn.Run

func (run *runShape) Fields(c *json.Codec) {
	c.Text("tool", &run.Tool)
	c.Bool("failed", &run.Failed)
	c.Text("id", &run.ID)
	c.Require(text.Line(run.Tool) != "", "tool", "a tool's name")
}

type verdictShape turn.Verdict

func (v *verdictShape) Fields(c *json.Codec) {
	c.Text("key", &v.Key)
	c.Text("result", (*string)(&v.Result))
	c.Text("text", &v.Text)
	isKnown := v.Result == turn.Passed || v.Result == turn.Refused || v.Result == turn.Unchecked || v.Result == turn.Broken
	c.Require(isKnown, "result", "passed, refused, unchecked or broken")
}

// Reply is a turn.Reply that can be read and written.
type Reply turn.Reply

// Fields reads and writes the reply.
func (r *Reply) Fields(c *json.Codec) {
	c.Text("turn", &r.Turn)
	c.Text("stop", &r.Stop)
	c.Text("activity", &r.Activity)
	if !c.Reading() { // A reply with checks is never stored.
		c.List("checks", len(r.Checks), func(i int) json.Shape { return (*checkShape)(&r.Checks[i]) })
	}
	c.Always = true
	c.Bool("ended", &r.Ended)
	c.Int("stepsLeft", &r.StepsLeft)
	c.List("notes", len(r.Notes), func(i int) json.Shape {
		if c.Reading() {
			r.Notes = append(r.Notes, turn.Note{})
		}
		return (*noteShape)(&r.Notes[i])
	})
	c.List("answers", len(r.Answers), func(i int) json.Shape {
		if c.Reading() {
			r.Answers = append(r.Answers, turn.Answer{})
		}
		return (*answerShape)(&r.Answers[i])
	})
}

type checkShape turn.Check

func (check *checkShape) Fields(c *json.Codec) {
	c.Text("key", &check.Key)
	c.Verbatim("item", string(check.Item))
}

type noteShape turn.Note

func (n *noteShape) Fields(c *json.Codec) {
	c.Text("kind", &n.Kind)
	c.Text("text", &n.Text)
}

type answerShape turn.Answer

func (a *answerShape) Fields(c *json.Codec) {
	c.Text("stopped", &a.Stopped)
	c.Bool("mistake", &a.Mistake)
	c.Always = true
	c.Bool("run", &a.Run)
	c.Text("text", &a.Text)
}
