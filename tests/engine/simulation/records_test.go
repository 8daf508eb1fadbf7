package simulation_test

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// node is a stored group or item. The zero value stands for none.
type node struct {
	Kind, ID, Group, Rank, Title, Status, Note, AgentNote, Agent, Ticked string
	Origin, UserNote, LiftedBy                                           string
	Removal, Ticks, Moves, Holds                                         int
	Blocked, Barred, Unlisted, Pinned, Held, Ordered, Omitted            bool
	Checked, Skipped, LastFailed                                         bool
	LastTool, StartedAt, FinishedAt                                      string
	// These are set on the trace of a dropped step.
	Step, Task             string
	Work, Former, Replaces rawJSON
	// record is the JSON that it was read from.
	record string
}

// rawJSON keeps a list as its text, so that nodes can be compared.
type rawJSON string

func (r *rawJSON) UnmarshalJSON(text []byte) error {
	*r = rawJSON(text)
	return nil
}

func (n node) live() bool {
	return n.ID != "" && n.Kind != "group" && n.Kind != "dropped" && n.Removal == 0
}

func (n node) open() bool { return n.live() && n.Status != "done" }

// nodes holds a replica's nodes by id.
type nodes map[string]node

// reader reads nodes, and decodes each record once.
type reader map[string]node

func (known reader) read(records map[string]string) nodes {
	all := nodes{}
	for key, record := range records {
		if !strings.HasPrefix(key, "node/") {
			continue
		}
		n, found := known[record]
		if !found {
			n = decode[node](record)
			n.record = record
			known[record] = n
		}
		all[n.ID] = n
	}
	return all
}

func (all nodes) sorted() []node {
	return slices.SortedFunc(maps.Values(all), func(a, b node) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID, b.ID)) })
}

// snapshot draws the plan from its records, as a page does, but for the nodes that hide names.
func (all nodes) snapshot(hide func(node) bool) (snapshot plan.Snapshot) {
	sorted, lists := all.sorted(), map[string][]plan.Item{}
	for _, n := range sorted {
		if n.live() && !hide(n) {
			item := plan.Item{ID: n.ID, Title: n.Title, Status: plan.Status(n.Status), Origin: plan.Agent}
			item.Blocked, item.Held, item.Pinned, item.Agent = n.Blocked, n.Held, n.Pinned, n.Agent
			item.Checked, item.Skipped, item.FinishedAt = n.Checked, n.Skipped, n.FinishedAt
			if n.Kind == "own" || n.Origin != "" {
				item.Origin = plan.User
			}
			lists[n.Group] = append(lists[n.Group], item)
		}
	}
	for _, n := range sorted {
		if steps := lists[n.ID]; steps != nil {
			group := plan.Group{ID: n.ID, Title: n.Title, Todos: steps, Held: n.Held}
			group.Status = conformance.StatusOf(group)
			snapshot.Groups = append(snapshot.Groups, group)
		}
	}
	snapshot.Todos = lists[""]
	return snapshot
}

// unsentID gives the id of the change that has this number in a replica's outbox, or "".
func unsentID(r *conformance.Replica, seq int) string {
	return decode[struct{ ID string }](cmp.Or(r.Records["outbox/"+strconv.Itoa(seq)], "{}")).ID
}

type refusedRecord struct {
	N                           int
	ID, Title, Note, Code, Kept string
	Group, After                string
	Lost                        lostWords
}

// refusals gives what a device shows as refused, oldest first.
func refusals(d *device) (records []refusedRecord) {
	for key, value := range d.Records {
		if strings.HasPrefix(key, "refused/") {
			records = append(records, decode[refusedRecord](value))
		}
	}
	slices.SortFunc(records, func(a, b refusedRecord) int { return a.N - b.N })
	return records
}
