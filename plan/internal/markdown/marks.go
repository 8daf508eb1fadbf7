package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// The bullets and boxes that people put before a task (X7).

// Box is what a task's box shows.
type Box byte

// Started is [~] or [/], and Cancelled is [-].
const (
	NoBox Box = iota
	Empty
	Started
	Ticked
	Cancelled
)

// Split takes one line apart. Its title keeps any markup.
func Split(line string) (bulleted bool, box Box, title string) {
	line = text.Trim(line)
	bullet, _ := bulletOf(line)
	box, title = cutBox(text.Trim(line[len(bullet):]))
	return bullet != "", box, title
}

// dot is the one bullet of a word processor's that an export escapes.
const dot = "•"

// bulletOf gives the bullet or number that a line starts with, or "". A typed one is a word processor's,
// which Markdown does not know.
func bulletOf(line string) (bullet string, typed bool) {
	number := len(line) - len(strings.TrimLeft(line, digits))
	markers := "-*+"
	if number > 0 {
		markers = ".)"
	}
	if number <= 9 && number < len(line) && strings.IndexByte(markers, line[number]) >= 0 && standsAlone(line[number+1:]) {
		return line[:number+1], false
	}
	for _, glyph := range [...]string{dot, "◦", "⁃"} {
		if strings.HasPrefix(line, glyph) {
			return glyph, true
		}
	}
	// Word copies a bullet as the character that its symbol font has there.
	switch word, _, tabbed := strings.Cut(line[:min(len(line), 4)], "\t"); {
	case !tabbed:
	case word == "o", word == "·", word == "\uF0A7", word == "\uF0B7",
		len(word) == 2 && isLetter(word[0]) && (word[1] == '.' || word[1] == ')'):
		return word, true
	}
	return "", false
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
	for i, glyph := range [...]string{"☐", "☑", "☒", "✓"} {
		rest, found := strings.CutPrefix(item, glyph)
		if rest = strings.TrimPrefix(rest, "\uFE0F"); found && i == 0 {
			return Empty, rest
		} else if found {
			return Ticked, rest
		}
	}
	return NoBox, ""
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
		return Cancelled, rest
	}
	return NoBox, ""
}
