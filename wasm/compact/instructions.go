package main

import "strings"

const (
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opBrTable      = 0x0E
	opReturn       = 0x0F
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastLoad     = 0x35
	opI64Store     = 0x37
	opLastStore    = 0x3E
	opMemorySize   = 0x3F
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI64Add       = 0x7C
	opWrap         = 0xA7
	opExtend       = 0xAD
	opLastNumeric  = 0xC4
	opPrefixed     = 0xFC

	lastTruncation = 7
	memoryCopy     = 10
	memoryFill     = 11
)

// instruction is an opcode with its operands, as encoded.
type instruction []byte

func (in instruction) op() byte { return in[0] }

// operand is the first one, read as unsigned.
func (in instruction) operand() int { return (&reader{rest: in[1:]}).number() }

// instruction knows only what Go's assembler writes, and fails on anything else.
func (r *reader) instruction() instruction {
	start := r.rest
	switch op := r.bytes(1)[0]; {
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op >= opMemorySize && op <= opI64Const:
		r.skipNumbers(1)
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		r.skipNumbers(2)
	case op == opBrTable:
		r.skipNumbers(r.number() + 1)
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opPrefixed:
		r.skipPrefixed()
	case op >= opI32Eqz && op <= opLastNumeric:
	default:
		// unreachable, nop, else, end, return, drop and select have no operands.
		r.failed = r.failed || strings.IndexByte("\x00\x01\x05\x0B\x0F\x1A\x1B", op) < 0
	}
	return start[:len(start)-len(r.rest)]
}

func (r *reader) skipPrefixed() {
	switch op := r.number(); {
	case op == memoryCopy:
		r.skipNumbers(2)
	case op == memoryFill:
		r.skipNumbers(1)
	case op > lastTruncation:
		r.failed = true
	}
}

// skipNumbers takes signed and unsigned ones alike.
func (r *reader) skipNumbers(n int) {
	for n > 0 && !r.failed {
		if b := r.bytes(1); len(b) == 1 && b[0] < 0x80 {
			n--
		}
	}
}
