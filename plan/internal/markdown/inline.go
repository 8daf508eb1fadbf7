package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// plain gives a title without its escapes, bold, italics and comments. Code stays as it is.
func plain(title string) string {
	p := plainText{out: make([]byte, 0, len(title))}
	for i := 0; i < len(title); {
		if isMark[title[i]] {
			i += p.take(title, i)
		} else {
			p.out, i = append(p.out, title[i]), i+1
		}
	}
	return text.Line(strings.ReplaceAll(string(p.out), erased, ""))
}

// isMark has the bytes that markup can start with.
var isMark = [256]bool{'\\': true, '*': true, '_': true, '`': true, '<': true}

// erased stands in for a star or an underscore that turned out to be markup. It is no byte of UTF-8.
const erased = "\xFF"

type plainText struct {
	out []byte
	// stars and underscores hold the places in out of those that may yet be closed.
	stars, underscores []int
	// endless is set once a search for a closer has failed, so that none is made twice: at 0 for a
	// comment, and at n for code in n backticks.
	endless [4]bool
}

// take reads what starts at i, and gives its length.
func (p *plainText) take(title string, i int) int {
	rest, size, escaped := title[i:], 1, 0
	switch {
	case rest[0] == '\\' && len(rest) > 1 && isEscapable(rest[1:]):
		rest, escaped = rest[1:], 1
	case rest[0] == '*' || rest[0] == '_':
		size = run(rest)
		p.emphasis(title[:i], rest[:size], rest[size:])
		return size
	case rest[0] == '`':
		size = p.codeLength(rest)
	case strings.HasPrefix(rest, "<!--") && !p.endless[0]:
		if end := strings.Index(rest, "-->"); end >= 0 {
			return end + len("-->")
		}
		p.endless[0] = true
	}
	p.out = append(p.out, rest[:size]...)
	return escaped + size
}

// codeLength gives the length of the code that starts here, or of its backticks if nothing closes it.
func (p *plainText) codeLength(rest string) int {
	ticks := run(rest)
	if ticks >= len(p.endless) || p.endless[ticks] {
		return ticks
	}
	for i := ticks; i < len(rest); i += run(rest[i:]) {
		if rest[i] == '`' && run(rest[i:]) == ticks {
			return i + ticks
		}
	}
	p.endless[ticks] = true
	return ticks
}

// emphasis pairs a run of stars or underscores with those before it. It takes only what stands around
// words, which is less than GitHub does, so that 2*3*4, src/*.go and __init__.py stay.
func (p *plainText) emphasis(before, marks, after string) {
	open, inWord := &p.stars, isAlphanumeric
	if marks[0] == '_' {
		open, inWord = &p.underscores, isWord
	}
	closes := before != "" && !endsInSpace(before)
	if after != "" && !strings.HasPrefix(marks, "**") {
		closes = closes && !inWord(after[0]) && (after[0] != '.' || len(after) == 1 || !isAlphanumeric(after[1]))
	}
	opens := !standsAlone(after)
	if before != "" && !endsInSpace(before) {
		last := before[len(before)-1]
		opens = opens && !inWord(last) && strings.IndexByte("/.)]", last) < 0
	}
	for range len(marks) {
		if waiting := len(*open); closes && waiting > 0 {
			p.out[(*open)[waiting-1]], *open = erased[0], (*open)[:waiting-1]
			continue
		}
		if closes = false; opens {
			*open = append(*open, len(p.out))
		}
		p.out = append(p.out, marks[0])
	}
}
