// Command crash needs every table that compact keeps: it moves stacks, collects garbage and recovers. Then it crashes.
package main

import "runtime"

func descend(depth int, above *int) int {
	here := *above + 1
	if depth == 0 {
		runtime.GC()
		return here
	}
	kept := new([8]int)
	kept[depth%8] = 1
	return descend(depth-1, &here) + kept[depth%8]
}

func recovered(list []int) (message string) {
	defer func() { message = recover().(error).Error() }()
	return string(rune(list[3]))
}

//go:noinline
func fallOver() { panic("over") }

func main() {
	println(descend(5000, new(int)), recovered(make([]int, 2)))
	fallOver()
}
