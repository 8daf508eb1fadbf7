package plan_test

import (
	"os"
	"path/filepath"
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
		"cancelled":            {"- [-] a\n  - why\n  - [ ] b\n- [ ] c", "[ ] b\n[ ] c", "lines 1-2"},
		"optional":             {"- [ ]* a\n- [x]\\* b\n- [ ] \\* c\n- [ ]*d*", "[ ] a\n[x] b\n[ ] * c\n[ ] d", ""},
		"escaped":              {"- \\[x\\] a\n- \\[ \\] \\[x\\] b", "[x] a\n[ ] [x] b", ""},
		"glyphs":               {"- ☑\uFE0F a\n✓ b\nLater\n• ☐ c\n  ◦ how", "[x] a\n[x] b\n[ ] c // ◦ how", "line 3"},
		"a glyph in a note":    {"- [ ] a\n  ✓ it builds", "[ ] a // ✓ it builds", ""},
		"Word's bullets":       {"\uF0B7\ta\no\tb\n\uF0A7\tc\nb.\td\n\t\t⁃ e\no no", "[ ] a\n[ ] b\n[ ] c\n[ ] d\n[ ] e", "line 6"},
	})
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
			"[ ] a // n / file a.go / commit 1a2", `the plan's "summary"; an artifact's "label"; an item's "verification"`},
	})
}
