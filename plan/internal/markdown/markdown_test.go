package markdown

import (
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func withoutLines(sections []Section) []Section {
	for i := range sections {
		sections[i].Line = 0
		for j := range sections[i].Tasks {
			sections[i].Tasks[j].Line = 0
		}
	}
	return sections
}

func TestTextThatLooksLikeMarkupComesBackAsWritten(t *testing.T) {
	for _, title := range []string{
		"plain", "# one #", "- [x] box", "1. first", "• dot", "> Agent: quote", "---", "===", "```", "<!-- open", `a\*b\`, "_a_b_ &amp; [l](u)",
		"Agent: a", "**Comment:** a", "> **Link:** [a](b)", "☐ a", "◦ [x] a", "* a", "(a) <b>", "~~~", "<pre>",
		"✅ a", "・⬜ a", "1、[x] a", "ii. a", "1.1. a", "Status: done",
	} {
		note := title + "  \n\n\t" + title + "\n" + title
		sections := []Section{
			{Title: title, Tasks: []Task{{Title: title, Note: note, Done: true}}},
			{Title: "Links", Tasks: []Task{{Title: title, Comment: note, Links: []Link{
				{title, ""}, {title, title}, {title, "https://a.example/" + title},
			}}}},
			{Tasks: []Task{{Title: title, Note: note, AgentNote: note, Comment: note}}},
		}
		file := Write(sections)
		if read := Read(file, 10); read.LeftOut != "" || !reflect.DeepEqual(withoutLines(read.Sections), sections) {
			t.Errorf("%s\nwas read as %+v", file, read)
		}
	}
}

func TestAListReadsTheSameHoweverItWasTyped(t *testing.T) {
	want := []Section{{Title: "Trip", Tasks: []Task{{Title: "Pack", Note: "light"}, {Title: "Book", Done: true}}}}
	for _, file := range []string{
		"## Trip\n\n- [ ] Pack\n  light\n- [x] Book\n",
		"# Trip #\r\n1. Pack \r\n\tlight\r\n2) [X] Book",
		"Trip\r====\r• Pack\r light\r* [ x ]Book\r",
		"Trip\r\r\n----\r\r\n+ [] Pack\r\r\n  light\r\r\n    - [x] Book\r\r\n",
	} {
		if read := Read(file, 10); read.LeftOut != "" || !reflect.DeepEqual(withoutLines(read.Sections), want) {
			t.Errorf("%q was read as %+v", file, read)
		}
	}
}

func TestTheLinesLeftOutAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"prose\n- task":                      "line 1",
		"---\ntags:\n- a\n---\n- task":       "lines 1-4",
		"- task\n```\n- code\n```\n\n# Bare": "lines 2-4, 6",
		"<!--\n- hidden\n-->\n- task":        "lines 1-3",
	} {
		if read := Read(file, 10); read.LeftOut != want || len(read.Sections) != 1 || len(read.Sections[0].Tasks) != 1 {
			t.Errorf("%q was read as %+v, want one task and %s", file, read, want)
		}
	}
	if leftOut := Read(strings.Repeat("prose\n\n", maxRanges+3), 10).LeftOut; !strings.HasSuffix(leftOut, ", and 3 more") {
		t.Errorf("a long list of lines is not cut short: %s", leftOut)
	}
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	if tasks := Read(strings.Repeat("- task\n", 9), 3).Sections[0].Tasks; len(tasks) != 3 || tasks[2].Line != 3 {
		t.Errorf("read %+v", tasks)
	}
}

func TestTitlesLoseTheirMarkup(t *testing.T) {
	for title, want := range map[string]string{
		"**Step 1:** Knead *well*, __then__ _rest_.": "Step 1: Knead well, then rest.",
		"***both*** and **bold *in* it**":            "both and bold in it",
		"**重要**です (*a*)":                             "重要です (a)",
		"a <!-- id: 1 --> b <!-- open":               "a b <!-- open",
		"\\*not\\* `**code** \\* <!-- c -->` *it*":   "*not* `**code** \\* <!-- c -->` it",
		"**`code`** and ` *alone*":                   "`code` and ` alone",
	} {
		if got := plain(title); got != want {
			t.Errorf("%q gave %q", title, got)
		}
	}
	for _, title := range []string{"2*3*4 * 5", "src/*.go and lib/*.go", "*.md, *.txt", "__init__.py", "a_b_c", "**open", "_id and _rev"} {
		if got := plain(title); got != title {
			t.Errorf("%q gave %q", title, got)
		}
	}
}

func TestSplit(t *testing.T) {
	for _, want := range []struct {
		line     string
		bulleted bool
		box      Box
		title    string
	}{
		{" 2) [x] **a** ", true, Ticked, "**a**"},
		{"[~] a", false, Started, "a"},
		{"• a", true, NoBox, "a"},
		{"1、[-] a", true, Dashed, "a"},
		{"[]byte", false, NoBox, "[]byte"},
		{"[x]-axis", false, NoBox, "[x]-axis"},
		{"[x]烧水", false, Ticked, "烧水"},
		{"- [x]a", true, Ticked, "a"},
		{"1.5 litres", false, NoBox, "1.5 litres"},
		{"-5 [x]", false, NoBox, "-5 [x]"},
		{"", false, NoBox, ""},
	} {
		if bulleted, box, title := Split(want.line); bulleted != want.bulleted || box != want.box || title != want.title {
			t.Errorf("%q gave %v, %v and %q", want.line, bulleted, box, title)
		}
	}
}

// BenchmarkHostile shows that no shape of file costs more for each byte as it grows.
func BenchmarkHostile(b *testing.B) {
	for name, shape := range map[string][2]string{
		"bullets": {"", "- "}, "quotes": {"", ">"}, "deep blanks": {"> " + strings.Repeat("- ", 40) + "a\n", ">\n"},
		"stars": {"- a", " *a"}, "backticks": {"- a*", "\\``"}, "comments": {"- a", "<!--"}, "brackets": {"- ", "["},
		"run-on": {"- a", "\nb"}, "details": {"- [ ] a", "\n  - b"}, "headings": {"- [ ] a", "\n# b\n-"}, "indent": {"- a\n", " \t"},
		"yaml": {"---\ntodos:\n- a", "\n  b: c\n\n"}, "artless yaml": {"---\na: b", "\n- c"},
	} {
		for _, size := range []int{1 << 16, 1 << 20} {
			file := shape[0] + strings.Repeat(shape[1], size/len(shape[1])) + "x\n---\n"
			b.Run(name+"/"+strconv.Itoa(size), func(b *testing.B) {
				b.SetBytes(int64(len(file)))
				for b.Loop() {
					Read(file, 10_000)
				}
			})
		}
	}
}

func TestOnlyAWebAddressIsWrittenAsALink(t *testing.T) {
	file := Write([]Section{{Tasks: []Task{{Title: "T", Comment: "Mind it", Links: []Link{
		{"PR", "https://a.example/?a_b=1&c=(2)"}, {"Run", "javascript:alert(1)"}, {"a.go", ""},
	}}}}})
	if want := `---

- [ ] T
  > **Comment:** Mind it
  > **Link:** [PR](https://a.example/?a_b=1&c=\(2\))
  > **Link:** [Run] javascript:alert\(1)
  > **Link:** a.go
`; file != want {
		t.Errorf("the file is\n%s", file)
	}
}
