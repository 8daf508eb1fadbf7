package host

import (
	"context"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
)

// Plan is one chat's plan. Its commands run one at a time, and return once their changes are stored.
// A command whose context ends before it is saved changes nothing.
type Plan struct {
	plans *Plans
	chat  string
	// agent is empty, except in the copy that an Agent holds.
	agent string
}

// ChatID returns the id that was given to Get.
func (p *Plan) ChatID() string { return p.chat }

// Call runs one of the agent's tools. Pass the arguments as the model sent them: the engine mends what it
// can. A repeat of a call that has a callID is not applied again, and gives the first result.
func (p *Plan) Call(ctx context.Context, tool, args, callID string) (plan.Result, error) {
	return p.result(ctx, protocol.Command{Kind: "call", Tool: tool, CallID: callID}.WithArgs(args))
}

// News gives the user's edits that the agent has not heard of, as a tool's result would, and they count as
// told. With none the text is empty. The callID is optional, and a repeat of it gives the same news.
func (p *Plan) News(ctx context.Context, callID string) (plan.Result, error) {
	return p.result(ctx, protocol.Command{Kind: "news", CallID: callID})
}

// MayWork is refused with needs_approval while a hold or a review stops the agent. It knows nothing of the
// response that a call came in, so a [Turn] is the stronger guard.
func (p *Plan) MayWork(ctx context.Context) (plan.Result, error) {
	return p.result(ctx, protocol.Command{Kind: "mayWork"})
}

// Attach adds a link to an item or, if to is empty, to the agent's item in progress. It is for the program's
// own tools, and costs the model nothing.
func (p *Plan) Attach(ctx context.Context, link plan.Link, to string) (plan.Result, error) {
	return p.result(ctx, command("attach", arguments{Title: link.Title, URL: link.URL, To: to}))
}

// Add appends an item to the user's lane. The note may be empty.
func (p *Plan) Add(ctx context.Context, title, note string) (plan.Result, error) {
	return p.result(ctx, command("add", arguments{Title: title, Note: &note}))
}

// Paste adds the lines of a text to the user's lane. The result has a hint user_added for each new item.
func (p *Plan) Paste(ctx context.Context, text string) (plan.Result, error) {
	return p.result(ctx, command("paste", arguments{Text: &text}))
}

// UndoPaste takes the items that Paste added out again.
func (p *Plan) UndoPaste(ctx context.Context, ids ...string) (plan.Result, error) {
	return p.result(ctx, command("undoPaste", arguments{IDs: ids}))
}

// Update is the user's: it ticks or reopens any item, and edits the user's own.
func (p *Plan) Update(ctx context.Context, id string, edit plan.Edit) (plan.Result, error) {
	return p.result(ctx, command("update", arguments{ID: id, Title: edit.Title, Note: edit.Note, Status: edit.Status}))
}

// Move puts one of the user's items before another, or last if before is empty.
func (p *Plan) Move(ctx context.Context, id, before string) (plan.Result, error) {
	return p.result(ctx, command("move", arguments{ID: id, Before: before}))
}

// Remove is the user's: it takes an item or a group, which the agent then cannot bring back.
func (p *Plan) Remove(ctx context.Context, id string) (plan.Result, error) {
	return p.result(ctx, command("remove", arguments{ID: id}))
}

// ClearFinished is the user's: it removes every finished group and their own done items, to make room.
func (p *Plan) ClearFinished(ctx context.Context) (plan.Result, error) {
	return p.result(ctx, command("clearFinished", arguments{}))
}

// Restore undoes Remove, or brings back a step that an agent dropped, pinned.
func (p *Plan) Restore(ctx context.Context, id string) (plan.Result, error) {
	return p.result(ctx, command("restore", arguments{ID: id}))
}

// Snapshot returns a copy of the plan.
func (p *Plan) Snapshot(ctx context.Context) (plan.Snapshot, error) {
	return read[plan.Snapshot](ctx, p, protocol.Command{Kind: "snapshot"})
}

// Dropped lists the last 100 open steps that an agent dropped or removed, newest first.
func (p *Plan) Dropped(ctx context.Context) ([]plan.DroppedStep, error) {
	return read[[]plan.DroppedStep](ctx, p, protocol.Command{Kind: "dropped"})
}

// Brief says what is left to do. It changes nothing.
func (p *Plan) Brief(ctx context.Context) (plan.Brief, error) {
	return read[plan.Brief](ctx, p, protocol.Command{Kind: "brief"})
}

// TurnBrief is Brief for the groups that the agent has worked in, and the user's items that it has heard of,
// since BeginTurn. A reminder made from it does not push on with a plan that was only laid out.
func (p *Plan) TurnBrief(ctx context.Context) (plan.Brief, error) {
	return read[plan.Brief](ctx, p, command("brief", arguments{Turn: true}))
}

// BeginTurn rewinds to key if it is known, and else makes it a checkpoint.
func (p *Plan) BeginTurn(ctx context.Context, key string) (plan.Result, error) {
	return p.result(ctx, command("beginTurn", arguments{Key: key}))
}

// BeginReview is BeginTurn for a plan that the user is to approve first. It holds every group that an agent
// makes or adds a step to in the turn.
func (p *Plan) BeginReview(ctx context.Context, key string) (plan.Result, error) {
	return p.result(ctx, command("beginReview", arguments{Key: key}))
}

// Checkpoint names the present state, usually by the id of a message.
func (p *Plan) Checkpoint(ctx context.Context, key string) (plan.Result, error) {
	return p.result(ctx, command("checkpoint", arguments{Key: key}))
}

// Rewind takes the agent's work back to a checkpoint, and keeps the user's.
func (p *Plan) Rewind(ctx context.Context, key string) (plan.Result, error) {
	return p.result(ctx, command("rewind", arguments{Key: key}))
}

// Fork copies the plan into a chat that has no items. Unless checkpoint is empty, it copies what a rewind
// would leave.
func (p *Plan) Fork(ctx context.Context, chatID, checkpoint string) (plan.Result, error) {
	target, err := p.plans.Get(chatID)
	if err != nil {
		return plan.Result{}, err
	}
	copied, result, err := p.runFor(ctx, command("fork", arguments{Checkpoint: checkpoint}))
	if err != nil || !result.OK {
		return result, err
	}
	return target.result(ctx, protocol.Command{Kind: "adopt", Args: copied})
}

// Export writes the plan as a file that Import reads.
func (p *Plan) Export(ctx context.Context, format plan.Format) (string, error) {
	file, result, err := p.runFor(ctx, command("export", arguments{Format: format}))
	if err == nil && !result.OK {
		err = fmt.Errorf("chatplan: export as %q: %s", format, result.Error.Message)
	}
	return file, err
}

// Import fills an empty plan from a file, whose format and encoding it tells itself.
func (p *Plan) Import(ctx context.Context, file []byte) (plan.Result, error) {
	if len(file) > plan.MaxImport {
		return p.result(ctx, protocol.Command{Kind: "import", Fault: protocol.FaultSize})
	}
	return p.result(ctx, protocol.Command{Kind: "import", Bytes: file})
}
