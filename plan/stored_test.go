package plan_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chatplan/chatplan/plan"
)

// stored is a plan with its records.
type stored struct {
	*plan.Plan
	t       testing.TB
	records map[string]string
}

func newStored(t testing.TB) *stored { return &stored{plan.New(), t, map[string]string{}} }

// want runs a command that must be refused with the code, or succeed if that is "".
func (s *stored) want(code string, command plan.Command) plan.Outcome {
	s.t.Helper()
	out := s.Do(command)
	if out.OK != (code == "") || !out.OK && (out.Error.Code != code || len(out.Put) > 0) {
		s.t.Fatalf("wanted the code %q and got %+v %.300s", code, out.Error, out.Text)
	}
	for _, record := range out.Put {
		s.records[record.Key] = record.Value
	}
	for _, key := range out.Delete {
		delete(s.records, key)
	}
	return out
}

func (s *stored) ok(command plan.Command) plan.Outcome {
	s.t.Helper()
	return s.want("", command)
}

func (s *stored) reload() {
	s.t.Helper()
	var err error
	if s.Plan, err = plan.Load(slices.Collect(maps.Values(s.records))); err != nil {
		s.t.Fatal(err)
	}
}

func tasks(n int) []byte {
	var file strings.Builder
	for i := range n {
		if i%10 == 0 {
			file.WriteString("# Group " + strconv.Itoa(i/10) + "\n")
		}
		file.WriteString("- Step " + strconv.Itoa(i) + "\n")
	}
	return []byte(file.String())
}

func finish(id string) plan.Command {
	return plan.Call("todo_update", `{"id":"`+id+`","status":"done"}`)
}

func TestAChangeCostsTheSameInAnyPlan(t *testing.T) {
	cost := func(items int) (costs []int) {
		s := newStored(t)
		s.ok(plan.Import(tasks(items)))
		id := s.Snapshot().Groups[0].Todos[0].ID
		for _, command := range []plan.Command{
			plan.Checkpoint("turn"), finish(id), plan.Rewind("turn"),
			plan.Call("todo_add", `{"title":"More","after":"`+id+`"}`), plan.Remove(id),
		} {
			out := s.ok(command)
			costs = append(costs, len(out.Put), len(out.Delete), len(out.Text))
		}
		return costs
	}
	if small, large := cost(20), cost(2000); !slices.Equal(small, large) {
		t.Errorf("records and text at 20 items: %v, and at 2,000: %v", small, large)
	}
}

func TestReadingWritesNothing(t *testing.T) {
	s := newStored(t)
	if s.ok(plan.Call("todo_list", "")); len(s.records) > 0 {
		t.Errorf("reading an empty plan stored %v", s.records)
	}
	s.ok(plan.Call("todo_write", trip))
	if out := s.ok(plan.Call("todo_write", trip)); len(out.Put) > 0 {
		t.Errorf("repeating a write stored %v", out.Put)
	}
}

func TestTheLast256CallsAreRememberedAcrossALoad(t *testing.T) {
	s := newStored(t)
	add := func(i int) plan.Result {
		command := plan.Call("todo_add", `{"title":"Step","group":"Group"}`)
		command.CallID = "call " + strconv.Itoa(i)
		return s.ok(command).Result
	}
	var results []plan.Result
	for i := range 300 {
		results = append(results, add(i))
	}
	s.reload()
	for i := 300 - 256; i < 300; i++ {
		if again := add(i); !reflect.DeepEqual(again, results[i]) {
			t.Fatalf("call %d gave %+v, and at first %+v", i, again, results[i])
		}
	}
	if len(s.records) != 1+301+256 {
		t.Errorf("there are %d records", len(s.records))
	}
}

func TestTheLast100CheckpointsAreKept(t *testing.T) {
	s := newStored(t)
	for i := range 130 {
		s.ok(plan.Checkpoint(strconv.Itoa(i)))
		s.ok(plan.Call("todo_add", `{"title":"Step","group":"Group"}`))
	}
	s.reload()
	s.want("not_found", plan.Rewind("29"))
	for _, steps := range []int{30, 129, 64} {
		if s.ok(plan.Rewind(strconv.Itoa(steps))); len(s.Snapshot().Groups[0].Todos) != steps {
			t.Errorf("checkpoint %d has %d steps", steps, len(s.Snapshot().Groups[0].Todos))
		}
	}
}

func TestTheLast1000RemovalsAreRemembered(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import(tasks(1020)))
	s.ok(plan.Checkpoint("before"))
	var ids []string
	for _, group := range s.Snapshot().Groups {
		for _, step := range group.Todos {
			ids = append(ids, step.ID)
			s.ok(plan.Remove(step.ID))
		}
	}
	s.reload()
	s.want("removed_by_user", plan.Call("todo_add", `{"title":"Step 20","group":"Group 2"}`))
	s.want("not_found", plan.Restore(ids[19]))
	if s.ok(plan.Rewind("before")); len(s.Snapshot().Groups) > 0 {
		t.Error("a rewind brought back removals that had been forgotten")
	}
	s.ok(plan.Restore(ids[20]))
}

func TestIDsAreNeverReused(t *testing.T) {
	s, seen := newStored(t), map[string]bool{}
	for range 2000 {
		s.ok(plan.BeginTurn("turn"))
		id := s.ok(plan.Call("todo_add", `{"title":"Step","group":"Group"}`)).Item.ID
		if seen[id] || len(id) != 6 || id[0] < 'a' || id != strings.ToLower(id) {
			t.Fatalf("the id %q is a repeat or is ill-formed", id)
		}
		seen[id] = true
	}
	if len(s.records) > 10 {
		t.Errorf("regenerating left %d records", len(s.records))
	}
	s.ok(finish(" #" + strings.ToUpper(s.Snapshot().Groups[0].Todos[0].ID) + " "))
}

func TestInsertingAtOneSpotKeepsOrderAndSmallRecords(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", trip))
	for i := range 300 { // Always in the middle, which is the worst case for ranks.
		at := i / 2
		out := s.ok(plan.Call("todo_add", `{"title":"x","after":"`+s.Snapshot().Groups[0].Todos[at].ID+`"}`))
		if s.Snapshot().Groups[0].Todos[at+1].ID != out.Item.ID || len(out.Put[1].Value) > 400 {
			t.Fatalf("insert %d is out of place, or its record has grown: %s", i, out.Put[1].Value)
		}
	}
	s.reload()
}

func TestTimes(t *testing.T) {
	for now := int64(0); now < 253402300799999; now += now/50 + 86_399_999 {
		command := plan.Add("x", "")
		command.Now = now
		if got, want := plan.New().Do(command).Item.CreatedAt, time.UnixMilli(now).UTC().Format("2006-01-02T15:04:05.000Z"); got != want {
			t.Fatalf("got %s for %s", got, want)
		}
	}
}

func TestForks(t *testing.T) {
	source := newStored(t)
	source.ok(plan.Call("todo_write", trip))
	source.ok(plan.Checkpoint("turn"))
	steps := source.Snapshot().Groups[0].Todos
	source.ok(finish(steps[0].ID))
	source.ok(plan.Remove(steps[1].ID))
	source.ok(plan.Call("todo_list", ""))
	before, stamp := source.Snapshot(), source.Stamp()

	fill, err := source.Fork("turn")
	if err != nil || !reflect.DeepEqual(source.Snapshot(), before) || source.Stamp() != stamp {
		t.Fatalf("forking failed or changed its source: %v", err)
	}
	target := newStored(t)
	target.ok(fill)
	target.want("exists", fill)
	target.reload()
	if got := target.Snapshot().Groups[0].Todos; !reflect.DeepEqual(got, steps[:1]) {
		t.Errorf("the fork has %+v", got)
	}
	if out := target.ok(plan.Call("todo_write", trip)); !slices.Contains(out.Hints, plan.Hint{Code: "user_removed", ID: steps[1].ID}) ||
		!slices.Contains(out.Hints, plan.Hint{Code: "skipped_removed", ID: steps[1].ID}) {
		t.Errorf("the fork's agent was told %v", out.Hints)
	}
	if _, err := source.Fork("other"); codeOf(err) != "not_found" {
		t.Errorf("an unknown checkpoint gave %v", err)
	}
}

func TestAForkAtACheckpointRemembersAGroupThatTheUserHeldSince(t *testing.T) {
	source := newStored(t)
	source.ok(plan.Checkpoint("turn"))
	source.ok(plan.Call("todo_write", trip))
	source.ok(plan.Hold(source.Snapshot().Groups[0].ID))
	fill, err := source.Fork("turn")
	if err != nil {
		t.Fatal(err)
	}
	target := newStored(t)
	target.ok(fill)
	target.ok(fill)
	target.reload()
	if groups := target.Snapshot().Groups; len(groups) > 0 {
		t.Fatalf("the fork shows %+v", groups)
	}
	target.ok(plan.Call("todo_write", trip))
	if group := target.Snapshot().Groups[0]; !group.Held {
		t.Errorf("the regenerated group is %+v", group)
	}
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*plan.Refusal](err); ok {
		return refusal.Code
	}
	return ""
}

func TestDamageIsNeverAnEmptyPlan(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Checkpoint("turn"))
	s.ok(plan.Call("todo_write", trip))
	s.ok(plan.Add("Mine", ""))
	load := func(key, value string) string {
		records := maps.Clone(s.records)
		if records[key] = value; value == "" {
			delete(records, key)
		}
		_, err := plan.Load(slices.Collect(maps.Values(records)))
		return codeOf(err)
	}
	for key, value := range s.records {
		for _, broken := range []string{"", value[:len(value)/2], "[]", strings.Replace(value, `"title":"`, `"title":7,"x":"`, 1)} {
			if code := load(key, broken); broken != value && code != "damaged" {
				t.Errorf("with %s as %q, the code is %q", key, broken, code)
			}
		}
	}
	if code := load("head", `{"key":"head","format":99,"stamp":{}}`); code != "outdated" {
		t.Errorf("a newer format gave %q", code)
	}
}
