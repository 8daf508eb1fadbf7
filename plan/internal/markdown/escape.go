package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// escape shields what Markdown would take for markup inside a line.
func escape(line string, heading bool) string {
	var out strings.Builder
	written := 0
	for i := range len(line) {
		c, wordBefore, wordAfter := line[i], i > 0 && isWord(line[i-1]), i+1 < len(line) && isWord(line[i+1])
		if strings.IndexByte("\\`*[]<~|$", c) >= 0 || c == '_' && (!wordBefore || !wordAfter) ||
			c == '&' && i+1 < len(line) && line[i+1] != ' ' || c == '#' && heading {
			out.WriteString(line[written:i])
			out.WriteByte('\\')
			written = i
		}
	}
	return out.String() + line[written:]
}

// escapeStart shields what would start a list, a heading, a quote or a rule.
func escapeStart(line string) string {
	_, rest := splitIndent(line)
	number := strings.TrimLeft(rest, digits)
	switch {
	case rest != "" && strings.IndexByte("#>-+=", rest[0]) >= 0, strings.HasPrefix(rest, dot):
		return line[:len(line)-len(rest)] + `\` + rest
	case number != rest && (strings.HasPrefix(number, ".") || strings.HasPrefix(number, ")")):
		return line[:len(line)-len(number)] + `\` + number
	}
	return line
}

const digits = "0123456789"

func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || isLetter(c) }
func isWord(c byte) bool         { return isAlphanumeric(c) || c >= utf8.RuneSelf }

func unescape(line string) string {
	var out strings.Builder
	written := 0
	for i := 0; i < len(line); i++ {
		if line[i] != '\\' {
			continue
		}
		// At the end, a backslash only shields the white space before it.
		if isLast := i+1 == len(line); isLast && endsInSpace(line[:i]) || !isLast && isEscapable(line[i+1:]) {
			out.WriteString(line[written:i])
			i++
			written = i
		}
	}
	return out.String() + line[written:]
}

func isEscapable(rest string) bool {
	return rest[0] > ' ' && !isWord(rest[0]) || strings.HasPrefix(rest, dot)
}

func endsInSpace(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return text.IsSpace(last)
}
