package agent

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A write's steps, however they are sent: as objects, as bare titles, as a checklist, or nested (I8).

// steps adds the steps under a key to a group, in order.
func (in *input) steps(group *statedGroup, args arguments) {
	args.standIn(keySubtasks, keyTodos, func(json.Value) bool { return true })
	entries, _ := in.list(args, keyTodos)
	for i := 0; i < len(entries) && len(group.steps) <= record.MaxItems && in.refusal == nil; i++ {
		switch entry := entries[i]; {
		case entry.Kind() == json.Null:
		case entry == `""`:
			in.repaired = true
		case !isText(entry):
			in.stepObject(group, entry)
		case looksEncoded(entry.Text(), "{") && !isChecklist(entry.Text()):
			in.repaired = true
			in.stepObject(group, in.unwrap(keyTodos, entry.Text()))
		default:
			in.repaired = true
			in.stepText(group, entry.Text())
		}
	}
}

func (in *input) stepObject(group *statedGroup, entry json.Value) {
	args := in.object(keyTodos, entry)
	step := in.checklistInTitle(group, args)
	if step == nil {
		step = &record.Op{ID: looseID(args, keyID), Title: in.newTitle(args)}
		group.steps = append(group.steps, step)
	}
	if step.Title == "" {
		in.invalid(keyTitle, "Each step needs a title.")
	}
	in.step = step.Title
	in.progress(args, step)
	in.step = ""

	// Anything else under these keys, such as a count, is not steps.
	var nested arguments
	for _, arg := range args.optional() {
		if (arg.key == keyTodos || arg.key == keySubtasks) && arg.value.Kind() >= json.String {
			nested = append(nested, arg)
		}
	}
	if len(nested) > 0 && in.depth < record.MaxDepth {
		before := len(group.steps)
		in.depth++
		in.steps(group, nested)
		in.depth--
		in.repaired = in.repaired || len(group.steps) > before
	} else if len(nested) > 0 {
		in.fail(record.TooDeep())
	}
}

// checklistInTitle adds the steps of a title that has several boxed lines, and gives the first, or else nil.
// The note and the status that stand beside the title are for that one.
func (in *input) checklistInTitle(group *statedGroup, args arguments) *record.Op {
	before := len(group.steps)
	for _, arg := range args {
		if arg.key == keyTitle && len(group.steps) == before && hasBoxedLines(arg.value.Text()) {
			in.repaired = true
			in.stepText(group, arg.value.Text())
		}
	}
	if len(group.steps) == before {
		return nil
	}
	return group.steps[before]
}

// stepText reads one bare step, or a checklist. There a line that is no list item joins the note of the
// one before it, or at the top is a step itself.
func (in *input) stepText(group *statedGroup, written string) {
	lines := checklistLines(written)
	if lines == nil {
		lines = checklistLines(strings.ReplaceAll(written, `\n`, "\n"))
	}
	if lines == nil {
		if _, box, title := markdown.Split(written); box != markdown.NoBox {
			in.bareStep(group, title, box)
		} else {
			in.bareStep(group, written, box)
		}
		return
	}
	var last *record.Op
	var note []string
	for i := 0; i < len(lines) && len(group.steps) <= record.MaxItems && in.refusal == nil; i++ {
		switch bulleted, box, title := markdown.Split(lines[i]); {
		case bulleted || box != markdown.NoBox:
			in.setNote(last, note)
			last, note = in.bareStep(group, title, box), nil
		case title == "" || strings.HasPrefix(title, "```"):
		case last == nil:
			in.bareStep(group, title, box)
		default:
			note = append(note, title)
		}
	}
	in.setNote(last, note)
}

// checklistLines gives the lines of a text in which several are list items, and else nil.
func checklistLines(written string) []string {
	if !strings.ContainsAny(written, "\r\n") {
		return nil
	}
	lines, items := strings.Split(strings.ReplaceAll(written, "\r", "\n"), "\n"), 0
	for _, line := range lines {
		if bulleted, box, _ := markdown.Split(line); bulleted || box != markdown.NoBox {
			items++
		}
		if items == 2 {
			return lines
		}
	}
	return nil
}

// hasBoxedLines reports whether several of a text's lines have a box. Its line breaks may be a literal \n.
func hasBoxedLines(written string) bool {
	boxed := 0
	for _, line := range checklistLines(strings.ReplaceAll(written, `\n`, "\n")) {
		if _, box, _ := markdown.Split(line); box != markdown.NoBox {
			boxed++
		}
	}
	return boxed > 1
}

// isChecklist tells steps in text from JSON, which may start with a bracket or a fence too.
func isChecklist(written string) bool {
	_, box, title := markdown.Split(written)
	return box != markdown.NoBox && title != "" || checklistLines(written) != nil
}

// bareStep gives nil, and adds nothing, for a blank title.
func (in *input) bareStep(group *statedGroup, title string, box markdown.Box) *record.Op {
	if title = agentLine(title); title == "" {
		return nil
	}
	step := &record.Op{Title: title, Status: in.statusOfBox(box)}
	in.checkTitle(keyTitle, step.Title)
	group.steps = append(group.steps, step)
	return step
}

func (in *input) setNote(step *record.Op, lines []string) {
	if len(lines) > 0 {
		step.Note = new(text.Note(text.Unescape(strings.Join(lines, "\n"))))
		in.fail(record.CheckNote(*step.Note))
	}
}
