package agent

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// reply gathers a tool's result. Every hint comes with the line that says it.
type reply struct {
	lines []string
	hints []record.Hint
	item  *record.Item
	start record.Start
	// group is the one that the call worked in, if there is one.
	group string
	// noted says that the call gave its item a note.
	noted bool
	// namesHold is set once a line tells of a hold.
	namesHold bool
}

func (r *reply) say(line string) { r.lines = append(r.lines, line) }

func (r *reply) hint(code, id, line string) {
	r.hints = append(r.hints, record.Hint{Code: code, ID: id})
	r.say(line)
}

func (r *reply) add(other reply) {
	r.lines, r.hints = append(r.lines, other.lines...), append(r.hints, other.hints...)
	r.namesHold = r.namesHold || other.namesHold
}

func (r *reply) has(code string) bool {
	for _, hint := range r.hints {
		if hint.Code == code {
			return true
		}
	}
	return false
}

func (r *reply) text() string {
	text := strings.Join(r.lines, "\n")
	if r.namesHold && !strings.Contains(text, rules.HowToApprove) {
		text += "\n" + rules.HowToApprove
	}
	return text
}

func (r *reply) result() record.Result {
	return record.Result{OK: true, Text: r.text(), Hints: r.hints, Item: r.item, Start: r.start}
}
