package simulation_test

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/turn"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// passes holds, for each item, how many ticks of the user's it had each time that its check passed.
type passes map[string][]int

// workAndCheck has the agent run a tool and then finish an item under the app's check, or the user send one back.
func (s *simulation) workAndCheck(r *conformance.Replica) {
	items := slices.DeleteFunc(s.read(r.Records).sorted(), func(n node) bool { return !n.live() || isFollowed(n) })
	if len(items) == 0 {
		return
	}
	item := pick(s, items...)
	if !item.open() {
		if s.player.Steers && s.chance(2) {
			s.run(r, "steerSendBack", `{"id":%q,"text":"Again"}`, item.ID)
		} else {
			s.run(r, "update", `{"id":%q,"status":%q}`, item.ID, pick(s, "pending", "done"))
		}
		return
	}
	apply := func(request turn.Request) turn.Reply {
		return decode[turn.Reply](s.do(r, command{Kind: "turnApply", Args: encode(request)}, nil).Output)
	}
	update := func(status string) []turn.Call {
		return []turn.Call{{Name: "todo_update", Args: encode(object{"id": item.ID, "status": status, "note": pick(s, "", "Why")})}}
	}
	apply(turn.Request{Calls: update("in_progress")})
	request := turn.Request{Runs: []turn.Run{{Tool: "test", Failed: s.chance(3)}}, Calls: update(pick(s, "done", "done", "done", "skipped")), Check: true}
	for _, asked := range apply(request).Checks {
		result := pick(s, turn.Passed, turn.Passed, turn.Passed, turn.Unchecked, turn.Refused, turn.Broken)
		if result == turn.Passed {
			s.passes[item.ID] = append(s.passes[item.ID], item.Ticks)
		}
		request.Verdicts = append(request.Verdicts, turn.Verdict{Key: asked.Key, Result: result})
		apply(request)
	}
}

// checkChecked fails for an item that shows as checked, unless its check has passed since it was last opened.
func (s *simulation) checkChecked(c command, before, after nodes) {
	for id, now := range after {
		// A tick of what is done already opens nothing, and a refill by an agent alone leaves the ticks out.
		passedAsItIs := func(ticks int) bool { return ticks >= now.Ticks || now.Ticked == "done" }
		// Only these can bring a check, or bring one back with the status that it was for.
		mayBringOne := c.Kind == "receive" || c.Kind == "rewind" || strings.HasPrefix(c.Kind, "begin") ||
			strings.Contains(c.Args, `"result":"passed"`) || strings.Contains(c.Args, `"op":"check"`) || strings.Contains(c.Args, `"checked":true`)
		if now.Checked && (!slices.ContainsFunc(s.passes[id], passedAsItIs) || !before[id].Checked && !mayBringOne) {
			s.Fatalf("with passes at the ticks %v, this is checked:\n%s\n%s\n%s %s", s.passes[id], before[id].record, now.record, c.Kind, c.Args)
		}
	}
}

// hasNewEvidence reports whether anything of a record or a check has come to a node. Reopening only takes some off.
func hasNewEvidence(old, now node) bool {
	for _, pair := range [][2]string{
		{string(old.Work), string(now.Work)}, {old.LastTool, now.LastTool}, {old.StartedAt, now.StartedAt}, {old.FinishedAt, now.FinishedAt},
	} {
		if pair[1] != "" && pair[0] != pair[1] {
			return true
		}
	}
	return now.Checked && !old.Checked || now.LastFailed && !old.LastFailed
}
