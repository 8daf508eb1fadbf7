package replicate

import (
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

// peer is a client or a server.
type peer struct {
	*rt.Plan
	replica *Replica
	// roles are those of a client's token.
	roles []string
}

func newPeer(t *testing.T, name string) *peer {
	p := &peer{Plan: rt.New(t, name), roles: []string{"agent", "user"}}
	p.replica = New(p.Ledger, p.Tree, history.New(p.Ledger, p.Tree))
	return p
}

// trio gives a server, and two clients that have synced "G: A B" with it.
func trio(t *testing.T) (server, one, other *peer) {
	server, one, other = newPeer(t, "server"), newPeer(t, "one"), newPeer(t, "other")
	one.Agent(rt.Step("g", "a"), rt.Step("g", "b"))
	one.sync(server)
	other.sync(server)
	return server, one, other
}

func (p *peer) hello() (written string) {
	p.Do(func() { written = p.replica.Hello() })
	return written
}

func (p *peer) push() (written string) {
	p.Do(func() { written = p.replica.Push() })
	return written
}

// trySend gives one of this client's frames to a server.
func (p *peer) trySend(server *peer, written string) (served Served, refusal *record.Refusal) {
	server.Run(record.Request{Args: written, Roles: p.roles, Mode: record.ModeServer}, func() *record.Refusal {
		served, refusal = server.replica.Serve()
		return refusal
	})
	return served, refusal
}

func (p *peer) send(server *peer, written string) Served {
	p.T.Helper()
	served, refusal := p.trySend(server, written)
	p.WantCode("", refusal)
	return served
}

func (p *peer) receive(written, wantAsked string) {
	p.T.Helper()
	var asked string
	p.WantCode("", p.Run(record.Request{}, func() (refusal *record.Refusal) {
		asked, refusal = p.replica.Receive(written)
		return refusal
	}))
	if asked != wantAsked {
		p.T.Fatalf("%s made the client ask for %q, want %q", written, asked, wantAsked)
	}
}

func (p *peer) greet(server *peer) {
	p.T.Helper()
	p.receive(p.send(server, p.hello()).Reply, "")
}

// sync greets and pushes, and gives what the server sends to the other clients.
func (p *peer) sync(server *peer) (broadcast string) {
	p.T.Helper()
	p.greet(server)
	written := p.push()
	if written == "" {
		return ""
	}
	served := p.send(server, written)
	p.receive(served.Reply, "")
	if p.push() != "" {
		p.T.Fatal("the answer left changes in the outbox")
	}
	return served.Broadcast.Frame
}

func (p *peer) wantRefused(want string) {
	p.T.Helper()
	var all []string
	p.Do(func() {
		for _, refused := range p.replica.TakeRefused() {
			all = append(all, refused.Code+" "+refused.Title)
		}
	})
	if got := strings.Join(all, ", "); got != want {
		p.T.Errorf("refused: %q, want %q", got, want)
	}
}

func TestUnsentChangesAreRebasedOnWhatTheServerConfirms(t *testing.T) {
	server, one, other := trio(t)
	one.Agent(rt.Status("a", record.InProgress), rt.Step("g", "c"))
	other.Agent(rt.Status("b", record.InProgress), rt.Step("g", "d"))
	other.receive(one.sync(server), "")
	const merged = "G: A B=in_progress C D"
	other.Want(merged)
	server.Want("G: A=in_progress B C")
	one.receive(other.sync(server), "")
	for _, p := range []*peer{server, one, other} {
		p.Want(merged)
	}
}

func TestAPushWhoseAnswerWasLostAppliesOnceAndIsRefusedOnce(t *testing.T) {
	server, one, other := trio(t)
	other.User(rt.Remove("b"))
	other.sync(server)
	one.Agent(rt.Step("g", "c"))
	one.Agent(rt.Status("b", record.Done))
	// Ticks are counted, so applying this one again would show.
	one.User(rt.Status("a", record.Done))
	written := one.push()
	one.send(server, written)
	stamp := server.Ledger.Head.Stamp
	if again := one.send(server, written); again.Broadcast.Frame != "" || server.Ledger.Head.Stamp != stamp {
		t.Errorf("the repeat changed the server: %+v", again)
	}
	one.sync(server)
	one.sync(server)
	one.Want("G: A=done C")

	// The record is there until the user and the agent have both had it.
	one.Do(func() { one.replica.DismissRefused(0) })
	one.wantRefused("removed_by_user B")
	one.wantRefused("")
	if n := one.replica.RefusedCount(); n != 0 {
		t.Errorf("%d records of refusals are left", n)
	}
}

func TestAClientSkipsOldFramesAndGreetsAgainAtAGap(t *testing.T) {
	server, one, other := trio(t)
	one.Agent(rt.Title("a", "First"))
	first := one.sync(server)
	one.Agent(rt.Title("a", "Second"))
	second := one.sync(server)
	other.receive(second, greetAgain)
	other.Want("G: A B")
	for _, written := range []string{first, second, first} {
		other.receive(written, "")
	}
	other.Want("G: Second B")
}

func TestAUsersTokenRefillsAServerThatLostThePlan(t *testing.T) {
	_, one, other := trio(t)
	one.roles = []string{"user"}
	one.User(rt.Status("a", record.Done))
	empty := newPeer(t, "empty")
	one.sync(empty)
	other.sync(empty)
	empty.Want("G: A=done B")
	other.Want("G: A=done B")
}

func TestADeletedPlanIsNotBroughtBack(t *testing.T) {
	server, one, offline := trio(t)
	var broadcast string
	server.Do(func() { broadcast = server.replica.Delete().Frame })
	one.receive(broadcast, wasDeleted)
	offline.Agent(rt.Step("g", "c"))
	offline.receive(offline.send(server, offline.push()).Reply, wasDeleted)
	for _, p := range []*peer{server, one, offline} {
		p.Want("")
	}
	offline.User(rt.Own("new"))
	offline.sync(server)
	server.Want("NEW")
}

func TestAChangeNeedsItsActorsRole(t *testing.T) {
	for role, want := range map[string]struct{ outline, refused string }{
		"agent": {"G: A B C", "forbidden MINE"},
		"user":  {"G: A B | MINE", "forbidden C"},
		"none":  {"G: A B", "forbidden C, forbidden MINE"},
	} {
		server, one, _ := trio(t)
		one.roles = []string{role}
		one.Agent(rt.Step("g", "c"))
		one.User(rt.Own("mine"))
		one.sync(server)
		server.Want(want.outline)
		one.Want(want.outline)
		one.wantRefused(want.refused)
	}
}

func TestAnUploadNeedsTheRoleThatAFieldsRowNames(t *testing.T) {
	upload := func(wantCode string, roles ...string) {
		t.Helper()
		server, one := newPeer(t, "server"), newPeer(t, "one")
		one.roles = roles
		one.Agent(rt.Step("g", "a"), rt.Note("a", "A note"))
		one.greet(server)
		_, refusal := one.trySend(server, one.push())
		one.WantCode(wantCode, refusal)
	}
	upload("", "agent")
	upload(record.CodeForbidden, "user")
	rt.GiveNotesToUser(t)
	upload(record.CodeForbidden, "agent")
	upload("", "agent", "user")
}

func TestUnknownMembersAreTakenFromAServerButNotFromAClient(t *testing.T) {
	const later = `"colour":"red"`
	withLater := func(written string) string {
		t.Helper()
		if strings.Count(written, `"rank"`) != 2 {
			t.Fatalf("%s does not have one group and one step", written)
		}
		return strings.ReplaceAll(written, `"rank"`, later+`,"rank"`)
	}
	server, one, other := newPeer(t, "server"), newPeer(t, "one"), newPeer(t, "other")
	one.Agent(rt.Step("g", "a"))
	one.greet(server)
	one.send(server, withLater(one.push()))
	other.receive(withLater(other.send(server, other.hello()).Reply), "")
	other.Agent(rt.Status("a", record.Done))
	for _, id := range []string{"g", "a"} {
		if pushed, served := server.Tree.Node(id).Unknown, other.Tree.Node(id).Unknown; pushed != "" || served != later {
			t.Errorf("of %s, the server kept %q and the client %q", id, pushed, served)
		}
	}
}

func TestAFrameThatCannotBeUsedIsRefusedWithItsCause(t *testing.T) {
	server, one, other := trio(t)
	one.Agent(rt.Step("g", "c"))
	written := one.push()
	for _, test := range []struct{ old, now, code, cause string }{
		{`"format":3`, `"format":99`, record.CodeOutdated, "format 99"},
		{`"format":3`, `"format":2`, record.CodeOutdated, "format 2"},
		{`"format":3,`, ``, record.CodeOutdated, "format 0"},
		{`"push"`, `"delta"`, record.CodeInvalid, "type"},
		{one.Ledger.Head.Secret, other.Ledger.Head.Secret, record.CodeInvalid, "prove"},
		{`"agent"`, `"nobody"`, record.CodeInvalid, "changes[0].actor"},
	} {
		_, refusal := one.trySend(server, strings.Replace(written, test.old, test.now, 1))
		if refusal == nil || refusal.Code != test.code || !strings.Contains(refusal.Message, test.cause) {
			t.Errorf("%+v gave %v", test, refusal)
		}
	}

	withoutGroup := strings.Replace(one.sync(server), `"group":"g"`, `"group":"nowhere"`, 1)
	other.WantCode(record.CodeInvalid, other.Run(record.Request{}, func() *record.Refusal {
		_, refusal := other.replica.Receive(withoutGroup)
		return refusal
	}))
	other.Want("G: A B")
}
