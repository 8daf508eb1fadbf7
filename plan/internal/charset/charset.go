// Package charset tells how a file is encoded.
package charset

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode gives the text of a file in UTF-8, or in UTF-16 with a byte-order mark. It reports false for
// anything else, since a guess would garble titles unnoticed.
func Decode(file string) (string, bool) {
	text, ok := file, true
	switch {
	case strings.HasPrefix(file, "\xFF\xFE"):
		text, ok = decodeUTF16(file, 1)
	case strings.HasPrefix(file, "\xFE\xFF"):
		text, ok = decodeUTF16(file, 0)
	}
	return strings.TrimLeft(text, "\uFEFF"), ok && utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// decodeUTF16 takes the offset of each unit's high byte.
func decodeUTF16(file string, high int) (string, bool) {
	if len(file)%2 != 0 {
		return "", false
	}
	out := make([]byte, 0, len(file)/2*3)
	for i := 0; i < len(file); i += 2 {
		r := rune(file[i+high])<<8 | rune(file[i+1-high])
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
			continue
		}
		if utf16.IsSurrogate(r) {
			if i += 2; i == len(file) {
				return "", false
			}
			if r = utf16.DecodeRune(r, rune(file[i+high])<<8|rune(file[i+1-high])); r == utf8.RuneError {
				return "", false
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out), true
}
