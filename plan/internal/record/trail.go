package record

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// The trail lists the keys that a server's last writes changed, so that another process can read just those.
// It has a line for each write: a line break, the stamp that the write replaced, and the keys, each after a space.
// Its end is in the head, and the lines before that are in a ring of pages.

const (
	// trailPages is the size of the ring. It covers about 150 usual writes.
	trailPages = 32
	// longestTrailEnd is how many bytes ride in the head, which every write stores anyway.
	longestTrailEnd = 300
	// longestTrailLine is in bytes. A longer line has unlisted in place of its keys.
	longestTrailLine = 15 << 10
	unlisted         = " *"
)

type trailPage struct{ lines string }

func (p *trailPage) Fields(c *json.Codec) { c.Text("lines", &p.lines) }

// lastWrite is what this ledger wrote last. A host may have failed to store that, and says nothing either way.
type lastWrite struct {
	// replaced is the stamp before it, and pages the count of the trail's pages then.
	replaced string
	pages    int
	keys     string
}

func trailSlot(page int) string { return strconv.Itoa(page % trailPages) }

// extendTrail adds the line of a write whose head still has the old stamp.
func (l *Ledger) extendTrail(w *Writes) {
	head := &l.Head
	if l.Request.Mode != ModeServer || l.Wiped {
		// What a trail leads to must be the stored plan, so it cannot go on past a write that it does not list.
		l.trail.Clear()
		head.TrailEnd, head.TrailPages = "", 0
		l.trail.flush(prefixes[Trail], false, w)
		l.lastWrite = lastWrite{}
		return
	}
	l.lastWrite = lastWrite{head.Stamp, head.TrailPages, w.keys()}
	head.TrailEnd += "\n" + head.Stamp + l.lastWrite.keys
	if len(head.TrailEnd) > longestTrailEnd {
		head.TrailPages++
		l.trail.Set(trailSlot(head.TrailPages), &trailPage{head.TrailEnd})
		l.trail.flush(prefixes[Trail], false, w)
		l.lastWrite.keys += " " + prefixes[Trail] + trailSlot(head.TrailPages)
		head.TrailEnd = ""
	}
}

// keys gives all but the head's, as a line of the trail has them.
func (w *Writes) keys() string {
	var line []byte
	for _, put := range w.Put[1:] {
		line = append(append(line, ' '), put.Key...)
	}
	for _, key := range w.Delete {
		line = append(append(line, ' '), key...)
	}
	if len(line) > longestTrailLine {
		return unlisted
	}
	return string(line)
}

// Behind gives the keys of the records in which the stored plan may differ from this one, the head's among them.
// read holds what is known of the stored plan: its head, and maybe more. If that lacks pages of the trail, it gives
// only their keys and the head's. It gives none if the trail does not say.
func (l *Ledger) Behind(read map[string]json.Value) []string {
	stored := &Ledger{}
	if stored.loadHead(read[HeadKey]) != nil {
		return nil
	}
	known := l.Head.TrailPages
	if l.lastWrite.replaced != "" {
		known = l.lastWrite.pages
	}
	if stored.Head.TrailPages > known+trailPages {
		return nil
	}
	keys, trail, hasPages := HeadKey, "", true
	for n := known + 1; n <= stored.Head.TrailPages; n++ {
		key, page := prefixes[Trail]+trailSlot(n), &trailPage{}
		hasPages = hasPages && read[key] != "" && json.Decode(read[key], page) == nil
		keys, trail = keys+" "+key, trail+page.lines
	}
	if hasPages {
		keys += l.keysOn(trail + stored.Head.TrailEnd + "\n" + stored.Head.Stamp)
	}
	if strings.Contains(keys, unlisted) {
		return nil
	}
	return Distinct(strings.Split(keys, " "))
}

// keysOn gives the keys in which this plan differs from the end of a trail.
func (l *Ledger) keysOn(trail string) (keys string) {
	_, since, found := strings.Cut(trail, "\n"+l.Head.Stamp)
	if !found && l.lastWrite.replaced != "" { // The last write was not stored, so it is to be undone.
		_, since, found = strings.Cut(trail, "\n"+l.lastWrite.replaced)
		keys = l.lastWrite.keys
	}
	if !found {
		return unlisted
	}
	for _, line := range strings.Split(since, "\n") {
		if start := strings.IndexByte(line, ' '); start >= 0 {
			keys += line[start:]
		}
	}
	return keys
}

// ByKey gives records by their keys.
func ByKey(values []string) map[string]json.Value {
	records := map[string]json.Value{}
	for _, value := range values {
		key, record := splitRecord(value)
		records[key] = record
	}
	return records
}
