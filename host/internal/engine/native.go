package engine

import "github.com/chatplan/chatplan/jsbridge"

// nativeIdleBytes is what a sandbox keeps with the default limit.
const nativeIdleBytes = DefaultMemoryLimit / idleShare

// Native runs the engine as part of this program, for as many commands at once as it has instances.
func Native(instances int) *Engine { return newEngine(native{}, instances, nativeIdleBytes) }

// native has nothing to free: the garbage collector takes a dropped instance, and a huge command's leftovers.
type native struct{}

func (native) start() (instance, error) { return nativeInstance{jsbridge.New()}, nil }
func (native) close() error             { return nil }

type nativeInstance struct{ bridge *jsbridge.Bridge }

func (in nativeInstance) call(request, args []byte) ([]byte, error) {
	return []byte(in.bridge.HandleWithArgs(string(request), args)), nil
}

func (nativeInstance) overgrown() bool { return false }
func (nativeInstance) close()          {}
