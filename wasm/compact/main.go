// Command compact makes a Wasm module from Go's linker smaller and quicker, without changing what it does.
// It joins data segments (segments.go), straightens jumps (jumps.go), shortens two common sequences (shorten.go),
// makes calls look alike (returns.go), drops the lines and names of a crash's trace (lines.go, names.go), and
// empties the runtime's tracer (tracer.go). The tests compare the result with the native engine, byte for byte.
//
// Usage: compact IN OUT
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: compact IN OUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal("compact: ", err)
	}
}

func run(in, out string) error {
	module, err := os.ReadFile(in)
	if err != nil {
		return err
	}
	if module, err = compact(module); err != nil {
		return err
	}
	// A build that is cut short must not leave half a module that make takes for done.
	if err := os.WriteFile(out+".tmp", module, 0o644); err != nil {
		return err
	}
	return os.Rename(out+".tmp", out)
}
