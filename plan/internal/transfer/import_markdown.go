package transfer

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// readSections takes in any list (X4).
func (im *importing) readSections(doc *markdown.Document) *record.Refusal {
	var dropped []*droppedStep
	for _, section := range doc.Sections {
		if refusal := im.readSection(section); refusal != nil {
			return refusal
		}
		if len(dropped)+len(section.Dropped) > record.MaxDropped {
			return tooManyDropped()
		}
		for _, title := range section.Dropped {
			dropped = append(dropped, &droppedStep{item: record.Item{Content: record.Content{Title: title}}, task: section.Title})
		}
	}
	if refusal := im.restoreDropped(dropped); refusal != nil {
		return refusal
	}
	if len(im.ops) == 0 && doc.LeftOut != "" {
		return record.Refuse(record.CodeInvalid,
			`The file holds no tasks, at `+doc.LeftOut+`. Give a list such as "- [ ] Buy tickets", or a JSON export.`)
	}
	return nil
}

func lineName(number int) string { return "line " + strconv.Itoa(number) }

func (im *importing) readSection(section markdown.Section) (refusal *record.Refusal) {
	var group *record.Node
	if section.Title != "" {
		group, refusal = im.group("", section.Title)
	}
	if refusal != nil {
		return located(lineName(section.Line), refusal)
	}
	if section.Held && group != nil {
		group.Held, group.Pinned = true, true
	}
	for _, task := range section.Tasks {
		item := &record.Item{Content: contentOf(task)}
		item.Pinned = group != nil && (item.UserNote != "" || item.Held)
		fit(&item.Content, lineName(task.Line), &im.leftOut)
		if refusal := im.item(group, item); refusal != nil {
			return located(lineName(task.Line), refusal)
		}
	}
	return nil
}

func contentOf(task markdown.Task) record.Content {
	content := record.Content{Title: task.Title, Note: task.Note, AgentNote: task.AgentNote, UserNote: task.Comment, Status: record.Pending}
	content.Held, content.Skipped = task.Held && !task.Done, task.Skipped
	links := make([]record.Link, min(len(task.Links), record.MaxLinks+1)) // One too many is refused like any more.
	for i := range links {
		links[i] = record.Link(task.Links[i])
	}
	content.Links = record.LinksOf(links)
	if task.Done {
		content.Status = record.Done
	} else if task.Started {
		content.Status = record.InProgress
	}
	return content
}
