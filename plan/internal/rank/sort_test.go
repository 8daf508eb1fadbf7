package rank

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSortAgreesWithTheStandardStableSort(t *testing.T) {
	byTens := func(a, b int) int { return a/10 - b/10 }
	rapid.Check(t, func(t *rapid.T) {
		list := rapid.SliceOf(rapid.IntRange(0, 99)).Draw(t, "list")
		want := slices.Clone(list)
		slices.SortStableFunc(want, byTens)
		if Sort(list, byTens); !slices.Equal(list, want) {
			t.Fatalf("got %v, want %v", list, want)
		}
	})
}
