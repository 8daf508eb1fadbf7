package markdown

import "github.com/chatplan/chatplan/plan/internal/text"

// heading starts a section. One with no title, such as a rule, starts a section of the user's items.
// A file begins with one of level 0, which is above all the others.
type heading struct {
	title       string
	line, level int
	// parent is the heading that it stands under, and next the one that follows it in the file.
	parent, next *heading
	held         bool
	// markRepeats sets these.
	aboveTasks, repeats bool
	// used is set once a section has been named from it.
	used bool

	// These stand under it, before the next heading.
	entries []*entry
	dropped []string
}

func (h *heading) hasSection() bool { return len(h.entries)+len(h.dropped) > 0 }

// ruleLevel is deeper than any heading's, so a rule is no heading's parent.
const ruleLevel = 7

func underlineLevel(underline string) int {
	if underline[0] == '=' {
		return 1
	}
	return 2
}

// under gives the parent of a heading of that level that follows this one.
func (h *heading) under(level int) *heading {
	for h.level >= level {
		h = h.parent
	}
	return h
}

// markRepeats finds the titles that stand under more than one parent, as "Tasks" may under every phase. Only
// headings above tasks count, so that phases keep their titles if an overview lists them too.
func markRepeats(first *heading) {
	parentLines, repeated := map[string]int{}, map[string]bool{}
	for own := first; own != nil; own = own.next {
		for h := own; own.hasSection() && h.parent != nil && !h.aboveTasks; h = h.parent {
			title := text.Fold(h.title)
			if line, seen := parentLines[title]; seen && line != h.parent.line {
				repeated[title] = true
			}
			parentLines[title], h.aboveTasks = h.parent.line, true
		}
	}
	for h := first; h != nil; h = h.next {
		h.repeats = h.aboveTasks && repeated[text.Fold(h.title)]
	}
}

// name gives a section its heading's title. If that repeats, it says nothing about the tasks, and would merge
// those of different parents. So the parent's title is taken.
func (h *heading) name(section *Section) {
	for ; ; h = h.parent {
		h.used, section.Title, section.Line, section.Held = true, h.title, h.line, section.Held || h.held
		if h.title == "" || h.parent.title == "" || !h.repeats {
			return
		}
	}
}
