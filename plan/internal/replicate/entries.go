package replicate

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// entry is one line of the log: what one version of the plan did.
type entry struct {
	// version is 0 for a line that a refill brought back from a lost history.
	version int
	tag     string
	events  []event
}

// event is one thing that a version did. It holds no text of the plan.
type event struct {
	kind eventKind
	// id is a node's, or for applied a change's.
	id     string
	detail string
}

// eventKind is the sign that starts an event's word in the log.
type eventKind string

const (
	// changed has the part of the node as its detail. With none, the node was made or dropped.
	changed eventKind = ""
	// applied follows the events of a change that applied whole.
	applied eventKind = "#"
	// overwritten has the hash of a text of the user's, which a device replaced without having seen it.
	overwritten eventKind = "!"
	// leftOut says that a refill of the node was not taken, or not all of it.
	leftOut eventKind = "?"
	// unvouched says that work of the agent's on the node came from a device that lacks the role agent.
	unvouched eventKind = "^"
	// touched names a node that changed in none of its parts, or only as a lost history had it.
	touched eventKind = "~"
	// anything may have changed: the log starts here, or the version was too large to describe.
	anything eventKind = "*"

	signs = string(applied + overwritten + leftOut + unvouched + touched + anything)
)

// parseLog reads lines. Each is a line break and then its version, its tag and a word for each event, every one
// followed by a space. A word is "<sign><id>.<detail>", less what the event lacks.
func parseLog(lines string) (entries []entry) {
	for _, line := range strings.Split(lines, "\n")[1:] {
		var e entry
		version, line, _ := strings.Cut(line, " ")
		e.version, _ = json.WholeNumber(version) // What is no number counts as brought back.
		e.tag, line, _ = strings.Cut(line, " ")
		for _, word := range strings.Split(line, " ") {
			if word != "" {
				e.events = append(e.events, parseEvent(word))
			}
		}
		entries = append(entries, e)
	}
	return entries
}

func parseEvent(word string) (e event) {
	if strings.IndexByte(signs, word[0]) >= 0 {
		e.kind, word = eventKind(word[:1]), word[1:]
	}
	e.id, e.detail, _ = strings.Cut(word, ".")
	return e
}

func entryAt(p record.Position, events ...event) entry { return entry{p.Version, p.Tag, events} }

func (e entry) broughtBack() bool { return e.version == 0 }

// start is how the entry's line begins, which tells it from every other.
func (e entry) start() string { return "\n" + strconv.Itoa(e.version) + " " + e.tag + " " }

func (e entry) line() string {
	line := []byte(e.start())
	for _, event := range e.events {
		line = append(append(line, event.kind...), event.id...)
		if event.detail != "" {
			line = append(append(line, '.'), event.detail...)
		}
		line = append(line, ' ')
	}
	return string(line)
}

// eventsOf gives the events of one kind, in order.
func eventsOf(entries []entry, kind eventKind) (events []event) {
	for _, e := range entries {
		for _, event := range e.events {
			if event.kind == kind {
				events = append(events, event)
			}
		}
	}
	return events
}

// searchLog gives the same for a kind that has a sign, and parses nothing else. Every sync needs a few of those,
// and only a refill needs whole entries.
func searchLog(lines string, kind eventKind) (events []event) {
	for _, rest := range strings.Split(lines, " "+string(kind))[1:] {
		word, _, _ := strings.Cut(rest, " ")
		id, detail, _ := strings.Cut(word, ".")
		events = append(events, event{kind, id, detail})
	}
	return events
}

// idsOf gives the ids that events name.
func idsOf(events []event) map[string]bool {
	ids := map[string]bool{}
	for _, event := range events {
		ids[event.id] = true
	}
	return ids
}
