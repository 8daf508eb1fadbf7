//go:build extra

package plan_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

// The characters that swell most in an export, in a plan at its limit.
func TestTheLargestExportsCanBeImported(t *testing.T) {
	for _, unit := range []string{"\n*", "\n ", `""`} {
		s := newStored(t)
		for range plan.MaxText / (plan.MaxNote + 1) {
			id := s.ok(plan.Add("T", "")).Item.ID
			s.ok(plan.Call("todo_update", `{"id":"`+id+`","note":`+strconv.Quote("a"+strings.Repeat(unit, plan.MaxNote/2-1)+"z")+`}`))
		}
		for _, format := range []plan.Format{plan.JSON, plan.Markdown} {
			file, _ := s.Export(format)
			newStored(t).ok(plan.Import([]byte(file)))
		}
	}
}

func TestAnExportForgetsTheOldestRemovalsRatherThanNotFit(t *testing.T) {
	s, note := newStored(t), strings.Repeat(`\"`, plan.MaxNote)
	for round := range 3 {
		var steps []string
		for i := range 1000 {
			steps = append(steps, fmt.Sprintf(`{"title":"Step %d of round %d","note":"%s"}`, i, round, note))
		}
		s.ok(plan.Import([]byte(fmt.Sprintf(`{"format":1,"groups":[{"title":"Round %d","todos":[%s]}]}`, round, strings.Join(steps, ",")))))
		if round < 2 {
			s.ok(plan.Remove(s.Snapshot().Groups[0].ID))
		}
	}
	file, _ := restoredFrom(t, s, plan.JSON).Export(plan.JSON)
	if strings.Contains(file, "Step 0 of round 0") || !strings.Contains(file, "Step 999 of round 1") {
		t.Error("the wrong removals were kept")
	}
}
