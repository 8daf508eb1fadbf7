package main

import (
	"slices"
	"testing"
)

func rewritten(t *testing.T, rewrite func([]instruction) []instruction, body string) string {
	t.Helper()
	_, code, ok := readFunction([]byte("\x00" + body))
	if !ok {
		t.Fatalf("%x cannot be read", body)
	}
	return string(slices.Concat(rewrite(code)...))
}

func TestOnlyOffsetsOnTheStackAreFolded(t *testing.T) {
	const (
		sp, other           = "\x20\x01", "\x20\x02"
		plus8, minus8       = "\xad\x42\x08\x7c\xa7", "\xad\x42\x78\x7c\xa7"
		loadAt4, loadAt12   = "\x29\x03\x04", "\x29\x03\x0c"
		storeAt0, storeAt8  = "\x37\x03\x00", "\x37\x03\x08"
		sumOfTwo, fromOther = other + other + "\x7c", other + "\xa7" + loadAt4
	)
	for original, want := range map[string]string{
		sp + plus8 + loadAt4:              sp + loadAt12,
		sp + plus8 + other + storeAt0:     sp + other + storeAt8,
		sp + plus8 + fromOther + storeAt0: sp + fromOther + storeAt8,
		sp + plus8 + sumOfTwo + storeAt0:  "",
		sp + minus8 + loadAt4:             "",
		other + plus8 + loadAt4:           "",
		other + sp + plus8 + storeAt0:     "",
	} {
		if want == "" {
			want = original
		}
		if got := rewritten(t, foldOffsets, original); got != want {
			t.Errorf("%x gave %x, want %x", original, got, want)
		}
	}
}

func TestOnlyABranchToTheLastBlocksEndBecomesAReturn(t *testing.T) {
	const (
		block, end, returnsOne = "\x02\x40", "\x0b", "\x0b\x41\x01\x0b"
		toInner, toOuter       = "\x0d\x00", "\x0d\x01"
		inPlace                = "\x04\x40\x41\x01\x0f\x0b"
	)
	for original, want := range map[string]string{
		block + block + toInner + toOuter + end + returnsOne: block + block + toInner + inPlace + end + returnsOne,
		block + toInner + end + block + returnsOne:           "",
		block + toInner + "\x0b\x41\x00\x0b":                 "",
	} {
		if want == "" {
			want = original
		}
		if got := rewritten(t, returnInPlace, original); got != want {
			t.Errorf("%x gave %x, want %x", original, got, want)
		}
	}
}
