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

type moduleSection struct {
	id   int
	body []byte
}

func compact(module []byte) ([]byte, error) {
	r := reader{rest: module}
	out := append([]byte(nil), r.bytes(headerSize)...)
	var sections []moduleSection
	for len(r.rest) > 0 && !r.failed {
		sections = append(sections, moduleSection{r.number(), r.bytes(r.number())})
	}
	ok := !r.failed
	// The data comes after the code, and has the functions' names.
	var neverRun []bool
	for i := len(sections) - 1; i >= 0 && ok; i-- {
		switch s := &sections[i]; s.id {
		case dataCountSection: // Code could then name segments by their numbers.
			ok = false
		case dataSection:
			s.body, neverRun, ok = rewriteData(s.body)
		case codeSection:
			s.body, ok = rewriteCode(s.body, neverRun)
		}
	}
	if !ok {
		return nil, errLayout
	}
	for _, s := range sections {
		out = append(binary.AppendUvarint(append(out, byte(s.id)), uint64(len(s.body))), s.body...)
	}
	return out, nil
}

func rewriteData(section []byte) (out []byte, neverRun []bool, ok bool) {
	segments, ok := readSegments(section)
	image, apart := flatten(segments)
	if !ok || !apart {
		return nil, nil, false
	}
	if table := findFunctionTable(image); table != nil {
		neverRun = tracerFunctions(table)
		dropLines(table)
	}
	return writeSegments(split(image)), neverRun, true
}

// rewriteCode goes by neverRun only if that has an entry for each function.
func rewriteCode(section []byte, neverRun []bool) (out []byte, ok bool) {
	r := reader{rest: section}
	functions := r.number()
	out = binary.AppendUvarint(nil, uint64(functions))
	for i := range functions {
		locals, code, ok := readFunction(r.bytes(r.number()))
		if !ok {
			return nil, false
		}
		code = returnInPlace(foldOffsets(straighten(code)))
		code = slices.DeleteFunc(code, func(in instruction) bool { return in.op() == opNop })
		locals, code = shareReturnAddresses(locals, code)
		body := slices.Concat(append([]instruction{locals}, code...)...)
		if len(neverRun) == functions && neverRun[i] {
			body = []byte(trapBody)
		}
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
