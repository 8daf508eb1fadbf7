package main

import (
	"bytes"
	"slices"
	"strings"
)

// The runtime's execution tracer is linked into every program, but only package runtime/trace can start it. The
// functions that run only during a trace get a body that traps.

// tracerNames start the names of those functions.
var tracerNames = []string{
	"runtime.traceLocker.", "runtime.traceWriter.", "runtime.traceEventWriter.", "runtime.traceAdvance", "runtime.traceReadCPU",
	"runtime.traceStack", "runtime.traceSyncBatch", "runtime.(*traceMap).", "runtime.(*traceRegionAlloc).",
	"runtime.(*traceStackTable).", "runtime.(*traceStringTable).", "runtime.(*traceTypeTable).",
}

const (
	// asksWhetherTracing runs at all times.
	asksWhetherTracing = "runtime.traceLocker.ok"
	startsTracing      = "runtime.StartTrace"
)

// trapBody has no locals, and the instructions unreachable and end.
const trapBody = "\x00\x00\x0b"

// tracerFunctions tells, for each function in order, whether it runs only during a trace. It gives nil for a
// program that can start one.
func tracerFunctions(table functionTable) (onlyTraces []bool) {
	var names []string
	table.eachEntry(func(entry []byte) {
		name, _, _ := bytes.Cut(table.between(headerNames, headerUnits)[littleEndian.Uint32(entry[entryName:]):], []byte{0})
		names = append(names, string(name))
	})
	if slices.Contains(names, startsTracing) {
		return nil
	}
	for _, name := range names {
		isTracers := slices.ContainsFunc(tracerNames, func(start string) bool { return strings.HasPrefix(name, start) })
		onlyTraces = append(onlyTraces, isTracers && name != asksWhetherTracing)
	}
	return onlyTraces
}
