package transfer

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// list is what a file or a paste holds: sections of tasks, or else a whole plan in JSON that has yet to be read.
type list struct {
	markdown.Document
	plan json.Value
}

// readList tells a text's kind.
func readList(written string, readMarkdown func(string, int) markdown.Document, dropped *leftOut) (*list, *record.Refusal) {
	// A text picks these up when it is copied out of a chat or a terminal.
	written = text.Unfence(text.DropColours(written))
	l := &list{}
	v, fault := json.ParseAtMost(written, record.MaxDepth, record.MaxFileValues)
	switch {
	case fault == json.TooDeep:
		return nil, record.TooDeep()
	case fault == json.TooMany:
		return nil, record.TooManyValues("The JSON", record.MaxFileValues)
	case fault != nil && startsAsJSON(written):
		return nil, record.Refuse(record.CodeInvalid, "The JSON cannot be read: "+fault.String()+".")
	case isWholePlan(v):
		l.plan = v
	case v.Kind() >= json.Array:
		return l, l.readJSON(written, v, dropped)
	default:
		l.Document = readMarkdown(written, record.MaxItems+1)
	}
	if l.TooLong {
		return nil, record.OverLimit("", "The text", markdown.MaxLines, "lines, of which a long or deeply nested one counts as several")
	}
	dropped.add(l.LeftOut)
	return l, nil
}

// startsAsJSON tells broken JSON, whose lines must not become items, from "[x] Pack" and "{name} is missing".
// Comments above it are one way to break it.
func startsAsJSON(written string) bool {
	for strings.HasPrefix(written, "//") {
		_, written, _ = strings.Cut(written, "\n")
	}
	inside, opened := strings.CutPrefix(strings.TrimLeft(written, "[ \t\r\n"), "{")
	inside = strings.TrimLeft(inside, " \t")
	return opened && (inside == "" || strings.TrimLeft(inside, "\"'“\r\n") != inside)
}

// dashRemark gives the sentence that says how [-] was read, or "" if no task has that box.
func (l *list) dashRemark() string {
	if l.Dashed == "" {
		return ""
	}
	return " At " + l.Dashed + ", [-] was read as in progress, not as skipped."
}
