package plan

import "github.com/chatplan/chatplan/plan/internal/record"

// Load rebuilds a plan from the values of all its records, in any order. With none, the plan is empty.
// The error is a [*Refusal] whose code is "outdated" if a newer release wrote them, and else "damaged".
func Load(values []string) (*Plan, error) {
	p := New()
	if len(values) == 0 {
		return p, nil
	}
	if err := p.Reload(values, nil); err != nil {
		return nil, err
	}
	return p, nil
}

// Reload catches up with what another holder of the plan has stored: the values that it put, the head's
// among them, and the keys that it deleted. After an error, which is as for [Load], drop the Plan.
func (p *Plan) Reload(values, deleted []string) error {
	nodes, refusal := p.ledger.Load(values, deleted)
	if refusal != nil {
		return asError(refusal)
	}
	p.tree.Raw().Load(nodes)
	return asError(p.checkWhole())
}

// Stamp is different after every write, and "" before the first. The record with the key "head" holds
// it as "stamp", so comparing the two tells whether the Plan is the stored one.
func (p *Plan) Stamp() string { return p.ledger.Head.Stamp }

func (p *Plan) checkWhole() *record.Refusal {
	head, counts := &p.ledger.Head, p.tree.Counts()
	if head.Records != p.ledger.Count() || head.Nodes != p.tree.NodeCount() || head.Total != counts.Total || head.Done != counts.Done {
		return record.Damaged("its records are not the ones that its head counts")
	}
	for seq := head.Acked + 1; seq <= head.Seq; seq++ {
		if p.tree.UnsentChange(seq) == nil {
			return record.Damaged("an unsent change is missing")
		}
	}
	if !p.tree.Sound() {
		return record.Damaged("its items do not fit together")
	}
	return nil
}
