package record

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chatplan/chatplan/plan/internal/json"
)

func TestTimesAgreeWithTheStandardLibrary(t *testing.T) {
	check := func(millis int) {
		want := time.UnixMilli(int64(millis)).UTC().Format("2006-01-02T15:04:05.000Z")
		if got := timeText(millis); got != want || !validTime(got) {
			t.Fatalf("%d is written as %s, want %s", millis, got, want)
		}
	}
	for millis := 0; millis < lastMilli; millis += 37*86_400_000 + 3_723_007 {
		check(millis)
	}
	check(Millis(-1))
	check(Millis(1 << 62))
}

func TestANodeOfAnImpossibleShapeIsNotRead(t *testing.T) {
	for member, spoil := range map[string]func(*Node){
		"":          func(*Node) {},
		"id":        func(n *Node) { n.ID = "123" },
		"rank":      func(n *Node) { n.Rank = "" },
		"kind":      func(n *Node) { n.Group = "" },
		"status":    func(n *Node) { n.Status, n.Blocked = Done, true },
		"updatedAt": func(n *Node) { n.UpdatedAt = "2026-13-01T00:00:00.000Z" },
		"ticked":    func(n *Node) { n.TickCount = 1 },
		"removal":   func(n *Node) { n.Barred = true },
	} {
		n := Node{Kind: Step, ID: "a", Group: "g", Rank: "a0", CreatedAt: timeText(0), UpdatedAt: timeText(1)}
		n.Title, n.Status = "A", Pending
		spoil(&n)
		var read Node
		fault := json.Read(json.Encode(&n), MaxDepth, &read)
		if member == "" && (fault != nil || !Same(&read, &n)) || member != "" && (fault == nil || fault.Path != member) {
			t.Errorf("with a bad %q, the fault is %v", member, fault)
		}
	}
}

func TestAChangeStatesAGroupOnceForARunOfItsSteps(t *testing.T) {
	first, second := NewGroup("g", "a0", "First"), NewGroup("h", "a0", "Second")
	change := Change{Seq: 1, Actor: Agent, At: timeText(0), Ops: []*Op{
		{Kind: OpCreate, ID: "a", Group: first, Title: "A"},
		{Kind: OpSet, ID: "a", Note: new("")},
		{Kind: OpCreate, ID: "b", Group: first, Title: "B", Place: Place{After: "a"}},
		{Kind: OpCreate, ID: "c", Group: second, Title: "C"},
	}}
	written := json.Encode(&change)
	var read Change
	if fault := json.Read(written, MaxDepth, &read); fault != nil || !reflect.DeepEqual(read, change) || strings.Count(written, "First") != 1 {
		t.Errorf("%s gave %+v, %v", written, read, fault)
	}
}

func TestAHashIgnoresOnlyHowJSONIsSpelt(t *testing.T) {
	want := HashValue(`{"a":"é","b":[1,2]}`)
	for other, same := range map[json.Value]bool{
		`{ "b": [1, 2], "a": "\u00e9" }`: true,
		`{"a":"é","b":[2,1]}`:            false,
		`{"a":"é","b":["1",2]}`:          false,
		`{"b":"é","a":[1,2]}`:            false,
	} {
		if (HashValue(other) == want) != same {
			t.Errorf("for %s, want the same hash: %v", other, same)
		}
	}
}
