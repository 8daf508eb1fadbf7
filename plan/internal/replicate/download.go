package replicate

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// A plan that does not fit in a frame comes in parts. A client stores them aside, and shows none of it until the
// state that completes them. So any tab can go on with a download, also after a reload.

func (r *Replica) receivePart(frame json.Value) (string, *record.Refusal) {
	f, head := &partFrame{}, &r.ledger.Head
	if refusal := record.ReadFrame(frame, f); refusal != nil {
		return "", refusal
	}
	// Otherwise another tab has got further.
	if head.Client != "" && f.saw == head.Position && f.sawDownload == head.Download {
		if !f.follows {
			r.dropParts()
		}
		r.parts.Set(strconv.Itoa(len(r.parts.Rows)), &f.batch)
		head.Download = f.reaches
	}
	return greetAgain, nil
}

func (r *Replica) dropParts() {
	r.parts.Clear()
	r.ledger.Head.Download = record.Bookmark{}
}

// completed gives the nodes of the stored parts and of a last one, each as the latest has it.
func (r *Replica) completed(last *batch) (whole batch) {
	settled := map[string]bool{}
	for i, part := len(r.parts.Rows), last; part != nil; i, part = i-1, r.parts.Rows[strconv.Itoa(i-1)] {
		for _, n := range part.nodes {
			if !settled[n.ID] {
				settled[n.ID], whole.nodes = true, append(whole.nodes, n)
			}
		}
		for _, id := range part.gone {
			settled[id] = true
		}
	}
	return whole
}
