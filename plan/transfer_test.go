package plan_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// awkward draws text out of the pieces that mean something in Markdown or JSON.
func awkward(t *rapid.T, label string) string {
	piece := rapid.OneOf(rapid.SampledFrom([]string{
		"a", "b c", " ", "  ", "\t", "\n", "\n\n", "\r\n", "- ", "* ", "+", "1. ", "2)", "# ", "#", "---", "===", "[ ] ", "[x]", "(",
		"> ", "> Agent: ", "```", "~~~", "`", `\`, `\\`, "_", "&amp;", "<!--", "-->", "<b>", `"`, "{", "key: ", "\u00a0", "\u2028", "\ufeff", "\x00",
		"Agent: ", "> **Comment:** ", "> **Ask me first**", "**Link:** ", "**", "](", ")", ">", "https://", "☐", "✓ ", "•", "◦ ", "o\t", "[-]", "    ", "<pre>", " — 1/2",
		"✅", "⬜ ", "・", "1、", "ii. ", "1.1. ", "\uF0D8\t", "Status: done",
	}), rapid.StringN(1, 1, -1))
	return strings.Join(rapid.SliceOfN(piece, 0, 7).Draw(t, label), "")
}

func randomPlan(t *rapid.T) *plan.Plan {
	p := plan.New()
	steered := rapid.Bool().Draw(t, "steered")
	call := func(tool string, args map[string]string) plan.Outcome {
		text, _ := json.Marshal(args)
		command := plan.Call(tool, string(text))
		command.Now = rapid.Int64Range(0, 1<<42).Draw(t, "now")
		if steered {
			command.Agent = rapid.SampledFrom([]string{"", "Scout", "Tester"}).Draw(t, "agent")
		}
		return p.Do(command)
	}
	group := "First"
	for range rapid.IntRange(0, 8).Draw(t, "items") {
		var out plan.Outcome
		if rapid.Bool().Draw(t, "new group") {
			group = awkward(t, "group")
		}
		if title, note := awkward(t, "title"), awkward(t, "note"); rapid.Bool().Draw(t, "own") {
			out = p.Do(plan.Add(title, note))
		} else {
			out = call("todo_add", map[string]string{"title": title, "note": note, "group": group})
		}
		if out.OK {
			status := rapid.SampledFrom([]string{"pending", "in_progress", "done", "blocked"}).Draw(t, "status")
			call("todo_update", map[string]string{"id": out.Item.ID, "status": status, "note": awkward(t, "agent's note")})
		}
	}
	if steered {
		steer(t, p)
	}
	removable := idsOf(p)
	for range rapid.IntRange(0, 3).Draw(t, "removals") {
		p.Do(plan.Remove(rapid.SampledFrom(removable).Draw(t, "removed")))
	}
	return p
}

// idsOf gives those of the groups and items, and one that is none.
func idsOf(p *plan.Plan) []string {
	ids := []string{""}
	for _, group := range p.Snapshot().Groups {
		ids = append(ids, group.ID)
	}
	for _, item := range conformance.Items(p.Snapshot()) {
		ids = append(ids, item.ID)
	}
	return ids
}

// steer uses what format 2 adds. Many of its commands are refused, and change nothing.
func steer(t *rapid.T, p *plan.Plan) {
	ids := idsOf(p)
	for range rapid.IntRange(0, 12).Draw(t, "edits") {
		id, text := rapid.SampledFrom(ids).Draw(t, "id"), awkward(t, "text")
		commands := []plan.Command{
			plan.Rename(id, text), plan.Insert(text, id), plan.Reorder(id, ""), plan.Comment(id, text), plan.Hold(id),
			plan.Attach(plan.Link{Title: text, URL: awkward(t, "address")}, id),
		}
		p.Do(commands[rapid.IntRange(0, len(commands)-1).Draw(t, "edit")])
	}
}

func TestExportsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPlan(t)
		copyBy := func(command plan.Command) *plan.Plan {
			copied := plan.New()
			if out := copied.Do(command); !out.OK || strings.Contains(out.Text, "left out") {
				t.Fatalf("%s\n%+v", out.Text, command)
			}
			return copied
		}
		whole := func(p *plan.Plan) string {
			file, _ := p.Export(plan.JSON)
			return file
		}
		file, _ := p.Export(plan.JSON)
		fork, _ := p.Fork("")
		for way, copied := range map[string]*plan.Plan{"JSON": copyBy(plan.Import([]byte(file))), "A fork": copyBy(fork)} {
			got := copied.Snapshot()
			if got.Revision = p.Snapshot().Revision; !reflect.DeepEqual(got, p.Snapshot()) || whole(copied) != whole(p) {
				t.Fatalf("%s gave\n%s\nfor\n%s", way, whole(copied), whole(p))
			}
		}
		file, _ = p.Export(plan.Markdown)
		if got, want := marksOnly(copyBy(plan.Import([]byte(file))).Snapshot()), marksOnly(p.Snapshot()); got != want {
			t.Fatalf("Markdown gave\n%q\nfor\n%q", got, want)
		}
	})
}

// marksOnly is a plan's text with what Markdown does not carry left out.
func marksOnly(snapshot plan.Snapshot) string {
	var out strings.Builder
	for _, group := range append(snapshot.Groups, plan.Group{Todos: snapshot.Todos}) {
		fmt.Fprintf(&out, "%q %v\n", group.Title, group.Held)
		for _, item := range group.Todos {
			fmt.Fprintf(&out, "%v %v %q %q\n", item.Status == plan.Done, item.Held,
				[]string{item.Title, item.Note, item.AgentNote, item.UserNote}, item.Links.All())
		}
	}
	return out.String()
}

func TestSteeringStillBindsAfterAnImportOfFormat2(t *testing.T) {
	file, err := os.ReadFile("testdata/export-format-2.json")
	if err != nil {
		t.Fatal(err)
	}
	s := newStored(t)
	s.ok(plan.Import(file))
	s.reload()
	s.ok(plan.Call("todo_write", `{"groups":[{"title":"Ship it","todos":["Test","Announce","Deploy"]}],"merge":true}`))
	if got := outlineOf(s); got != `Ship the beta (active)
  [~] Test // user: Use the fast suite // link: Run 7
  [ ] Back up
  [?] Deploy to staging
  [ ] Announce
Tidy (pending, held)
  [ ] Sweep
Research (active)
  [~] Compare hosts // by: Scout` {
		t.Errorf("a write from stale memory gave\n%s", got)
	}
}

func TestACommentFromMarkdownPinsItsStep(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import([]byte("# G\n- [ ] A\n  > **Comment:** Mind it")))
	s.want("pinned", plan.Call("todo_remove", `{"id":"`+s.Snapshot().Groups[0].Todos[0].ID+`"}`))
}

func utf16Of(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestMarkdownAsPeopleSaveIt(t *testing.T) {
	const clean = "## Viaje 一\n\n- [x] Elegir día\n  in May\n- [ ] Pay 🚀\n\n---\n\n- [ ] Mine\n"
	const want = "Viaje 一 (pending)\n  [x] Elegir día // in May\n  [ ] Pay 🚀\n[ ] Mine"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, file := range map[string]string{
		"clean":             clean,
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16 LE":         utf16Of("\ufeff"+clean, binary.LittleEndian),
		"UTF-16 BE":         utf16Of("\ufeff"+clean, binary.BigEndian),
		"CRLF":              swap("\n", "\r\n"),
		"CR":                swap("\n", "\r"),
		"no last line end":  strings.TrimSpace(clean),
		"trailing spaces":   swap("\n", " \t\n"),
		"blank lines":       swap("\n", "\n\n"),
		"stars":             swap("- [", "* [", "---", "* * *"),
		"pluses":            swap("- [", "+ ["),
		"numbers":           swap("- [x]", "1. [X]", "- [ ] Pay", "10) [ ] Pay", "  in", "   in"),
		"tabs":              swap("- [", "-\t[", "] ", "]\t", "  in", "\tin"),
		"no-break spaces":   swap("[ ]", "[\u00a0]", "  in", "\u00a0\u00a0in"),
		"no boxes":          swap("[ ] ", ""),
		"typed bullets":     swap("- [ ] ", "• "),
		"empty boxes":       swap("[ ]", "[]"),
		"underlined":        swap("## Viaje 一", "Viaje 一\n---"),
		"closed heading":    swap("一\n", "一 ##\n"),
		"nested":            swap("- [ ] Pay", "    - [ ] Pay"),
		"all indented":      "  " + swap("\n", "\n  "),
		"under a title":     "My plan\n=======\n\n# Empty\n" + clean,
		"with front matter": "---\ntags:\n  - travel\n---\n" + clean,
		"with a code block": swap("\n---", "```\n- no task\n# no heading\n```\n---"),
		"from a chat":       "```markdown\n" + clean + "```\n",
		"from a terminal":   swap("## Viaje", "\x1b[1;32m## Viaje\x1b[0m"),
		"rule close above":  swap("🚀\n\n---", "🚀\n---"),
	} {
		s := newStored(t)
		if s.ok(plan.Import([]byte(file))); conformance.Outline(s.Snapshot()) != want {
			t.Errorf("%s gave\n%s", name, conformance.Outline(s.Snapshot()))
		}
	}
}

func TestImportSaysWhatItLeftOut(t *testing.T) {
	out := newStored(t).ok(plan.Import([]byte("# Title\nSome\nprose\n\n## Trip\n- Pack\n- [ ]\n\n| a table |\n")))
	if want := "Imported 1 item. These were left out: lines 1-3, 7, 9."; out.Text != want {
		t.Errorf("the text is %q", out.Text)
	}
}

func TestImportRefusalsNameTheCause(t *testing.T) {
	for file, cause := range map[string]string{
		"- Revisi\xf3n":                                               "encoding",
		"\xff\xfe-\x00 \x00a":                                         "encoding",
		"\xff\xfe\x00\x00-\x00\x00\x00":                               "encoding",
		"- one two\x00 three four five six 7 8 9 0 1":                 "zero byte",
		"// Mine\n[{\"step\":\"a\"}]":                                 "JSON cannot be read",
		"[\n{\"step\":\"a\",\"status\":\"done\"},\n{\"step\":\"b\"}]": "line 3",
		"Dear diary":                                       "line 1",
		"- ok\n\n- " + rockets(4501):                       "line 3",
		"{\n\"format\": 1,\n oops}":                        "line 3",
		`{"format":1,"groups":[`:                           "cut off",
		`{"format":1.5,"todos":[]}`:                        "whole number",
		`{"name":"package"}`:                               "format",
		`{"version":7,"todos":[]}`:                         "version",
		`{"format":99,"todos":7}`:                          "format 99",
		`{"format":1,"todos":[{"title":"a"},{"title":7}]}`: "todos[1].title",
		`{"format":1,"groups":[{"title":"G","todos":[{"title":" "}]}]}`:          "groups[0].todos[0].title",
		`{"version":4,"groups":[],"todos":[{"title":"a","status":"cancelled"}]}`: "todos[0].status",
	} {
		p := plan.New()
		if out := p.Do(plan.Import([]byte(file))); out.OK || len(out.Put) > 0 || !strings.Contains(out.Text, cause) {
			t.Errorf("%.40q gave %q, which should name %q", file, out.Text, cause)
		}
	}
}

func TestImportNeedsAnEmptyPlan(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", trip))
	before := s.Snapshot()
	file, _ := s.Export(plan.JSON)
	s.want("exists", plan.Import([]byte(file)))
	s.ok(plan.Remove(before.Groups[0].ID))
	s.ok(plan.Import([]byte(file)))
	if s.reload(); !reflect.DeepEqual(s.Snapshot().Groups, before.Groups) {
		t.Errorf("importing over the removed items gave %+v", s.Snapshot())
	}
}

func TestThinkRailPlans(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import([]byte(`{"version":4.0,
		"groups":[{"id":"g_1","title":"Trip","todos":[
			{"id":"t_1","title":"Dates","status":"in_progress","origin":"agent","note":"May","createdAt":"2026-01-02T03:04:05Z"},
			{"id":"17","title":"Pay","status":"in_progress","origin":"agent"}]},
			{"id":"g_2","title":"Empty","todos":[]}],
		"todos":[{"id":"t_1","title":"Mine","status":"done","origin":"user"}]}`)))
	snapshot := s.Snapshot()
	if got := conformance.Outline(snapshot); got != "Trip (active)\n  [~] Dates // May\n  [ ] Pay\n[x] Mine" {
		t.Errorf("the plan is\n%s", got)
	}
	if items := conformance.Items(snapshot); items[0].ID != "t_1" || items[0].CreatedAt != "2026-01-02T03:04:05.000Z" ||
		items[1].ID == "17" || items[2].ID == "t_1" {
		t.Errorf("the items are %+v", items)
	}
}

// importSample checks that an export opens as the plan that it shows. A released format's sample is never written
// again. Add one for each new format.
func importSample(t *testing.T, name string) *stored {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var want plan.Snapshot
	if err := json.Unmarshal(file, &want); err != nil {
		t.Fatal(err)
	}
	s := newStored(t)
	s.ok(plan.Import(file))
	if want.Revision = 1; len(want.Groups) == 0 || !reflect.DeepEqual(s.Snapshot(), want) {
		t.Errorf("the plan is %+v", s.Snapshot())
	}
	return s
}

func TestAnExportOfFormat1Opens(t *testing.T) { importSample(t, "export-format-1.json") }

func TestAnExportOfFormat3Opens(t *testing.T) {
	s := importSample(t, "export-format-3.json")
	if groups := s.Snapshot().Groups; len(groups) != 3 {
		t.Errorf("the tasks are %+v", groups)
	}
	s.want("removed_by_user", plan.Call("todo_add", `{"group":"Ship it","title":"Tweet"}`))
	if dropped := s.Dropped(); len(dropped) != 1 || dropped[0].Title != "Archive" {
		t.Errorf("the dropped steps are %+v", dropped)
	}
}

func TestARewindKeepsAnImport(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Checkpoint("turn"))
	s.ok(plan.Import(tasks(3)))
	imported := s.Snapshot().Groups
	s.ok(finish(imported[0].Todos[0].ID))
	if s.ok(plan.Rewind("turn")); !reflect.DeepEqual(s.Snapshot().Groups, imported) {
		t.Errorf("the plan is %+v", s.Snapshot())
	}
}
