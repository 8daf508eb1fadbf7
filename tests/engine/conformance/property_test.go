package conformance_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
	"pgregory.net/rapid"
)

// model follows a plan from outside, by its snapshots alone.
type model struct {
	*rapid.T
	plan    *plan.Plan
	records map[string]string
	clock   int64
	// removed holds what the user has removed and not restored: for an open step its group and title, else "".
	removed map[string]string
	marks   map[string]*markedPlan
	moved   map[string]bool
	// approved holds the items whose last hold the user has approved.
	approved map[string]bool
	// formerTitles holds those that the user has renamed a task from.
	formerTitles map[string]bool
	// renamed and held say that anything ever was.
	renamed, held bool
}

type markedPlan struct {
	snapshot plan.Snapshot
	// userEdited says that the user has done something since, and ticked what they last ticked.
	userEdited bool
	ticked     map[string]plan.Status
}

func TestRulesHoldForRandomCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := model{
			T: t, plan: plan.New(), records: map[string]string{}, removed: map[string]string{}, marks: map[string]*markedPlan{},
			moved: map[string]bool{}, approved: map[string]bool{}, formerTitles: map[string]bool{},
		}
		random := rapid.Uint64()
		player := conformance.Player{Choose: func(n int) int { return int(scatter(random.Draw(t, "choice")) % uint64(n)) }}
		player.Varied, player.Steers = rapid.IntRange(0, 3).Draw(t, "varied") > 0, rapid.Bool().Draw(t, "steers")
		agentOnly := rapid.IntRange(0, 3).Draw(t, "agentOnly") == 0
		for range rapid.IntRange(1, 120).Draw(t, "calls") {
			if call := player.Next(m.plan.Snapshot()); call.By != "user" && call.By != "steer" || !agentOnly {
				m.step(call)
			}
		}
	})
}

// scatter undoes rapid's liking for small numbers, which would make most calls the same.
func scatter(n uint64) uint64 { return n * 0x9E3779B97F4A7C15 >> 32 }

func (m *model) step(call conformance.Call) {
	m.clock++
	command := call.Command()
	command.Now = m.clock
	twin, before := m.load(), m.plan.Snapshot()
	out := m.plan.Do(command)
	after := m.plan.Snapshot()
	m.Logf("%s %s %s %s\n%s\n%s", call.By, call.As, call.Name, call.Args, out.Text, conformance.Outline(after))

	if fromRecords := twin.Do(command); !reflect.DeepEqual(out, fromRecords) {
		m.Fatalf("the plan in memory gave\n%+v\nand the one rebuilt from records\n%+v", out, fromRecords)
	}
	conformance.Store(m.records, out)
	if rebuilt := m.load().Snapshot(); !reflect.DeepEqual(rebuilt, after) {
		m.Fatalf("the records rebuild\n%s", conformance.Outline(rebuilt))
	}
	if err := conformance.CheckShape(after); err != nil {
		m.Fatal(err)
	}
	if !out.OK && (len(out.Put)+len(out.Delete) > 0 || !reflect.DeepEqual(before, after)) {
		m.Fatal("a refusal changed something")
	}
	if after.Revision < before.Revision || after.Revision == before.Revision && !reflect.DeepEqual(before, after) {
		m.Fatal("the plan changed and its revision did not grow")
	}
	m.held = m.held || len(conformance.Covered(after)) > 0 || slices.ContainsFunc(after.Groups, func(group plan.Group) bool { return group.Held })
	switch {
	case !out.OK:
	case call.By == "user" || call.By == "steer":
		m.userEdited(call, before, after)
		m.noteMove(call, before, after)
	case call.Arguments().Key != "":
		m.checkLifeCycle(call, before, after)
	default:
		m.checkAgent(call, before, after)
	}
}

func (m *model) load() *plan.Plan {
	p, err := plan.Load(slices.Collect(maps.Values(m.records)))
	if err != nil {
		m.Fatal(err)
	}
	return p
}

func titlesByID(snapshot plan.Snapshot) map[string]string {
	titles := map[string]string{}
	for _, group := range snapshot.Groups {
		for _, step := range group.Todos {
			titles[step.ID] = conformance.Undressed(group.Title) + "/" + conformance.Undressed(step.Title)
		}
	}
	return titles
}

func (m *model) userEdited(call conformance.Call, before, after plan.Snapshot) {
	m.renamed = m.renamed || call.Name == "rename"
	for _, group := range before.Groups {
		if call.Name == "rename" && group.ID == call.Arguments().ID {
			m.formerTitles[conformance.Undressed(group.Title)] = true
		}
	}
	if call.Name == "approve" || call.Name == "hold" {
		m.approved[call.Arguments().ID] = call.Name == "approve"
	}
	now := conformance.ByID(after)
	for id, item := range conformance.ByID(before) {
		if _, kept := now[id]; !kept {
			if m.removed[id] = ""; item.Status != plan.Done {
				m.removed[id] = titlesByID(before)[id]
			}
		}
	}
	for id := range now {
		delete(m.removed, id)
	}
	for _, mark := range m.marks {
		mark.userEdited = true
		if args := call.Arguments(); args.Status != "" {
			mark.ticked[args.ID] = args.Status
		} else if call.Name == "sendBack" {
			delete(mark.ticked, args.ID)
		}
	}
}

// mayBeBarred takes a group and a title, though a bar may pass to another group. Once the user has renamed
// something, it may hold under other titles too.
func (m *model) mayBeBarred(title string) bool {
	_, step, _ := strings.Cut(title, "/")
	for _, removed := range m.removed {
		if strings.HasSuffix(removed, "/"+step) || removed != "" && m.renamed {
			return true
		}
	}
	return false
}

func (m *model) checkUsersSide(before, after plan.Snapshot) {
	if !slices.Equal(conformance.Wording(before), conformance.Wording(after)) {
		m.Fatal("the user's lane changed")
	}
	if err := conformance.CheckSteeringKept(before, after); err != nil {
		m.Fatal(err)
	}
	m.checkOrder(before, after)
	for id := range conformance.ByID(after) {
		if _, removed := m.removed[id]; removed {
			m.Fatalf("%s came back", id)
		}
	}
}

func (m *model) checkAgent(call conformance.Call, before, after plan.Snapshot) {
	m.checkUsersSide(before, after)
	m.checkHolds(before, after)
	stoppedAnother := m.checkOthersWork(call, before, after)
	now, oldTitles, titles := conformance.ByID(after), titlesByID(before), titlesByID(after)
	for id, item := range conformance.ByID(before) {
		if item.Status == plan.Done && (now[id].Status != plan.Done || now[id].Title != item.Title || titles[id] != oldTitles[id]) {
			m.Fatalf("the done item %s changed", id)
		}
	}
	for id, title := range titles {
		if title != oldTitles[id] && slices.Contains(slices.Collect(maps.Values(m.removed)), title) {
			m.Fatalf("the removed step %q came back as %s", title, id)
		}
	}
	// A hold that a write brings about may stop another agent's step, which a second write is then free to change.
	if call.Name == "todo_write" && call.CallID == "" && !stoppedAnother && !m.mayMeanOtherTasks(call, before, after) {
		twin := m.load()
		again := twin.Do(call.Command())
		if !reflect.DeepEqual(twin.Snapshot(), after) || !slices.Contains(again.Hints, plan.Hint{Code: "unchanged"}) {
			m.Fatalf("repeating the write gave\n%s\n%s", again.Text, conformance.Outline(twin.Snapshot()))
		}
	}
}

// mayMeanOtherTasks reports whether a write's titles may mean other tasks the next time. A renamed task answers to its
// former titles too (S7), and of several that answer to one, those in the plan come first.
func (m *model) mayMeanOtherTasks(write conformance.Call, before, after plan.Snapshot) bool {
	var stated struct{ Groups []struct{ Title string } }
	if err := json.Unmarshal([]byte(write.Args), &stated); err != nil {
		m.Fatal(err)
	}
	for _, group := range stated.Groups {
		if m.formerTitles[conformance.Undressed(group.Title)] {
			return !slices.Equal(sortedTaskIDs(before), sortedTaskIDs(after))
		}
	}
	return false
}

func sortedTaskIDs(snapshot plan.Snapshot) (ids []string) {
	for _, group := range snapshot.Groups {
		ids = append(ids, group.ID)
	}
	slices.Sort(ids)
	return ids
}

func (m *model) checkLifeCycle(call conformance.Call, before, after plan.Snapshot) {
	m.liftApprovedHolds(before, after)
	m.checkUsersSide(before, after)
	key := call.Arguments().Key
	mark := m.marks[key]
	if call.Name == "checkpoint" || mark == nil {
		m.marks[key] = &markedPlan{snapshot: after, ticked: map[string]plan.Status{}}
		if !reflect.DeepEqual(before, after) {
			m.Fatal("a checkpoint changed the plan")
		}
		return
	}
	now := conformance.ByID(after)
	for id, status := range mark.ticked {
		if item, present := now[id]; present && item.Status != status && !item.Held {
			m.Fatalf("the user's tick on %s was lost", id)
		}
	}
	// The user may have removed an alike step before the checkpoint, and only done work returns under its title (T5).
	keptOut := false
	for id, item := range conformance.ByID(mark.snapshot) {
		_, removed := m.removed[id]
		rewound, present := now[id]
		barred := m.mayBeBarred(titlesByID(mark.snapshot)[id])
		if !present && !removed && !barred {
			m.Fatalf("%+v was not brought back", item)
		}
		keptOut = keptOut || barred && item.Status != plan.Done && rewound.Title != item.Title
	}
	// The steps of a group that comes back join one that the user has renamed from an alike title (S7).
	joined := m.renamed && len(after.Groups) < len(mark.snapshot.Groups)
	// A rewind lifts no hold, whoever gave it, and holds what it brings back in place of covered work.
	if after.Revision = mark.snapshot.Revision; !mark.userEdited && !m.held && !keptOut && !joined && !reflect.DeepEqual(after, mark.snapshot) {
		m.Fatalf("the rewind gave\n%+v\nand the checkpoint had\n%+v", after, mark.snapshot)
	}
}
