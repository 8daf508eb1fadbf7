package host

import (
	"reflect"
	"testing"
)

func TestEveryTextOfACommandIsCheckedForUTF8(t *testing.T) {
	latin1 := "caf\xe9"
	for _, field := range reflect.VisibleFields(reflect.TypeFor[arguments]()) {
		var args arguments
		switch value := reflect.ValueOf(&args).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.String:
			value.SetString(latin1)
		case reflect.Pointer:
			value.Set(reflect.ValueOf(&latin1))
		case reflect.Slice:
			value.Set(reflect.ValueOf([]string{latin1}))
		default:
			continue
		}
		if args.areUTF8() {
			t.Errorf("areUTF8 passes over %s", field.Name)
		}
	}
}
