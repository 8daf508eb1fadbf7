package record

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// An id is a consonant and five more characters. Without vowels it spells no word, and without 0, 1 and
// y it is hard to misread.
const (
	idAlphabet   = "bcdfghjklmnpqrstvwxz23456789"
	idConsonants = 20
	idCount      = idConsonants * 28 * 28 * 28 * 28 * 28
	// idStride has no factor in common with idCount, so a replica meets every id once before any twice.
	idStride = 212_731_847
)

// NextID never repeats on one replica (M6). Replicas start at random points, so that theirs rarely meet.
// What is loaded may be a backup or a copy, which is another replica, so with sync it starts anew.
func (l *Ledger) NextID() string {
	if l.Head.LastID == 0 || l.loaded && l.Request.Mode != "" {
		l.Head.LastID, l.loaded = int(Hash("id", l.Request.Seed)%idCount), false
	}
	l.Head.LastID = (l.Head.LastID+idStride-1)%idCount + 1
	id, n := make([]byte, 6), l.Head.LastID-1
	for i := range id {
		id[5-i], n = idAlphabet[n%len(idAlphabet)], n/len(idAlphabet)
	}
	return string(id)
}

// Random gives 64 bits that differ with the purpose, the command's seed and the plan's history. The
// purpose's first letter makes them a valid id.
func (l *Ledger) Random(purpose string) string {
	return purpose[:1] + Token(Hash(purpose, l.Request.Seed, l.Head.Stamp))
}

const maxIDLength = 24

// ValidID also admits the ids of imported plans.
func ValidID(id string) bool {
	digitsOnly := true
	for i := range len(id) {
		if c := id[i]; 'a' <= c && c <= 'z' || c == '_' || c == '-' {
			digitsOnly = false
		} else if c < '0' || c > '9' {
			return false
		}
	}
	return !digitsOnly && len(id) <= maxIDLength
}

// ReadID forgives case, surrounding space and a leading # (I5).
func ReadID(written string) string {
	return text.Fold(text.Trim(strings.TrimPrefix(text.Trim(written), "#")))
}
