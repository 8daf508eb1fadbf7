package edit

import (
	"testing"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

type method = func(*Editor, json.Value) (record.Result, *record.Refusal)

// try makes one edit on a client, so that the outbox shows whether it came to a change.
func try(t *testing.T, edit method, args json.Value) (p *rt.Plan, result record.Result, refusal *record.Refusal, untold int) {
	p = rt.New(t, "seed")
	editor := &Editor{Tree: p.Tree, History: history.New(p.Ledger, p.Tree)}
	p.Agent(rt.Step("g", "a"), rt.Step("h", "b"))
	p.User(rt.Own("x"), rt.Own("y"))
	p.User(p.Tree.RemovalOps(p.Tree.Node("h"))...)
	p.Do(p.Tree.StartOutbox)
	p.Do(func() { p.Tree.Acknowledge(1) })
	p.Do(func() { result, refusal = edit(editor, args) })
	return p, result, refusal, editor.History.UntoldCount()
}

const unchanged = "G: A | X Y"

func TestAnEditSaysWhatItDidAndIsQueuedAndNoticed(t *testing.T) {
	for _, test := range []struct {
		edit          method
		args          json.Value
		text, outline string
		hasItem       bool
	}{
		{(*Editor).Add, `{"title":" Two\nlines ","note":" n "}`, `Added "Two lines".`, "G: A | X Y Two lines", true},
		{(*Editor).Update, `{"id":" #X","title":"Z"}`, `Updated "Z".`, "G: A | Z Y", true},
		{(*Editor).Move, `{"id":"y","before":"#X"}`, `Moved "Y".`, "G: A | Y X", true},
		{(*Editor).Move, `{"id":"x","before":"y"}`, `Moved "X".`, unchanged, true},
		{(*Editor).Move, `{"id":"y"}`, `Moved "Y".`, unchanged, true},
		{(*Editor).Remove, `{"id":"g"}`, `Removed "G".`, "X Y", false},
		{(*Editor).Restore, `{"id":"h"}`, `Restored "H".`, "G: A | H: B | X Y", false},
	} {
		t.Run(string(test.args), func(t *testing.T) {
			p, result, refusal, untold := try(t, test.edit, test.args)
			p.WantCode("", refusal)
			p.Want(test.outline)
			changes := 1
			if test.outline == unchanged {
				changes = 0
			}
			if result.Text != test.text || (result.Item != nil) != test.hasItem || p.Tree.UnsentCount() != changes || untold != changes {
				t.Errorf("got %+v, with %d unsent and %d untold", result, p.Tree.UnsentCount(), untold)
			}
		})
	}
}

func TestARefusalNamesTheArgument(t *testing.T) {
	for _, test := range []struct {
		edit        method
		args        json.Value
		code, field string
	}{
		{(*Editor).Add, `{}`, record.CodeInvalid, "title"},
		{(*Editor).Add, `{"title":"T","note":7}`, record.CodeInvalid, "note"},
		{(*Editor).Update, `{"status":"done"}`, record.CodeInvalid, "id"},
		{(*Editor).Update, `{"id":"x"}`, record.CodeInvalid, ""},
		{(*Editor).Update, `{"id":"x","title":" "}`, record.CodeInvalid, "title"},
		{(*Editor).Update, `{"id":"x","status":"completed"}`, record.CodeInvalid, "status"},
		{(*Editor).Update, `{"id":"g","status":"done"}`, record.CodeAgentStep, "id"},
		{(*Editor).Move, `{"id":"x","before":"a"}`, record.CodeAgentStep, "before"},
		{(*Editor).Remove, `{"id":"h"}`, record.CodeNotFound, "id"},
		{(*Editor).Restore, `{"id":"x"}`, record.CodeNotFound, "id"},
	} {
		p, _, refusal, _ := try(t, test.edit, test.args)
		if refusal == nil || refusal.Code != test.code || refusal.Field != test.field {
			t.Errorf("%s gave %v, want %s of %q", test.args, refusal, test.code, test.field)
		}
		p.Want(unchanged)
	}
}
