package main

import "bytes"

// Offsets in the function table's header, and in a function's entry.
const headerNames, headerUnits, entryName = 32, 40, 4

// The runtime tells its own goroutines and frames by this start of their names, and needs no more of any name.
const runtimePrefix = "runtime."

// dropNames leaves the runtime's functions one name between them, and all others none. It edits the function
// table in place.
func dropNames(table functionTable) {
	names := table.between(headerNames, headerUnits)
	const noName, sharedName = 0, 1
	table.eachEntry(func(entry []byte) {
		offset := entry[entryName:]
		if bytes.HasPrefix(names[littleEndian.Uint32(offset):], []byte(runtimePrefix)) {
			littleEndian.PutUint32(offset, sharedName)
		} else {
			littleEndian.PutUint32(offset, noName)
		}
	})
	clear(names)
	copy(names[sharedName:], runtimePrefix+"func")
}
