package json

// Most of a large request is the inside of strings. plan.wasm is slow to go round a loop, so those are passed
// over eight bytes at a time.

// closely is how many bytes are looked at one by one, where skipPlain has stopped, before it is tried again.
const closely = 32

// skipPlain moves on from i, and stops at most seven bytes short of the end, or of the next quote, backslash or
// control character.
func skipPlain(text string, i int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Each subtraction sets the high bit of a byte that is too small for it.
		found := (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)
		if found&^word&highBits != 0 {
			break
		}
	}
	return i
}
