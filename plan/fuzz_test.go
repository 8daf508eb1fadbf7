package plan_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// survives checks what must hold after any input: the rules, and that the records load to the same plan.
func survives(t *testing.T, s *stored, command plan.Command) {
	out := s.Do(command)
	if !out.OK && (len(out.Put) > 0 || out.Text == "") {
		t.Fatalf("a refusal is %+v", out)
	}
	conformance.Store(s.records, out)
	snapshot := s.Snapshot()
	if err := conformance.CheckShape(snapshot); err != nil {
		t.Fatal(err)
	}
	if s.reload(); !reflect.DeepEqual(s.Snapshot(), snapshot) {
		t.Fatalf("the records give %+v for %+v", s.Snapshot(), snapshot)
	}
}

func FuzzToolInput(f *testing.F) {
	tools := []string{"todo_list", "todo_add", "todo_update", "todo_remove", "todo_write"}
	for _, seed := range []string{
		trip, `{"id":"ID","estado":"hecho","description":"a\\u00f3\r\n"}`, "```json\n{\"title\":\"a\",\"after\":\"#ID\"}```",
		`"{\"tasks\":\"[{\\\"name\\\":\\\"a\\\",\\\"steps\\\":\\\"b\\\"}]\"}"`, `{"status":"blocked","note":" ","id":1}`,
	} {
		for tool := range tools {
			f.Add(uint8(tool), seed)
		}
	}
	f.Fuzz(func(t *testing.T, tool uint8, args string) {
		s := newStored(t)
		s.ok(plan.Call("todo_write", trip))
		args = strings.ReplaceAll(args, "ID", s.Snapshot().Groups[0].Todos[0].ID)
		survives(t, s, plan.Call(tools[int(tool)%len(tools)], args))
	})
}

func FuzzImport(f *testing.F) {
	for _, seed := range []string{
		"# T\n\nA\n--\n- [x] a\\*\n\tb\n  > Agent: c\n  ```\n  - d\n1. e\n***\n+ f", "\xff\xfe-\x00 \x00a\x00", "---\na: b\n---\n<!--\n-->",
		`{"format":1,"groups":[{"id":"g","title":"G","todos":[{"id":"a","title":"a","status":"pending","blocked":true}]}],"todos":[]}`,
		"# A\n## T\n・✅ a\n1、b\nii. [-] c\n- Status: done\n# B\n## T\n1.1.\td", `{"plan":[{"step":"a","status":"in_progress"}]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s := newStored(t)
		survives(t, s, plan.Import(file))
		exported, _ := s.Export(plan.Markdown)
		copied := newStored(t)
		if copied.ok(plan.Import([]byte(exported))); marksOnly(copied.Snapshot()) != marksOnly(s.Snapshot()) {
			t.Fatalf("the export %q does not give the plan back", exported)
		}
	})
}
