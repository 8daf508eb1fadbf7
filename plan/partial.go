package plan

import (
	"github.com/chatplan/chatplan/plan/internal/record"
)

// What a server can do with only some of a plan's records.

// FromHead runs a command that needs no record but the head: a poll that finds nothing new, a probe, or a delete.
// It reports false for any other, which needs [Load] and [Plan.Do]. It is for the hosts of plan.wasm.
//
// A delete works whatever the state of the plan, even with a head that is missing or damaged. Its outcome lists
// no keys: the host deletes all that it has but the head's.
func FromHead(values []string, command Command) (out Outcome, ran bool) {
	kind := command.request.Kind
	if kind != "serve" && kind != "probe" && kind != "delete" {
		return Outcome{}, false
	}
	p := New()
	_, refusal := p.ledger.Load([]string{string(record.ByKey(values)[record.HeadKey])}, nil)
	p.ledger.Request = command.request
	switch {
	case kind == "delete" && (refusal == nil || refusal.Code != record.CodeOutdated):
		p.ledger.Head.Records = -1 // Whatever the head says, there is something to delete.
		return p.Do(command), true
	case refusal != nil:
	case kind == "serve" && p.replica.HeadAnswers(), kind == "probe" && p.replica.HeadAnswersProbe():
		out = p.Do(command)
		return out, out.Put == nil
	}
	return Outcome{}, false
}

// CatchUp is [Plan.Reload] for a server that does not know what another process has changed. keys are those that it
// has just read in one go, at first only "head", and values the records that it found.
//
// If those were not enough it changes nothing, and gives the keys to read for the next call. If the Plan is too
// far behind, it gives none and leaves [Plan.Stamp] as it was. After an error, drop the Plan.
func (p *Plan) CatchUp(keys, values []string) (need []string, err error) {
	read := record.ByKey(values)
	var deleted []string
	wasRead := map[string]bool{}
	for _, key := range keys {
		wasRead[key] = true
		if read[key] == "" {
			deleted = append(deleted, key)
		}
	}
	need = p.ledger.Behind(read)
	if need == nil {
		return nil, nil
	}
	for _, key := range need {
		if !wasRead[key] {
			return need, nil
		}
	}
	return nil, p.Reload(values, deleted)
}
