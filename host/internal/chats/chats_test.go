package chats

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/lease"
)

// ear is a Listener.
type ear struct {
	mu     sync.Mutex
	frames []string
}

func (e *ear) Send(frame []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.frames = append(e.frames, string(frame))
}

func (*ear) IsViewer() bool { return false }

func (e *ear) Queue(frame []byte) { e.Send(frame) }

func (e *ear) expect(t *testing.T, want ...string) {
	t.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	if !slices.Equal(e.frames, want) {
		t.Errorf("heard %q, want %q", e.frames, want)
	}
	e.frames = nil
}

func join(t *testing.T, c *Chats) *ear {
	t.Helper()
	e := &ear{}
	if err := c.Join(t.Context(), "c", e); err != nil {
		t.Fatal(err)
	}
	return e
}

func report(c *Chats, text string, from Listener) {
	parsed, refusal := lease.ReadReport(text)
	if refusal != nil {
		panic(refusal)
	}
	hosttest.Must(c.Report(context.Background(), "c", parsed, from))
}

func says(members string) string { return `{"type":"activity","format":3,"activity":` + members + `}` }

func TestListenersHearOneActivityForAllAgents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(nil, nil)
		sender, other := join(t, c), join(t, c)
		report(c, `{"activity":"waiting","ttl":999999999,"n":7}`, sender)
		sender.expect(t, says(`"waiting","ttl":86400000,"n":7`))
		other.expect(t, says(`"waiting","ttl":86400000`))

		report(c, `{"activity":"working","agent":"scout","ttl":999999}`, sender)
		sender.expect(t)
		other.expect(t, says(`"working","ttl":30000,"waiting":true`))

		time.Sleep(40 * time.Second)
		other.expect(t)
		join(t, c).expect(t, says(`"waiting","ttl":86360000`))

		report(c, `{"activity":"idle"}`, nil)
		other.expect(t, says(`"idle"`))
		join(t, c).expect(t)
	})
}

func TestLeaseLapsesUnlessItIsRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(nil, nil)
		held := c.leases.(*memoryLeases)
		for _, chat := range []string{"c", "dead"} {
			hosttest.Must(c.Report(t.Context(), chat, lease.Report{Activity: lease.Working}, nil))
		}
		time.Sleep(lease.Short*time.Millisecond - time.Second)
		report(c, `{"activity":"waiting"}`, nil)
		for _, want := range []int{1, 0} {
			time.Sleep(lease.Short*time.Millisecond - time.Second)
			synctest.Wait()
			held.mu.Lock()
			if len(held.byChat) != want {
				t.Errorf("%d chats have leases, want %d", len(held.byChat), want)
			}
			held.mu.Unlock()
		}
	})
}

func TestKeeperRenewsWorkUntilItIsToldOtherwise(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(nil, nil)
		page, keeper := join(t, c), NewKeeper(c)
		keeper.Set("c", "", lease.Working)
		time.Sleep(25 * time.Second)
		page.expect(t, slices.Repeat([]string{says(`"working","ttl":30000`)}, 3)...)

		keeper.Set("c", "", lease.Waiting)
		time.Sleep(time.Hour)
		page.expect(t, says(`"waiting","ttl":86400000`))

		keeper.Set("c", "scout", lease.Working)
		if got := keeper.Activity("c"); got != lease.Working {
			t.Errorf("the chat is %s", got)
		}
		keeper.Close()
		time.Sleep(48 * time.Hour)
		page.expect(t, says(`"working","ttl":30000,"waiting":true`))
	})
}

func TestOnlyAnotherProcesssChangeAsksForAHello(t *testing.T) {
	c := New(nil, nil)
	page := join(t, c)
	step := func(from, to, broadcast string) {
		c.rooms.announceStep("c", commandRun{Outcome: protocol.Outcome{Broadcast: broadcast}, OldHead: []byte(from), NewHead: []byte(to)}, nil)
	}
	c.rooms.announceHead("c", []byte("1"))
	step("1", "1", "")
	step("1", "2", "delta")
	step("2", "3", "")
	c.rooms.announceHead("c", []byte("3"))
	page.expect(t, "delta")

	// A read here sees the other's change first, and tells the page nothing.
	step("4", "4", "")
	c.rooms.announceHead("c", []byte("4"))
	c.rooms.announceHead("c", []byte("4"))
	page.expect(t, protocol.ChangedFrame)
}
