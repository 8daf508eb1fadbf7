//go:build js && wasm

// Command handler is the Worker's HTTP side: package routes, in front of one Durable Object a chat.
// src/handlers.ts keeps it running, and gives it one request at a time. It has no timers.
package main

import (
	"encoding/json"
	"net/http"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
)

func main() {
	workers.ServeNonBlock(&worker{chats: newChats()})
	workers.Ready()
	select {}
}

type worker struct {
	chats *chats
	// routes are made for secret, which can change while the program runs.
	routes http.Handler
	secret string
}

func (h *worker) ServeHTTP(library http.ResponseWriter, r *http.Request) {
	w := &wholeReply{ResponseWriter: library}
	defer w.send()
	// The library recovers nothing, and a panic would leave the request hanging.
	defer func() {
		if recover() != nil {
			w.body = nil
			fail(w, "The Worker failed while it handled the request.")
		}
	}()
	if secret := cloudflare.Getenv("CHATPLAN_SECRET"); h.routes == nil || secret != h.secret {
		key, err := routes.NewKey(secret)
		if err != nil {
			// A Worker cannot refuse to start, so without a good secret it refuses every request.
			fail(w, "The Worker's secret "+err.Error()+".")
			return
		}
		h.routes, h.secret = routes.WithTokens(key, h.chats), secret
	}
	h.routes.ServeHTTP(w, r)
}

func fail(w http.ResponseWriter, message string) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(protocol.FailureOf(protocol.Unavailable).Status)
	cause := protocol.Error{Code: protocol.Unavailable, Message: message}
	_ = json.NewEncoder(w).Encode(map[string]protocol.Error{"error": cause}) // It fails only when the caller has gone.
}
