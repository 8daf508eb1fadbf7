package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// The bullets and boxes that people put before a task (X7).

// Box is what a task's box shows.
type Box byte

// Started is [~] or [/]. Dashed is [-], which is in progress too. Some people mean "skipped" by it, so a
// result says how it was read.
const (
	NoBox Box = iota
	Empty
	Started
	Ticked
	Dashed
)

// Split takes one line apart. Its title keeps any markup.
func Split(line string) (bulleted bool, box Box, title string) {
	line = text.Trim(line)
	bullet, _ := bulletOf(line)
	item := text.Trim(line[len(bullet):])
	box, title = cutBox(item)
	// With no bullet before them, the brackets in "[]byte" and "[x]-axis" are text.
	if before := item[:len(item)-len(title)]; bullet == "" && strings.HasSuffix(before, "]") && title != "" && title[0] < utf8.RuneSelf {
		box, title = NoBox, item
	}
	return bullet != "", box, title
}

// cutBox takes the box off the start of a list item's text.
func cutBox(item string) (Box, string) {
	box, rest := cutGlyph(item)
	if box == NoBox {
		box, rest = cutBrackets(item)
	}
	if box == NoBox {
		return NoBox, item
	}
	// A star marks a task as optional. An escaped one that stands apart from the box is part of the title.
	for _, star := range [...]string{"*", `\*`, " *"} {
		if after, starred := strings.CutPrefix(rest, star); starred && standsAlone(after) {
			return box, text.Trim(after)
		}
	}
	return box, text.Trim(rest)
}

func cutGlyph(item string) (Box, string) {
	glyph, size := utf8.DecodeRuneInString(item)
	var box Box
	switch glyph {
	case '☐', '□', '⬜':
		box = Empty
	case '☑', '☒', '✓', '✔', '✅':
		box = Ticked
	default:
		return NoBox, ""
	}
	// A variation selector only says whether the glyph is drawn as an emoji.
	return box, strings.TrimLeft(item[size:], "\uFE0E\uFE0F")
}

func cutBrackets(item string) (Box, string) {
	inside, opened := strings.CutPrefix(strings.TrimPrefix(item, `\`), "[")
	if !opened {
		return NoBox, ""
	}
	mark, rest, closed := strings.Cut(inside, "]")
	if !closed || strings.HasPrefix(rest, "(") { // "[x](…)" is a link.
		return NoBox, ""
	}
	switch text.Trim(strings.TrimSuffix(mark, `\`)) {
	case "":
		return Empty, rest
	case "x", "X":
		return Ticked, rest
	case "~", "/":
		return Started, rest
	case "-":
		return Dashed, rest
	}
	return NoBox, ""
}
