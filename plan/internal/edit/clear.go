package edit

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// ClearFinished removes the finished tasks and the user's done items, as one change. It takes no arguments.
func (e *Editor) ClearFinished(json.Value) (record.Result, *record.Refusal) {
	before := e.Tree.Counts().Total
	if ops := e.Tree.ClearingOps(); len(ops) > 0 {
		if _, refusal := e.Tree.Submit(&record.Change{Actor: record.User, Ops: ops}); refusal != nil {
			return record.Result{}, refusal
		}
	}
	e.History.NoticeUserEdits()
	return record.Result{OK: true, Text: "Cleared " + text.Counted(before-e.Tree.Counts().Total, "finished item") + "."}, nil
}
