package main

import (
	"encoding/binary"
	"slices"
)

// Go's linker starts a new data segment after every few zero bytes, which gives plan.wasm nearly 50,000.
// Each has a header with its address, and those compress far worse than the zeros that they stand for.

// maxGap is the longest run of zeros that is written out.
const maxGap = 1024

type segment struct {
	address int
	data    []byte
}

func readSegments(body []byte) (segments []segment, ok bool) {
	r := reader{rest: body}
	for range r.number() {
		memory, op, address, closer := r.number(), r.number(), r.number(), r.number()
		segments = append(segments, segment{address, r.bytes(r.number())})
		if r.failed || memory != 0 || op != opI32Const || closer != opEnd {
			return nil, false
		}
	}
	return segments, len(r.rest) == 0
}

// flatten gives the memory that the segments fill. It reports false if two overlap.
func flatten(segments []segment) (image []byte, ok bool) {
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })
	for _, s := range segments {
		if s.address < len(image) {
			return nil, false
		}
		image = append(append(image, make([]byte, s.address-len(image))...), s.data...)
	}
	return image, true
}

// split gives the segments that fill the memory, leaving out only the long runs of zeros.
func split(image []byte) (segments []segment) {
	end := 0
	for i, b := range image {
		if b == 0 {
			continue
		}
		if len(segments) == 0 || i-end > maxGap {
			segments = append(segments, segment{address: i})
		}
		last := &segments[len(segments)-1]
		last.data, end = image[last.address:i+1], i+1
	}
	return segments
}

func writeSegments(segments []segment) []byte {
	body := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		body = binary.AppendUvarint(append(body, 0, opI32Const), uint64(s.address))
		// The address is signed, so a set top bit needs one more byte.
		if last := len(body) - 1; body[last]&0x40 != 0 {
			body = append(body[:last], body[last]|0x80, 0)
		}
		body = append(binary.AppendUvarint(append(body, opEnd), uint64(len(s.data))), s.data...)
	}
	return body
}
