package engine

import (
	"errors"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/jsbridge"
)

func TestAPanicCostsOneCommandAndItsInstance(t *testing.T) {
	e := Native(1)
	// A bridge that jsbridge.New did not make panics in every command.
	e.slots[0].instance = nativeInstance{new(jsbridge.Bridge)}
	add := Request{Chat: "c", Command: protocol.Command{Kind: "add", Args: `{"title":"Mine"}`}}

	_, err := e.Run(t.Context(), add)
	if cause, ok := errors.AsType[*protocol.Error](err); !ok || cause.Code != protocol.Engine || !strings.Contains(cause.Message, "nil pointer") {
		t.Errorf("the panic gave %v", err)
	}
	if reply, err := e.Run(t.Context(), add); err != nil || reply.Change == nil {
		t.Errorf("the next command gave %+v, %v", reply, err)
	}
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestNativeMemoryDoesNotGrowWithTheNumberOfChats(t *testing.T) {
	const idleBytes, note = 2 << 20, 16_000
	e := newEngine(native{}, 1, idleBytes)
	add := protocol.Command{Kind: "add", Args: `{"title":"Mine","note":"` + strings.Repeat("🙂", note/4) + `"}`}
	before := liveBytes()
	for chat := range 10 * idleBytes / note {
		if hosttest.Must(e.Run(t.Context(), Request{Chat: strconv.Itoa(chat), Command: add})).Change == nil {
			t.Fatal("nothing was added")
		}
	}
	if held := liveBytes() - before; held > 2*idleBytes {
		t.Errorf("%d bytes are held", held)
	}
	runtime.KeepAlive(e)
}
