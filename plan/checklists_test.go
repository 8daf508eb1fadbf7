package plan_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// outlineOf shows a line break in a note as " / ".
func outlineOf(s *stored) string {
	snapshot := s.Snapshot()
	flatten := func(items []plan.Item) {
		for i := range items {
			items[i].Note = strings.ReplaceAll(items[i].Note, "\n", " / ")
		}
	}
	for _, group := range snapshot.Groups {
		flatten(group.Todos)
	}
	flatten(snapshot.Todos)
	return conformance.Outline(snapshot)
}

func TestEachSampleGivesItsOutline(t *testing.T) {
	paths, _ := filepath.Glob("testdata/imports/*")
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		if filepath.Ext(path) == ".expected" {
			continue
		}
		file, _ := os.ReadFile(path)
		want, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".expected")
		if err != nil {
			t.Fatal(err)
		}
		s := newStored(t)
		if s.ok(plan.Import(file)); outlineOf(s)+"\n" != string(want) {
			t.Errorf("%s gave\n%s", path, outlineOf(s))
		}
	}
}

type checklist struct{ file, outline, leftOut string }

func checkImports(t *testing.T, lists map[string]checklist) {
	t.Helper()
	for name, list := range lists {
		s := newStored(t)
		_, leftOut, _ := strings.Cut(s.ok(plan.Import([]byte(list.file))).Text, " These were left out: ")
		if got := outlineOf(s); got != list.outline || strings.TrimSuffix(leftOut, ".") != list.leftOut {
			t.Errorf("%s gave\n%s\nand left out %q", name, got, leftOut)
		}
	}
}

func TestBlocksAreReadAsGitHubReadsThem(t *testing.T) {
	checkImports(t, map[string]checklist{
		"a fence in a longer one": {"- [ ] a\n\n````md\n```\n- [ ] no\n```\n````\n- [ ] b", "[ ] a\n[ ] b", "lines 3-7"},
		"a fence in a note":       {"- [ ] a\n  ~~~\n  - [ ] n\\*\n  ~~~\n- [ ] b", "[ ] a // ~~~ / - [ ] n\\* / ~~~\n[ ] b", ""},
		"a fence left open":       {"- [ ] a\n  ```\n- [ ] b", "[ ] a // ```\n[ ] b", ""},
		"backticks in a line":     {"```a``` b\n- [ ] a", "[ ] a", "line 1"},
		"indented code":           {"Say:\n\n    - [ ] no\n\n- [ ] a", "[ ] a", "lines 1, 3"},
		"a heading in a quote":    {"> ## G\n> > 1. [x] a\n> >    note", "G (done)\n  [x] a // note", ""},
		"a note that runs on":     {"- [ ] a\n  one\ntwo", "[ ] a // one two", ""},
		"a note after a sublist":  {"- [ ] a\n  - [ ] b\n\n  more", "[ ] a // more\n[ ] b", ""},
		"a year in a note":        {"- a\n  It was in\n  1984. Then", "[ ] a // It was in / 1984. Then", ""},
		"a folded list":           {"<details>\n\n- [ ] a\n</details>", "[ ] a", "lines 1, 4"},
		"all indented":            {"\t## G\n\t- [x] a\n\t- [ ] b", "G (pending)\n  [x] a\n  [ ] b", ""},
		"boxes with no bullets":   {"Trip:\n[x] a\n[ ] b", "[x] a\n[ ] b", "line 1"},
		"Word's wide gaps":        {"1.       a\n2.       b", "[ ] a\n[ ] b", ""},
		"a wrapper round fences":  {"````markdown\n- [ ] a\n```\n- no\n```\n````", "[ ] a", "lines 3-5"},
	})
}

func TestBoxesMarkTheTasks(t *testing.T) {
	checkImports(t, map[string]checklist{
		"details":              {"- [x] a\n    - one\n        1. two\n    - [ ] b\n    - three", "[x] a // - one /     1. two / - three\n[ ] b", ""},
		"a section of bullets": {"# Goals\n- fast\n  - very\n  so\n# Work\n- [ ] a\n- b", "Work (pending)\n  [ ] a\n  [ ] b", "lines 1-4"},
		"under no heading":     {"- a\n  - b\n# G\n- [ ] c", "G (pending)\n  [ ] c\n[ ] a\n[ ] b", ""},
		"no boxes at all":      {"# G\n- a\n  - b", "G (pending)\n  [ ] a\n  [ ] b", ""},
		"two started":          {"- [/] a\n- [~] b", "[~] a\n[ ] b", ""},
		"dashed":               {"- [-] a\n  - why\n  - [ ] b\n- [-] c", "[~] a // - why\n[ ] b\n[ ] c", ""},
		"emoji":                {"1. ✔\uFE0F a\n2. ⬜\uFE0F b\n\n□c\n✅ **d**", "[x] a\n[ ] b\n[ ] c\n[x] d", ""},
		"a tick further on":    {"- a ✅ b\n- c ✔\n- [ ] ✅ d", "[ ] a ✅ b\n[ ] c ✔\n[ ] ✅ d", ""},
		"ticks and no boxes":   {"# G\n- ✅ a\n  - how\n# H\n- b", "G (done)\n  [x] a // - how\nH (pending)\n  [ ] b", ""},
		"ticks and boxes":      {"# G\n- ✅ a\n- ⬜ b\n# Notes\n- c", "G (pending)\n  [x] a\n  [ ] b", "lines 4-5"},
		"optional":             {"- [ ]* a\n- [x]\\* b\n- [ ] \\* c\n- [ ]*d*", "[ ] a\n[x] b\n[ ] * c\n[ ] d", ""},
		"escaped":              {"- \\[x\\] a\n- \\[ \\] \\[x\\] b", "[x] a\n[ ] [x] b", ""},
		"glyphs":               {"- ☑\uFE0F a\n✓ b\nLater\n• ☐ c\n  ◦ how", "[x] a\n[x] b\n[ ] c // ◦ how", "line 3"},
		"a glyph in a note":    {"- [ ] a\n  ✓ it builds", "[ ] a // ✓ it builds", ""},
		"Word's bullets":       {"\uF0B7\ta\no\tb\n\uF0A7\tc\nb.\td\n\t\t⁃ e\no no", "[ ] a\n[ ] b\n[ ] c\n[ ] d\n[ ] e", "line 6"},
	})
}

func TestBulletsThatMarkdownDoesNotKnow(t *testing.T) {
	checkImports(t, map[string]checklist{
		"Japanese":             {"・牛乳\n　低脂肪\n･ 卵\n・□パン・バター", "[ ] 牛乳 // 低脂肪\n[ ] 卵\n[ ] パン・バター", ""},
		"Chinese":              {"1、烧水\n2、3个杯子\n１０、✅泡茶", "[ ] 烧水\n[ ] 3个杯子\n[x] 泡茶", ""},
		"Roman":                {"i. a\nii. b\niv) c\nv. d\nVI.\te", "[ ] a\n[ ] b\n[ ] c\n[ ] d\n[ ] e", ""},
		"an outline":           {"1. a\n   1.1. b\n\t1.1.1. [x] c\n2. d\n2.2. e", "[ ] a\n[ ] b\n[x] c\n[ ] d\n[ ] e", ""},
		"part of an outline":   {"3.4.\ta\n3.5. b", "[ ] a\n[ ] b", ""},
		"symbol fonts":         {"\uF0D8\ta\n\uF076\tb\n\uF0FC c", "[ ] a\n[ ] b", "line 3"},
		"numbers in titles":    {"- 1.1. a\n- ii. b\n- 1.5 litres\n- I. M. Pei", "[ ] 1.1. a\n[ ] ii. b\n[ ] 1.5 litres\n[ ] I. M. Pei", ""},
		"numbers in notes":     {"- a\n  Roe\n  v. Wade\n  24.12. at noon", "[ ] a // Roe / v. Wade / 24.12. at noon", ""},
		"an outline in a note": {"- [ ] a\n  1.1. b\n  ・c", "[ ] a // 1.1. b / ・c", ""},
	})
}

func TestABulletThatOnlyGivesAStatusIsNoItem(t *testing.T) {
	checkImports(t, map[string]checklist{
		"it ticks nothing":  {"# G\n- **Status**: ✅ Complete\n- [ ] a\n- b", "G (pending)\n  [ ] a\n  [ ] b", "line 2"},
		"it opens nothing":  {"# G\n- [x] a\n- _Status:_ `in_progress`", "G (done)\n  [x] a", "line 3"},
		"among plain ones":  {"- a\n  - Status: not started\n- b", "[ ] a\n[ ] b", "line 2"},
		"under a box":       {"- [ ] a\n  - Status: done", "[ ] a // - Status: done", ""},
		"with a box":        {"- [ ] Status: done", "[ ] Status: done", ""},
		"with more to say":  {"- [x] a\n- **Status:** blocked, ask Ana", "[x] a\n[ ] Status: blocked, ask Ana", ""},
		"all that it holds": {"# G\n- [ ] a\n# H\n- Status: done", "G (pending)\n  [ ] a", "lines 3-4"},
	})
}

func TestAHeadingThatRepeatsTakesItsParentsTitle(t *testing.T) {
	checkImports(t, map[string]checklist{
		"two under each": {"# Plan\n## A\n### Do\n- a\n### Check\n- b\n\n---\n## B\n### DO\n- c\n### Check\n- d\n### Rest\n- e",
			"A (pending)\n  [ ] a\n  [ ] b\nB (pending)\n  [ ] c\n  [ ] d\nRest (pending)\n  [ ] e", "line 1"},
		"two levels":           {"# A\n## Web\n### Do\n- a\n# B\n## Web\n### Do\n- b", "A (pending)\n  [ ] a\nB (pending)\n  [ ] b", ""},
		"underlined":           {"A\n=\nDo\n--\n- a\n\nB\n=\nDo\n--\n- b", "A (pending)\n  [ ] a\nB (pending)\n  [ ] b", ""},
		"a parent with tasks":  {"# A\n- a\n## Do\n- b\n# B\n## Do\n- c", "A (pending)\n  [ ] a\n  [ ] b\nB (pending)\n  [ ] c", ""},
		"in an overview too":   {"# Why\n## A\n## B\n# How\n## A\n- a\n## B\n- b", "A (pending)\n  [ ] a\nB (pending)\n  [ ] b", "lines 1-4"},
		"under the same one":   {"# A\n## Do\n- a\n## Do\n- b", "Do (pending)\n  [ ] a\n  [ ] b", "line 1"},
		"one with no parent":   {"## Do\n- a\n# B\n## Do\n- b", "Do (pending)\n  [ ] a\nB (pending)\n  [ ] b", ""},
		"a hold on the parent": {"# A\n> **Ask me first**\n## Do\n- a\n# B\n## Do\n- b", "A (pending, held)\n  [ ] a\nB (pending)\n  [ ] b", ""},
	})
}

func TestAJSONListImportsAndPastes(t *testing.T) {
	for name, list := range map[string]checklist{
		"Claude Code's file": {`[{"content":"a","status":"completed","priority":"high","id":"1"},{"content":"*b*","status":"pending"}]`,
			"[x] a\n[ ] *b*", `an item's "priority"`},
		"its tasks": {`{"tasks":[{"id":1,"subject":"a","description":"how","status":"pending","blocks":[],"owner":null}]}`, "[ ] a // how", ""},
		"Codex":     {`{"explanation":"why","plan":[{"step":"a","status":"completed"}]}`, "[x] a", `the list's "explanation"`},
		"other statuses": {`[{"title":"a","status":"Cancelled"},{"title":"b","status":"failed"},{"title":"c","status":"DONE"}]`,
			"[ ] b\n[x] c", `the cancelled item "a"; the status "failed"`},
		"from a chat":  {"\uFEFF```json\r\n[\r\n {\"step\": \"a\u2028b\", \"status\": \"pending\"}\r\n]\r\n```\r\n", "[ ] a b", ""},
		"a long title": {`[{"content":"A. ` + rockets(500) + `","status":"pending"}]`, "[ ] A. // " + rockets(500), ""},
	} {
		checkImports(t, map[string]checklist{name: list})
		checkPastes(t, map[string]checklist{name: list})
	}
}

func TestOtherJSONIsRefusedWithWhatIsAccepted(t *testing.T) {
	for _, file := range []string{
		`{"name":"package","version":"1.0.0"}`, `{"version":3,"packages":{}}`, `{"plan":"free"}`, `["a","b"]`, `[1]`,
		`[{"title":"a","completed":true}]`, `{"plan":[{"step":1,"status":"pending"}]}`,
		`{"groups":[{"title":"G","todos":["a"]}],"todos":[]}`,
	} {
		for _, command := range []plan.Command{plan.Import([]byte(file)), plan.Paste(file)} {
			if out := newStored(t).want("invalid_argument", command); !strings.Contains(out.Text, `[{"content":`) {
				t.Errorf("%s gave %s", file, out.Text)
			}
		}
	}
}

func TestADashIsInProgressAndEveryResultSaysSo(t *testing.T) {
	const list = "- [x] a\n- [-] b"
	for want, command := range map[string]plan.Command{
		"Imported 2 items. At line 2, [-] was read as in progress": plan.Import([]byte(list)),
		"Added 2 items. At line 2, [-] was read as in progress":    plan.Paste(list),
		"[-] was read as in_progress":                              plan.Call("todo_write", `{"title":"G","todos":`+strconv.Quote(list)+`}`),
	} {
		if out := newStored(t).ok(command); !strings.Contains(out.Text, want) {
			t.Errorf("%q does not say %q", out.Text, want)
		}
	}
	if out := newStored(t).ok(plan.Import([]byte("- [~] a"))); out.Text != "Imported 1 item." {
		t.Errorf("another box gave %q", out.Text)
	}
}

func TestLongTitlesAndNotes(t *testing.T) {
	words, lines := strings.Repeat("word ", 99), strings.Repeat("  - "+rockets(997)+"\n", 5)
	checkImports(t, map[string]checklist{
		"at the limit": {"- A. " + rockets(497), "[ ] A. " + rockets(497), ""},
		"a sentence":   {"- 2.1. Use e.g. v1.2! " + words + "\n  note", "[ ] 2.1. Use e.g. v1.2! // " + words + "/ note", ""},
		"Japanese":     {"- 塗る。" + rockets(500), "[ ] 塗る。 // " + rockets(500), ""},
		"a word":       {"- " + words + "whole next. End", "[ ] " + words + "whole // next. End", ""},
		"the limit":    {"- " + rockets(502), "[ ] " + rockets(500) + " // " + rockets(2), ""},
		"many details": {"- [ ] a\n" + lines, "[ ] a /" + strings.Repeat("/ - "+rockets(997)+" ", 3) + "/ - " + rockets(997), "the end of the note at line 1"},
	})
}

func TestOtherToolsPlans(t *testing.T) {
	checkImports(t, map[string]checklist{
		"Cursor": {`---
name: "Bake: bread"
overview: Two loaves,
  by noon
todos:
- id: a
  status: in_progress
  content: >-
    Weigh the
    flour
  dependencies:
  - b
- content: 'Don''t
    rush'
  status: cancelled
- content: "Say \"done\" \u00e9"
  status: completed
- Eat
isProject: false
---

- [ ] body
`, "Bake: bread (active)\n  [~] Weigh the flour\n  [x] Say \"done\" é\n  [ ] Eat", "lines 3-4, 11-15, 19, 22"},
		"Cursor under a comment": {"<!-- 1a2b -->\n---\ntodos:\n  - content: a\n    status: \"completed\"\n---", "[x] a", ""},
		"Cursor with no todos":   {"---\nname: Bake\ntodos: []\n---\n- [ ] a", "[ ] a", "lines 1-4"},
		"ThinkRail's lane alone": {"# TODO — Chat\n\nProgress: 0/1\n\n- [~] a\n    - src/a.go", "[~] a // - src/a.go", "lines 1, 3"},
		"a count elsewhere":      {"## Bake — 1/1\n- a\n### Other\n- b", "Bake — 1/1 (pending)\n  [ ] a\nOther (pending)\n  [ ] b", ""},
		"ThinkRail 2": {`{"version":2,"groups":[{"title":"Empty","todos":[]}],"todos":[{"title":"a","origin":"agent"},{"title":"b","origin":"user"}]}`,
			"Other (pending)\n  [ ] a\n[ ] b", "groups[0], which has no steps"},
		"ThinkRail 5": {`{"version":5,"summary":"s","todos":[{"title":"a","note":"n","verification":"v",
			"artifacts":[{"kind":"file","path":"a.go","label":"A"},{"kind":"commit","sha":"1a2"}]}]}`,
			"[ ] a // n / v / file a.go / commit 1a2", `the plan's "summary"; an artifact's "label"`},
	})
}
