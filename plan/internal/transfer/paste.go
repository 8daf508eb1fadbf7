package transfer

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Paste appends a list to the user's lane, as one change (X10). The hints give the new items' ids.
// An item in progress is added as pending, since only an agent starts one.
func (p *Porter) Paste(args json.Value) (record.Result, *record.Refusal) {
	var pasted string
	if json.Decode(args, json.Func(func(c *json.Codec) { c.Text("text", &pasted) })) != nil {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "text", "text must be text.")
	}
	var dropped leftOut
	l, refusal := readList(strings.TrimPrefix(pasted, "\uFEFF"), markdown.ReadPasted, &dropped)
	if refusal != nil {
		return record.Result{}, refusal
	}
	refusal = record.RefuseField(record.CodeInvalid, "text", "The text holds no items.")
	if l.plan != "" {
		refusal.Message = "That is a whole plan, which can be imported but not pasted."
	}
	var ops []*record.Op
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
			ops = append(ops, &record.Op{Kind: record.OpCreate, ID: id, Title: item.Title, Note: &item.Note})
			if task.Done {
				ops = append(ops, &record.Op{Kind: record.OpSet, ID: id, Status: record.Done})
			}
			result.Hints = append(result.Hints, record.Hint{Code: record.HintUserAdded, ID: id})
		}
	}
	if len(ops) > 0 {
		refusal = p.submit(ops)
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
