package text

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
	letter := string(r)
	for _, part := range unlessEmpty(partsOf(letter), letter) {
		runes = append(runes, part)
	}
	return runes
}

// partsOf halves the table until it finds the letter's entry. A map would have to be built at every start.
func partsOf(letter string) string {
	for rest := decompositions; rest != ""; {
		start, end := len(rest)/2, len(rest)/2
		for start > 0 && rest[start-1] != ' ' {
			start--
		}
		for rest[end] != ' ' {
			end++
		}
		entry, i := rest[start:end], 0
		for i < len(letter) && entry[i] == letter[i] {
			i++
		}
		switch {
		case i == len(letter):
			return entry[i:]
		case entry[i] < letter[i]:
			rest = rest[end+1:]
		default:
			rest = rest[:start]
		}
	}
	return ""
}
