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
		file, _ := s.Export(plan.JSON)
		newStored(t).ok(plan.Import([]byte(file)))
		file, _ = s.Export(plan.Markdown)
		if hasMillionsOfLines := strings.Contains(unit, "\n"); hasMillionsOfLines {
			newStored(t).want("limit", plan.Import([]byte(file)))
		} else {
			newStored(t).ok(plan.Import([]byte(file)))
		}
	}
}

// Only a plan that an earlier release stored can have so much.
func TestAnExportForgetsTheOldestRemovalsRatherThanNotFit(t *testing.T) {
	s, note := newStored(t), strings.Repeat(`\"`, plan.MaxNote)
	const times = `"createdAt":"2026-01-01T00:00:00.000Z","updatedAt":"2026-01-01T00:00:00.000Z"`
	s.records["head"] = `{"key":"head","format":2,"stamp":"s","records":3003,"nodes":3003,"total":1000}`
	for round, removal := range []int{1, 2, 0} {
		group := fmt.Sprintf("g%d", round)
		s.records["node/"+group] = fmt.Sprintf(`{"key":"node/%s","kind":"group","id":"%[1]s","rank":"a%d","title":"Round %[2]d"}`, group, round)
		for i := range 1000 {
			id := fmt.Sprintf("s%d_%03d", round, i)
			s.records["node/"+id] = fmt.Sprintf(`{"key":"node/%s","kind":"step","id":"%[1]s","group":%q,"rank":"a0","title":"Step %d of round %d",`+
				`"status":"pending","note":"%s","removal":%d,%s}`, id, group, i, round, note, removal, times)
		}
	}
	s.reload()
	file, _ := s.Export(plan.JSON)
	if strings.Contains(file, "Step 0 of round 0") || !strings.Contains(file, "Step 999 of round 1") {
		t.Error("the wrong removals were kept")
	}
	newStored(t).ok(plan.Import([]byte(file)))

	s.ok(plan.Add("Mine", ""))
	s.wantFull("node/")
}
