package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize       = 8
	codeSection      = 10
	dataSection      = 11
	dataCountSection = 12
)

var errLayout = errors.New("the module is not laid out as Go's linker lays it out")

func compact(module []byte) ([]byte, error) {
	r := reader{rest: module}
	out := append([]byte(nil), r.bytes(headerSize)...)
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		body := r.bytes(r.number())
		switch id {
		case dataCountSection: // Code could then name segments by their numbers.
			return nil, errLayout
		case codeSection:
			var ok bool
			if body, ok = rewriteCode(body); !ok {
				return nil, errLayout
			}
		case dataSection:
			segments, ok := readSegments(body)
			image, apart := flatten(segments)
			if !ok || !apart {
				return nil, errLayout
			}
			dropLines(image)
			body = writeSegments(split(image))
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(body))), body...)
	}
	if r.failed {
		return nil, errLayout
	}
	return out, nil
}

func rewriteCode(section []byte) (out []byte, ok bool) {
	r := reader{rest: section}
	functions := r.number()
	out = binary.AppendUvarint(nil, uint64(functions))
	for range functions {
		locals, code, ok := readFunction(r.bytes(r.number()))
		if !ok {
			return nil, false
		}
		code = returnInPlace(foldOffsets(straighten(code)))
		code = slices.DeleteFunc(code, func(in instruction) bool { return in.op() == opNop })
		locals, code = shareReturnAddresses(locals, code)
		body := slices.Concat(append([]instruction{locals}, code...)...)
		out = append(binary.AppendUvarint(out, uint64(len(body))), body...)
	}
	return out, !r.failed && len(r.rest) == 0
}

func readFunction(body []byte) (locals []byte, code []instruction, ok bool) {
	r := reader{rest: body}
	r.skipNumbers(2 * r.number())
	locals = body[:len(body)-len(r.rest)]
	for len(r.rest) > 0 && !r.failed {
		code = append(code, r.instruction())
	}
	return locals, code, !r.failed
}

type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= 1<<31 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) bytes(n int) (taken []byte) {
	if n > len(r.rest) {
		r.failed = true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}
