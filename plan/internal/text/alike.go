package text

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/rank"
)

// Likeness gives the same text for all titles that are alike (T1). Titles that match are alike.
func Likeness(title string) string {
	plain := Line(plainLetters(Fold(title)))
	if plain == "" {
		return Fold(title)
	}
	plain = unlessEmpty(strings.TrimRight(plain, closers), plain)
	for {
		rest := strings.TrimLeft(afterLead(plain), " ")
		if rest == "" || rest == plain {
			break
		}
		plain = rest
	}
	return strings.ReplaceAll(strings.ReplaceAll(plain, " -", "-"), "- ", "-")
}

// Alike reports whether two titles say the same in different dress.
func Alike(a, b string) bool { return a == b || !endDifferently(a, b) && Likeness(a) == Likeness(b) }

// endDifferently spares most pairs of titles the work of Likeness. It compares their ASCII letters and
// digits from the end, as far back as a list number, a box or another script could not be in the way.
func endDifferently(a, b string) bool {
	a, b = strings.TrimLeft(a, notLetters), strings.TrimLeft(b, notLetters)
	for {
		a, b = strings.TrimRight(a, notWords), strings.TrimRight(b, notWords)
		if a == "" || b == "" || a[0] > 0x7F || b[0] > 0x7F || a[0] == '[' || b[0] == '[' {
			return false
		}
		x, y := a[len(a)-1], b[len(b)-1]
		if x > 0x7F || y > 0x7F {
			return false
		}
		if x|' ' != y|' ' {
			return true
		}
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
}

const (
	notWords   = " !\"'()*+-.:`"
	notLetters = notWords + "0123456789"
	closers    = " .!:。…✓✔✅☑"
	quotes     = "\"`´ʼ‘’‚‛“”„‟′″«»‹›「」『』"
	dashes     = "‐‑‒–—―−"
	bullets    = "•‣⁃∙·・"
)

func unlessEmpty(s, otherwise string) string {
	if s == "" {
		return otherwise
	}
	return s
}

// plainLetters decomposes letters, drops what is invisible, and gives widths, quotes and dashes one style each.
func plainLetters(folded string) string {
	runes := make([]rune, 0, len(folded))
	for _, r := range folded {
		if r > 0xFF00 {
			r = usualWidth(r)
		}
		// No quote or dash stands among the alphabets, but for one.
		mayBeMark := r < 0xC0 || r == 'ʼ' || r >= 0x2000
		switch {
		case r == '"' || r == '`':
			r = '\''
		case r <= 0x7F || isSymbolic(r):
		case mayBeMark && strings.ContainsRune(quotes, r):
			r = '\''
		case mayBeMark && strings.ContainsRune(dashes, r):
			r = '-'
		case isInvisible(r):
			continue
		default:
			runes = appendDecomposed(runes, r)
			continue
		}
		runes = append(runes, r)
	}
	return string(orderMarks(closeGaps(runes)))
}

// orderMarks sorts the accents on each letter, since they can be typed in any order.
func orderMarks(runes []rune) []rune {
	const dotAbove = 0x307
	kept := 0
	for start, end := 0, 0; start < len(runes); start = end {
		for end = start + 1; end < len(runes) && 0x300 <= runes[end] && runes[end] <= 0x36F; {
			end++
		}
		letter, marks := runes[start], runes[start+1:end]
		if len(marks) > 1 {
			rank.Sort(marks, func(a, b rune) int { return int(a - b) })
		}
		for _, r := range runes[start:end] {
			if letter != 'i' || r != dotAbove { // Fold has taken the dot off a composed İ.
				runes[kept] = r
				kept++
			}
		}
	}
	return runes[:kept]
}

func isInvisible(r rune) bool {
	return r == 0xAD || r == 0x34F || r == 0x61C || r == 0x180E || r == 0x3164 || r == 0xFEFF ||
		0x200B <= r && r <= 0x200F || 0x202A <= r && r <= 0x202E || 0x2060 <= r && r <= 0x206F ||
		0xFE00 <= r && r <= 0xFE0F || 0xE0000 <= r && r <= 0xE0FFF
}

// isEmoji takes in the blocks of arrows, shapes and dingbats, but not those of mathematics.
func isEmoji(r rune) bool {
	return r == 0x203C || r == 0x2049 || r == 0x2139 || 0x2190 <= r && r <= 0x21FF || 0x2300 <= r && r <= 0x23FF ||
		0x25A0 <= r && r <= 0x27BF || r == 0x2934 || r == 0x2935 || 0x2B00 <= r && r <= 0x2BFF || 0x1F000 <= r && r <= 0x1FAFF
}

// afterLead gives what follows one leading bullet, box, run of emoji or list number.
func afterLead(s string) string {
	const keycap = "\u20e3"
	if s[0] > 0x7F {
		return strings.TrimLeftFunc(strings.TrimLeft(s, bullets), isEmoji)
	}
	if rest, found := strings.CutPrefix(s[1:], keycap); found {
		return rest
	}
	if len(s) > 2 && s[0] == '[' && s[2] == ']' && strings.IndexByte(" x~/-", s[1]) >= 0 {
		return afterMarker(s[3:], s)
	}
	number, markers := strings.TrimLeft(s, "0123456789"), ".)"
	if number == s {
		markers = "-*+"
	} else if rest, found := strings.CutPrefix(number, "、"); found && strings.TrimLeft(rest, "0123456789") == rest {
		return rest
	}
	if number != "" && strings.IndexByte(markers, number[0]) >= 0 {
		return afterMarker(number[1:], s)
	}
	return s
}

// afterMarker gives the rest of a title if the marker before it stands apart, and else the whole.
func afterMarker(rest, whole string) string {
	if strings.HasPrefix(rest, " ") || startsUnspaced(rest) {
		return rest
	}
	return whole
}
