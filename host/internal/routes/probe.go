package routes

import (
	"cmp"
	"net/http"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

// maxProbe is in bytes, and is plenty for two names and the roles.
const maxProbe = 1 << 10

// probe tells a device what has become of its copy. The engine also answers a caller that the gate turns
// away, if that holds a deleted plan. Whatever else happens, such a caller hears only the gate's refusal.
func (x *exchange) probe() *failure {
	turnedAway := x.authorize(nil)
	answer, failed := x.askAboutCopy()
	if failed != nil {
		return cmp.Or(turnedAway, failed)
	}
	write(x.w, http.StatusOK, jsonType, answer)
	return nil
}

func (x *exchange) askAboutCopy() ([]byte, *failure) {
	body, fits, failed := x.readBody(maxProbe)
	if failed != nil {
		return nil, failed
	}
	if !fits {
		return nil, fail(protocol.Limit, "This route takes at most 1 KiB.")
	}
	outcome, failed := x.run(protocol.Command{Kind: "probe", Roles: x.roles}.WithArgs(string(body)))
	if failed == nil && outcome.Output == "" {
		failed = invalid("A probe is a JSON object with a copy's epoch, client and roles.")
	}
	return []byte(outcome.Output), failed
}
