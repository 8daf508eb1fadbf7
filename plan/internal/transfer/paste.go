package transfer

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Paste appends a list to the user's lane, as one change (X10).
func (p *Porter) Paste(args json.Value) (record.Result, *record.Refusal) {
	var pasted string
	if json.Decode(args, json.Func(func(c *json.Codec) { c.Text("text", &pasted) })) != nil {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "text", "text must be text.")
	}
	return p.paste(pasted, record.User, func(id string, item record.Content) []*record.Op {
		return []*record.Op{{Kind: record.OpCreate, ID: id, Title: item.Title, Note: &item.Note}}
	})
}

// PasteSteps inserts a list behind a step. Only the agent writes a step's note, so an item's note becomes its comment.
func (p *Porter) PasteSteps(pasted string, after *record.Node) (record.Result, *record.Refusal) {
	group, last := p.Tree.Node(after.Group), after.ID
	return p.paste(pasted, record.Steer, func(id string, item record.Content) []*record.Op {
		create := &record.Op{Kind: record.OpCreate, ID: id, Title: item.Title, Group: group, Place: record.Place{After: last}}
		if last == after.ID {
			create.Record = after
		}
		last = id
		if item.Note == "" {
			return []*record.Op{create}
		}
		return []*record.Op{create, {Kind: record.OpSet, ID: id, Note: &item.Note}}
	})
}

// maker gives the operations that make one pasted item, which is open.
type maker func(id string, item record.Content) []*record.Op

// paste adds the items of a list, and gives their ids in hints. An item in progress is added as pending, since only
// an agent starts one.
func (p *Porter) paste(pasted string, actor record.Actor, makeItem maker) (record.Result, *record.Refusal) {
	var dropped leftOut
	l, refusal := readList(strings.TrimPrefix(pasted, "\uFEFF"), markdown.ReadPasted, &dropped)
	if refusal != nil {
		return record.Result{}, refusal
	}
	refusal = record.RefuseField(record.CodeInvalid, "text", "The text holds no items.")
	if l.plan != "" {
		refusal.Message = "That is a whole plan, which can be imported but not pasted."
	}
	var ops, ticks []*record.Op
	result := record.Result{OK: true}
	count := 0
	for _, section := range l.Sections {
		for _, task := range section.Tasks {
			if count++; count > record.MaxItems {
				return record.Result{}, record.OverLimit("", "The plan", record.MaxItems, "items")
			}
			item := contentOf(task)
			fit(&item, lineName(task.Line), &dropped)
			if tooLong := item.CheckTexts(); tooLong != nil {
				refusal = located(lineName(task.Line), tooLong)
				dropped.add(lineName(task.Line) + ", which is too long")
				continue
			}
			id := p.Tree.NewID()
			ops = append(ops, makeItem(id, item)...)
			if task.Done {
				ticks = append(ticks, &record.Op{Kind: record.OpSet, ID: id, Status: record.Done})
			}
			result.Hints = append(result.Hints, record.Hint{Code: record.HintUserAdded, ID: id})
		}
	}
	if len(ops) > 0 {
		refusal = p.submitWithTicks(actor, ops, ticks)
	}
	if refusal != nil {
		return record.Result{}, refusal
	}
	p.History.NoticeUserEdits()
	result.Item = p.Tree.Node(ops[len(ops)-1].ID).Item()
	result.Text = "Added " + text.Counted(len(result.Hints), "item") + "." + l.dashRemark() + dropped.remark()
	if len(dropped.names) > 0 || l.Dashed != "" {
		result.Hints = append(result.Hints, record.Hint{Code: record.HintNotApplied})
	}
	return result, nil
}

// submitWithTicks applies the ticks as a change of their own if the items come by steering, which cannot tick.
func (p *Porter) submitWithTicks(actor record.Actor, ops, ticks []*record.Op) *record.Refusal {
	if actor == record.User {
		return p.submit(append(ops, ticks...))
	}
	if _, refusal := p.Tree.Submit(&record.Change{Actor: actor, Ops: ops}); refusal != nil || len(ticks) == 0 {
		return refusal
	}
	return p.submit(ticks)
}

// UndoPaste takes out the user's items with these ids, as one change. It passes over those that are gone.
// One that has changed since it was made is listed as removed, so that the change can be had back.
func (p *Porter) UndoPaste(args json.Value) (record.Result, *record.Refusal) {
	var ids []string
	if json.Decode(args, json.Func(func(c *json.Codec) { c.Texts("ids", &ids) })) != nil || len(ids) == 0 {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "ids", "ids must list the ids that the paste gave.")
	}
	var ops []*record.Op
	for _, id := range ids {
		n := p.Tree.Node(record.ReadID(id))
		if n != nil && n.Kind != record.Own {
			return record.Result{}, record.RefuseField(record.CodeAgentStep, "ids", n.Name()+" is not one of the user's items.")
		}
		if n.Live() {
			ops = append(ops, &record.Op{Kind: record.OpRemove, ID: n.ID, Unlisted: n.UpdatedAt == n.CreatedAt})
		}
	}
	before := p.Tree.Counts().Total
	if refusal := p.submit(ops); refusal != nil {
		return record.Result{}, refusal
	}
	p.History.NoticeUserEdits()
	return record.Result{OK: true, Text: "Took out " + text.Counted(before-p.Tree.Counts().Total, "item") + "."}, nil
}
