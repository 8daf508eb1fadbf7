package main

import (
	"slices"
	"testing"
)

func TestOnlyJumpsForwardAreStraightened(t *testing.T) {
	const (
		open     = "\x00" + "\x03\x40" + "\x02\x40\x02\x40\x02\x40" // no locals; loop; three blocks
		atEntry  = "\x20\x00\x45\x0d\x00"
		table    = "\x20\x00\x0e\x03\x00\x00\x01\x02\x0b" // PCs 0 and 1 come first, then 2, then 3
		test     = "\x20\x01"
		ifToPC3  = "\x04\x40\x41\x03\x21\x00\x0c\x03\x0b"
		toPC2    = "\x41\x02\x21\x00\x0c\x02"
		back     = "\x0b" + "\x41\x02\x21\x00\x0c\x01" + "\x0b" + "\x41\x00\x21\x00\x0c\x00" + "\x0b\x0b"
		original = open + table + test + ifToPC3 + toPC2 + back
		want     = open + atEntry + table + test + "\x0d\x01" + "\x0c\x00" + back
	)
	section := func(body string) []byte { return append([]byte{1, byte(len(body))}, body...) }
	if got, ok := rewriteCode(section(original), nil); !ok || !slices.Equal(got, section(want)) {
		t.Errorf("got %x, want %x", got, section(want))
	}
	if _, ok := rewriteCode(section("\x00\xfd\x0c\x0b"), nil); ok {
		t.Error("an unknown instruction was passed over")
	}
}
