package lease_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/lease"
)

func TestAReportReplacesItsAgentsLeaseAndEndsThoseThatHaveLapsed(t *testing.T) {
	lead, scout := lease.Lease{Activity: lease.Waiting, Expires: 900}, lease.Lease{Agent: "scout", Activity: lease.Working, Expires: 500}
	stored := []lease.Lease{lead, scout, {Agent: "dead", Activity: lease.Working, Expires: 100}}
	renewed, dead := lease.Lease{Activity: lease.Working, Expires: 30_100}, lease.Lease{Agent: "dead"}

	running, writes := lease.Apply(stored, lease.Report{Activity: lease.Working}, 100)
	if !slices.Equal(running, []lease.Lease{scout, renewed}) || !slices.Equal(writes, []lease.Lease{dead, renewed}) {
		t.Errorf("working left %v and wrote %v", running, writes)
	}
	running, writes = lease.Apply(stored, lease.Report{Activity: lease.Idle, Agent: "scout"}, 100)
	if !slices.Equal(running, []lease.Lease{lead}) || !slices.Equal(writes, []lease.Lease{{Agent: "scout"}, dead}) {
		t.Errorf("idle left %v and wrote %v", running, writes)
	}
}

func TestOneLeaseTooManyReplacesTheOneThatEndsFirst(t *testing.T) {
	var stored []lease.Lease
	for i := range 100 {
		stored = append(stored, lease.Lease{Agent: strconv.Itoa(i), Activity: lease.Waiting, Expires: int64(1000 - i)})
	}
	if running, writes := lease.Apply(stored, lease.Report{Activity: lease.Working}, 0); len(running) != 100 || writes[0] != (lease.Lease{Agent: "99"}) {
		t.Errorf("%d leases run, after the writes %v", len(running), writes)
	}
}

func TestAFrameSaysTheBusiestActivityAndWhatIsLeftOfIt(t *testing.T) {
	summary := lease.Summarize([]lease.Lease{{"a", lease.Working, 300}, {"b", lease.Working, 500}, {"", lease.Waiting, 900}}, 0)
	for now, want := range map[int64]string{
		100: `"working","ttl":400,"waiting":true`, 500: `"waiting","ttl":400`, 900: `"idle"`,
	} {
		if got := summary.Frame(now, 7); got != `{"type":"activity","format":3,"activity":`+want+`,"n":7}` {
			t.Errorf("at %d the frame is %s", now, got)
		}
	}
}

func TestABadReportIsRefusedWithItsCause(t *testing.T) {
	for members, cause := range map[string]string{
		`"format":3,"activity":"dance"`:                                          "invalid_argument activity",
		`"format":3,"activity":"idle","agent":""`:                                "invalid_argument agent",
		`"format":3,"activity":"waiting","ttl":0`:                                "invalid_argument ttl",
		`"format":3,"activity":"waiting","ttl":1.5`:                              "invalid_argument ttl",
		`"format":3,"activity":"idle","pad":"` + strings.Repeat("x", 1024) + `"`: "invalid_argument KiB",
		`"activity":"working"`:                                                   "outdated version",
	} {
		code, word, _ := strings.Cut(cause, " ")
		if _, refusal := lease.ReadFrame(`{"type":"activity",` + members + `}`); refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, word) {
			t.Errorf("%.60s gave %v", members, refusal)
		}
	}
}
