package record

import "testing"

func TestTheBudgetsAddUpToNoMoreThanAChatMayStore(t *testing.T) {
	sum := MaxRewindable + otherBytes
	for _, budget := range budgets {
		sum += budget
	}
	if sum > MaxStored {
		t.Errorf("the budgets are %d bytes, and the bound is %d", sum, MaxStored)
	}
}
