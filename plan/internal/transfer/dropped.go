package transfer

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// droppedStep is how the JSON export lists a step that an agent dropped: newest first, with its task's id and title.
type droppedStep struct {
	item              record.Item
	group, task, rank string
}

const droppedMember = "dropped"

func (d *droppedStep) Fields(c *json.Codec) {
	d.item.Fields(c)
	c.Text("group", &d.group)
	c.Text("task", &d.task)
	c.Text("rank", &d.rank)
}

func (p *Porter) droppedSteps() (all []*droppedStep) {
	for _, trace := range p.Tree.Dropped() {
		d := &droppedStep{*trace.Item(), trace.Group, p.Tree.TaskOf(trace).Title, trace.Rank}
		d.item.ID = trace.StepID
		all = append(all, d)
	}
	return all
}

// withDropped names each dropped step under its task's heading. A task that has left the plan gets a heading for that.
func (p *Porter) withDropped(sections []markdown.Section) []markdown.Section {
	for _, d := range p.droppedSteps() {
		i := slices.IndexFunc(sections, func(s markdown.Section) bool { return text.Match(s.Title, d.task) })
		if i < 0 {
			i, sections = len(sections), append(sections, markdown.Section{Title: d.task})
		}
		sections[i].Dropped = append(sections[i].Dropped, d.item.Title)
	}
	return sections
}

func tooManyDropped() *record.Refusal {
	return record.OverLimit(droppedMember, "The list "+droppedMember, record.MaxDropped, "steps")
}

// restoreDropped comes last, when the file's other ids have been given out.
func (im *importing) restoreDropped(all []*droppedStep) *record.Refusal {
	if len(all) > record.MaxDropped {
		return tooManyDropped()
	}
	for i, d := range all {
		where := droppedMember + "[" + strconv.Itoa(i) + "]"
		group, refusal := im.group(d.group, d.task)
		if refusal != nil {
			return located(where+".task", refusal)
		}
		if known := im.groupsByFileID[d.group]; known != nil {
			group = known
		}
		d.item.Status = record.Pending
		step := im.adoption(group, &d.item).Record
		if rank.Valid(d.rank) {
			step.Rank = d.rank
		}
		trace := record.Trace(step, record.Drop{Number: len(all) - i, StepID: step.ID, Task: group.Title})
		if refusal := trace.CheckTexts(); refusal != nil {
			return located(where, refusal)
		}
		im.ops = append(im.ops, &record.Op{Kind: record.OpAdopt, ID: trace.ID, Record: trace})
	}
	return nil
}
