package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// entry is a list item while its lines are being read.
type entry struct {
	task Task
	// boxed is set if it has a box, and bracketed if that is Markdown's own.
	boxed, bracketed bool
	// leftOut is set if it is no task. The lines under it are then left out too.
	leftOut bool
	// depth is its container's place among the open ones.
	depth int

	// title still has its markup. runsOn says that it has more than its first line.
	title  []byte
	runsOn bool
	// parts holds the text under the title, and part is the one that is being read.
	parts [3][]byte
	part  int
	// margin is the indent of the first line under the title. Later lines lose that much, and keep any more.
	margin    string
	hasMargin bool
}

// The parts of the text under a title, in the order in which they stand.
const (
	notePart = iota
	agentPart
	commentPart
)

// runOn takes a line that is not indented, and so is more of the line before it.
func (e *entry) runOn(content string) {
	if part := &e.parts[e.part]; len(*part) > 0 {
		*part = append(append((*part)[:len(*part)-1], ' '), unescape(content)+"\n"...)
	} else {
		e.title, e.runsOn = append(append(e.title, ' '), content...), true
	}
}

// add takes a line under the title. With labels, a quote that starts with one is a link, a hold or a skip, or begins another part.
func (e *entry) add(line string, fenced, labels bool) {
	indent, content := splitIndent(line)
	if !e.hasMargin && content != "" {
		e.margin, e.hasMargin = indent, true
	}
	if inner, ok := strings.CutPrefix(line, e.margin); ok {
		content = inner
	}
	switch labels = labels && !fenced; {
	case labels && strings.HasPrefix(content, linkLabel):
		e.task.Links = append(e.task.Links, readLink(content[len(linkLabel):]))
		return
	case labels && strings.HasPrefix(content, ">") && text.Trim(content[1:]) == holdWords:
		e.task.Held = true
		return
	case labels && strings.HasPrefix(content, ">") && text.Trim(content[1:]) == skipWords:
		e.task.Skipped = true
		return
	case labels && strings.HasPrefix(content, commentLabel):
		e.part, content = commentPart, content[len(commentLabel):]
	case labels && e.part == notePart && strings.HasPrefix(content, agentLabel):
		e.part, content = agentPart, content[len(agentLabel):]
	case e.part != notePart:
		content = strings.TrimPrefix(content, "> ")
	}
	if !fenced {
		content = unescape(content)
	}
	e.parts[e.part] = append(append(e.parts[e.part], content...), '\n')
}

func (e *entry) finish(effort *effort) Task {
	if e.runsOn {
		if whole := effort.plain(string(e.title)); whole != "" {
			e.task.Title = whole
		}
	}
	e.task.Note, e.task.AgentNote = text.Trim(string(e.parts[notePart])), text.Trim(string(e.parts[agentPart]))
	e.task.Comment = text.Trim(string(e.parts[commentPart]))
	return e.task
}
