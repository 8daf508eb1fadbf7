//go:build js

package jsbridge

import "syscall/js"

// Serve sets the function chatplan(request, args?) on Go's global object, and never returns.
func (b *Bridge) Serve() {
	js.Global().Set("chatplan", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if len(args) == 0 {
			return b.Handle("")
		}
		var bytes []byte
		if len(args) > 1 && !args[1].IsUndefined() {
			bytes = make([]byte, args[1].Length())
			js.CopyBytesToGo(bytes, args[1])
		}
		return b.HandleWithArgs(args[0].String(), bytes)
	}))
	select {}
}
