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
	unit := func(i int) rune {
		if i == len(file) {
			return 0
		}
		return rune(file[i+high])<<8 | rune(file[i+1-high])
	}
	out := make([]byte, 0, len(file)/2)
	for i := 0; i < len(file); i += 2 {
		r := unit(i)
		if utf16.IsSurrogate(r) {
			i += 2
			if r = utf16.DecodeRune(r, unit(i)); r == utf8.RuneError {
				return "", false
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out), true
}
