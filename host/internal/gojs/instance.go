package gojs

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// argumentsAddress is where the Go runtime looks for its arguments and environment.
const argumentsAddress = 4096

// Instance is one running program. It takes one call at a time, and none after an error.
type Instance struct {
	module api.Module
	resume api.Function
	// ctx leads the imports back to this instance. It is never cancelled.
	ctx context.Context

	values  values
	global  *object
	bridge  *object // what wasm_exec.js calls Go
	started time.Time
	timers  uint32
	stderr  []byte
	exit    error
}

type instanceKey struct{}

// Start runs the program's main until it blocks. The environment holds entries such as "GOGC=200".
func (p *Program) Start(environment ...string) (*Instance, error) {
	in := &Instance{global: newGlobal(), bridge: newBridge(), started: time.Now()}
	in.values = newValues(in.global, in.bridge)
	in.ctx = context.WithValue(context.Background(), instanceKey{}, in)
	module, err := p.runtime.InstantiateModule(in.ctx, p.code, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, err
	}
	in.module, in.resume = module, module.ExportedFunction("resume")
	argv := in.writeArguments(environment)
	if err := in.outcome(module.ExportedFunction("run").CallWithStack(in.ctx, []uint64{1, argv})); err != nil {
		in.Close()
		return nil, err
	}
	return in, nil
}

// writeArguments lays out argv and the environment as C does, and returns the address of argv.
func (in *Instance) writeArguments(environment []string) uint64 {
	var block, pointers []byte
	for _, list := range [][]string{{"js"}, environment} {
		for _, entry := range list {
			pointers = binary.LittleEndian.AppendUint64(pointers, uint64(argumentsAddress+len(block)))
			block = append(block, entry...)
			block = append(block, make([]byte, 8-len(entry)%8)...)
		}
		pointers = binary.LittleEndian.AppendUint64(pointers, 0)
	}
	argv := uint64(argumentsAddress + len(block))
	in.module.Memory().Write(argumentsAddress, append(block, pointers...))
	return argv
}

// Call runs a function of the program's global object, with a string and, unless that is nil, a Uint8Array.
// The result is the caller's to keep.
func (in *Instance) Call(name string, argument, bytes []byte) ([]byte, error) {
	function, ok := in.global.fields[name].(callback)
	if !ok {
		return nil, fmt.Errorf("the program has no function %q", name)
	}
	input, more := &text{argument}, &byteArray{bytes}
	arguments := array{input}
	if bytes != nil {
		arguments = append(arguments, more)
	}
	event := &object{fields: map[string]any{"id": float64(function), "args": arguments}}
	in.bridge.fields["_pendingEvent"] = event
	if err := in.outcome(in.resume.CallWithStack(in.ctx, nil)); err != nil {
		return nil, err
	}
	output, ok := event.fields["result"].(*text)
	if !ok {
		return nil, fmt.Errorf("%s returned no string", name)
	}
	// The program lets go of these only when it next collects its garbage.
	result := output.bytes
	input.bytes, more.bytes, output.bytes = nil, nil, nil
	return result, nil
}

func (in *Instance) outcome(trap error) error {
	if in.exit != nil {
		return in.exit
	}
	return trap
}

// exited quotes only the runtime's own last words: a panic's value could hold the caller's data.
func (in *Instance) exited(code uint32) {
	message := fmt.Sprintf("the program exited with code %d", code)
	if _, cause, ok := strings.Cut(string(in.stderr), "fatal error: "); ok {
		cause, _, _ = strings.Cut(cause, "\n")
		message += ": " + cause
	}
	in.exit = errors.New(message)
}

// MemorySize is in bytes.
func (in *Instance) MemorySize() int64 { return int64(in.module.Memory().Size()) }

// Close frees the instance's memory.
func (in *Instance) Close() {
	_ = in.module.Close(in.ctx) // Only a module with open files can fail to close.
}
