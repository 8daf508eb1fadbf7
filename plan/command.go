package plan

import (
	"github.com/chatplan/chatplan/plan/internal/edit"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/turns"
	"github.com/chatplan/chatplan/plan/turn"
)

// Command is something to do to a plan. Make one with [Call], [Add] or another of the functions that
// return it, then set the fields that you need.
type Command struct {
	// Now is the time that new and changed items get, as from time.Now().UnixMilli().
	Now int64
	// Seed is where ids come from. Give each command some fresh random text, unless a repeatable run is
	// what you want.
	Seed string
	// CallID makes a retry safe. A command that repeats a successful one's CallID and arguments is not
	// applied again, and gives the first result.
	CallID string
	// Agent names the agent that makes the call, in 1 to 64 characters. The app chooses it, never the
	// model. "" is the lead.
	Agent string

	request record.Request
}

// Call runs one of the agent's five tools. Pass args as the model wrote them: what has one meaning is
// mended.
func Call(tool, args string) Command {
	return Command{request: record.Request{Kind: "call", Tool: tool, Args: args}}
}

// Turn is one of the four commands of an agent's turn. The outcome's Turn has the reply.
func Turn(command turn.Command, request turn.Request) Command {
	return commandOf(string(command), json.Encode((*turns.Request)(&request)))
}

// Add appends an item to the user's lane. The note may be empty.
func Add(title, note string) Command {
	return userCommand("add", edit.Args{Title: &title, Note: &note})
}

// Update is the user ticking or reopening any item, or editing one of their own.
func Update(id string, change Edit) Command {
	args := edit.Args{ID: id, Note: change.Note, Status: record.Status(change.Status)}
	if change.Title != "" {
		args.Title = &change.Title
	}
	return userCommand("update", args)
}

// Move puts one of the user's items before another, or at the end if before is empty.
func Move(id, before string) Command { return userCommand("move", edit.Args{ID: id, Before: before}) }

// Remove is the user removing an item, or a group with its steps. The agent cannot bring it back.
func Remove(id string) Command { return userCommand("remove", edit.Args{ID: id}) }

// Restore puts back what the user removed, or a step that an agent dropped, which is then pinned.
func Restore(id string) Command { return userCommand("restore", edit.Args{ID: id}) }

// ClearFinished is the user removing every finished group, and their own done items, as one change. It makes
// room in a plan that is full, and [Restore] puts back any of them.
func ClearFinished() Command { return commandOf("clearFinished", "") }

// Paste appends a list to the user's lane, as one change. The result has a hint "user_added" with each new
// item's id, and one "not_applied" if a line was left out.
func Paste(text string) Command {
	return commandOf("paste", json.Encode(json.Func(func(c *json.Codec) { c.Text("text", &text) })))
}

// UndoPaste takes out the items that [Paste] added, without listing them as removed.
func UndoPaste(ids ...string) Command {
	return commandOf("undoPaste", json.Encode(json.Func(func(c *json.Codec) { c.Texts("ids", &ids) })))
}

// Rename is the user rewording an open item or a group. The agent cannot change it back.
func Rename(id, title string) Command {
	return userCommand("steerRename", edit.Args{ID: id, Title: &title})
}

// Insert is the user adding a step behind the step after. A title of several lines is a list of steps.
func Insert(title, after string) Command {
	return userCommand("steerInsert", edit.Args{Title: &title, After: after})
}

// Reorder puts an open step before another of its group, or a group before another, or at the end if before is empty.
func Reorder(id, before string) Command {
	return userCommand("steerMove", edit.Args{ID: id, Before: before})
}

// Comment sets the user's note on an open item, or clears it. On a blocked item it is the answer,
// which is added to the note.
func Comment(id, text string) Command {
	return userCommand("steerComment", edit.Args{ID: id, Text: &text})
}

// SendBack reopens a done item and adds the reason to the user's note, as one change. The agent takes it next.
func SendBack(id, reason string) Command {
	return userCommand("steerSendBack", edit.Args{ID: id, Text: &reason})
}

// Hold is "ask me first", on an open item or a group.
func Hold(id string) Command { return userCommand("steerHold", edit.Args{ID: id}) }

// Approve lifts a hold or, if id is empty, that of every group.
func Approve(id string) Command { return userCommand("steerApprove", edit.Args{ID: id}) }

// News gives the user's edits that the agent has yet to hear, and counts them as told. With none, its text is empty.
func News() Command { return commandOf("news", "") }

// MayWork changes nothing. It is refused while a hold is in force and the agent has nothing in progress.
func MayWork() Command { return commandOf("mayWork", "") }

// Release returns a named agent's item in progress to pending.
func Release() Command { return commandOf("release", "") }

// Attach adds a link to an item or, if to is empty, to the agent's item in progress.
func Attach(link Link, to string) Command {
	return commandOf("attach", json.Encode(json.Func(func(c *json.Codec) {
		(*record.Link)(&link).Fields(c)
		c.Text("to", &to)
	})))
}

// Checkpoint names the present state, usually by a message id. The last 100 are kept.
func Checkpoint(key string) Command { return keyCommand("checkpoint", key) }

// Rewind takes the agent's work back to a checkpoint, and keeps what the user has done since.
func Rewind(key string) Command { return keyCommand("rewind", key) }

// BeginTurn is [Rewind] if the key is known, and else [Checkpoint].
func BeginTurn(key string) Command { return keyCommand("beginTurn", key) }

// BeginReview is [BeginTurn] for a turn in which every group that gets a step is held until the user approves it.
func BeginReview(key string) Command { return keyCommand("beginReview", key) }

// Import fills an empty plan from either export, any Markdown task list, or a ThinkRail chat plan.
func Import(file []byte) Command { return commandOf("import", string(file)) }

func commandOf(kind, args string) Command {
	return Command{request: record.Request{Kind: kind, Args: args}}
}

func userCommand(kind string, args edit.Args) Command { return commandOf(kind, json.Encode(&args)) }

func keyCommand(kind, key string) Command {
	return commandOf(kind, json.Encode(json.Func(func(c *json.Codec) { c.Text("key", &key) })))
}
