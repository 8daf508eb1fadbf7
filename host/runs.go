package host

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"github.com/chatplan/chatplan/plan/turn"
)

// unsentRuns are those that the engine may not have yet.
type unsentRuns struct {
	mu   sync.Mutex
	list []turn.Run
}

// Ran notes that one of the program's tools has run, and failed unless err is nil. It does no I/O: the run goes
// on its step's record with the turn's next command. Do not report a call that was stopped or denied.
func (t *Turn) Ran(tool string, err error) {
	// A tool that Stop has cut short has neither failed nor worked, and the engine refuses a blank name.
	if cutShort := err != nil && t.ctx.Err() != nil; cutShort || strings.TrimSpace(tool) == "" {
		return
	}
	t.runs.mu.Lock()
	defer t.runs.mu.Unlock()
	t.runs.list = append(t.runs.list, turn.Run{Tool: tool, Failed: err != nil, ID: rand.Text()})
}

// sendWithRuns keeps the runs until a command has stored them.
func (t *Turn) sendWithRuns(ctx context.Context, command turn.Command, request turn.Request) (turn.Reply, error) {
	t.runs.mu.Lock()
	defer t.runs.mu.Unlock()
	request.Runs = t.runs.list[:min(len(t.runs.list), turn.MaxCalls)]
	reply, err := t.send(ctx, command, request)
	if err == nil && len(reply.Checks) == 0 {
		t.runs.list = slices.Delete(t.runs.list, 0, len(request.Runs))
	}
	return reply, err
}
