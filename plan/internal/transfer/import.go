package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/charset"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// importing turns a file's groups and items into the operations that adopt them.
type importing struct {
	tree *rules.Tree
	// at is the time of an item for which the file has none.
	at  string
	ops []*record.Op
	// groups is by folded title.
	groups map[string]*record.Node
	// text counts the bytes of the titles and notes so far.
	text int
	// taken holds the ids given out so far.
	taken map[string]bool
	// started holds the agents that have an item in progress.
	started map[string]bool
	// thinkRail is set for a ThinkRail plan in JSON.
	thinkRail bool
	// These are by the file's ids.
	unshown        map[string]*unshown
	groupsByFileID map[string]*record.Node
	opsByFileID    map[string]*record.Op

	leftOut leftOut
}

// Import fills an empty plan from the file that the running command holds, and tells its kind by itself (X3).
func (p *Porter) Import() (record.Result, *record.Refusal) {
	if refusal := record.First(p.Ledger.Request.CheckFile(), p.checkEmpty()); refusal != nil {
		return record.Result{}, refusal
	}
	file, ok := charset.Decode(p.Ledger.Request.Args)
	if !ok {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "encoding",
			"The file's encoding is neither UTF-8, nor UTF-16 with a byte-order mark, or it holds a zero byte. "+
				"Save it as UTF-8 text and try again.")
	}
	im := &importing{
		tree: p.Tree, at: p.Ledger.At, groups: map[string]*record.Node{}, taken: map[string]bool{},
		started: map[string]bool{}, unshown: map[string]*unshown{},
		groupsByFileID: map[string]*record.Node{}, opsByFileID: map[string]*record.Op{},
	}
	l, refusal := readList(file, markdown.Read, &im.leftOut)
	if refusal == nil && l.plan != "" {
		refusal = im.readPlan(l.plan)
	} else if refusal == nil {
		refusal = im.readSections(&l.Document)
	}
	if refusal == nil {
		refusal = p.submit(im.ops)
	}
	if refusal != nil {
		return record.Result{}, refusal
	}
	p.History.NoticeUserEdits()
	imported := "Imported " + text.Counted(p.Tree.Counts().Total, "item") + "."
	return record.Result{OK: true, Text: imported + l.dashRemark() + im.leftOut.remark()}, nil
}

// located says where in a file a refusal arose.
func located(where string, r *record.Refusal) *record.Refusal {
	return record.RefuseField(r.Code, where, "At "+where+": "+r.Message)
}

// id keeps a file's id if it can serve, and else gives a new one.
func (im *importing) id(wanted string, fits func(old *record.Node) bool) string {
	if old := im.tree.Node(wanted); old != nil && !fits(old) {
		wanted = ""
	}
	for !record.ValidID(wanted) || im.taken[wanted] {
		wanted = im.tree.NewID()
	}
	im.taken[wanted] = true
	return wanted
}

func (im *importing) groupID(wanted, title string) string {
	return im.id(wanted, func(old *record.Node) bool { return old.Kind == record.Group && old.Title == title })
}

// group gives the group for a file's steps. Matching groups merge.
func (im *importing) group(id, title string) (*record.Node, *record.Refusal) {
	title = text.Line(title)
	if refusal := record.CheckTitle("title", title); refusal != nil {
		return nil, refusal
	}
	folded := text.Fold(title)
	if im.groups[folded] == nil {
		im.groups[folded] = record.NewGroup(im.groupID(id, title), rank.Nth(len(im.groups)), title)
		im.text += len(title)
	}
	return im.groups[folded], nil
}

// item adds a step to a group or, if that is nil, an item to the user's lane.
func (im *importing) item(group *record.Node, item *record.Item) *record.Refusal {
	if len(im.ops) == record.MaxItems {
		return record.OverLimit("", "The plan", record.MaxItems, "items")
	}
	if item.TextSize() > record.MaxText { // It is not worth tidying.
		return record.TooMuchText()
	}
	o := im.adoption(group, item)
	if refusal := record.First(o.Record.CheckTexts(), im.countText(o.Record.Content.TextSize())); refusal != nil {
		return refusal
	}
	im.ops = append(im.ops, o)
	if item.ID != "" {
		im.opsByFileID[item.ID] = o
	}
	return nil
}

// countText refuses a file as soon as it has more text than a plan can, and so before the rest is read.
func (im *importing) countText(bytes int) *record.Refusal {
	if im.text += bytes; im.text > record.MaxText {
		return record.TooMuchText()
	}
	return nil
}

// adoption gives the operation that brings in a file's item, whose texts have yet to be checked.
func (im *importing) adoption(group *record.Node, item *record.Item) *record.Op {
	n := &record.Node{
		Kind: record.Own, Rank: rank.Nth(len(im.ops)), Content: item.Content,
		CreatedAt: record.TimeOr(item.CreatedAt, im.at), UpdatedAt: record.TimeOr(item.UpdatedAt, im.at),
	}
	n.Tidy()
	n.Blocked = n.Blocked && n.Status == record.Pending
	// In another tool's plan, a step is the agent's whatever the file says.
	if group == nil || n.Origin != record.User || im.thinkRail {
		n.Origin = ""
	}
	if group != nil {
		n.Kind, n.Group, n.Note, n.AgentNote = record.Step, group.ID, text.Note(n.Note+"\n"+n.AgentNote), ""
		im.restoreUnshown(n, item.ID)
	}
	if n.Status == record.InProgress && im.started[n.Agent] {
		n.Status = record.Pending
	} else if n.Status == record.InProgress {
		im.started[n.Agent] = true
	}
	n.ID = im.id(item.ID, func(old *record.Node) bool { return old.Kind == n.Kind })
	return &record.Op{Kind: record.OpAdopt, ID: n.ID, Group: group, Record: n}
}
