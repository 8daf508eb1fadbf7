package transfer

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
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

// restoreDropped comes last, when the file's other ids have been given out.
func (im *importing) restoreDropped(all []*droppedStep) *record.Refusal {
	if len(all) > record.MaxDropped {
		return record.OverLimit(droppedMember, "The list "+droppedMember, record.MaxDropped, "steps")
	}
	for i, d := range all {
		if im.groupsByFileID[d.group] == nil {
			im.groupsByFileID[d.group] = record.NewGroup(im.groupID(d.group, text.Line(d.task)), "", text.Line(d.task))
		}
		group := im.groupsByFileID[d.group]
		d.item.Status = record.Pending
		step := im.adoption(group, &d.item).Record
		if rank.Valid(d.rank) {
			step.Rank = d.rank
		}
		trace := record.Trace(step, record.Drop{Number: len(all) - i, StepID: step.ID, Task: group.Title})
		if refusal := record.First(trace.CheckTexts(), record.CheckTitle("task", trace.Task)); refusal != nil {
			return located(droppedMember+"["+strconv.Itoa(i)+"]", refusal)
		}
		im.ops = append(im.ops, &record.Op{Kind: record.OpAdopt, ID: trace.ID, Record: trace})
	}
	return nil
}
