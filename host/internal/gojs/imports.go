package gojs

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"github.com/tetratelabs/wazero/api"
)

const maxStderr = 4096

// frame is the program's stack during an import: arguments, then results, in words of eight bytes.
// No import calls back into the program, so neither the stack nor the memory moves meanwhile.
type frame struct {
	*Instance

	memory []byte
	stack  []byte
}

func (f frame) word(i int) uint64       { return binary.LittleEndian.Uint64(f.stack[8*i:]) }
func (f frame) setWord(i int, w uint64) { binary.LittleEndian.PutUint64(f.stack[8*i:], w) }
func (f frame) int32(i int) uint32      { return binary.LittleEndian.Uint32(f.stack[8*i:]) }
func (f frame) setInt32(i int, n uint32) {
	binary.LittleEndian.PutUint32(f.stack[8*i:], n)
}
func (f frame) value(i int) any       { return f.values.load(f.word(i)) }
func (f frame) setValue(i int, v any) { f.setWord(i, f.values.store(v)) }

// bytes is a view of the string or slice that starts at word i.
func (f frame) bytes(i int) []byte { return f.memory[f.word(i):][:f.word(i+1)] }

// function is an import. wazero turns its panic, such as a failed type assertion, into the call's error.
type function func(frame)

func (run function) Call(ctx context.Context, module api.Module, stack []uint64) {
	memory, _ := module.Memory().Read(0, module.Memory().Size())
	// The stack pointer points at the return address.
	run(frame{ctx.Value(instanceKey{}).(*Instance), memory, memory[uint32(stack[0])+8:]})
}

// imports follows the declarations in the Go runtime and in syscall/js, which can change with a release.
var imports = map[string]function{
	"runtime.wasmExit": func(f frame) { f.exited(f.int32(0)) },
	"runtime.wasmWrite": func(f frame) {
		written := f.memory[f.word(1):][:f.int32(2)]
		f.stderr = append(f.stderr, written[:min(len(written), maxStderr-len(f.stderr))]...)
	},
	"runtime.resetMemoryDataView": func(frame) {},
	// The runtime takes a time of zero for a broken clock.
	"runtime.nanotime1": func(f frame) { f.setWord(0, uint64(time.Since(f.started)+time.Second)) },
	"runtime.walltime": func(f frame) {
		now := time.Now()
		f.setWord(0, uint64(now.Unix()))
		f.setInt32(1, uint32(now.Nanosecond()))
	},
	"runtime.scheduleTimeoutEvent": func(f frame) {
		f.timers++
		f.setInt32(1, f.timers)
	},
	"runtime.clearTimeoutEvent": func(frame) {},
	"runtime.getRandomData":     func(f frame) { _, _ = rand.Read(f.bytes(0)) },

	"syscall/js.finalizeRef": func(f frame) { f.values.release(f.int32(0)) },
	"syscall/js.stringVal":   func(f frame) { f.setValue(2, &text{bytes.Clone(f.bytes(0))}) },
	"syscall/js.valueGet":    func(f frame) { f.setValue(3, f.value(0).(*object).fields[string(f.bytes(1))]) },
	"syscall/js.valueSet":    func(f frame) { f.value(0).(*object).fields[string(f.bytes(1))] = f.value(3) },
	"syscall/js.valueIndex":  func(f frame) { f.setValue(2, f.value(0).(array)[f.word(1)]) },
	"syscall/js.valueLength": valueLength,
	"syscall/js.valueCall":   valueCall,
	"syscall/js.valuePrepareString": func(f frame) {
		s := f.value(0).(*text)
		f.setValue(1, s)
		f.setWord(2, uint64(len(s.bytes)))
	},
	"syscall/js.valueLoadString": func(f frame) { copy(f.bytes(1), f.value(0).(*text).bytes) },

	"syscall/js.copyBytesToGo": func(f frame) {
		f.setWord(4, uint64(copy(f.bytes(0), f.value(3).(*byteArray).bytes)))
		f.stack[8*5] = 1 // It was a Uint8Array.
	},

	// js.ValueOf links these two into every program, for maps and slices.
	"syscall/js.valueNew":      onlyStrings,
	"syscall/js.valueSetIndex": onlyStrings,
}

func valueLength(f frame) {
	if bytes, ok := f.value(0).(*byteArray); ok {
		f.setWord(1, uint64(len(bytes.bytes)))
	} else {
		f.setWord(1, uint64(len(f.value(0).(array))))
	}
}

func valueCall(f frame) {
	method := f.value(0).(*object).fields[string(f.bytes(1))].(builtin)
	references := f.memory[f.word(3):]
	arguments := make([]any, f.word(4))
	for i := range arguments {
		arguments[i] = f.values.load(binary.LittleEndian.Uint64(references[8*i:]))
	}
	f.setValue(6, method(arguments))
	f.stack[8*7] = 1 // It did not throw.
}

func onlyStrings(frame) {
	panic(errors.New("the program made a JavaScript object, and this host carries only strings and bytes"))
}
