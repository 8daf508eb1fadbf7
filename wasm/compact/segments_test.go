package main

import (
	"bytes"
	"testing"

	"github.com/tetratelabs/wazero"
)

func moduleWith(segments ...segment) []byte {
	data := writeSegments(segments)
	module := []byte("\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01" + "\x07\x05\x01\x01m\x02\x00")
	return append(append(module, dataSection, byte(len(data))), data...)
}

func TestMemoryIsTheSame(t *testing.T) {
	segments := []segment{{100, []byte("cd")}, {64, []byte("ab")}, {9000, []byte("ef")}, {9002, []byte("g")}}
	want := make([]byte, 1<<16)
	for _, s := range segments {
		copy(want[s.address:], s.data)
	}
	module, err := compact(moduleWith(segments...))
	if err != nil {
		t.Fatal(err)
	}
	if joined := moduleWith(segment{64, want[64:102]}, segment{9000, []byte("efg")}); !bytes.Equal(module, joined) {
		t.Errorf("near segments were not joined: %q", module)
	}

	runtime := wazero.NewRuntime(t.Context())
	t.Cleanup(func() { _ = runtime.Close(t.Context()) })
	instance, err := runtime.Instantiate(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := instance.Memory().Read(0, 1<<16); !bytes.Equal(got, want) {
		t.Error("the memory differs")
	}
}

func TestOtherLayoutsAreRefused(t *testing.T) {
	whole := moduleWith(segment{64, []byte("ab")})
	for name, module := range map[string][]byte{
		"cut off":     whole[:len(whole)-1],
		"overlapping": moduleWith(segment{64, []byte("ab")}, segment{65, []byte("c")}),
	} {
		if _, err := compact(module); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
