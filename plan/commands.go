package plan

import (
	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/edit"
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/transfer"
	"github.com/chatplan/chatplan/plan/internal/turns"
)

// commandRow declares one command.
type commandRow struct {
	kind string
	// roles are those that a token needs, all of them, to use the route. With none, any role will do.
	roles string
	// route is the path below a chat's. A command without one is for a host's own use.
	route  string
	source history.Source
	run    handler
}

// handler runs the command that the plan's ledger holds.
type handler func(p *Plan, a *answer) *record.Refusal

// commands is every command that there is. The servers' routes and the package's types are generated from it.
var commands = [...]commandRow{
	{kind: "call", roles: "agent", route: "/tools/{name}", run: (*Plan).callTool},
	{kind: "turnBegin", roles: "agent", route: "/turn/begin", run: inTurn((*turns.Command).Begin)},
	{kind: "turnNotes", roles: "agent", route: "/turn/notes", run: inTurn((*turns.Command).Notes)},
	{kind: "turnApply", roles: "agent", route: "/turn/apply", run: inTurn((*turns.Command).Apply)},
	{kind: "turnEnd", roles: "agent", route: "/turn/end", run: inTurn((*turns.Command).End)},
	{kind: "brief", roles: "agent", route: "/brief", run: (*Plan).brief},
	{kind: "news", roles: "agent", route: "/news", run: (*Plan).news},
	{kind: "mayWork", roles: "agent", route: "/may-work", run: (*Plan).mayWork},
	{kind: "release", roles: "agent", route: "/release", run: forAgent((*agent.Tools).Release)},
	{kind: "attach", roles: "agent", route: "/attach", run: forAgent((*agent.Tools).Attach)},
	{kind: "beginReview", roles: "agent", route: "/begin-review", run: lifeCycle((*history.History).BeginReview)},
	{kind: "beginTurn", roles: "agent", route: "/begin-turn", run: lifeCycle((*history.History).BeginTurn)},
	{kind: "checkpoint", roles: "agent", route: "/checkpoint", run: lifeCycle((*history.History).Checkpoint)},
	{kind: "rewind", roles: "agent", route: "/rewind", run: lifeCycle((*history.History).Rewind)},

	{kind: "add", roles: "user", route: "/user/add", run: userEdit((*edit.Editor).Add)},
	{kind: "update", roles: "user", route: "/user/update", run: userEdit((*edit.Editor).Update)},
	{kind: "move", roles: "user", route: "/user/move", run: userEdit((*edit.Editor).Move)},
	{kind: "remove", roles: "user", route: "/user/remove", run: userEdit((*edit.Editor).Remove)},
	{kind: "restore", roles: "user", route: "/user/restore", run: userEdit((*edit.Editor).Restore)},
	{kind: "clearFinished", roles: "user", route: "/user/clear-finished", run: userEdit((*edit.Editor).ClearFinished)},
	{kind: "paste", roles: "user", route: "/user/paste", run: pasting((*transfer.Porter).Paste)},
	{kind: "undoPaste", roles: "user", route: "/user/undo-paste", run: pasting((*transfer.Porter).UndoPaste)},

	{kind: "steerRename", roles: "steer", route: "/steer/rename", run: userEdit((*edit.Editor).Rename)},
	{kind: "steerInsert", roles: "steer", route: "/steer/insert", run: insertSteps},
	{kind: "steerMove", roles: "steer", route: "/steer/move", run: userEdit((*edit.Editor).Reorder)},
	{kind: "steerComment", roles: "steer", route: "/steer/comment", run: userEdit((*edit.Editor).Comment)},
	{kind: "steerSendBack", roles: "steer", route: "/steer/send-back", run: userEdit((*edit.Editor).SendBack)},
	{kind: "steerHold", roles: "steer", route: "/steer/hold", run: userEdit((*edit.Editor).Hold)},
	{kind: "steerApprove", roles: "steer", route: "/steer/approve", run: userEdit((*edit.Editor).Approve)},

	{kind: "snapshot", route: "/", run: (*Plan).snapshot},
	{kind: "dropped", route: "/dropped", run: (*Plan).dropped},
	{kind: "export", route: "/export", run: (*Plan).export},
	{kind: "import", roles: "agent user", route: "/import", source: history.Imported, run: (*Plan).importFile},
	{kind: "fork", run: (*Plan).fork},
	{kind: "adopt", source: history.Imported, run: (*Plan).adopt},
	{kind: "upgrade", run: (*Plan).upgrade},

	{kind: "hello", run: (*Plan).hello},
	{kind: "push", run: (*Plan).push},
	{kind: "receive", source: history.Synced, run: (*Plan).receive},
	{kind: "dismiss", run: (*Plan).dismiss},
	{kind: "serve", source: history.Synced, run: (*Plan).serve},
	{kind: "probe", run: (*Plan).probe},
	{kind: "leases", run: (*Plan).leases},
	{kind: "delete", roles: "agent user", route: "/", run: (*Plan).delete},
}

var unknownCommand = commandRow{run: func(*Plan, *answer) *record.Refusal {
	return record.Refuse(record.CodeInvalid, "There is no such command.")
}}

func rowFor(kind string) *commandRow {
	for i := range commands {
		if commands[i].kind == kind {
			return &commands[i]
		}
	}
	return &unknownCommand
}
