package main

import (
	"bytes"
	"encoding/binary"
)

// Go's function table holds, for each function, several tables by PC. The runtime needs most of them to move
// stacks and to collect garbage. The others give a crash's trace its files, lines and arguments, or say where
// a signal may interrupt, which nothing in Wasm does. Those are dropped. The same requests crash a native build
// in the same place, and its trace has all of it.

// tableMagic starts the function table of Go 1.20 and later, with Wasm's sizes of instructions and pointers.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in the table's header, and in a function's entry: pcHeader and _func in package runtime.
const (
	headerFunctions, headerFiles, headerPCTables, headerEntries, headerEnd = 8, 40, 56, 64, 72

	entryStackSizes, entryFiles, entryLines, entryTableCount = 16, 20, 24, 28
	entryUnit, entryStartLine, entryDataCount, entryTables   = 32, 36, 43, 44
)

// Places among a function's tables and its other data: PCDATA and FUNCDATA in package internal/abi.
const (
	unsafePoints, liveArguments    = 0, 3
	argumentInfo, liveArgumentInfo = 5, 6
	noData                         = 1<<32 - 1
)

var littleEndian = binary.LittleEndian

// functionTable starts at the table's header.
type functionTable []byte

func (t functionTable) header(at int) int { return int(littleEndian.Uint64(t[:headerEnd][at:])) }

// between gives the part from one offset in the header to another.
func (t functionTable) between(from, to int) []byte { return t[t.header(from):t.header(to)] }

func (t functionTable) eachEntry(visit func(entry []byte)) {
	entries := t[t.header(headerEntries):]
	for i := range t.header(headerFunctions) {
		visit(entries[littleEndian.Uint32(entries[8*i+4:]):])
	}
}

// findFunctionTable gives nil for a memory's image with no such table, or with two.
func findFunctionTable(image []byte) functionTable {
	start := bytes.Index(image, []byte(tableMagic))
	if start < 0 || start != bytes.LastIndex(image, []byte(tableMagic)) {
		return nil
	}
	return image[start:]
}

// dropLines edits the table in place.
func dropLines(table functionTable) {
	pcTables := table.between(headerPCTables, headerEntries)
	// An offset of 0 means no table, so the first byte is unused.
	kept := keptTables{from: pcTables, packed: []byte{0}, moved: map[uint32]uint32{0: 0}}
	table.eachEntry(kept.strip)
	clear(table.between(headerFiles, headerEntries))
	copy(pcTables, kept.packed)
	dropNames(table)
}

// keptTables packs the tables that stay. Functions share those that are equal.
type keptTables struct {
	from, packed []byte
	moved        map[uint32]uint32
}

func (k *keptTables) strip(entry []byte) {
	for _, at := range []int{entryFiles, entryLines, entryUnit, entryStartLine} {
		littleEndian.PutUint32(entry[at:], 0)
	}
	k.keep(entry[entryStackSizes:])
	tables := int(littleEndian.Uint32(entry[entryTableCount:]))
	for i := range tables {
		if offset := entry[entryTables+4*i:]; i == unsafePoints || i == liveArguments {
			littleEndian.PutUint32(offset, 0)
		} else {
			k.keep(offset)
		}
	}
	for i := range int(entry[entryDataCount]) {
		if i == argumentInfo || i == liveArgumentInfo {
			littleEndian.PutUint32(entry[entryTables+4*(tables+i):], noData)
		}
	}
}

func (k *keptTables) keep(offset []byte) {
	old := littleEndian.Uint32(offset)
	if _, seen := k.moved[old]; !seen {
		k.moved[old] = uint32(len(k.packed))
		k.packed = append(k.packed, pcTable(k.from[old:])...)
	}
	littleEndian.PutUint32(offset, k.moved[old])
}

// pcTable gives the table at the start of data: pairs of numbers, up to a zero that is not the first.
func pcTable(data []byte) []byte {
	r := reader{rest: data}
	r.skipNumbers(2)
	for r.rest[0] != 0 {
		r.skipNumbers(2)
	}
	return data[:len(data)-len(r.rest)+1]
}
