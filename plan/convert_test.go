package plan

import (
	"cmp"
	std "encoding/json"
	"reflect"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

var someLinks = record.LinksOf([]record.Link{{Title: "Report", URL: "https://example.com/report"}, {Title: "Notes"}})

var someWork = record.Work("").With(record.ToolUse{Tool: "test", Runs: 2})

// withOnly gives an item in which only the named fields are set.
func withOnly[T any](t *testing.T, names ...string) *T {
	t.Helper()
	item := new(T)
	for _, name := range names {
		switch field := reflect.ValueOf(item).Elem().FieldByName(name); field.Kind() {
		case reflect.Bool:
			field.SetBool(true)
		case reflect.String:
			field.SetString(cmp.Or(map[string]string{"Links": string(someLinks), "Work": string(someWork)}[name], "its "+name))
		case reflect.Struct:
			field.Set(reflect.ValueOf(map[string]any{"Links": Links{someLinks}, "Work": Work{someWork}}[name]))
		default:
			t.Fatalf("%T has no text or flag %s", item, name)
		}
	}
	return item
}

func TestEveryFieldOfAnItemSurvivesTheConversions(t *testing.T) {
	var names []string
	for _, item := range []any{Item{}, record.Item{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(item)) {
			if !field.Anonymous {
				names = append(names, field.Name)
			}
		}
	}
	for _, name := range names {
		public, internal := withOnly[Item](t, name), withOnly[record.Item](t, name)
		if publicItem(internal) != *public || *recordItem(public) != *internal {
			t.Errorf("%s comes out as %+v, and goes in as %+v", name, publicItem(internal), *recordItem(public))
		}
	}

	// Go programs and the hosts of plan.wasm must see the same members, in the same order.
	want := json.Encode(withOnly[record.Item](t, names...))
	if written, err := std.Marshal(withOnly[Item](t, names...)); err != nil || string(written) != want {
		t.Errorf("an Item is written as %s, and a record's as %s: %v", written, want, err)
	}
}
