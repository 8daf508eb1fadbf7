package replicate

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// logOf gives the lines of so many versions, each of which has these events.
func logOf(versions int, events ...event) string {
	var lines strings.Builder
	for version := range versions {
		lines.WriteString(entry{version, "tag" + strconv.Itoa(version), events}.line())
	}
	return lines.String()
}

func TestASearchOfTheLogFindsWhatParsingDoes(t *testing.T) {
	lines := logOf(2) + logOf(2,
		event{applied, "first", ""}, event{changed, "a", "note"}, event{overwritten, "a", "hash"}, event{kind: anything},
		event{leftOut, "b", ""}, event{unvouched, "b", ""}, event{unvouched, "c", ""}, event{applied, "last", ""},
		event{touched, "d", ""},
	)
	for _, sign := range signs {
		kind := eventKind(sign)
		if got, want := searchLog(lines, kind), eventsOf(parseLog(lines), kind); len(got) < 2 || !slices.Equal(got, want) {
			t.Errorf("a search for %s gave %v, and parsing %v", kind, got, want)
		}
	}
}

// BenchmarkLog finds the changes that a log of the largest size has applied.
func BenchmarkLog(b *testing.B) {
	lines := logOf(4000, event{changed, "abcdef", "status"}, event{changed, "ghijkl", "status"}, event{applied, "mnopqrstuvwx", ""})
	for name, find := range map[string]func(){
		"search": func() { searchLog(lines, applied) },
		"parse":  func() { eventsOf(parseLog(lines), applied) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				find()
			}
		})
	}
}
