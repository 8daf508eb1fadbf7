package server

import (
	"log/slog"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/chatplan/chatplan/host/internal/routes"
)

// upgradeLogInterval is how often one cause is logged. Every open page meets it again within seconds.
const upgradeLogInterval = 10 * time.Minute

// upgradeLog says why pages cannot have their sockets. A page sees only that it is offline.
type upgradeLog struct {
	log                *slog.Logger
	byProxy, byProgram rate.Sometimes
}

func newUpgradeLog(log *slog.Logger) *upgradeLog {
	return &upgradeLog{
		log: log, byProxy: rate.Sometimes{Interval: upgradeLogInterval}, byProgram: rate.Sometimes{Interval: upgradeLogInterval},
	}
}

// checkRequest notices a page's request for a socket that has lost its upgrade on the way.
func (u *upgradeLog) checkRequest(r *http.Request) {
	if !headerHas(r, "Sec-WebSocket-Protocol", routes.Subprotocol) {
		return
	}
	switch {
	case !headerHas(r, "Upgrade", "websocket") || !headerHas(r, "Connection", "upgrade"):
		u.say(&u.byProxy, "the request has lost its Upgrade or Connection header, which a proxy in front must pass on")
	case !r.ProtoAtLeast(1, 1):
		u.say(&u.byProxy, "the request came as HTTP/1.0, and a proxy in front must pass an upgrade on as HTTP/1.1")
	}
}

// checkFailure follows an upgrade that failed. A client's own mistake is not logged, since its answer names it.
func (u *upgradeLog) checkFailure(w http.ResponseWriter, err error) {
	const mend = "A middleware's wrapper needs an Unwrap method, and some frameworks' net/http adaptors cannot do it at all"
	switch {
	case !canHijack(w):
		u.say(&u.byProgram, "the http.ResponseWriter is not an http.Hijacker, so it cannot hand over the connection. "+mend)
	// Accept sets this header once it has found the request sound.
	case w.Header().Get("Sec-WebSocket-Accept") != "":
		u.say(&u.byProgram, "the http.ResponseWriter did not hand over the connection ("+err.Error()+"). "+mend)
	}
}

func (u *upgradeLog) say(limit *rate.Sometimes, cause string) {
	limit.Do(func() {
		u.log.Error("a page cannot open its WebSocket, and stays offline",
			"cause", cause, "fix", `mend the cause, or give the page transport: "http" in its sync options`)
	})
}

func headerHas(r *http.Request, name, lowerCaseWord string) bool {
	return strings.Contains(strings.ToLower(strings.Join(r.Header.Values(name), ",")), lowerCaseWord)
}

// canHijack looks through wrappers as [http.ResponseController] does, without taking the connection.
func canHijack(w http.ResponseWriter) bool {
	switch w := w.(type) {
	case http.Hijacker:
		return true
	case interface{ Unwrap() http.ResponseWriter }:
		return canHijack(w.Unwrap())
	}
	return false
}
