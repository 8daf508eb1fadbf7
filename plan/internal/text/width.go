package text

import "unicode/utf8"

// Chinese and Japanese text has two widths for many characters, and its spaces mean nothing.

// usualWidth gives ASCII for a full-width character, and full width for a half-width kana.
func usualWidth(r rune) rune {
	// These are in the order of their half-width forms, and each takes three bytes.
	const kana = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン\u3099\u309A"
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case '｡' <= r && r <= 'ﾟ':
		r, _ = utf8.DecodeRuneInString(kana[3*(r-'｡'):])
	case r == '￥':
		return '¥'
	}
	return r
}

// isUnspaced reports whether r is a Chinese or Japanese letter or punctuation mark. Korean does have spaces.
func isUnspaced(r rune) bool {
	return 0x3001 <= r && r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0x20000 <= r && r <= 0x3FFFF
}

func startsUnspaced(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return isUnspaced(first)
}

// closeGaps takes out the spaces beside Chinese or Japanese letters.
func closeGaps(runes []rune) []rune {
	kept := 0
	for i, r := range runes {
		isGap := r == ' ' && (kept > 0 && isUnspaced(runes[kept-1]) || i+1 < len(runes) && isUnspaced(runes[i+1]))
		if !isGap {
			runes[kept] = r
			kept++
		}
	}
	return runes[:kept]
}
