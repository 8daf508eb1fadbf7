// Command histories prints stored plans, a line of JSON records each, from random calls that use nothing of format 2.
package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

func main() {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		replica := conformance.NewReplica([]string{"", "client", "server"}[seed%3], new(int64(1.8e12)), random)
		player := conformance.Player{Choose: random.IntN, Varied: true}
		for i := range 120 {
			replica.Do(player.Next(replica.Snapshot()).Wire())
			if i%20 == 19 {
				fmt.Println("[" + strings.Join(slices.Sorted(maps.Values(replica.Records)), ",") + "]")
			}
		}
	}
}
