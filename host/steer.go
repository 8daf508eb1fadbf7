package host

import (
	"context"

	"github.com/chatplan/chatplan/plan"
)

// Rename is the user's: it rewords an open item or a group, which the agent then cannot reword or remove.
func (p *Plan) Rename(ctx context.Context, id, title string) (plan.Result, error) {
	return p.result(ctx, command("steerRename", arguments{ID: id, Title: title}))
}

// Insert is the user's: it adds a step behind the step whose id is after.
func (p *Plan) Insert(ctx context.Context, title, after string) (plan.Result, error) {
	return p.result(ctx, command("steerInsert", arguments{Title: title, After: after}))
}

// Reorder is the user's: it puts a step before another of its group, or a group before another. If before is
// empty it goes last.
func (p *Plan) Reorder(ctx context.Context, id, before string) (plan.Result, error) {
	return p.result(ctx, command("steerMove", arguments{ID: id, Before: before}))
}

// Comment sets the user's note on an open item, or clears it. On a blocked item it is the answer,
// which is added to the note.
func (p *Plan) Comment(ctx context.Context, id, text string) (plan.Result, error) {
	return p.result(ctx, command("steerComment", arguments{ID: id, Text: &text}))
}

// SendBack is the user's: it reopens a done item and adds the reason to their note, as one change.
func (p *Plan) SendBack(ctx context.Context, id, reason string) (plan.Result, error) {
	return p.result(ctx, command("steerSendBack", arguments{ID: id, Text: &reason}))
}

// Hold keeps agents from starting an item or a group until Approve. It stops their other tools only where
// the program asks MayWork first.
func (p *Plan) Hold(ctx context.Context, id string) (plan.Result, error) {
	return p.result(ctx, command("steerHold", arguments{ID: id}))
}

// Approve lifts a hold. If id is empty it lifts that of every group, and no item's.
func (p *Plan) Approve(ctx context.Context, id string) (plan.Result, error) {
	return p.result(ctx, command("steerApprove", arguments{ID: id}))
}
