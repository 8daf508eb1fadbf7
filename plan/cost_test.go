package plan_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// No request within the limits of size may build much more than a plan at its limits does.

func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// filled repeats a unit between two texts, up to nearly that many bytes.
func filled(bytes int, before, unit, after string) string {
	return before + strings.Repeat(unit, (bytes-len(before)-len(after))/len(unit)) + after
}

func TestAFrameOfManySmallThingsIsRefusedBeforeTheyAreBuilt(t *testing.T) {
	const hello, push = `{"type":"hello","format":3,"client":"c","secret":"s",`, `{"type":"push","format":3,"client":"c","secret":"s",`
	const ops = push + `"changes":[{"seq":1,"actor":"user","at":"2026-01-01T00:00:00.000Z","ops":[`
	for name, frame := range map[string]string{
		"a long hello": filled(4100, hello+`"unknown":"`, "x", `"}`),
		"a long push":  filled(plan.MaxFrame+1, push+`"unknown":"`, "x", `"}`),
		"names":        filled(plan.MaxFrame, push+`"deleted":[`, `"",`, `""]}`),
		"operations":   filled(plan.MaxFrame, ops, `{"id":"a"},`, `{"id":"a"}]}]}`),
		"links":        filled(plan.MaxFrame, ops+`{"id":"a","record":{"links":[`, `{},`, `{}]}}]}]}`),
	} {
		s, command := newStored(t), serve("read", frame)
		if bytes := allocatedBy(func() { s.want("limit", command) }); bytes > 1<<16 {
			t.Errorf("refusing %s allocated %d bytes", name, bytes)
		}
	}
}

func TestAFileOfManySmallThingsIsRefusedBeforeTheyAreBuilt(t *testing.T) {
	const most, some = plan.MaxImport, 1 << 20
	for name, file := range map[string]string{
		"blank lines":   filled(most, "", "\n", ""),
		"returns":       filled(most, "", "\r", ""),
		"deep quotes":   filled(some, "", strings.Repeat(">", 32)+"\n", ""),
		"front matter":  filled(most, "---\n", "a: b\n", "---\n"),
		"markup":        filled(most/2, "- ", "*a ", ""),
		"headings":      filled(most, "", "# a\n## b\n", ""),
		"statuses":      filled(most, "", "- Status: done\n", ""),
		"a JSON list":   filled(some, "[", `{"step":"a","status":"done"},`, "{}]"),
		"values":        filled(most, `{"format":3,"todos":[],"unknown":[`, "0,", "0]}"),
		"dropped steps": filled(some, `{"format":3,"todos":[],"dropped":[`, "{},", "{}]}"),
		"links":         filled(some, `{"format":3,"todos":[{"title":"T","links":[`, "{},", "{}]}]}"),
		"empty groups":  filled(some, `{"format":3,"groups":[`, `{"todos":[]},`, `{"todos":[]}]}`),
	} {
		s, command := newStored(t), plan.Import([]byte(file))
		if bytes := allocatedBy(func() { s.want("limit", command) }); bytes > 32<<20 {
			t.Errorf("refusing %s allocated %d bytes", name, bytes)
		}
	}
}

func TestALongChecklistIsRead(t *testing.T) {
	file := strings.Repeat("- [ ] A step with a note\n"+strings.Repeat("  A line of the step's note\n", 14), plan.MaxItems)
	newStored(t).ok(plan.Import([]byte(file)))
}

func TestANoteOfManyLinesIsBuiltOnce(t *testing.T) {
	step := `- Step\n` + strings.Repeat(`a\n`, plan.MaxNote/2)
	s, write := newStored(t), plan.Call("todo_write", `{"title":"Task","todos":"`+strings.Repeat(step, 20)+`"}`)
	if bytes := allocatedBy(func() { s.ok(write) }); bytes > 16<<20 {
		t.Errorf("the write allocated %d bytes", bytes)
	}
}

func TestAPushIsAnsweredOnceItsLogsHaveCostEnough(t *testing.T) {
	s := newStored(t)
	refill := `"actor":"user","upload":true,"from":"e1","log":"\n1 t` + strings.Repeat(" a", 30_000) + `"`
	if ack := outputOf(s.ok(serve("user", s.pushOf("c", refill, refill, refill)))); !strings.Contains(ack, `"last":1}`) {
		t.Errorf("the answer ends in %s", ack[len(ack)-100:])
	}
	dense := `"actor":"user","upload":true,"from":"e1","log":"` + strings.Repeat(`\n`, 400_000) + `"`
	command := serve("user", s.pushOf("other", dense))
	if bytes := allocatedBy(func() { s.ok(command) }); bytes > 32<<20 {
		t.Errorf("a log of empty lines allocated %d bytes", bytes)
	}
}

func TestAnOperationOnALargeItemCountsAsMoreWork(t *testing.T) {
	s := newStored(t)
	id := s.ok(plan.Add("Mine", rockets(plan.MaxNote))).Item.ID
	change := `"actor":"user","ops":[` + listOf(2000, func(int) string { return `{"op":"set","id":"` + id + `"}` }) + `]`
	if ack := outputOf(s.ok(serve("user", s.pushOf("c", change)))); !strings.Contains(ack, "over the limit of work") {
		t.Errorf("the answer is %.300s", ack)
	}
}

func TestAResponseMayGoOverALargePlanOnlyAFewTimes(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import(tasks(5000)))
	calls := make([]turn.Call, 50)
	for i := range calls {
		calls[i] = turn.Call{Name: "todo_write", Args: `{"merge":true,"title":"More","todos":["Step ` + strconv.Itoa(i) + `"]}`}
	}
	answers := s.ok(plan.Turn(turn.Apply, turn.Request{Calls: calls})).Turn.Answers
	if answers[2].Mistake || !strings.Contains(answers[10].Text, "over the limit of work") {
		t.Errorf("the third call got %.200s, and the eleventh %.200s", answers[2].Text, answers[10].Text)
	}
}
