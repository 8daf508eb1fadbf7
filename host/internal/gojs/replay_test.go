package gojs

import (
	"cmp"
	"os"
	"strconv"
	"testing"

	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// Set SEEDS for a longer run.
func TestRepliesAreTheNativeEnginesByteForByte(t *testing.T) {
	program := hosttest.Must(Compile(t.Context(), binary.Engine, Config{MemoryLimit: 64 << 20, CacheDir: hosttest.CacheDir()}))
	defer func() { _ = program.Close() }()
	for seed := range hosttest.Must(strconv.ParseUint(cmp.Or(os.Getenv("SEEDS"), "5"), 10, 64)) {
		const calls = 200
		in, transcript := hosttest.Must(program.Start()), conformance.Transcript(seed, calls)
		if len(transcript) < calls {
			t.Fatalf("seed %d has only %d requests", seed, len(transcript))
		}
		for i, exchange := range transcript {
			if reply := string(hosttest.Must(in.Call("chatplan", []byte(exchange.Request), nil))); reply != exchange.Reply {
				t.Fatalf("seed %d, request %d: %s\nwazero: %s\nnative: %s", seed, i, exchange.Request, reply, exchange.Reply)
			}
		}
		in.Close()
	}
}
