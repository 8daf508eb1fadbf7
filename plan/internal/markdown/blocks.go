package markdown

import (
	"strings"
	"unicode/utf8"
)

// scanner tells which block each line is in, by the rules of CommonMark, which GitHub follows (X5).
type scanner struct {
	// loose is for a paste, and for a file in which those rules find no list: no indent makes code, a box needs
	// no bullet, and no item runs on in an unindented line.
	loose bool
	// open holds the quotes and list items that the present line is in, outermost first.
	open []container
	// At most one of these says that a block is open in the last container. The others hold what closes it.
	paragraph      bool
	fence, htmlEnd string
	// ruleTail is the present line's. It is found once, and not for every container that the line opens.
	ruleTail int
	// counting is set once a list has been numbered in a way that Markdown does not know.
	counting bool
}

// container is a quote or a list item.
type container struct {
	quote bool
	// typed is set on an item that starts with a word processor's bullet or box.
	typed bool
	// empty is set on an item until it has content.
	empty bool
	// column is where an item's bullet stands, and indent is how far in its later lines must be.
	column, indent int
	// inside is the part of the present line that is in the container.
	inside string
	// owner is the task that the container is, or else is in.
	owner *entry
}

type lineKind byte

const (
	blankLine lineKind = iota
	// itemLine starts the paragraph that leads a list item, and textLine any other.
	itemLine
	textLine
	// A paragraph goes on in a laterLine, or in a runOnLine, which is not indented under its item.
	laterLine
	runOnLine
	headingLine
	underline
	ruleLine
	fencedLine
	// otherLine is indented code or HTML.
	otherLine
)

const (
	codeIndent = 4
	// maxDepth bounds what one line can cost. Bullets that are nested deeper are read as text.
	maxDepth = 32
)

// scan takes the next line, and gives its kind and its text without the markers of its containers.
func (s *scanner) scan(line string) (lineKind, string) {
	at, depth := cursor{rest: line}, 0
	for depth < len(s.open) && s.open[depth].continues(&at) {
		depth++
	}
	if depth == len(s.open) && (s.fence != "" || s.htmlEnd != "") {
		return s.verbatim(at)
	}
	s.fence, s.htmlEnd, s.ruleTail = "", "", ruleTail(line)
	for {
		start, indent := at.content()
		if start.rest == "" {
			s.open, s.paragraph = s.open[:depth], false
			return blankLine, ""
		}
		leads, code := depth > 0 && s.open[depth-1].empty, indent >= codeIndent && !s.loose
		kind := textLine
		if !code {
			kind = s.leaf(start.rest, depth, leads)
		}
		if kind == textLine && s.opens(&at, depth, code) {
			depth++
			continue
		}
		if kind == textLine && s.paragraph {
			if later := s.continuation(start.column, depth); later != textLine {
				for i := depth; i < len(s.open); i++ {
					s.open[i].inside = start.rest
				}
				return later, start.rest
			}
		}
		if kind == textLine && code {
			kind = otherLine
		}
		s.closeTo(depth)
		if s.paragraph = kind == textLine; s.paragraph && leads {
			kind = itemLine
		}
		return kind, start.rest
	}
}

// continues reports whether the line is in the container, and if so moves the cursor inside.
func (c *container) continues(at *cursor) bool {
	// Only the container's own indent is passed over. A line has no white space at its end, so only a blank one is empty.
	columns := c.indent
	if c.quote {
		columns = codeIndent - 1
	}
	switch start := at.skipSpace(columns); {
	case c.quote && strings.HasPrefix(start.rest, ">"):
		*at = insideQuote(start)
	case c.quote, start.rest == "" && c.empty, start.rest != "" && start.column-at.column < c.indent:
		return false
	default:
		*at = start
	}
	c.inside = at.rest
	return true
}

func insideQuote(marker cursor) cursor {
	return cursor{marker.rest[1:], marker.column + 1}.skipSpace(1)
}

// closeTo makes way for a new block in the container at that depth.
func (s *scanner) closeTo(depth int) {
	s.open, s.paragraph = s.open[:depth], false
	if depth > 0 {
		s.open[depth-1].empty = false
	}
}

// verbatim takes a line of an open fence or HTML block.
func (s *scanner) verbatim(at cursor) (lineKind, string) {
	start, indent := at.content()
	if s.fence == "" {
		if strings.Contains(start.rest, s.htmlEnd) {
			s.htmlEnd = ""
		}
		return otherLine, start.rest
	}
	if indent < codeIndent && strings.HasPrefix(start.rest, s.fence) && run(start.rest) == len(start.rest) {
		s.fence = ""
	}
	return fencedLine, start.rest
}

// leaf starts the block that the text starts, unless that is a container or a paragraph.
func (s *scanner) leaf(content string, depth int, leads bool) lineKind {
	switch {
	case isHeading(content):
		return headingLine
	case isFence(content):
		s.fence = content[:run(content)]
		return fencedLine
	case s.paragraph && depth == len(s.open) && isUnderline(content):
		return underline
	case len(content) <= s.ruleTail && strings.Count(content, content[:1]) >= 3:
		return ruleLine
	}
	for _, ends := range [...][2]string{{"<!--", "-->"}, {"<pre>", "</pre>"}} {
		if strings.HasPrefix(content, ends[0]) {
			if !strings.Contains(content, ends[1]) {
				s.htmlEnd = ends[1]
			}
			return otherLine
		}
	}
	if isTag(content) && !leads && !s.loose {
		return otherLine
	}
	return textLine
}

// opens starts the container that the text at the cursor starts, if any, and moves the cursor inside.
func (s *scanner) opens(at *cursor, depth int, code bool) bool {
	var parent container
	if depth > 0 {
		parent = s.open[depth-1]
	}
	start, _ := at.content()
	c, inside := container{empty: true, column: start.column, owner: parent.owner}, start
	bullet, kind := bulletOf(start.rest)
	// Right after another bullet, a number is part of the title.
	if kind == doubtfulNumber && (parent.empty || !s.counting && !startsCount(bullet)) {
		bullet = ""
	}
	typed := kind != markdownBullet
	switch {
	case depth == maxDepth:
		return false
	case start.rest[0] == '>' && !code:
		c.quote, c.empty, inside = true, false, insideQuote(start)
	case bullet != "":
		marked := cursor{start.rest[len(bullet):], start.column + utf8.RuneCountInString(bullet)}
		var gap int
		inside, gap = marked.content()
		if typed && parent.holdsNote() && !strings.HasPrefix(inside.rest, "[") ||
			!typed && (code || s.paragraph && depth == len(s.open) && !s.interrupts(bullet, inside.rest)) {
			return false
		}
		if inside.rest == "" || gap > codeIndent && !typed && !s.loose {
			inside, gap = marked.skipSpace(1), 1
		}
		if typed {
			gap = 1
		}
		c.typed, c.indent = typed, marked.column+gap-at.column
		s.counting = s.counting || typed && isAlphanumeric(bullet[0])
	case !parent.empty && !parent.holdsNote() && s.standsForBullet(start.rest):
		c.typed, c.indent = true, start.column+2-at.column
	default:
		return false
	}
	s.closeTo(depth)
	*at, c.inside = inside, inside.rest
	s.open = append(s.open, c)
	return true
}

// holdsNote reports whether the container is in a task as an export writes it. A word processor's marks
// are part of the note there.
func (c *container) holdsNote() bool { return c.owner != nil && c.owner.bracketed }

// interrupts reports whether a list may start in the middle of a paragraph, where a number is more often
// the end of a sentence.
func (s *scanner) interrupts(bullet, item string) bool {
	number := bullet[:len(bullet)-1]
	return item != "" && (number == "" || strings.TrimLeft(number, "0") == "1" || s.loose && len(number) < 4)
}

// standsForBullet reports whether the text starts with a box that makes a list item by itself.
func (s *scanner) standsForBullet(content string) bool {
	box, _ := cutGlyph(content)
	if box == NoBox && s.loose {
		box, _ = cutBrackets(content)
	}
	return box != NoBox
}

// continuation gives the kind of a line of text after a paragraph. A word processor does not wrap lines, so
// none of its items runs on.
func (s *scanner) continuation(column, depth int) lineKind {
	if depth == len(s.open) {
		return laterLine
	}
	switch last := &s.open[len(s.open)-1]; {
	case !last.quote && column > last.column:
		return laterLine
	case last.typed || s.loose:
		return textLine
	}
	return runOnLine
}
