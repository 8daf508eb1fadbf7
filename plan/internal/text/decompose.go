package text

import "strings"

//go:generate go run ./generate decompositions.go

// appendDecomposed adds a letter as its base and accents. It knows Latin, Greek, Cyrillic, kana and Hangul,
// since Unicode's whole table would not fit in plan.wasm. The letter must have been through Fold.
func appendDecomposed(runes []rune, r rune) []rune {
	const firstSyllable, leads, vowels, tails = 0xAC00, 19, 21, 28
	if n := r - firstSyllable; 0 <= n && n < leads*vowels*tails {
		runes = append(runes, 0x1100+n/(vowels*tails), 0x1161+n/tails%vowels)
		if n%tails > 0 {
			runes = append(runes, 0x11A7+n%tails)
		}
		return runes
	}
	if parts := partsOf(string(r)); parts != "" {
		return append(runes, []rune(parts)...)
	}
	return append(runes, r)
}

// partsOf halves the table until it finds the letter's entry. A map would have to be built at every start.
func partsOf(letter string) string {
	for rest := decompositions; rest != ""; {
		start := strings.LastIndexByte(rest[:len(rest)/2], ' ') + 1
		entry, after, _ := strings.Cut(rest[start:], " ")
		if parts, found := strings.CutPrefix(entry, letter); found {
			return parts
		}
		if entry < letter {
			rest = after
		} else {
			rest = rest[:start]
		}
	}
	return ""
}
