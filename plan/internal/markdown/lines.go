package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// source hands out a file's lines.
type source struct {
	// number is the present line's, and rest is the file after it.
	number int
	rest   string
	effort *effort
}

// next gives a line without the white space at its end, whatever ends it. The file ends where the effort does.
func (s *source) next() string {
	file, end := s.rest, 0
	for end < len(file) && file[end] != '\n' && file[end] != '\r' {
		end++
	}
	s.number, s.rest = s.number+1, file[min(end+1, len(file)):]
	// Text with Windows line ends that was converted to them once more has two returns.
	if end < len(file) && file[end] == '\r' {
		if again := strings.TrimPrefix(s.rest, "\r"); strings.HasPrefix(again, "\n") {
			s.rest = again[1:]
		}
	}
	if !s.effort.spend(1 + end/bytesPerLine) {
		s.rest = ""
		return ""
	}
	return text.TrimRight(file[:end])
}

// nextFilled passes over blank lines. It gives "" at the end of the file.
func (s *source) nextFilled() (line string) {
	for line == "" && s.rest != "" {
		line = s.next()
	}
	return line
}

// cursor is a place in a line. Its column may lie within a tab, which then still leads rest.
type cursor struct {
	rest   string
	column int
}

const tabStop = 4

// skipSpace passes over white space, but over no more than so many columns.
func (c cursor) skipSpace(columns int) cursor {
	limit := c.column + columns
	for i, r := range c.rest {
		after := c.column + 1
		if r == '\t' {
			after = c.column + tabStop - c.column%tabStop
		}
		if r != ' ' && r != '\t' && !text.IsSpace(r) || after > limit {
			if r == '\t' {
				c.column = limit
			}
			return cursor{c.rest[i:], c.column}
		}
		c.column = after
	}
	return cursor{"", c.column}
}

// content passes over all white space, and says how many columns that was.
func (c cursor) content() (start cursor, indent int) {
	start = c.skipSpace(tabStop * len(c.rest))
	return start, start.column - c.column
}

func splitIndent(line string) (indent, rest string) {
	rest = text.TrimLeft(line)
	return line[:len(line)-len(rest)], rest
}

// standsAlone reports whether a marker that has rest after it is a word of its own.
func standsAlone(rest string) bool {
	gap, _ := splitIndent(rest)
	return gap != "" || rest == ""
}

// run counts how often a text's first byte stands at its start.
func run(s string) (n int) {
	for n < len(s) && s[n] == s[0] {
		n++
	}
	return n
}

func isHeading(line string) bool {
	return line[0] == '#' && run(line) <= 6 && standsAlone(line[run(line):])
}

func headingTitle(line string) string {
	title := line[run(line):]
	if open := strings.TrimRight(title, "#"); endsInSpace(open) {
		return open
	}
	return title
}

// ruleTail counts the bytes at a line's end that could be a rule: one of its marks, and spaces.
func ruleTail(line string) int {
	end := len(line) - 1
	if end < 0 || line[end] != '-' && line[end] != '*' && line[end] != '_' {
		return 0
	}
	i := end
	for i >= 0 && (line[i] == line[end] || line[i] == ' ' || line[i] == '\t') {
		i--
	}
	return end - i
}

func isUnderline(line string) bool {
	return (line[0] == '-' || line[0] == '=') && run(line) == len(line)
}

func isFence(line string) bool {
	return run(line) >= 3 && (line[0] == '~' || line[0] == '`' && !strings.Contains(line[run(line):], "`"))
}

// isTag reports whether a line is HTML, such as the </details> that folds a list away.
func isTag(line string) bool {
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && (line[1] == '/' || isLetter(line[1]))
}
