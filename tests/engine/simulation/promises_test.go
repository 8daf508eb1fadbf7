package simulation_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// promises follows some changes from their making to the end of the history.
//
// A tracer is an item whose changes come one after another, each made where the one before shows. So the
// plan must end with its last state that any device held, or a later one. A contested item is reworded
// anywhere at any time, so each of its texts must stay, be reworded by someone who saw it, or be reported.
type promises struct {
	tracers  []*tracer
	holdings map[*conformance.Replica]*holdings
	// texts counts the texts made so far.
	texts int
	// excusedTexts were reported, knowingly replaced, or deleted with their plan.
	excusedTexts map[string]bool
	// restored holds the ids that a user has brought back, and deleted those that went with their plan.
	restored, deleted map[string]bool
}

type tracer struct {
	id     string
	states []node
	// changes holds the id of the change that made each state, if that was queued.
	changes []string
	// ended is set once a state has come twice, since it can then no longer be told which is shown.
	ended bool
	// excused holds the changes that a device has reported as lost.
	excused map[fieldChange]bool
}

// fieldChange names the state in which a field of [shown] got its value.
type fieldChange struct{ state, field int }

// holdings is what one device's storage has held.
type holdings struct {
	// furthest is the index of each tracer's latest state. removed holds what its user removed, with the group.
	furthest map[string]int
	removed  map[string]string
	// givenUp holds the texts that it has stopped showing in a rebase.
	givenUp map[string]bool
}

func newPromises() promises {
	return promises{
		holdings:     map[*conformance.Replica]*holdings{},
		excusedTexts: map[string]bool{}, restored: map[string]bool{}, deleted: map[string]bool{},
	}
}

func newHoldings() *holdings {
	return &holdings{map[string]int{}, map[string]string{}, map[string]bool{}}
}

func (h *holdings) clone() *holdings {
	return &holdings{maps.Clone(h.furthest), maps.Clone(h.removed), maps.Clone(h.givenUp)}
}

func isFollowed(n node) bool { return strings.HasPrefix(n.Title, "Tracer ") || isContested(n) }

func isContested(n node) bool { return strings.HasPrefix(n.Title, "Contested ") }

const (
	shownFields = 6
	heldField   = 4
)

// shown is what a user sees of an item.
func shown(n node) [shownFields]any {
	return [...]any{n.Title, n.Status, n.Note, n.UserNote, n.Held, n.Removal > 0}
}

// agree compares one field of what two states show. An item that is gone agrees on none with one that is there.
// A step can have got a newer hold, from a late one on work that it may have taken the place of.
func agree(a, b node, field int) bool {
	heldAnew := field == heldField && b.Kind == "step" && b.Held && b.Holds > a.Holds
	return a.ID == b.ID && (shown(a)[field] == shown(b)[field] || heldAnew)
}

func (s *simulation) newText(start string) string {
	s.texts++
	return start + " " + strconv.Itoa(s.texts)
}

func (s *simulation) run(r *conformance.Replica, name, format string, args ...any) conformance.Reply {
	c := command{Kind: name, Args: fmt.Sprintf(format, args...)}
	if strings.HasPrefix(name, "todo_") {
		c.Kind, c.Tool = "call", name
	}
	return s.do(r, c, nil)
}

func (s *simulation) advanceTracer(r *conformance.Replica) {
	held, title := s.read(r.Records), s.newText("Tracer")
	ready := slices.DeleteFunc(slices.Clone(s.tracers), func(t *tracer) bool {
		return t.ended || shown(held[t.id]) != shown(t.states[len(t.states)-1]) || held[t.id].Ticks != t.states[len(t.states)-1].Ticks
	})
	var t *tracer
	switch {
	case len(ready) > 0 && !s.chance(4):
		t = pick(s, ready...)
		s.change(r, held[t.id], title)
	case s.calm && s.chance(2):
		t = &tracer{id: s.run(r, "todo_add", `{"title":%q,"group":%q}`, title, "Of "+title).Result.Item.ID}
	default:
		t = &tracer{id: s.run(r, "add", `{"title":%q}`, title).Result.Item.ID}
	}
	if t.states == nil {
		s.tracers, t.excused = append(s.tracers, t), map[fieldChange]bool{}
	}
	now := s.read(r.Records)[t.id]
	if len(t.states) > 0 && now == held[t.id] {
		return
	}
	t.ended = now.ID == "" || t.first(now) >= 0
	t.states, t.changes = append(t.states, now), append(t.changes, unsentID(r, r.Head().Seq))
	s.hold(r, t, len(t.states)-1)
}

func (s *simulation) change(r *conformance.Replica, n node, title string) {
	edits := [][2]string{{"update", `"status":"done"`}, {"update", `"status":"pending"`}, {"remove", `"":0`}}
	switch {
	case n.Removal > 0:
		edits = [][2]string{{"restore", `"":0`}}
	case n.Kind == "own":
		edits = append(edits, [2]string{"update", `"title":"` + title + `"`}, [2]string{"update", `"note":"` + title + `"`})
	default:
		edits = append(edits, [][2]string{
			{"todo_update", `"status":"done"`}, {"todo_update", `"title":"` + title + `"`},
			{"todo_update", `"note":"` + title + `"`}, {"todo_remove", `"":0`},
		}...)
	}
	if s.player.Steers && n.live() {
		edits = append(edits, [][2]string{
			{"steerRename", `"title":"` + title + `"`}, {"steerComment", `"text":"` + title + `"`},
			{pick(s, "steerHold", "steerApprove"), `"":0`},
		}...)
	}
	edit := pick(s, edits...)
	s.run(r, edit[0], `{"id":%q,%s}`, n.ID, edit[1])
}

// first gives the index of the first state that looks like n, or -1.
func (t *tracer) first(n node) int {
	return slices.IndexFunc(t.states, func(state node) bool { return shown(state) == shown(n) })
}

// hold notes that a replica has a state.
func (s *simulation) hold(r *conformance.Replica, t *tracer, state int) {
	if h := s.holdings[r]; h != nil && state >= h.furthest[t.id] {
		h.furthest[t.id] = state
	}
}

func (s *simulation) addContested() {
	s.run(s.server, "add", `{"title":%q,"note":%q}`, s.newText("Contested"), s.newText("Note"))
}

func (s *simulation) contest(r *conformance.Replica) {
	for _, n := range s.read(r.Records).sorted() {
		if !isContested(n) {
			continue
		}
		switch how := s.random.IntN(8); {
		case n.Removal > 0:
			s.run(r, "restore", `{"id":%q}`, n.ID)
		case how < 1:
			s.run(r, "remove", `{"id":%q}`, n.ID)
		case how < 3:
			s.run(r, "update", `{"id":%q,"note":%q}`, n.ID, s.newText("Note"))
			s.excusedTexts[n.Note] = true
		case how < 5:
			s.run(r, "update", `{"id":%q,"title":%q}`, n.ID, s.newText("Contested"))
			s.excusedTexts[n.Title] = true
		default:
			s.run(r, "update", `{"id":%q,"title":%q,"note":%q}`, n.ID, s.newText("Contested"), s.newText("Note"))
			s.excusedTexts[n.Title], s.excusedTexts[n.Note] = true, true
		}
	}
}

func (s *simulation) noteRemoved(r *conformance.Replica, before, after nodes) {
	for id, n := range before {
		if h := s.holdings[r]; h != nil && n.live() && !after[id].live() {
			h.removed[id] = n.Group
		}
	}
}

func (s *simulation) noteReceived(d *device, frame string, before, after nodes, reply conformance.Reply) {
	if reply.Output == "deleted" {
		s.holdings[d.Replica] = newHoldings()
		s.noteDeleted(before)
		return
	}
	for _, record := range reply.Put {
		if strings.HasPrefix(string(record), `{"key":"refused/`) {
			s.noteRefused(d, decode[refusedRecord](string(record)), after)
		}
	}
	for _, t := range s.tracers {
		if n := after[t.id]; n.ID != "" {
			s.hold(d.Replica, t, t.first(n))
		} else if strings.Contains(frame, `"trimmed":true`) && slices.ContainsFunc(t.states, func(n node) bool { return n.Removal > 0 }) {
			// A viewer keeps no removed item, so it has none to give back.
			delete(s.holdings[d.Replica].furthest, t.id)
		}
	}
	givenUp := s.holdings[d.Replica].givenUp
	for id, n := range before {
		if isContested(n) {
			givenUp[n.Title] = givenUp[n.Title] || n.Title != after[id].Title
			givenUp[n.Note] = givenUp[n.Note] || n.Note != after[id].Note
		}
	}
}

// noteAnswer excuses each change of a device's that the server's frame refuses by its number.
func (s *simulation) noteAnswer(d *device, frame string) {
	if !strings.Contains(frame, `"refusals"`) {
		return
	}
	answer := decode[struct {
		Client   string
		Refusals []struct{ Seq int }
	}](frame)
	for _, refusal := range answer.Refusals {
		for _, t := range s.tracers {
			id := unsentID(d.Replica, refusal.Seq)
			if state := slices.Index(t.changes, id); state >= 0 && id != "" && answer.Client == d.Head().Client {
				for field := range shownFields {
					t.excused[fieldChange{state, field}] = true
				}
			}
		}
	}
}

// noteRefused excuses what the device had held of that item and no longer shows. It excuses no other field of
// the item, and no change that is made later.
func (s *simulation) noteRefused(d *device, refused refusedRecord, after nodes) {
	if (refused.ID == "") != (refused.Title == "") {
		s.Fatalf("%+v does not name its item", refused)
	}
	s.excusedTexts[refused.Lost.Title], s.excusedTexts[refused.Lost.Note] = true, true
	held := s.holdings[d.Replica]
	for _, t := range s.tracers {
		state, has := held.furthest[t.id]
		if !has || t.id != refused.ID {
			continue
		}
		if last := len(t.states) - 1; t.ended && state == last-1 {
			t.excuse(last, after[t.id]) // It may have held that one too, which cannot be told from an earlier one.
		}
		t.excuse(state, after[t.id])
	}
	for id, group := range held.removed {
		if id == refused.ID || group != "" && group == refused.ID {
			delete(held.removed, id)
		}
	}
}

func (t *tracer) excuse(state int, shows node) {
	for _, c := range t.missing(state, shows) {
		for ; c.state >= 0; c.state-- { // The field's earlier values went with it.
			t.excused[c] = true
		}
	}
}

func (s *simulation) noteDeleted(deleted nodes) {
	for id, n := range deleted {
		s.deleted[id], s.excusedTexts[n.Title], s.excusedTexts[n.Note] = true, true, true
	}
}

func (s *simulation) checkPromises() {
	final := s.read(s.server.Records)
	for _, n := range final {
		s.excusedTexts[n.Title], s.excusedTexts[n.Note] = true, true
	}
	for i, d := range s.devices {
		held := s.holdings[d.Replica]
		for text, lost := range held.givenUp {
			if lost && !s.excusedTexts[text] {
				s.Fatalf("device %d lost %q without a word", i, text)
			}
		}
		for _, t := range s.tracers {
			if state, has := held.furthest[t.id]; has && !s.deleted[t.id] && !t.isKept(state, final[t.id]) {
				s.Fatalf("device %d held\n%+v\nand it ended as\n%+v", i, t.states[state], final[t.id])
			}
		}
		for id := range held.removed {
			if final[id].live() && !s.restored[id] && !s.deleted[id] {
				s.Fatalf("%s, which device %d removed, is in the plan", id, i)
			}
		}
	}
}

// isKept reports whether each change up to a state shows in the end, or was reported. It also fails for a tick
// that was counted twice.
func (t *tracer) isKept(state int, final node) bool {
	lostUnreported := slices.ContainsFunc(t.missing(state, final), func(c fieldChange) bool { return !t.excused[c] })
	return !lostUnreported && final.Ticks <= slices.MaxFunc(t.states, func(a, b node) int { return a.Ticks - b.Ticks }).Ticks
}

// missing gives the changes that made a state, and that a node shows neither as they were nor changed since.
// It goes field by field, since a later change that no device held may be lost alone.
func (t *tracer) missing(state int, n node) (changes []fieldChange) {
	for field := range shownFields {
		if slices.ContainsFunc(t.states[state:], func(later node) bool { return agree(later, n, field) }) {
			continue
		}
		made := state
		for made > 0 && t.states[made-1].ID == t.states[state].ID && shown(t.states[made-1])[field] == shown(t.states[state])[field] {
			made--
		}
		changes = append(changes, fieldChange{made, field})
	}
	return changes
}
