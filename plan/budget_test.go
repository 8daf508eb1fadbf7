package plan_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// budgets has the bytes that each table of a server may take, by the start of its keys. The checkpoints share theirs
// with the nodes.
var budgets = map[string]int{
	"node/": 11 << 20, "node/ mark/ saved/": 12 << 20, "untold/": 512 << 10, "unheard/": 256 << 10, "turn/": 512 << 10,
	"call/": 512 << 10, "lost/": 256 << 10, "letgo/": 600 << 10, "client/c": 512 << 10, "client/~": 384 << 10, "head": 40 << 10,
	"": plan.MaxStored,
}

func (s *stored) bytesUnder(prefixes string) (bytes int) {
	for prefix := range strings.SplitSeq(prefixes, " ") {
		for key, value := range s.records {
			if strings.HasPrefix(key, prefix) {
				bytes += len(value)
			}
		}
	}
	return bytes
}

// wantFull checks every budget, and that the test has come near this table's.
func (s *stored) wantFull(table string) {
	s.t.Helper()
	for prefixes, budget := range budgets {
		if bytes := s.bytesUnder(prefixes); bytes > budget || prefixes == table && bytes < budget/4 {
			s.t.Fatalf("%q has %d bytes, and a budget of %d", prefixes, bytes, budget)
		}
	}
	s.reload()
}

func quoted(text string) string {
	written, _ := json.Marshal(text)
	return string(written)
}

func listOf(n int, element func(i int) string) string {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = element(i)
	}
	return strings.Join(elements, ",")
}

// longTitle has the most bytes that a title can.
func longTitle(i int) string { return strconv.Itoa(i) + rockets(plan.MaxTitle-6) }

func retriable(agent, callID string, command plan.Command) plan.Command {
	command.Agent, command.CallID = agent, callID
	return command
}

// serve is the command with which a host hands over a client's frame.
func serve(role, frame string) (command plan.Command) {
	_ = command.UnmarshalJSON([]byte(`{"kind":"serve","mode":"server","now":1767225600000,"roles":["` + role + `"],"args":` + quoted(frame) + `}`))
	return command
}

// pushOf gives a push from the server's present position. Each change is its members beside seq and at.
func (s *stored) pushOf(client string, changes ...string) string {
	var head struct {
		Epoch, Tag string
		Version    int
	}
	_ = json.Unmarshal([]byte(s.records["head"]), &head)
	return fmt.Sprintf(`{"type":"push","format":3,"client":%q,"secret":"s","epoch":%q,"version":%d,"tag":%q,"changes":[%s]}`,
		client, head.Epoch, head.Version, head.Tag, listOf(len(changes), func(i int) string {
			return fmt.Sprintf(`{"seq":%d,"at":"2026-01-01T00:00:00.000Z",%s}`, i+1, changes[i])
		}))
}

func outputOf(out plan.Outcome) string {
	var reply struct{ Output string }
	written, _ := out.MarshalJSON()
	_ = json.Unmarshal(written, &reply)
	return reply.Output
}

func TestRefusalsUnderNewNamesStayWithinTheBudget(t *testing.T) {
	s := newStored(t)
	id := s.ok(plan.Add(longTitle(0), "")).Item.ID
	refused := `"actor":"user","loose":true,"ops":[` + listOf(400, func(int) string { return `{"op":"hold","id":"` + id + `"}` }) + `]`
	for i := range 40 {
		if ack := outputOf(s.ok(serve("user", s.pushOf("c"+strconv.Itoa(i), refused, refused)))); len(ack) > 140<<10 {
			t.Fatalf("the answer has %d bytes", len(ack))
		}
	}
	s.wantFull("client/c")
	if oldest := s.records["client/c0"]; !strings.Contains(oldest, `"last":2`) || !strings.Contains(oldest, `"refusals":[{"seq":1,"code":"invalid_argument"},{"seq":2,`) {
		t.Errorf("the first client's record is %.200s", oldest)
	}
	if out := s.ok(serve("read", s.pushOf("cviewer", refused))); len(out.Put) > 0 {
		t.Errorf("a viewer's push stored %d records", len(out.Put))
	}
}

func TestARefillsLogStaysWithinTheBudget(t *testing.T) {
	s := newStored(t)
	for i := range 12 {
		log := strings.ReplaceAll(listOf(1200, func(line int) string { return fmt.Sprintf("\n1 t%d_%d a %s", i, line, strings.Repeat("\x01", 150)) }), ",", "")
		s.ok(serve("user", s.pushOf("c"+strconv.Itoa(i), `"actor":"user","upload":true,"from":"e1","log":`+quoted(log))))
	}
	s.wantFull("client/~")
}

// fillNodes imports groups whose former titles, which count towards no limit of text, take 8 KB each.
func fillNodes(groups int) plan.Command {
	return plan.Import(fmt.Appendf(nil, `{"format":3,"groups":[%s],"steering":[%s]}`,
		listOf(groups, func(i int) string {
			return fmt.Sprintf(`{"id":"g%d","title":"Group %d","todos":[{"title":"Step"}]}`, i, i)
		}),
		listOf(groups, func(i int) string {
			return fmt.Sprintf(`{"id":"g%d","former":[%s]}`, i, listOf(4, func(k int) string { return `"` + longTitle(4*i+k) + `"` }))
		})))
}

func TestTheNodesForgetRemovalsAndThenRefuseToGrow(t *testing.T) {
	s := newStored(t)
	var removed []string
	for range 40 {
		removed = append(removed, s.ok(plan.Add("Mine", rockets(plan.MaxNote))).Item.ID)
		s.ok(plan.Remove(removed[len(removed)-1]))
	}
	s.ok(fillNodes(1370))
	s.want("not_found", plan.Restore(removed[0]))
	s.ok(plan.Restore(removed[39]))
	s.wantFull("node/")

	for range 40 { // These take the place of the other removals, until there is none left.
		s.Do(plan.Add("More", rockets(plan.MaxNote)))
	}
	if refusal := s.want("limit", plan.Add("More", rockets(plan.MaxNote))).Text; !strings.Contains(refusal, "11 MiB") {
		t.Errorf("the refusal is %s", refusal)
	}
	s.ok(plan.Remove("g0"))
}

func TestCheckpointsGetWhatTheNodesLeave(t *testing.T) {
	s := newStored(t)
	write := func(round int) plan.Command {
		return plan.Call("todo_write", `{"title":"Task","todos":[`+listOf(250, func(i int) string {
			return fmt.Sprintf(`{"title":"Step %d","note":"%d%s"}`, i, round, strings.Repeat("n", 3990))
		})+`]}`)
	}
	for round := range 15 {
		s.ok(plan.Checkpoint(strconv.Itoa(round)))
		s.ok(write(round))
	}
	s.wantFull("node/ mark/ saved/")
	s.want("not_found", plan.Rewind("1"))
	s.ok(plan.Rewind("8"))
}

func TestAShortenedResultStillStopsARetry(t *testing.T) {
	s := newStored(t)
	add := func(i int) plan.Outcome {
		return s.ok(retriable("", strconv.Itoa(i), plan.Add("Item", rockets(plan.MaxNote))))
	}
	first := add(0)
	for i := 1; i < 100; i++ {
		add(i)
	}
	s.wantFull("call/")
	if again := add(0); len(again.Put) > 0 || again.Item.ID != first.Item.ID {
		t.Errorf("the retry stored %d records, and gave %s for %s", len(again.Put), again.Item.ID, first.Item.ID)
	}
	if newest := add(99); newest.Item.Note == "" {
		t.Error("the newest result was shortened")
	}
}

func TestEditsThatDoNotFitAreStillCounted(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import([]byte("# Task\n" + strings.Repeat("- Step\n  "+rockets(plan.MaxNote)+"\n", 100))))
	s.ok(plan.Remove(s.Snapshot().Groups[0].ID))
	s.wantFull("untold/")
	if news := s.ok(plan.News()).Text; !strings.Contains(news, "The user changed 100 items.") {
		t.Errorf("the news is %.200s", news)
	}
	if news := s.ok(plan.News()).Text; news != "" {
		t.Errorf("the agent hears again: %.200s", news)
	}
}

func TestNamedAgentsStayWithinTheirBudgets(t *testing.T) {
	s := newStored(t)
	list := turn.Request{Calls: []turn.Call{{Name: "todo_list"}, {Name: "search"}}}
	var first *turn.Reply
	for i := range 30 {
		agent := "agent " + strconv.Itoa(i)
		id := s.ok(retriable(agent, "", plan.Call("todo_add", `{"group":"Task","title":"`+agent+`","note":"`+rockets(plan.MaxNote)+`"}`))).Item.ID
		s.ok(retriable(agent, "", plan.Call("todo_update", `{"id":"`+id+`","status":"in_progress"}`)))
		s.ok(retriable(agent, "", plan.Turn(turn.Begin, turn.Request{})))
		if reply := s.ok(retriable(agent, "apply", plan.Turn(turn.Apply, list))).Turn; i == 0 {
			first = reply
		}
		s.ok(plan.Comment(id, "Look"))
	}
	s.wantFull("unheard/")
	s.wantFull("turn/")
	again := s.ok(retriable("agent 0", "apply", plan.Turn(turn.Apply, list)))
	if len(again.Put) > 0 || again.Turn.Answers[1] != first.Answers[1] || !strings.Contains(again.Turn.Answers[0].Text, "The rest was not kept") {
		t.Errorf("the retry stored %d records, and gave %.300v", len(again.Put), again.Turn.Answers)
	}
}

func TestLostTasksStayWithinTheirBudget(t *testing.T) {
	s := newStored(t)
	s.ok(plan.BeginTurn("turn"))
	s.ok(plan.Call("todo_write", `{"groups":[`+listOf(12, func(task int) string {
		return fmt.Sprintf(`{"title":"Task %d","todos":[%s]}`, task, listOf(60, func(i int) string {
			return `"` + strconv.Itoa(task*100+i) + strings.Repeat("x", 490) + `"`
		}))
	})+`]}`))
	s.ok(plan.Rewind("turn"))
	s.wantFull("lost/")
}

func TestStepsThatWereLetGoStayWithinTheirBudget(t *testing.T) {
	s := newStored(t)
	steps := listOf(plan.MaxItems-1, func(i int) string { return fmt.Sprintf(`{"id":"s%023d","title":"Step %d"}`, i, i) })
	s.ok(plan.Import([]byte(`{"format":3,"groups":[{"id":"g","title":"Task","todos":[` + steps + `]}]}`)))
	s.ok(plan.Hold("g"))
	s.ok(plan.Call("todo_write", `{"groups":[]}`))
	s.wantFull("letgo/")
}

func TestAChatThatWasStoredOverItsBudgetsOpensAndShrinksWhenItIsWritten(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Add("Mine", ""))
	refusals := listOf(400, func(int) string { return `{"seq":1,"code":"limit","id":"a","title":"` + longTitle(0) + `"}` })
	for i := range 25 {
		key := "client/c" + strconv.Itoa(i)
		s.records[key] = `{"key":"` + key + `","secret":"s","last":1,"refusals":[` + refusals + `]}`
	}
	s.records["head"] = strings.NewReplacer(`"format":3`, `"format":2`, `"records":2`, `"records":27`).Replace(s.records["head"])
	s.reload()
	if out := s.ok(serve("user", `{"type":"hello","format":3,"client":"c0","secret":"s"}`)); len(out.Put) > 0 || len(outputOf(out)) > 140<<10 {
		t.Errorf("a hello stored %d records, and got %d bytes", len(out.Put), len(outputOf(out)))
	}
	s.ok(plan.Add("More", ""))
	if bytes := s.bytesUnder(""); bytes > budgets["client/c"] {
		t.Errorf("it still has %d bytes", bytes)
	}
	s.reload()
}
