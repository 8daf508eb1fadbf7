package text

import "unicode/utf8"

// IsSpace reports whether r is white space. unicode.IsSpace would link its tables into plan.wasm.
func IsSpace(r rune) bool {
	switch r {
	case ' ', '\t', '\n', '\v', '\f', '\r', 0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000:
		return true
	}
	return 0x2000 <= r && r <= 0x200A
}

// Trim takes the white space off both ends.
func Trim(s string) string { return TrimRight(TrimLeft(s)) }

// TrimLeft takes the white space off the start. Like TrimRight, it makes no call for an ASCII character, since a
// file can be megabytes of spaces.
func TrimLeft(s string) string {
	start := 0
	for start < len(s) {
		if c := s[start]; c == ' ' || '\t' <= c && c <= '\r' {
			start++
		} else if r, size := utf8.DecodeRuneInString(s[start:]); IsSpace(r) {
			start += size
		} else {
			break
		}
	}
	return s[start:]
}

// TrimRight takes the white space off the end.
func TrimRight(s string) string {
	end := len(s)
	for end > 0 {
		if c := s[end-1]; c == ' ' || '\t' <= c && c <= '\r' {
			end--
		} else if r, size := utf8.DecodeLastRuneInString(s[:end]); IsSpace(r) {
			end -= size
		} else {
			break
		}
	}
	return s[:end]
}
