package main

import (
	"encoding/binary"
	"slices"
)

// stackPointer is the local in which Go keeps it.
const stackPointer = 1

// foldOffsets shortens the way in which Go reaches its stack:
//
//	local.get SP  i64.extend_i32_u  i64.const N  i64.add  i32.wrap_i64  (a local or a constant)  load or store
//
// N becomes part of the access's own offset. The sum is an address on the stack, so it cannot have wrapped.
func foldOffsets(code []instruction) (out []instruction) {
	for _, in := range code {
		out = append(out, in)
		if in.op() < opFirstLoad || in.op() > opLastStore {
			continue
		}
		operands := len(out) - 1
		if isStore := in.op() > opLastLoad; isStore {
			operands = startOfValue(out[:operands])
		}
		if n, ok := stackAddress(out[:operands]); ok {
			out[len(out)-1] = withOffset(in, n)
			out = slices.Delete(out, operands-4, operands)
		}
	}
	return out
}

// startOfValue gives where the last value of the code begins, if it is a local, a constant or a load from one, or else 0.
func startOfValue(code []instruction) int {
	for i, in := range slices.Backward(code) {
		switch op := in.op(); {
		case op == opLocalGet || op == opI64Const:
			return i
		case op != opWrap && op != opExtend && (op < opFirstLoad || op > opLastLoad):
			return 0
		}
	}
	return 0
}

// stackAddress reports whether the code ends by adding a number that is not negative to the stack pointer.
func stackAddress(code []instruction) (n int, ok bool) {
	if len(code) < 5 {
		return 0, false
	}
	last := code[len(code)-5:]
	if !slices.Equal(last[0], instruction{opLocalGet, stackPointer}) || last[1].op() != opExtend ||
		last[2].op() != opI64Const || last[3].op() != opI64Add || last[4].op() != opWrap {
		return 0, false
	}
	const signBit, longest = 0x40, 4
	constant := last[2]
	return constant.operand(), constant[len(constant)-1]&signBit == 0 && len(constant) <= longest
}

func withOffset(access instruction, more int) instruction {
	r := reader{rest: access[1:]}
	alignment, offset := r.number(), r.number()
	return binary.AppendUvarint(instruction{access.op(), byte(alignment)}, uint64(offset+more))
}

// returnInPlace is for the check after each call, which leaves the function if the goroutine is being switched.
// Go branches to the outermost block, whose end returns 1. That branch's depth differs from call to call, while
// a return is the same everywhere, and so compresses better.
func returnInPlace(code []instruction) (out []instruction) {
	ending := []instruction{{opEnd}, {opI32Const, 1}, {opEnd}}
	if len(code) < len(ending) || !slices.EqualFunc(code[len(code)-len(ending):], ending, slices.Equal) {
		return code
	}
	depth, outermost := 0, 0
	for _, in := range code[:len(code)-len(ending)] {
		switch op := in.op(); {
		case op >= opBlock && op <= opIf:
			if depth++; depth == 1 {
				outermost++
			}
			if outermost > 1 || depth == 1 && op != opBlock {
				return code
			}
		case op == opEnd:
			depth--
		case op == opBrIf && in.operand() == depth-1:
			out = append(out, instruction{opIf, noResult}, instruction{opI32Const, 1}, instruction{opReturn})
			in = instruction{opEnd}
		}
		out = append(out, in)
	}
	return append(out, ending...)
}
