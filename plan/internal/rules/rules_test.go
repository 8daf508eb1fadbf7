package rules_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

const sampleOutline = "G: OPEN FINISHED=done | MINE"

func sample(t *testing.T) *rt.Plan {
	p := rt.New(t, "seed")
	p.Agent(rt.Step("g", "open"), rt.Step("g", "finished"), rt.Step("g", "removed"), rt.Status("finished", record.Done))
	p.User(rt.Own("mine"))
	p.User(rt.Remove("removed"))
	return p
}

// A synced change has been through no tool and no edit, so the tree alone must refuse these.
func TestAnOperationThatBreaksARuleTakesItsChangeWithIt(t *testing.T) {
	for name, test := range map[string]struct {
		actor record.Actor
		op    *record.Op
		code  string
	}{
		"agent rewords the user's":  {record.Agent, rt.Title("mine", "X"), record.CodeUserLane},
		"agent removes the user's":  {record.Agent, rt.Remove("mine"), record.CodeUserLane},
		"agent moves the user's":    {record.Agent, &record.Op{Kind: record.OpMove, ID: "mine"}, record.CodeUserLane},
		"agent adds to the lane":    {record.Agent, rt.Own("x"), record.CodeUserLane},
		"agent reopens done work":   {record.Agent, rt.Status("finished", record.Pending), record.CodeHistory},
		"agent takes a barred name": {record.Agent, rt.Title("open", "Removed"), record.CodeRemoved},
		"agent restores":            {record.Agent, &record.Op{Kind: record.OpRestore, ID: "removed"}, record.CodeInvalid},
		"agent reuses an id":        {record.Agent, rt.Step("g", "mine"), record.CodeExists},
		"user rewords a step":       {record.User, rt.Note("open", "X"), record.CodeAgentStep},
		"user starts an item":       {record.User, rt.Status("mine", record.InProgress), record.CodeInvalid},
		"user rewinds":              {record.User, &record.Op{Kind: record.OpRevert, ID: "open"}, record.CodeInvalid},
		"a title of two lines":      {record.User, rt.Title("mine", "X\nY"), record.CodeInvalid},
	} {
		t.Run(name, func(t *testing.T) {
			p := sample(t)
			stamp := p.Ledger.Head.Stamp
			p.WantCode(test.code, p.Try(test.actor, rt.Status("mine", record.Done), test.op))
			p.Want(sampleOutline)
			if p.Ledger.Head.Stamp != stamp || p.Tree.Counts() != (rules.Counts{Total: 3, Done: 1}) {
				t.Errorf("it left a trace: %+v, %+v", p.Ledger.Head, p.Tree.Counts())
			}
		})
	}
}

func TestAPartialChangeSkipsOnlyWhatIsRefused(t *testing.T) {
	p := sample(t)
	ops := []*record.Op{rt.Status("open", record.InProgress), rt.Remove("finished"), rt.Status("mine", record.InProgress)}
	p.Do(func() {
		var skipped string
		applied := p.Tree.ApplySynced(&record.Change{Actor: record.Agent, Partial: true, Ops: ops},
			func(o *record.Op, refusal *record.Refusal) { skipped += o.ID + " " + refusal.Code })
		if !applied || skipped != "finished done_is_history" {
			t.Errorf("skipped %q; the rest applied: %v", skipped, applied)
		}
	})
	p.Want("G: OPEN FINISHED=done | MINE=in_progress")
}

func TestAGroupIsKnownByItsTitleAndGoesWithItsLastStep(t *testing.T) {
	p := rt.New(t, "seed")
	elsewhere := rt.Step("other", "b")
	elsewhere.Group.Title, elsewhere.First = "g", true
	p.Agent(rt.Step("g", "a"), elsewhere)
	p.Want("G: B A")
	p.Agent(rt.Remove("a"), rt.Remove("b"))
	if n := p.Tree.NodeCount(); n != len(p.Tree.Dropped()) || p.Tree.Node("g") != nil || p.Tree.TextSize() != 0 {
		t.Errorf("%d nodes and %d bytes are left", n, p.Tree.TextSize())
	}
}

func TestARemovalBarsAStepThatTheAgentHadDroppedMeanwhile(t *testing.T) {
	p := sample(t)
	removal := p.Tree.RemovalOps(p.Tree.Node("open"))
	p.Agent(rt.Remove("open"))
	p.User(removal...)
	if p.Tree.BarredStep("g", "open") == nil || p.Tree.BarredStep("Another group", "open") != nil {
		t.Error("the title must be barred, in its own group only")
	}
}

func TestOnlyAClientQueuesAndOnlyWhatChangedSomething(t *testing.T) {
	p := sample(t)
	if p.Tree.UnsentCount() != 0 {
		t.Fatal("a plan that does not sync has an outbox")
	}
	p.Do(p.Tree.StartOutbox)
	p.Agent(rt.Status("open", record.Pending))
	p.WantCode(record.CodeHistory, p.Try(record.Agent, rt.Remove("finished")))
	p.Agent(rt.Status("open", record.Done))
	if unsent := p.Tree.Unsent(9); len(unsent) != 2 || !unsent[0].Upload || len(unsent[0].Ops) != 4 || unsent[1].Seq != 2 {
		t.Fatalf("the outbox is %+v, want an upload of four items and one change", unsent)
	}
	p.Do(p.Tree.Raw().UndoUnsent)
	p.Want("")
	p.Do(func() { p.Tree.Speculate(func(ch *record.Change) { p.Tree.ApplySynced(ch, nil) }) })
	p.Want("G: OPEN=done FINISHED=done | MINE")
}

func TestAChangeOfMegabytesIsQueuedInParts(t *testing.T) {
	p := rt.New(t, "seed")
	p.Do(p.Tree.StartOutbox)
	note := strings.Repeat("n", record.MaxNote)
	var ops []*record.Op
	for i := range record.FrameWeight/len(note) + 1 {
		o := rt.Step("g", "s"+strconv.Itoa(i))
		o.Note = &note
		ops = append(ops, o)
	}
	p.Agent(ops...)
	if unsent := p.Tree.Unsent(9); len(unsent) != 2 || len(unsent[0].Ops)+len(unsent[1].Ops) != len(ops) {
		t.Errorf("%d operations were queued as %d changes", len(ops), len(unsent))
	}
}

func TestSoundFindsWhatRawWritesLetIn(t *testing.T) {
	for name, spoil := range map[string]func(*record.Node){
		"a step with no group": func(n *record.Node) { n.Group = "nowhere" },
		"a step in an item":    func(n *record.Node) { n.Group = "mine" },
		"two in progress":      func(n *record.Node) { n.Status = record.InProgress },
	} {
		p := sample(t)
		p.Agent(rt.Status("mine", record.InProgress))
		n := p.Tree.Node("open").Copy()
		spoil(n)
		p.Do(func() { p.Tree.Raw().Set(n.ID, n) })
		if p.Tree.Sound() {
			t.Errorf("%s is taken for sound", name)
		}
	}
}

func TestARewindKeepsAFieldThatItsRowGivesToTheUser(t *testing.T) {
	p := sample(t)
	then := p.Tree.Node("open")
	p.Agent(rt.Note("open", "Since"), rt.Title("open", "Since"))
	if n := rules.Rewound(then, p.Tree.Node("open")); !record.Same(n, then) {
		t.Errorf("the agent's note and title were rewound to %+v", n)
	}
	rt.GiveNotesToUser(t)
	if n := rules.Rewound(then, p.Tree.Node("open")); n.Note != "Since" || n.Title != then.Title {
		t.Errorf("the user's note and the agent's title were rewound to %+v", n)
	}
}
