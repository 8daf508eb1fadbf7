package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// probe names a device's copy of the plan.
type probe struct {
	epoch, client string
	roles         []string
}

func (p *probe) Fields(c *json.Codec) {
	c.Text("epoch", &p.epoch)
	c.Text("client", &p.client)
	c.Texts("roles", &p.roles)
}

// HeadAnswersProbe reports whether the running command holds a probe that needs no record but the head.
func (r *Replica) HeadAnswersProbe() bool {
	args, _ := r.ledger.Request.StrictArgs()
	p := &probe{}
	needsClients := args != "" && json.Decode(args, p) == nil && p.epoch == "" && p.client != ""
	return !needsClients || len(r.ledger.Request.Roles) == 0
}

// Probe says what has become of a device's copy of the plan, and changes nothing. It is the one command that
// a caller with no role may run, since an app forgets whose chat it has deleted. Only a holder knows a copy's
// random names, and all that such a caller can learn is that its copy was deleted.
func (r *Replica) Probe(args json.Value) (answer string, refusal *record.Refusal) {
	p := &probe{}
	fault := json.Decode(args, p)
	epoch, client := p.epoch, p.client
	switch head := &r.ledger.Head; {
	case r.holdsDeleted(epoch, client):
		return record.WriteFrame(frameDeleted, &deletedFrame{epoch: epoch, client: client, empty: head.Epoch == ""}), nil
	case len(r.ledger.Request.Roles) == 0:
		return "", record.Refuse(record.CodeForbidden, "The caller has no role in this chat.")
	case fault != nil:
		return "", record.BadFrame(fault.String())
	case r.knowsCopy(epoch, client) && r.roles().Covers(record.RolesNamed(p.roles)):
		// With fewer roles than the copy had, the caller is somebody else with whom the chat is shared.
		return bareFrame(frameKnown), nil
	}
	return bareFrame(frameUnknown), nil
}

// knowsCopy goes by the client for a copy whose first push was never answered.
func (r *Replica) knowsCopy(epoch, client string) bool {
	head := &r.ledger.Head
	if epoch == "" {
		return r.clients.Rows[client] != nil
	}
	return epoch == head.Epoch || head.Former.Has(epoch)
}
