package turns

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
	"github.com/chatplan/chatplan/plan/turn"
)

// recordRuns comes first in a command. The runs go under the step that was in progress when their work was let
// through, which may have been ticked or held since (V1).
func (c *Command) recordRuns() {
	runs := c.request.Runs
	wasLast := func(run turn.Run) bool { return run.ID != "" && keyOf(run.ID) == c.state.LastRun }
	if runs = runs[slices.IndexFunc(runs, wasLast)+1:]; len(runs) == 0 {
		return
	}
	c.state.LastRun = keyOf(runs[len(runs)-1].ID)
	o := &record.Op{Kind: record.OpWork, ID: c.state.Watched}
	if step := c.inProgress(); step != nil && c.request.Turn == "" { // Outside a turn, a plain call may have started it.
		o.ID = step.ID
	}
	uses := make([]record.ToolUse, len(runs))
	for i, run := range runs {
		o.Tool, o.Failed = text.Trim(text.Head(text.Line(run.Tool), record.MaxName)), run.Failed
		if uses[i] = (record.ToolUse{Tool: o.Tool, Runs: 1}); run.Failed {
			uses[i].Failures = 1
		}
	}
	o.Work = o.Work.With(uses...)
	if _, refusal := c.Submit(o); refusal != nil {
		// A plan at its limit of text takes no new tool, but must still know of a failure.
		o.Work = ""
		_, _ = c.Submit(o)
	}
}
