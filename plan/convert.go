package plan

import "github.com/chatplan/chatplan/plan/internal/record"

// Between the public types and package record's.

func publicItem(item *record.Item) Item {
	return Item{
		ID: item.ID, Title: item.Title, Status: Status(item.Status), Origin: Origin(item.Origin),
		Note: item.Note, AgentNote: item.AgentNote, Blocked: item.Blocked,
		UserNote: item.UserNote, Pinned: item.Pinned, Held: item.Held, Agent: item.Agent, Links: Links{item.Links},
		Skipped: item.Skipped, Checked: item.Checked, Work: Work{item.Work}, LastTool: item.LastTool, LastFailed: item.LastFailed,
		StartedAt: item.StartedAt, FinishedAt: item.FinishedAt,
		CreatedAt: item.CreatedAt, UpdatedAt: item.UpdatedAt,
	}
}

func recordItem(item *Item) *record.Item {
	return &record.Item{ID: item.ID, CreatedAt: item.CreatedAt, UpdatedAt: item.UpdatedAt, Content: record.Content{
		Title: item.Title, Status: record.Status(item.Status), Origin: record.Actor(item.Origin),
		Note: item.Note, AgentNote: item.AgentNote, Blocked: item.Blocked,
		UserNote: item.UserNote, Pinned: item.Pinned, Held: item.Held, Agent: item.Agent, Links: item.Links.list,
		Skipped: item.Skipped, Checked: item.Checked, Work: item.Work.list, LastTool: item.LastTool, LastFailed: item.LastFailed,
		StartedAt: item.StartedAt, FinishedAt: item.FinishedAt,
	}}
}

func publicResult(r *record.Result) Result {
	result := Result{OK: r.OK, Text: r.Text, Error: (*Refusal)(r.Error)}
	if r.OK {
		result.Hints = make([]Hint, len(r.Hints))
	}
	for i := range result.Hints {
		result.Hints[i] = Hint(r.Hints[i])
	}
	if r.Item != nil {
		result.Item = new(publicItem(r.Item))
	}
	return result
}

func recordResult(r *Result) *record.Result {
	result := &record.Result{OK: r.OK, Text: r.Text, Hints: make([]record.Hint, len(r.Hints)), Error: (*record.Refusal)(r.Error)}
	for i, hint := range r.Hints {
		result.Hints[i] = record.Hint(hint)
	}
	if r.Item != nil {
		result.Item = recordItem(r.Item)
	}
	return result
}

// asError gives a nil error, rather than one that holds a nil pointer, if there is no refusal.
func asError(refusal *record.Refusal) error {
	if refusal == nil {
		return nil
	}
	return (*Refusal)(refusal)
}
