package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// frontMatter is the YAML that note-taking apps and editors put first. Its lists are no tasks, but for the
// one in which Cursor saves a plan. Only as much of YAML is read as that takes.
type frontMatter struct {
	// yaml stands before its first line, and body after its closing dashes. Without front matter, yaml
	// is empty and body is the file.
	yaml, body source
}

func findFrontMatter(file source) frontMatter {
	ahead := file
	first := ahead.nextFilled()
	// An editor may keep its id for the file in a comment above.
	if strings.HasPrefix(first, "<!--") && strings.HasSuffix(first, "-->") {
		first = ahead.nextFilled()
	}
	if first == "---" {
		yaml := ahead
		if key, _ := cutKey(ahead.next()); key != "" {
			for ahead.rest != "" {
				if end := len(yaml.rest) - len(ahead.rest); ahead.next() == "---" {
					yaml.rest = text.TrimRight(yaml.rest[:end])
					return frontMatter{yaml, ahead}
				}
			}
		}
	}
	return frontMatter{body: file}
}

// cutKey splits "key: value". The key is "" if the line has none.
func cutKey(line string) (key, value string) {
	key, value, found := strings.Cut(line, ":")
	if !found || key == "" || !isWord(key[0]) || strings.Contains(key, " ") || !standsAlone(value) {
		return "", line
	}
	return key, text.Trim(value)
}

// member is a key with its value, or an element of a list that is only a value.
type member struct {
	key, value string
	// starts is set on the first member of a list's element.
	starts     bool
	indent     int
	from, upTo int
}

// nextMember reads a line and those indented under it, unless that is the list of todos.
func nextMember(yaml *source) (m member) {
	line := yaml.nextFilled()
	yaml.effort.spend(1 + len(line)/yamlPerLine)
	_, content := splitIndent(line)
	if rest, dashed := strings.CutPrefix(content, "- "); dashed {
		m.starts, content = true, text.Trim(rest)
	}
	m.indent, m.from, m.upTo = len(line)-len(content), yaml.number, yaml.number
	m.key, m.value = cutKey(content)
	var value strings.Builder
	value.WriteString(m.value)
	under := m.indent
	if m.key == "" && m.starts {
		under--
	}
	for ahead := *yaml; m.key != "todos"; *yaml, m.upTo = ahead, ahead.number {
		indent, more := splitIndent(ahead.nextFilled())
		// A list may stand right under its key.
		listed := len(indent) == under && m.value == "" && strings.HasPrefix(more, "- ")
		if len(indent) <= under && !listed {
			break
		}
		value.WriteString(" " + more)
	}
	m.value = scalar(text.Trim(value.String()))
	return m
}

// scalar takes the quotes, or the header of a block, off a value whose lines have been joined.
func scalar(value string) string {
	switch last := len(value) - 1; {
	case last < 1:
	case value[0] == '"' && value[last] == '"':
		if quoted, fault := json.Parse(value, 1); fault == nil {
			return quoted.Text()
		}
		return value[1:last]
	case value[0] == '\'' && value[last] == '\'':
		return strings.ReplaceAll(value[1:last], "''", "'")
	case value[0] == '>' || value[0] == '|':
		return strings.TrimLeft(value[1:], "+-")
	}
	return value
}

// todo is an element of the list, with its last line so far.
type todo struct {
	Task
	upTo int
}

// take reports whether the member is one that it reads.
func (t *todo) take(m member) bool {
	t.upTo = m.upTo
	if m.key == "content" || m.key == "" && m.starts {
		t.Title = text.Line(m.value)
		return true
	}
	return m.key == "id" || m.key == "status" && t.SetStatus(m.value)
}

// plan gives the list of todos as one section, if there is such a list. The body is then left out.
func (f frontMatter) plan(maxTasks int) (doc Document, found bool) {
	var section Section
	var leftOut lineSet
	var last todo
	finish := func() {
		if last.Line > 0 && (last.Cancelled || last.Title == "") {
			leftOut.add(last.Line, last.upTo)
		} else if last.Line > 0 {
			section.Tasks = append(section.Tasks, last.Task)
		}
		last = todo{}
	}
	for inList := false; f.yaml.rest != "" && len(section.Tasks) < maxTasks; {
		m := nextMember(&f.yaml)
		if m.starts || m.indent == 0 {
			finish()
		}
		if m.indent == 0 && m.key != "" {
			inList = m.key == "todos"
		}
		if inList && m.starts {
			last.Line = m.from
		}
		switch {
		case m.indent == 0 && m.key == "name":
			section.Title, section.Line = text.Line(m.value), m.from
		case last.Line > 0 && last.take(m):
		case last.Line > 0 || m.key != "todos":
			leftOut.add(m.from, m.upTo)
		}
	}
	if finish(); len(section.Tasks) == 0 {
		return doc, false
	}
	if f.body.nextFilled() != "" {
		from, upTo := f.body.number, f.body.number
		for f.body.nextFilled() != "" {
			upTo = f.body.number
		}
		leftOut.add(from, upTo)
	}
	return Document{Sections: []Section{section}, LeftOut: leftOut.String()}, true
}
