// Command transcript prints random requests with the native engine's replies, for a browser to replay.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(conformance.Transcript(1, 400)); err != nil {
		log.Fatal(err)
	}
}
