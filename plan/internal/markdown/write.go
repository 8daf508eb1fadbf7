// Package markdown reads and writes task lists as GitHub shows them.
package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// Section is the tasks under one heading. With no title, they are under none.
type Section struct {
	Title string
	Tasks []Task
	Held  bool
	// Dropped holds the titles of the steps that the agent dropped.
	Dropped []string
	// Line is where Read found it, counting from 1.
	Line int
}

// Task is one list item. Its title is one line, and its notes are trimmed.
type Task struct {
	Title, Note, AgentNote, Comment string
	Links                           []Link
	// Started is read, and never written: GitHub has no box for it.
	Done, Started bool
	Held, Skipped bool
	// Cancelled is set by a status in another tool's list. Such a task is left out.
	Cancelled bool
	Line      int
}

// SetStatus takes the status of a task in another tool's list. It reports false for one that a task cannot have.
func (t *Task) SetStatus(written string) bool {
	status := text.Status(written)
	t.Done, t.Started, t.Cancelled = status == "done", status == "in_progress", status == "skipped"
	return status != "" && status != "blocked"
}

// Each of these starts a quote under a task. A star in anyone's text is escaped, so no text
// can pass for one of the last four, and the first counts only before any other.
const (
	agentLabel   = "> Agent: "
	commentLabel = "> **Comment:** "
	linkLabel    = "> **Link:** "
	holdLabel    = "> " + holdWords
	skipLabel    = "> " + skipWords
)

// holdWords are quoted under a held task, or under the heading of a held section.
const holdWords = "**Ask me first**"

// skipWords are quoted under a task that is ticked, and was not done.
const skipWords = "**Skipped**"

// droppedWords start a quote under a heading.
const droppedWords = "**Dropped:** "

// Write gives a file that Read turns back into the same sections. One with no title must come last.
func Write(sections []Section) string {
	var out strings.Builder
	for _, section := range sections {
		if len(section.Tasks)+len(section.Dropped) == 0 {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if section.Title == "" {
			out.WriteString("---\n\n")
		} else {
			out.WriteString("## " + escape(section.Title, true) + "\n\n")
		}
		if section.Held {
			out.WriteString(holdLabel + "\n\n")
		}
		for i, title := range section.Dropped {
			out.WriteString("> " + droppedWords + escape(title, false) + "\n")
			if i < len(section.Dropped)-1 || len(section.Tasks) > 0 {
				out.WriteByte('\n')
			}
		}
		for _, task := range section.Tasks {
			box := "- [ ] "
			if task.Done {
				box = "- [x] "
			}
			out.WriteString(box + escape(task.Title, false) + "\n")
			writeNote(&out, task.Note, "", "")
			writeNote(&out, task.AgentNote, agentLabel, "> ")
			writeNote(&out, task.Comment, commentLabel, "> ")
			for _, link := range task.Links {
				out.WriteString("  " + linkLabel + writeLink(link) + "\n")
			}
			if task.Held {
				out.WriteString("  " + holdLabel + "\n")
			}
			if task.Skipped {
				out.WriteString("  " + skipLabel + "\n")
			}
		}
	}
	return out.String()
}

func writeNote(out *strings.Builder, note, prefix, laterPrefix string) {
	for note != "" {
		var line string
		if line, note, _ = strings.Cut(note, "\n"); line != "" {
			out.WriteString("  " + prefix + escapeStart(escape(line, false)))
		}
		// A hard line break shields white space at the end, which Read would otherwise drop.
		if endsInSpace(line) {
			out.WriteByte('\\')
		}
		out.WriteByte('\n')
		prefix = laterPrefix
	}
}
