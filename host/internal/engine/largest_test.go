//go:build extra

package engine

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
)

func TestIdlePlansAreDroppedBeforeTheMemoryFills(t *testing.T) {
	const limit, note = 16 << 20, 16_000
	e := open(t, limit)
	first := e.slots[0].instance
	add := protocol.Command{Kind: "add", Args: `{"title":"Mine","note":"` + strings.Repeat("🙂", note/4) + `"}`}
	for chat := range limit / note {
		if hosttest.Must(e.Run(t.Context(), Request{Chat: strconv.Itoa(chat), Command: add})).Change == nil {
			t.Fatal("nothing was added")
		}
	}
	if e.slots[0].instance != first {
		t.Error("the engine ran out of memory and was started again")
	}
}
