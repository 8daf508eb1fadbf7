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

	// title still has its markup, and so has moreTitle, which holds the lines that it runs on in.
	title     string
	moreTitle strings.Builder
	// parts holds the text under the title, with a line break before each line. part is the one that is being read.
	parts [3]strings.Builder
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
	if part := &e.parts[e.part]; part.Len() > 0 {
		part.WriteString(" " + unescape(content))
	} else {
		e.moreTitle.WriteString(" " + content)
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
	e.parts[e.part].WriteByte('\n')
	e.parts[e.part].WriteString(content)
}

func (e *entry) finish(effort *effort) Task {
	if e.moreTitle.Len() > 0 {
		if whole := effort.plain(e.title + e.moreTitle.String()); whole != "" {
			e.task.Title = whole
		}
	}
	e.task.Note, e.task.AgentNote = text.Trim(e.parts[notePart].String()), text.Trim(e.parts[agentPart].String())
	e.task.Comment = text.Trim(e.parts[commentPart].String())
	return e.task
}
