// Package text says what a title and a note may hold, and when two titles match.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chatplan/chatplan/plan/internal/json"
)

func isControl(r rune) bool { return r < ' ' || 0x7F <= r && r < 0xA0 }

// Line makes one trimmed line: each run of white space and control characters becomes one space (I6).
func Line(s string) string {
	if isPlainLine(s) {
		return s
	}
	out, gap := make([]byte, 0, len(s)), false
	for _, r := range s {
		if IsSpace(r) || isControl(r) {
			gap = len(out) > 0
			continue
		}
		if gap {
			out, gap = append(out, ' '), false
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}

// isPlainLine reports whether Line has nothing to do.
func isPlainLine(s string) bool {
	previous := ' '
	for _, r := range s {
		if r < ' ' || r == ' ' && previous == ' ' || r > '~' && (r <= 0xA0 || r == utf8.RuneError || r >= 0x1680 && IsSpace(r)) {
			return false
		}
		previous = r
	}
	return previous != ' '
}

// isPlainNote reports whether Note has only to trim.
func isPlainNote(s string) bool {
	for _, r := range s {
		if r < ' ' && r != '\n' && r != '\t' || r > '~' && (r < 0xA0 || r == utf8.RuneError) {
			return false
		}
	}
	return true
}

// Note trims s and keeps its tabs and line breaks, each as "\n". Other control characters become spaces.
func Note(s string) string {
	if isPlainNote(s) {
		return Trim(s)
	}
	return Trim(strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case isControl(r) && r != '\n' && r != '\t':
			return ' '
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n")))
}

// Fold gives the same text for all lines that differ only in letter case.
func Fold(line string) string {
	return strings.Map(func(r rune) rune {
		if ' ' <= r && r < 'A' || 'a' <= r && r <= 'z' || isSymbolic(r) {
			return r
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, line)
}

// isSymbolic reports whether r is a Chinese character or an emoji, which have no case and no parts to look up.
func isSymbolic(r rune) bool { return 0x3400 <= r && r <= 0x9FFF || 0x1F000 <= r && r <= 0x1FAFF }

// Match reports whether two lines differ only in letter case.
func Match(a, b string) bool { return a == b || Fold(a) == Fold(b) }

// Longer reports whether s has more than limit code points.
func Longer(s string, limit int) bool {
	return len(s) > utf8.UTFMax*limit || len(s) > limit && utf8.RuneCountInString(s) > limit
}

// Head gives a text's first code points.
func Head(s string, count int) string {
	for i := range s {
		if count == 0 {
			return s[:i]
		}
		count--
	}
	return s
}

// Unescape decodes each literal \uXXXX for a character from U+00A0 up (I7). Models write these in place
// of accents, whereas a lower one is usually code that is being talked about.
func Unescape(s string) string {
	if !strings.Contains(s, `\u`) {
		return s
	}
	var out strings.Builder
	for {
		at := strings.IndexByte(s, '\\')
		if at < 0 {
			return out.String() + s
		}
		r, size := json.Escape(s[at:])
		switch {
		case r >= 0xA0:
			out.WriteString(s[:at])
			out.WriteRune(r)
			s = s[at+size:]
			continue
		case strings.HasPrefix(s[at:], `\\`):
			at++
		}
		out.WriteString(s[:at+1])
		s = s[at+1:]
	}
}

// Excerpt quotes the start of a caller's text on one line, for a message about it.
func Excerpt(s string) string {
	if start := Head(s, 40); start != s {
		return `"` + Line(start) + `…"`
	}
	return `"` + Line(s) + `"`
}

// Counted gives a number with its noun, as in "1 item" and "2 items".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
