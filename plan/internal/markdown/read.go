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
	// TooLong is set, and nothing else, for a file that is too much work to read.
	TooLong bool
}

// Read takes a task list as people save it. It stops once it has maxTasks.
func Read(file string, maxTasks int) Document { return read(file, options{maxTasks: maxTasks}) }

// ReadPasted is Read for a user's own items. Headings go unnamed, all that stands under a task is its note,
// and in a text with no list each line is a task.
func ReadPasted(pasted string, maxTasks int) Document {
	return read(pasted, options{maxTasks: maxTasks, pasted: true})
}

type options struct {
	maxTasks      int
	pasted, loose bool
	// boxedUnder holds the lines of the headings that have a box under them, once that is known.
	boxedUnder map[int]bool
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
	if r.tasks == 0 && len(r.boxesFound) == 0 {
		o.loose = true
		r = readBody(matter.body, o)
	}
	// Whether a plain bullet is a task depends on the lines after it, so that takes a second reading.
	if len(r.boxesFound) > 0 && r.plainTasks && r.tasks < o.maxTasks {
		o.boxedUnder = r.boxesFound
		r = readBody(matter.body, o)
	}
	for i := range r.sections {
		for _, e := range r.entries[i] {
			r.sections[i].Tasks = append(r.sections[i].Tasks, e.finish(r.effort))
		}
	}
	return Document{Sections: r.sections, LeftOut: r.leftOut.String()}
}

// reader makes sections and tasks of what its scanner finds.
type reader struct {
	options
	source
	blocks scanner
	// thinkRail is set in a file that ThinkRail exported.
	thinkRail bool

	// entries has each section's tasks.
	sections []Section
	entries  [][]*entry
	tasks    int
	leftOut  lineSet

	boxesFound map[int]bool
	plainTasks bool

	// heading is the section that the next task starts, if started is false.
	heading Section
	started bool
}

func readBody(body source, o options) *reader {
	r := &reader{options: o, source: body, blocks: scanner{loose: o.loose}, boxesFound: map[int]bool{}}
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
			r.startSection(prose, r.number-1)
			prose = ""
			continue
		}
		r.takeProse(prose, r.number-1)
		prose = r.take(kind, content)
	}
	r.takeProse(prose, r.number)
	r.startSection("", r.number)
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
		r.startSection(headingTitle(content), r.number)
	case kind == ruleLine:
		r.startSection("", r.number)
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
	case text.Trim(prose) == holdWords && r.heading.Title != "" && !r.started && !r.pasted:
		r.heading.Held = true
	case strings.HasPrefix(prose, droppedWords) && r.heading.Title != "" && !r.pasted:
		last := r.section()
		r.sections[last].Dropped = append(r.sections[last].Dropped, r.effort.plain(prose[len(droppedWords):]))
	case r.pasted && r.loose:
		r.keep(&entry{task: Task{Title: r.effort.plain(prose), Line: line}})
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
		task:  Task{Title: r.effort.plain(title), Done: box == Ticked, Started: box == Started, Line: r.number},
		boxed: box != NoBox, bracketed: box != NoBox && content[0] == '[' && !c.typed,
		depth: len(r.blocks.open) - 1, title: []byte(title),
	}
	underHeading := r.heading.Title != ""
	if box != NoBox {
		r.boxesFound[r.heading.Line] = true
	} else if underHeading {
		r.plainTasks = true
	}
	c.owner.leftOut = box == Cancelled || underHeading && r.boxedUnder != nil && !r.boxedUnder[r.heading.Line]
	r.keep(c.owner)
	return true
}

// keep adds a task to the present section, or names its line.
func (r *reader) keep(e *entry) {
	if e.leftOut = e.leftOut || e.task.Title == ""; e.leftOut {
		r.leftOut.add(e.task.Line, e.task.Line)
		return
	}
	last := r.section()
	r.entries[last] = append(r.entries[last], e)
	r.tasks++
}

// section gives the index of the present section, which it first adds if that has nothing yet.
func (r *reader) section() int {
	if !r.started {
		r.sections, r.entries, r.started = append(r.sections, r.heading), append(r.entries, nil), true
	}
	return len(r.sections) - 1
}

func (r *reader) startSection(title string, line int) {
	if !r.started && r.heading.Title != "" && !r.pasted {
		r.leftOut.add(r.heading.Line, r.heading.Line)
	}
	title = r.effort.plain(title)
	if r.thinkRail {
		if strings.HasPrefix("# "+title, thinkRailTitle) {
			r.leftOut.add(line, line)
		}
		title = thinkRailGroup(title)
	}
	r.heading, r.started = Section{Title: title, Line: line}, false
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
