package main

import (
	"encoding/binary"
	"slices"
)

const noResult = 0x40

// Wasm has no goto, so Go compiles a function to a loop around a switch:
//
//	loop  block block block  local.get 0  br_table …  end  (code)  end  (code)  end  (code)  end
//
// and every jump to "i32.const PC, local.set 0, br LOOP". Yet a jump forward can simply leave the block
// that ends at its target. That is shorter and quicker. A function of any other shape, or one that reads
// the PC anywhere but in its switch, is left as it is.

// dispatch is a function's switch, as seen from a place in its code.
type dispatch struct {
	// labels gives the block that ends at each PC. The innermost is 0, and the loop is around the last.
	labels []int
	// ended counts the switch's blocks that have ended, and nested the other blocks that are open.
	ended, nested int
}

func straighten(code []instruction) []instruction {
	at := slices.IndexFunc(code, func(in instruction) bool { return in.op() == opBrTable })
	if at < 1 || !slices.Equal(code[at-1], instruction{opLocalGet, 0}) || readsPC(code[at:]) {
		return code
	}
	d := dispatch{labels: readLabels(code[at])}
	out := slices.Clone(code[:at-1])
	if d.labels[0] == 0 {
		// A call starts at PC 0, and need not go through the table either.
		out = append(out, instruction{opLocalGet, 0}, instruction{opI32Eqz}, branch(opBrIf, 0))
	}
	out = append(out, code[at-1], code[at])
	if loop := at - 2 - d.blocks(); loop < 0 || code[loop].op() != opLoop {
		return append(out, code[at+1:]...)
	}
	for _, in := range code[at+1:] {
		out = d.add(out, in)
	}
	return out
}

// readsPC overlooks an indirect call, which parks another value in local 0 for two instructions.
func readsPC(code []instruction) bool {
	for i, in := range code {
		if slices.Equal(in, instruction{opLocalGet, 0}) && (i < 2 || !slices.Equal(code[i-2], instruction{opLocalSet, 0})) {
			return true
		}
	}
	return false
}

func (d *dispatch) add(out []instruction, in instruction) []instruction {
	out = append(out, in)
	before, last := out[:len(out)-3], out[len(out)-3:]
	switch op := in.op(); {
	case op >= opBlock && op <= opIf:
		d.nested++
	case op == opEnd && d.nested == 0:
		d.ended++
	case op == opEnd:
		d.nested--
		if slices.Equal(last[0], instruction{opIf, noResult}) && last[1].op() == opBr && last[1].operand() > 0 {
			return append(before, branch(opBrIf, last[1].operand()-1))
		}
	case op == opBr:
		if depth, ok := d.forward(last); ok {
			return append(before, branch(opBr, depth))
		}
	}
	return out
}

func branch(op byte, depth int) instruction { return binary.AppendUvarint([]byte{op}, uint64(depth)) }

func readLabels(table instruction) []int {
	r := reader{rest: table[1:]}
	labels := make([]int, r.number()+1)
	for i := range labels {
		labels[i] = r.number()
	}
	return labels
}

func (d *dispatch) blocks() int { return d.labels[len(d.labels)-1] + 1 }

// forward says which block to leave, if the three instructions are a jump forward.
func (d *dispatch) forward(jump []instruction) (depth int, ok bool) {
	if jump[0].op() != opI32Const || !slices.Equal(jump[1], instruction{opLocalSet, 0}) ||
		jump[2].operand() != d.nested+d.blocks()-d.ended {
		return 0, false
	}
	label := d.labels[min(jump[0].operand(), len(d.labels)-1)]
	return d.nested + label - d.ended, label >= d.ended
}
