package engine

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
)

func open(tb testing.TB, memoryLimit int64) *Engine {
	tb.Helper()
	e := hosttest.Must(Sandboxed(tb.Context(), binary.Engine, Config{Instances: 1, MemoryLimit: memoryLimit, CacheDir: hosttest.CacheDir()}))
	tb.Cleanup(func() { _ = e.Close() })
	return e
}

func TestInstanceThatGrewLargeIsRetired(t *testing.T) {
	e := open(t, DefaultMemoryLimit)
	e.program.(*sandbox).retireAbove = 12 << 20
	for _, size := range []int{10, 4 << 20, 10} {
		reply := hosttest.Must(e.Run(t.Context(), Request{Chat: "c", Command: protocol.Command{Kind: "brief", Args: strings.Repeat(" ", size)}}))
		if retired := e.slots[0].instance == nil; retired != (size > 10) || reply.Outcome.Result == nil {
			t.Errorf("after %d bytes: retired is %t, and the result %s", size, retired, reply.Outcome.Result)
		}
	}
}

func TestACommandDoesNotWaitBehindAnotherChatsLongOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := Native(2)
		own := hosttest.Must(e.takeSlot(t.Context(), "c"))
		time.AfterFunc(longCommand/2, own.release)
		if hosttest.Must(e.takeSlot(t.Context(), "c")) != own {
			t.Error("it left its slot during a short command")
		}
		began := time.Now()
		if hosttest.Must(e.takeSlot(t.Context(), "c")) == own || time.Since(began) > 2*longCommand {
			t.Errorf("it waited %v", time.Since(began))
		}
	})
}
