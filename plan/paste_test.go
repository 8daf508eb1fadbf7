package plan_test

import (
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

func hinted(out plan.Outcome, code string) (ids []string) {
	for _, hint := range out.Hints {
		if hint.Code == code {
			ids = append(ids, hint.ID)
		}
	}
	return ids
}

func checkPastes(t *testing.T, lists map[string]checklist) {
	t.Helper()
	for name, list := range lists {
		s := newStored(t)
		out := s.ok(plan.Paste(list.file))
		_, leftOut, _ := strings.Cut(out.Text, " These were left out: ")
		if outlineOf(s) != list.outline || strings.TrimSuffix(leftOut, ".") != list.leftOut ||
			(len(hinted(out, "not_applied")) == 1) != (leftOut != "") || s.Snapshot().Revision != 1 {
			t.Errorf("%s gave %+v\n%s", name, out.Result, outlineOf(s))
		}
	}
}

func TestPasteReadsAListIntoTheUsersLane(t *testing.T) {
	checkPastes(t, map[string]checklist{
		"one line":           {"- **Buy** milk\n", "[ ] Buy milk", ""},
		"one plain line":     {"Buy milk", "[ ] Buy milk", ""},
		"lines":              {"# Shop\nmilk\r\n  eggs\u2028[x] tea\n2. jam\n\n---", "[ ] milk\n[ ] eggs\n[x] tea\n[ ] jam", ""},
		"not quite bullets":  {"-5 degrees\n1.5 litres\n2026. A year\n[x](link)", "[ ] -5 degrees\n[ ] 1.5 litres\n[ ] 2026. A year\n[ ] [x](link)", ""},
		"a checklist":        {"## A\n- [x] a\n  - how\n## B\n- [~] b\n  > Agent: hi", "[x] a // - how\n[ ] b // > Agent: hi", ""},
		"a long line":        {"a\nb. " + rockets(500), "[ ] a\n[ ] b. // " + rockets(500), ""},
		"a line that is too": {"a\n" + rockets(4501) + "\nb", "[ ] a\n[ ] b", "line 2, which is too long"},
	})
}

func TestInAPasteAnUnindentedLineIsAnItem(t *testing.T) {
	checkPastes(t, map[string]checklist{
		"around a list":      {"first\n\n1. a\nb\n2. c\n   note\n[x] d", "[ ] first\n[ ] a\n[ ] b\n[ ] c // note\n[x] d", ""},
		"after a note":       {"- [ ] a\n  note\nb\nc", "[ ] a // note\n[ ] b\n[ ] c", ""},
		"under any heading":  {"# Shop\nmilk\n- eggs\n# Work\n- [ ] a", "[ ] milk\n[ ] eggs\n[ ] a", ""},
		"but for a status":   {"- [x] a\n**Status:** done\n```\ncode\n```", "[x] a", "lines 2-5"},
		"not quite numbered": {"I. M. Pei\n24.12. Party\nv. 2 is out\n2、3日待つ", "[ ] I. M. Pei\n[ ] 24.12. Party\n[ ] v. 2 is out\n[ ] 2、3日待つ", ""},
		"not quite JSON":     {"{name} is missing\n[1] Cite it", "[ ] {name} is missing\n[ ] [1] Cite it", ""},
	})
}

func TestAPasteThatCannotBeMadeAddsNothing(t *testing.T) {
	s := newStored(t)
	s.want("invalid_argument", plan.Paste(" \n# Heading\n---"))
	s.want("invalid_argument", plan.Paste("[\n {\"content\": \"cut\",\n"))
	s.want("invalid_argument", plan.Paste(`{"format":3,"groups":[],"todos":[{"title":"a","status":"done"}]}`))
	s.want("limit", plan.Paste("["+strings.Repeat(`{"step":"a","status":"done"},`, plan.MaxItems)+`{"step":"a","status":"done"}]`))
	s.want("limit", plan.Paste(rockets(4501)))
	s.want("limit", plan.Paste(strings.Repeat("a\n", plan.MaxItems+1)))
}

func TestUndoingAPaste(t *testing.T) {
	s := newStored(t)
	step := s.ok(plan.Call("todo_add", `{"title":"Step","group":"G"}`)).Item.ID
	s.ok(plan.Checkpoint("turn"))
	ids := hinted(s.ok(plan.Paste("- [x] a\n- b\n- c\n- d")), "user_added")
	if heard := hinted(s.ok(plan.Call("todo_list", "")), "user_added"); len(heard) != 4 {
		t.Errorf("the agent heard of %v", heard)
	}
	later := plan.Update(ids[2], plan.Edit{Title: "edited"})
	later.Now = 1000
	s.ok(later)
	s.ok(plan.Remove(ids[3]))
	s.want("agent_step", plan.UndoPaste(ids[0], step))
	s.want("invalid_argument", plan.UndoPaste())

	if out := s.ok(plan.UndoPaste(ids...)); out.Text != "Took out 3 items." {
		t.Errorf("the text is %q", out.Text)
	}
	if heard := hinted(s.ok(plan.Call("todo_list", "")), "user_removed"); len(heard) != 4 {
		t.Errorf("the agent heard of %v", heard)
	}
	s.reload()
	if s.ok(plan.Rewind("turn")); len(s.Snapshot().Todos) != 0 {
		t.Errorf("a rewind gave\n%s", outlineOf(s))
	}
	for i, want := range []bool{true, true, false, false} {
		if record := s.records["node/"+ids[i]]; strings.Contains(record, `"unlisted":true`) != want {
			t.Errorf("item %d is stored as %s", i, record)
		}
	}
}
