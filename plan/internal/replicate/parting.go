package replicate

// parting is what a client's history and the server's have each done since they parted.
type parting struct {
	// mine is all that the client's has done. lost is the part of that which the server has not heard of
	// from another client either, and lostLines its lines.
	mine, lost effects
	lostLines  string
	// fresh is what the server's has done and the client has not seen.
	fresh effects
}

// partingOf takes each side's entries since their last common one.
func partingOf(clients, servers []entry) parting {
	p := parting{mine: newEffects(), lost: newEffects(), fresh: newEffects()}
	for _, e := range unheardEntries(servers, clients) {
		p.fresh.add(e.events...)
	}
	for _, e := range unheardEntries(clients, servers) {
		p.lost.add(e.events...)
	}
	var lostLines []byte
	onServer, notTaken := tagsOf(servers), idsOf(eventsOf(clients, leftOut))
	for _, e := range clients {
		p.mine.add(e.events...)
		for _, event := range e.events {
			// The client has the line of a refill that was left out, but has not seen its effect.
			if e.broughtBack() && onServer[e.tag] && event.detail == removalPart && notTaken[event.id] {
				p.fresh.add(event)
			}
		}
		if !onServer[e.tag] {
			lostLines = append(lostLines, entry{0, e.tag, e.events}.line()...)
		}
	}
	p.lostLines = string(lostLines)
	// The device that was told of what a refill left out may be another, and each must show what it gives up.
	for _, change := range eventsOf(clients, changed) {
		if p.fresh.events[event{kind: leftOut, id: change.id}] {
			p.lost.add(change)
		}
	}
	return p
}

// unheardEntries gives the entries that the other side lacks. It takes out of them the changes that both sides
// have applied, which happens when their maker never got the answer and sent them again.
func unheardEntries(entries, others []entry) (unheard []entry) {
	knownTags, knownChanges := tagsOf(others), idsOf(eventsOf(others, applied))
	for _, e := range entries {
		if knownTags[e.tag] {
			continue
		}
		var kept, ofChange []event
		for _, event := range e.events {
			ofChange = append(ofChange, event)
			if event.kind == applied {
				if !knownChanges[event.id] {
					kept = append(kept, ofChange...)
				}
				ofChange = nil
			}
		}
		kept = append(kept, ofChange...)
		e.events = kept
		unheard = append(unheard, e)
	}
	return unheard
}

func tagsOf(entries []entry) map[string]bool {
	tags := map[string]bool{}
	for _, e := range entries {
		tags[e.tag] = true
	}
	return tags
}

// effects is a set of events, which tells what they did to each node.
type effects struct {
	events map[event]bool
	nodes  map[string]bool
}

func newEffects() effects { return effects{map[event]bool{}, map[string]bool{}} }

func (e effects) add(events ...event) {
	for _, event := range events {
		e.events[event] = true
		if event.kind == changed {
			e.nodes[event.id] = true
		}
	}
}

func (e effects) madeOrDropped(id string) bool { return e.namesPart(id, "") }

// namesPart reports whether an event says outright that this part of the node changed.
func (e effects) namesPart(id, part string) bool { return e.events[event{changed, id, part}] }

func (e effects) mayHaveChanged(id, part string) bool {
	return e.events[event{kind: anything}] || e.madeOrDropped(id) || e.namesPart(id, part)
}

func (e effects) mayHaveTouched(id string) bool {
	return e.events[event{kind: anything}] || e.nodes[id]
}
