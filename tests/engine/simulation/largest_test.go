//go:build extra

package simulation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

func TestALargeUploadTravelsInFramesThatFit(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	a.Mode = ""
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "- [ ] Item %d\n  %s\n", i, strings.Repeat(`"`, plan.MaxNote))
	}
	w.call(a.Replica, "import", file.String())
	before := a.Snapshot()
	if w.sync(a); a.Head().Seq < 2 || !same(w.server.Snapshot(), before) {
		t.Fatalf("after %d changes the server has %d items", a.Head().Seq, len(w.server.Snapshot().Todos))
	}
}
