package replicate

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/record"
	rt "github.com/chatplan/chatplan/plan/internal/rules/rulestest"
)

// pushUnheard has the server take a push and shorten its receipt, before the client gets any answer.
func (p *peer) pushUnheard(server *peer) {
	p.send(server, p.push())
	clients, name := server.replica.clients, p.Ledger.Head.Client
	server.Do(func() { clients.Set(name, clients.Shorten(clients.Rows[name])) })
}

func TestAClientListsWhatAShortenedReceiptWasAbout(t *testing.T) {
	server, one, other := trio(t)
	other.User(rt.Remove("b"))
	other.sync(server)
	one.roles = []string{"agent"}
	one.User(rt.Own("first"), rt.Own("second"))
	one.Agent(rt.Step("g", "c"))
	one.Do(func() {
		one.Tree.Submit(&record.Change{Actor: record.Agent, Partial: true, Ops: []*record.Op{rt.Status("b", record.Done), rt.Step("g", "d")}})
	})
	one.pushUnheard(server)
	one.sync(server)
	server.Want("G: A C D")
	one.Want("G: A C D")
	if kept := one.replica.refused.Rows["2"]; kept == nil || kept.Kept != keptItem {
		t.Errorf("the user is not offered their item: %+v", kept)
	}
	one.wantRefused("forbidden FIRST, forbidden SECOND, removed_by_user B")
}

func TestAClientListsWhatTheServerLacksOfAnUploadWithAShortenedReceipt(t *testing.T) {
	server, one, _ := trio(t)
	one.User(rt.Remove("b"))
	one.sync(server)
	local := newPeer(t, "local")
	barred := rt.Step("g", "again")
	barred.Title = "B"
	local.Agent(barred, rt.Step("g", "c"))
	local.greet(server)
	local.pushUnheard(server)
	local.sync(server)
	local.Want("G: A C")
	local.wantRefused("removed_by_user B")
}

func TestEveryItemOfARefusedPasteIsListedThoughTheReceiptIsFull(t *testing.T) {
	server, one, _ := trio(t)
	one.roles = []string{"agent"}
	var ops []*record.Op
	var want []string
	for i := range 900 {
		ops, want = append(ops, rt.Own("item"+strconv.Itoa(i))), append(want, "forbidden ITEM"+strconv.Itoa(i))
	}
	one.User(ops...)
	ack := one.send(server, one.push()).Reply
	if strings.Contains(ack, "item899") {
		t.Fatal("the receipt lists all")
	}
	one.receive(ack, "")
	one.wantRefused(strings.Join(want, ", "))
}
