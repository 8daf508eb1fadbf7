package main

import (
	"slices"
	"testing"
)

func TestReturnAddressesAreAddedUpFromOneLocal(t *testing.T) {
	const (
		locals, moreLocals = "\x02\x01\x7f\x03\x7e", "\x03\x01\x7f\x01\x7e\x03\x7e"
		start, calls       = "\x23\x00\x21\x01", "\x37\x03\x00\x41\x00\x10\x07"
		// 0x1001<<16, and that plus 5 and plus 64.
		function, at5, at64 = "\x42\x80\x80\x84\x80\x01", "\x42\x85\x80\x84\x80\x01", "\x42\xc0\x80\x84\x80\x01"
	)
	for original, want := range map[string]string{
		locals + start + "\x20\x02" + at5 + calls + at64 + calls + "\x22\x7f": moreLocals + function + "\x21\x02" + start + "\x20\x03" +
			"\x20\x02\x42\x05\x7c" + calls + "\x20\x02\x42\xc0\x00\x7c" + calls + "\x22\x80\x01",
		locals + start + at5 + "\x37\x03\x00":     "",
		locals + start + "\x42\x7f" + calls:       "",
		locals + "\x23\x00\x21\x02" + at5 + calls: "",
		"\x01\x02\x7f" + start + at5 + calls:      "",
	} {
		if want == "" {
			want = original
		}
		declared, code, _ := readFunction([]byte(original))
		declared, code = shareReturnAddresses(declared, code)
		if got := string(declared) + string(slices.Concat(code...)); got != want {
			t.Errorf("%x gave %x, want %x", original, got, want)
		}
	}
}
