package conformance_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// native drives package plan. With reload set it rebuilds the plan from its records after every call.
type native struct {
	*plan.Plan
	t       *testing.T
	reload  bool
	records map[string]string
}

func (n *native) Run(call conformance.Call) plan.Result {
	command := call.Command()
	command.Now, command.Seed = time.Now().UnixMilli(), n.t.Name()
	out := n.Do(command)
	conformance.Store(n.records, out)
	if n.reload {
		var err error
		if n.Plan, err = plan.Load(slices.Collect(maps.Values(n.records))); err != nil {
			n.t.Fatal(err)
		}
	}
	return out.Result
}

func (n *native) Brief(call conformance.Call) plan.Brief {
	return n.BriefFor(call.As, call.Arguments().Turn)
}

func TestScenarios(t *testing.T) {
	conformance.RunScenarios(t, func(t *testing.T) conformance.Driver {
		return &native{plan.New(), t, false, map[string]string{}}
	})
}

func TestScenariosFromRecords(t *testing.T) {
	conformance.RunScenarios(t, func(t *testing.T) conformance.Driver {
		return &native{plan.New(), t, true, map[string]string{}}
	})
}
