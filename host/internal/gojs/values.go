package gojs

import "math"

// A JavaScript value is nil for undefined, a float64, a bool, or one of these.
type (
	null struct{}
	text struct{ bytes []byte }
	// byteArray is a Uint8Array.
	byteArray struct{ bytes []byte }
	object    struct{ fields map[string]any }
	array     []any
	// callback is a js.Func, by its id.
	callback uint32
	// builtin is a function that the program can call.
	builtin func(arguments []any) any
)

// newGlobal holds what package syscall reads as it starts, should the program import it.
func newGlobal() *object {
	constants := &object{fields: map[string]any{}}
	for _, flag := range []string{"O_WRONLY", "O_RDWR", "O_CREAT", "O_TRUNC", "O_APPEND", "O_EXCL"} {
		constants.fields[flag] = float64(-1)
	}
	return &object{fields: map[string]any{"fs": &object{fields: map[string]any{"constants": constants}}}}
}

func newBridge() *object {
	return &object{fields: map[string]any{
		"_pendingEvent":    null{},
		"_makeFuncWrapper": builtin(func(arguments []any) any { return callback(arguments[0].(float64)) }),
	}}
}

// The program sees a number as itself, and any other value as a NaN that holds its type and its slot.
const (
	nan          = 0x7FF80000 << 32
	typeObject   = 1 << 32
	typeString   = 2 << 32
	typeFunction = 4 << 32

	slotZero  = 1
	slotNull  = 2
	slotTrue  = 3
	slotFalse = 4
)

// values holds what the program refers to. Every reference has a slot of its own, which saves counting
// and looking up; the price is that js.Value.Equal is false for two references to one object or string.
type values struct {
	slots []any
	free  []uint32
}

// newValues fills the slots that package syscall/js takes for granted.
func newValues(global, bridge *object) values {
	return values{slots: []any{math.NaN(), float64(0), null{}, true, false, global, bridge}}
}

func (v *values) load(reference uint64) any {
	if reference == 0 {
		return nil
	}
	if number := math.Float64frombits(reference); !math.IsNaN(number) {
		return number
	}
	return v.slots[uint32(reference)]
}

func (v *values) store(value any) uint64 {
	switch value := value.(type) {
	case nil:
		return 0
	case null:
		return nan | slotNull
	case bool:
		if value {
			return nan | slotTrue
		}
		return nan | slotFalse
	case float64:
		return storeNumber(value)
	case *text:
		return nan | typeString | v.hold(value)
	case callback, builtin:
		return nan | typeFunction | v.hold(value)
	default:
		return nan | typeObject | v.hold(value)
	}
}

func storeNumber(number float64) uint64 {
	switch {
	case number == 0:
		return nan | slotZero
	case math.IsNaN(number):
		return nan
	}
	return math.Float64bits(number)
}

func (v *values) hold(value any) uint64 {
	if last := len(v.free) - 1; last >= 0 {
		slot := v.free[last]
		v.free, v.slots[slot] = v.free[:last], value
		return uint64(slot)
	}
	v.slots = append(v.slots, value)
	return uint64(len(v.slots) - 1)
}

func (v *values) release(slot uint32) {
	v.slots[slot] = nil
	v.free = append(v.free, slot)
}
