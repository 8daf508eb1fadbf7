package markdown

import (
	"strings"
	"unicode/utf8"
)

// bulletKind says how far a bullet can be trusted to start a list item.
type bulletKind byte

const (
	// markdownBullet is one that GitHub knows.
	markdownBullet bulletKind = iota
	// typedBullet is a word processor's, or one from Chinese or Japanese.
	typedBullet
	// doubtfulNumber numbers a list, or else starts ordinary text, as in "24.12. Party" and "v. 2 is out".
	doubtfulNumber
)

// dot is the one typed bullet that an export escapes.
const dot = "•"

// maxBullet is the length of the longest bullet, in bytes.
const maxBullet = 16

// bulletOf gives the bullet or number that a line starts with, or "".
func bulletOf(line string) (string, bulletKind) {
	number := len(line) - len(strings.TrimLeft(line, digits))
	markers := "-*+"
	if number > 0 {
		markers = ".)"
	}
	if number <= 9 && number < len(line) && strings.IndexByte(markers, line[number]) >= 0 && standsAlone(line[number+1:]) {
		return line[:number+1], markdownBullet
	}
	for _, glyph := range [...]string{dot, "◦", "⁃", "・", "･"} {
		if strings.HasPrefix(line, glyph) {
			return glyph, typedBullet
		}
	}
	head := line[:min(len(line), maxBullet)]
	if number, _, found := strings.Cut(head, "、"); found && consistsOf(number, anyDigits) {
		bullet := number + "、"
		// "2、3日" means two or three days.
		if rest := head[len(bullet):]; strings.TrimLeft(rest, anyDigits) != rest {
			return bullet, doubtfulNumber
		}
		return bullet, typedBullet
	}
	if word, _, tabbed := strings.Cut(head, "\t"); tabbed && isWordsBullet(word) {
		return word, typedBullet
	}
	if word, _, spaced := strings.Cut(head, " "); spaced && (isOutlineNumber(word) || isCounter(word, "ivx")) {
		return word, doubtfulNumber
	}
	return "", markdownBullet
}

// anyDigits has the full-width ones too.
const anyDigits = digits + "０１２３４５６７８９"

func consistsOf(s, characters string) bool { return s != "" && strings.TrimLeft(s, characters) == "" }

// isWordsBullet reports whether Word may have put this before an item's tab. It copies a bullet as the character
// that its symbol font has there, which is most often one for private use.
func isWordsBullet(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	if size == len(word) {
		return first == 'o' || first == '·' || 0xE000 <= first && first <= 0xF8FF
	}
	lettered := len(word) == 2 && isLetter(word[0]) && isCounter(word, word[:1])
	return lettered || isCounter(word, "ivxIVX") || isOutlineNumber(word)
}

// isCounter reports whether a word is some of these characters and then "." or ")".
func isCounter(word, characters string) bool {
	last := len(word) - 1
	return last > 0 && (word[last] == '.' || word[last] == ')') && consistsOf(word[:last], characters)
}

// isOutlineNumber reports whether a word is like "1.2." or "1.2.3.".
func isOutlineNumber(word string) bool {
	return isCounter(word, digits+".") && word[0] != '.' && !strings.Contains(word, "..")
}

// startsCount reports whether a doubtful number is one from the start of a list: "ii.", "1、", "1.2." or "3.1.".
func startsCount(number string) bool {
	return number[0] == 'i' || number == "1、" || strings.HasPrefix(number, "1.") || strings.HasSuffix(number, ".1.")
}
