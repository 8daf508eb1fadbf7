package rank

// Sort puts a list in order, and keeps that of equal elements. It is a merge sort, since slices.SortFunc
// would add some kilobytes to plan.wasm for each type that it sorts.
func Sort[T any](list []T, compare func(a, b T) int) {
	if len(list) > 1 {
		mergeSort(list, make([]T, len(list)/2), compare)
	}
}

// mergeSort needs a spare list of half the length.
func mergeSort[T any](list, spare []T, compare func(a, b T) int) {
	half := len(list) / 2
	if half == 0 {
		return
	}
	right := list[half:]
	mergeSort(list[:half], spare, compare)
	mergeSort(right, spare, compare)
	if compare(list[half-1], right[0]) <= 0 {
		return
	}
	left := spare[:copy(spare, list[:half])]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && compare(right[0], left[0]) < 0 {
			list[i], right = right[0], right[1:]
		} else {
			list[i], left = left[0], left[1:]
		}
	}
}
