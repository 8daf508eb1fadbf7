package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Hash is FNV-1a with a final mix. It tells texts apart, and is no defence against a forger.
func Hash(parts ...string) uint64 {
	sum := uint64(14695981039346656037)
	for _, part := range parts {
		for i := range len(part) {
			sum = (sum ^ uint64(part[i])) * 1099511628211
		}
		sum = mix(sum + uint64(len(part)))
	}
	return sum
}

// HashValue is the same for JSON texts that differ only in spacing, escapes or the order of members.
func HashValue(v json.Value) uint64 {
	switch v.Kind() {
	case json.String:
		return Hash("text", v.Text())
	case json.Array, json.Object:
		sum := uint64(v.Kind())
		for at := v.Walk(); at.Next(); {
			sum += mix(Hash(at.Name) ^ HashValue(at.Value))
			if v.Kind() == json.Array {
				sum = mix(sum)
			}
		}
		return mix(sum)
	}
	return Hash(string(v))
}

func mix(n uint64) uint64 {
	n = (n ^ n>>32) * 0x9E3779B97F4A7C15
	return n ^ n>>29
}

// Token writes a hash as short text.
func Token(n uint64) string { return strconv.FormatUint(n, 36) }
