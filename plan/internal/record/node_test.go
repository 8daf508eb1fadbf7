package record

import (
	"reflect"
	"testing"
)

func TestSameLooksAtEveryField(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Node]()) {
		var n Node
		switch value := reflect.ValueOf(&n).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Struct:
			continue // Its own fields follow.
		case reflect.String:
			value.SetString("x")
		case reflect.Int:
			value.SetInt(1)
		case reflect.Bool:
			value.SetBool(true)
		default:
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		if Same(&n, &Node{}) || !Same(&n, n.Copy()) {
			t.Errorf("Same passes over %s", field.Name)
		}
	}
}
