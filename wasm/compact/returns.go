package main

import (
	"encoding/binary"
	"slices"
)

// Before each call Go stores the address to return to:
//
//	i64.const FUNCTION<<16 + PC  i64.store  i32.const 0  call
//
// The function's number makes that code differ in every function. With the number in a local, the same calls look
// the same everywhere, which compresses far better.

const (
	pcBits = 16
	// functionLocal is the new local. It follows the one parameter and the stack pointer.
	functionLocal    = stackPointer + 1
	typeI32, typeI64 = 0x7F, 0x7E
)

// shareReturnAddresses leaves a function that makes no call, or whose locals are not as Go's compiler lays them out, as it is.
func shareReturnAddresses(locals []byte, code []instruction) ([]byte, []instruction) {
	first := 0
	for first < len(code) && !isReturnAddress(code[first:]) {
		first++
	}
	if first == len(code) || !keepsStackPointerFirst(locals, code) {
		return locals, code
	}
	function := code[first].operand() >> pcBits << pcBits
	out := []instruction{constant(function), {opLocalSet, functionLocal}}
	for i, in := range code {
		switch op := in.op(); {
		case isReturnAddress(code[i:]) && in.operand() >= function:
			out = append(out, instruction{opLocalGet, functionLocal}, constant(in.operand()-function), instruction{opI64Add})
		case op >= opLocalGet && op <= opLocalTee && in.operand() >= functionLocal:
			out = append(out, binary.AppendUvarint(instruction{op}, uint64(in.operand()+1)))
		default:
			out = append(out, in)
		}
	}
	return slices.Concat([]byte{locals[0] + 1, 1, typeI32, 1, typeI64}, locals[3:]), out
}

func isReturnAddress(code []instruction) bool {
	const signBit, longest = 0x40, 5
	return len(code) >= 4 && code[0].op() == opI64Const && len(code[0]) <= longest+1 && code[0][len(code[0])-1]&signBit == 0 &&
		code[1].op() == opI64Store && code[2].op() == opI32Const && code[3].op() == opCall && code[0].operand()>>pcBits > 0
}

func keepsStackPointerFirst(locals []byte, code []instruction) bool {
	const mostGroups = 0x7E // More would need a second byte for their count.
	return len(locals) >= 3 && locals[0] <= mostGroups && locals[1] == 1 && locals[2] == typeI32 &&
		code[0].op() == opGlobalGet && slices.Equal(code[1], instruction{opLocalSet, stackPointer})
}

// constant takes a number that is not negative.
func constant(n int) instruction {
	const signBit = 0x40
	in := binary.AppendUvarint(instruction{opI64Const}, uint64(n))
	if in[len(in)-1]&signBit != 0 {
		in[len(in)-1] |= 0x80
		in = append(in, 0)
	}
	return in
}
