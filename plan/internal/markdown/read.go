package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// Document is what a file holds.
type Document struct {
	// Sections are those that have tasks or dropped steps, in the file's order.
	Sections []Section
	// LeftOut names the lines that are neither a task, a note, a rule nor a heading with tasks, as in
	// "lines 1, 4-6". It is empty if there are none.
	LeftOut string
	// Dashed names the lines of the tasks that have the box [-], in the same way.
	Dashed string
	// TooLong is set, and nothing else, for a file that is too much work to read.
	TooLong bool
}

// Read takes a task list as people save it. It stops once it has maxTasks.
func Read(file string, maxTasks int) Document { return read(file, options{maxTasks: maxTasks}) }

// ReadPasted is Read for a user's own items. Headings go unnamed, all that stands under a task is its note,
// and every other line of text is a task.
func ReadPasted(pasted string, maxTasks int) Document {
	// Some editors copy a line break as a separator of lines or of paragraphs.
	pasted = strings.ReplaceAll(strings.ReplaceAll(pasted, "\u2028", "\n"), "\u2029", "\n")
	return read(pasted, options{maxTasks: maxTasks, pasted: true, loose: true})
}

type options struct {
	maxTasks      int
	pasted, loose bool
	// boxedUnder holds the lines of the headings that have a box under them, once that is known.
	boxedUnder lineSet
}

func read(file string, o options) Document {
	whole := source{rest: file, effort: &effort{maxEffort}}
	doc := readSource(whole, o)
	if whole.effort.isSpent() {
		return Document{TooLong: true}
	}
	return doc
}

func readSource(file source, o options) Document {
	matter := findFrontMatter(file)
	if doc, isPlan := matter.plan(o.maxTasks); isPlan {
		return doc
	}
	r := readBody(matter.body, o)
	if r.tasks == 0 && len(r.boxesFound) == 0 && !o.loose {
		o.loose = true
		r = readBody(matter.body, o)
	}
	// Whether a plain bullet is a task depends on the lines after it, so that takes a second reading.
	if r.boxesMarkTasks && r.plainTasks && r.tasks < o.maxTasks && !o.pasted {
		o.boxedUnder = r.boxesFound
		r = readBody(matter.body, o)
	}
	return r.document()
}

func (r *reader) document() (doc Document) {
	markRepeats(r.firstHeading)
	for h := r.firstHeading; h != nil; h = h.next {
		if !h.hasSection() {
			continue
		}
		section := Section{Dropped: h.dropped, Tasks: make([]Task, len(h.entries))}
		for i, e := range h.entries {
			section.Tasks[i] = e.finish(r.effort)
		}
		h.name(&section)
		doc.Sections = append(doc.Sections, section)
	}
	for h := r.firstHeading; h != nil && !r.pasted; h = h.next {
		if h.title != "" && !h.used {
			r.leftOut.add(h.line, h.line)
		}
	}
	doc.LeftOut, doc.Dashed = r.leftOut.String(), r.dashed.String()
	return doc
}

// reader makes sections and tasks of what its scanner finds.
type reader struct {
	options
	source
	blocks scanner
	// thinkRail is set in a file that ThinkRail exported.
	thinkRail bool

	tasks           int
	leftOut, dashed lineSet

	// boxesFound holds the lines of the headings that have a box under them.
	boxesFound lineSet
	// boxesMarkTasks is set once a box shows that the file has one for open tasks too. A tick such as ✅ does not.
	boxesMarkTasks bool
	plainTasks     bool

	// heading is the last one so far.
	firstHeading, heading *heading
}

func readBody(body source, o options) *reader {
	r := &reader{options: o, source: body, blocks: scanner{loose: o.loose}}
	r.heading = &heading{}
	r.firstHeading = r.heading
	if body.number > 0 {
		r.leftOut.add(1, body.number)
	}
	r.thinkRail = strings.HasPrefix(body.nextFilled(), thinkRailTitle)
	// A line of prose is held back, since the next may underline it.
	var prose string
	for r.rest != "" && r.tasks < r.maxTasks {
		kind, content := r.blocks.scan(r.next())
		r.effort.spend(len(r.blocks.open))
		if prose != "" && kind == underline {
			r.startSection(prose, r.number-1, underlineLevel(content))
			prose = ""
			continue
		}
		r.takeProse(prose, r.number-1)
		prose = r.take(kind, content)
	}
	r.takeProse(prose, r.number)
	return r
}

// take gives the line back if it is prose.
func (r *reader) take(kind lineKind, content string) (prose string) {
	var owner *entry
	open := r.blocks.open
	if len(open) > 0 {
		owner = open[len(open)-1].owner
	}
	if kind == itemLine && r.item(&open[len(open)-1], content) {
		return ""
	}
	switch {
	case kind == blankLine && (owner == nil || owner.leftOut):
	case owner != nil && owner.leftOut:
		r.leftOut.add(r.number, r.number)
	case owner != nil && kind == runOnLine:
		owner.runOn(content)
	case owner != nil:
		owner.add(open[owner.depth].inside, kind == fencedLine, !r.pasted)
	case kind == headingLine:
		r.startSection(headingTitle(content), r.number, run(content))
	case kind == ruleLine:
		r.startSection("", r.number, ruleLevel)
	case kind == textLine || kind == laterLine || kind == runOnLine:
		return content
	default:
		r.leftOut.add(r.number, r.number)
	}
	return ""
}

func (r *reader) takeProse(prose string, line int) {
	switch {
	case prose == "":
	case r.pasted:
		r.keep(&entry{task: Task{Title: r.effort.plain(prose), Line: line}})
	case text.Trim(prose) == holdWords && r.heading.title != "" && !r.heading.hasSection():
		r.heading.held = true
	case strings.HasPrefix(prose, droppedWords) && r.heading.title != "":
		r.heading.dropped = append(r.heading.dropped, r.effort.plain(prose[len(droppedWords):]))
	default:
		r.leftOut.add(line, line)
	}
}

// item takes the first line of a list item, unless that is a detail of the task above it. Where a file has
// boxes, they mark its tasks (X6).
func (r *reader) item(c *container, content string) bool {
	box, title := cutBox(content)
	if box == NoBox && c.owner != nil && c.owner.boxed {
		return false
	}
	c.owner = &entry{
		task:  Task{Title: r.effort.plain(title), Done: box == Ticked, Started: box == Started || box == Dashed, Line: r.number},
		boxed: box != NoBox, bracketed: box != NoBox && content[0] == '[' && !c.typed,
		depth: len(r.blocks.open) - 1, title: title,
	}
	underHeading := r.heading.title != ""
	if box != NoBox {
		r.boxesFound.add(r.heading.line, r.heading.line)
		glyph, _ := cutGlyph(content)
		r.boxesMarkTasks = r.boxesMarkTasks || glyph != Ticked
	} else if underHeading {
		r.plainTasks = true
	}
	c.owner.leftOut = underHeading && r.boxedUnder != nil && !r.boxedUnder.has(r.heading.line)
	if r.keep(c.owner); box == Dashed && !c.owner.leftOut {
		r.dashed.add(r.number, r.number)
	}
	return true
}

// keep adds a task to the present section, or names its line. A line that only gives a status ticks nothing,
// since the tasks' own boxes say which of them are done.
func (r *reader) keep(e *entry) {
	isTask := e.task.Title != "" && (e.boxed || !text.IsOnlyStatus(e.task.Title))
	if e.leftOut = e.leftOut || !isTask; e.leftOut {
		r.effort.spend(leftOutCost)
		r.leftOut.add(e.task.Line, e.task.Line)
		return
	}
	r.heading.entries = append(r.heading.entries, e)
	r.tasks++
}

func (r *reader) startSection(title string, line, level int) {
	r.effort.spend(headingCost)
	title = r.effort.plain(title)
	if r.thinkRail {
		if strings.HasPrefix("# "+title, thinkRailTitle) {
			r.leftOut.add(line, line)
		}
		title = thinkRailGroup(title)
	}
	r.heading.next = &heading{title: title, line: line, level: level, parent: r.heading.under(level)}
	r.heading = r.heading.next
}

// thinkRailTitle starts ThinkRail's Markdown export.
const thinkRailTitle = "# TODO — "

// thinkRailGroup gives the title of a heading such as "Bake — 1/2". One with no count, as "Other" and the
// file's own title have none, stands over the user's items.
func thinkRailGroup(heading string) string {
	if heading == "Other" || strings.HasPrefix("# "+heading, thinkRailTitle) {
		return ""
	}
	if title, counted := strings.CutSuffix(strings.TrimRight(heading, digits+"/"), " — "); counted {
		return title
	}
	return heading
}
