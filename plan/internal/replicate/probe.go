package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// Probe says what has become of a device's copy of the plan, and changes nothing. It is the one command that
// a caller with no role may run, since an app forgets whose chat it has deleted. Only a holder knows a copy's
// random names, and all that such a caller can learn is that its copy was deleted.
func (r *Replica) Probe(args json.Value) (answer string, refusal *record.Refusal) {
	var epoch, client, roles string
	fault := json.Decode(args, json.Func(func(c *json.Codec) {
		c.Text("epoch", &epoch)
		c.Text("client", &client)
		c.Text("roles", &roles)
	}))
	switch head := &r.ledger.Head; {
	case r.holdsDeleted(epoch, client):
		return r.encode(frameDeleted, &frame{Position: record.Position{Epoch: epoch}, client: client, empty: head.Epoch == ""}), nil
	case len(r.ledger.Request.Roles) == 0:
		return "", record.Refuse(record.CodeForbidden, "The caller has no role in this chat.")
	case fault != nil:
		return "", badFrame(fault.String())
	case r.knowsCopy(epoch, client) && r.token().covers(tokenOf(strings.Split(roles, " "))):
		// With fewer roles than the copy had, the caller is somebody else with whom the chat is shared.
		return r.encode(frameKnown, &frame{}), nil
	}
	return r.encode(frameUnknown, &frame{}), nil
}

// knowsCopy goes by the client for a copy whose first push was never answered.
func (r *Replica) knowsCopy(epoch, client string) bool {
	head := &r.ledger.Head
	if epoch == "" {
		return r.clients.Rows[client] != nil
	}
	return epoch == head.Epoch || among(head.Former, epoch)
}
