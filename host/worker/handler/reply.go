//go:build js && wasm

package main

import (
	"net/http"
	"syscall/js"
)

var uint8Array = js.Global().Get("Uint8Array")

// wholeReply keeps a body until it is complete. The library would stream it, and takes the end of a stream
// for the end of the program.
type wholeReply struct {
	http.ResponseWriter

	body []byte
}

func (w *wholeReply) Write(data []byte) (int, error) {
	w.body = append(w.body, data...)
	return len(data), nil
}

func (w *wholeReply) send() {
	w.ResponseWriter.(interface{ WriteRawJSBody(body js.Value) }).WriteRawJSBody(toJS(w.body))
}

func toJS(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
